//! Reads lengths of time as ISO 8601 (`PT1H30M`), in words (`1h 30m`) and as a clock shows them (`1 day 06:00:00`).

use super::period::{DAY, HOUR, MINUTE, Period, SECOND};

/// What the two fields of `1:30` are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TwoFields {
    HoursAndMinutes,
    MinutesAndSeconds,
}

/// Why a text is no one length of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DurationFlaw {
    NoDuration,
    /// A bare number.
    NoUnit,
    /// `1:30`.
    TwoFields,
    /// `3M`.
    MonthsOrMinutes,
    /// `1,500 ms`.
    Comma,
    /// `-1 day 06:00:00`, where programs differ on whether the sign is the hours' too.
    Sign,
    /// Months or years, where a fixed length is needed.
    NoFixedLength,
}

use DurationFlaw::*;

type Result<T> = std::result::Result<T, DurationFlaw>;

/// No unit is this long, so it can stand for a month.
const MONTH: i128 = 30 * DAY + 1;
const YEAR: i128 = 12 * MONTH;

const UNITS: [(&[&str], i128); 10] = [
    (&["h", "hr", "hrs", "hour", "hours"], HOUR),
    (&["m", "min", "mins", "minute", "minutes"], MINUTE),
    (&["s", "sec", "secs", "second", "seconds"], SECOND),
    (&["d", "day", "days"], DAY),
    (&["w", "wk", "wks", "week", "weeks"], 7 * DAY),
    (&["ms", "msec", "millisecond", "milliseconds"], 1_000_000),
    (&["us", "µs", "μs", "microsecond", "microseconds"], 1_000),
    (&["ns", "nanosecond", "nanoseconds"], 1),
    (&["mo", "mos", "mon", "mons", "month", "months"], MONTH),
    (&["y", "yr", "yrs", "year", "years"], YEAR),
];

/// Enough for centuries in nanoseconds, and few enough that no product overflows.
const MOST_DIGITS: usize = 18;

/// A number as it was written: `1.25` has the whole part `1` and the fraction `25`.
#[derive(Clone, Copy)]
struct Amount<'a> {
    whole: &'a str,
    fraction: &'a str,
}

fn value_of(digits: &str) -> i128 {
    digits.bytes().fold(0, |value, digit| value * 10 + i64::from(digit - b'0')).into()
}

impl Amount<'_> {
    fn times(self, unit: i128) -> Result<Period> {
        let fraction = &self.fraction[..self.fraction.len().min(MOST_DIGITS)];
        let (whole, scale) = (value_of(self.whole), 10i128.pow(fraction.len() as u32));
        let part = if fraction.is_empty() { 0 } else { (value_of(fraction) * unit + scale / 2) / scale };
        let count = |each: i128| i32::try_from(whole * (unit / each)).map(i64::from).map_err(|_| NoDuration);
        match unit {
            MONTH.. if part != 0 => Err(NoFixedLength),
            MONTH.. => Ok(Period { months: count(MONTH)?, ..Period::default() }),
            DAY.. => Ok(Period { months: 0, days: count(DAY)?, nanos: part }),
            _ => Ok(Period { nanos: whole * unit + part, ..Period::default() }),
        }
    }

    /// The minutes or seconds of a clock.
    fn is_sixtieths(self) -> bool {
        self.whole.len() == 2 && self.whole < "60"
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.find(|character| !wanted(character)).unwrap_or(self.0.len()));
        taken
    }

    fn eat(&mut self, any_of: &[char]) -> bool {
        self.0.strip_prefix(any_of).map(|rest| self.0 = rest).is_some()
    }

    fn sign(&mut self) -> Option<i64> {
        if self.eat(&['-', '−']) { Some(-1) } else { self.eat(&['+']).then_some(1) }
    }

    fn digits(&mut self) -> &'a str {
        self.take_while(|character| character.is_ascii_digit())
    }

    /// A number, and whether its decimal mark could as well be a comma between thousands.
    fn amount(&mut self) -> Result<(Amount<'a>, bool)> {
        let (whole, mut ahead) = (self.digits(), *self);
        let has_comma = ahead.0.starts_with(',');
        let fraction = if ahead.eat(&['.', ',']) { ahead.digits() } else { "" };
        if !fraction.is_empty() {
            *self = ahead;
        }
        let is_number = whole.len() + fraction.len() > 0 && whole.len() <= MOST_DIGITS;
        let may_be_thousands = has_comma && fraction.len() == 3 && whole.len() <= 3 && value_of(whole) > 0;
        is_number.then_some((Amount { whole, fraction }, may_be_thousands)).ok_or(NoDuration)
    }

    /// The word after any spaces, and the unit that it names.
    fn unit(&mut self) -> Result<Option<(&'a str, i128)>> {
        self.take_while(char::is_whitespace);
        let word = self.take_while(char::is_alphabetic);
        if word.is_empty() {
            return Ok(None);
        }
        // An abbreviation's point, as in `2 hrs. 5 min.`, but not that of `1h.5m`.
        if !self.0.trim_start_matches('.').starts_with(|next: char| next.is_ascii_digit()) {
            self.eat(&['.']);
        }
        let found = UNITS.iter().find(|(names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(word)));
        found.map(|(_, unit)| Some((word, *unit))).ok_or(NoDuration)
    }
}

impl Period {
    /// `two_fields` says how to read `1:30`.
    pub fn parse(text: &str, two_fields: Option<TwoFields>) -> Result<Self> {
        let mut cursor = Cursor(text.trim());
        let sign = cursor.sign().unwrap_or(1);
        if cursor.eat(&['P', 'p']) {
            Ok(Self::default().plus(iso(cursor)?, sign))
        } else {
            parts(cursor, sign, two_fields)
        }
    }
}

/// What follows the `P`. Java gives each part a sign of its own.
fn iso(mut cursor: Cursor) -> Result<Period> {
    let (mut total, mut last_unit, mut is_time) = (Period::default(), i128::MAX, false);
    loop {
        is_time = is_time || cursor.eat(&['T', 't']);
        let (sign, (amount, _)) = (cursor.sign().unwrap_or(1), cursor.amount()?);
        let letters: &[(char, i128)] = if is_time {
            &[('H', HOUR), ('M', MINUTE), ('S', SECOND)]
        } else {
            &[('Y', YEAR), ('M', MONTH), ('W', 7 * DAY), ('D', DAY)]
        };
        let found = letters.iter().find(|(letter, _)| cursor.eat(&[*letter, letter.to_ascii_lowercase()]));
        last_unit = found.map(|(_, unit)| *unit).filter(|unit| *unit < last_unit).ok_or(NoDuration)?;
        total = total.plus(amount.times(last_unit)?, sign);
        if cursor.0.is_empty() {
            return Ok(total);
        }
    }
}

/// Amounts with ever smaller units, of which the last may be a clock's fields.
///
/// A sign at the start is for all of them, unless a later part has its own.
fn parts(mut cursor: Cursor, mut sign: i64, two_fields: Option<TwoFields>) -> Result<Period> {
    let (mut total, mut last_unit, mut after_comma) = (Period::default(), i128::MAX, false);
    let has_own_signs = cursor.0.contains(['+', '-', '−']);
    loop {
        let (is_first, start) = (last_unit == i128::MAX, cursor);
        let own_sign = if is_first { None } else { cursor.sign() };
        sign = own_sign.unwrap_or(if has_own_signs && !is_first { 1 } else { sign });
        let (amount, may_be_thousands) = cursor.amount()?;
        if cursor.0.starts_with(':') {
            // Python writes minus one hour as `-1 day, 23:00:00`.
            let sign = match own_sign {
                None if !is_first && after_comma => 1,
                None if !is_first && sign < 0 => return Err(Sign),
                _ => sign,
            };
            let two_fields = if is_first { two_fields } else { Some(TwoFields::HoursAndMinutes) };
            let fits = last_unit >= DAY && (is_first || amount.fraction.is_empty());
            return if fits { Ok(total.plus(clock(amount, cursor, two_fields)?, sign)) } else { Err(NoDuration) };
        }
        let unit = match cursor.unit()? {
            _ if may_be_thousands => return Err(Comma),
            Some(("M", _)) if last_unit >= MONTH && cursor.0.is_empty() => return Err(MonthsOrMinutes),
            Some((_, unit)) if unit < last_unit => unit,
            // `1h30`
            None if last_unit == HOUR && amount.is_sixtieths() && start.0.len() == 2 => MINUTE,
            None if is_first && cursor.0.is_empty() => {
                return amount.times(SECOND).ok().filter(|zero| *zero == total).ok_or(NoUnit);
            }
            _ => return Err(NoDuration),
        };
        (total, last_unit) = (total.plus(amount.times(unit)?, sign), unit);
        if cursor.0.is_empty() {
            return Ok(total);
        }
        after_comma = cursor.eat(&[',']);
        cursor.0 = cursor.0.trim_start();
        cursor.0 = cursor.0.strip_prefix("and ").unwrap_or(cursor.0);
    }
}

/// The rest of `36:30:00`, `1:30`, `1:30 min` or .NET's `1.06:00:00`, after its first number.
fn clock(first: Amount, mut cursor: Cursor, two_fields: Option<TwoFields>) -> Result<Period> {
    let mut field =
        || cursor.eat(&[':']).then(|| cursor.amount().ok().filter(|(it, _)| it.is_sixtieths()).ok_or(NoDuration));
    let ((second, _), third) = (field().ok_or(NoDuration)??, field().transpose()?);
    let written_unit = cursor.unit()?.map(|(_, unit)| unit);
    let unit = match (written_unit, third, two_fields) {
        _ if !cursor.0.is_empty() || first.whole.is_empty() || (third.is_none() && !first.fraction.is_empty()) => {
            return Err(NoDuration);
        }
        (None | Some(HOUR), Some(_), _) if second.fraction.is_empty() => HOUR,
        (_, Some(_), _) => return Err(NoDuration),
        (Some(unit @ (HOUR | MINUTE)), ..) => unit,
        (Some(_), ..) => return Err(NoDuration),
        (_, _, Some(TwoFields::HoursAndMinutes)) if second.fraction.is_empty() => HOUR,
        (_, _, Some(TwoFields::HoursAndMinutes)) => return Err(NoDuration),
        (_, _, Some(TwoFields::MinutesAndSeconds)) => MINUTE,
        // Only seconds are written with a fraction, and nothing is nothing either way.
        _ if !second.fraction.is_empty() || value_of(first.whole) + value_of(second.whole) == 0 => MINUTE,
        _ => return Err(TwoFields),
    };
    let whole = |digits| Amount { whole: digits, fraction: "" };
    let start = match first.fraction {
        "" => first.times(unit)?,
        hours if third.is_some() && hours.len() == 2 && hours < "24" => {
            whole(first.whole).times(DAY)?.plus(whole(hours).times(HOUR)?, 1)
        }
        _ => return Err(NoDuration),
    };
    let seconds = third.map_or(Ok(Period::default()), |(seconds, _)| seconds.times(SECOND))?;
    Ok(start.plus(second.times(unit / 60)?, 1).plus(seconds, 1))
}
