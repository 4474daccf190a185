//! How an offered setting is spelled in a script or a message, and what its button says.

use crate::pattern::NamedFormat;
use crate::read::option_value::OptionKind;
use crate::read::options::{Naming, Setting};
use crate::time::Calendar;

fn quoted(text: &str) -> String {
    if text.contains('\'') {
        format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        format!("'{text}'")
    }
}

impl Setting {
    /// The value as a script spells it.
    pub fn literal(&self) -> String {
        let (kind, mut items) = self.items();
        if !matches!(kind, OptionKind::Bool | OptionKind::Int | OptionKind::Ints) {
            items.iter_mut().for_each(|item| *item = quoted(item));
        }
        match kind {
            OptionKind::Ints | OptionKind::Texts | OptionKind::Dates => format!("[{}]", items.join(", ")),
            _ => items.concat(),
        }
    }

    pub fn worded(&self, naming: Naming) -> String {
        match (naming, self) {
            (Naming::Python, Self::Swapped(true)) => "swapped=True".to_owned(),
            (Naming::Python, Self::Swapped(false)) => "swapped=False".to_owned(),
            (Naming::Python, _) => format!("{}={}", self.name(naming), self.literal()),
            _ => format!("{}: {}", self.name(naming), self.literal()),
        }
    }

    /// A few words for a button, such as "day first".
    pub fn label(&self) -> String {
        match self {
            Self::Order(order) => order.label().into(),
            Self::Formats(format) => {
                NamedFormat::find(format).map_or_else(|| format!("read as {format}"), |named| named.label.into())
            }
            Self::SourceZone(zone) => zone.to_string(),
            Self::TwoDigitYearMax(last) => format!("years {} to {last}", last - 99),
            Self::Disambiguation(choice) => format!("the {} time", choice.name()),
            Self::Locale(locale) => format!("locale {locale}"),
            Self::NotAfter(date) => format!("not after {date}"),
            Self::Years([1, 9999]) => "accept any year".into(),
            Self::Years([first, last]) => format!("accept the years {first} to {last}"),
            Self::Calendar(Calendar::Gregorian) => "Gregorian years".into(),
            Self::Calendar(calendar) => format!("{} calendar", calendar.name()),
            Self::Swapped(true) => "swap day and month back".into(),
            Self::Swapped(false) => "keep them as written".into(),
            Self::Range(part) => format!("keep the {}", part.name()),
            Self::NullDates(days) => match &days[..] {
                [day] => format!("blank {day}"),
                _ => format!("blank these {} dates", days.len()),
            },
        }
    }
}
