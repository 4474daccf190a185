//! Which ways to cover an example are false, and which are only unlikely.

use super::cover::{Cover, Role};
use crate::time::{Abbreviation, Locale, Names, Zone};

/// What speaks against a reading of an example. Only the readings with the least are offered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Doubts {
    unexplained_letters: usize,
    pub oddities: usize,
    pub mixed_paddings: usize,
}

/// `None` for a cover that would write something false of other dates, such as one month's name for every month.
pub(super) fn doubts(cover: &Cover) -> Option<Doubts> {
    use Role::*;
    let has = |role| cover.has(role);
    let has_hour = has(Hour) || has(Hour12);
    let lowered: Vec<String> = cover.words.iter().map(|word| word.to_lowercase()).collect();
    let words: Vec<&str> = lowered.iter().map(String::as_str).collect();
    let is_false = cover.roles.is_empty()
        || has(Day) && has(Year) && !has(Month)
        || has(Period) != has(Hour12) && (has(Period) || !cover.words.is_empty())
        || has_hour && matches!(&words[..], [.., "a" | "p"] | [.., "a" | "p", "m"])
        || has(Unix) && cover.roles.len() > 1
        || words.iter().any(|word| says_something_of_a_date(word));
    let order: Vec<Role> = cover.roles.iter().copied().filter(|role| [Year, Month, Day].contains(role)).collect();
    let oddities = [
        has(Day) && !has(Month) && !has(Weekday),
        has_hour && !has(Minute) && !has(Period),
        has_hour && !has(Day) && (has(Month) || has(Year)),
        has(Hour12) && !has(Period),
        order.len() == 3 && order[1] == Year,
        order == [Year, Day, Month],
    ];
    let unexplained_letters = cover.words.iter().map(|word| word.chars().count()).sum();
    let oddities = oddities.iter().filter(|is_odd| **is_odd).count();
    (!is_false).then_some(Doubts { unexplained_letters, oddities, mixed_paddings: 0 })
}

/// Whether `word` names a month, a day, a half of the day or a zone in any language, and is not one that joins them.
fn says_something_of_a_date(word: &str) -> bool {
    use Names::*;
    // Some language has a weekday or month that looks like each of these.
    if ["t", "h", "m", "min", "s"].contains(&word) {
        return false;
    }
    let is_word = |name: &str| name.trim_end_matches('.').to_lowercase() == word;
    let is_in = |list| Locale::all().flat_map(|locale| locale.own_names(list)).any(is_word);
    let is_zone = Zone::parse_offset(word).is_some() || Abbreviation::find(word).is_some();
    let is_name = || [Months, ShortMonths, MonthsAlone, Weekdays, ShortWeekdays, DayPeriods].into_iter().any(is_in);
    let is_suffix = ["st", "nd", "rd", "th"].contains(&word);
    (is_zone || is_suffix || is_name()) && !is_in(JoiningWords)
}
