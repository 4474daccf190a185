//! What every dialect's letters mean.

use std::ops::Range;

use super::field::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Token {
    Literal(char),
    /// .NET's `/` and `:`, written as the locale's own mark and read as either.
    Separator {
        plain: u8,
        local: u8,
        is_spaced: bool,
    },
    Number(NumberToken),
    /// The `th` of the number before it.
    Ordinal(Case),
    Name(NameToken),
    Fraction(Fraction),
    Offset(OffsetStyle),
    Zone(ZoneName, Case),
    /// The ends of a section that may be absent.
    Open,
    Close,
    /// The value is moved to UTC before it is written.
    InUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NumberToken {
    pub field: Field,
    /// The fewest characters written.
    pub width: u8,
    pub fill: u8,
    /// Only this many final digits count, as in a two-digit year.
    pub last: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NameToken {
    pub of: Named,
    pub length: Length,
    /// The form that a language uses outside a date.
    pub alone: bool,
    pub case: Case,
    /// Spaces fill it to this many characters: on its left if positive, on its right if negative.
    pub width: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Named {
    Month,
    RomanMonth,
    Weekday,
    Quarter,
    Period,
    Era,
    /// An era that counts its own years, such as 令和. It is only ever read.
    Reign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Length {
    Narrow,
    Shortest,
    Short,
    Full,
    /// `A.M.` and `A.D.`
    Dotted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Case {
    Usual,
    Upper,
    Lower,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fraction {
    pub digits: u8,
    /// Trailing zeros are dropped in groups of this many, if at all.
    pub trim: Option<u8>,
    /// A decimal mark that goes when no digit is left.
    pub mark: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OffsetStyle {
    pub zero: Zero,
    pub padded: bool,
    pub colon: bool,
    pub minutes: Shown,
    pub seconds: Shown,
    /// A value without an offset writes nothing instead of failing.
    pub optional: bool,
}

/// How an offset of zero is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Zero {
    Digits,
    Z,
    /// `GMT`, which then stands before every other offset too.
    Gmt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shown {
    Never,
    UnlessZero,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ZoneName {
    Abbreviation,
    Long,
    GenericAbbreviation,
    GenericLong,
    Id,
}

/// A token, and the bytes of the pattern that it came from. A shorthand gives several tokens one span.
#[derive(Clone, Debug)]
pub struct Piece {
    pub token: Token,
    pub span: Range<usize>,
}

pub fn tokens_of(pieces: &[Piece]) -> Vec<Token> {
    pieces.iter().map(|piece| piece.token).collect()
}

pub const fn number(field: Field, width: u8) -> Token {
    Token::Number(NumberToken { field, width, fill: b'0', last: None })
}

pub const fn spaced(field: Field, width: u8) -> Token {
    Token::Number(NumberToken { field, width, fill: b' ', last: None })
}

pub const fn last_digits(field: Field, digits: u8) -> Token {
    Token::Number(NumberToken { field, width: digits, fill: b'0', last: Some(digits) })
}

pub const fn name(of: Named, length: Length) -> Token {
    Token::Name(NameToken { of, length, alone: false, case: Case::Usual, width: 0 })
}

pub const fn fraction(digits: u8) -> Token {
    Token::Fraction(Fraction { digits, trim: None, mark: None })
}

pub const fn trimmed_fraction(digits: u8, mark: Option<u8>) -> Token {
    Token::Fraction(Fraction { digits, trim: Some(1), mark })
}

pub const fn zone(name: ZoneName) -> Token {
    Token::Zone(name, Case::Usual)
}

/// The style that writes +05:30:00 as `sample` does, with optional parts in lower case: `+HH:MM`, `ZHHmm`, `GH:mm:ss`.
///
/// The first character tells how zero is written: `+` with digits, `Z`, or `G` for GMT. `?` is `+` made optional.
pub const fn offset(sample: &str) -> Token {
    let sample = sample.as_bytes();
    let mut style = OffsetStyle {
        zero: match sample[0] {
            b'Z' => Zero::Z,
            b'G' => Zero::Gmt,
            _ => Zero::Digits,
        },
        padded: sample.len() > 2 && sample[2] == b'H',
        colon: false,
        minutes: Shown::Never,
        seconds: Shown::Never,
        optional: sample[0] == b'?',
    };
    let mut at = 1;
    while at < sample.len() {
        match sample[at] {
            b':' => style.colon = true,
            b'M' => style.minutes = Shown::Always,
            b'm' => style.minutes = Shown::UnlessZero,
            b'S' => style.seconds = Shown::Always,
            b's' => style.seconds = Shown::UnlessZero,
            _ => {}
        }
        at += 1;
    }
    Token::Offset(style)
}

impl Token {
    pub const fn cased(self, case: Case) -> Self {
        match self {
            Self::Name(name) => Self::Name(NameToken { case, ..name }),
            Self::Zone(name, _) => Self::Zone(name, case),
            other => other,
        }
    }

    pub const fn alone(self) -> Self {
        match self {
            Self::Name(name) => Self::Name(NameToken { alone: true, ..name }),
            other => other,
        }
    }

    /// The same number or name, filled to `width`.
    pub const fn filled(self, width: u8, fill: u8) -> Self {
        match self {
            Self::Number(number) => {
                Self::Number(NumberToken { width, fill: if width > 1 { fill } else { b'0' }, ..number })
            }
            Self::Name(name) => Self::Name(NameToken { width: if width > 1 { width as i8 } else { 0 }, ..name }),
            other => other,
        }
    }

    pub const fn unpadded(self) -> Self {
        self.filled(1, b'0')
    }

    pub fn field(self) -> Option<Field> {
        if let Self::Number(number) = self { Some(number.field) } else { None }
    }

    pub fn named(self) -> Option<Named> {
        if let Self::Name(name) = self { Some(name.of) } else { None }
    }

    pub fn literal(self) -> Option<char> {
        match self {
            Self::Literal(char) => Some(char),
            Self::Separator { plain, .. } => Some(plain.into()),
            _ => None,
        }
    }

    pub fn is_zone(self) -> bool {
        matches!(self, Self::Offset(_) | Self::Zone(..))
    }

    pub fn is_month(self) -> bool {
        self.field() == Some(Field::Month) || matches!(self.named(), Some(Named::Month | Named::RomanMonth))
    }

    /// What it stands for, in a few words.
    pub fn meaning(self) -> String {
        match self {
            Self::Literal(' ') => "space".to_owned(),
            Self::Literal(char) => format!("'{char}'"),
            Self::Separator { plain, .. } => Self::Literal(plain.into()).meaning(),
            Self::Number(NumberToken { field, width, fill, last }) => match (last, width, fill) {
                (Some(1), ..) => format!("last digit of the {}", field.meaning()),
                (Some(digits), ..) => format!("last {digits} digits of the {}", field.meaning()),
                (None, 1, _) => field.meaning().to_owned(),
                (None, _, b' ') => format!("{}, padded with spaces", field.meaning()),
                (None, ..) => format!("{}, {width} digits", field.meaning()),
            },
            Self::Ordinal(_) => "ordinal suffix".to_owned(),
            Self::Name(name) => name.meaning(),
            Self::Fraction(Fraction { digits, trim: None, .. }) => format!("fraction of a second, to {digits} places"),
            Self::Fraction(Fraction { digits, .. }) => format!("fraction of a second, up to {digits} places"),
            Self::Offset(OffsetStyle { optional: true, .. }) => "offset, if there is one".to_owned(),
            Self::Offset(OffsetStyle { zero: Zero::Z, .. }) => "offset, or Z".to_owned(),
            Self::Offset(_) => "offset".to_owned(),
            Self::Zone(ZoneName::Abbreviation, _) => "zone abbreviation".to_owned(),
            Self::Zone(ZoneName::Long, _) => "zone name".to_owned(),
            Self::Zone(ZoneName::Id, _) => "IANA zone".to_owned(),
            Self::Zone(..) => "zone name, the same all year".to_owned(),
            Self::Open => "start of an optional section".to_owned(),
            Self::Close => "end of an optional section".to_owned(),
            Self::InUtc => "conversion to UTC".to_owned(),
        }
    }
}

impl NameToken {
    fn meaning(self) -> String {
        let length = ["narrow ", "two-letter ", "short ", "full ", ""][self.length as usize];
        let (length, what) = match self.of {
            Named::Month => (length, "month name"),
            Named::Weekday => (length, "weekday name"),
            Named::Quarter => (length, "quarter name"),
            Named::RomanMonth => ("", "month in Roman numerals"),
            Named::Period if self.length == Length::Full => ("", "part of the day"),
            Named::Period => ("", "AM or PM"),
            Named::Era | Named::Reign => ("", "era"),
        };
        let alone = if self.alone { ", standing alone" } else { "" };
        format!("{length}{what}{alone}{}", if self.width == 0 { "" } else { ", padded with spaces" })
    }
}

impl Case {
    pub fn apply(self, text: &str) -> String {
        match self {
            Self::Usual => text.to_owned(),
            Self::Upper => text.to_uppercase(),
            Self::Lower => text.to_lowercase(),
        }
    }
}
