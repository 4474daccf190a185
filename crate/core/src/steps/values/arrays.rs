use super::find::Finder;
use super::mapping::map;
use crate::run::{Lambda, Node, Role, check_items, check_order, concat, names_in};
use crate::spelling::nearest;
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::ops::group::{Groups, Sameness};
use crate::table::ops::sort::sorted_rows;
use crate::table::ops::summary::extreme_rows;

choices!(SortOrders = "SortOrder" as bool { "Ascending" => false, "Descending" => true });

/// Whether the largest comes first, given as a truth or as a SortOrder.
enum Descending {}

impl FromArgument for Descending {
    type Read<'a> = bool;
    const TYPE: Type = Type::BoolOr(SortOrders::CHOICES);

    fn read(cell: Cell, _: &Args, _: usize) -> Result<bool> {
        Ok(if let Cell::Choice(order) = cell { SortOrders::meaning(order) } else { cell.as_bool() })
    }
}

const fn items(names: &'static str) -> Arg<&'static Array> {
    arg(names, "The items, or a table.")
}

const COUNT: Arg<i64> = arg("Count", "How many.");
const KEY: Arg<Function> = arg("KeySelector/Using", "What to go by, if not the item itself.").need(Need::Optional);

pub static STEPS: &[Step] = &[
    step! {
        "ArrayMap/Map/EntityMap",
        "Works out a new value for each item.",
        (array: items("Array"), function: arg::<Function>("Function/Using", "The new value for <>.")) -> Type::Array,
        whole |call| map(call, array, function),
    }
    .example("[1, 2] | ArrayMap (<> * 7)", "[7, 14]"),
    step! {
        "ArrayFilter/Filter/FilterArray",
        "Keeps the items for which a condition holds.",
        (
            array: items("Array"),
            predicate: arg::<Function>("Predicate/Using", "The condition on <>.").of(Type::Bool),
        ) -> Type::Array,
        whole |call| Ok(pick(array, call.filter(predicate, array)?)),
    }
    .keywords("where, keep rows, remove rows")
    .example("[28, 30, 31] | ArrayFilter (<> > 29)", "[30, 31]"),
    step! {
        "ArraySort/Sort/SortArray",
        "Sorts by a key, or by an array of keys. Ties keep their order, text that is a plain number counts as one, \
         and nulls and blanks come last.",
        (
            array: items("Array"),
            key: KEY,
            descending: arg::<Descending>("Descending", "Whether the largest comes first.").or("false"),
        ) -> Type::Array,
        whole |call| sort(call, array, key, descending),
    }
    .keywords("order by, chronological, newest first")
    .example("['10', null, '9'] | ArraySort", "[\"9\", \"10\", Null]"),
    step! {
        "ArrayDistinct/Distinct/RemoveDuplicates",
        "Keeps the first of the items whose keys print the same.",
        (
            array: items("Array/In"),
            key: KEY,
            ignore_case: arg::<bool>("IgnoreCase", "Whether letter case is ignored.").or("false"),
        ) -> Type::Array,
        whole |call| distinct(call, array, key, if ignore_case { Sameness::TextIgnoringCase } else { Sameness::Text }),
    }
    .full_build_only()
    .keywords("unique, dedupe, repeats")
    .example("['May', 'June', 'May'] | ArrayDistinct", "[\"May\", \"June\"]"),
    step! {
        "ArrayGroupBy/Group",
        "Gathers the items whose keys print the same, in the order first seen. Each Key is text.",
        (array: items("Array"), key: arg::<Function>("Function/By/Using", "The key for <>.")) -> Type::Table,
        whole |call| check_key(call, array, key, "group").and_then(|()| Ok(group(array, &call.map(key, array)?))),
    }
    .full_build_only()
    .example("[1, 2, 3] | ArrayGroupBy (<> % 2)", "[('Key': \"1\" 'Values': [1, 3]), ('Key': \"0\" 'Values': [2])]"),
    step! {
        "ArrayTake/Take",
        "Keeps the first items.",
        (array: items("Array/From"), count: COUNT) -> Type::Array,
        whole |_| Ok(pick(array, (0..within(array, count)).collect())),
    }
    .keywords("limit, head, top")
    .example("[1, 2, 3] | Take 2", "[1, 2]"),
    step! {
        "ArraySkip/Skip",
        "Leaves out the first items.",
        (array: items("Array/In"), count: COUNT) -> Type::Array,
        whole |_| Ok(pick(array, (within(array, count)..array.len() as u32).collect())),
    }
    .example("[1, 2, 3] | Skip 2", "[3]"),
    step! {
        "ArrayReverse",
        "Reverses the items.",
        (array: items("Array")) -> Type::Array,
        whole |_| Ok(pick(array, (0..array.len() as u32).rev().collect())),
    }
    .example("ArrayReverse [1, 2]", "[2, 1]"),
    step! {
        "ArrayFirst/First/GetFirstItem",
        "Gives the first item.",
        (array: items("Array/In")) -> Type::Any,
        whole |_| end_item(array, |_| 0),
    }
    .role(Role::FirstItem)
    .example("First [5, 6]", "5"),
    step! {
        "ArrayLast/Last/GetLastItem",
        "Gives the last item.",
        (array: items("Array/In")) -> Type::Any,
        whole |_| end_item(array, |len| len - 1),
    }
    .role(Role::LastItem)
    .example("Last [5, 6]", "6"),
    step! {
        "ArrayMin/Min",
        "Gives the smallest or earliest item. Nulls and words such as N/A are passed over.",
        (array: items("Array")) -> Type::Any,
        whole |call| extreme(call, array, false),
    }
    .full_build_only()
    .keywords("minimum, oldest")
    .example("Min [2024-05-01, null, 2023-12-31]", "2023-12-31"),
    step! {
        "ArrayMax/Max",
        "Gives the largest or latest item. Nulls and words such as N/A are passed over.",
        (array: items("Array")) -> Type::Any,
        whole |call| extreme(call, array, true),
    }
    .full_build_only()
    .keywords("maximum, newest, most recent")
    .example("Max ['9.4', '35.6']", "35.6"),
    step! {
        "ArrayLength/Length",
        "Counts the items.",
        (array: items("Array/Of")) -> Type::Int,
        cell |_| Ok(Cell::Int(array.len() as i64)),
    }
    .keywords("count rows, how many")
    .example("Length [5, 6]", "2"),
    step! {
        "ArrayIsEmpty/IsEmpty/IsArrayEmpty",
        "Tells whether there are no items.",
        (array: items("Array")) -> Type::Bool,
        cell |_| Ok(Cell::Bool(array.is_empty())),
    }
    .example("ArrayIsEmpty []", "True"),
    step! {
        "ArrayElementAtIndex/ElementAtIndex/FromArray",
        "Gives one item.",
        (array: items("Array"), index: arg::<i64>("Index/GetElement", "Its position, from 0.")) -> Type::Any,
        whole |call| call.look_up(Cell::Array(array), Cell::Int(index)),
    }
    .role(Role::ItemAt)
    .example("ElementAtIndex [5, 6] 1", "6"),
    step! {
        "ArrayFind/Find/FindElement",
        "Gives an item's position from 0, or -1.",
        (array: items("Array/In"), wanted: arg::<Cell>("Element/Item", "What to look for.")) -> Type::Int,
        prepare finder = |_, array| Ok(Finder::new(array)),
        cell |args| Ok(Cell::Int(finder.position(wanted, args.context)?.map_or(-1, |at| at as i64))),
    }
    .full_build_only()
    .keywords("is in, one of, index of")
    .example("ArrayFind ['May', 'June'] 'June'", "1"),
    step! {
        "ArrayConcat/Combine",
        "Joins arrays, or tables, one after another.",
        (arrays: arg::<&Array>("Arrays", "An array of them.")) -> Type::Array,
        whole |_| join(&arrays.to_column()),
    }
    .full_build_only()
    .keywords("append, union, stack")
    .role(Role::JoinArrays)
    .example("ArrayConcat [[1], [2, 3]]", "[1, 2, 3]"),
    step! {
        "Clone",
        "Makes an array of copies.",
        (
            element: arg::<Value>("Element", "What to copy."),
            copies: arg::<i64>("Number/Times", "How often.").or("1"),
        ) -> Type::Array,
        whole |_| {
            check_items(copies.max(0) as u64)?;
            Ok(pick(&vec![element].into(), vec![0; copies.max(0) as usize]))
        },
    }
    .full_build_only()
    .example("Clone 'x' 2", "[\"x\", \"x\"]"),
];

fn pick(array: &Array, indices: Vec<u32>) -> Value {
    Value::Array(array.pick(indices))
}

fn within(array: &Array, count: i64) -> u32 {
    count.clamp(0, array.len() as i64) as u32
}

fn end_item(array: &Array, index: fn(usize) -> usize) -> Result<Value> {
    if array.is_empty() { Err(Fault::new("the array is empty")) } else { Ok(array.get(index(array.len()))) }
}

fn sort(call: &mut Call, array: &Array, key: Function, descending: bool) -> Result<Value> {
    check_key(call, array, key, "sort")?;
    let mut keys = sort_keys(call, array, key)?;
    for (index, column) in keys.iter_mut().enumerate() {
        *column = check_order(column, call.context).map_err(|fault| {
            let name = call.lambda(key).and_then(|lambda| match &lambda.body {
                Node::Array(parts, _) => parts.get(index)?.column_of(lambda.element),
                body => body.column_of(lambda.element),
            });
            fault.in_columns(name.as_slice()).about(KEY)
        })?;
    }
    Ok(pick(array, sorted_rows(&keys, descending)?))
}

/// Refuses one text as every row's key, which is a column's name that is mistyped or that came through a variable.
fn check_key(call: &mut Call, array: &Array, key: Function, verb: &str) -> Result<()> {
    if array.is_empty() || call.lambda(key).is_none_or(|lambda| lambda.uses_element) {
        return Ok(());
    }
    let (Value::Text(text), names) = (call.apply(key, array.get(0))?, names_in(array)) else { return Ok(()) };
    if names.is_empty() && verb != "sort" {
        return Ok(());
    }
    let cell = format!("<>[{}]", quote(nearest(&text, names.iter().map(|name| &**name)).unwrap_or(&text)));
    let fault = Fault::new(format!("every row has the same key, {}", Cell::Text(&text).describe()))
        .hint(format!("to {verb} by a column, write ({cell})"));
    let parameter = call.name_of(key);
    Err(fault.offer(Offer::new(format!("Change to {cell}"), parameter, cell)).about(parameter))
}

/// A column for each part of the key, if the keys are arrays of one length.
///
/// Working out the parts of `[a, b]` by the batch saves 68% of a job that sorts by two keys.
fn sort_keys(call: &mut Call, array: &Array, key: Function) -> Result<Vec<Column>> {
    if let Some(lambda @ Lambda { body: Node::Array(parts, _), .. }) = call.lambda(key) {
        let columns = parts.iter().map(|part| call.map_by_batch(lambda, part, array));
        if let Some(columns) = columns.collect::<Result<Option<_>>>()? {
            return Ok(columns);
        }
    }
    let keys = call.map(key, array)?;
    let width = |key| if let Cell::Array(Array::Items(parts)) = key { parts.len() } else { 0 };
    let first = keys.cells().next().map_or(0, width);
    if first == 0 || keys.cells().any(|key| width(key) != first) {
        return Ok(vec![keys]);
    }
    let part = |index| Column::build(keys.len(), &|row, chunk| chunk.push(keys.cell(row).as_array().get(index).cell()));
    Ok((0..first).map(part).collect())
}

fn distinct(call: &mut Call, array: &Array, key: Function, sameness: Sameness) -> Result<Value> {
    check_key(call, array, key, "go")?;
    let keys = match (array, call.lambda(key)) {
        (Array::Table(table), None) => table.columns().to_vec(),
        _ => vec![call.map(key, array)?],
    };
    Ok(pick(array, Groups::by(&keys, array.len(), sameness).first_rows))
}

fn group(array: &Array, keys: &Column) -> Value {
    let members = Groups::by(std::slice::from_ref(keys), keys.len(), Sameness::Text).members();
    let texts: Vec<Value> = members.iter().map(|rows| keys.cell(rows[0] as usize).to_string().into()).collect();
    let values: Vec<Value> = members.into_iter().map(|rows| pick(array, rows)).collect();
    Table::new(texts.len(), [("Key".into(), texts.into()), ("Values".into(), values.into())]).into()
}

fn extreme(call: &Call, array: &Array, largest: bool) -> Result<Value> {
    let items = check_order(&array.to_column(), call.context)?;
    let rows = extreme_rows(&items, 1, &|_| 0, largest);
    Ok(items.pick(rows.map_err(|(row, error)| Fault::from(error).on(|| array.place(row)))?).value(0))
}

fn join(parts: &Column) -> Result<Value> {
    let as_array = |cell| match cell {
        Cell::Array(array) => Ok(array),
        _ => Err(Fault::new(format!("each item must be an array, not {}", cell.describe()))),
    };
    concat(&parts.cells().map(as_array).collect::<Result<Vec<_>>>()?)
}
