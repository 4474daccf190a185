//! What the operators do. The steps that spell them out (Sum, LessThan...) come here too.

use bumpalo::Bump;

use super::context::Context;
use crate::run::fault::{Fault, Result};
use crate::run::step::coerce::truth;
use crate::syntax::Operator;
use crate::table::value::compare::{equal, order};
use crate::table::{Array, Cell, MAX_ITEMS, MAX_TEXT_BYTES, Number, Value};

/// Applies operators of one precedence to values of any kind. `operators` may be one for all.
pub fn apply(operators: &[Operator], operands: &[Cell], context: &Context) -> Result<Value> {
    let adds = operators.iter().all(|operator| *operator == Operator::Add);
    let arrays = operands.iter().map(|cell| if let Cell::Array(array) = cell { Some(*array) } else { None });
    if adds && let Some(arrays) = arrays.collect::<Option<Vec<_>>>() {
        return concat(&arrays);
    }
    let entities = operands.iter().map(|cell| if let Cell::Entity(entity) = cell { Some(*entity) } else { None });
    if adds && let Some([first, rest @ ..]) = entities.collect::<Option<Vec<_>>>().as_deref() {
        return Ok(Value::Entity(first.with(rest.iter().flat_map(|entity| entity.to_pairs()))));
    }
    apply_to_cells(operators, operands, context, &Bump::new()).map(Cell::to_value)
}

pub fn concat(arrays: &[&Array]) -> Result<Value> {
    check_items(arrays.iter().map(|array| array.len() as u64).sum())?;
    Ok(Value::Array(Array::concat(arrays)))
}

pub fn check_items(count: u64) -> Result<()> {
    if count > MAX_ITEMS as u64 {
        Err(Fault::new(format!("{count} items are more than the limit of {MAX_ITEMS}")))
    } else {
        Ok(())
    }
}

#[inline]
pub fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_TEXT_BYTES { Err(Fault::new("this text is longer than the limit of 512 MB")) } else { Ok(()) }
}

#[inline(always)]
pub(crate) fn apply_to_cells<'a>(
    operators: &[Operator],
    operands: &[Cell<'a>],
    context: &Context,
    arena: &'a Bump,
) -> Result<Cell<'a>> {
    match (operators, operands) {
        ([operator], [left, right]) if operator.is_comparison() => {
            compare(*operator, *left, *right, context).map(Cell::Bool)
        }
        _ => apply_chain(operators, operands, context, arena),
    }
}

fn apply_chain<'a>(
    operators: &[Operator],
    operands: &[Cell<'a>],
    context: &Context,
    arena: &'a Bump,
) -> Result<Cell<'a>> {
    let operator_after = |index: usize| operators[index.min(operators.len() - 1)];
    if operators[0].is_comparison() {
        for (index, pair) in operands.windows(2).enumerate() {
            if !compare(operator_after(index), pair[0], pair[1], context)? {
                return Ok(Cell::Bool(false));
            }
        }
        return Ok(Cell::Bool(true));
    }
    if operators[0].is_logical() {
        return short_circuit(operators[0], operands.iter().map(|cell| truth(*cell))).map(Cell::Bool);
    }
    if operands.iter().all(|cell| matches!(cell, Cell::Text(_)))
        && operators.iter().all(|operator| *operator == Operator::Add)
    {
        check_length(operands.iter().fold(0, |bytes, cell| bytes.saturating_add(cell.as_text().len())))?;
        return context.write(arena, |out| {
            operands.iter().for_each(|cell| cell.print(out));
            Ok(())
        });
    }
    if operands.iter().any(|cell| cell.is_null()) {
        return Ok(Cell::Null);
    }
    // One double makes the whole chain double, so `7 / 2 / 1.0` is not cut to 3 on the way.
    let has_float = operands.len() > 2 && operands.iter().any(|cell| matches!(cell.number(), Some(Number::Float(_))));
    let mut result = None;
    for (index, operand) in operands.iter().enumerate() {
        let operator = operator_after(index.saturating_sub(1));
        let number = match operand.number() {
            Some(number) if has_float => Number::Float(number.float()),
            Some(number) => number,
            None if operands.iter().all(|cell| cell.is_blank() || cell.number().is_some()) => return Ok(Cell::Null),
            None => {
                return Err(no_arithmetic(
                    operator,
                    operands.iter().find(|cell| !cell.is_blank() && cell.number().is_none()).unwrap_or(operand),
                ));
            }
        };
        result = Some(result.map_or(Ok(number), |left| calculate(operator, left, number))?);
    }
    Ok(result.map_or(Cell::Null, Number::cell))
}

/// `&&` or `||`, which ask for no more truths than they need.
#[inline]
pub(crate) fn short_circuit(operator: Operator, truths: impl Iterator<Item = Result<bool>>) -> Result<bool> {
    let decisive = operator == Operator::Or;
    for truth in truths {
        if truth? == decisive {
            return Ok(decisive);
        }
    }
    Ok(!decisive)
}

#[cold]
pub(crate) fn no_arithmetic(operator: Operator, operand: &Cell) -> Fault {
    let fault = Fault::new(format!("cannot use {} with {}", operator.symbol(), operand.describe()));
    match operand {
        Cell::Date(_) => fault.hint("use DateAdd or DateDiff"),
        Cell::Text(_) => fault.hint("join text and other values with $\"{a} {b}\", or read numbers with ParseNumbers"),
        _ => fault,
    }
}

#[inline(always)]
fn compare(operator: Operator, left: Cell, right: Cell, context: &Context) -> Result<bool> {
    let (left, right) = match (left, right) {
        (Cell::Date(_), Cell::Text(text)) => (left, context.read_date(text)?),
        (Cell::Text(text), Cell::Date(_)) => (context.read_date(text)?, right),
        _ => (left, right),
    };
    // For less, equal and greater.
    let holds = match operator {
        Operator::Equal => return Ok(equal(left, right)),
        Operator::NotEqual => return Ok(!equal(left, right)),
        Operator::Less => [true, false, false],
        Operator::LessOrEqual => [true, true, false],
        Operator::Greater => [false, false, true],
        _ => [false, true, true],
    };
    match order(left, right) {
        Some(ordering) => Ok(holds[(ordering as i8 + 1) as usize]),
        None if left.is_blank() || right.is_blank() => Ok(false),
        None => Err(Fault::new(format!("cannot compare {} with {}", left.describe(), right.describe()))),
    }
}

fn calculate(operator: Operator, left: Number, right: Number) -> Result<Number> {
    let overflow = || Fault::new(format!("{} {} {} is out of range", left.cell(), operator.symbol(), right.cell()));
    if matches!(operator, Operator::Divide | Operator::Modulo) && right.float() == 0.0 {
        return Err(Fault::new("division by zero"));
    }
    let whole = match (operator, left, right) {
        (Operator::Modulo, ..) => match (left.whole(), right.whole()) {
            (Some(left), Some(right)) => Some(left.wrapping_rem(right)),
            _ => return Err(Fault::new("% is for whole numbers").hint("use Round first")),
        },
        (Operator::Add, Number::Int(left), Number::Int(right)) => left.checked_add(right),
        (Operator::Subtract, Number::Int(left), Number::Int(right)) => left.checked_sub(right),
        (Operator::Multiply, Number::Int(left), Number::Int(right)) => left.checked_mul(right),
        (Operator::Divide, Number::Int(left), Number::Int(right)) => left.checked_div(right),
        (Operator::Power, Number::Int(left), Number::Int(right @ 0..)) => {
            left.checked_pow(u32::try_from(right).unwrap_or(64 + (right % 2) as u32))
        }
        _ => {
            let (left, right) = (left.float(), right.float());
            let result = match operator {
                Operator::Add => left + right,
                Operator::Subtract => left - right,
                Operator::Multiply => left * right,
                Operator::Divide => left / right,
                _ => left.powf(right),
            };
            return if result.is_finite() { Ok(Number::Float(result)) } else { Err(overflow()) };
        }
    };
    whole.map(Number::Int).ok_or_else(|| overflow().hint("integers have 64 bits"))
}
