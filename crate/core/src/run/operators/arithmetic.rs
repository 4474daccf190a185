//! `+ - * / % ^` on two numbers.

use bumpalo::Bump;

use crate::run::fault::{Fault, Result};
use crate::syntax::Operator;
use crate::table::{Cell, Decimal, Number};

/// A number, in the most exact form that it has.
#[derive(Clone, Copy)]
pub enum Amount {
    Whole(i64),
    Decimal(Decimal),
    /// A double that no short decimal spells, such as a third.
    Binary(f64),
}

impl Amount {
    /// The number that `cell` is, or that its text plainly spells.
    #[inline]
    pub fn of(cell: Cell) -> Option<Self> {
        match cell {
            Cell::Int(whole) => Some(Self::Whole(whole)),
            Cell::Float(number) => Some(Self::of_float(number)),
            Cell::Text(text) | Cell::Digits(text) => {
                let decimal = || Decimal::parse(text).map(Self::Decimal);
                let binary = || Number::parse(text).map(|number| Self::Binary(number.float()));
                text.trim_ascii().parse().ok().map(Self::Whole).or_else(decimal).or_else(binary)
            }
            _ => None,
        }
    }

    fn of_float(number: f64) -> Self {
        Decimal::of_float(number).map_or(Self::Binary(number), Self::Decimal)
    }

    pub fn decimal(self) -> Option<Decimal> {
        match self {
            Self::Whole(whole) => Some(i128::from(whole).into()),
            Self::Decimal(decimal) => Some(decimal),
            Self::Binary(_) => None,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Decimal(decimal) => decimal.float(),
            Self::Binary(number) => number,
        }
    }

    /// Digits that neither an integer nor a double would keep are spelled out in `arena`.
    #[inline]
    pub fn cell(self, arena: &Bump) -> Cell<'_> {
        match self {
            Self::Whole(whole) => Cell::Int(whole),
            Self::Binary(number) => Cell::Float(number),
            Self::Decimal(decimal) => decimal
                .number()
                .map_or_else(|| Cell::Digits(arena.alloc_str(&decimal.to_string())), |number| number.cell()),
        }
    }
}

/// Two whole numbers give a whole number, with any remainder left out.
#[inline]
pub fn calculate(operator: Operator, left: Amount, right: Amount) -> Result<Amount> {
    let overflow = || {
        let arena = Bump::new();
        Fault::new(format!("{} {} {} is out of range", left.cell(&arena), operator.symbol(), right.cell(&arena)))
    };
    if matches!(operator, Operator::Divide | Operator::Modulo) && right.float() == 0.0 {
        return Err(Fault::new("division by zero"));
    }
    let whole = match (operator, left, right) {
        (Operator::Add, Amount::Whole(left), Amount::Whole(right)) => left.checked_add(right),
        (Operator::Subtract, Amount::Whole(left), Amount::Whole(right)) => left.checked_sub(right),
        (Operator::Multiply, Amount::Whole(left), Amount::Whole(right)) => left.checked_mul(right),
        (Operator::Divide, Amount::Whole(left), Amount::Whole(right)) => left.checked_div(right),
        (Operator::Modulo, Amount::Whole(left), Amount::Whole(right)) => Some(left.wrapping_rem(right)),
        (Operator::Power, Amount::Whole(left), Amount::Whole(right @ 0..)) => {
            left.checked_pow(u32::try_from(right).unwrap_or(64 + (right % 2) as u32))
        }
        (Operator::Modulo, ..) => return remainder(left, right),
        _ => {
            return in_decimal(operator, left, right).or_else(|| in_binary(operator, left, right)).ok_or_else(overflow);
        }
    };
    whole.map(Amount::Whole).ok_or_else(|| overflow().hint("integers have 64 bits"))
}

fn remainder(left: Amount, right: Amount) -> Result<Amount> {
    let whole = |amount: Amount| amount.decimal().or_else(|| Decimal::as_printed(amount.float()))?.whole();
    let (left, right) =
        whole(left).zip(whole(right)).ok_or_else(|| Fault::new("% is for whole numbers").hint("use Round first"))?;
    let rest = left.wrapping_rem(right);
    Ok(rest.try_into().map_or(Amount::Decimal(rest.into()), Amount::Whole))
}

fn in_decimal(operator: Operator, left: Amount, right: Amount) -> Option<Amount> {
    let (left, right) = (left.decimal()?, right.decimal()?);
    let exact = match operator {
        Operator::Add => left.plus(right)?,
        Operator::Subtract => left.plus(right.negated()?)?,
        Operator::Multiply => left.times(right)?,
        Operator::Divide => {
            return left.long_quotient(right).map(Amount::Decimal).or_else(|| left.ratio(right).map(Amount::of_float));
        }
        _ => (0..right.whole().filter(|count| (0..=8).contains(count))?)
            .try_fold(Decimal::from(1), |so_far, _| so_far.times(left))?,
    };
    // Short numbers should not give a long one for the sake of digits far behind the point.
    let is_needlessly_long = exact.is_long() && !left.is_long() && !right.is_long() && exact.float().abs() < 1e12;
    Some(if is_needlessly_long { Amount::Binary(exact.float()) } else { Amount::Decimal(exact) })
}

fn in_binary(operator: Operator, left: Amount, right: Amount) -> Option<Amount> {
    let (left, right) = (left.float(), right.float());
    let result = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        _ => left.powf(right),
    };
    result.is_finite().then_some(Amount::Binary(result))
}
