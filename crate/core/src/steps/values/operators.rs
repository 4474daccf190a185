use crate::run::eval::operators::apply;
use crate::steps::prelude::*;
use crate::syntax::Operator;
use crate::table::Total;

const TERMS: Arg<&Array> = arg("Terms/Array", "The operands.");

/// A step that puts an operator between the items of an array.
macro_rules! spelled {
    ($names:literal, $help:literal, $returns:ident, $operator:ident) => {
        step! {
            $names,
            $help,
            (terms: TERMS) -> Type::$returns,
            whole |call| fold(call, &terms.to_column(), Operator::$operator),
        }
    };
}

pub static STEPS: &[Step] = &[
    step! {
        "Sum/Add",
        "Adds numbers, or text that is plain numbers. Nulls and blanks are passed over.",
        (terms: TERMS) -> Type::Any,
        whole |call| sum(call, &terms.to_column()),
    }
    .keywords("total")
    .example("Sum ['0.1', '0.2', null]", "0.3"),
    spelled!("Subtract", "Puts - between the items.", Number, Subtract).example("Subtract [10, 3, 2]", "5"),
    spelled!("Product", "Puts * between the items.", Number, Multiply).example("Product [24, 60]", "1440"),
    spelled!("Divide", "Puts / between the items.", Number, Divide).example("Divide [365, 7]", "52"),
    spelled!("Modulo", "Puts % between the items.", Number, Modulo).example("Modulo [365, 7]", "1"),
    spelled!("Power", "Puts ^ between the items.", Number, Power).example("Power [2, 10]", "1024"),
    spelled!("And", "Tells whether every item is true.", Bool, And).example("And [true, false]", "False"),
    spelled!("Or", "Tells whether any item is true.", Bool, Or).example("Or [true, false]", "True"),
    spelled!("Equals", "Puts == between the items.", Bool, Equal).example("Equals [7, 7.0]", "True"),
    spelled!("NotEquals", "Puts != between the items.", Bool, NotEqual).example("NotEquals [1, 2]", "True"),
    spelled!("LessThan", "Puts < between the items.", Bool, Less).example("LessThan [1, 2, 3]", "True"),
    spelled!("LessThanOrEqual", "Puts <= between the items.", Bool, LessOrEqual).example("LessThanOrEqual [1, 1]", "True"),
    spelled!("GreaterThan", "Puts > between the items.", Bool, Greater).example("GreaterThan [1, 2]", "False"),
    spelled!("GreaterThanOrEqual", "Puts >= between the items.", Bool, GreaterOrEqual).example("GreaterThanOrEqual [2, 2]", "True"),
    step! {
        "EntityCombine",
        "Merges entities. A later value wins, and an earlier position.",
        (terms: TERMS) -> Type::Entity,
        whole |call| {
            terms.to_table().map_err(|error| Fault::from(error).about(TERMS))?;
            if terms.is_empty() { Ok(Value::Entity(Entity::from_iter([]))) } else { fold(call, &terms.to_column(), Operator::Add) }
        },
    }
    .example("EntityCombine [(y: 1999 m: 1), (y: 2000)]", "('y': 2000 'm': 1)"),
];

fn fold(call: &Call, terms: &Column, operator: Operator) -> Result<Value> {
    if terms.is_empty() && operator == Operator::Multiply {
        return Ok(1.into());
    }
    apply(&[operator], &terms.cells().map(Cell::or_null).collect::<Vec<_>>(), call.context)
}

fn sum(call: &Call, terms: &Column) -> Result<Value> {
    let mut total = Total::default();
    for (index, term) in terms.cells().enumerate().filter(|(_, term)| !term.is_blank()) {
        match term.number() {
            Some(number) => total.add(number),
            // With no number among them, this is `+` on text, arrays or entities.
            None if terms.cells().all(|term| term.number().is_none()) => return fold(call, terms, Operator::Add),
            None => return Err(not_a_number(term).on(|| format!("item {index}"))),
        }
    }
    total.sum().map(|sum| sum.cell().to_value()).ok_or_else(sum_out_of_range)
}

pub(crate) fn not_a_number(cell: Cell) -> Fault {
    Fault::new(format!("{} is not a plain number", cell.describe())).hint("read its column with ParseNumbers first")
}

pub(crate) fn sum_out_of_range() -> Fault {
    Fault::new("the sum is out of range").hint("integers have 64 bits")
}
