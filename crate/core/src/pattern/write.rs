//! Writes values. Literals and two-digit numbers, the bulk of most patterns, are merged into templates.

use std::fmt;

use super::token::{Case, Fraction, Number, OffsetStyle, Shown, Token, Zero, ZoneName};
use super::{Dialect, Field, names, zone_names};
use crate::time::digits::{self, pair};
use crate::time::{Kind, Locale, Stamp, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    NoOffset,
    OutOfRange,
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoOffset => "the pattern needs an offset or zone, and the value has none",
            Self::OutOfRange => "in UTC the value is outside the years 1 to 9999",
        })
    }
}

impl std::error::Error for WriteError {}

#[derive(Clone, Debug)]
pub struct Writer {
    steps: Vec<Step>,
    dialect: Dialect,
    language: &'static str,
}

#[derive(Clone, Debug)]
enum Step {
    Template(Template),
    /// A number under 100, by its place in [`pairs`], with no leading zero.
    Unpadded(usize),
    Name(Field, Vec<Text>),
    Ordinal(Number, Case),
    /// A section that is left out for a value of a lesser kind.
    Optional(Kind, Vec<Step>),
    Other(Token),
}

/// Bytes in a block of fixed size, since copying that is much faster than copying any length.
#[derive(Clone, Debug, Default)]
struct Text {
    block: [u8; BLOCK],
    length: usize,
    overflow: Vec<u8>,
}

const BLOCK: usize = 32;

impl Text {
    fn new(bytes: &[u8]) -> Self {
        let (head, overflow) = bytes.split_at(bytes.len().min(BLOCK));
        let mut block = [0; BLOCK];
        block[..head.len()].copy_from_slice(head);
        Self { block, length: head.len(), overflow: overflow.to_vec() }
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.length;
        out.extend_from_slice(&self.block);
        out.truncate(end);
        if !self.overflow.is_empty() {
            out.extend_from_slice(&self.overflow);
        }
    }
}

/// Text with a place for each of [`pairs`]. Those that it lacks go to a place past its end.
#[derive(Clone, Debug)]
struct Template {
    block: [u8; BLOCK],
    length: usize,
    places: [u8; PAIRS],
}

const PAIRS: usize = 8;
const NOWHERE: u8 = BLOCK as u8 - 2;

#[inline]
fn pairs(value: Stamp) -> [u32; PAIRS] {
    let (year, hour) = (value.year() as u32, value.hour());
    [year / 100, year % 100, value.month(), value.day(), hour, value.minute(), value.second(), (hour + 11) % 12 + 1]
}

fn place_in_pairs(number: Number) -> Option<usize> {
    let whole = [Field::Month, Field::Day, Field::Hour, Field::Minute, Field::Second, Field::Hour12];
    match (number.field, number.last) {
        (Field::Year, Some(2)) => Some(1),
        (field, None) => whole.iter().position(|&other| other == field).map(|place| place + 2),
        _ => None,
    }
}

/// Adds bytes to the last template, or to a new one if they do not fit there.
fn extend_template(steps: &mut Vec<Step>, bytes: &[u8], pair: Option<usize>) {
    let fits =
        |it: &Template| it.length + bytes.len() <= NOWHERE.into() && pair.is_none_or(|pair| it.places[pair] == NOWHERE);
    if !matches!(steps.last(), Some(Step::Template(template)) if fits(template)) {
        steps.push(Step::Template(Template { block: [0; BLOCK], length: 0, places: [NOWHERE; PAIRS] }));
    }
    if let Some(Step::Template(template)) = steps.last_mut() {
        if let Some(pair) = pair {
            template.places[pair] = template.length as u8;
        }
        template.block[template.length..][..bytes.len()].copy_from_slice(bytes);
        template.length += bytes.len();
    }
}

impl Writer {
    pub fn new(tokens: &[Token], dialect: Dialect, locale: Option<Locale>) -> Self {
        let wording = names::Wording::new(tokens, dialect, locale);
        let steps = compile(&mut tokens.iter().copied(), &wording).0;
        Self { steps, dialect, language: locale.map_or("en", Locale::language) }
    }

    #[inline]
    pub fn write(&self, value: Stamp, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let start = out.len();
        self.write_steps(&self.steps, value, out).inspect_err(|_| out.truncate(start))
    }

    fn write_steps(&self, steps: &[Step], value: Stamp, out: &mut Vec<u8>) -> Result<(), WriteError> {
        let numbers = pairs(value);
        for (index, step) in steps.iter().enumerate() {
            let start = out.len();
            match step {
                Step::Template(template) => {
                    out.extend_from_slice(&template.block);
                    let block = &mut out[start..start + BLOCK];
                    for (place, number) in template.places.into_iter().zip(numbers) {
                        let place = usize::from(place.min(NOWHERE));
                        block[place..place + 2].copy_from_slice(&pair(number));
                    }
                    out.truncate(start + template.length);
                }
                Step::Unpadded(place) => {
                    let number = numbers[place % PAIRS];
                    let (digits, is_short) = (pair(number), usize::from(number < 10));
                    out.extend_from_slice(&[digits[is_short], digits[1]]);
                    out.truncate(start + 2 - is_short);
                }
                Step::Name(field, names) => match field {
                    Field::Month => names[numbers[2] as usize - 1].write(out),
                    Field::Hour => names[numbers[4] as usize].write(out),
                    _ => names[(field.of(value) as usize - 1) % names.len()].write(out),
                },
                Step::Ordinal(number, case) => {
                    let suffix = names::ordinal_suffix(number_of(*number, value), number.field, self.language);
                    out.extend_from_slice(suffix.as_bytes());
                    change_case(&mut out[start..], *case);
                }
                Step::Optional(least, steps) if value.kind() >= *least => self.write_steps(steps, value, out)?,
                Step::Optional(..) => {}
                Step::Other(Token::InUtc) => {
                    value.offset().ok_or(WriteError::NoOffset)?;
                    let value = value.in_zone(Zone::UTC).ok_or(WriteError::OutOfRange)?;
                    return self.write_steps(&steps[index + 1..], value, out);
                }
                Step::Other(token) => self.write_token(*token, value, out)?,
            }
        }
        Ok(())
    }

    fn write_token(&self, token: Token, value: Stamp, out: &mut Vec<u8>) -> Result<(), WriteError> {
        match (token, value.zone()) {
            (Token::Offset(OffsetStyle { optional: true, .. }), None) => {}
            (_, None) if least_kind(token) == Kind::Instant => return Err(WriteError::NoOffset),
            (Token::Number(number), _) => {
                let shown = number_of(number, value);
                out.extend((shown < 0).then_some(b'-'));
                digits::push(out, shown.unsigned_abs(), number.width.into(), number.fill);
            }
            (Token::Fraction(fraction), _) => write_fraction(fraction, value.nanosecond(), out),
            (Token::Offset(style), _) => write_offset(style, value.offset().unwrap_or(0), out),
            (Token::Zone(name, case), Some(zone)) => {
                let start = out.len();
                if !zone_names::write(name, zone, value.unix_seconds(), out) {
                    self.write_nameless_zone(name, value.offset().unwrap_or(0), out);
                }
                change_case(&mut out[start..], case);
            }
            _ => {}
        }
        Ok(())
    }

    fn write_nameless_zone(&self, name: ZoneName, offset: i32, out: &mut Vec<u8>) {
        let style = match (self.dialect, offset) {
            (Dialect::Java, _) => "ZHH:MM:ss",
            (_, 0) if name == ZoneName::Long => return out.extend_from_slice(b"Coordinated Universal Time"),
            (_, 0) => return out.extend_from_slice(b"UTC"),
            (Dialect::Strftime | Dialect::Go, _) => "+HHMM",
            _ => "+HH:MM",
        };
        if let Token::Offset(style) = super::token::offset(style) {
            write_offset(style, offset, out);
        }
    }
}

/// Compiles up to the end of a section. Also gives the least kind of value that has all of its fields.
fn compile(tokens: &mut dyn Iterator<Item = Token>, wording: &names::Wording) -> (Vec<Step>, Kind) {
    let (mut steps, mut least, mut previous) = (Vec::new(), Kind::Date, None);
    while let Some(token) = tokens.next() {
        least = least.max(least_kind(token));
        match token {
            Token::Literal(char) => extend_template(&mut steps, char.encode_utf8(&mut [0; 4]).as_bytes(), None),
            Token::Separator { local, .. } => extend_template(&mut steps, &[local], None),
            Token::Number(Number { field: Field::Year, width: 4, fill: b'0', last: None }) => {
                [0, 1].into_iter().for_each(|pair| extend_template(&mut steps, b"00", Some(pair)));
            }
            Token::Number(number) => match (place_in_pairs(number), number.width, number.fill) {
                (Some(pair), 2, b'0') => extend_template(&mut steps, b"00", Some(pair)),
                (Some(pair), 1, _) => steps.push(Step::Unpadded(pair)),
                _ => steps.push(Step::Other(token)),
            },
            Token::Ordinal(case) => steps.extend(previous.map(|number| Step::Ordinal(number, case))),
            Token::Name(name) => {
                let (field, names) = wording.list(name);
                steps.push(Step::Name(field, names.iter().map(|name| Text::new(name.as_bytes())).collect()));
            }
            Token::Open => {
                let (section, least) = compile(tokens, wording);
                steps.push(Step::Optional(least, section));
            }
            Token::Close => break,
            _ => steps.push(Step::Other(token)),
        }
        previous = if let Token::Number(number) = token { Some(number) } else { None };
    }
    (steps, least)
}

fn least_kind(token: Token) -> Kind {
    match token {
        Token::Offset(_) | Token::Zone(..) => Kind::Instant,
        Token::Number(Number { field: Field::Unix(_) | Field::OffsetMinutes, .. }) => Kind::Instant,
        Token::Number(number) if number.field.is_time() => Kind::Local,
        Token::Fraction(_) => Kind::Local,
        _ if token.named() == Some(super::Named::Period) => Kind::Local,
        _ => Kind::Date,
    }
}

fn number_of(number: Number, value: Stamp) -> i64 {
    let whole = number.field.of(value);
    number.last.map_or(whole, |digits| whole % 10i64.pow(digits.into()))
}

fn change_case(text: &mut [u8], case: Case) {
    match case {
        Case::Usual => {}
        Case::Upper => text.make_ascii_uppercase(),
        Case::Lower => text.make_ascii_lowercase(),
    }
}

fn write_fraction(fraction: Fraction, nanos: u32, out: &mut Vec<u8>) {
    let (digits, _) = digits::fraction(nanos);
    let mut length = usize::from(fraction.digits);
    if let Some(group) = fraction.trim {
        length = digits[..length]
            .iter()
            .rposition(|&digit| digit != b'0')
            .map_or(0, |last| (last + 1).next_multiple_of(group.into()));
        out.extend(fraction.mark.filter(|_| length > 0));
    }
    let end = out.len() + length;
    out.extend_from_slice(&digits);
    out.truncate(end);
}

fn write_offset(style: OffsetStyle, offset: i32, out: &mut Vec<u8>) {
    match style.zero {
        Zero::Z if offset == 0 => return out.push(b'Z'),
        Zero::Gmt if offset == 0 => return out.extend_from_slice(b"GMT"),
        Zero::Gmt => out.extend_from_slice(b"GMT"),
        _ => {}
    }
    let size = offset.unsigned_abs();
    let (hours, minutes, seconds) = (size / 3600, size / 60 % 60, size % 60);
    out.push(if offset < 0 { b'-' } else { b'+' });
    if style.padded || hours > 9 {
        out.push(pair(hours)[0]);
    }
    out.push(pair(hours)[1]);
    let shows = |shown, number| shown == Shown::Always || (shown == Shown::UnlessZero && number != 0);
    let shows_seconds = shows(style.seconds, seconds);
    for (shown, number) in [(shows_seconds || shows(style.minutes, minutes), minutes), (shows_seconds, seconds)] {
        if shown {
            out.extend(style.colon.then_some(b':'));
            out.extend_from_slice(&pair(number));
        }
    }
}
