//! Writes values, token by token. A pattern that is used often gets the faster `lookups`.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

use super::error::WriteError;
use super::names;
use super::op::WriteOp;
use super::{named, tabulate};
use crate::pattern::dialect::Dialect;
use crate::pattern::field::Field;
use crate::pattern::named::Form;
use crate::pattern::token::{
    Case, Fraction, NumberToken, OffsetStyle, Shown, Token, Zero, ZoneName, last_digits, number,
};
use crate::pattern::zone_names;
use crate::time::digits::{self, pair};
use crate::time::{DateTime, DigitTemplate, Kind, Locale, Numerals, Zone};

#[derive(Debug)]
pub struct Writer {
    steps: Vec<WriteOp>,
    /// The same steps with lookups, made once `uses` shows that they will pay.
    fast_steps: OnceLock<Vec<WriteOp>>,
    uses: AtomicU8,
    dialect: Dialect,
    language: &'static str,
}

const USES_BEFORE_LOOKUPS: u8 = 64;

impl Writer {
    pub fn new(tokens: &[Token], dialect: Dialect, locale: Option<Locale>) -> Self {
        let steps = compile(&mut tokens.iter().copied(), &names::Wording::new(tokens, dialect, locale)).0;
        let steps = match locale.map_or(Numerals::LATIN, |locale| locale.numerals) {
            Numerals::LATIN => steps,
            numerals => vec![WriteOp::InNumerals(numerals, steps)],
        };
        let language = locale.map_or("en", Locale::language);
        Self { steps, fast_steps: OnceLock::new(), uses: AtomicU8::new(0), dialect, language }
    }

    pub fn named(form: Form) -> Self {
        Self { steps: vec![WriteOp::Named(form)], ..Self::new(&[], Dialect::default(), None) }
    }

    pub fn write(&self, value: DateTime, out: &mut Vec<u8>) -> Result<(), WriteError> {
        match self.fast_steps.get().map(Vec::as_slice) {
            Some([WriteOp::DigitTemplate(only)]) => only.write(value, out),
            Some([WriteOp::Lookups(only)]) => only.write(value, out),
            steps => {
                let (steps, start) = (steps.unwrap_or_else(|| self.count_use()), out.len());
                self.write_steps(steps, value, out).inspect_err(|_| out.truncate(start))?;
            }
        }
        Ok(())
    }

    pub fn template(&self) -> Option<DigitTemplate> {
        tabulate::template_for(&self.steps)
    }

    #[cold]
    fn count_use(&self) -> &[WriteOp] {
        if self.uses.fetch_add(1, Ordering::Relaxed) < USES_BEFORE_LOOKUPS {
            return &self.steps;
        }
        self.fast_steps.get_or_init(|| {
            tabulate::tabulate(&self.steps, &|steps, value, out| self.write_steps(steps, value, out).is_ok())
        })
    }

    fn write_steps(&self, steps: &[WriteOp], value: DateTime, out: &mut Vec<u8>) -> Result<(), WriteError> {
        for (index, step) in steps.iter().enumerate() {
            match step {
                WriteOp::Lookups(lookups) => lookups.write(value, out),
                WriteOp::DigitTemplate(template) => template.write(value, out),
                WriteOp::Literal(text) => out.extend_from_slice(text),
                WriteOp::Name(field, names) => {
                    let place = match field.of(value) as usize {
                        hour if names.len() > 24 && hour.is_multiple_of(12) && value.minute() == 0 => 24 + hour / 12,
                        hour if *field == Field::Hour => hour,
                        number => (number - 1) % names.len(),
                    };
                    out.extend_from_slice(names[place].as_bytes());
                }
                WriteOp::Ordinal(number, case) => {
                    let suffix = names::ordinal_suffix(number_of(*number, value), number.field, self.language);
                    out.extend_from_slice(case.apply(suffix).as_bytes());
                }
                WriteOp::Optional(least, steps) if value.kind() >= *least => self.write_steps(steps, value, out)?,
                WriteOp::Optional(..) => {}
                WriteOp::InNumerals(numerals, steps) => self.write_in(*numerals, steps, value, out)?,
                WriteOp::Named(form) => named::write(*form, value, out)?,
                WriteOp::Other(Token::InUtc) => {
                    value.offset().ok_or(WriteError::NoOffset)?;
                    let value = value.in_zone(Zone::UTC).ok_or(WriteError::OutOfRange)?;
                    return self.write_steps(&steps[index + 1..], value, out);
                }
                WriteOp::Other(Token::Fraction(fraction)) => write_fraction(*fraction, value.nanosecond(), out),
                WriteOp::Other(Token::Offset(style)) => match value.offset() {
                    Some(offset) => write_offset(*style, offset, out),
                    None if style.optional => {}
                    None => return Err(WriteError::NoOffset),
                },
                WriteOp::Other(token) => self.write_token(*token, value, out)?,
            }
        }
        Ok(())
    }

    #[cold]
    fn write_in(
        &self,
        numerals: Numerals,
        steps: &[WriteOp],
        value: DateTime,
        out: &mut Vec<u8>,
    ) -> Result<(), WriteError> {
        let mut latin = Vec::new();
        self.write_steps(steps, value, &mut latin)?;
        out.extend(Numerals::LATIN.convert(&String::from_utf8_lossy(&latin), numerals).bytes());
        Ok(())
    }

    fn write_token(&self, token: Token, value: DateTime, out: &mut Vec<u8>) -> Result<(), WriteError> {
        match (token, value.zone()) {
            (_, None) if least_kind(token) == Kind::Instant => return Err(WriteError::NoOffset),
            (Token::Number(number), _) => {
                let shown = number_of(number, value);
                out.extend((shown < 0).then_some(b'-'));
                digits::push(out, shown.unsigned_abs(), number.width.into(), number.fill);
            }
            (Token::Zone(name, case), Some(zone)) => {
                let start = out.len();
                if !zone_names::write(name, zone, value.unix_seconds(), out) {
                    self.write_nameless_zone(name, value.offset().unwrap_or(0), out);
                }
                if case == Case::Lower {
                    out[start..].make_ascii_lowercase();
                }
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
        if let Token::Offset(style) = crate::pattern::token::offset(style) {
            write_offset(style, offset, out);
        }
    }
}

/// Compiles up to the end of a section. Also gives the least kind of value that has all of its fields.
fn compile(tokens: &mut dyn Iterator<Item = Token>, wording: &names::Wording) -> (Vec<WriteOp>, Kind) {
    let (mut steps, mut least, mut previous) = (Vec::new(), Kind::Date, None);
    while let Some(token) = tokens.next() {
        least = least.max(least_kind(token));
        match token {
            Token::Literal(char) => steps.push(WriteOp::Literal(char.to_string().into_bytes())),
            Token::Separator { local, is_spaced, .. } => {
                steps.push(WriteOp::Literal([local, b' '][..1 + usize::from(is_spaced)].to_vec()))
            }
            // Two halves need two small tables, and the whole would need a large one.
            Token::Number(NumberToken { field: Field::Year, width: 4, fill: b'0', last: None }) => {
                steps.extend([number(Field::Hundreds, 2), last_digits(Field::Year, 2)].map(WriteOp::Other));
            }
            Token::Ordinal(case) => steps.extend(previous.map(|number| WriteOp::Ordinal(number, case))),
            Token::Name(name) => {
                let (field, names) = wording.list(name);
                steps.push(WriteOp::Name(field, names));
            }
            Token::Open => {
                let (section, least) = compile(tokens, wording);
                steps.push(WriteOp::Optional(least, section));
            }
            Token::Close => break,
            _ => steps.push(WriteOp::Other(token)),
        }
        previous = if let Token::Number(number) = token { Some(number) } else { None };
    }
    (steps, least)
}

pub fn least_kind(token: Token) -> Kind {
    match token {
        Token::Offset(_) | Token::Zone(..) => Kind::Instant,
        Token::Number(NumberToken { field: Field::Unix(_) | Field::OffsetMinutes, .. }) => Kind::Instant,
        Token::Number(number) if number.field.is_time() => Kind::Local,
        Token::Fraction(_) => Kind::Local,
        _ if token.named() == Some(crate::pattern::token::Named::Period) => Kind::Local,
        _ => Kind::Date,
    }
}

fn number_of(number: NumberToken, value: DateTime) -> i64 {
    let whole = number.field.of(value);
    number.last.map_or(whole, |digits| whole % 10i64.pow(digits.into()))
}

fn write_fraction(fraction: Fraction, nanos: u32, out: &mut Vec<u8>) {
    let digits = digits::fraction(nanos);
    let mut length = usize::from(fraction.digits);
    if let Some(group) = fraction.trim {
        length = digits::significant(&digits[..length]).next_multiple_of(group.into());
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
    let shows = |shown, number| shown == Shown::Always || (shown == Shown::UnlessZero && number != 0);
    let shows_seconds = shows(style.seconds, seconds);
    let parts = usize::from(shows_seconds || shows(style.minutes, minutes)) + usize::from(shows_seconds);
    // The text is put together in a register, from its end, and cut to length afterwards.
    const COLON: u64 = b':' as u64;
    let two = |number| u64::from(u16::from_le_bytes(pair(number)));
    let after_hours = if style.colon {
        COLON | two(minutes) << 8 | COLON << 24 | two(seconds) << 32
    } else {
        two(minutes) | two(seconds) << 16
    };
    let is_short = usize::from(!style.padded & (hours < 10));
    let end = out.len() + 3 - is_short + parts * (2 + usize::from(style.colon));
    let [a, b, c, d, e, f, g, h] = ((two(hours) | after_hours << 16) >> (8 * is_short)).to_le_bytes();
    out.extend_from_slice(&[if offset < 0 { b'-' } else { b'+' }, a, b, c, d, e, f, g, h]);
    out.truncate(end);
}
