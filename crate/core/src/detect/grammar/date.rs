//! The date in a cell: in numbers, with a month's name, or with the units of Chinese, Japanese and Korean.

use super::{DateForm, Parser, Sketch};
use crate::detect::evidence::SEPARATORS;
use crate::detect::problem::Problem;
use crate::pattern::read::digit_run;
use crate::pattern::read::words::{Meaning, Unit, Word};
use crate::pattern::token::{Length, Named, Token, fraction, last_digits, name, number};
use crate::pattern::{Field, WeekRule};

impl Parser<'_> {
    pub(super) fn date(&mut self) -> Result<bool, Problem> {
        if self.has_date {
            return Ok(false);
        }
        let forms = [
            Self::compact,
            Self::by_week_or_day_count,
            Self::three_numbers,
            Self::with_units,
            Self::with_month_name,
            Self::two_numbers,
        ];
        let mark = self.cursor.mark();
        for (index, form) in forms.into_iter().enumerate() {
            if let Some(sketch) = form(self) {
                (self.sketch, self.has_date, self.is_numeric) = (sketch?, true, index < 3);
                return Ok(true);
            }
            self.cursor.reset(mark);
        }
        Ok(false)
    }

    /// The year that `ctime` puts after the time.
    pub(super) fn late_year(&mut self) -> bool {
        let is_apart = self.cursor.before().ends_with(char::is_whitespace);
        let is_year = self.sketch.lacks_year
            && self.sketch.date == DateForm::Fixed
            && self.has_time
            && is_apart
            && self.cursor.digits() == 4;
        if is_year {
            self.cursor.number(Field::Year, 4);
            self.sketch.lacks_year = false;
        }
        is_year
    }

    fn compact(&mut self) -> Option<Result<Sketch, Problem>> {
        let (digits, place) = (self.cursor.digits(), self.cursor.tokens.len());
        if !matches!(digits, 6..=8 | 12 | 14 | 17) || digits > 8 && self.has_time {
            return None;
        }
        self.cursor.number(Field::Year, if digits == 6 { 2 } else { 4 });
        if digits == 7 {
            self.cursor.number(Field::DayOfYear, 3);
            return Some(Ok(Sketch {
                date: DateForm::Ordinal,
                is_iso: true,
                name: Some("isoordinal"),
                ..Sketch::default()
            }));
        }
        let fields = [Field::Month, Field::Day, Field::Hour, Field::Minute, Field::Second];
        for field in fields.into_iter().take((digits.max(8) - 4) / 2) {
            self.cursor.number(field, 2);
        }
        match digits {
            14 => self.fraction(),
            17 => _ = self.cursor.push(fraction(3), 3),
            _ => {}
        }
        self.has_time |= digits > 8;
        // ISO's `T` vouches for any year.
        let is_certain = digits == 8 && self.cursor.rest().starts_with("T0");
        let date = if is_certain { DateForm::Fixed } else { DateForm::Compact { place, digits: digits as u8 } };
        Some(Ok(Sketch { date, is_iso: digits == 8, ..Sketch::default() }))
    }

    fn by_week_or_day_count(&mut self) -> Option<Result<Sketch, Problem>> {
        let rest = self.cursor.rest().strip_prefix("0000")?;
        let sketch = |name, date| {
            Some(Ok(Sketch { date, is_iso: date == DateForm::Fixed, name: Some(name), ..Sketch::default() }))
        };
        if rest.strip_prefix('-').is_some_and(|day| digit_run(day) == 3 && !day[3..].starts_with("-0")) {
            self.cursor.number(Field::Year, 4);
            self.cursor.literal(1);
            self.cursor.number(Field::DayOfYear, 3);
            return sketch("isoordinal", DateForm::Fixed);
        }
        self.cursor.number(Field::WeekYear(WeekRule::ISO), 4);
        let dash = self.cursor.eat("-");
        self.cursor.eat("Ww")?;
        let digits = self.cursor.digits();
        (digits == 2 || digits == 3 && dash.is_none()).then(|| self.cursor.number(Field::Week(WeekRule::ISO), 2))?;
        if digits == 2
            && self.cursor.attempt(|cursor| dash.and(cursor.eat("-")).filter(|_| cursor.digits() == 1)).is_none()
        {
            return sketch("isoweek", DateForm::MonthOnly);
        }
        self.cursor.number(Field::Weekday(1, 1), 1);
        sketch("isoweek", DateForm::Fixed)
    }

    /// One mark with any spaces around it, or spaces alone.
    fn separator(&mut self) -> Option<char> {
        let is_spaced = self.cursor.spaces();
        let mark = self.cursor.eat("/-._:\\");
        self.cursor.spaces();
        mark.or(is_spaced.then_some(' '))
    }

    /// A number whose field is not known yet: its token's place and its length.
    fn any_number(&mut self) -> Option<(usize, u8)> {
        let digits = self.cursor.digits();
        (digits > 0).then(|| (self.cursor.number(Field::Day, digits), digits as u8))
    }

    fn assign(&mut self, fields: &[(Field, (usize, u8))]) {
        for &(field, (place, length)) in fields {
            self.cursor.tokens[place] = token_for(field, length.into(), false);
        }
    }

    fn three_numbers(&mut self) -> Option<Result<Sketch, Problem>> {
        let start = self.cursor.mark();
        let reign = self.reign();
        // JavaScript's and Temporal's six-digit year.
        if self.cursor.rest().starts_with("+000000-00-00") {
            self.cursor.literal(1);
        }
        let (first, mark, second, second_mark) =
            (self.any_number()?, self.separator()?, self.any_number()?, self.separator()?);
        self.cursor.eat("'");
        if self.cursor.before().ends_with(char::is_whitespace) && self.starts_time() {
            return None;
        }
        let last = self.any_number()?;
        let text = self.cursor.since(start);
        match (first.1, second.1, last.1) {
            (6, ..) if text == "+000000-00-00" => {
                self.assign(&[(Field::Year, first), (Field::Month, second), (Field::Day, last)]);
                return Some(Ok(Sketch { is_iso: true, ..Sketch::default() }));
            }
            (4, ..=2, ..=2)
                if !reign && (mark == second_mark || mark != ':' && second_mark != ':' && second_mark != ' ') =>
            {
                self.assign(&[(Field::Year, first), (Field::Month, second), (Field::Day, last)]);
                return Some(Ok(Sketch { is_iso: text == "0000-00-00", ..Sketch::default() }));
            }
            (..=3, ..=2, ..=2) if reign && mark == second_mark => {
                self.assign(&[(Field::Month, second), (Field::Day, last)]);
                self.cursor.tokens[first.0] = number(Field::Year, 1);
                return Some(Ok(Sketch { name: Some("era"), ..Sketch::default() }));
            }
            (..=2, ..=2, _) if !reign => {}
            _ => return None,
        }
        // Scandinavians write 24/12-2020 and 24/12 2020.
        let group = SEPARATORS
            .iter()
            .position(|it| it.starts_with(mark))
            .filter(|_| mark == second_mark || last.1 == 4 && mark != ' ' && second_mark != ':')?;
        let is_version = last.1 == 1 && mark == '.' && !text.contains(' ') && self.cursor.rest().is_empty();
        if is_version || !matches!(last.1, 1 | 2 | 4) {
            return Some(Err(Problem::YearDigits));
        }
        let date =
            DateForm::Unordered { group, places: [first.0, second.0, last.0], lengths: [first.1, second.1, last.1] };
        Some(Ok(Sketch { date, ..Sketch::default() }))
    }

    /// A date that lacks its day or its year.
    fn two_numbers(&mut self) -> Option<Result<Sketch, Problem>> {
        let (first, mark, second) = (self.any_number()?, self.cursor.eat("/-.")?, self.any_number()?);
        let date = match (first.1, second.1) {
            (4, ..=2) | (..=2, 4) => {
                let (year, month) = if first.1 == 4 { (first, second) } else { (second, first) };
                self.assign(&[(Field::Year, year), (Field::Month, month)]);
                DateForm::MonthOnly
            }
            (..=2, ..=2) if mark != '.' || self.cursor.eat(".").is_some() && self.cursor.digits() == 0 => {
                let group = SEPARATORS.iter().position(|it| it.starts_with(mark))?;
                DateForm::Unordered { group, places: [first.0, second.0, 0], lengths: [first.1, second.1, 0] }
            }
            _ => return None,
        };
        Some(Ok(Sketch { date, lacks_year: date != DateForm::MonthOnly, ..Sketch::default() }))
    }

    fn reign(&mut self) -> bool {
        let found = self.cursor.word_where(&|word| word.reign().is_some());
        // An initial counts only as a capital, hard against its year: H26.12.29.
        let rest = self.cursor.rest();
        let found = found
            .filter(|&(length, _)| length > 1 || rest.starts_with(char::is_uppercase) && rest[1..].starts_with('0'));
        found
            .map(|(length, _)| (self.cursor.push(name(Named::Reign, Length::Full), length), self.cursor.spaces()))
            .is_some()
    }

    fn with_units(&mut self) -> Option<Result<Sketch, Problem>> {
        let reign = self.reign();
        let mut field = |token, digits: usize, unit| {
            self.cursor.attempt(|cursor| {
                cursor.spaces();
                let length = if unit == Unit::Year && reign && cursor.rest().starts_with('元') {
                    '元'.len_utf8()
                } else {
                    cursor.digits()
                };
                (1..=digits).contains(&length).then(|| cursor.push(token_for(token, length, reign), length))?;
                cursor.eat_word(&|word| word.means(Meaning::Unit(unit))).map(|()| length)
            })
        };
        let year = field(Field::Year, 4, Unit::Year);
        field(Field::Month, 2, Unit::Month)?;
        let day = field(Field::Day, 2, Unit::Day).or_else(|| {
            self.cursor.attempt(|cursor| cursor.short_number(Field::Day).filter(|_| !cursor.rest().starts_with(':')))
        });
        if !reign && matches!(year, Some(1 | 3)) {
            return Some(Err(Problem::YearDigits));
        }
        let date = if day.is_some() { DateForm::Fixed } else { DateForm::MonthOnly };
        Some(Ok(Sketch { date, lacks_year: year.is_none(), name: reign.then_some("era"), ..Sketch::default() }))
    }

    /// What parts the fields around a month's name: marks, an ordinal's ending, and words such as "of".
    fn gap(&mut self, before_year: bool) -> String {
        let start = self.cursor.mark();
        loop {
            let (before, rest) = (self.cursor.before(), self.cursor.rest());
            let is_ending = before.ends_with('0') || ["0-", "0:", "0."].iter().any(|end| before.ends_with(end));
            // "Jan 5 at 10" has no year, so few words may lead to one.
            let leads_on = |word: Word, text: &str| {
                if before_year {
                    ["de", "del", "of"].iter().any(|it| it.eq_ignore_ascii_case(text))
                } else {
                    word.means(Meaning::Joiner) || word.means(Meaning::Suffix)
                }
            };
            match self.cursor.word() {
                Some((length, word))
                    if word.month(self.locale).is_none()
                        && (is_ending && word.means(Meaning::Ordinal) || leads_on(word, &rest[..length])) =>
                {
                    self.cursor.literal(length)
                }
                _ if before.ends_with('0') && (rest.starts_with(":e") || rest.starts_with(":a")) => {
                    self.cursor.literal(1)
                }
                _ if self.cursor.spaces() || self.cursor.eat(",./-_'°").is_some() => {}
                _ => return self.cursor.since(start).chars().filter(|char| "-/_' ".contains(*char)).collect(),
            }
        }
    }

    fn month_name(&mut self) -> Option<bool> {
        let locale = self.locale;
        let (length, word) = self.cursor.word_where(&|word| word.month(locale).is_some())?;
        let month = word.month(locale)?;
        let is_full = month.is_full && !(month.is_short && length <= 3);
        self.cursor.name(name(Named::Month, if is_full { Length::Full } else { Length::Short }), length);
        Some(month.is_short && month.is_full)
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

    fn with_month_name(&mut self) -> Option<Result<Sketch, Problem>> {
        let first = self.any_number().map(|number| (number, self.gap(false)));
        // 2004 10 Apr
        let early_day =
            if matches!(first, Some(((_, 4), _))) { self.any_number().map(|day| (day, self.gap(false))) } else { None };
        let month_is_either = self.month_name()?;
        let mut sketch = Sketch { month_is_either, ..Sketch::default() };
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
                return Some(Ok(sketch));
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
                sketch.date = DateForm::YearAtEitherEnd { first: day.0, last: year.0 };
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
        Some(Ok(Sketch {
            date: if day.is_some() { sketch.date } else { DateForm::MonthOnly },
            lacks_year: year.is_none(),
            ..sketch
        }))
    }
}

fn token_for(field: Field, digits: usize, in_reign: bool) -> Token {
    match (field, digits) {
        (Field::Year, _) if in_reign => number(field, 1),
        (Field::Year, 2) => last_digits(field, 2),
        _ => number(field, digits as u8),
    }
}
