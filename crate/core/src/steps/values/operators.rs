use crate::read::is_null_word;
use crate::run::{Operation, Role, written_number};
use crate::steps::prelude::*;
use crate::syntax::Operator;
use crate::table::{Number, Total};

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
        "Adds numbers, or text that is plain numbers. Nulls, blanks and words such as N/A are passed over.",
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
            if !matches!(terms, Array::Items(items) if items.cells().all(|item| matches!(item, Cell::Entity(_)))) {
                terms.to_table().map_err(|error| Fault::from(error).about(TERMS))?;
            }
            if terms.is_empty() { Ok(Value::Entity(Entity::from_iter([]))) } else { fold(call, &terms.to_column(), Operator::Add) }
        },
    }
    .full_build_only()
    .role(Role::JoinEntities)
    .example("EntityCombine [(y: 1999 m: 1), (y: 2000)]", "('y': 2000 'm': 1)"),
];

fn fold(call: &Call, terms: &Column, operator: Operator) -> Result<Value> {
    if terms.is_empty() && operator == Operator::Multiply {
        return Ok(1.into());
    }
    Operation::of_step(operator, call.is_on_data())
        .apply(&terms.cells().map(Cell::or_null).collect::<Vec<_>>(), call.context)
}

fn sum(call: &Call, terms: &Column) -> Result<Value> {
    let mut total = Total::default();
    // With no number among them, this is `+` on text, arrays or entities. Text from data is never meant so.
    let is_joined = |term: Cell| match term {
        Cell::Text(text) => !call.is_on_data() && term.number().is_none() && written_number(text).is_none(),
        _ => term.number().is_none(),
    };
    for (index, term) in terms.scan(0..terms.len()) {
        match summand(term) {
            Ok(number) => number.into_iter().for_each(|number| total.add(number)),
            Err(_) if terms.cells().all(is_joined) => return fold(call, terms, Operator::Add),
            Err(fault) => return Err(fault.on(|| format!("item {index}"))),
        }
    }
    let sum = total.sum().ok_or_else(|| Fault::new("the sum is out of range").hint("integers have 64 bits"))?;
    Ok(sum.cell().to_value())
}

/// What a cell adds to a sum. `None` for a null, a blank or a null word.
fn summand(cell: Cell) -> Result<Option<Number>> {
    match (cell.number(), cell) {
        (Some(number), _) if cell.loses_digits_as(number) => {
            Err(Fault::new(format!("{} has too many digits to be summed exactly", cell.describe())))
        }
        (None, Cell::Text(text)) if is_null_word(text) => Ok(None),
        (None, _) if !cell.is_null() => {
            Err(Fault::new(format!("{} is not a plain number", cell.describe())).read_first("ParseNumbers"))
        }
        (number, _) => Ok(number),
    }
}
