//! A run of operators of one precedence, such as `a + b - c`.

use bumpalo::Bump;

use super::arithmetic::{Amount, calculate};
use super::comparison::compare;
use super::unread::written_number;
use crate::run::context::Context;
use crate::run::declare::coerce::truth;
use crate::run::fault::{Fault, Result};
use crate::run::limits::{check_items, check_length};
use crate::syntax::{Operator, QuickFix, Span};
use crate::table::{Array, Cell, Name, Value};

pub struct Operation {
    /// One between each two operands, or one for all.
    pub operators: Vec<Operator>,
    pub division: Division,
    pub span: Span,
    /// Where each operand is in the script. Empty for a step that spells an operator out.
    pub operands: Vec<Span>,
    /// The columns of the row at hand that are among the operands.
    pub columns: Vec<Name>,
    /// Whether the script says of no operand that it is text, so that `+` could be meant either way.
    pub has_only_cells: bool,
}

/// What `/` does with two whole numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Division {
    /// For numbers that came from data, where 5 and 5.5 share a column.
    Exact,
    /// As in SCL.
    Truncating,
    TruncatingWithWarning,
}

impl Operation {
    pub fn of_step(operator: Operator, is_on_data: bool) -> Self {
        Self {
            operators: vec![operator],
            division: if is_on_data { Division::Exact } else { Division::Truncating },
            span: Span::default(),
            operands: Vec::new(),
            columns: Vec::new(),
            has_only_cells: is_on_data,
        }
    }

    pub fn only_adds(&self) -> bool {
        self.operators.iter().all(|operator| *operator == Operator::Add)
    }

    /// The result for operands of any kind.
    pub fn apply(&self, operands: &[Cell], context: &Context) -> Result<Value> {
        let arrays = operands.iter().map(|cell| if let Cell::Array(array) = cell { Some(*array) } else { None });
        if self.only_adds()
            && let Some(arrays) = arrays.collect::<Option<Vec<_>>>()
        {
            return concat(&arrays);
        }
        let entities = operands.iter().map(|cell| if let Cell::Entity(entity) = cell { Some(*entity) } else { None });
        if self.only_adds()
            && let Some([first, rest @ ..]) = entities.collect::<Option<Vec<_>>>().as_deref()
        {
            return Ok(Value::Entity(first.with(rest.iter().flat_map(|entity| entity.to_pairs()))));
        }
        let arena = Bump::new();
        let result = self.apply_to_cells(operands, context, &arena);
        result.map(Cell::to_value).map_err(|fault| fault.in_columns(&self.columns))
    }

    #[inline]
    pub(crate) fn apply_to_cells<'a>(
        &self,
        operands: &[Cell<'a>],
        context: &Context,
        arena: &'a Bump,
    ) -> Result<Cell<'a>> {
        match (&self.operators[..], operands) {
            ([operator], [left, right]) if operator.is_comparison() => {
                compare(*operator, *left, *right, context).map(Cell::Bool)
            }
            _ => self.apply_to_any(operands, context, arena),
        }
    }

    fn operator_after(&self, index: usize) -> Operator {
        self.operators[index.min(self.operators.len() - 1)]
    }

    fn apply_to_any<'a>(&self, operands: &[Cell<'a>], context: &Context, arena: &'a Bump) -> Result<Cell<'a>> {
        if self.operators[0].is_comparison() {
            let pairs = operands.windows(2).enumerate();
            let truths = pairs.map(|(index, pair)| compare(self.operator_after(index), pair[0], pair[1], context));
            return short_circuit(Operator::And, truths).map(Cell::Bool);
        }
        if self.operators[0].is_logical() {
            return short_circuit(self.operators[0], operands.iter().map(|cell| truth(*cell))).map(Cell::Bool);
        }
        if operands.iter().all(|cell| matches!(cell, Cell::Text(_))) && self.only_adds() {
            return self.join(operands, context, arena);
        }
        if operands.iter().any(|cell| cell.is_null()) {
            return Ok(Cell::Null);
        }
        self.calculate(operands, context).map(|result| result.map_or(Cell::Null, |amount| amount.cell(arena)))
    }

    fn join<'a>(&self, texts: &[Cell], context: &Context, arena: &'a Bump) -> Result<Cell<'a>> {
        let is_number = |cell: &Cell| cell.number().is_some() || written_number(cell.as_text()).is_some();
        if self.has_only_cells
            && texts.iter().filter(|cell| !cell.is_blank()).count() > 1
            && texts.iter().all(|cell| cell.is_blank() || is_number(cell))
        {
            return Err(self.add_or_join(texts));
        }
        check_length(texts.iter().fold(0, |bytes, cell| bytes.saturating_add(cell.as_text().len())))?;
        context.write(arena, |out| {
            texts.iter().for_each(|cell| cell.print(out));
            Ok(())
        })
    }

    /// `None` if an operand is blank.
    fn calculate(&self, operands: &[Cell], context: &Context) -> Result<Option<Amount>> {
        // One fraction makes the whole run exact, so `7 / 2 / 1.0` is not cut to 3 on the way.
        let is_exact = || {
            let is_inexact = |cell: &Cell| !matches!(cell, Cell::Int(_));
            self.division == Division::Exact || operands.iter().any(is_inexact)
        };
        let mut result = None;
        for (index, operand) in operands.iter().enumerate() {
            let operator = self.operator_after(index.saturating_sub(1));
            let Some(mut right) = Amount::of(*operand) else {
                let odd = operands.iter().find(|cell| !cell.is_blank() && cell.number().is_none());
                return odd.map_or(Ok(None), |odd| Err(no_arithmetic(operator, *odd)));
            };
            if let (Operator::Divide, Some(Amount::Whole(dividend)), Amount::Whole(divisor)) = (operator, result, right)
                && dividend.checked_rem(divisor).is_some_and(|rest| rest != 0)
            {
                if is_exact() {
                    right = Amount::Decimal(i128::from(divisor).into());
                } else if self.division == Division::TruncatingWithWarning && !context.has_warned_at(self.span) {
                    context.warn(self.lost_remainder(dividend, divisor));
                }
            }
            result = Some(result.map_or(Ok(right), |left| calculate(operator, left, right))?);
        }
        Ok(result)
    }

    /// Edits that put `before` and `after` around all the operands.
    fn around(&self, before: &str, after: &str) -> Vec<(Span, String)> {
        let ends = self.operands.first().zip(self.operands.last());
        let edits = ends.into_iter().flat_map(|(first, last)| [(first.start, before), (last.end, after)]);
        edits.filter(|(_, text)| !text.is_empty()).map(|(at, text)| (Span::new(at, at), text.to_owned())).collect()
    }

    #[cold]
    fn lost_remainder(&self, dividend: i64, divisor: i64) -> Fault {
        Fault::new(format!("/ on whole numbers drops the remainder: {dividend} / {divisor} is {}", dividend / divisor))
            .hint("multiply by 1.0 first to keep it, and use Floor to drop it on purpose")
            .fix(QuickFix::new("Keep the fraction", self.around("1.0 * ", "")))
            .fix(QuickFix::new("Round down", self.around("(Floor (1.0 * ", "))")))
            .at(self.span)
    }

    #[cold]
    fn add_or_join(&self, texts: &[Cell]) -> Fault {
        let listed: Vec<String> =
            texts.iter().filter(|cell| !cell.is_blank()).take(2).map(|cell| cell.describe()).collect();
        let fault =
            Fault::new(format!("{} are numbers as text, so + could add them or join them", listed.join(" and ")))
                .hint("to add them, read them first with ParseNumbers; to join them, write $\"{a}{b}\"");
        if self.operands.is_empty() {
            return fault;
        }
        let mut joined = self.around("$\"{", "}\"");
        let gaps = self.operands.windows(2).map(|pair| (Span::new(pair[0].end, pair[1].start), "}{".to_owned()));
        joined.splice(1..1, gaps);
        let fault = if self.columns.len() == texts.len() {
            fault.offer_to_read("ParseNumbers", "Add them")
        } else {
            fault.fix(QuickFix::new("Add them", self.around("0 + ", "")))
        };
        fault.fix(QuickFix::new("Join them", joined))
    }
}

pub fn concat(arrays: &[&Array]) -> Result<Value> {
    check_items(arrays.iter().map(|array| array.len() as u64).sum())?;
    Ok(Value::Array(Array::concat(arrays)))
}

/// `&&` or `||`, which ask for no more truths than they need.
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
fn no_arithmetic(operator: Operator, operand: Cell) -> Fault {
    let fault = Fault::new(format!("cannot use {} with {}", operator.symbol(), operand.describe()));
    match operand {
        Cell::Date(_) => fault.hint("use DateAdd or DateDiff"),
        Cell::Text(text) if written_number(text).is_some() || crate::read::is_null_word(text) => {
            fault.read_first("ParseNumbers")
        }
        Cell::Text(_) => fault.hint("join text and other values with $\"{a} {b}\", or read numbers with ParseNumbers"),
        _ => fault,
    }
}
