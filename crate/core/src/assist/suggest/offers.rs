//! A script to start from, and offers that each change one thing in it.

use serde::Serialize;

use super::candidates::{Candidate, PERIODS, candidates};
use super::choices::{KEPT_APART, SuggestChoices, SuggestRequest};
use super::date_parts::{from_parts, unpivot};
use super::ends::{Ends, Trial};
use super::split_dates::{Join, joins};
use crate::assist::editor::{cell, quote_names};
use crate::read::{DateReader, Look};
use crate::run::{Host, Settings};
use crate::syntax::quote;
use crate::table::{Cell, Table, Value, same_name};

const MOST_COLUMN_OFFERS: usize = 5;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Suggestion {
    pub title: String,
    pub script: String,
    /// How an offer differs from the first suggestion.
    #[serde(skip)]
    pub change: Option<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Read this column too, in this format as a script spells it.
    Read(String, Option<String>),
    Join(bool),
    Unpivot,
    /// Pass over the title and totals of a pasted range.
    Trim,
}

/// Scripts for `data`. The first takes nothing for granted that the data or its names do not show.
pub fn suggest(data: &Value, settings: Settings, host: &dyn Host) -> Vec<Suggestion> {
    suggest_with(data, &SuggestChoices::default(), settings, host)
}

/// As [`suggest`], but each script keeps what was chosen in the request's.
pub fn suggest_for(data: &Value, request: &SuggestRequest, settings: Settings, host: &dyn Host) -> Vec<Suggestion> {
    suggest_with(data, &SuggestChoices::from_request(request), settings, host)
}

pub fn suggest_with(data: &Value, choices: &SuggestChoices, settings: Settings, host: &dyn Host) -> Vec<Suggestion> {
    let reader = DateReader::new(&settings.read_options()).expect("there is no pattern to be wrong");
    let this_year = settings.now.year();
    let dated_rows = |table: &Table| {
        let has_dates = candidates(table, &reader, this_year).iter().any(|it| it.is_sure && it.look != Look::Other);
        if has_dates || unpivot(table, &reader).is_some() { table.len() } else { 0 }
    };
    let plan = |choices: &SuggestChoices| {
        Plan::new(Ends::find(&Trial { data, settings, host }, choices, &dated_rows), &reader, this_year)
    };
    let found = plan(choices);
    let mut suggestions = vec![Suggestion { title: found.title(choices), script: found.script(choices), change: None }];
    for (title, change) in found.offers(choices) {
        let mut changed = choices.clone();
        match change.clone() {
            Change::Read(name, format) => changed.columns.push((name, format)),
            Change::Join(is_joined) => changed.join = Some(is_joined),
            Change::Unpivot => changed.unpivot = true,
            Change::Trim => changed.reader.push(("KeepRows".into(), "false".into())),
        }
        let script = if change == Change::Trim { plan(&changed).script(&changed) } else { found.script(&changed) };
        suggestions.push(Suggestion { title, script, change: Some(change) });
    }
    suggestions
}

/// All that was found in the data, of which a script uses what is sure or chosen.
struct Plan {
    ends: Ends,
    candidates: Vec<Candidate>,
    joins: Vec<Join>,
    unpivot: Option<(String, String, Look)>,
    /// The step that drops repeats of the header, as in exports that were put end to end.
    filter: Option<String>,
}

impl Plan {
    fn new(ends: Ends, reader: &DateReader, this_year: i32) -> Self {
        let table = &ends.table.clone().unwrap_or_else(|| Table::new(0, []));
        let candidates = candidates(table, reader, this_year);
        let first_dates = candidates.iter().position(|candidate| candidate.is_sure);
        let mut joins = joins(table, &candidates, reader);
        joins.extend(from_parts(table).map(|(parts, step)| Join { parts, step, is_sure: first_dates.is_none() }));
        let filter = first_dates
            .filter(|_| candidates.len() > 1 && !ends.is_range && !ends.has("KeepRows"))
            .and_then(|at| header_filter(table, at));
        Self { unpivot: unpivot(table, reader), ends, candidates, joins, filter }
    }

    fn joined<'a>(&'a self, choices: &'a SuggestChoices) -> impl Iterator<Item = &'a Join> {
        self.joins.iter().filter(|join| choices.join.unwrap_or(join.is_sure || choices.script.contains(&join.step)))
    }

    fn title(&self, choices: &SuggestChoices) -> String {
        match self.joined(choices).map(|join| listed(&self.candidates, &join.parts)).collect::<Vec<_>>() {
            _ if self.joins.is_empty() => "Read the dates".into(),
            joined if joined.is_empty() => "Keep the columns apart".into(),
            joined => format!("Join {}", joined.join("; ")),
        }
    }

    fn offers(&self, choices: &SuggestChoices) -> Vec<(String, Change)> {
        let (mut offers, joined) = (Vec::new(), self.joined(choices).count());
        for is_joined in [false, true].into_iter().filter(|all| joined != if *all { self.joins.len() } else { 0 }) {
            let title = self.title(&SuggestChoices { join: Some(is_joined), ..choices.clone() });
            offers.push((title, Change::Join(is_joined)));
        }
        if self.unpivot.is_some() && !choices.unpivot {
            offers.push(("Turn the date headers into a column".into(), Change::Unpivot));
        }
        if self.ends.comments.iter().any(|comment| comment.starts_with("KeepRows")) {
            offers.push(("Leave out titles and totals".into(), Change::Trim));
        }
        let ways = self.candidates.iter().flat_map(|candidate| {
            let (name, taken) = (&candidate.name, format_to_read(candidate, choices));
            let ways = candidate.ways.iter().map(|way| (&way.label, way.format.as_deref().map(quote)));
            let others =
                ways.filter(move |(_, format)| taken.is_none() || format.is_some() && taken.as_ref() != Some(format));
            others.map(move |(label, format)| {
                (format!("Read {} as {label}", name.trim()), Change::Read(name.to_string(), format))
            })
        });
        offers.extend(ways.take(MOST_COLUMN_OFFERS));
        offers
    }

    fn script(&self, choices: &SuggestChoices) -> String {
        let mut steps = self.ends.reading();
        steps.extend(self.filter.clone());
        steps.extend(self.joined(choices).map(|join| join.step.clone()));
        let read = self.candidates.iter().filter_map(|it| Some((&*it.name, format_to_read(it, choices)?)));
        let mut columns: Vec<(&str, Option<String>)> = read.collect();
        // A name from an earlier script may be gone. One that was just given must not be passed over.
        let is_unknown =
            |name: &str| choices.script.is_empty() && !self.candidates.iter().any(|it| same_name(&it.name, name));
        columns.extend(choices.columns.iter().filter(|(name, _)| is_unknown(name)).map(|(name, _)| (&**name, None)));
        if let Some((step, name, look)) = self.unpivot.as_ref().filter(|_| choices.unpivot) {
            steps.push(step.clone());
            columns.push((name, if let Look::Months { format } = look { Some(quote(format)) } else { None }));
        }
        // With nothing to read, a bare ParseDates says so.
        if !columns.is_empty() || self.joined(choices).next().is_none() {
            steps.push(parse_dates(&columns, choices));
        }
        let is_steered = choices.date_pattern.is_some() || choices.dates.iter().any(|(name, _)| name == "Formats");
        steps.extend(format_periods(&columns).filter(|_| !is_steered));
        steps.push(self.ends.writer.clone());

        let mut comments: Vec<String> = self.ends.comments.iter().map(|comment| format!("# {comment}\n")).collect();
        comments.extend(self.filter.is_some().then(|| "# Filter leaves out the rows that repeat the header.\n".into()));
        comments.extend((choices.join == Some(false) && !self.joins.is_empty()).then(|| format!("{KEPT_APART}\n")));
        comments.concat() + &steps.join("\n| ") + "\n"
    }
}

/// If the column is to be read, any format that it takes.
fn format_to_read(candidate: &Candidate, choices: &SuggestChoices) -> Option<Option<String>> {
    let own = || candidate.ways.first().and_then(|way| way.format.as_deref().map(quote));
    match choices.columns.iter().rfind(|(chosen, _)| same_name(chosen, &candidate.name)) {
        Some((_, format)) => Some(format.clone().or_else(own)),
        None => candidate.is_sure.then(own),
    }
}

/// The steps that write periods back as periods, rather than as their first days.
fn format_periods(columns: &[(&str, Option<String>)]) -> impl Iterator<Item = String> {
    PERIODS.map(quote).into_iter().filter_map(|period| {
        let own = columns.iter().filter(|(_, format)| format.as_ref() == Some(&period));
        let names: Vec<&str> = own.map(|(name, _)| *name).collect();
        (!names.is_empty()).then(|| format!("FormatDates {period} Columns: {}", quote_names(&names)))
    })
}

fn parse_dates(columns: &[(&str, Option<String>)], choices: &SuggestChoices) -> String {
    let mut step = String::from("ParseDates");
    if !columns.is_empty() {
        step += &format!(" {}", quote_names(&columns.iter().map(|(name, _)| *name).collect::<Vec<_>>()));
    }
    let by_column = columns.iter().filter_map(|(name, format)| Some(format!("{}: {}", quote(name), format.as_ref()?)));
    match (columns, by_column.collect::<Vec<_>>()) {
        (_, formats) if formats.is_empty() || choices.dates.iter().any(|(name, _)| name == "Formats") => {}
        ([(_, Some(format))], _) => step += &format!(" Formats: {format}"),
        (_, formats) => step += &format!(" Formats: ({})", formats.join(", ")),
    }
    step + &choices.dates.iter().map(|(name, literal)| format!(" {name}: {literal}")).collect::<String>()
}

/// The step that drops the rows in which a column of dates holds its own name, if there are any.
fn header_filter(table: &Table, position: usize) -> Option<String> {
    let (name, column) = (&table.names()[position], &table.columns()[position]);
    column.scan(0..table.len()).find(|(_, cell)| matches!(cell, Cell::Text(text) if *text == &**name))?;
    // Compared with a real date, the name would be read as one.
    let cell = if column.has_dates() { format!("$\"{{{}}}\"", cell(name)) } else { cell(name) };
    Some(format!("Filter ({cell} != {})", quote(name)))
}

fn listed(columns: &[Candidate], positions: &[usize]) -> String {
    let names: Vec<&str> = positions.iter().map(|position| columns[*position].name.trim()).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
