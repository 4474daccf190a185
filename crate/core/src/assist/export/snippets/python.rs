//! Snippets for pandas and Polars.

use std::fmt::Write;

use super::recipe::{Century, ClockForm, Way};
use super::recipe::{Recipe, RecipeStep};

/// A Python string literal.
fn quoted(text: &str) -> String {
    let escaped = |char: char| match char {
        '"' | '\\' | '\n' | '\r' | '\t' => char.escape_default().to_string(),
        _ if char.is_control() => format!("\\u{:04x}", u32::from(char)),
        _ => char.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

pub fn pandas(recipes: &[Recipe]) -> String {
    let mut code =
        "import pandas as pd\n\n# df holds the columns as text, as from pd.read_csv(path, dtype=str).\n".to_owned();
    for recipe in recipes {
        let column = format!("df[{}]", quoted(recipe.name));
        let _ = writeln!(code, "text = {column}.str.strip()");
        for (index, step) in recipe.steps.iter().enumerate() {
            let read = pandas_step(step, recipe);
            let _ = if index == 0 {
                writeln!(code, "dates = {read}")
            } else {
                writeln!(code, "dates = dates.combine_first({read})")
            };
        }
        let _ = writeln!(code, "{column} = dates");
    }
    code
}

fn pandas_step(step: &RecipeStep, recipe: &Recipe) -> String {
    let zone = recipe.zone.filter(|_| step.clock == ClockForm::Wall);
    let utc = if recipe.zone.is_some() && zone.is_none_or(|zone| zone.name().is_none()) { ", utc=True" } else { "" };
    let read = match &step.way {
        Way::Pattern { pattern, .. } => {
            format!("pd.to_datetime(text, format={}, errors=\"coerce\"{utc})", quoted(pattern))
        }
        Way::Count(count) => {
            let number = format!("pd.to_numeric(text.where(text.str.match({}, na=False)))", quoted(&count.regex));
            format!(
                "pd.to_datetime({}, unit=\"us\", errors=\"coerce\"{utc})",
                count.micros(&number, |it| format!("({it}).round()"))
            )
        }
    };
    let read = step.century.iter().fold(read, |read, Century { pivot, from_pivot, before_pivot }| {
        let moved = |years| format!("d + pd.DateOffset(years={years})");
        format!("{read}.pipe(lambda d: ({}).where(d.dt.year >= {pivot}, {}))", moved(from_pivot), moved(before_pivot))
    });
    match zone.map(|zone| (zone.name(), zone.fixed_offset())) {
        Some((Some(name), _)) => {
            format!("{read}.dt.tz_localize(\"{name}\", ambiguous=\"NaT\", nonexistent=\"NaT\").dt.tz_convert(\"UTC\")")
        }
        Some((_, Some(offset))) if offset != 0 => format!("{read} - pd.Timedelta(seconds={offset})"),
        _ => read,
    }
}

pub fn polars(recipes: &[Recipe]) -> String {
    let mut code =
        "import polars as pl\n\n# df holds the columns as text, as from pl.scan_csv(path, infer_schema=False).\n"
            .to_owned();
    for recipe in recipes {
        let _ =
            writeln!(code, "text = pl.col({}).str.strip_chars()\ndates = pl.coalesce(", quoted(&selector(recipe.name)));
        recipe.steps.iter().for_each(|step| code += &format!("    {},\n", polars_step(step, recipe)));
        let as_dates = if recipe.has_times { "" } else { ".dt.date()" };
        let _ = writeln!(code, ")\ndf = df.with_columns(dates{as_dates}.alias({}))", quoted(recipe.name));
    }
    code
}

/// Polars takes `*` and `^…$` for many columns, so such a name must be spelled as a regular expression for itself.
fn selector(name: &str) -> String {
    if name != "*" && !(name.starts_with('^') && name.ends_with('$')) {
        return name.to_owned();
    }
    format!("^{}$", regex_lite::escape(name))
}

fn polars_step(step: &RecipeStep, recipe: &Recipe) -> String {
    let read = match &step.way {
        Way::Pattern { pattern, .. } => {
            format!("text.str.to_datetime({}, time_unit=\"us\", strict=False)", quoted(pattern))
        }
        Way::Count(count) => {
            let number = format!("text.str.extract({}, 0).cast(pl.Float64)", quoted(&count.regex));
            format!(
                "({}).cast(pl.Int64, strict=False).cast(pl.Datetime(\"us\"))",
                count.micros(&number, |it| format!("({it}).round()"))
            )
        }
    };
    let read = step.century.iter().fold(read, |read, Century { pivot, from_pivot, before_pivot }| {
        let moved = |years| format!("d.dt.offset_by(\"{years}y\")");
        let (late, early) = (moved(from_pivot), moved(before_pivot));
        format!("{read}.pipe(lambda d: pl.when(d.dt.year() >= {pivot}).then({late}).otherwise({early}))")
    });
    match (recipe.zone.map(|zone| (zone.name(), zone.fixed_offset())), step.clock) {
        (None, _) | (_, ClockForm::Offset) => read,
        (Some((Some(name), _)), ClockForm::Wall) => {
            format!(
                "{read}.dt.replace_time_zone(\"{name}\", ambiguous=\"null\", non_existent=\"null\").dt.convert_time_zone(\"UTC\")"
            )
        }
        (Some((_, Some(offset))), ClockForm::Wall) if offset != 0 => {
            format!("{read}.dt.replace_time_zone(\"UTC\") - pl.duration(seconds={offset})")
        }
        _ => format!("{read}.dt.replace_time_zone(\"UTC\")"),
    }
}
