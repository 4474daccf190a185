//! What the steps on series share: which rows belong together, in what order, and how far apart they may be.

use crate::steps::dates::durations::explain;
use crate::steps::dates::reading::dates_of;
use crate::steps::prelude::*;
use crate::table::ops::group::{Groups, Sameness};
use crate::table::ops::series::{RowError, Series, Timeline};
use crate::time::Period;

pub type Columns<'a> = Option<Vec<ColumnName<'a>>>;

pub const BY: Arg<Columns> = arg("By", "Columns whose values each make a series of their own.").optional().named();
pub const ON: Arg<Option<ColumnName>> =
    arg("On", "A column of dates that puts each series in order. Left out, the rows' own order.").optional().named();

/// A length of time that is written as text.
impl FromArgument for Period {
    type Read<'a> = Self;
    const TYPE: Type = Type::Text;

    fn read<'a>(cell: Cell<'a>, args: &Args<'_, 'a>, position: usize) -> Result<Self> {
        span(cell).map_err(|fault| fault.about(args.name(position)))
    }
}

pub fn span(cell: Cell) -> Result<Period> {
    let reason = match Period::parse(&cell.to_string(), None) {
        Ok(period) if !period.has_negative_part() => return Ok(period),
        Ok(_) => "it is negative".into(),
        Err(flaw) => explain(flaw).reason,
    };
    Err(Fault::new(format!("{} is no span of time ({reason})", cell.describe()))
        .hint("write it as '30m', '12h', '7d', '3mo' or 'PT1H30M'"))
}

/// Words an error in a row of the column at `position`.
pub fn in_column(table: &Table, position: usize) -> impl Fn(RowError) -> Fault {
    move |(row, error)| error.in_cell(table, row, position).into()
}

pub fn groups_by(table: &Table, keys: &[usize]) -> Groups {
    Groups::by(&table.columns_at(keys).map(|(_, column)| column).collect::<Vec<_>>(), table.len(), Sameness::Value)
}

pub fn timeline(call: &Call, table: &Table, column: ColumnName) -> Result<Timeline> {
    let position = column.position(table)?;
    let timeline =
        dates_of(call, table, position).and_then(|dates| Timeline::new(&dates).map_err(in_column(table, position)));
    timeline.map_err(|fault| fault.about(column.parameter))
}

pub fn series_by(table: &Table, by: &Columns, timeline: Option<&Timeline>) -> Result<Series> {
    Ok(Series::new(&groups_by(table, &positions(table, by.as_deref().unwrap_or_default())?), timeline))
}

pub fn series_on(call: &Call, table: &Table, by: &Columns, on: Option<ColumnName>) -> Result<Series> {
    series_by(table, by, on.map(|column| timeline(call, table, column)).transpose()?.as_ref())
}
