//! What a column's name says about it.

pub const DATE_WORDS: [&str; 12] =
    ["date", "day", "datum", "tag", "fecha", "data", "dato", "jour", "tarih", "дата", "日付", "日期"];
pub const TIME_WORDS: [&str; 16] = [
    "time",
    "uhrzeit",
    "zeit",
    "heure",
    "hora",
    "ora",
    "tijd",
    "tid",
    "czas",
    "godzina",
    "saat",
    "время",
    "時刻",
    "時間",
    "时间",
    "시간",
];
pub const ZONE_WORDS: [&str; 6] = ["timezone", "zone", "offset", "tz", "utc", "gmt"];

/// `StartDate` and `start_date` are both `start` and `date`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    spaced
        .to_lowercase()
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// What is left of `name` without the words for its role, if it has any: `start` for `StartDate` or `Startdatum`.
pub fn subject(name: &str, roles: &[&[&str]]) -> Option<String> {
    let words = words(name);
    let rest = |word: &String| {
        let stems = roles.iter().copied().flatten().filter_map(|role| word.strip_suffix(role));
        stems.min_by_key(|stem| stem.len()).unwrap_or(word).to_owned()
    };
    Some(words.iter().map(rest).collect::<String>()).filter(|rest| *rest != words.concat())
}

/// Whether a column's name says that it holds dates.
pub fn is_date_name(name: &str) -> bool {
    let words = words(name);
    let says_so = |word: &String| {
        ["date", "datum", "fecha", "datetime", "timestamp", "epoch", "ts", "time", "when", "dob", "created", "updated"]
            .contains(&word.as_str())
    };
    let is_key = words.last().is_some_and(|last| ["id", "by", "no", "count", "ms", "seconds"].contains(&last.as_str()));
    (words.iter().any(says_so) && !is_key) || (words.len() > 1 && words.last().is_some_and(|last| last == "at"))
}
