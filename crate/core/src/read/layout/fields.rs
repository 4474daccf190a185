//! Where the fields of a date stand in every text of one shape.

use crate::pattern::token::NumberToken;
use crate::pattern::{Epoch, Reign};
pub use crate::read::shape::text::MAX_TEXT;
use crate::time::{Abbreviation, Zone};

/// The numbers 0 to 12, kept after the text so that a month's name or a missing field is read like any digits.
const CONSTANTS: &[u8; 16] = b"0123456789101112";

/// A cell's bytes, in a block that any `u8` can index without a check.
pub struct CellBytes {
    pub bytes: [u8; 256],
}

impl Default for CellBytes {
    fn default() -> Self {
        let mut bytes = [0; 256];
        bytes[MAX_TEXT..].copy_from_slice(CONSTANTS);
        Self { bytes }
    }
}

impl CellBytes {
    #[inline(always)]
    pub fn digit(&self, place: u8) -> u32 {
        u32::from(self.bytes[usize::from(place)] & 0xf)
    }

    #[inline(always)]
    pub fn pair(&self, Pair([tens, ones]): Pair) -> u32 {
        self.digit(tens) * 10 + self.digit(ones)
    }

    pub fn bytes(&self, span: ByteSpan) -> &[u8] {
        &self.bytes[span.start.into()..][..span.length.into()]
    }

    /// The number in `span`, which stops growing at `u64::MAX`.
    pub fn number(&self, span: ByteSpan) -> u64 {
        let (head, tail) = self.bytes(span).split_at(span.length.min(19).into());
        let head = head.iter().fold(0, |sum, byte| sum * 10 + u64::from(byte & 0xf));
        tail.iter().fold(head, |sum, byte| sum.saturating_mul(10).saturating_add((byte & 0xf).into()))
    }

    /// The decimals in `span`, in billionths.
    #[inline]
    pub fn billionths(&self, span: ByteSpan) -> u32 {
        const SCALE: [u32; 10] = [0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1];
        let length = span.length.min(9);
        (0..length).fold(0, |sum, place| sum * 10 + self.digit(span.start.wrapping_add(place)))
            * SCALE[usize::from(length)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByteSpan {
    pub start: u8,
    pub length: u8,
}

impl ByteSpan {
    pub fn new(start: usize, length: usize) -> Self {
        Self { start: start as u8, length: length as u8 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start.into()..usize::from(self.start) + usize::from(self.length)
    }

    /// The digits of a number up to 12.
    pub fn constant(number: u8) -> Self {
        let number = usize::from(number);
        if number < 10 { Self::new(MAX_TEXT + number, 1) } else { Self::new(MAX_TEXT + 2 * number - 10, 2) }
    }

    /// The place of the digit `back` places before the last. Those before the first are zeros.
    pub fn place_from_end(self, back: u8) -> u8 {
        if back < self.length { self.start + (self.length - 1 - back) } else { MAX_TEXT as u8 }
    }
}

/// The places of two digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(pub [u8; 2]);

impl Default for Pair {
    fn default() -> Self {
        ByteSpan::default().into()
    }
}

impl From<ByteSpan> for Pair {
    fn from(span: ByteSpan) -> Self {
        Self([span.place_from_end(1), span.place_from_end(0)])
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub hundreds: Pair,
    pub year: Pair,
    pub month: Pair,
    pub day: Pair,
    pub hour: Pair,
    pub minute: Pair,
    pub second: Pair,
    pub fraction: ByteSpan,
    /// A second fraction, which must agree with the first unless it adds to it, as PostgreSQL's `MS` and `US` do.
    pub other_fraction: ByteSpan,
    pub adds_fractions: bool,
    /// Hours, minutes and seconds.
    pub offset: [Pair; 3],
    pub year_form: YearForm,
    pub has_month: bool,
    pub has_day: bool,
    pub has_time: bool,
    /// The date is a year, a month and a day, with nothing to check them against but a weekday.
    pub is_plain: bool,
    pub clock: Clock,
    pub zone: ZoneText,
    /// RFC 9557's `[!Europe/London]`, which the offset must agree with.
    pub critical_zone: Option<Zone>,
    /// A bit for each weekday that a name can mean, Monday's being bit 1. Zero if none is named.
    pub weekdays: u8,
    /// The month that its name means in Croatian, if that is another one.
    pub croatian_month: Option<u8>,
    /// What the names show of the column, as [`sign`](crate::read::evidence::gathered::sign)s.
    pub signs: u8,
    /// The unit and start of a count that is not Unix time.
    pub epoch: Option<Epoch>,
    /// A count of seconds or days has a minus sign.
    pub is_negative: bool,
    /// The sign covers the fraction, as in a decimal number. In `%s.%N` it does not: -1.25 is a quarter after -1.
    pub is_decimal: bool,
    /// Rarer fields, and repeats of the usual ones.
    pub extras: Vec<(NumberToken, ByteSpan)>,
    /// The places and values of digits that the pattern spells out.
    pub fixed_digits: Vec<(u8, u8)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum YearForm {
    #[default]
    Missing,
    Full,
    TwoDigits,
    /// Only the Minguo calendar has such years.
    ThreeDigits,
    Since1900,
    InEra(Reign),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ZoneText {
    #[default]
    None,
    /// The layout's offset digits, times this sign.
    Offset(i32),
    /// WMI's sign and three digits.
    Minutes(i32, ByteSpan),
    /// An offset hard against a zone's name, as in `JST-9`.
    Posix {
        sign: i32,
        name: Option<&'static Abbreviation>,
        /// It has no minutes.
        is_short: bool,
    },
    Known(Zone),
    Abbreviation {
        letters: ByteSpan,
        known: Option<&'static Abbreviation>,
        /// In a mail's date, RFC 5322 says what the American ones mean.
        is_mail: bool,
    },
    /// Such as "Moscow Standard Time", with its offset today and the zone whose history it follows.
    LongName {
        offset: i32,
        home: Zone,
        is_standard: bool,
    },
    /// A name that differs between cells of the shape, because it has digits, or that is no zone's.
    Name(ByteSpan),
}

/// How to take the hour that is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    #[default]
    Hours24,
    Hours1To24,
    /// A 12-hour token with no AM or PM.
    Hours12,
    Am,
    Pm,

    Midday,
    Evening,
    Night,
    Noon,
    Midnight,
}

impl Clock {
    pub const IMPOSSIBLE: u32 = 99;

    /// The hour of the day, which may be 24, or else [`Self::IMPOSSIBLE`].
    #[inline(always)]
    pub fn hour(self, written: u32) -> u32 {
        const TABLE: [[u8; 26]; 10] = {
            use Clock::*;
            let clocks = [Hours24, Hours1To24, Hours12, Am, Pm, Midday, Evening, Night, Noon, Midnight];
            let (mut table, mut index) = ([[0; 26]; 10], 0);
            while index < 10 * 26 {
                let (clock, written) = (clocks[index / 26], (index % 26) as u8);
                table[clock as usize][written as usize] = match (clock, written) {
                    (Hours1To24, 24) | (Am | Night | Midnight, 12) => 0,
                    (Pm, ..=11) | (Midday, 1..=5) | (Evening, 4..=11) | (Night, 7..=11) => written + 12,
                    (Hours24, ..=24) | (Hours1To24, 1..=23) | (Hours12, ..=12) | (Am, ..=11) | (Pm, 12..=23) => written,
                    (Midday, 10..=17)
                    | (Evening, 16..=23)
                    | (Night, ..=5 | 19..=23)
                    | (Noon, 12)
                    | (Midnight, 0 | 24) => written,
                    _ => Clock::IMPOSSIBLE as u8,
                };
                index += 1;
            }
            table
        };
        TABLE[self as usize][written.min(25) as usize].into()
    }
}
