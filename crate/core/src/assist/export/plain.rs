//! Code for pandas, Polars, DuckDB and Spark SQL alone. It is offered only where it gives every date that we gave.

use super::literals::{duckdb_name, duckdb_string, listed, python_string, spark_name, spark_string};
use super::loading::PlainCsv;
use super::reading::DateReading;
use super::snippet::Snippet;
use super::source::ShownRun;
use super::spellings::Spellings;
use crate::pattern::tools::Tool;
use crate::table::Name;
use crate::time::Kind;

/// A file, and the columns of it to read as dates.
struct Job<'a> {
    file: &'a str,
    csv: PlainCsv,
    names: &'a [Name],
    columns: Vec<ColumnPattern<'a>>,
}

struct ColumnPattern<'a> {
    name: &'a str,
    pattern: String,
    kind: Kind,
}

type Writing = fn(&Job) -> String;

const TOOLS: [(Tool, Writing); 4] =
    [(Tool::Pandas, pandas), (Tool::Polars, polars), (Tool::DuckDb, duckdb), (Tool::Spark, spark_sql)];

pub fn snippets(source: &ShownRun, reading: &Result<DateReading, String>) -> [Snippet; 4] {
    let checked = reading.as_ref().map_err(String::clone).and_then(check);
    TOOLS.map(|(tool, write)| {
        let job = checked.as_ref().map_err(String::clone).and_then(|(reading, csv, spellings)| {
            let is_selector = |name: &&Name| &***name == "*" || name.starts_with('^') && name.ends_with('$');
            if let Some(name) = reading.table.names().iter().find(is_selector).filter(|_| tool == Tool::Polars) {
                return Err(format!("it takes the name '{name}' for a pattern of names"));
            }
            let columns = reading.columns.iter().zip(spellings).map(|(column, spellings)| {
                let (name, report) = (column.name, &column.parsed.report);
                let pattern =
                    spellings.pattern(tool).map_err(|why| format!("it cannot read '{name}' exactly: {why}"))?;
                let wall_kind = if report.locals > 0 { Kind::Local } else { Kind::Date };
                Ok(ColumnPattern { name, pattern, kind: if report.instants > 0 { Kind::Instant } else { wall_kind } })
            });
            let columns = columns.collect::<Result<_, String>>()?;
            Ok(Job { file: source.data_name, csv: *csv, names: reading.table.names(), columns })
        });
        match job {
            Ok(job) => Snippet::new(tool.title(), write(&job), notes(tool, &job)),
            Err(reason) => Snippet::refused(tool.title(), &reason),
        }
    })
}

/// What every tool needs: a script that only reads dates, a plain file, and columns that a pattern can read.
fn check<'r, 'a>(reading: &'r DateReading<'a>) -> Result<(&'r DateReading<'a>, PlainCsv, Vec<Spellings<'a>>), String> {
    let earlier = reading.before.iter().filter(|step| step.table.is_some()).skip(1).map(|step| step.name);
    if let Some(step) = earlier.chain(reading.later.iter().copied()).next() {
        return Err(format!("the script does more than read dates: it runs {step}"));
    }
    let csv = reading.csv.ok_or("the file is not plain UTF-8 CSV, which it would load as the page did")?;
    let spellings =
        |column| Spellings::of(column).map_err(|why| format!("it cannot read '{}' exactly: {why}", column.name));
    Ok((reading, csv, reading.columns.iter().map(spellings).collect::<Result<_, _>>()?))
}

fn notes(tool: Tool, job: &Job) -> Vec<String> {
    let unflagged = format!(
        "This gives this file's dates exactly. In other data, {} stops at a cell that does not fit the pattern, but it \
         will not flag one that fits by accident: day and month the other way round, a mistyped year, a wrong weekday.",
        tool.title()
    );
    let has_instants = job.columns.iter().any(|column| column.kind == Kind::Instant);
    let instants =
        has_instants.then(|| "Each instant is kept, but not the offset that it was written with.".to_owned());
    [unflagged].into_iter().chain(instants).collect()
}

fn pandas(Job { file, csv, names, columns }: &Job) -> String {
    let read = |ColumnPattern { name, pattern, kind }: &ColumnPattern| {
        let (name, pattern) = (python_string(name), python_string(pattern));
        let utc = if *kind == Kind::Instant { ", utc=True" } else { "" };
        format!("df[{name}] = pd.to_datetime(df[{name}].str.strip(), format={pattern}{utc})\n")
    };
    format!(
        "import pandas as pd\n\nnames = [{}]\n\
         df = pd.read_csv({}, sep={}, header={}, names=names, dtype=str, keep_default_na=False)\n{}",
        listed(names, python_string),
        python_string(file),
        python_string(&csv.delimiter.to_string()),
        if csv.has_header { "0" } else { "None" },
        columns.iter().map(read).collect::<String>()
    )
}

fn polars(Job { file, csv, names, columns }: &Job) -> String {
    let read = |ColumnPattern { name, pattern, kind }: &ColumnPattern| {
        let (name, pattern) = (python_string(name), python_string(pattern));
        let convert = if *kind == Kind::Date { "to_date" } else { "to_datetime" };
        format!("df = df.with_columns(df[{name}].str.strip_chars().replace(\"\", None).str.{convert}({pattern}))\n")
    };
    format!(
        "import polars as pl\n\ndf = pl.read_csv({}, separator={}, has_header={}, infer_schema=False)\ndf.columns = [{}]\n{}",
        python_string(file),
        python_string(&csv.delimiter.to_string()),
        if csv.has_header { "True" } else { "False" },
        listed(names, python_string),
        columns.iter().map(read).collect::<String>()
    )
}

fn duckdb(Job { file, csv, names, columns }: &Job) -> String {
    let read = |ColumnPattern { name, pattern, kind }: &ColumnPattern| {
        let (name, cast) = (duckdb_name(name), if *kind == Kind::Date { "::DATE" } else { "" });
        format!("  strptime(nullif(trim({name}), ''), {}){cast} AS {name}", duckdb_string(pattern))
    };
    format!(
        "SELECT * REPLACE (\n{}\n)\nFROM read_csv(\n  {}, auto_detect = false, delim = {}, header = {},\n  columns = {{{}}}\n);\n",
        columns.iter().map(read).collect::<Vec<_>>().join(",\n"),
        duckdb_string(file),
        duckdb_string(&csv.delimiter.to_string()),
        csv.has_header,
        listed(names, |name| format!("{}: 'VARCHAR'", duckdb_string(name))),
    )
}

fn spark_sql(Job { file, csv, names, columns }: &Job) -> String {
    let select = |name: &Name| match (spark_name(name), columns.iter().find(|column| column.name == &**name)) {
        (name, None) => format!("  {name}"),
        (name, Some(ColumnPattern { pattern, kind, .. })) => {
            let convert = ["to_date", "to_timestamp_ntz", "to_timestamp"][*kind as usize];
            format!("  {convert}(nullif(trim({name}), ''), {}) AS {name}", spark_string(pattern))
        }
    };
    let query = format!(
        "CREATE OR REPLACE TEMPORARY VIEW data ({})\n\
         USING csv OPTIONS (path {}, sep {}, header '{}', escape '\"', multiLine 'true');\n\nSELECT\n{}\nFROM data;\n",
        listed(names, |name| format!("{} STRING", spark_name(name))),
        spark_string(file),
        spark_string(&csv.delimiter.to_string()),
        csv.has_header,
        names.iter().map(select).collect::<Vec<_>>().join(",\n"),
    );
    // Spark would otherwise fill in `${…}`, even inside quotes.
    let literal = if query.contains("${") { "SET spark.sql.variable.substitute = false;\n" } else { "" };
    format!(
        "SET spark.sql.ansi.enabled = true;\nSET spark.sql.legacy.timeParserPolicy = CORRECTED;\n{literal}\n{query}"
    )
}
