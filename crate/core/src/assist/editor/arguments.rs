//! Edits that change one argument of a call, and leave the rest as it was written.

use super::problem::Edit;
use super::script::{Script, Site};
use crate::syntax::{Expr, ExprKind, Span, quote};
use crate::table::same_name;

impl Script {
    /// Gives the parameter `name` the script text `literal`.
    pub(crate) fn set_argument(&self, site: Site, name: &str, literal: &str) -> Option<Edit> {
        let end = site.call.span.end;
        Some(match site.argument(name) {
            Some(given) => self.offsets.edit(given.span, literal.to_owned()),
            None => self.offsets.edit(Span::new(end, end), format!(" {}: {literal}", site.param(name)?.name())),
        })
    }

    pub(crate) fn remove_argument(&self, site: Site, name: &str) -> Vec<Edit> {
        let Some(removed) = site.argument(name) else { return Vec::new() };
        let Span { start, end } = removed.span;
        let ends = site.call.arguments.iter().map(|argument| argument.value.span.end);
        let previous_end = ends.filter(|end| *end <= start).max().unwrap_or(site.call.name.span.end);
        // Later arguments without names would each move up a place.
        let later =
            site.arguments().filter(|(_, argument)| argument.name.is_none() && argument.value.span.start >= end);
        let named = later.map(|(param, argument)| {
            self.offsets.edit(argument.value.span, format!("{}: {}", param.name(), self.source(argument.value.span)))
        });
        [self.offsets.edit(Span::new(previous_end, end), String::new())].into_iter().chain(named).collect()
    }

    /// Gives `column` its own `literal` for a parameter that may be by column. `others` keep what they had.
    pub(crate) fn set_for_column(
        &self,
        site: Site,
        name: &str,
        literal: &str,
        column: &str,
        others: &[&str],
    ) -> Option<Edit> {
        let entry = |column: &str, literal: &str| format!("{}: {literal}", quote(column));
        let Some(given) = site.argument(name) else {
            let literal = if others.is_empty() { literal.to_owned() } else { format!("({})", entry(column, literal)) };
            return self.set_argument(site, name, &literal);
        };
        let (span, text) = match (&given.kind, for_column(given, column)) {
            (ExprKind::Entity(_), Some(own)) => (own.span, literal.to_owned()),
            (ExprKind::Entity(properties), None) => {
                let after = properties.last().map_or(given.span.start + 1, |last| last.value.span.end);
                let comma = if properties.is_empty() { "" } else { ", " };
                (Span::new(after, after), format!("{comma}{}", entry(column, literal)))
            }
            _ if others.is_empty() => (given.span, literal.to_owned()),
            // A variable may hold an entity by column already, which cannot be shared out as one value can.
            (ExprKind::Variable(_), _) => return None,
            _ => {
                let kept = others.iter().map(|other| entry(other, self.source(given.span)));
                (given.span, format!("({})", kept.chain([entry(column, literal)]).collect::<Vec<_>>().join(", ")))
            }
        };
        Some(self.offsets.edit(span, text))
    }
}

/// The part of an argument that holds for `column`.
pub(crate) fn for_column<'a>(given: &'a Expr, column: &str) -> Option<&'a Expr> {
    let ExprKind::Entity(properties) = &given.kind else { return Some(given) };
    let exact = properties.iter().find(|property| property.path[0].text == column);
    let alike = || properties.iter().find(|property| same_name(&property.path[0].text, column));
    exact.or_else(alike).map(|property| &property.value)
}
