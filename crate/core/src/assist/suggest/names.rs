//! What a column's name says about it.

pub use crate::read::words_of_name as words;

pub const DATE_WORDS: &str = "date day datum tag fecha data dato jour tarih дата 日付 日期";
pub const TIME_WORDS: &str = "time uhrzeit zeit heure hora ora tijd tid czas godzina saat время 時刻 時間 时间 시간";
pub const ZONE_WORDS: &str = "timezone zone offset tz utc gmt";

/// What is left of `name` without the words for its role, if it has any: `start` for `StartDate` or `Startdatum`.
pub fn subject(name: &str, roles: &[&str]) -> Option<String> {
    let words = words(name);
    let rest = |word: &String| {
        let stems = roles.iter().flat_map(|list| list.split(' ')).filter_map(|role| word.strip_suffix(role));
        stems.min_by_key(|stem| stem.len()).unwrap_or(word).to_owned()
    };
    Some(words.iter().map(rest).collect::<String>()).filter(|rest| *rest != words.concat())
}
