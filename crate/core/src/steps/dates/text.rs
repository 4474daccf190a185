//! From text to dates and back.

use std::sync::Arc;

use super::options::*;
use crate::pattern::{Dialect, Pattern};
use crate::read::{DateReader, Look, Naming, ReadOptions};
use crate::run::{BadColumn, Context, Explanation, reason};
use crate::steps::bad_cells::{ERROR_BEHAVIOR, Keep, settle};
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::{DateStyle, FormattedColumn, ParsedColumn, TextColumn};
use crate::time::{Kind, Zone};

const DEFAULT_FORMAT: &str = "yyyy/MM/dd HH:mm:ss";
const FORMATS_HELP: &str = "Patterns to try in order, or auto, iso, excel, excel1904, unix or unixms.";

pub static STEPS: &[Step] = &[
    step(
        "ParseDates",
        "Reads columns of text as dates, with each whole column as evidence. A cell that could be read two ways is \
         flagged, never guessed.",
        &[
            ENTITIES,
            param("Columns", NAMES, "The columns to read. Left out, every column that is mostly dates.").optional(),
            param("Formats/Format", Type::ByColumn(&PATTERNS), FORMATS_HELP).or("'auto'").named().setting(),
            DIALECT,
            ORDER_BY_COLUMN,
            LOCALE_BY_COLUMN,
            SOURCE_ZONE_BY_COLUMN,
            ZONE,
            DISAMBIGUATION,
            YEAR_MAX_BY_COLUMN,
            NOT_AFTER,
            ERROR_BEHAVIOR.named(),
        ],
        Type::Table,
        Body::Whole(parse_dates),
    )
    .prepare(check_readers)
    .example("[(due: '03/04/2024'), (due: '25/04/2024')] | ParseDates | ToCSV", "due\n2024-04-03\n2024-04-25"),
    step(
        "FormatDates",
        "Writes columns of dates as text.",
        &[
            ENTITIES,
            param("Format", Type::Text, "The pattern.").setting(),
            param("Columns", NAMES, "The columns to write. Left out, every date column.").optional().named(),
            param("DateFormat", Type::Text, "Another pattern for dates without a time.").optional().named().setting(),
            DIALECT,
            LOCALE,
            ZONE,
        ],
        Type::Table,
        Body::Whole(format_dates),
    )
    .prepare(|args| Ok(Arc::new(DateStyle::new(pattern_for(args, "Format")?, pattern_for(args, "DateFormat")?))))
    .example("[(due: 2024-08-22)] | FormatDates 'd MMMM yyyy' Locale: 'fr' | ToCSV", "due\n22 août 2024"),
    step(
        "StringToDate/ToDate/ConvertStringToDate",
        "Reads one text as a date. A null word gives Null.",
        &[
            param("Date/String", Type::Text, "The text."),
            param("InputFormat/Format/Formats", PATTERNS, FORMATS_HELP).or("'auto'").setting(),
            param("Culture/Locale", Type::Locale, LOCALE.help).optional().setting(),
            DIALECT,
            ORDER,
            SOURCE_ZONE,
            ZONE,
            DISAMBIGUATION,
            TWO_DIGIT_YEAR_MAX,
            NOT_AFTER,
        ],
        Type::Date,
        Body::Cell(|rows| rows.each(string_to_date)),
    )
    .prepare(|args| Ok(Arc::new((Arc::new(reader(args, "")?.1), zone(args)))))
    .example("StringToDate '17. Mai 2024 um 14:30'", "2024-05-17T14:30:00"),
    step(
        "DateToString/FormatDate/ConvertDateToString/DateNow",
        "Writes one date as text.",
        &[
            param("Date", Type::Date, "The date. Left out, now.").optional(),
            param("Format/As", Type::Text, "The pattern.").or("'yyyy/MM/dd HH:mm:ss'").setting(),
            DIALECT,
            LOCALE,
            ZONE,
        ],
        Type::Text,
        Body::Cell(|rows| rows.each(date_to_string)),
    )
    .prepare(prepare_to_string)
    .example("DateToString 2024-05-17 '%A %d %B' Dialect: 'strftime'", "Friday 17 May"),
];

fn parse_dates(call: &mut Call) -> Result<Value> {
    let table = call.table()?;
    let named = columns_with_options(call).into_iter().filter(|_| !table.is_void());
    let with_options =
        named.map(|(name, option)| call.column(&table, Cell::Text(name), option)).collect::<Result<Vec<_>>>()?;
    let positions = if call.given("Columns").is_some() {
        call.columns(&table, "Columns")?
    } else {
        choose_columns(call, &table, &with_options)?
    };
    let (mut converted, mut bad) = (table.clone(), Vec::new());
    for position in positions {
        let reading = read_column(call, &table.names()[position], &table.columns()[position], zone(call))?;
        bad.push(flagged_cells(&table.names()[position], &reading));
        converted.replace(position, reading.into_column());
    }
    settle(call, &table, converted, bad, Keep::Cell)
}

/// The columns that are mostly dates, and those that the call gives an option for.
fn choose_columns(call: &Call, table: &Table, with_options: &[usize]) -> Result<Vec<usize>> {
    let (reader, mut chosen, mut has_advised) = (reader(call, "")?.0, Vec::new(), false);
    for (position, (name, column)) in table.named_columns().enumerate() {
        let look = if with_options.contains(&position) || column.has_dates() {
            Look::Dates
        } else {
            reader.survey(&TextColumn::new(&column))
        };
        let (what, format) = match look {
            Look::Dates => {
                chosen.push(position);
                continue;
            }
            Look::Numbers { format } => ("numbers that could be dates", format),
            Look::Months { format } => ("months without a day", format),
            _ => continue,
        };
        let formats = if format == "auto" { String::new() } else { format!(" Formats: {}", quote(&format)) };
        call.warn(
            Fault::new(format!("column '{name}' holds {what}, and is left as it is"))
                .hint(format!("to read it, add ParseDates {}{formats}", quote(&name))),
        );
        has_advised = true;
    }
    if chosen.is_empty() && !has_advised && !table.is_empty() {
        call.warn(
            Fault::new("no column is mostly dates, so nothing is read")
                .hint("name the column, as in ParseDates 'when', to see what is wrong with its cells"),
        );
    }
    Ok(chosen)
}

/// Reads one column with the call's options, showing its instants in `zone`.
pub fn read_column(call: &Call, name: &str, column: &Column, zone: Option<Zone>) -> Result<Arc<ParsedColumn>> {
    let (mut reader, mut options) = reader(call, name)?;
    if column.has_dates() {
        // Cells that are dates already are seen as they print.
        options.formats.push("iso".into());
        reader = DateReader::new(&options).unwrap_or(reader);
    }
    let reading = ParsedColumn::new(column, &reader, options, zone, call.span().range());
    let (locals, instants) = (reading.report.locals, reading.report.instants);
    if locals > 0 && (instants > 0 || call.given("Zone").is_some()) {
        let fact = if instants > 0 {
            format!("mixes {instants} with an offset and {locals} without")
        } else {
            "has times without an offset, which Zone cannot move".into()
        };
        call.warn(
            Fault::new(format!("column '{name}' {fact}"))
                .hint("say where the local times were written with SourceZone"),
        );
    }
    Ok(Arc::new(reading))
}

pub fn flagged_cells(name: &Name, reading: &Arc<ParsedColumn>) -> BadColumn {
    let is_clean = reading.report.ambiguous + reading.report.invalid == 0;
    let rows = if is_clean { Vec::new() } else { reading.marks.flagged().map(|row| row as u32).collect() };
    let reading = reading.clone();
    BadColumn { name: name.clone(), rows: Arc::new(rows), explain: Arc::new(move |row| explain(&reading, row)) }
}

pub fn explain(reading: &ParsedColumn, row: usize) -> Explanation {
    let flag = reading.explain(row);
    Explanation {
        reason: flag.as_ref().map(reason).unwrap_or_default(),
        hint: flag.and_then(|flag| flag.hint(Naming::Script)),
    }
}

/// A column as dates. One that is still text is read a cell at a time, as any date step would.
pub fn dates_of(call: &Call, table: &Table, position: usize) -> Result<Column> {
    let (column, settings) = (&table.columns()[position], call.context.settings);
    if column.has_dates() {
        return Ok(column.clone());
    }
    Column::try_build(column.len(), &|rows, chunk| {
        let context = Context::new(settings);
        for row in rows {
            let date = column.cell(row).given().map_or(Ok(Cell::Null), |cell| context.read_date(&cell.to_string()));
            chunk.push(
                date.map_err(|fault| {
                    fault.on(|| format!("{}, column '{}'", table.place(row), table.names()[position]))
                })?,
            );
        }
        Ok(())
    })
}

fn format_dates(call: &mut Call) -> Result<Value> {
    let (mut table, style, zone) = (call.table()?, call.prepared::<DateStyle>(), call.given("Zone").map(Cell::as_zone));
    let with_dates = || (0..table.names().len()).filter(|position| table.columns()[*position].has_dates()).collect();
    let positions = if call.given("Columns").is_some() { call.columns(&table, "Columns")? } else { with_dates() };
    if positions.is_empty() && !table.is_empty() {
        call.warn(Fault::new("no column holds dates, so nothing is written").hint("read them first, with ParseDates"));
    }
    for position in positions {
        let (name, dates) = (table.names()[position].clone(), dates_of(call, &table, position)?);
        if zone.is_none() {
            warn_of_mixed_zones(call, style, &name, &dates);
        }
        let written =
            FormattedColumn::new(&dates, style, zone).map_err(|(row, error)| error.in_cell(&table, row, position))?;
        if zone.is_some() && written.had_locals {
            let warning = Fault::new(format!("column '{name}' has times without an offset, which Zone cannot move"));
            call.warn(warning.hint("say where they were written with SourceZone in ParseDates"));
        }
        table.replace(position, written.column);
    }
    Ok(table.into())
}

fn string_to_date<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let (text, (options, zone)) = (args.first::<1>()[0].as_text(), args.prepared::<(Arc<ReadOptions>, Option<Zone>)>());
    let date = args
        .context
        .with_reader(Some(options), |reader| reader.read(text))
        .map_err(|flag| Fault::unread(text, &flag, "StringToDate"))?;
    Ok(date.map_or(Cell::Null, |date| Cell::Date(date.moved_to(*zone))))
}

fn prepare_to_string(args: &Args) -> Result<Prepared> {
    // The default is SCL's, and so is in its dialect whatever the call's is.
    let default = || Pattern::compile(DEFAULT_FORMAT, Dialect::Dotnet, None).ok().map(Arc::new);
    let pattern = if args.get("Format").as_text() == DEFAULT_FORMAT { default() } else { pattern_for(args, "Format")? };
    Ok(Arc::new((DateStyle::new(pattern, None), args.given("Zone").map(Cell::as_zone))))
}

fn date_to_string<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let (style, zone) = args.prepared::<(DateStyle, Option<Zone>)>();
    let date =
        args.first::<1>()[0].given().map_or_else(|| super::zones::now_in(args, *zone), |date| Ok(date.as_date()))?;
    if zone.is_some() && date.kind() == Kind::Local {
        return Err(super::zones::needs_source_zone(date).hint("DateToZone takes one, as does ParseDates"));
    }
    args.write(|out| Ok(style.write(date.moved_to(*zone), out)?))
}
