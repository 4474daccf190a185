//! A date with its month's name.

use super::parser::{DateForm, ParsedShape, Parser};
use crate::pattern::Field;
use crate::pattern::token::{Length, Named, name};
use crate::read::evidence::tally::{DOTTED_NAMED_MONTH, NAMED_MONTH};
use crate::read::flag::problem::Problem;
use crate::read::words::lookup::{MonthName, Word};
use crate::read::words::meaning::Meaning;

impl Parser<'_> {
    /// What parts the fields around a month's name: marks, an ordinal's ending, and words such as "of".
    fn gap(&mut self, before_year: bool) -> String {
        let start = self.cursor.mark();
        loop {
            let (before, rest) = (self.cursor.before(), self.cursor.rest());
            let is_ending = before.ends_with('0') || ["0-", "0:", "0."].iter().any(|end| before.ends_with(end));
            // "Jan 5 at 10" has no year, so few words may lead to one.
            let leads_on = |word: Word, text: &str| {
                if before_year {
                    ["de", "del", "of"].iter().any(|it| it.eq_ignore_ascii_case(text)) || word.means(Meaning::CommonEra)
                } else {
                    word.means(Meaning::Joiner) || word.means(Meaning::Suffix)
                }
            };
            let is_filler = |word: Word, text: &str| {
                word.month(self.locale).is_none() && (is_ending && word.means(Meaning::Ordinal) || leads_on(word, text))
            };
            let has_swedish_ending = before.ends_with('0') && (rest.starts_with(":e") || rest.starts_with(":a"));
            match self.cursor.word() {
                Some((length, word)) if is_filler(word, &rest[..length]) => self.cursor.literal(length),
                _ if has_swedish_ending => self.cursor.literal(1),
                _ if self.cursor.spaces() || self.cursor.eat(",./-_'°").is_some() => {}
                _ => return self.cursor.since(start).chars().filter(|char| "-/_' ".contains(*char)).collect(),
            }
        }
    }

    fn month_name(&mut self) -> Option<MonthName> {
        let locale = self.locale;
        let (length, word) = self.cursor.word_where(&|word| word.month(locale).is_some())?;
        let month = word.month(locale)?;
        let is_full = month.is_full && !(month.is_short && length <= 3);
        self.cursor.name(name(Named::Month, if is_full { Length::Full } else { Length::Short }), length);
        Some(month)
    }

    /// The next number of a date with a month's name, and the gap before it. Passes nothing if that number is a time.
    fn next_number(&mut self, is_year: bool, lengths: &[u8]) -> Option<((usize, u8), String)> {
        let mark = self.cursor.mark();
        let gap = self.gap(is_year);
        // SAS and Apache put a colon after the year, in a date that starts with its day and has no spaces.
        let joined = self.cursor.before().rsplit([' ', ',', '[']).next().unwrap_or_default();
        let may_be_hour = joined.is_empty()
            || self.cursor.rest().trim_start_matches('0').starts_with(':')
                && !(joined.starts_with('0') && joined.contains(char::is_alphabetic));
        let is_time = may_be_hour && self.starts_time();
        let found = self.any_number().filter(|(_, length)| !is_time && lengths.contains(length));
        if found.is_none() {
            self.cursor.reset(mark);
        }
        found.map(|number| (number, gap))
    }

    pub(super) fn with_month_name(&mut self) -> Option<Result<ParsedShape, Problem>> {
        let first = self.any_number().map(|number| (number, self.gap(false)));
        // 2004 10 Apr
        let early_day =
            if matches!(first, Some(((_, 4), _))) { self.any_number().map(|day| (day, self.gap(false))) } else { None };
        let is_dotted = self.cursor.before().trim_end().ends_with("0.");
        let month = self.month_name()?;
        let mut parsed = ParsedShape { month_is_either: month.is_short && month.is_full, ..ParsedShape::default() };
        let (day, year) = match first {
            Some(_) if matches!(early_day, Some(((_, 3..), _))) => return None,
            Some((year @ (_, 4), _)) => {
                (early_day.or_else(|| self.next_number(false, &[1, 2])), Some((year, String::new())))
            }
            Some(((_, ..=2), _)) => (first.clone(), self.next_number(true, &[2, 4])),
            Some(_) => return None,
            // Jan022010
            None if self.cursor.digits() == 6 => {
                self.cursor.number(Field::Day, 2);
                self.cursor.number(Field::Year, 4);
                return Some(Ok(parsed));
            }
            None => match self.next_number(false, &[1, 2]) {
                Some(day) => (Some(day), self.next_number(true, &[2, 4])),
                None => (None, Some(self.next_number(true, &[4])?)),
            },
        };
        if let (Some((day, day_gap)), Some((year @ (_, 2), year_gap))) = (&day, &year) {
            // "Jan 5-10" is a range of days.
            if year_gap.contains(['-', '/']) && !day_gap.contains(['-', '/']) && first.is_none() {
                return Some(Err(Problem::NoYear));
            }
            if first.is_some() && day.1 == 2 && !year_gap.contains('\'') {
                if month.is_only_in("hu") {
                    self.assign(&[(Field::Year, *day), (Field::Day, *year)]);
                    return Some(Ok(parsed));
                }
                let may_be_hungarian = is_dotted && month.is_in("hu") && self.cursor.rest().starts_with('.');
                let group = if may_be_hungarian { DOTTED_NAMED_MONTH } else { NAMED_MONTH };
                parsed.date = DateForm::YearAtEitherEnd { group, first: day.0, last: year.0 };
            }
        }
        // The ending of a day that comes last: "Jan 5th", "2020. január 5-én".
        if day.as_ref().is_some_and(|(day, _)| day.0 + 1 == self.cursor.tokens.len()) {
            self.cursor.attempt(|cursor| {
                cursor.eat("-");
                cursor.word_where(&|word| word.means(Meaning::Ordinal)).map(|(length, _)| cursor.literal(length))
            });
        }
        day.iter().for_each(|(day, _)| self.assign(&[(Field::Day, *day)]));
        year.iter().for_each(|(year, _)| self.assign(&[(Field::Year, *year)]));
        let date = if day.is_some() { parsed.date } else { DateForm::MonthOnly };
        Some(Ok(ParsedShape { date, lacks_year: year.is_none(), ..parsed }))
    }
}
