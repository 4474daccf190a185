//! Transform's conversions, a column at a time. What cannot be converted stays as it is, for validation to report.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::rules::{JsonType, Rule, RuleId, Schema};
use crate::steps::dates::options::Readers;
use crate::steps::dates::reading::{ColumnToRead, read_column};
use crate::steps::numbers::convert::as_double;
use crate::steps::prelude::*;
use crate::syntax::MAX_DEPTH;
use crate::table::ops::group::FewValues;
use crate::table::{Number, find_name, same_name};
use crate::time::Zone;

pub struct Converter<'c, 's, 'r> {
    pub call: &'c Call<'s, 'r>,
    pub schema: &'c Schema,
    pub source: &'c Table,
    pub how: &'c Conversions<'c>,
}

type Words<'a> = Option<ByColumn<Vec<&'a str>>>;

/// Transform's options.
pub struct Conversions<'a> {
    pub trues: Words<'a>,
    pub falses: Words<'a>,
    pub nulls: Words<'a>,
    pub delimiters: Words<'a>,
    pub is_case_sensitive: bool,
    pub precision: f64,
    pub removes_extras: Option<bool>,
    pub readers: &'a Readers,
    pub zone: Option<Zone>,
}

impl Converter<'_, '_, '_> {
    /// Converts the columns that `rule` lists, and removes or orders the others as it says.
    pub fn table(&self, rule: &Rule, table: &Table, depth: usize) -> Result<Table> {
        let is_closed = rule.additional_properties.is_some_and(|id| self.schema.rule(id).forbids);
        let removes_extras = self.how.removes_extras.unwrap_or(is_closed);
        let mut columns = Vec::new();
        for (name, column) in
            table.named_columns().filter(|(name, _)| !removes_extras || rule.listed(name).next().is_some())
        {
            let converted =
                rule.for_property(&name).first().map(|id| self.column(*id, &name, &column, depth)).transpose()?;
            columns.push((name, converted.unwrap_or(column)));
        }
        if is_closed {
            columns.sort_by_cached_key(|(name, _)| find_name(&rule.property_names, name).unwrap_or(usize::MAX));
        }
        Ok(table.with_columns(columns))
    }

    fn column(&self, id: RuleId, name: &str, column: &Column, depth: usize) -> Result<Column> {
        let rule = self.schema.resolved(id);
        let takes = |kind| rule.types.contains(&kind);
        if column.is_empty() || depth > MAX_DEPTH {
            Ok(column.clone())
        } else if rule.is_date() {
            self.dates(name, column, depth)
        } else if takes(JsonType::Array) && !takes(JsonType::String) {
            self.arrays(rule, name, column, depth)
        } else if takes(JsonType::Object) || (rule.types.is_empty() && !rule.property_names.is_empty()) {
            self.objects(rule, column, depth)
        } else if rule.types.is_empty() || (rule.types == [JsonType::String] && !column.has_blank_text()) {
            Ok(column.clone())
        } else {
            let scalars = Scalars::new(self.how, rule, name);
            let convert = |column: &Column| column.map(&|cell| scalars.convert(cell));
            let converted = match column.is_input_text().then(|| FewValues::of(column)).flatten() {
                Some(FewValues { values, of_row }) => convert(&values).pick(Arc::unwrap_or_clone(of_row)),
                None => convert(column),
            };
            if scalars.has_rounded.into_inner() {
                let warning = Fault::new(format!(
                    "column '{name}' has fractions that are rounded away, as they are within {} of whole",
                    self.how.precision
                ));
                self.call.warn(warning.hint("RoundingPrecision: 0 flags them, and the type 'number' keeps them"));
            }
            Ok(converted)
        }
    }

    fn dates(&self, name: &str, column: &Column, depth: usize) -> Result<Column> {
        let source = ColumnToRead { table: self.source, name, column, zones: None };
        let usual_zone = self.call.context.settings.zone.or(Some(Zone::UTC));
        let reading = read_column(self.call, source, self.how.readers, self.how.zone, usual_zone);
        if depth == 0 {
            return Ok(reading.into_column());
        }
        let is_unread = |row| reading.is_flagged(row) || matches!(column.cell(row), Cell::Nothing);
        let unread = Arc::new((0..column.len()).map(is_unread).collect());
        Ok(reading.into_column().keeping(column, &unread))
    }

    /// The entities of a column are converted as one table, so that their dates are evidence for each other.
    fn objects(&self, rule: &Rule, column: &Column, depth: usize) -> Result<Column> {
        let rows: Vec<u32> =
            (0..column.len() as u32).filter(|row| matches!(column.cell(*row as usize), Cell::Entity(_))).collect();
        let converted = self.table(rule, &Array::Items(column.pick(rows.clone())).to_table()?, depth + 1)?;
        Ok(Column::build(column.len(), &|row, chunk| match rows.binary_search(&(row as u32)) {
            Ok(index) => chunk.push(Cell::Entity(&converted.row(index))),
            Err(_) => chunk.push(blank_as_null(column.cell(row))),
        }))
    }

    /// Likewise the items of a column's arrays, with one column for each rule.
    fn arrays(&self, rule: &Rule, name: &str, column: &Column, depth: usize) -> Result<Column> {
        let delimiters = words(&self.how.delimiters, name, &[]);
        let items_of = |cell: Cell| match cell {
            Cell::Array(array) => array.values().collect(),
            Cell::Text(text) => split(text, delimiters).into_iter().map(Value::from).collect(),
            _ => vec![cell.to_value()],
        };
        let lane_of = |index: usize| index.min(rule.prefix_items.len());
        let (mut lanes, mut lengths) = (vec![Vec::new(); rule.prefix_items.len() + 1], Vec::new());
        for cell in column.cells() {
            let items: Vec<Value> = if cell.is_blank() { Vec::new() } else { items_of(cell) };
            lengths.push(items.len());
            items.into_iter().enumerate().for_each(|(index, item)| lanes[lane_of(index)].push(item));
        }
        let mut converted = Vec::new();
        for (index, lane) in lanes.into_iter().map(Column::from).enumerate() {
            converted.push((
                0,
                rule.for_item(index).map(|id| self.column(id, name, &lane, depth + 1)).transpose()?.unwrap_or(lane),
            ));
        }
        let mut take = |index| {
            let (taken, lane) = &mut converted[lane_of(index)];
            *taken += 1;
            lane.value(*taken - 1)
        };
        let rebuild = |(cell, length): (Cell, usize)| {
            if cell.is_blank() { Value::NULL } else { (0..length).map(&mut take).collect() }
        };
        Ok(column.cells().zip(lengths).map(rebuild).collect::<Vec<_>>().into())
    }
}

fn exact(cell: Cell) -> Option<Cell> {
    match cell {
        Cell::Text(text) | Cell::Digits(text) => Cell::exact_number(text),
        _ => cell.is_number().then_some(cell),
    }
}

fn blank_as_null(cell: Cell) -> Cell {
    if matches!(cell, Cell::Text(_)) && cell.is_blank() { Cell::Null } else { cell }
}

fn split<'a>(text: &'a str, delimiters: &[&str]) -> Vec<&'a str> {
    let cut =
        |pieces: Vec<&'a str>, delimiter: &&str| pieces.into_iter().flat_map(|piece| piece.split(*delimiter)).collect();
    let mut pieces = delimiters.iter().filter(|delimiter| !delimiter.is_empty()).fold(vec![text], cut);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The words that an argument gives for a column. A column that an entity of them leaves out gets the default.
fn words<'a>(given: &'a Words, column: &str, default: &'a [&'a str]) -> &'a [&'a str] {
    given.as_ref().and_then(|given| given.get(column)).map_or(default, Vec::as_slice)
}

struct Scalars<'a> {
    types: &'a [JsonType],
    trues: &'a [&'a str],
    falses: &'a [&'a str],
    nulls: &'a [&'a str],
    how: &'a Conversions<'a>,
    has_rounded: AtomicBool,
}

impl<'a> Scalars<'a> {
    fn new(how: &'a Conversions, rule: &'a Rule, column: &str) -> Self {
        Self {
            types: &rule.types,
            trues: words(&how.trues, column, &["True", "true", "Yes", "1"]),
            falses: words(&how.falses, column, &["False", "false", "No", "0"]),
            nulls: words(&how.nulls, column, &["Null", "null"]),
            how,
            has_rounded: false.into(),
        }
    }

    fn is_among(&self, words: &[&str], cell: Cell) -> bool {
        let matches = |text: &str| {
            let text = text.trim();
            words.contains(&text) || !self.how.is_case_sensitive && words.iter().any(|word| same_name(word, text))
        };
        match cell {
            Cell::Text(text) => matches(text),
            Cell::Int(whole) => matches(itoa::Buffer::new().format(whole)),
            _ => false,
        }
    }

    /// The first of the listed types that the cell can be. Anything can stay a string, so that comes last.
    fn convert<'c>(&self, cell: Cell<'c>) -> Cell<'c> {
        if cell.is_blank() {
            return blank_as_null(cell);
        }
        let as_type = |kind: &JsonType| match kind {
            JsonType::Null => self.is_among(self.nulls, cell).then_some(Cell::Null),
            JsonType::Boolean if self.is_among(self.trues, cell) => Some(Cell::Bool(true)),
            JsonType::Boolean => self.is_among(self.falses, cell).then_some(Cell::Bool(false)),
            JsonType::Integer => self.integer(exact(cell)?),
            JsonType::Number => exact(cell).map(as_double),
            _ => None,
        };
        self.types.iter().find_map(as_type).unwrap_or(cell)
    }

    fn integer<'c>(&self, cell: Cell<'c>) -> Option<Cell<'c>> {
        let number = cell.number()?;
        if matches!(cell, Cell::Digits(_)) && number.float().abs() >= 1e12 {
            return cell.to_string().parse::<i128>().is_ok().then_some(cell);
        }
        // The slack is for 6.99, which as a double is a hair more than 0.01 from 7.
        let is_near = |nearest: &f64| (number.float() - nearest).abs() <= self.how.precision * (1.0 + 1e-9);
        let rounded = || Number::Float(Some(number.float().round()).filter(is_near)?).whole();
        number.whole().or_else(|| rounded().inspect(|_| self.has_rounded.store(true, Ordering::Relaxed))).map(Cell::Int)
    }
}
