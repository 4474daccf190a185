//! The formats that cells were read by, and their names.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::pattern::token::{Length, NameToken, Named, NumberToken, Shown, Token, Zero, fraction, offset};
use crate::pattern::{Dialect, Form, NamedFormat, spell_for_reading};

/// Our locks guard only caches, which a panic cannot leave half made.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format {
    /// `May` is both a short name and a full one. This comes first so that such formats are merged last.
    month_is_either: bool,
    tokens: Vec<Token>,
    /// The entry of `formats`, if it was given.
    given: Option<String>,
    /// Its name where the dialect cannot spell it.
    name: Option<&'static str>,
}

impl Format {
    pub fn given(text: &str, tokens: Vec<Token>) -> Self {
        Self { tokens, given: Some(text.to_owned()), ..Self::default() }
    }

    /// Other tools know only Unix times and serials by their tokens, of which the last list has the plainest.
    pub fn named(format: &NamedFormat, lists: &[Vec<Token>]) -> Self {
        let tokens = match format.form {
            Form::Count(epoch) if epoch.start_day == 0 => lists.last(),
            Form::Serial1900 | Form::Serial1904 | Form::ShortOrdinal => lists.first(),
            _ => None,
        };
        Self::given(format.name, tokens.cloned().unwrap_or_default())
    }

    pub fn found(tokens: Vec<Token>, form: Option<Form>, month_is_either: bool) -> Self {
        Self { month_is_either, tokens, given: None, name: form.map(|form| NamedFormat::of(form).name) }
    }

    /// The same format without what reading forgives, so that `1/2/2020` and `11/12/2020` count as one.
    fn family(&self, month: Option<Length>) -> Self {
        let forgiven = |&token: &Token| match token {
            Token::Number(number) if !number.field.is_year() => token.unpadded(),
            Token::Name(name @ NameToken { of: Named::Month, .. }) => {
                Token::Name(NameToken { length: month.unwrap_or(name.length), ..name })
            }
            Token::Fraction(_) => fraction(1),
            Token::Offset(_) => offset("+HH"),
            other => other,
        };
        let tokens = if self.given.is_some() { Vec::new() } else { self.tokens.iter().map(forgiven).collect() };
        Self { month_is_either: false, tokens, ..self.clone() }
    }

    /// Widens this format to cover another of its family.
    fn cover(&mut self, other: &Self) {
        for (token, &other) in self.tokens.iter_mut().zip(&other.tokens) {
            match (token, other) {
                (Token::Number(number), Token::Number(NumberToken { width, .. })) => {
                    number.width = number.width.min(width)
                }
                (Token::Fraction(fraction), Token::Fraction(other)) => {
                    fraction.digits = fraction.digits.max(other.digits)
                }
                (Token::Offset(style), Token::Offset(other)) if other.zero == Zero::Z => style.zero = Zero::Z,
                (Token::Offset(style), Token::Offset(other)) if other.minutes != style.minutes => {
                    (style.minutes, style.colon) = (Shown::UnlessZero, style.colon || other.colon);
                }
                _ => {}
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormatCount {
    /// A pattern in the reader's dialect, or a named format. As an entry of `formats` it reads these cells.
    pub format: String,
    pub count: usize,
    pub first_row: usize,
    pub(crate) tokens: Vec<Token>,
}

/// Numbers the formats, so that a cell needs only two bytes to remember its own.
pub struct Formats {
    dialect: Dialect,
    known: Mutex<(Vec<Format>, BTreeMap<Format, u16>)>,
    /// Spelling a format takes longer than reading a small group of rows, and each group has its own report.
    names: Mutex<BTreeMap<Format, String>>,
}

/// Past this many, as in a hostile column, further formats are all called `auto`.
const MAX_KNOWN: usize = 8192;

impl Formats {
    pub fn new(dialect: Dialect) -> Self {
        let auto = Format::given("auto", Vec::new());
        Self { dialect, known: Mutex::new((vec![auto], BTreeMap::new())), names: Mutex::default() }
    }

    pub fn id(&self, format: Format) -> u16 {
        let (list, ids) = &mut *lock(&self.known);
        if list.len() == MAX_KNOWN {
            return ids.get(&format).copied().unwrap_or(0);
        }
        *ids.entry(format).or_insert_with_key(|format| {
            list.push(format.clone());
            list.len() as u16 - 1
        })
    }

    pub fn count(&self) -> usize {
        lock(&self.known).0.len()
    }

    pub fn name(&self, id: u16) -> String {
        self.spell(&lock(&self.known).0[usize::from(id)])
    }

    fn spell(&self, format: &Format) -> String {
        let spelled = |format: &Format| {
            let pattern = format.given.clone().or_else(|| spell_for_reading(&format.tokens, self.dialect));
            pattern.unwrap_or_else(|| format.name.unwrap_or("auto").to_owned())
        };
        lock(&self.names).entry(format.clone()).or_insert_with_key(spelled).clone()
    }

    /// From each id's count and first row: the list for a report, most used first, and each id's place in it.
    pub fn summarize(&self, uses: &[(usize, usize)]) -> (Vec<FormatCount>, Vec<u16>) {
        let known = lock(&self.known);
        let used = known.1.iter().map(|(format, &id)| (format, usize::from(id))).chain([(&known.0[0], 0)]);
        let mut families: BTreeMap<Format, (Format, Vec<usize>)> = BTreeMap::new();
        for (format, id) in used.filter(|&(_, id)| uses.get(id).is_some_and(|(count, _)| *count > 0)) {
            let own = format.family(None);
            let others = [Length::Full, Length::Short].map(|length| format.family(Some(length)));
            let other = others.into_iter().find(|other| format.month_is_either && families.contains_key(other));
            let (widest, ids) = families.entry(other.unwrap_or(own)).or_insert_with(|| (format.clone(), Vec::new()));
            widest.cover(format);
            ids.push(id);
        }
        // Families that the dialect spells alike are one to the reader of a report.
        let mut spelled: BTreeMap<String, (Vec<Token>, Vec<usize>)> = BTreeMap::new();
        for (format, ids) in families.into_values() {
            let (tokens, all_ids) =
                spelled.entry(self.spell(&format)).or_insert_with(|| (format.tokens.clone(), Vec::new()));
            if !all_ids.is_empty() && NamedFormat::find(&self.spell(&format)).is_some() {
                tokens.clear();
            }
            all_ids.extend(ids);
        }
        let count = |ids: &[usize]| ids.iter().map(|&id| uses[id].0).sum::<usize>();
        let by_use: BTreeMap<_, _> =
            spelled.into_iter().map(|(name, rest)| ((usize::MAX - count(&rest.1), name), rest)).collect();
        let mut places = vec![0; uses.len()];
        let list = (0..).zip(by_use).map(|(place, ((_, format), (tokens, ids)))| {
            ids.iter().for_each(|&id| places[id] = place);
            let first_row = ids.iter().map(|&id| uses[id].1).min().unwrap_or(0);
            FormatCount { format, count: count(&ids), first_row, tokens }
        });
        (list.collect(), places)
    }
}
