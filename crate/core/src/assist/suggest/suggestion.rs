//! A script to start from: it reads the data, finds its dates and writes it back in the same form.

use serde::Serialize;

use super::candidates::{Verdict, verdict};
use super::sniff::{Format, decode, records_in};
use super::split_dates::{Join, joins};
use crate::assist::editor::script::{accessor, one_or_array};
use crate::assist::results::evidence::most_first;
use crate::formats::csv::{CsvLayout, CsvOptions};
use crate::formats::json;
use crate::read::{DateReader, Look};
use crate::run::{Host, Job, Settings};
use crate::steps::LIBRARY;
use crate::syntax::quote;
use crate::table::{Table, TextColumn, Value};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Suggestion {
    pub title: String,
    pub script: String,
}

/// The steps at both ends of the script.
struct Ends {
    read: Vec<String>,
    write: String,
}

/// Scripts for `data`. The first takes nothing for granted that the data or its names do not show.
pub fn suggest(data: &Value, settings: Settings, host: &dyn Host) -> Vec<Suggestion> {
    let ends = Ends::of(data);
    let job = Job { script: &ends.read.join("\n| "), data: Some(data.clone()), settings, keep_tables: true };
    let Some(table) = LIBRARY.run(job, host).steps.pop().and_then(|step| step.table) else {
        // Running this shows why the data cannot be read.
        return vec![Suggestion { title: "Read the dates".into(), script: ends.around(vec!["ParseDates".into()]) }];
    };
    let reader = DateReader::new(&settings.read_options()).expect("there is no pattern to be wrong");
    let texts: Vec<_> = table.columns().iter().map(TextColumn::new).collect();
    let looks: Vec<_> = texts.iter().map(|column| reader.survey(column)).collect();

    let columns = table.names().iter().zip(&looks).zip(&texts);
    let verdicts: Vec<_> =
        columns.map(|((name, look), texts)| verdict(name, look, texts, looks.len() == 1, &reader)).collect();
    let [plain, doubtful] = [Verdict::Read, Verdict::Offer]
        .map(|wanted| (0..verdicts.len()).filter(|position| verdicts[*position] == wanted).collect::<Vec<_>>());
    let offer = |title: String, columns: &[usize], joins: &[Join]| Suggestion {
        title,
        script: ends.around(steps(&table, &looks, columns, joins)),
    };

    let joins = most_first(joins(&table, &looks, &texts, &reader), |join| join.is_sure.into());
    let (sure, unsure) = joins.split_at(joins.partition_point(|join| join.is_sure));
    let title = |joins: &[Join]| {
        format!("Join {}", joins.iter().map(|join| listed(&table, &join.parts)).collect::<Vec<_>>().join("; "))
    };
    let mut offers = Vec::new();
    if !sure.is_empty() {
        offers.push(offer(title(sure), &plain, sure));
    }
    offers.push(offer(if joins.is_empty() { "Read the dates" } else { "Keep the columns apart" }.into(), &plain, &[]));
    if !unsure.is_empty() {
        offers.push(offer(title(&joins), &plain, &joins));
    }
    for position in doubtful.into_iter().take(3) {
        offers.push(offer(
            format!("Read {} as dates", listed(&table, &[position])),
            &[&plain[..], &[position]].concat(),
            sure,
        ));
    }
    offers
}

fn listed(table: &Table, positions: &[usize]) -> String {
    let names: Vec<&str> = positions.iter().map(|position| table.names()[*position].trim()).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

fn steps(table: &Table, looks: &[Look], columns: &[usize], joins: &[Join]) -> Vec<String> {
    let name = |position: &usize| quote(&table.names()[*position]);
    let cell = |position: usize| format!("<>{}", accessor(&table.names()[position]));
    let mut steps = Vec::new();
    for Join { parts, .. } in joins {
        let holes: Vec<_> = parts.iter().map(|part| format!("{{{}}}", cell(*part))).collect();
        steps.push(format!("AddColumn {} $\"{}\"", name(&parts[0]), holes.join(" ")));
    }
    let spent: Vec<_> = joins.iter().flat_map(|join| &join.parts[1..]).map(name).collect();
    if !spent.is_empty() {
        steps.push(format!("RemoveColumns {}", one_or_array(&spent)));
    }
    // A month is a date only by a pattern. Numbers get none, so that a doubtful one is flagged.
    let mut detected = Vec::new();
    for position in columns {
        match &looks[*position] {
            Look::Months { format } => steps.push(format!("ParseDates {} Formats: {}", name(position), quote(format))),
            _ => detected.push(name(position)),
        }
    }
    if !detected.is_empty() {
        steps.push(format!("ParseDates {}", one_or_array(&detected)));
    }
    if let ([Some(year), Some(month), Some(day), None], []) =
        (["year", "month", "day", "date"].map(|name| table.find(name)), columns)
    {
        let parts = [year, month, day].map(cell);
        steps.push(format!("AddColumn 'date' (DateFromParts {})", parts.join(" ")));
    }
    steps
}

impl Ends {
    fn of(data: &Value) -> Self {
        let (text, is_windows) = decode(data).unwrap_or_default();
        let encoding = if is_windows { " Encoding: 'Windows1252' # not UTF-8: check the accents" } else { "" };
        let (step, then, write) = match Format::of(&text) {
            Format::Csv => ("FromCSV", None, csv_writer(&text)),
            Format::JsonLines => ("FromJsonLines", None, "ToJsonLines".into()),
            Format::JsonArray => {
                let is_bare = text.split_once('[').is_some_and(|(_, items)| items.trim_start().starts_with('"'));
                ("FromJsonArray", is_bare.then(|| "ArrayMap (value: <>)".into()), "ToJsonArray".into())
            }
            Format::JsonObject => {
                let key = json::read(&text).ok().and_then(|object| records_in(&object).map(|(key, _)| quote(key)));
                (
                    "FromJson",
                    Some(key.map_or("Clone".into(), |key| format!("EntityGetValue {key}"))),
                    "ToJsonArray".into(),
                )
            }
        };
        Self { read: ["<data>".into(), format!("{step}{encoding}")].into_iter().chain(then).collect(), write }
    }

    fn around(&self, steps: Vec<String>) -> String {
        [&self.read[..], &steps, std::slice::from_ref(&self.write)].concat().join("\n| ") + "\n"
    }
}

fn csv_writer(text: &str) -> String {
    let mut step = String::from("ToCSV");
    if let Ok(CsvLayout { syntax, has_header, header, .. }) = CsvLayout::detect(text, &CsvOptions::default()) {
        if header.len() > 1 && syntax.delimiter != "," {
            step += &format!(" Delimiter: {}", quote(&syntax.delimiter));
        }
        if !has_header && !header.is_empty() {
            step += " Header: false";
        }
    }
    step
}
