//! The time of day in a cell.

use super::parser::{Parser, Start};
use crate::pattern::Field;
use crate::pattern::token::{Case, Length, Named, Token, fraction, name};
use crate::read::layout::fields::Clock;
use crate::read::shape::text::digit_run;
use crate::read::words::lookup::Word;
use crate::read::words::meaning::{Meaning, UnitWord};

const PERIOD: Token = name(Named::Period, Length::Short);

impl Parser<'_> {
    pub(super) fn time(&mut self) -> bool {
        let mark = self.cursor.mark();
        let found = !self.has_time && self.clock().is_some();
        if !found {
            self.cursor.reset(mark);
        }
        self.has_time |= found;
        found
    }

    /// Whether the number here is an hour, rather than the last field of a date.
    pub(super) fn starts_time(&mut self) -> bool {
        let (mark, start) = (self.cursor.mark(), std::mem::replace(&mut self.start, Start::Time));
        let is_time = (1..=2).contains(&self.cursor.digits()) && self.clock().is_some();
        self.cursor.reset(mark);
        self.start = start;
        is_time
    }

    fn clock(&mut self) -> Option<()> {
        let period_before = self.period_before();
        if self.cursor.digits() == 0 {
            // "noon" is a time by itself.
            return period_before.filter(|clock| matches!(clock, Clock::Noon | Clock::Midnight)).map(drop);
        }
        if period_before.is_none() && self.compact_time() {
            return Some(());
        }
        // In ISO 8601, `T08.25` is a quarter past eight, though people mean 08:25.
        let after_t = self.cursor.rest().strip_prefix("00.00").filter(|_| self.cursor.before().ends_with("0T"));
        if after_t.is_some_and(|rest| !rest.starts_with(".00")) {
            return None;
        }
        let hour = self.cursor.short_number(Field::Hour)?;
        let has_minutes = self.after_marks() || self.after_units();
        let says_hours = |word: Word| word.means(Meaning::OClock) || has_minutes && word.means(Meaning::Hours);
        let says_oclock = self.cursor.eat_word(&says_hours).is_some();
        let has_period = period_before.is_some() || self.period_after(has_minutes, says_oclock);
        if has_period && let Token::Number(number) = &mut self.cursor.tokens[hour] {
            number.field = Field::Hour12;
        }
        // In German, "am 3. März" is no time.
        (has_minutes || says_oclock || has_period && period_before.is_none()).then_some(())
    }

    /// `T1030`, `103000`, and `1030` where it can be nothing else.
    fn compact_time(&mut self) -> bool {
        let (digits, before) = (self.cursor.digits(), self.cursor.before());
        let after = &self.cursor.rest()[digits..];
        let is_marked = before.ends_with(['T', 't']) && !before[..before.len() - 1].ends_with(char::is_alphabetic);
        let is_time = match digits {
            2 if after.starts_with('-') => is_marked && !after.starts_with("-00-00"),
            2 => is_marked && (after.is_empty() || after.starts_with(['Z', 'z', '+'])),
            // The start of another date.
            4 if !is_marked && after.starts_with(['-', '/']) && digit_run(&after[1..]) <= 2 => false,
            4 => {
                is_marked
                    || self.is_numeric && (before.ends_with([' ', '_']) || before == "00000000:")
                    || after.trim_start().starts_with(['Z', 'h', 'U'])
            }
            6 => is_marked || self.is_numeric,
            _ => false,
        };
        if !is_time || !self.has_date || self.parsed.lacks_year {
            return false;
        }
        for field in [Field::Hour, Field::Minute, Field::Second].into_iter().take(digits / 2) {
            self.cursor.number(field, 2);
        }
        if digits == 6 {
            self.fraction();
        }
        self.cursor.eat_word(&|word| word.means(Meaning::OClock) || word.means(Meaning::Hours));
        true
    }

    /// The minutes and seconds of `10:30:00`, `10.30` or a file name's `10-30-00`.
    fn after_marks(&mut self) -> bool {
        let rest = self.cursor.rest();
        // In `17/03/2021 -12.50` it is an amount.
        let is_negative = self.cursor.before().trim_end_matches('0').ends_with(" -");
        let may_be_dotted = (self.has_date || self.start == Start::Time) && !is_negative;
        let mark = match rest.as_bytes() {
            [b':', b'0', ..] => ":",
            [b'.', b'0', b'0', ..] if may_be_dotted => ".",
            [b'-' | b'_', b'0', b'0', second, b'0', b'0', ..] if self.has_date && *second == rest.as_bytes()[0] => {
                &rest[..1]
            }
            _ => return false,
        };
        let mut field = |field| {
            self.cursor.attempt(|cursor| {
                cursor.eat(mark).filter(|_| mark == ":" || cursor.digits() == 2)?;
                cursor.short_number(field)
            })
        };
        if field(Field::Minute).is_none() {
            return false;
        }
        if field(Field::Second).is_some() {
            self.fraction();
        }
        true
    }

    /// The rest of `14h40`, `1 h 31 min 20 s` or `21時40分`.
    fn after_units(&mut self) -> bool {
        let is = |unit| move |word: Word| word.means(Meaning::Unit(unit));
        if self.cursor.eat_word(&is(UnitWord::Hour)).is_none() {
            return false;
        }
        let is_last_part = self.has_date;
        for (field, unit) in [(Field::Minute, UnitWord::Minute), (Field::Second, UnitWord::Second)] {
            let has_unit = self.cursor.attempt(|cursor| {
                cursor.attempt(|cursor| cursor.eat(".").filter(|_| cursor.rest().starts_with(' ')));
                // In "14h 5 mai 2020", the 5 is the day.
                let is_apart = cursor.spaces();
                cursor.short_number(field)?;
                if field == Field::Second && cursor.rest().starts_with(".0") {
                    cursor.literal(1);
                    cursor.push(fraction(cursor.digits().min(9) as u8), cursor.digits());
                }
                let has_unit = cursor.eat_word(&is(unit)).is_some();
                (has_unit || !is_apart || is_last_part).then_some(has_unit)
            });
            if has_unit != Some(true) {
                break;
            }
        }
        true
    }

    pub(super) fn fraction(&mut self) {
        let rest = self.cursor.rest();
        let digits = rest.get(1..).map_or(0, digit_run);
        let is_fraction = match rest.as_bytes().first() {
            Some(b'.') => digits > 0,
            // Before the date is complete, a comma may lead to its next field.
            Some(b',') => digits > 0 && (self.has_date && !self.parsed.lacks_year || digits == 3),
            // SQL Server's milliseconds.
            Some(b':') => digits == 3,
            _ => false,
        };
        if is_fraction {
            self.cursor.literal(1);
            self.cursor.push(fraction(digits.min(9) as u8), digits);
        }
    }

    fn push_period(&mut self, length: usize) {
        let is_lower = self.cursor.rest().starts_with(|char: char| char.is_ascii_lowercase());
        self.cursor.name(PERIOD.cased(if is_lower { Case::Lower } else { Case::Usual }), length);
    }

    fn period_before(&mut self) -> Option<Clock> {
        let (length, word) = self.cursor.word_where(&|word| word.period().is_some())?;
        let (text, after) = self.cursor.rest().split_at(length);
        // `à`, `de` and `em` lead to a time in French, Spanish and Portuguese; Hungarian's `de.` has a dot.
        if length == 1 || word.means(Meaning::Joiner) && !text.eq_ignore_ascii_case("am") && !after.starts_with('.') {
            return None;
        }
        self.push_period(length);
        if !matches!(word.period(), Some(Clock::Noon | Clock::Midnight)) || self.cursor.rest().starts_with('0') {
            self.cursor.spaces();
        }
        word.period()
    }

    fn period_after(&mut self, has_minutes: bool, says_oclock: bool) -> bool {
        let mark = self.cursor.mark();
        if has_minutes {
            self.cursor.eat(".");
        }
        let is_apart = self.cursor.spaces();
        let found = self.cursor.word_where(&|word| word.period().is_some()).filter(|&(length, word)| {
            let could_lead_on = word.means(Meaning::Joiner) && is_apart && !self.has_date;
            let (text, after) = self.cursor.rest().split_at(length);
            // In "20. 1. 13 PM 1:31", the period belongs to the time after it.
            let has_own_time = !has_minutes && after.trim_start().trim_start_matches('0').starts_with(":0");
            // A lone `P` after a time with seconds is more likely a military zone.
            let may_be_zone = self.cursor.is_lone_capital() && self.cursor.before().contains(":00:00");
            !has_own_time && !may_be_zone && (!could_lead_on || !says_oclock && text.eq_ignore_ascii_case("am"))
        });
        match found {
            Some((length, _)) => self.push_period(length),
            None => self.cursor.reset(mark),
        }
        found.is_some()
    }
}
