//! What a column's name says about it.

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

/// Whether a column's name says that it holds dates.
pub fn names_a_date(name: &str) -> bool {
    let words = words(name);
    let says_so = |word: &String| {
        ["date", "datum", "fecha", "datetime", "timestamp", "epoch", "ts", "time", "when", "dob", "created", "updated"]
            .contains(&word.as_str())
    };
    let is_key = words.last().is_some_and(|last| ["id", "by", "no", "count", "ms", "seconds"].contains(&last.as_str()));
    (words.iter().any(says_so) && !is_key) || (words.len() > 1 && words.last().is_some_and(|last| last == "at"))
}
