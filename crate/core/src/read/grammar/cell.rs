//! A whole cell: its parts in any order, and what may stand between them.

use super::cursor::Cursor;
use super::numbers;
use super::parser::{DateForm, ParsedShape, Parser, Start};
use crate::pattern::Field;
use crate::pattern::token::{Length, Named, Token, last_digits, name};
use crate::read::flag::problem::Problem;
use crate::read::layout::fields::{ByteSpan, ZoneText};
use crate::read::layout::zone_text;
use crate::read::shape::text::run_length;
use crate::read::words::lookup::{Word, is_unspaced};
use crate::read::words::meaning::Meaning;
use crate::time::Locale;

pub fn parse(shape: &str, locale: Option<Locale>, is_minguo: bool) -> Result<ParsedShape, Problem> {
    if let Some(parsed) = numbers::parse(shape.trim()) {
        return parsed;
    }
    if starts_with_foreign_word(shape) {
        return Err(Problem::NotADate);
    }
    let attempt = |start| Parser { cursor: Cursor::new(shape), locale, is_minguo, start, ..Parser::default() }.cell();
    let is_whole = |parsed: &Result<ParsedShape, Problem>| {
        parsed.as_ref().is_ok_and(|it| !it.lacks_year && it.date != DateForm::MonthOnly)
    };
    let first = attempt(Start::Date);
    // Both other starts need a date after them, and so more digits than most free text has.
    if is_whole(&first) || shape.bytes().filter(|&byte| byte == b'0').count() < 3 {
        return first;
    }
    let other = attempt(if shape.trim_start().starts_with('0') { Start::Time } else { Start::Weekday });
    if is_whole(&other) { other } else { first }
}

/// Turns most free text away at the cost of one lookup.
fn starts_with_foreign_word(shape: &str) -> bool {
    let cursor = Cursor::new(shape);
    let may_be_zone = matches!(cursor.rest().as_bytes().first_chunk(), Some(b"UT" | b"GM" | b"Z " | b"ut" | b"gm"));
    cursor.rest().starts_with(char::is_alphabetic) && !may_be_zone && cursor.word().is_none()
}

impl Parser<'_> {
    fn cell(mut self) -> Result<ParsedShape, Problem> {
        let mut dangling = None;
        while !self.cursor.rest().is_empty() {
            let at = self.cursor.at;
            if self.cursor.spaces() {
            } else if self.is_zone_letter() {
                return Err(Problem::UnknownZone(ByteSpan::new(at, 1)));
            } else if self.part()? {
                dangling = None;
            } else if self.joiner() {
                dangling = dangling.or(Some(at));
            } else if self.weekday() {
                dangling = None;
            } else if !self.decoration() {
                let left_over = Problem::Unexpected(dangling.unwrap_or(at) as u8);
                return Err(if self.has_date || self.has_time { left_over } else { Problem::NotADate });
            }
        }
        match dangling {
            _ if !self.has_date => Err(if self.has_time { Problem::NoDate } else { Problem::NotADate }),
            Some(at) => Err(Problem::Unexpected(at as u8)),
            None if self.has_zone && !self.has_time => Err(Problem::OffsetWithoutTime),
            None => {
                let is_worded = |token: &Token| token.named().is_some() || matches!(token, Token::Zone(..));
                let is_iso = self.parsed.is_iso && !self.cursor.tokens.iter().any(is_worded);
                Ok(ParsedShape { tokens: self.cursor.tokens, is_iso, ..self.parsed })
            }
        }
    }

    /// A lone capital after a time may be a military zone, which must not pass for a word such as Polish `r.`
    fn is_zone_letter(&self) -> bool {
        self.has_time && self.has_date && self.cursor.is_lone_capital() && !self.cursor.rest().starts_with('Z')
    }

    fn part(&mut self) -> Result<bool, Problem> {
        let is_first = !(self.has_date || self.has_time || self.has_weekday);
        let start = self.start;
        Ok(match start {
            Start::Weekday if is_first && self.weekday() => true,
            Start::Time if is_first => self.time(),
            _ => self.date()? || self.zone() || self.time() || self.late_year(),
        })
    }

    fn zone(&mut self) -> bool {
        let found = (!self.has_zone).then(|| zone_text::scan(self.cursor.shape, self.cursor.at));
        let Some(found) = found.flatten() else { return false };
        let text = &self.cursor.shape[self.cursor.at..found.end];
        let ends_the_cell = found.end == self.cursor.shape.len();
        let is_zone = match (text.as_bytes()[0], self.has_time) {
            // A dash may also lead from the date to the time. XML's `2020-01-02-05:00` is a date with an offset.
            (b'-', false) => {
                let is_apart = self.cursor.before().ends_with(char::is_whitespace);
                self.has_date && (self.parsed.is_iso || is_apart) && text.len() <= 6 && ends_the_cell
            }
            (_, false) => found.is_certain && (self.has_date || !matches!(found.zone, ZoneText::Abbreviation { .. })),
            (_, true) => {
                let is_other_word = |word: Word| {
                    word.is_full_weekday()
                        || word.means(Meaning::CommonEra)
                        || word.month(self.locale).is_some() && !self.has_date
                        || text.len() > 2 && word.weekdays(0, self.locale) != 0
                        || word.means(Meaning::Joiner) && !self.has_date
                };
                found.is_certain || !self.cursor.word().is_some_and(|(_, word)| is_other_word(word))
            }
        };
        if !is_zone {
            return false;
        }
        self.cursor.literal(found.start - self.cursor.at);
        // Spelled out, `UTC` is right in every dialect, and the reader knows it for the zone after an hour.
        let follows_hour = self.cursor.tokens.iter().any(|token| token.field().is_some_and(Field::is_hour));
        let is_last = ends_the_cell || self.parsed.lacks_year && found.end == found.end_of_notes;
        let follows_letter = self.cursor.before().ends_with(char::is_alphabetic);
        if matches!(text, "UTC" | "GMT") && follows_hour && is_last && !follows_letter {
            self.cursor.literal(text.len());
            self.parsed.is_iso = false;
        } else {
            self.cursor.push(found.token, found.end - found.start);
        }
        // Notes with digits differ from cell to cell, so the zone's token must take them.
        let notes = &self.cursor.shape[found.end..found.end_of_notes];
        if notes.contains('0') {
            self.cursor.at = found.end_of_notes
        } else {
            self.cursor.literal(notes.len())
        }
        self.has_zone = true;
        true
    }

    fn weekday(&mut self) -> bool {
        let Some((length, word)) = self.cursor.word_where(&|word| word.weekdays(0, self.locale) != 0) else {
            return false;
        };
        let text = &self.cursor.rest()[..length];
        // After a time, a letter or two is more likely an unknown zone; and only Hungarian has single letters.
        let is_plausible = match text.chars().count() {
            _ if text.starts_with(is_unspaced) => true,
            // "Circa", and not Turkish `Ça`.
            _ if text.eq_ignore_ascii_case("ca") => false,
            1 => self.has_date && !self.has_time && self.cursor.before().trim_end().ends_with(','),
            2 => !(self.has_time && self.has_date),
            _ => true,
        };
        if self.has_weekday || !is_plausible {
            return false;
        }
        self.cursor
            .name(name(Named::Weekday, if word.is_full_weekday() { Length::Full } else { Length::Short }), length);
        self.has_weekday = true;
        true
    }

    /// A mark or word that must lead to another part.
    fn joiner(&mut self) -> bool {
        let rest = self.cursor.rest();
        let is_started = self.has_date || self.has_time || self.has_weekday;
        let is_code = |length: usize| !is_started && rest[..length].is_ascii() && rest[length..].starts_with('0');
        let only_joins = |word: Word| word.means(Meaning::Joiner) && !word.means(Meaning::Suffix);
        let length = match rest.as_bytes() {
            [b'T' | b't', b'0' | b' ', ..] if self.has_date && !self.has_time => 1,
            [b'-' | b'/' | b'_' | b':' | b'|' | b'@' | b';', ..] if is_started => 1,
            _ if is_started && rest.starts_with(['·', '•', '–']) => rest.ceil_char_boundary(1),
            _ => match self.cursor.word() {
                Some((length, word)) if only_joins(word) && length < rest.len() && !is_code(length) => length,
                _ => return false,
            },
        };
        self.cursor.literal(length);
        true
    }

    /// A mark or word that may stand anywhere, also last.
    fn decoration(&mut self) -> bool {
        let is_started = self.has_date || self.has_time || self.has_weekday || !self.cursor.tokens.is_empty();
        // `21 AD` is not 2021.
        let has_short_year = self.cursor.tokens.contains(&last_digits(Field::Year, 2));
        let is_era = |word: Word| word.means(Meaning::CommonEra) && !has_short_year;
        let is_mark = |char| "()[]\"'".contains(char) || is_started && ",.、。".contains(char);
        let length = match self.cursor.word() {
            Some((length, word)) if is_era(word) || self.has_date && word.means(Meaning::Suffix) => length,
            // A spreadsheet keeps `="2023-03-17"` as text.
            _ if self.cursor.tokens.is_empty() && self.cursor.rest().starts_with("=\"") => 2,
            _ => run_length(self.cursor.rest(), is_mark),
        };
        self.cursor.literal(length);
        length > 0
    }
}
