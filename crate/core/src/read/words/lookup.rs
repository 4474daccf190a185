//! The words of dates in every language, found whatever their case, accents or dots.

use super::lexicon::{ENGLISH, Entry, LEXICON, fold, is_connector};
pub use super::lexicon::{is_letter, is_unspaced, without_of};
use super::meaning::{Meaning, UnitWord};
use crate::pattern::Reign;
use crate::read::evidence::gathered::sign;
use crate::read::layout::fields::Clock;
use crate::read::shape::text::plain_char;
use crate::time::Locale;

/// A word of the lexicon, or the first three or more letters of a name.
#[derive(Clone, Copy)]
pub struct Word {
    exact: &'static [Entry],
    longer: &'static [Entry],
}

/// The longest word that `text` starts with and `accept` takes, with its length.
/// A `whole` word ends where the letters do.
pub fn longest(text: &str, whole: bool, accept: &dyn Fn(Word) -> bool) -> Option<(usize, Word)> {
    let (mut entries, mut key_length, mut letters) = (&LEXICON.entries[..], 0, 0);
    let (mut best, mut after_connector) = (None, false);
    for (at, char) in text.char_indices() {
        if !is_letter(char) {
            if at == 0 || !is_connector(char) {
                break;
            }
            after_connector = true;
            continue;
        }
        for key_char in std::mem::take(&mut after_connector).then_some('-').into_iter().chain(fold(char)) {
            for byte in key_char.encode_utf8(&mut [0; 4]).bytes() {
                let next = |entry: &Entry| entry.byte(key_length);
                entries = &entries[entries.partition_point(|entry| next(entry) < byte)..];
                entries = &entries[..entries.partition_point(|entry| next(entry) == byte)];
                key_length += 1;
            }
            letters += 1;
        }
        if entries.is_empty() {
            break;
        }
        let end = at + char.len_utf8();
        let ends_here = is_unspaced(char) || !text[end..].starts_with(|next| is_letter(next) && !is_unspaced(next));
        if whole && !ends_here {
            continue;
        }
        let (exact, longer) = entries.split_at(entries.partition_point(|entry| entry.key.len() == key_length));
        let word = Word { exact, longer: if letters >= 3 && !is_unspaced(char) { longer } else { &[] } };
        if accept(word) {
            best = Some((end, word));
        }
    }
    best
}

#[derive(Clone, Copy)]
pub struct MonthName {
    pub number: u8,
    /// The month that it means in Croatian, if that is another: `listopad` is October there, and November in Polish.
    pub croatian: Option<u8>,
    pub languages: u64,
    pub is_full: bool,
    pub is_short: bool,
}

impl MonthName {
    /// What the name shows of its column's language, as a [`sign`].
    pub fn sign(self) -> u8 {
        let croatian = LEXICON.croatian;
        match self.languages & croatian {
            _ if self.croatian.is_some() => 0,
            0 if self.is_only_in("th") => sign::THAI,
            0 => sign::NOT_CROATIAN,
            _ if self.languages == croatian => sign::CROATIAN,
            _ => 0,
        }
    }

    pub fn is_in(self, language: &str) -> bool {
        self.languages & LEXICON.bit(language) != 0
    }

    pub fn is_only_in(self, language: &str) -> bool {
        self.languages == LEXICON.bit(language)
    }
}

impl Word {
    /// Whether it means anything, rather than only starting a longer word.
    pub fn is_known(self) -> bool {
        !self.exact.is_empty() || self.longer.iter().any(|entry| entry.is_full)
    }

    pub fn means(self, meaning: Meaning) -> bool {
        self.exact.iter().any(|entry| entry.meaning == meaning)
    }

    pub fn period(self) -> Option<Clock> {
        self.exact.iter().find_map(|entry| if let Meaning::Period(clock) = entry.meaning { Some(clock) } else { None })
    }

    pub fn reign(self) -> Option<Reign> {
        self.exact.iter().find_map(|entry| if let Meaning::Reign(year) = entry.meaning { Some(year) } else { None })
    }

    /// A bit for each month or weekday that it names in these languages, or else is the start of.
    fn numbers(self, languages: u64, clipped: bool, number: fn(Meaning) -> Option<u8>) -> u16 {
        let bits = |entries: &[Entry], only_full: bool| {
            let wanted =
                entries.iter().filter(|entry| entry.language & languages != 0 && (entry.is_full || !only_full));
            wanted.filter_map(|entry| number(entry.meaning)).fold(0, |bits, number| bits | 1 << number)
        };
        match bits(self.exact, false) {
            0 if clipped => bits(self.longer, true),
            exact => exact,
        }
    }

    pub fn month(self, locale: Option<Locale>) -> Option<MonthName> {
        let number = |meaning| if let Meaning::Month(number) = meaning { Some(number) } else { None };
        let one = |languages, clipped| {
            let months = self.numbers(languages, clipped, number);
            months.is_power_of_two().then(|| months.trailing_zeros() as u8)
        };
        let croatian = LEXICON.croatian;
        // The start of a name in the locale's language gives way to a whole English one: `Mar` is not `marraskuu`.
        let is_english = one(ENGLISH, false).is_some();
        let asked = locale.and_then(|locale| one(LEXICON.bit(locale.language()), !is_english));
        let usual = || one(ENGLISH, false).or_else(|| one(!croatian, true));
        let month = asked.or_else(usual).or_else(|| one(croatian, true))?;
        let is_this_month = |entry: &&Entry| entry.meaning == Meaning::Month(month);
        let languages =
            self.exact.iter().chain(self.longer).filter(is_this_month).fold(0, |all, entry| all | entry.language);
        let is_in_english = self.exact.iter().filter(is_this_month).any(|entry| entry.language == ENGLISH);
        let home = if is_in_english { ENGLISH } else { u64::MAX };
        let forms = || self.exact.iter().filter(is_this_month).filter(|entry| entry.language & home != 0);
        let is_full = forms().any(|entry| entry.is_full);
        // Australia shortens neither June nor July, but other tools read them only as full names.
        let is_june_or_july = is_in_english && is_full && matches!(month, 6 | 7);
        Some(MonthName {
            number: month,
            croatian: one(croatian, true).filter(|&other| other != month && asked.is_none()),
            languages,
            is_full,
            is_short: !is_full || !is_june_or_july && forms().any(|entry| !entry.is_full),
        })
    }

    /// A bit for each weekday that it can mean beside a month's name from `month_languages` (zero if there is none).
    pub fn weekdays(self, month_languages: u64, locale: Option<Locale>) -> u8 {
        let number = |meaning| if let Meaning::Weekday(number) = meaning { Some(number) } else { None };
        let asked = locale.map_or(0, |locale| LEXICON.bit(locale.language()));
        let english = if month_languages == 0 { ENGLISH } else { month_languages & ENGLISH };
        let choices = [
            (asked, false),
            (english, false),
            (asked, true),
            (english, true),
            (month_languages, true),
            (u64::MAX, false),
            (u64::MAX, true),
        ];
        let mut days = choices.into_iter().map(|(languages, clipped)| self.numbers(languages, clipped, number));
        days.find(|&days| days != 0).unwrap_or(0) as u8
    }

    pub fn is_weekday_in(self, language: &str) -> bool {
        self.numbers(LEXICON.bit(language), true, |it| if let Meaning::Weekday(day) = it { Some(day) } else { None })
            != 0
    }

    pub fn is_full_weekday(self) -> bool {
        self.exact.iter().any(|entry| entry.is_full && matches!(entry.meaning, Meaning::Weekday(_)))
    }
}

/// The length of the ordinal suffix that `text` starts with, leaving a mark that the pattern wants next.
pub fn ordinal_length(text: &str, next: Option<char>) -> usize {
    let mark = usize::from(text.starts_with(['.', ':', '-']) && text.chars().next() != next);
    let is_suffix = |word: Word| word.means(Meaning::Ordinal) || word.means(Meaning::Unit(UnitWord::Day));
    longest(&text[mark..], false, &is_suffix)
        .map_or(mark * usize::from(text.starts_with('.')), |(length, _)| mark + length)
}

fn whole_word(name: &str) -> Option<Word> {
    let name: String = name.chars().filter_map(plain_char).collect();
    let name = name.trim().trim_end_matches('.');
    longest(name, true, &|_| true).filter(|(length, _)| *length == name.len()).map(|(_, word)| word)
}

/// `text` with each month or weekday such as `jANuaRy` written `January`, if it has any. No byte changes its place.
pub fn with_names_in_usual_case(text: &str) -> Option<String> {
    let mut changed = None::<String>;
    for word in text.split(|char: char| !char.is_alphabetic()).filter(|word| word.len() > 2) {
        let has = |case: fn(&u8) -> bool, from| word.as_bytes()[from..].iter().fold(false, |has, it| has | case(it));
        if has(u8::is_ascii_uppercase, 1) && has(u8::is_ascii_lowercase, 0) && word.is_ascii() && LEXICON.has_name(word)
        {
            let at = word.as_ptr().addr() - text.as_ptr().addr();
            let word = &mut changed.get_or_insert_with(|| text.to_owned())[at..at + word.len()];
            word.make_ascii_lowercase();
            word[..1].make_ascii_uppercase();
        }
    }
    changed
}

/// The month, from 1, that a name means in any language.
pub fn month_number(name: &str, locale: Option<Locale>) -> Option<u32> {
    Some(whole_word(name)?.month(locale)?.number.into())
}

/// The weekday, from Monday as 1, that a name means in any language, if it means just one.
pub fn weekday_number(name: &str, locale: Option<Locale>) -> Option<u32> {
    let days = whole_word(name)?.weekdays(0, locale);
    days.is_power_of_two().then(|| days.trailing_zeros())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Names;

    #[test]
    fn every_name_in_the_table_is_read_without_its_locale() {
        for locale in Locale::all() {
            let asked = (locale.language() == "hr").then_some(locale);
            for list in [Names::Months, Names::MonthsAlone, Names::ShortMonths, Names::ShortMonthsAlone] {
                for (month, name) in (1..)
                    .zip(locale.own_names(list))
                    .filter(|(_, name)| !name.contains(char::is_numeric) && *name != "jui.")
                {
                    assert_eq!(
                        month_number(&without_of(name).to_uppercase(), asked),
                        Some(month),
                        "{name} in {locale}"
                    );
                }
            }
            for (day, name) in (1..).zip(locale.own_names(Names::Weekdays)) {
                assert_eq!(weekday_number(name, None), Some(day), "{name} in {locale}");
            }
        }
    }

    #[test]
    fn only_names_in_mixed_case_are_rewritten() {
        let rewritten = with_names_in_usual_case("fRI, 17\u{2009}mAy 2024 9:00 pM Antarctica/McMurdo");
        assert_eq!(rewritten.as_deref(), Some("Fri, 17\u{2009}May 2024 9:00 pM Antarctica/McMurdo"));
        assert_eq!(with_names_in_usual_case("FRI 17 may 2024 ChST"), None);
    }

    #[test]
    fn an_english_name_beats_the_start_of_another() {
        assert_eq!(month_number("mar", None), Some(3));
        assert_eq!(month_number("mar", Locale::parse("fi").ok()), Some(3));
        assert_eq!(month_number("marr", Locale::parse("fi").ok()), Some(11));
        assert_eq!(month_number("jui", None), None);
    }
}
