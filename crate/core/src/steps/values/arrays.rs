use super::mapping::map;
use crate::read::parse_iso;
use crate::run::eval::operators::{check_items, concat};
use crate::run::{Lambda, Node};
use crate::steps::prelude::*;
use crate::table::ops::group::{Groups, Sameness};
use crate::table::ops::sort::sorted_rows;
use crate::table::value::compare::{Key, Keys, equal};

static SORT_ORDER: Choices = Choices { name: "SortOrder", values: &["Ascending", "Descending"] };

const fn items(names: &'static str) -> Param {
    param(names, Type::Array, "The items, or a table.")
}

const COUNT: Param = param("Count", Type::Int, "How many.");
const KEY: Param = param("KeySelector/Using", Type::Any, "What to go by, if not the item itself.").lambda().optional();

pub static STEPS: &[Step] = &[
    step(
        "ArrayMap/Map/EntityMap",
        "Works out a new value for each item.",
        &[items("Array"), param("Function/Using", Type::Any, "The new value for <>.").lambda()],
        Type::Array,
        Body::Whole(map),
    )
    .example("[1, 2] | ArrayMap (<> * 7)", "[7, 14]"),
    step(
        "ArrayFilter/Filter/FilterArray",
        "Keeps the items for which a condition holds.",
        &[items("Array"), param("Predicate/Using", Type::Bool, "The condition on <>.").lambda()],
        Type::Array,
        Body::Whole(|call| {
            let kept = call.filter("Predicate", array(call))?;
            Ok(pick(call, kept))
        }),
    )
    .example("[28, 30, 31] | ArrayFilter (<> > 29)", "[30, 31]"),
    step(
        "ArraySort/Sort/SortArray",
        "Sorts by a key, or by an array of keys. Ties keep their order, text that is a plain number counts as one, \
         and nulls and blanks come last.",
        &[
            items("Array"),
            KEY,
            param("Descending", Type::BoolOr(&SORT_ORDER), "Whether the largest comes first.").or("false"),
        ],
        Type::Array,
        Body::Whole(sort),
    )
    .example("['10', null, '9'] | ArraySort", "[\"9\", \"10\", Null]"),
    step(
        "ArrayDistinct/Distinct/RemoveDuplicates",
        "Keeps the first of the items whose keys print the same.",
        &[items("Array/In"), KEY, param("IgnoreCase", Type::Bool, "Whether letter case is ignored.").or("false")],
        Type::Array,
        Body::Whole(distinct),
    )
    .example("['May', 'June', 'May'] | ArrayDistinct", "[\"May\", \"June\"]"),
    step(
        "ArrayGroupBy/Group",
        "Gathers the items whose keys print the same, in the order first seen. Each Key is text.",
        &[items("Array"), param("Function/By/Using", Type::Any, "The key for <>.").lambda()],
        Type::Table,
        Body::Whole(group),
    )
    .example("[1, 2, 3] | ArrayGroupBy (<> % 2)", "[('Key': \"1\" 'Values': [1, 3]), ('Key': \"0\" 'Values': [2])]"),
    step(
        "ArrayTake/Take",
        "Keeps the first items.",
        &[items("Array/From"), COUNT],
        Type::Array,
        Body::Whole(|call| Ok(pick(call, (0..count(call)).collect()))),
    )
    .example("[1, 2, 3] | Take 2", "[1, 2]"),
    step(
        "ArraySkip/Skip",
        "Leaves out the first items.",
        &[items("Array/In"), COUNT],
        Type::Array,
        Body::Whole(|call| Ok(pick(call, (count(call)..array(call).len() as u32).collect()))),
    )
    .example("[1, 2, 3] | Skip 2", "[3]"),
    step(
        "ArrayReverse",
        "Reverses the items.",
        &[items("Array")],
        Type::Array,
        Body::Whole(|call| Ok(pick(call, (0..array(call).len() as u32).rev().collect()))),
    )
    .example("ArrayReverse [1, 2]", "[2, 1]"),
    step(
        "ArrayFirst/First/GetFirstItem",
        "Gives the first item.",
        &[items("Array/In")],
        Type::Any,
        Body::Whole(|call| end_item(call, |_| 0)),
    )
    .example("First [5, 6]", "5"),
    step(
        "ArrayLast/Last/GetLastItem",
        "Gives the last item.",
        &[items("Array/In")],
        Type::Any,
        Body::Whole(|call| end_item(call, |len| len - 1)),
    )
    .example("Last [5, 6]", "6"),
    step(
        "ArrayMin/Min",
        "Gives the smallest or earliest item. Nulls are passed over.",
        &[items("Array")],
        Type::Any,
        Body::Whole(|call| extreme(call, false)),
    )
    .example("Min [2024-05-01, null, 2023-12-31]", "2023-12-31"),
    step(
        "ArrayMax/Max",
        "Gives the largest or latest item. Nulls are passed over.",
        &[items("Array")],
        Type::Any,
        Body::Whole(|call| extreme(call, true)),
    )
    .example("Max ['9.4', '35.6']", "35.6"),
    step(
        "ArrayLength/Length",
        "Counts the items.",
        &[items("Array/Of")],
        Type::Int,
        Body::Cell(|rows| rows.each(|args| Ok(Cell::Int(args.first::<1>()[0].as_array().len() as i64)))),
    )
    .example("Length [5, 6]", "2"),
    step(
        "ArrayIsEmpty/IsEmpty/IsArrayEmpty",
        "Tells whether there are no items.",
        &[items("Array")],
        Type::Bool,
        Body::Cell(|rows| rows.each(|args| Ok(Cell::Bool(args.first::<1>()[0].as_array().is_empty())))),
    )
    .example("ArrayIsEmpty []", "True"),
    step(
        "ArrayElementAtIndex/ElementAtIndex/FromArray",
        "Gives one item.",
        &[items("Array"), param("Index/GetElement", Type::Int, "Its position, from 0.")],
        Type::Any,
        Body::Whole(|call| call.look_up(call.get("Array"), call.get("Index"))),
    )
    .example("ElementAtIndex [5, 6] 1", "6"),
    step(
        "ArrayFind/Find/FindElement",
        "Gives an item's position from 0, or -1.",
        &[items("Array/In"), param("Element/Item", Type::Any, "What to look for.")],
        Type::Int,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [array, wanted] = args.first();
                Ok(Cell::Int(
                    array
                        .as_array()
                        .values()
                        .position(|item| equal(item.cell(), *wanted))
                        .map_or(-1, |index| index as i64),
                ))
            })
        }),
    )
    .example("ArrayFind ['May', 'June'] 'June'", "1"),
    step(
        "ArrayConcat/Combine",
        "Joins arrays, or tables, one after another.",
        &[param("Arrays", Type::Array, "An array of them.")],
        Type::Array,
        Body::Whole(join),
    )
    .example("ArrayConcat [[1], [2, 3]]", "[1, 2, 3]"),
    step(
        "Clone",
        "Makes an array of copies.",
        &[param("Element", Type::Any, "What to copy."), param("Number/Times", Type::Int, "How often.").or("1")],
        Type::Array,
        Body::Whole(|call| {
            let copies = call.get("Number").as_int().max(0) as u64;
            check_items(copies)?;
            Ok(Value::Array(Array::from(vec![call.value("Element").clone()]).pick(vec![0; copies as usize])))
        }),
    )
    .example("Clone 'x' 2", "[\"x\", \"x\"]"),
];

fn array<'s>(call: &Call<'s, '_>) -> &'s Array {
    call.first::<1>()[0].as_array()
}

fn pick(call: &Call, indices: Vec<u32>) -> Value {
    Value::Array(array(call).pick(indices))
}

fn count(call: &Call) -> u32 {
    call.get("Count").as_int().clamp(0, array(call).len() as i64) as u32
}

fn end_item(call: &Call, index: fn(usize) -> usize) -> Result<Value> {
    let array = array(call);
    if array.is_empty() { Err(Fault::new("the array is empty")) } else { Ok(array.get(index(array.len()))) }
}

fn sort(call: &mut Call) -> Result<Value> {
    let descending = match call.get("Descending") {
        Cell::Bool(descending) => descending,
        order => order.as_choice(&[false, true]),
    };
    if let Some(Node::Constant(key @ Value::Text(_))) = call.lambda("KeySelector").map(|lambda| &lambda.body) {
        let fault = Fault::new(format!("every row has the same key, {}", key.cell().describe()));
        return Err(fault
            .hint(format!("to sort by a column, write (<>[{}])", key.cell().describe()))
            .about("KeySelector"));
    }
    let keys = sort_keys(call)?;
    keys.iter().for_each(|column| warn_of_unread_dates(call, column));
    Ok(pick(call, sorted_rows(&keys, descending)?))
}

/// A column for each part of the key, if the keys are arrays of one length.
fn sort_keys(call: &mut Call) -> Result<Vec<Column>> {
    let array = array(call);
    if let Some(lambda @ Lambda { body: Node::Array(parts, _), .. }) = call.lambda("KeySelector") {
        let columns = parts.iter().map(|part| call.map_quickly(lambda, part, array));
        if let Some(columns) = columns.collect::<Result<Option<_>>>()? {
            return Ok(columns);
        }
    }
    let keys = call.map("KeySelector", array)?;
    let width = |key| if let Cell::Array(Array::Items(parts)) = key { parts.len() } else { 0 };
    let first = keys.cells().next().map_or(0, width);
    if first == 0 || keys.cells().any(|key| width(key) != first) {
        return Ok(vec![keys]);
    }
    let part = |index| Column::build(keys.len(), &|row, chunk| chunk.push(keys.cell(row).as_array().get(index).cell()));
    Ok((0..first).map(part).collect())
}

/// Text is ordered by its characters, which for dates other than ISO's is not by time.
pub(crate) fn warn_of_unread_dates(args: &Args, keys: &Column) {
    let Some(Cell::Text(text)) = keys.cells().find(|cell| !cell.is_blank()) else { return };
    if parse_iso(text).is_none() && args.context.with_reader(None, |reader| reader.is_date_like(text)) {
        let warning = Fault::new(format!(
            "dates such as {} are still text, and are ordered as text",
            Cell::Text(text).describe()
        ));
        args.warn(warning.hint("read them first, with ParseDates"));
    }
}

fn distinct(call: &mut Call) -> Result<Value> {
    let keys = match (array(call), call.lambda("KeySelector")) {
        (Array::Table(table), None) => table.columns().to_vec(),
        (array, _) => vec![call.map("KeySelector", array)?],
    };
    let sameness = if call.get("IgnoreCase").as_bool() { Sameness::TextIgnoringCase } else { Sameness::Text };
    Ok(pick(call, Groups::by(&keys, array(call).len(), sameness).first_rows))
}

fn group(call: &mut Call) -> Result<Value> {
    let keys = call.map("Function", array(call))?;
    let members = Groups::by(std::slice::from_ref(&keys), keys.len(), Sameness::Text).members();
    let texts: Vec<Value> = members.iter().map(|rows| keys.cell(rows[0] as usize).to_string().into()).collect();
    let values: Vec<Value> = members.into_iter().map(|rows| pick(call, rows)).collect();
    Ok(Table::new(texts.len(), [("Key".into(), texts.into()), ("Values".into(), values.into())]).into())
}

/// For each of `groups` groups, the first of its rows with the smallest or largest cell, or a gap if all are null.
pub(crate) fn extreme_rows(
    column: &Column,
    groups: usize,
    group_of: &dyn Fn(usize) -> usize,
    largest: bool,
) -> Result<Vec<u32>> {
    let keys = Keys::of(column);
    let mut best: Vec<(Key, u32)> = (0..groups).map(|_| (Key::Null, crate::table::Rows::GAP)).collect();
    for (row, cell) in column.scan(0..column.len()) {
        let (key, best) = (keys.key(cell)?, &mut best[group_of(row)]);
        if key != Key::Null && (best.0 == Key::Null || if largest { key > best.0 } else { key < best.0 }) {
            *best = (key, row as u32);
        }
    }
    Ok(best.into_iter().map(|(_, row)| row).collect())
}

fn extreme(call: &Call, largest: bool) -> Result<Value> {
    let items = array(call).to_column();
    warn_of_unread_dates(call, &items);
    Ok(items.pick(extreme_rows(&items, 1, &|_| 0, largest)?).value(0))
}

fn join(call: &mut Call) -> Result<Value> {
    let parts = array(call).to_column();
    let as_array = |cell| {
        if let Cell::Array(array) = cell {
            Ok(array)
        } else {
            Err(Fault::new(format!("each item must be an array, not {}", Cell::describe(cell))))
        }
    };
    concat(&parts.cells().map(as_array).collect::<Result<Vec<_>>>()?)
}
