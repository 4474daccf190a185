//! One number as people write it: grouped, signed, bracketed, or beside a currency.

use super::number::Number;

/// A number's text, taken apart.
pub struct Figure<'a> {
    pub digits: &'a str,
    pub currency: &'a str,
    is_negative: bool,
    is_percentage: bool,
}

impl<'a> Figure<'a> {
    pub fn new(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let bracketed = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        let text = bracketed.unwrap_or(text);
        let is_digit = |character: char| character.is_ascii_digit();
        let (first, last) = (text.find(is_digit)?, text.rfind(is_digit)?);
        let starts_with_mark =
            text[..first].strip_suffix(['.', ',']).is_some_and(|before| !before.ends_with(char::is_alphabetic));
        let (before, after) = (&text[..first - usize::from(starts_with_mark)], &text[last + 1..]);
        // In `12.-` and `12,–` the dash stands for no cents.
        let after = after
            .strip_prefix(['.', ','])
            .filter(|rest| rest.starts_with(['-', '–', '—']))
            .map_or(after, |rest| rest.trim_start_matches(['-', '–', '—']));
        let is_minus = |character| matches!(character, '-' | '−');
        let is_sign =
            |character: char| is_minus(character) || character == '+' || character == '%' || character.is_whitespace();
        let currency = match (before.trim_matches(is_sign), after.trim_matches(is_sign)) {
            (currency, "" | ".") | ("", currency) if currency.is_empty() || is_currency(currency) => currency,
            _ => return None,
        };
        let count = |wanted: &dyn Fn(char) -> bool| {
            before.chars().chain(after.chars()).filter(|character| wanted(*character)).count()
        };
        let (minuses, percents) =
            (count(&is_minus) + usize::from(bracketed.is_some()), count(&|character| character == '%'));
        let is_sound = minuses + count(&|character| character == '+') <= 1
            && percents + usize::from(!currency.is_empty()) <= 1
            && !after.contains('+');
        let digits = &text[before.len()..=last];
        is_sound.then_some(Self { digits, currency, is_negative: minuses == 1, is_percentage: percents == 1 })
    }

    /// Spells the number plainly in `plain`, if it is well formed with that decimal mark.
    pub fn spell(&self, mark: char, plain: &mut String) -> bool {
        let (mantissa, exponent) = match self.digits.bytes().position(|byte| byte | 0x20 == b'e') {
            Some(at) => (&self.digits[..at], self.digits[at + 1..].parse::<i16>()),
            None => (self.digits, Ok(0)),
        };
        let Ok(exponent) = exponent else { return false };
        plain.clear();
        plain.extend(self.is_negative.then_some('-'));
        let (mut characters, mut groups) = (mantissa.chars(), Groups::default());
        for character in characters.by_ref().take_while(|character| *character != mark) {
            match character {
                '0'..='9' => {
                    plain.push(character);
                    groups.last += 1;
                }
                '.' | ',' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' => groups.start_another(character),
                _ => return false,
            }
        }
        let fraction = characters.as_str();
        if !fraction.is_empty() {
            plain.extend(mantissa.starts_with(mark).then_some('0'));
            plain.extend([".", fraction]);
        }
        if exponent != 0 || self.is_percentage {
            plain.extend(["e", itoa::Buffer::new().format(i32::from(exponent) - 2 * i32::from(self.is_percentage))]);
        }
        fraction.bytes().all(|byte| byte.is_ascii_digit())
            && (groups.first.is_none() || groups.are_usual() && !mantissa.starts_with('0'))
    }

    /// Whether it is well formed with a decimal point, and with a decimal comma.
    pub fn fits(&self, scratch: &mut String) -> (bool, bool) {
        (self.spell('.', scratch), self.spell(',', scratch))
    }

    /// Its value with each decimal mark that fits.
    pub fn readings(&self) -> impl Iterator<Item = Number> {
        let mut plain = String::new();
        ['.', ','].into_iter().filter_map(move |mark| self.spell(mark, &mut plain).then(|| Number::parse(&plain))?)
    }

    pub fn has_marks(&self) -> bool {
        self.digits.contains(['.', ','])
    }
}

/// The sizes of the groups of digits before the decimal mark.
#[derive(Default)]
struct Groups {
    /// Set once there is a second.
    first: Option<usize>,
    /// A bit for each size that those between the first and the last have.
    between: u32,
    last: usize,
    separator: Option<char>,
    is_mixed: bool,
}

impl Groups {
    fn start_another(&mut self, separator: char) {
        let separator = if separator.is_whitespace() { ' ' } else { separator };
        self.is_mixed |= self.separator.replace(separator).is_some_and(|earlier| earlier != separator);
        match self.first {
            None => self.first = Some(self.last),
            Some(_) => self.between |= 1 << self.last.min(31),
        }
        self.last = 0;
    }

    /// Groups are of three digits, or as in India of two before the last three.
    fn are_usual(&self) -> bool {
        let are_of = |size: usize| {
            self.between & !(1 << size) == 0 && self.first.is_some_and(|first| (1..=size).contains(&first))
        };
        !self.is_mixed && self.last == 3 && (are_of(3) || are_of(2))
    }
}

fn is_currency(text: &str) -> bool {
    const WORDS: [&str; 8] = ["kr", "kr.", "zł", "Kč", "Ft", "lei", "Fr.", "Rs."];
    const CODES: &str = "AED AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF IDR ILS INR JPY KRW MXN NOK NZD PLN RON RUB \
                         SEK SGD THB TRY UAH USD ZAR";
    let symbol = text.trim_start_matches(|character: char| character.is_ascii_uppercase());
    let is_symbol = |character| matches!(character, '$' | '£'..='¥' | '₠'..='⃀' | '円' | '元' | '￥');
    (symbol.chars().count() == 1 && symbol.starts_with(is_symbol))
        || WORDS.contains(&text)
        || (text.len() == 3 && CODES.split(' ').any(|code| code == text))
}
