//! What is said about a cell that has no value: why, what it could be, and which option would settle it.

use std::fmt::Write;

use super::problem::{Problem, Reason};
use crate::pattern::Abbreviation;
use crate::read::column::evidence::GroupVerdict;
use crate::read::column::single::Cells;
use crate::read::options::{Naming, Setting};
use crate::read::plan::formats::SERIAL_NAMES;
use crate::read::value::rules::{Rules, USUAL_LAST_YEAR};
use crate::read::value::workspace::{needs_tidying, plain_text};
use crate::time::{DateTime, Disambiguation, Locale, Order, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Ok,
    Empty,
    Ambiguous,
    Invalid,
}

impl State {
    pub fn name(self) -> &'static str {
        ["ok", "empty", "ambiguous", "invalid"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub state: State,
    pub reason: Reason,
    /// Every honest reading of an ambiguous cell.
    pub readings: Vec<Reading>,
    /// An option with which an invalid cell would be read.
    pub remedy: Option<Box<Setting>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub value: DateTime,
    /// Such as "day first".
    pub label: String,
    /// What makes this the cell's value: one option, or more if the cell is ambiguous twice over.
    pub settings: Vec<Setting>,
}

impl Flag {
    /// The reason, with the readings or the remedy, in one line.
    pub fn message(&self, naming: Naming) -> String {
        let mut message = self.reason.to_string();
        for (index, reading) in self.readings.iter().enumerate() {
            let _ = write!(
                message,
                "{} {} with {}",
                if index == 0 { ":" } else { ", or" },
                reading.value,
                reading.options(naming)
            );
        }
        if let Some(remedy) = &self.remedy {
            let _ = write!(message, "; {} would read it", remedy.worded(naming));
        }
        message
    }

    /// The options that would help, as an action.
    pub fn hint(&self, naming: Naming) -> Option<String> {
        let remedy = self.remedy.iter().map(|remedy| remedy.worded(naming));
        let options: Vec<String> = self.readings.iter().map(|reading| reading.options(naming)).chain(remedy).collect();
        (!options.is_empty()).then(|| format!("set {}", options.join(" or ")))
    }
}

impl Reading {
    fn options(&self, naming: Naming) -> String {
        self.settings.iter().map(|setting| setting.worded(naming)).collect::<Vec<_>>().join(" and ")
    }
}

/// One way to settle a problem, and the rules with it in force.
struct Choice {
    setting: Setting,
    label: String,
    rules: Rules,
}

impl Cells {
    pub(crate) fn flag(&mut self, problem: Problem, text: &str, rules: &Rules) -> Flag {
        let mut plain = String::new();
        let text = if needs_tidying(text) {
            plain_text(text, &mut plain);
            &plain
        } else {
            text
        };
        let (state, reason) = (problem.state(), Reason::new(problem, text, &self.reader.0.planner.entry_names));
        let mut readings = Vec::new();
        self.add_readings(
            problem,
            text,
            rules,
            &Reading { value: rules.now, label: String::new(), settings: Vec::new() },
            &mut readings,
        );
        let remedy = match problem {
            Problem::NoYear => Some(Setting::NotAfter(rules.now.date())),
            Problem::NoDay(format @ 1..) => Some(Setting::Formats(self.reader.0.planner.formats.name(format))),
            _ if state == State::Invalid => {
                readings.drain(..).next().and_then(|reading| reading.settings.into_iter().next())
            }
            _ => None,
        };
        Flag { state, reason, readings, remedy: remedy.map(Box::new) }
    }

    /// Reads the cell again under each choice, and goes on choosing while it stays ambiguous.
    fn add_readings(
        &mut self,
        problem: Problem,
        text: &str,
        rules: &Rules,
        so_far: &Reading,
        readings: &mut Vec<Reading>,
    ) {
        for Choice { setting, label, rules } in self.choices(problem, text, rules) {
            if so_far.settings.iter().any(|made| made.name(Naming::Api) == setting.name(Naming::Api)) {
                continue;
            }
            let label = if so_far.label.is_empty() { label } else { format!("{}, {label}", so_far.label) };
            let reading =
                Reading { label, settings: so_far.settings.iter().cloned().chain([setting]).collect(), ..*so_far };
            match self.read_by(text, &rules) {
                Ok((value, _)) if readings.iter().all(|other| other.value != value) => {
                    readings.push(Reading { value, ..reading })
                }
                Err(next) if next.is_unsettled() => self.add_readings(next, text, &rules, &reading, readings),
                _ => {}
            }
        }
    }

    fn choices(&mut self, problem: Problem, text: &str, rules: &Rules) -> Vec<Choice> {
        let choice = |setting, label: &str, rules| Choice { setting, label: label.to_owned(), rules };
        let by_number = |index, name: String, label| {
            choice(Setting::Formats(name), label, Rules { number_reading: Some(index), ..*rules })
        };
        match problem {
            // Only a two-digit year can be at either end.
            Problem::NoSuchDay { .. } | Problem::NoSuchMonth(_)
                if text.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_digit)) =>
            {
                Vec::new()
            }
            Problem::Order(_)
            | Problem::SixDigits
            | Problem::Contradicts(_)
            | Problem::NoSuchDay { .. }
            | Problem::NoSuchMonth(_) => {
                let open = if let Problem::Order(orders) = problem { orders } else { u8::MAX };
                let by_order = |order: Order| {
                    let mut ordered = Rules { order: Some(order), ..*rules };
                    ordered.verdict.groups.fill(GroupVerdict::instructed(order));
                    choice(Setting::Order(order), order.label(), ordered)
                };
                Order::ALL.into_iter().filter(|&order| open >> order as u8 & 1 == 1).map(by_order).collect()
            }
            Problem::Century => [(rules.now.year().max(1999), "1900s"), (USUAL_LAST_YEAR, "2000s")]
                .map(|(year, label)| {
                    choice(Setting::TwoDigitYearMax(year), label, Rules { two_digit_year_max: Some(year), ..*rules })
                })
                .into(),
            Problem::Serial => {
                let labels = ["Excel 1900", "Excel 1904", "year and day of the year"];
                (0..)
                    .zip(SERIAL_NAMES)
                    .zip(labels)
                    .map(|((index, name), label)| by_number(index, name.to_owned(), label))
                    .collect()
            }
            Problem::HourOrUnix => {
                let hours = self.read_by(text, &Rules { number_reading: Some(1), ..*rules });
                let pattern = self.reader.0.planner.formats.name(hours.map_or(0, |(_, format)| format));
                vec![by_number(0, "unix".to_owned(), "Unix seconds"), by_number(1, pattern, "date and hour")]
            }
            Problem::Language => {
                let other = if text.to_lowercase().contains("srp") { ("cs", "Czech") } else { ("pl", "Polish") };
                let by_language = |(tag, label)| {
                    let mut settled = *rules;
                    settled.verdict.is_croatian = Some(tag == "hr");
                    Some(choice(Setting::Locale(Locale::parse(tag).ok()?), label, settled))
                };
                [other, ("hr", "Croatian")].into_iter().filter_map(by_language).collect()
            }
            Problem::Abbreviation(letters) => {
                let known = text
                    .get(letters.start.into()..usize::from(letters.start + letters.length))
                    .and_then(Abbreviation::find);
                let zones = known
                    .into_iter()
                    .flat_map(|known| known.meanings)
                    .filter_map(|(_, name)| Some((Zone::named(name)?, name)));
                zones
                    .map(|(zone, name)| {
                        choice(Setting::SourceZone(zone), name, Rules { source_zone: Some(zone), ..*rules })
                    })
                    .collect()
            }
            Problem::Repeated(_) | Problem::Skipped(_) => Disambiguation::ALL
                .map(|it| choice(Setting::Disambiguation(it), it.name(), Rules { disambiguation: Some(it), ..*rules }))
                .into(),
            _ => Vec::new(),
        }
    }
}
