//! What a column's name says about it.

/// Words that are also the ends of longer ones, as in `orderdate` and `Buchungstag`.
const DATE_ENDINGS: &str =
    "date datum dato datetime timestamp fecha tag day tarih tarihi дата 日 日付 日期 日時 时间 時間 일 일자 날짜";
const DATE_WORDS: &str = "data dt dob ts time when epoch born birth created updated modified due paid posted expires expiry \
    deadline start end since until released shipped ordered valuta wertstellung fällig jour échéance päivä pvm dátum tanggal ngày";
/// A last word that makes the column something about dates, rather than dates: `created_by`, `date_id`.
const OTHER_ENDINGS: &str = "by count ms seconds update candidate mandate";
const IDENTIFIER_WORDS: &str = "id no nr num number nummer numero número code version ver rev revision build ref reference \
    sku invoice account acct part batch lot phone tel zip score size ip section chapter isbn blz";

/// `StartDate` and `start_date` are both `start` and `date`.
pub fn words_of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let is_gap = |character: char| !character.is_alphanumeric();
    spaced.to_lowercase().split(is_gap).filter(|word| !word.is_empty()).map(Into::into).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

pub fn names_a_date(name: &str) -> bool {
    let words = words_of_name(name);
    let Some((last, others)) = words.split_last() else { return false };
    let says_so = |word: &String| {
        let is_ending = |ending| word.ends_with(ending) && (word != "tag" || !others.is_empty());
        is_in(DATE_WORDS, word) || !is_in(OTHER_ENDINGS, word) && DATE_ENDINGS.split(' ').any(is_ending)
    };
    let is_other = is_in(OTHER_ENDINGS, last) || is_in(IDENTIFIER_WORDS, last);
    !is_other && words.iter().any(says_so) || !others.is_empty() && matches!(last.as_str(), "at" | "on" | "am")
}

pub fn names_an_identifier(name: &str) -> bool {
    let is_one = |word: &String| is_in(IDENTIFIER_WORDS, word) || word.ends_with("nummer") || word.ends_with("code");
    !names_a_date(name) && (name.contains('#') || words_of_name(name).iter().any(is_one))
}
