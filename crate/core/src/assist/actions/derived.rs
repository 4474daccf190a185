//! New columns that are worked out from a column of dates.

use super::action::{Addition, Result};
use super::pipeline::{Pipeline, Stage, dates_in, site_of};
use crate::assist::editor::{Edit, cell, is_word};
use crate::syntax::quote;
use crate::table::{Column, same_name};
use crate::time::Kind;

const WORKDAY: &str = "Workday";

/// The steps that the menu works out new columns with.
const STEPS: [&str; 6] = ["DatePart", "DateToString", "DateAdd", "AddWorkdays", "DateDiff", "CountWorkdays"];

/// A cell's day, so that times of day do not count.
fn day_of(name: &str, column: &Column) -> String {
    if dates_in(column).all(|date| date.kind() == Kind::Date) {
        cell(name)
    } else {
        format!("(DateOnly {})", cell(name))
    }
}

/// `order_date` leads to `order_date_year`, and `Order date` to `Order date year`.
fn name_from(column: &str, words: &str) -> String {
    if is_word(column) { words.replace(' ', "_") } else { words.to_owned() }
}

impl Pipeline<'_> {
    /// Also gives the new column's name.
    pub(super) fn add(&self, what: &Addition, name: Option<&str>) -> Result<(Edit, String)> {
        let (value, usual_name) = self.formula(what)?;
        let name = name.filter(|name| !name.trim().is_empty()).map_or(usual_name, str::to_owned);
        let makes_it = |stage: &Stage| {
            stage.name() == "AddColumn"
                && matches!(stage.names("Name").as_deref(), Some([made]) if same_name(made, &name))
        };
        let maker = self.earlier().find(makes_it);
        let old = maker.filter(|stage| self.is_derived_by(*stage) && self.table.find(&name).is_some());
        let table = old.and_then(|stage| stage.input).unwrap_or(self.table);
        Self::check_new_name(table, &name)?;
        if let Addition::Between { end, .. } = what
            && table.find(end).is_none()
        {
            return Err(format!("{} is made after {}, so give the new column another name", quote(end), quote(&name)));
        }
        Ok((self.put(old, format!("AddColumn {} ({value})", quote(&name))), name))
    }

    fn is_derived_by(&self, stage: Stage) -> bool {
        let Some(value) = stage.argument("Value") else { return false };
        let mut is_used = false;
        value.walk(&mut |inner| is_used |= self.is_cell(stage, inner));
        is_used && site_of(value).is_some_and(|site| STEPS.contains(&site.step.name()))
    }

    /// The value for a row, and a name for the column.
    fn formula(&self, what: &Addition) -> Result<(String, String)> {
        let (name, own) = (self.name, cell(self.name));
        let after_name = |words: &str| name_from(name, &format!("{name} {words}"));
        Ok(match what {
            Addition::Part { part } => match &**part {
                "MonthName" => (format!("DateToString {own} 'MMMM'"), after_name("month")),
                "WeekdayName" => (format!("DateToString {own} 'dddd'"), after_name("weekday")),
                _ => (
                    format!("DatePart {own} {}", quote(part)),
                    after_name(&part.trim_start_matches("Iso").to_lowercase()),
                ),
            },
            Addition::Amount { amount, unit } => {
                let value = match &**unit {
                    WORKDAY => format!("AddWorkdays {own} {amount}"),
                    _ => format!("DateAdd {own} {amount} {}", quote(unit)),
                };
                (value, after_name(if *amount < 0 { "earlier" } else { "later" }))
            }
            Addition::Age => (format!("DateDiff {} (Today) 'Year'", day_of(name, self.column)), after_name("age")),
            Addition::Between { end, unit } => {
                let units = if unit == WORKDAY { "workdays".into() } else { unit.to_lowercase() + "s" };
                (self.between(end, unit)?, name_from(end, &format!("{units} to {end}")))
            }
        })
    }

    fn between(&self, end: &str, unit: &str) -> Result<String> {
        let other =
            self.table.find(end).map(|position| &self.table.columns()[position]).filter(|other| other.has_dates());
        let other = other.ok_or_else(|| format!("read {} as dates first", quote(end)))?;
        let has_offsets = |column| dates_in(column).any(|date| date.kind() == Kind::Instant);
        Ok(match unit {
            WORKDAY => format!("CountWorkdays {} {}", cell(self.name), cell(end)),
            "Hour" | "Minute" | "Second" if has_offsets(self.column) != has_offsets(other) => {
                return Err("only one of the two columns has a zone, so convert the other's first".into());
            }
            "Hour" | "Minute" | "Second" => format!("DateDiff {} {} {}", cell(self.name), cell(end), quote(unit)),
            _ => format!("DateDiff {} {} {}", day_of(self.name, self.column), day_of(end, other), quote(unit)),
        })
    }
}
