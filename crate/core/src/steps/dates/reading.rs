//! From text to dates.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::options::{COLUMN_OPTIONS, DIALECT, FORMATS_HELP, Readers, TEXT_OPTIONS, ZONE, reader};
use crate::read::plan::formats::lock;
use crate::read::{DATES_FOR_EACH_OUTLIER, DateReader, Look, Naming, Setting, Texts};
use crate::run::{BadColumn, Explanation, reason};
use crate::steps::bad_cells::{BEHAVIOR, ErrorBehavior, Keep};
use crate::steps::prelude::*;
use crate::syntax::quote;
use crate::table::{ParsedColumn, TextColumn, shown_in};
use crate::time::{Locale, Zone};

pub static STEPS: &[Step] = &[
    step! {
        "ParseDates",
        "Reads columns of text as dates, with each whole column as evidence. A cell that could be read two ways is \
         flagged, never guessed.",
        (
            table: TABLE,
            columns: arg::<Vec<ColumnName>>("Columns", "The columns to read. Left out, every column that is plainly dates.").optional(),
            formats: arg::<ByColumn<Vec<&str>>>("Formats/Format", FORMATS_HELP).optional().named().located(),
            dialect: DIALECT,
            options: COLUMN_OPTIONS,
            zones: arg::<ColumnName>("SourceZoneColumn", "A column with the zone of each row's time.").optional().named(),
            zone: ZONE,
            behavior: BEHAVIOR.named(),
        ) -> Type::Table,
        prepare readers = |args, formats, dialect, options| Readers::new(args, formats, dialect, &options),
        whole |call| parse_dates(call, &table, columns, readers, (zones, zone), &behavior),
    }
    .keywords("read, clean, convert, timezone")
    .example("[(due: '03/04/2024'), (due: '25/04/2024')] | ParseDates | ToCSV", "due\n2024-04-03\n2024-04-25"),
    step! {
        "StringToDate/ToDate/ConvertStringToDate",
        "Reads one text as a date. A null word gives Null.",
        (
            text: arg::<&str>("Date/String", "The text."),
            formats: arg::<Vec<&str>>("InputFormat/Format/Formats", FORMATS_HELP).or("'auto'").located(),
            locale: arg::<Locale>("Culture/Locale", "The language of month names, and the order of day and month.").optional(),
            dialect: DIALECT,
            options: TEXT_OPTIONS,
            zone: ZONE,
        ) -> Type::Date,
        prepare options = |args, formats, locale, dialect, options| {
            let given = [&[locale.map_or(Cell::Nothing, |locale| Cell::Text(locale.tag()))], &options[..]].concat();
            let formats = Located { value: &formats.value[..], parameter: formats.parameter };
            Ok(Arc::new(reader(args, formats, dialect, &given)?.options().clone()))
        },
        cell |args| {
            let date = args.context.with_reader(Some(options), |reader| reader.read(text));
            let Some(date) = date.map_err(|flag| Fault::unread(text, &flag, "StringToDate"))? else { return Ok(Cell::Null) };
            Ok(Cell::Date(shown_in(zone.or(args.context.settings.zone), date)?))
        },
    }
    .example("StringToDate '17. Mai 2024 um 14:30'", "2024-05-17T14:30:00"),
];

fn parse_dates(
    call: &mut Call,
    table: &Table,
    columns: Option<Vec<ColumnName>>,
    readers: &Readers,
    (zones, zone): (Option<ColumnName>, Option<Zone>),
    behavior: &ErrorBehavior,
) -> Result<Value> {
    let with_options = positions(table, &readers.named_columns())?;
    let chosen = match columns {
        Some(names) => positions(table, &names)?,
        None => choose_columns(call, table, readers.for_column(""), &with_options),
    };
    let zones =
        positions(table, zones.as_slice())?.first().map(|&position| TextColumn::new(&table.columns()[position]));
    let (mut converted, mut bad) = (table.clone(), Vec::new());
    for position in chosen {
        let name = &table.names()[position];
        let source = ColumnToRead { table, name, column: &table.columns()[position], zones: zones.as_ref() };
        let parsed = read_column(call, source, readers, zone, call.context.settings.zone);
        bad.push(flagged_cells(table, name, &parsed));
        converted.replace(position, parsed.into_column());
    }
    behavior.settle(call, table, converted, bad, Keep::Cell)
}

/// The columns that are plainly dates, and those that the call gives an option for.
fn choose_columns(call: &Call, table: &Table, reader: &DateReader, with_options: &[usize]) -> Vec<usize> {
    let (mut chosen, mut has_advised) = (Vec::new(), false);
    for (position, (name, column)) in table.named_columns().enumerate() {
        let is_meant = with_options.contains(&position) || column.has_dates();
        let look = if is_meant { Look::Dates } else { reader.survey(&name, &TextColumn::new(&column)) };
        let (what, format) = match look {
            Look::Dates => {
                chosen.push(position);
                continue;
            }
            Look::DatesOrCodes => ("dates or codes that look like them", "auto".to_owned()),
            Look::Numbers { format } => ("numbers that could be dates", format),
            Look::Months { format } => ("dates without a day", format),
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
    chosen
}

/// A column to read, and the table whose rows it has.
pub struct ColumnToRead<'a> {
    pub table: &'a Table,
    pub name: &'a str,
    pub column: &'a Column,
    pub zones: Option<&'a TextColumn>,
}

/// Instants are shown in the call's own `zone`, or else in `usual_zone`.
pub fn read_column(
    call: &Call,
    source: ColumnToRead,
    readers: &Readers,
    zone: Option<Zone>,
    usual_zone: Option<Zone>,
) -> Arc<ParsedColumn> {
    let ColumnToRead { table, name, column, zones } = source;
    let mut reader = readers.for_column(name).clone();
    if column.has_dates() {
        // Cells that are dates already are seen as they print.
        reader = reader.with(&Setting::Formats("iso".into()));
    }
    let texts = TextColumn::new(column);
    // The rows of a nested value are not the table's.
    let has_files = table.len() == column.len() && !table.is_empty() && table.file(0).is_some();
    let read = match zones {
        None if !has_files => reader.read_column(&texts),
        _ => reader.read_in_parts(&texts, &|row| table.file(row).unwrap_or_default(), zones.map(|zones| zones as _)),
    };
    let parsed =
        ParsedColumn::new(column, texts, read, reader.options().clone(), zone.or(usual_zone), call.span().range());
    let (locals, instants) = (parsed.report.locals, parsed.report.instants);
    if locals > 0 && (instants > 0 || zone.is_some()) {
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
    warn_of_outliers(call, table, name, &parsed);
    Arc::new(parsed)
}

/// They are dates as they stand, and only the data's owner knows whether they are meant.
fn warn_of_outliers(call: &Call, table: &Table, name: &str, parsed: &ParsedColumn) {
    if parsed.report.ok < DATES_FOR_EACH_OUTLIER {
        return;
    }
    let far: Vec<_> = parsed.outliers().iter().filter(|outlier| !outlier.is_placeholder).collect();
    let Some(first) = far.first().filter(|_| parsed.options.years.is_none() && table.len() == parsed.marks.rows())
    else {
        return;
    };
    let more = if far.len() > 1 { format!(", and so are {} more", far.len() - 1) } else { String::new() };
    let fact = format!(
        "{}, column '{name}': {} is far from the column's other dates{more}",
        table.place(first.first_row),
        first.day
    );
    let blank = Setting::NullDates(far.iter().map(|outlier| outlier.day).collect()).worded(Naming::Script);
    call.warn(Fault::new(fact).hint(format!("{blank} makes them empty, and Years says which years are meant")));
}

pub fn flagged_cells(table: &Table, name: &Name, parsed: &Arc<ParsedColumn>) -> BadColumn {
    let is_clean = parsed.report.ambiguous + parsed.report.invalid == 0;
    let rows = if is_clean { Vec::new() } else { parsed.marks.flagged().map(|row| row as u32).collect() };
    let (table, parsed, by_text) =
        (table.clone(), parsed.clone(), Mutex::new(HashMap::<String, Explanation>::default()));
    // Bad texts often repeat, and finding a reason tries the cell under every setting that might help.
    // With one row in twenty rejected, this saves 19% of the time.
    let explain = move |row| {
        const KEPT: usize = 1000;
        let text = parsed.texts.get(row);
        let known = lock(&by_text).get(text).cloned();
        known.unwrap_or_else(|| {
            let (explanation, mut by_text) = (explain(&table, &parsed, row), lock(&by_text));
            if by_text.len() < KEPT && parsed.marks.reads_rows_alike() {
                by_text.insert(text.to_owned(), explanation.clone());
            }
            explanation
        })
    };
    BadColumn { name: name.clone(), rows: Arc::new(rows), explain: Arc::new(explain) }
}

pub fn explain(table: &Table, parsed: &ParsedColumn, row: usize) -> Explanation {
    let Some(flag) = parsed.explain(row) else { return Explanation { reason: String::new(), hint: None } };
    let places: Vec<String> = flag.rows.iter().map(|&row| table.place(row)).collect();
    let behind = if places.is_empty() { String::new() } else { format!("; see {}", places.join(", ")) };
    Explanation { reason: reason(&flag) + &behind, hint: flag.hint(Naming::Script) }
}

/// A column as dates. One that is still text is read as ParseDates would, and any flagged cell is an error.
pub fn dates_of(call: &Call, table: &Table, position: usize) -> Result<Column> {
    let (column, name, settings) = (&table.columns()[position], &table.names()[position], call.context.settings);
    if column.has_dates() {
        return Ok(column.clone());
    }
    let reader = DateReader::new(&settings.read_options()).expect("there is no pattern to be wrong");
    let texts = TextColumn::new(column);
    let read = reader.read_column(&texts);
    let parsed = ParsedColumn::new(column, texts, read, reader.options().clone(), settings.zone, call.span().range());
    let flagged = parsed.marks.flagged().next().and_then(|row| Some((row, parsed.explain(row)?)));
    if let Some((row, flag)) = flagged {
        let fault = Fault::unread(&column.cell(row).to_string(), &flag, "ParseDates");
        return Err(fault.on(|| format!("{}, column '{name}'", table.place(row))));
    }
    Ok(Column::build(column.len(), &|row, chunk| chunk.push(parsed.values.get(row).map_or(Cell::Null, Cell::Date))))
}
