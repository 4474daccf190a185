use std::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    /// Reads a plain number: a sign, digits, a point and an exponent, but no grouping and no words such as `NaN`.
    #[inline(always)]
    pub fn parse(text: &str) -> Option<Number> {
        text.parse().map(Number::Int).ok().or_else(|| Self::parse_any(text.trim_ascii()))
    }

    fn parse_any(text: &str) -> Option<Number> {
        // Most text is no number from its first byte, which the standard parsers take long to find out.
        text.bytes().next().filter(|first| matches!(first, b'0'..=b'9' | b'+' | b'-' | b'.'))?;
        let float = || text.parse().ok().filter(|number: &f64| number.is_finite()).map(Number::Float);
        text.parse().map(Number::Int).ok().or_else(float)
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Int(whole) => whole as f64,
            Self::Float(number) => number,
        }
    }

    /// The integer that this equals exactly.
    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Int(whole) => Some(whole),
            Self::Float(number) => (number.fract() == 0.0 && number.abs() < i64::MAX as f64).then_some(number as i64),
        }
    }

    /// Bits that sort as the number does: the nearest double, then what an integer past 2^53 adds to it.
    pub(crate) fn sort_key(self) -> (u64, u32) {
        let nearest = self.float() + 0.0;
        let remainder = match self {
            Self::Int(whole) if whole.unsigned_abs() >> 53 > 0 => (i128::from(whole) - nearest as i128) as i32,
            _ => 0,
        };
        let bits = nearest.to_bits();
        (if nearest < 0.0 { !bits } else { bits | 1 << 63 }, remainder as u32 ^ 1 << 31)
    }

    pub fn compare(self, other: Number) -> Ordering {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left.cmp(&right),
            _ => self.sort_key().cmp(&other.sort_key()),
        }
    }
}

/// A running sum that adds decimals as decimals, so that 0.1 and 0.2 make 0.3.
#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    whole: i128,
    billionths: i128,
    /// Numbers too fine or too large to count in billionths.
    inexact: f64,
    has_floats: bool,
    count: u64,
}

const BILLION: i128 = 1_000_000_000;

impl Total {
    #[inline]
    pub fn add(&mut self, number: Number) {
        self.count += 1;
        let number = match number {
            Number::Int(whole) => return self.whole += i128::from(whole),
            Number::Float(number) => number,
        };
        self.has_floats = true;
        // The coarsest scale that gives the double back is the decimal that it was written as.
        for (scale, billionths) in [(1e2, 10_000_000), (1e4, 100_000), (1e6, 1_000), (1e9, 1)] {
            let units = (number * scale + 0.5f64.copysign(number)) as i64;
            if units.unsigned_abs() < 1 << 53 && units as f64 / scale == number {
                return self.billionths += i128::from(units) * billionths;
            }
        }
        self.inexact += number;
    }

    /// Adds `count` integers by their sum.
    pub fn add_integers(&mut self, sum: i64, count: u32) {
        self.whole += i128::from(sum);
        self.count += u64::from(count);
    }

    pub fn merge(&mut self, other: &Total) {
        self.whole += other.whole;
        self.billionths += other.billionths;
        self.inexact += other.inexact;
        self.has_floats |= other.has_floats;
        self.count += other.count;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The sum, or `None` if it overflows.
    pub fn sum(&self) -> Option<Number> {
        if self.has_floats { self.divided_by(1) } else { self.whole.try_into().ok().map(Number::Int) }
    }

    /// The mean, or `None` if nothing was added or it overflows.
    pub fn mean(&self) -> Option<Number> {
        self.divided_by(self.count)
    }

    fn divided_by(&self, count: u64) -> Option<Number> {
        let (billionths, divisor) = (self.whole * BILLION + self.billionths, i128::from(count));
        let exact = match small_quotient(billionths, count) {
            Some(quotient) => quotient,
            // Reading the decimal rounds once, where dividing doubles could round twice.
            None if billionths.checked_rem(divisor)? == 0 => format!("{}e-9", billionths / divisor).parse().ok()?,
            None => billionths as f64 / (divisor * BILLION) as f64,
        };
        Some(exact + self.inexact / count as f64).filter(|number| number.is_finite()).map(Number::Float)
    }
}

/// `billionths / count` in units, if doubles hold both sides exactly, so that dividing them rounds only once.
fn small_quotient(billionths: i128, count: u64) -> Option<f64> {
    let billionths = i64::try_from(billionths).ok()?;
    let (dividend, per_unit) = match billionths {
        _ if billionths % 10_000_000 == 0 => (billionths / 10_000_000, 100),
        _ if billionths % 1000 == 0 => (billionths / 1000, 1_000_000),
        _ => (billionths, 1_000_000_000),
    };
    let divisor = count.checked_mul(per_unit).filter(|divisor| (1..1 << 53).contains(divisor))?;
    (dividend.unsigned_abs() < 1 << 53).then(|| dividend as f64 / divisor as f64)
}
