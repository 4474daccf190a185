//! Every word of every language in one sorted list, spelled without case, accents or dots.

use super::meaning::Meaning;
use super::spellings;
use crate::read::layout::fields::Clock;
use crate::read::shape::text::plain_char;
use crate::time::{Locale, Names};
use std::sync::LazyLock;

const START: usize = 16;

pub struct Entry {
    pub key: Box<str>,
    /// The key's first bytes, so that a search need not fetch it.
    start: [u8; START],
    pub meaning: Meaning,
    /// One bit, by the language's place in the locale table.
    pub language: u64,
    pub is_full: bool,
}

impl Entry {
    /// The key's byte at `index`, or 0 past its end.
    #[inline]
    pub fn byte(&self, index: usize) -> u8 {
        self.start.get(index).or_else(|| self.key.as_bytes().get(index)).copied().unwrap_or(0)
    }

    /// It sorts as the start of the key does.
    fn rank(&self) -> u128 {
        u128::from_be_bytes(self.start)
    }
}

fn start_of(key: &str) -> [u8; START] {
    let (mut start, length) = ([0; START], key.len().min(START));
    start[..length].copy_from_slice(&key.as_bytes()[..length]);
    start
}

pub struct Lexicon {
    /// Sorted by key, so that the names that a word is the start of follow it.
    pub entries: Vec<Entry>,
    languages: Vec<&'static str>,
    /// Its bit, which every month's name is checked against.
    pub croatian: u64,
}

pub const ENGLISH: u64 = 1;

pub static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon { entries: Vec::new(), languages: Vec::new(), croatian: 0 };
    for locale in Locale::all() {
        // The table has each language's regions just after it.
        if lexicon.languages.last() != Some(&locale.language()) {
            lexicon.languages.push(locale.language());
        }
        lexicon.add_locale(locale, 1 << (lexicon.languages.len() - 1));
    }
    for (lists, meaning) in
        [(spellings::MONTHS, Meaning::Month as fn(u8) -> Meaning), (spellings::WEEKDAYS, Meaning::Weekday)]
    {
        for (language, list) in lists {
            let (language, mut words) = (lexicon.bit(language), list.split(' '));
            while let Some((name, Ok(number))) = words.next().zip(words.next().map(str::parse)) {
                lexicon.add(name, meaning(number), language, name.chars().count() > 4);
            }
        }
    }
    for (meaning, list) in spellings::OTHERS {
        list.split_whitespace().for_each(|word| lexicon.add(&word.replace('_', " "), *meaning, 0, false));
    }
    lexicon.croatian = lexicon.bit("hr");
    lexicon.entries.sort_unstable_by(|a, b| a.rank().cmp(&b.rank()).then_with(|| a.key.cmp(&b.key)));
    lexicon
});

impl Lexicon {
    pub fn bit(&self, language: &str) -> u64 {
        self.languages.iter().position(|&other| other == language).map_or(0, |place| 1 << place)
    }

    /// Whether a word of ASCII letters is a month or a weekday.
    pub fn has_name(&self, word: &str) -> bool {
        let rank = u128::from_be_bytes(start_of(word).map(|byte| byte.to_ascii_lowercase()));
        let from = self.entries[self.entries.partition_point(|entry| entry.rank() < rank)..].iter();
        from.take_while(|entry| entry.rank() == rank).any(|entry| {
            matches!(entry.meaning, Meaning::Month(_) | Meaning::Weekday(_)) && entry.key.eq_ignore_ascii_case(word)
        })
    }

    fn add_locale(&mut self, locale: Locale, language: u64) {
        use Names::*;
        for list in [Months, MonthsAlone, ShortMonths, ShortMonthsAlone] {
            // In Morocco `jui.` is June, but anyone else who cuts names to three letters may mean July.
            for (month, name) in (1..).zip(locale.own_names(list)).filter(|(_, name)| *name != "jui.") {
                let is_full = matches!(list, Months | MonthsAlone);
                // Catalan's names come with an "of", and Hebrew joins its "in" to them.
                self.add(without_of(name), Meaning::Month(month), language, is_full);
                if locale.language() == "he" {
                    self.add(&format!("ב{name}"), Meaning::Month(month), language, is_full);
                }
            }
        }
        for list in [Weekdays, WeekdaysAlone, ShortWeekdays, ShortWeekdaysAlone, ShortestWeekdays] {
            for (day, name) in (1..).zip(locale.own_names(list)) {
                self.add(name, Meaning::Weekday(day), language, matches!(list, Weekdays | WeekdaysAlone));
            }
        }
        for (clock, name) in [Clock::Am, Clock::Pm].into_iter().zip(locale.own_names(DayPeriods)) {
            // Vietnam uses the 24-hour clock, and its `SA` and `CH` are a weekday and a country elsewhere.
            if locale.language() == "vi" {
                break;
            }
            self.add(name, Meaning::Period(clock), language, false);
        }
        locale.own_names(JoiningWords).for_each(|word| self.add(word, Meaning::Joiner, language, false));
    }

    fn add(&mut self, name: &str, meaning: Meaning, language: u64, is_full: bool) {
        if name.bytes().any(|byte| byte.is_ascii_digit()) {
            return;
        }
        let (mut key, mut after_connector) = (String::with_capacity(name.len()), false);
        for char in name.chars().filter_map(plain_char) {
            if is_connector(char) {
                after_connector = !key.is_empty();
            } else {
                key.extend(std::mem::take(&mut after_connector).then_some('-'));
                key.extend(fold(char));
            }
        }
        for key in key.bytes().any(|byte| byte == b'-').then(|| key.replace('-', "")).into_iter().chain([key]) {
            self.entries.push(Entry { start: start_of(&key), key: key.into(), meaning, language, is_full });
        }
    }
}

/// `text` after the `de` or `d'` that it starts with, if it does.
pub fn without_of(text: &str) -> &str {
    ["de ", "d'", "d’"].iter().find_map(|of| text.strip_prefix(of)).unwrap_or(text)
}

/// What may stand between the parts of one word: `a. m.`, `segunda-feira`, `пʼятниця`.
pub fn is_connector(char: char) -> bool {
    matches!(char, '.' | '-' | '\'' | 'ʼ') || char.is_whitespace()
}

pub fn is_letter(char: char) -> bool {
    char.is_alphabetic() && char != 'ʼ'
        || matches!(char, '\u{300}'..='\u{36f}' | '\u{93c}' | '\u{94d}' | '\u{e47}'..='\u{e4e}' | '׳' | '㍻'..='㍾' | '㋿')
}

/// Scripts that put no spaces between words.
pub fn is_unspaced(char: char) -> bool {
    char >= '\u{3000}' || ('\u{e00}'..='\u{e7f}').contains(&char)
}

/// A letter in lower case and without its accent; nothing for an accent alone.
#[inline]
pub fn fold(char: char) -> Option<char> {
    // Most of the word list's letters are ASCII, or these Cyrillic ones.
    if char.is_ascii() || matches!(char, 'а'..='и' | 'к'..='я') {
        Some(char.to_ascii_lowercase())
    } else {
        fold_other(char)
    }
}

fn fold_other(char: char) -> Option<char> {
    const ACCENTED: &str = "āēģīķļņūėįųàáâãäåăąçćčďđèéêëęěğìíîïıľĺłñńňòóôõöøőřŕśšşșťţțùúûüůűýÿźżžάέήίϊΐόύϋώςйёї";
    const PLAIN: &str = "aegiklnueiuaaaaaaaacccddeeeeeegiiiiilllnnnooooooorrsssstttuuuuuuyyzzzαεηιιιουυωσиеі";
    // Past Cyrillic, only Vietnamese has letter case among our languages.
    if char > '\u{4ff}' && !('\u{1e00}'..'\u{1f00}').contains(&char) {
        return Some(char);
    }
    let lower = char.to_lowercase().next().filter(|lower| !('\u{300}'..='\u{36f}').contains(lower))?;
    // Each of the accented letters is two bytes.
    ACCENTED.find(lower).map_or(Some(lower), |at| PLAIN.chars().nth(at / 2))
}
