//! What a column's cells say about its decimal mark and its currency.

use crate::chunks;
use crate::table::{Cell, Column, Figure};

#[derive(Default)]
pub struct MarkEvidence<'a> {
    point: Proof<'a>,
    comma: Proof<'a>,
    /// The cells with a point or comma that could be either, such as `1,234`.
    open: usize,
    has_open_commas: bool,
    /// Each currency, with its number of cells.
    currencies: Vec<(&'a str, usize)>,
}

/// The cells that are well formed with only one of the two marks.
#[derive(Default)]
struct Proof<'a> {
    cells: usize,
    /// Up to three that differ.
    distinct: Vec<&'a str>,
}

impl<'a> Proof<'a> {
    fn add(&mut self, cells: usize, texts: &[&'a str]) {
        self.cells += cells;
        for text in texts {
            if self.distinct.len() < 3 && !self.distinct.contains(text) {
                self.distinct.push(text);
            }
        }
    }

    /// Whether it is more than a slip of the finger could explain, among so many cells with a mark.
    fn is_strong(&self, marked: usize) -> bool {
        self.cells > 0 && self.cells * 100 >= marked && (self.distinct.len() > 2 || self.cells * 5 > marked)
    }
}

impl<'a> MarkEvidence<'a> {
    pub fn of(column: &'a Column) -> Self {
        let parts = chunks::map(chunks::ranges(column.len()), |rows| {
            let (mut evidence, mut scratch) = (Self::default(), String::new());
            let figure = |(_, cell)| if let Cell::Text(text) = cell { Figure::new(text) } else { None };
            column.scan(rows).filter_map(figure).for_each(|figure| evidence.note(&figure, &mut scratch));
            evidence
        });
        let mut all = Self::default();
        for part in parts {
            all.point.add(part.point.cells, &part.point.distinct);
            all.comma.add(part.comma.cells, &part.comma.distinct);
            all.open += part.open;
            all.has_open_commas |= part.has_open_commas;
            part.currencies.into_iter().for_each(|(currency, cells)| all.count(currency, cells));
        }
        all
    }

    fn note(&mut self, figure: &Figure<'a>, scratch: &mut String) {
        match if figure.has_marks() { figure.fits(scratch) } else { (false, false) } {
            (true, false) => self.point.add(1, &[figure.digits]),
            (false, true) => self.comma.add(1, &[figure.digits]),
            (true, true) => {
                self.open += 1;
                self.has_open_commas |= figure.digits.contains(',');
            }
            (false, false) => {}
        }
        if !figure.currency.is_empty() {
            self.count(figure.currency, 1);
        }
    }

    fn count(&mut self, currency: &'a str, cells: usize) {
        match self.currencies.iter_mut().find(|(seen, _)| *seen == currency) {
            Some((_, count)) => *count += cells,
            None => self.currencies.push((currency, cells)),
        }
    }

    /// The commonest, taking a code before a sign that several currencies share.
    pub fn currency(&self) -> &'a str {
        let commonest = |among: &dyn Fn(&str) -> bool| {
            let candidates = self.currencies.iter().filter(|(currency, _)| among(currency));
            candidates.max_by_key(|(currency, cells)| (*cells, *currency)).map(|(currency, _)| *currency)
        };
        let first = commonest(&|_| true).unwrap_or_default();
        commonest(&|currency| currency != first && could_be_sign_of(first, currency)).unwrap_or(first)
    }

    /// `None` leaves each cell to speak for itself, and flags those that cannot.
    pub fn decimal_mark(&self, of_locale: Option<char>) -> Option<char> {
        let marked = self.point.cells + self.comma.cells + self.open;
        let settles = |proof: &Proof, mark: char| match of_locale {
            Some(local) if local != mark => proof.is_strong(marked) && proof.distinct.len() > 2,
            _ => proof.is_strong(marked),
        };
        let is_unopposed = |mark: &char| if *mark == '.' { self.comma.cells == 0 } else { self.point.cells == 0 };
        match (settles(&self.point, '.'), settles(&self.comma, ',')) {
            (true, false) if !self.comma.is_strong(marked) => Some('.'),
            (false, true) if !self.point.is_strong(marked) => Some(','),
            (false, false) => {
                // `1.234` is a plain number, as in every other step, but `1.234 €` is more often a thousand.
                let is_plain = !self.has_open_commas && self.currencies.is_empty();
                of_locale.or(is_plain.then_some('.')).filter(is_unopposed)
            }
            _ => None,
        }
    }
}

/// Whether `sign` is how `currency` is also written, as `$` is for `USD` and for `US$`.
pub fn could_be_sign_of(sign: &str, currency: &str) -> bool {
    let codes = match sign {
        "$" if currency.ends_with('$') => return true,
        "$" => "USD AUD CAD HKD MXN NZD SGD",
        "€" => "EUR",
        "£" => "GBP",
        "¥" | "￥" => "JPY CNY",
        "₹" | "Rs." => "INR",
        "kr" | "kr." => "DKK NOK SEK",
        "Fr." => "CHF",
        _ => return false,
    };
    codes.split(' ').any(|code| code == currency)
}
