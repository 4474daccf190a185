//! The date in a cell: in numbers, or with the units of Chinese, Japanese and Korean.

use super::parser::{DateForm, ParsedShape, Parser};
use crate::pattern::token::{Length, Named, Token, fraction, last_digits, name, number};
use crate::pattern::{Field, Form, WeekRule};
use crate::read::evidence::tally::SEPARATORS;
use crate::read::flag::problem::Problem;
use crate::read::shape::text::digit_run;
use crate::read::words::meaning::{Meaning, UnitWord};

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
            Self::with_leading_units,
            Self::with_month_name,
            Self::two_numbers,
        ];
        let mark = self.cursor.mark();
        for (index, form) in forms.into_iter().enumerate() {
            if let Some(parsed) = form(self) {
                (self.parsed, self.has_date, self.is_numeric) = (parsed?, true, index < 3);
                return Ok(true);
            }
            self.cursor.reset(mark);
        }
        Ok(false)
    }

    /// The year that `ctime` puts after the time.
    pub(super) fn late_year(&mut self) -> bool {
        let is_apart = self.cursor.before().ends_with(char::is_whitespace);
        let awaits_year = self.parsed.lacks_year && self.parsed.date == DateForm::Fixed && self.has_time;
        let is_year = awaits_year && is_apart && self.cursor.digits() == 4;
        if is_year {
            self.cursor.number(Field::Year, 4);
            self.parsed.lacks_year = false;
        }
        is_year
    }

    fn compact(&mut self) -> Option<Result<ParsedShape, Problem>> {
        let (digits, place) = (self.cursor.digits(), self.cursor.tokens.len());
        if !matches!(digits, 6..=8 | 12 | 14 | 17) || digits > 8 && self.has_time {
            return None;
        }
        if digits == 7 && self.is_minguo {
            self.cursor.push(last_digits(Field::Year, 3), 3);
            self.cursor.number(Field::Month, 2);
            self.cursor.number(Field::Day, 2);
            return Some(Ok(ParsedShape::default()));
        }
        self.cursor.number(Field::Year, if digits == 6 { 2 } else { 4 });
        if digits == 7 {
            self.cursor.number(Field::DayOfYear, 3);
            let form = Some(Form::IsoOrdinal);
            return Some(Ok(ParsedShape { date: DateForm::Ordinal, is_iso: true, form, ..ParsedShape::default() }));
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
        Some(Ok(ParsedShape { date, is_iso: digits == 8, ..ParsedShape::default() }))
    }

    fn by_week_or_day_count(&mut self) -> Option<Result<ParsedShape, Problem>> {
        let rest = self.cursor.rest().strip_prefix("0000")?;
        let parsed = |form, date| {
            Some(Ok(ParsedShape { date, is_iso: date == DateForm::Fixed, form: Some(form), ..ParsedShape::default() }))
        };
        if rest.strip_prefix('-').is_some_and(|day| digit_run(day) == 3 && !day[3..].starts_with("-0")) {
            self.cursor.number(Field::Year, 4);
            self.cursor.literal(1);
            self.cursor.number(Field::DayOfYear, 3);
            return parsed(Form::IsoOrdinal, DateForm::Fixed);
        }
        self.cursor.number(Field::WeekYear(WeekRule::ISO), 4);
        let dash = self.cursor.eat("-");
        self.cursor.eat("Ww")?;
        let digits = self.cursor.digits();
        (digits == 2 || digits == 3 && dash.is_none()).then(|| self.cursor.number(Field::Week(WeekRule::ISO), 2))?;
        if digits == 2
            && self.cursor.attempt(|cursor| dash.and(cursor.eat("-")).filter(|_| cursor.digits() == 1)).is_none()
        {
            return parsed(Form::IsoWeek, DateForm::MonthOnly);
        }
        self.cursor.number(Field::Weekday(1, 1), 1);
        parsed(Form::IsoWeek, DateForm::Fixed)
    }

    /// One mark with any spaces around it, or spaces alone.
    fn separator(&mut self) -> Option<char> {
        let is_spaced = self.cursor.spaces();
        let mark = self.cursor.eat("/-._:\\");
        self.cursor.spaces();
        mark.or(is_spaced.then_some(' '))
    }

    /// A number whose field is not known yet: its token's place and its length.
    pub(super) fn any_number(&mut self) -> Option<(usize, u8)> {
        let digits = self.cursor.digits();
        (digits > 0).then(|| (self.cursor.number(Field::Day, digits), digits as u8))
    }

    pub(super) fn assign(&mut self, fields: &[(Field, (usize, u8))]) {
        for &(field, (place, length)) in fields {
            self.cursor.tokens[place] = token_for(field, length.into(), false);
        }
    }

    fn three_numbers(&mut self) -> Option<Result<ParsedShape, Problem>> {
        let start = self.cursor.mark();
        let reign = self.reign();
        // JavaScript's and Temporal's six-digit year.
        if self.cursor.rest().starts_with("+000000-00-00") {
            self.cursor.literal(1);
        }
        let (first, mark, second) = (self.any_number()?, self.separator()?, self.any_number()?);
        // Quicken writes 3/17'23.
        let second_mark = if mark == '/' && self.cursor.rest().starts_with('\'') { mark } else { self.separator()? };
        self.cursor.eat("'");
        if self.cursor.before().ends_with(char::is_whitespace) && self.starts_time() {
            return None;
        }
        let last = self.any_number()?;
        let text = self.cursor.since(start);
        match (first.1, second.1, last.1) {
            (6, ..) if text == "+000000-00-00" => {
                self.assign(&[(Field::Year, first), (Field::Month, second), (Field::Day, last)]);
                return Some(Ok(ParsedShape { is_iso: true, ..ParsedShape::default() }));
            }
            (4, ..=2, ..=2) | (3, ..=2, ..=2) if !reign && mark == second_mark && (first.1 == 4 || self.is_minguo) => {
                self.assign(&[(Field::Year, first), (Field::Month, second), (Field::Day, last)]);
                return Some(Ok(ParsedShape { is_iso: text == "0000-00-00", ..ParsedShape::default() }));
            }
            (..=3, ..=2, ..=2) if reign && mark == second_mark => {
                self.assign(&[(Field::Month, second), (Field::Day, last)]);
                self.cursor.tokens[first.0] = number(Field::Year, 1);
                return Some(Ok(ParsedShape { form: Some(Form::Era), ..ParsedShape::default() }));
            }
            (..=2, ..=2, _) if !reign => {}
            _ => return None,
        }
        // Scandinavians write 24/12-2020 and 24/12 2020.
        let group = SEPARATORS.iter().position(|it| it.starts_with(mark)).filter(|_| {
            mark == second_mark || last.1 == 4 && matches!((mark, second_mark), ('/', '-' | ' ') | ('.', ' '))
        })?;
        let is_version = last.1 == 1 && mark == '.' && !text.contains(' ') && self.cursor.rest().is_empty();
        // `10.12.20.15:22` is an address, and `01.02.13.14.15` a phone number.
        let goes_on = last.1 <= 2 && mark == '.' && self.cursor.rest().starts_with(".0");
        if is_version || goes_on || !matches!(last.1, 1 | 2 | 4) {
            return Some(Err(Problem::YearDigits));
        }
        let date =
            DateForm::Unordered { group, places: [first.0, second.0, last.0], lengths: [first.1, second.1, last.1] };
        Some(Ok(ParsedShape { date, ..ParsedShape::default() }))
    }

    /// A date that lacks its day or its year.
    fn two_numbers(&mut self) -> Option<Result<ParsedShape, Problem>> {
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
        Some(Ok(ParsedShape { date, lacks_year: date != DateForm::MonthOnly, ..ParsedShape::default() }))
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

    /// Vietnamese: `17 tháng 3, 2023` or `17 tháng 3 năm 2023`.
    fn with_leading_units(&mut self) -> Option<Result<ParsedShape, Problem>> {
        let cursor = &mut self.cursor;
        cursor.short_number(Field::Day)?;
        cursor.eat_word(&|word| word.means(Meaning::LeadingUnit(UnitWord::Month)))?;
        cursor.spaces();
        cursor.short_number(Field::Month)?;
        cursor.eat(",");
        cursor.eat_word(&|word| word.means(Meaning::LeadingUnit(UnitWord::Year)));
        cursor.spaces();
        (cursor.digits() == 4).then(|| cursor.number(Field::Year, 4))?;
        Some(Ok(ParsedShape::default()))
    }

    fn with_units(&mut self) -> Option<Result<ParsedShape, Problem>> {
        let reign = self.reign();
        let mut field = |token, digits: usize, unit| {
            self.cursor.attempt(|cursor| {
                cursor.spaces();
                let is_first_year = unit == UnitWord::Year && reign && cursor.rest().starts_with('元');
                let length = if is_first_year { '元'.len_utf8() } else { cursor.digits() };
                (1..=digits).contains(&length).then(|| cursor.push(token_for(token, length, reign), length))?;
                cursor.eat_word(&|word| word.means(Meaning::Unit(unit))).map(|()| length)
            })
        };
        let year = field(Field::Year, 4, UnitWord::Year);
        field(Field::Month, 2, UnitWord::Month)?;
        let day = field(Field::Day, 2, UnitWord::Day).or_else(|| {
            self.cursor.attempt(|cursor| cursor.short_number(Field::Day).filter(|_| !cursor.rest().starts_with(':')))
        });
        if !reign && (year == Some(1) || year == Some(3) && !self.is_minguo) {
            return Some(Err(Problem::YearDigits));
        }
        let date = if day.is_some() { DateForm::Fixed } else { DateForm::MonthOnly };
        let form = reign.then_some(Form::Era);
        Some(Ok(ParsedShape { date, lacks_year: year.is_none(), form, ..ParsedShape::default() }))
    }
}

fn token_for(field: Field, digits: usize, in_reign: bool) -> Token {
    match (field, digits) {
        (Field::Year, _) if in_reign => number(field, 1),
        (Field::Year, 2 | 3) => last_digits(field, digits as u8),
        _ => number(field, digits as u8),
    }
}
