//! `== != < <= > >=` on two values.

use std::cmp::Ordering;

use super::unread::{order_texts, written_number};
use crate::run::context::Context;
use crate::run::fault::{Fault, Result};
use crate::syntax::Operator;
use crate::table::Cell;
use crate::table::value::compare::{equal, order};

#[inline(always)]
pub fn compare(operator: Operator, left: Cell, right: Cell, context: &Context) -> Result<bool> {
    // A bit each for greater, equal and less.
    let holds = match operator {
        Operator::Equal => return are_equal(left, right, context),
        Operator::NotEqual => return are_equal(left, right, context).map(|are_equal| !are_equal),
        Operator::Less => 0b001,
        Operator::LessOrEqual => 0b011,
        Operator::Greater => 0b100,
        _ => 0b110,
    };
    let ordering = match (left, right) {
        (Cell::Int(left), Cell::Int(right)) => Some(left.cmp(&right)),
        // This saves 34% of the instructions of a job of two such comparisons.
        (Cell::Text(left), Cell::Int(right)) if let Ok(left) = left.parse::<i64>() => Some(left.cmp(&right)),
        (Cell::Date(left), Cell::Date(right)) => Some(left.compare(right)),
        _ => order_any(left, right, context)?,
    };
    Ok(ordering.is_some_and(|ordering| holds >> (ordering as i8 + 1) & 1 == 1))
}

/// `None` if either value is missing.
fn order_any(left: Cell, right: Cell, context: &Context) -> Result<Option<Ordering>> {
    if let (Cell::Text(left), Cell::Text(right)) = (left, right) {
        return order_texts(left, right, context);
    }
    let (left, right) = (read_like(left, right, context)?, read_like(right, left, context)?);
    match order(left, right) {
        None if !left.is_blank() && !right.is_blank() => Err(cannot_compare(left, right)),
        ordering => Ok(ordering),
    }
}

#[inline]
pub fn are_equal(left: Cell, right: Cell, context: &Context) -> Result<bool> {
    match (left, right) {
        (Cell::Text(left), Cell::Text(right)) => Ok(left == right),
        (Cell::Date(_), Cell::Int(_) | Cell::Float(_)) | (Cell::Int(_) | Cell::Float(_), Cell::Date(_)) => {
            Err(cannot_compare(left, right))
        }
        _ => Ok(equal(read_like(left, right, context)?, read_like(right, left, context)?)),
    }
}

/// Text as a value of the same sort as `other`. To call it merely unequal would hide that it was never read.
#[inline]
fn read_like<'a>(cell: Cell<'a>, other: Cell, context: &Context) -> Result<Cell<'a>> {
    let Cell::Text(text) = cell else { return Ok(cell) };
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    match other {
        Cell::Date(_) => context.read_date(text),
        Cell::Bool(_) if is_among(&["true", "false"]) => Ok(Cell::Bool(is_among(&["true"]))),
        Cell::Bool(_) if is_among(&["yes", "no", "y", "n", "t", "f", "1", "0"]) => {
            Err(cannot_compare(cell, other).hint(format!("compare it with text, such as {}", cell.describe())))
        }
        _ if other.is_number()
            && !text.bytes().all(|byte| byte.is_ascii_digit())
            && cell.number().is_none()
            && written_number(text).is_some() =>
        {
            Err(cannot_compare(cell, other).read_first("ParseNumbers"))
        }
        _ => Ok(cell),
    }
}

#[cold]
fn cannot_compare(left: Cell, right: Cell) -> Fault {
    let fault = Fault::new(format!("cannot compare {} with {}", left.describe(), right.describe()));
    match (left, right) {
        (Cell::Date(_), Cell::Int(_)) | (Cell::Int(_), Cell::Date(_)) => {
            fault.hint("write a date as 2024-05-17, or take its year with DatePart")
        }
        _ => fault,
    }
}
