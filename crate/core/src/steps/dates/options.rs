//! The options that every step which reads or writes dates shares.

use std::sync::Arc;

use crate::pattern::{Dialect, Pattern, PatternError, Slip};
use crate::read::{DateReader, ReadOptions};
use crate::steps::prelude::*;
use crate::table::{DateStyle, same_name};
use crate::time::{Disambiguation, Locale, Order, Zone};

static DIALECTS: Choices =
    Choices { name: "Dialect", values: &["dotnet", "strftime", "java", "moment", "postgres", "go", "datamapper"] };
static ORDERS: Choices = Choices { name: "Order", values: &["DMY", "MDY", "YMD"] };
static DISAMBIGUATIONS: Choices = Choices { name: "Disambiguation", values: &["earlier", "later"] };

const fn option(names: &'static str, kind: Type, help: &'static str) -> Param {
    param(names, kind, help).optional().named().setting()
}

pub const PATTERNS: Type = Type::Several(&Type::Text);
pub const DIALECT: Param =
    option("Dialect", Type::Choice(&DIALECTS), "Whose letters the pattern is written in.").or("'dotnet'");
pub const LOCALE: Param =
    option("Locale/Culture", Type::Locale, "The language of month names, and the order where the data proves none.");
pub const ORDER: Param =
    option("Order", Type::Choice(&ORDERS), "The order of day, month and year in all-numeric dates.");
pub const SOURCE_ZONE: Param = option("SourceZone", Type::Zone, "Where times without an offset were written.");
pub const ZONE: Param = option("Zone", Type::Zone, "The zone to show instants in.");
pub const DISAMBIGUATION: Param = option(
    "Disambiguation",
    Type::Choice(&DISAMBIGUATIONS),
    "Which to take for a time that a clock change skipped or repeated.",
);
pub const TWO_DIGIT_YEAR_MAX: Param =
    option("TwoDigitYearMax", Type::Int, "The last year of the century that two-digit years fall in.");
pub const NOT_AFTER: Param =
    option("NotAfter", Type::Date, "A date without a year gets the latest that keeps it on or before this.");

pub const ORDER_BY_COLUMN: Param = ORDER.by_column(&ORDER.kind);
pub const LOCALE_BY_COLUMN: Param = LOCALE.by_column(&Type::Locale);
pub const SOURCE_ZONE_BY_COLUMN: Param = SOURCE_ZONE.by_column(&Type::Zone);
pub const YEAR_MAX_BY_COLUMN: Param = TWO_DIGIT_YEAR_MAX.by_column(&Type::Int);

/// The options that may be given by column.
const BY_COLUMN: [&str; 5] = ["Formats", "Order", "Locale", "SourceZone", "TwoDigitYearMax"];

/// An argument's value for one column. An entity gives only what it has under that name.
pub fn for_column<'a>(argument: Cell<'a>, column: &str) -> Cell<'a> {
    if let Cell::Entity(by_column) = argument { by_column.get(column).unwrap_or(Cell::Nothing) } else { argument }
}

/// Every column that an option is given for, with that option.
pub fn columns_with_options<'a>(args: &Args<'_, 'a>) -> Vec<(&'a Name, &'static str)> {
    let names = |option| if let Cell::Entity(by_column) = args.get(option) { by_column.names() } else { &[] };
    BY_COLUMN.into_iter().flat_map(|option| names(option).iter().map(move |name| (name, option))).collect()
}

/// The locale that an argument names, or else the run's.
pub fn locale(args: &Args, tag: Cell) -> Option<Locale> {
    tag.given().and_then(|tag| Locale::parse(tag.as_text()).ok()).or(args.context.settings.locale)
}

/// The zone that the call shows instants in: its own, or else the run's.
pub fn zone(args: &Args) -> Option<Zone> {
    args.given("Zone").map(Cell::as_zone).or(args.context.settings.zone)
}

pub fn disambiguation(choice: Cell) -> Option<Disambiguation> {
    choice.given().map(|choice| choice.as_choice(&Disambiguation::ALL))
}

fn dialect(args: &Args) -> Dialect {
    args.get("Dialect").as_choice(&Dialect::ALL)
}

/// How the call reads `column`, with its patterns checked.
pub fn reader(args: &Args, column: &str) -> Result<(DateReader, ReadOptions)> {
    // Values inside an entity have been checked, but are still as they were written.
    let option = |name| for_column(args.get(name), column).given();
    let order = |cell: Cell| {
        if let Cell::Text(text) = cell { ORDERS.find(text).map(Cell::Choice) } else { Some(cell) }
            .map(|order| order.as_choice(&Order::ALL))
    };
    let year = |cell: Cell| {
        let year = cell.number().and_then(|number| number.whole()).filter(|year| (100..=9999).contains(year));
        year.map(|year| year as i32)
            .ok_or_else(|| Fault::new("TwoDigitYearMax must be a year from 100 to 9999").about("TwoDigitYearMax"))
    };
    let options = ReadOptions {
        formats: option("Formats").map_or(Vec::new(), Cell::one_or_many).iter().map(Cell::to_string).collect(),
        dialect: dialect(args),
        order: option("Order").and_then(order),
        locale: locale(args, for_column(args.get("Locale"), column)),
        source_zone: option("SourceZone").and_then(|cell| {
            if let Cell::Zone(zone) = cell { Some(zone) } else { Zone::parse(&cell.to_string()).ok() }
        }),
        disambiguation: disambiguation(args.get("Disambiguation")),
        two_digit_year_max: option("TwoDigitYearMax").map(year).transpose()?,
        not_after: args.given("NotAfter").map(Cell::as_date),
        ..args.context.settings.read_options()
    };
    let reader = DateReader::new(&options).map_err(|error| pattern_fault(&error).about("Formats"))?;
    reader.warnings().iter().for_each(|slip| args.warn(slip_warning(slip).about("Formats")));
    Ok((reader, options))
}

/// Checks the patterns of a step that reads columns, before anything runs.
pub fn check_readers(args: &Args) -> Result<Prepared> {
    let mut seen: Vec<&str> = vec![""];
    for (name, _) in columns_with_options(args) {
        if !seen.iter().any(|other| same_name(other, name)) {
            seen.push(name);
        }
    }
    seen.into_iter().try_for_each(|column| reader(args, column).map(drop))?;
    Ok(Arc::new(()))
}

/// The pattern that the argument for `parameter` gives for writing.
pub fn pattern_for(args: &Args, parameter: &'static str) -> Result<Option<Arc<Pattern>>> {
    let Some(text) = args.given(parameter).map(Cell::as_text) else { return Ok(None) };
    let pattern = Pattern::compile(text, dialect(args), locale(args, args.get("Locale")))
        .map_err(|error| pattern_fault(&error).about(parameter))?;
    pattern.warnings().iter().for_each(|slip| args.warn(slip_warning(slip).about(parameter)));
    Ok(Some(Arc::new(pattern)))
}

fn pattern_fault(error: &PatternError) -> Fault {
    error.hint.iter().fold(Fault::new(error.message.clone()), Fault::hint)
}

fn slip_warning(slip: &Slip) -> Fault {
    Fault::new(slip.message.clone()).suggest(&slip.pattern, &slip.fixed)
}

pub fn warn_of_mixed_zones(args: &Args, style: &DateStyle, name: &str, column: &Column) {
    if style.hides_mixed_zones(column) {
        let warning =
            Fault::new(format!("column '{name}' has instants at several offsets, which the pattern leaves out"));
        args.warn(warning.hint("move them to one Zone in ParseDates or FormatDates, or put the offset in the pattern"));
    }
}
