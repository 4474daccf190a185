//! Exact decimal numbers, so that `1.10 * 3` is 3.3 and a 20-digit number keeps its digits.

use std::cmp::Ordering;
use std::fmt;

use super::number::Number;

/// `units` divided by ten to the power of `scale`.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    units: i128,
    scale: u32,
}

/// As many as 128 bits always hold.
const MAX_DIGITS: u32 = 38;
/// A double gives back every decimal of up to fifteen digits.
const SHORT: u128 = 10u128.pow(15);
const POWERS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

fn shifted(units: i128, places: u32) -> Option<i128> {
    if places == 0 { Some(units) } else { units.checked_mul(10i128.checked_pow(places)?) }
}

impl Decimal {
    fn new(units: i128, scale: i64) -> Option<Self> {
        match u32::try_from(scale) {
            Ok(scale) => (scale <= MAX_DIGITS).then_some(Self { units, scale }),
            Err(_) => Some(Self { units: shifted(units, u32::try_from(-scale).ok()?)?, scale: 0 }),
        }
    }

    /// Reads what [`Number::parse`] does, if it has at most 38 digits.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_ascii();
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mut units, mut count, mut significant, mut point, mut exponent) = (0i128, 0, 0, None, 0);
        for (index, byte) in digits.bytes().enumerate() {
            match byte {
                b'0'..=b'9' if significant < MAX_DIGITS => {
                    units = units * 10 + i128::from(byte - b'0');
                    count += 1;
                    significant += u32::from(units != 0);
                }
                b'.' if point.is_none() => point = Some(count),
                b'e' | b'E' => {
                    exponent = digits[index + 1..].parse::<i16>().ok()?;
                    break;
                }
                _ => return None,
            }
        }
        let scale = count - point.unwrap_or(count) - i64::from(exponent);
        Self::new(if text.starts_with('-') { -units } else { units }, scale).filter(|_| count > 0)
    }

    /// The decimal that `number` was written as, if that is short. A third has none.
    #[inline]
    pub fn of_float(number: f64) -> Option<Self> {
        [2, 4, 6, 9, 12, 0].into_iter().find_map(|scale| {
            let units = (number * POWERS[scale] + 0.5f64.copysign(number)) as i64;
            let gives_it_back = u128::from(units.unsigned_abs()) < SHORT && units as f64 / POWERS[scale] == number;
            gives_it_back.then_some(Self { units: units.into(), scale: scale as u32 })
        })
    }

    /// The digits that `number` prints as.
    pub fn as_printed(number: f64) -> Option<Self> {
        Self::of_float(number).or_else(|| Self::parse(&format!("{number:e}")))
    }

    /// Whether it has more digits than a double is sure to keep.
    pub fn is_long(self) -> bool {
        self.units.unsigned_abs() >= SHORT && self.trimmed().units.unsigned_abs() >= SHORT
    }

    fn trimmed(mut self) -> Self {
        while self.scale > 0 && self.units % 10 == 0 {
            (self.units, self.scale) = (self.units / 10, self.scale - 1);
        }
        self
    }

    /// The nearest double.
    #[inline]
    pub fn float(self) -> f64 {
        match POWERS.get(self.scale as usize) {
            Some(power) if self.units.unsigned_abs() < SHORT => self.units as i64 as f64 / power,
            _ => self.to_string().parse().expect("a decimal prints as a plain number"),
        }
    }

    /// The same number as a double or an integer, unless either would change its digits.
    #[inline]
    pub fn number(self) -> Option<Number> {
        if !self.is_long() {
            return Some(Number::Float(self.float()));
        }
        let whole = self.whole().and_then(|whole| whole.try_into().ok()).map(Number::Int);
        whole.or_else(|| Self::as_printed(self.float())?.compare(self)?.is_eq().then(|| Number::Float(self.float())))
    }

    pub fn whole(self) -> Option<i128> {
        Some(self.trimmed()).filter(|trimmed| trimmed.scale == 0).map(|trimmed| trimmed.units)
    }

    /// The units of both at one scale, and that scale.
    #[inline]
    fn aligned(self, other: Self) -> Option<(i128, i128, u32)> {
        let scale = self.scale.max(other.scale);
        Some((shifted(self.units, scale - self.scale)?, shifted(other.units, scale - other.scale)?, scale))
    }

    pub fn compare(self, other: Self) -> Option<Ordering> {
        self.aligned(other).map(|(left, right, _)| left.cmp(&right))
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let (left, right, scale) = self.aligned(other)?;
        Some(Self { units: left.checked_add(right)?, scale })
    }

    pub fn times(self, other: Self) -> Option<Self> {
        Self::new(self.units.checked_mul(other.units)?, (self.scale + other.scale).into())
    }

    /// The quotient of two numbers of which one is long, if it ends within six places.
    pub fn long_quotient(self, divisor: Self) -> Option<Self> {
        let (left, right, _) = self.aligned(divisor).filter(|_| self.is_long() || divisor.is_long())?;
        let left = shifted(left, 6)?;
        (left.checked_rem(right)? == 0).then(|| Self { units: left / right, scale: 6 })
    }

    /// The double nearest to the quotient. Dividing the units keeps `0.3 / 0.1` at 3.
    pub fn ratio(self, divisor: Self) -> Option<f64> {
        let (left, right, _) = self.aligned(divisor)?;
        Some(left as f64 / right as f64)
    }

    pub fn negated(self) -> Option<Self> {
        Some(Self { units: self.units.checked_neg()?, ..self })
    }

    pub fn abs(self) -> Option<Self> {
        if self.units < 0 { self.negated() } else { Some(self) }
    }

    pub fn floor(self) -> Self {
        Self { units: self.units.div_euclid(10i128.pow(self.scale)), scale: 0 }
    }

    /// To `places` digits after the point, or before it if negative. A half goes to the even neighbour.
    pub fn rounded(self, places: i32) -> Option<Self> {
        let Ok(dropped @ 1..) = u32::try_from(self.scale as i32 - places) else { return Some(self) };
        let Some(unit) = 10i128.checked_pow(dropped) else { return Some(0.into()) };
        let (below, rest) = (self.units.div_euclid(unit), self.units.rem_euclid(unit));
        let goes_up = rest > unit / 2 || (rest == unit / 2 && below % 2 != 0);
        Self::new(below + i128::from(goes_up), places.into())
    }
}

impl From<i128> for Decimal {
    fn from(units: i128) -> Self {
        Self { units, scale: 0 }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { units, scale } = self.trimmed();
        let digits = format!("{:0width$}", units.unsigned_abs(), width = scale as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - scale as usize);
        write!(out, "{}{whole}{}{fraction}", if units < 0 { "-" } else { "" }, if scale > 0 { "." } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn it_reads_what_the_plain_parser_does(text in "[-+]?[0-9]{0,12}\\.?[0-9]{0,12}([eE][-+]?[0-9]?)?[ x.]?") {
            prop_assert_eq!(Decimal::parse(&text).map(Decimal::float), Number::parse(&text).map(Number::float));
        }

        #[test]
        fn rounding_agrees_with_whole_numbers(thousandths in -100_000i64..100_000) {
            let rounded = Decimal::of_float(thousandths as f64 / 1e3).unwrap().rounded(2).unwrap();
            prop_assert_eq!(rounded.float(), (thousandths as f64 / 10.0).round_ties_even() / 100.0);
        }
    }
}
