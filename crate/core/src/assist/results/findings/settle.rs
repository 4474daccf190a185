//! Turns a choice between readings into an edit of the call that read the column.

use crate::assist::editor::{Edit, Fix, Script, Site, for_column, one_or_array};
use crate::assist::results::evidence::{most_first, readings, sentence};
use crate::assist::results::trace::Trace;
use crate::read::{Naming, Setting};
use crate::run::Type;
use crate::syntax::{ExprKind, Span, quote};
use crate::table::ParsedColumn;
use crate::time::{DateTime, Zone};

/// Enough to find every common doubt. A rare one comes up once the common ones are settled.
const SAMPLED_CELLS: usize = 1000;
const MOST_FIXES: usize = 6;

pub(crate) struct Settler<'a> {
    script: &'a Script,
    site: Site<'a>,
    reading: &'a ParsedColumn,
    pub column: &'a str,
    /// The other columns that the call reads. A choice made for one column says nothing about them.
    others: Vec<&'a str>,
    /// Each setting that would help, with how many of the sampled cells it would help.
    tally: Vec<(Setting, usize)>,
    sampled: usize,
}

impl<'a> Settler<'a> {
    /// `None` if the column was read inside a loop or a lambda.
    pub fn without_tally(trace: &'a Trace, reading: &'a ParsedColumn) -> Option<Self> {
        let siblings = readings(&trace.outcome.steps).filter(|(_, other)| other.call == reading.call);
        let (own, others): (Vec<_>, Vec<_>) = siblings.partition(|(_, other)| std::ptr::eq(*other, reading));
        Some(Self {
            script: &trace.script,
            site: trace.script.site_around(Span::new(reading.call.start, reading.call.end))?,
            reading,
            column: own.first()?.0,
            others: others.into_iter().map(|(name, _)| name).collect(),
            tally: Vec::new(),
            sampled: 0,
        })
    }

    /// One that knows which settings the column's flagged cells ask for.
    pub fn new(trace: &'a Trace, reading: &'a ParsedColumn) -> Option<Self> {
        let mut settler = Self::without_tally(trace, reading)?;
        let stride = (reading.report.ambiguous + reading.report.invalid) / SAMPLED_CELLS + 1;
        for flag in reading.marks.flagged().step_by(stride).filter_map(|row| reading.explain(row)) {
            settler.sampled += 1;
            let first_choices = flag.readings.into_iter().filter_map(|one| one.settings.into_iter().next());
            let mut settings: Vec<_> = first_choices.chain(flag.remedies).collect();
            settings.dedup();
            for setting in settings {
                match settler.tally.iter_mut().find(|(known, _)| *known == setting) {
                    Some((_, count)) => *count += 1,
                    None => settler.tally.push((setting, 1)),
                }
            }
        }
        Some(settler)
    }

    pub fn fixes(&self) -> Vec<Fix> {
        let ranked = most_first(self.tally.clone(), |(_, count)| *count);
        ranked.into_iter().filter_map(|(setting, _)| self.fix(&[setting])).take(MOST_FIXES).collect()
    }

    /// The likeliest places for times without an offset to have been written in, when they are wanted in `zone`.
    pub fn source_zones(&self, zone: Zone) -> Vec<Fix> {
        let zones = [Zone::UTC].into_iter().filter(|utc| *utc != zone).chain([zone]);
        let fix = |zone| Some(Fix { title: format!("They are in {zone}"), ..self.fix(&[Setting::SourceZone(zone)])? });
        zones.filter_map(fix).collect()
    }

    /// Makes these days empty, beside those that are already.
    pub fn blanking_days(&self, days: Vec<DateTime>) -> Option<Fix> {
        let all = self.reading.options.null_dates.iter().flatten().chain(&days).copied().collect();
        Some(Fix { title: sentence(&Setting::NullDates(days).label()), ..self.fix(&[Setting::NullDates(all)])? })
    }

    pub fn fix(&self, settings: &[Setting]) -> Option<Fix> {
        let edits = settings.iter().map(|setting| self.edit(setting)).collect::<Option<Vec<_>>>()?;
        let title = sentence(&settings.iter().map(Setting::label).collect::<Vec<_>>().join(", "));
        (!edits.is_empty()).then_some(Fix { title, edits, preview: None })
    }

    fn edit(&self, setting: &Setting) -> Option<Edit> {
        let name = setting.name(Naming::Script);
        let literal =
            if let Setting::Formats(format) = setting { self.formats_with(setting, format) } else { setting.literal() };
        match self.site.param(name)?.kind {
            Type::ByColumn(_) => self.script.set_for_column(self.site, name, &literal, self.column, &self.others),
            _ => self.script.set_argument(self.site, name, &literal),
        }
    }

    /// The column's formats with one more, which replaces `auto` only if no cell needs that.
    fn formats_with(&self, setting: &Setting, format: &str) -> String {
        let given = self.site.argument("Formats").and_then(|formats| for_column(formats, self.column));
        let mut formats: Vec<String> = match given.map(|given| &given.kind) {
            Some(ExprKind::Array(items)) => items.iter().map(|item| self.script.source(item.span).to_owned()).collect(),
            Some(_) => self.reading.options.formats.iter().map(|format| quote(format)).collect(),
            None if self.reading.report.ok == 0 && self.tally.contains(&(setting.clone(), self.sampled)) => Vec::new(),
            None => vec![quote("auto")],
        };
        formats.push(quote(format));
        one_or_array(&formats)
    }
}
