//! Covers an example, from its start to its end, with what tokens write for one date.

use crate::pattern::token::{Case, Length, Named, Token, ZoneName, fraction, last_digits, name, number, offset, zone};
use crate::pattern::tools::written;
use crate::pattern::{Field, WeekRule};
use crate::time::{DateTime, Locale};

/// What a part of an example tells. None is told twice.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Year,
    Quarter,
    Month,
    Week,
    Day,
    Weekday,
    Hour,
    Hour12,
    Minute,
    Second,
    Fraction,
    Period,
    Offset,
    Zone,
    Unix,
}

/// Tokens that go together, and what they write for the date.
#[derive(Clone)]
pub(super) struct Part {
    role: Role,
    tokens: Vec<Token>,
    pub text: String,
}

/// These follow a number as its unit, though `日` is also Sunday and `5月` also May.
const UNIT_SIGNS: &str = "年月日時时分秒년월일시분초";
/// A long row of digits can be cut up in very many ways, and no real example needs more steps than this.
const MOST_STEPS: usize = 20_000;

fn parts_of(date: DateTime, locale: Option<Locale>, choices: Vec<(Role, Vec<Token>)>) -> Vec<Part> {
    let part = |(role, tokens): (Role, Vec<Token>)| Some(Part { text: written(&tokens, date, locale)?, role, tokens });
    choices.into_iter().filter_map(part).collect()
}

/// The parts that are the same in every language.
pub fn neutral_parts(date: DateTime) -> Vec<Part> {
    let mut choices = vec![
        (Role::Year, vec![number(Field::Year, 4)]),
        (Role::Year, vec![last_digits(Field::Year, 2)]),
        (Role::Quarter, vec![Token::Literal('Q'), number(Field::Quarter, 1)]),
        (Role::Week, vec![Token::Literal('W'), number(Field::Week(WeekRule::ISO), 2)]),
        (Role::Minute, vec![number(Field::Minute, 2)]),
        (Role::Second, vec![number(Field::Second, 2)]),
        (Role::Unix, vec![number(Field::Unix(0), 1)]),
    ];
    for (role, field) in
        [(Role::Month, Field::Month), (Role::Day, Field::Day), (Role::Hour, Field::Hour), (Role::Hour12, Field::Hour12)]
    {
        choices.extend([2, 1].map(|width| (role, vec![number(field, width)])));
    }
    choices.extend((1..=9).map(|digits| (Role::Fraction, vec![fraction(digits)])));
    choices.extend(["+HH:MM", "+HHMM", "ZHH:MM", "GH:mm:ss"].map(|style| (Role::Offset, vec![offset(style)])));
    choices.extend([ZoneName::Abbreviation, ZoneName::Long, ZoneName::Id].map(|name| (Role::Zone, vec![zone(name)])));
    parts_of(date, None, choices)
}

/// The parts that are words of `locale`.
pub fn named_parts(date: DateTime, locale: Locale) -> Vec<Part> {
    let mut choices = vec![(Role::Period, vec![name(Named::Period, Length::Short)])];
    for (role, named) in [(Role::Month, Named::Month), (Role::Weekday, Named::Weekday)] {
        let forms = [Length::Full, Length::Short].map(|length| name(named, length));
        choices.extend(forms.into_iter().chain(forms.map(Token::alone)).map(|token| (role, vec![token])));
    }
    // In lower case, `Mai` would pass for French.
    let cases = if locale == Locale::ENGLISH { &[Case::Upper, Case::Lower][..] } else { &[Case::Upper] };
    let cased =
        |case: &Case| choices.iter().map(|(role, tokens)| (*role, vec![tokens[0].cased(*case)])).collect::<Vec<_>>();
    let mut all = [choices.clone(), cases.iter().flat_map(cased).collect()].concat();
    all.push((Role::Day, vec![number(Field::Day, 1), Token::Ordinal(Case::Lower)]));
    let mut parts = parts_of(date, Some(locale), all);
    // `17th` is a word, but `17.` and `5月` are numbers with a sign after them.
    parts.retain(|part| part.text.ends_with(is_cased) || !part.text.starts_with(|first: char| first.is_ascii_digit()));
    parts
}

/// One way to cover an example.
#[derive(Clone, Default)]
pub(super) struct Cover {
    pub tokens: Vec<Token>,
    pub roles: Vec<Role>,
    /// The words that no part accounts for, and that would be written as they are.
    pub words: Vec<String>,
}

impl Cover {
    pub fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// Whether `role` may come next. A clock's fields stand together, from the largest.
    fn admits(&self, role: Role, before: &str) -> bool {
        let last = self.roles.last().copied();
        match role {
            _ if self.has(role) => false,
            Role::Hour | Role::Hour12 => !self.has(Role::Hour) && !self.has(Role::Hour12),
            Role::Minute => matches!(last, Some(Role::Hour | Role::Hour12)),
            Role::Second => last == Some(Role::Minute),
            Role::Fraction => last == Some(Role::Second) && before.ends_with(['.', ',']),
            // Numbers with a colon between them are a time.
            Role::Year | Role::Month | Role::Day => !before.ends_with(':') || before.ends_with(": "),
            _ => true,
        }
    }
}

/// Letters of scripts that put spaces between words.
fn is_cased(letter: char) -> bool {
    letter.is_lowercase() || letter.is_uppercase()
}

/// `text` with plain spaces, as nobody types the narrow one in `p. m.`.
pub fn plainly_spaced(text: &str) -> String {
    text.replace(['\u{a0}', '\u{202f}'], " ")
}

impl Part {
    /// How many bytes at the start of `text` this part accounts for, if it fits there and ends no word early.
    fn length_in(&self, text: &str) -> Option<usize> {
        let mut rest = text.chars();
        let is_alike =
            |own: char| rest.next().is_some_and(|next| next == own || next.is_whitespace() && own.is_whitespace());
        let fits =
            self.text.chars().all(is_alike) && !(self.text.ends_with(is_cased) && rest.as_str().starts_with(is_cased));
        fits.then(|| text.len() - rest.as_str().len())
    }
}

/// Every way to cover `example`. All its digits must be accounted for.
pub fn covers(example: &str, parts: &[Part]) -> Vec<Cover> {
    let (mut found, mut open) = (Vec::new(), vec![(0, Cover::default())]);
    for _ in 0..MOST_STEPS {
        let Some((at, mut cover)) = open.pop() else { break };
        let (before, rest) = example.split_at(at);
        let Some(next) = rest.chars().next() else {
            found.push(cover);
            continue;
        };
        let is_unit = UNIT_SIGNS.contains(next) && before.ends_with(|last: char| last.is_ascii_digit());
        let admitted = parts.iter().filter(|part| !is_unit && cover.admits(part.role, before));
        let followed_by = |part: &Part| Cover {
            tokens: [&cover.tokens[..], &part.tokens].concat(),
            roles: [&cover.roles[..], &[part.role]].concat(),
            words: cover.words.clone(),
        };
        let longer: Vec<_> =
            admitted.filter_map(|part| Some((at + part.length_in(rest)?, followed_by(part)))).collect();
        if !next.is_numeric() || next.is_alphabetic() {
            let literal = &rest[..rest.find(|letter| !is_cased(letter)).unwrap_or(rest.len()).max(next.len_utf8())];
            cover.tokens.extend(literal.chars().map(Token::Literal));
            cover.words.extend((next.is_alphabetic() && !is_unit).then(|| literal.to_owned()));
            open.push((at + literal.len(), cover));
        }
        // The first of the parts is tried first.
        open.extend(longer.into_iter().rev());
    }
    found
}
