//! From dates to text.

use std::sync::Arc;

use super::options::{DIALECT, LOCALE, ZONE, pattern_fault, slip_warning};
use super::reading::dates_of;
use super::zones::{needs_source_zone, now_in};
use crate::pattern::{Dialect, Pattern};
use crate::read::pattern_for_writing;
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::{DateStyle, FormattedColumn};
use crate::time::{DateTime, Kind, Locale, Zone};

const DEFAULT_FORMAT: &str = "yyyy/MM/dd HH:mm:ss";
const FORMAT_HELP: &str = "A pattern, or a name such as iso, excel, unix or month.";

pub static STEPS: &[Step] = &[
    step! {
        "FormatDates",
        "Writes columns of dates as text.",
        (
            table: TABLE,
            format: arg::<&str>("Format", FORMAT_HELP).located(),
            columns: arg::<Vec<ColumnName>>("Columns", "The columns to write. Left out, every date column.").optional().named(),
            date_format: arg::<&str>("DateFormat", "Another pattern for dates without a time.").located().optional().named(),
            dialect: DIALECT,
            locale: LOCALE,
            zone: ZONE,
        ) -> Type::Table,
        prepare style = |args, format, date_format, dialect, locale| {
            let for_dates = date_format.map(|format| pattern(args, format, dialect, locale)).transpose()?;
            Ok(DateStyle::new(Some(pattern(args, format, dialect, locale)?), for_dates))
        },
        whole |call| format_dates(call, table, columns, style, zone),
    }
    .keywords("write, output, timezone")
    .example("[(due: 2024-08-22)] | FormatDates 'd MMMM yyyy' Locale: 'fr' | ToCSV", "due\n22 août 2024"),
    step! {
        "DateToString/FormatDate/ConvertDateToString/DateNow",
        "Writes one date as text.",
        (
            date: arg::<DateTime>("Date", "The date. Left out, now.").optional(),
            format: arg::<&str>("Format/As", FORMAT_HELP).or("'yyyy/MM/dd HH:mm:ss'").located(),
            dialect: DIALECT,
            locale: LOCALE,
            zone: ZONE,
        ) -> Type::Text,
        prepare style = |args, format, dialect, locale| {
            // The default is SCL's, and so is in its dialect whatever the call's is.
            let (dialect, locale) = if format.value == DEFAULT_FORMAT { (Dialect::Dotnet, Some(Locale::ENGLISH)) } else { (dialect, locale) };
            Ok(DateStyle::new(Some(pattern(args, format, dialect, locale)?), None))
        },
        cell |args| {
            let date = date.map_or_else(|| now_in(args, zone), Ok)?;
            if zone.is_some() && date.kind() == Kind::Local {
                return Err(needs_source_zone(date).hint("DateToZone takes one, as does ParseDates"));
            }
            args.write(|out| Ok(style.write_in(zone, date, out)?))
        },
    }
    .example("DateToString 2024-05-17 '%A %d %B' Dialect: 'strftime'", "Friday 17 May"),
];

/// The pattern or named format that an argument gives for writing.
pub fn pattern(args: &Args, format: Located<&str>, dialect: Dialect, locale: Option<Locale>) -> Result<Arc<Pattern>> {
    let Located { value: text, parameter } = format;
    let pattern =
        pattern_for_writing(text, dialect, locale.or(args.context.settings.locale)).map_err(|(error, meant)| {
            let offer = |meant: &String| Offer {
                title: format!("Use {meant}"),
                parameter,
                literal: quote(meant),
                preview: None,
            };
            meant.iter().map(offer).fold(pattern_fault(&error).about(parameter), Fault::offer)
        })?;
    pattern.warnings().iter().for_each(|slip| args.warn(slip_warning(slip).about(parameter)));
    Ok(Arc::new(pattern))
}

fn format_dates(
    call: &Call,
    mut table: Table,
    columns: Option<Vec<ColumnName>>,
    style: &DateStyle,
    zone: Option<Zone>,
) -> Result<Value> {
    let chosen = match columns {
        Some(names) => positions(&table, &names)?,
        None => (0..table.names().len()).filter(|&position| table.columns()[position].has_dates()).collect(),
    };
    if chosen.is_empty() && !table.is_empty() {
        call.warn(Fault::new("no column holds dates, so nothing is written").hint("read them first, with ParseDates"));
    }
    for position in chosen {
        let (name, dates) = (table.names()[position].clone(), dates_of(call, &table, position)?);
        if zone.is_none() {
            warn_of_mixed_zones(call, style, &name, &dates);
        }
        let written =
            FormattedColumn::new(&dates, style, zone).map_err(|(row, error)| error.in_cell(&table, row, position))?;
        if zone.is_some() && written.had_locals {
            let fault = Fault::new(format!("column '{name}' has times without an offset, which Zone cannot move"));
            return Err(fault.about(ZONE).hint("say where they were written with SourceZone in ParseDates"));
        }
        table.replace(position, written.column);
    }
    Ok(table.into())
}

/// Each row's own wall clock may be what is wanted, but such times look comparable and are not.
pub fn warn_of_mixed_zones(args: &Args, style: &DateStyle, name: &str, column: &Column) {
    if style.hides_mixed_zones(column) {
        let warning =
            Fault::new(format!("column '{name}' has instants at several offsets, which the pattern leaves out"));
        args.warn(warning.hint("move them to one Zone in ParseDates or FormatDates, or put the offset in the pattern"));
    }
}
