//! Choices that keep, order, add or group rows.

use super::action::Result;
use super::pipeline::{Pipeline, Stage, dates_in, entry, option, text_of};
use crate::assist::editor::{Edit, cell, quote_names};
use crate::pattern::{Dialect, Pattern};
use crate::read::parse_iso;
use crate::syntax::{Expr, ExprKind, Operator, quote};
use crate::table::{Table, same_name};
use crate::time::{DateTime, Kind, Unit};

fn bound(text: Option<&str>) -> Result<Option<DateTime>> {
    let read = |text: &str| parse_iso(text).ok_or_else(|| format!("{} is not a date such as 2024-05-17", quote(text)));
    text.filter(|text| !text.trim().is_empty()).map(read).transpose()
}

impl<'a> Pipeline<'a> {
    /// Writes `call` in place of the last step that `is_old` picks. If that step came before the column's last change,
    /// or before one that `undoes` its work, it moves to the end.
    fn put_last(&self, is_old: &dyn Fn(Stage) -> bool, undoes: &[&str], call: String) -> Result<Vec<Edit>> {
        let old = self.earlier().find(|stage| is_old(*stage));
        let mut since = self.earlier().take_while(|stage| !is_old(*stage));
        match old {
            Some(old) if since.any(|stage| self.is_set_by(stage) || undoes.contains(&stage.name())) => {
                Ok(vec![self.script.remove_call(old.span())?, self.put(None, call)])
            }
            _ => Ok(vec![self.put(old, call)]),
        }
    }

    pub(super) fn keep_range(&self, from: Option<&str>, to: Option<&str>) -> Result<Vec<Edit>> {
        let (from, to, own) = (bound(from)?, bound(to)?, cell(self.name));
        let just_after =
            |last: DateTime| last.plus(1, if last.kind() == Kind::Date { Unit::Day } else { Unit::Second });
        if from.zip(to.and_then(just_after)).is_some_and(|(from, end)| from.compare(end).is_ge()) {
            return Err("the range ends before it starts".into());
        }
        // A date counts as its midnight, so for times the range must run up to the next.
        let until = match to {
            Some(last) if dates_in(self.column).all(|date| date.kind() == Kind::Date) => {
                Some(format!("{own} <= {last}"))
            }
            _ => to.and_then(just_after).map(|end| format!("{own} < {end}")),
        };
        let tests: Vec<String> = from.map(|from| format!("{own} >= {from}")).into_iter().chain(until).collect();
        if tests.is_empty() {
            return Err("give a first day, a last day, or both".into());
        }
        let is_old = |stage: Stage| {
            stage.name() == "ArrayFilter" && stage.argument("Predicate").is_some_and(|test| self.is_range(stage, test))
        };
        self.put_last(&is_old, &[], format!("Filter ({})", tests.join(" && ")))
    }

    /// Whether `test` does nothing but set this column's first date, its last, or both.
    fn is_range(&self, stage: Stage, test: &Expr) -> bool {
        use Operator::*;
        let ExprKind::Chain { first, rest } = &test.kind else { return false };
        match &rest[..] {
            [(And, second)] => self.is_range(stage, first) && self.is_range(stage, second),
            [(Less | LessOrEqual | Greater | GreaterOrEqual, limit)] => {
                self.is_cell(stage, first) && matches!(limit.kind, ExprKind::Date(_))
            }
            _ => false,
        }
    }

    pub(super) fn sort(&self, descending: bool) -> Result<Vec<Edit>> {
        let is_last = |stage: Stage| self.before.last().is_some_and(|last| last.span() == stage.span());
        let is_old = |stage: Stage| {
            let is_column = |key: &Expr| matches!(&key.kind, ExprKind::Index { target, .. } if matches!(target.kind, ExprKind::Element));
            let key = stage.argument("KeySelector").filter(|_| stage.name() == "ArraySort");
            key.is_some_and(|key| self.is_cell(stage, key) || is_last(stage) && is_column(key))
        };
        let call = format!("Sort {}{}", cell(self.name), if descending { " Descending: true" } else { "" });
        self.put_last(&is_old, &["ArraySort", "FillDates"], call)
    }

    pub(super) fn distinct(&self, whole_rows: bool) -> Result<Vec<Edit>> {
        let is_old = |stage: Stage| {
            stage.name() == "ArrayDistinct" && stage.argument("KeySelector").is_none_or(|key| self.is_cell(stage, key))
        };
        let call = if whole_rows { "Distinct".into() } else { format!("Distinct {}", cell(self.name)) };
        self.put_last(&is_old, &["ArraySort", "RemoveColumns", "SelectColumns"], call)
    }

    pub(super) fn fill(&self, unit: &str, by: &Option<String>, zeros: &[String]) -> Result<Vec<Edit>> {
        let zeros: Vec<String> = zeros.iter().map(|name| entry(name, "0")).collect();
        let fill = if zeros.is_empty() { String::new() } else { format!(" Fill: ({})", zeros.join(", ")) };
        let call = format!("FillDates {} {}{}{fill}", quote(self.name), quote(unit), option("By", by));
        let is_old = |stage: Stage| stage.name() == "FillDates" && self.is_only(stage, "Column");
        // It may name any column, so it must follow every step that makes one.
        self.put_last(&is_old, &["AddColumn", "Join", "RenameColumns"], call)
    }

    /// The step that made the table by grouping on this column.
    pub(super) fn grouping(&self) -> Option<Stage<'a>> {
        self.earlier().find(|stage| stage.name() == "Summarize" && self.is_only(*stage, "By"))
    }

    /// The table that grouping by this column works on.
    pub(super) fn ungrouped(&self) -> &'a Table {
        self.grouping().and_then(|stage| stage.input).unwrap_or(self.table)
    }

    pub(super) fn group(&self, unit: &Option<String>, totals: &[String]) -> Result<Vec<Edit>> {
        let is_taken = |name: &String| same_name(name, self.name) || totals.iter().any(|total| same_name(name, total));
        let count = std::iter::successors(Some("rows".to_owned()), |name| Some(format!("{name}_")))
            .find(|name| !is_taken(name));
        let sum = if totals.is_empty() { String::new() } else { format!(" Sum: {}", quote_names(totals)) };
        let call = format!("Summarize By: {}{}{}{sum}", quote(self.name), option("Per", unit), option("Count", &count));
        // The other columns of dates are gone, and this one's times.
        let stays = |stage: Stage, name: &str| self.is_named(stage, name) && !writes_times(stage);
        let formats = self.follow_columns(&|stage, name| stays(stage, name).then(|| name.to_owned()))?;
        Ok([vec![self.put(self.grouping(), call)], formats].concat())
    }
}

/// Whether a FormatDates step may need more of a value than its day.
fn writes_times(stage: Stage) -> bool {
    let text = |parameter| stage.argument(parameter).and_then(text_of);
    let dialect = text("Dialect").and_then(|name| Dialect::parse(name).ok()).unwrap_or_default();
    let pattern = text("Format").and_then(|format| Pattern::compile(format, dialect, None).ok());
    pattern.is_none_or(|pattern| pattern.has_time() || pattern.keeps_offset())
}
