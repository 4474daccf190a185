//! The reading of dates on Spark, by our own engine.

use super::invocation::{INSTALL, python_run};
use super::literals::{listed, python_string, spark_name};
use super::reading::{DateReading, ReadColumn};
use super::snippet::Snippet;
use super::source::ShownRun;
use crate::pattern::Dialect;
use crate::read::{DateReader, Naming};
use crate::steps::LIBRARY;
use crate::syntax::ExprKind;
use crate::time::DateTime;

const TITLE: &str = "Spark";

pub fn snippet(source: &ShownRun, reading: &Result<DateReading, String>) -> Snippet {
    let made = reading.as_ref().map_err(String::clone).and_then(|reading| code(source, reading));
    made.unwrap_or_else(|reason| Snippet::refused(TITLE, &reason))
}

fn code(source: &ShownRun, reading: &DateReading) -> Result<Snippet, String> {
    let mut notes = Vec::new();
    if !reading.later.is_empty() {
        let later = reading.later.join(", ");
        notes.push(format!("This only reads the dates. It leaves out the steps after that: {later}."));
    }
    let (imports, load) = match reading.csv {
        Some(csv) => (
            "",
            format!(
                "schema = {}\nframe = spark.read.csv({}, schema, sep={}, header={}, escape='\"', multiLine=True)",
                python_string(&listed(reading.table.names(), |name| format!("{} STRING", spark_name(name)))),
                python_string(source.data_name),
                python_string(&csv.delimiter.to_string()),
                if csv.has_header { "True" } else { "False" },
            ),
        ),
        None => {
            let start = script_before(source, reading).ok_or("ParseDates is inside another step")?;
            notes.push(
                "Spark's own reader would not give this table, so Datewright makes it, on one machine. For more data \
                 than that holds, load the columns as text with spark.read."
                    .into(),
            );
            let (script, run) = python_run(source, &start);
            let imports = "from pathlib import Path\n\nimport datewright\n";
            (imports, format!("{script}\nframe = spark.createDataFrame({run})"))
        }
    };
    let calls = reading.columns.iter().map(|column| call(source, column, &mut notes)).collect::<Result<String, _>>()?;
    // Spark keeps instants alone, and shows them in its session's zone.
    let shown_in = reading.columns.iter().find_map(|it| it.parsed.zone.or(it.parsed.options.source_zone));
    let zone = python_string(&shown_in.map_or("UTC".to_owned(), |zone| zone.to_string()));
    let code = format!(
        "{INSTALL} The executors need it too.\n{imports}from datewright.spark import parse_dates\n\
         from pyspark.sql import SparkSession\n\nspark = SparkSession.builder.getOrCreate()\n\
         spark.conf.set(\"spark.sql.session.timeZone\", {zone})\n{load}\n{calls}frame.show()\n"
    );
    Ok(Snippet::new(TITLE, code, notes))
}

/// The script up to its first ParseDates, as one that ends in the table which that is given.
fn script_before(source: &ShownRun, reading: &DateReading) -> Option<String> {
    let start = &source.trace.script.text[..reading.before.last()?.span.range().end];
    let root = LIBRARY.parse(start).root;
    let last = if let ExprKind::Sequence(steps) = &root.kind { steps.last()? } else { &root };
    let script = match &last.kind {
        ExprKind::Assign { variable, .. } => format!("{start}\n- <{}>", variable.text.trim_matches(['<', '>'])),
        _ => start.to_owned(),
    };
    (!LIBRARY.check(&script).iter().any(|found| found.is_error())).then_some(script)
}

fn call(source: &ShownRun, column: &ReadColumn, notes: &mut Vec<String>) -> Result<String, String> {
    let (name, parsed, options) = (column.name, column.parsed, &column.parsed.options);
    let instant = |value: Option<DateTime>| value.map(|it| (it.kind(), it.unix_nanos()));
    let again = DateReader::new(options).map_err(|error| error.message)?.read_column(&parsed.texts);
    if !again.values.iter().map(instant).eq(parsed.values.iter().map(instant)) {
        return Err(format!("the dates in '{name}' depend on more than that column's text"));
    }
    let report = &parsed.report;
    if report.instants > 0 && report.instants < report.ok && options.source_zone.is_none() {
        return Err(format!(
            "'{name}' has values with an offset and without, which no Spark type holds until SourceZone is set"
        ));
    }
    let is_auto = options.formats.iter().all(|format| format == "auto");
    let mut arguments = vec![format!("[{}]", python_string(name))];
    arguments.extend((!is_auto).then(|| format!("formats=[{}]", listed(&options.formats, python_string))));
    arguments.extend((options.dialect != Dialect::default()).then(|| format!("dialect=\"{}\"", options.dialect)));
    arguments.extend(options.settings().iter().map(|setting| setting.worded(Naming::Python).replace('\'', "\"")));
    arguments.extend(options.zone.map(|zone| format!("zone=\"{zone}\"")));
    arguments.extend(source.is_clock_pinned.then(|| format!("now=\"{}\"", options.now)));
    if parsed.values.iter().flatten().any(|value| !value.nanosecond().is_multiple_of(1000)) {
        arguments.push("truncate=True".into());
        notes.push(format!("Spark holds microseconds, so the finer digits in '{name}' are dropped."));
    }
    if column.flagged() > 0 && column.step.failed {
        notes.push(format!("Like the page, this stops at the flagged cells in '{name}'."));
    } else if column.flagged() > 0 {
        arguments.push("errors=\"blank\"".into());
        notes
            .push(format!("The flagged cells in '{name}' become nulls, and their rows stay. rejects=True lists them."));
    }
    Ok(format!("frame = parse_dates(frame, {})\n", arguments.join(", ")))
}
