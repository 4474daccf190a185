//! Which text each token of a pattern takes.

use crate::pattern::token::Token;
use crate::pattern::tools::Sample;
use crate::read::layout::fields::MAX_TEXT;
use crate::read::layout::matcher::{trace, variants};
use crate::read::shape::text::{plain_char, shape_of};
use crate::time::{DateTime, Locale};

/// Where in `text` each token ends, as far as the best choice of optional sections matches.
pub fn ends_of_tokens(tokens: &[Token], text: &str, locale: Option<Locale>) -> Vec<usize> {
    let (text, mut shape, mut best) = (&text[..text.floor_char_boundary(MAX_TEXT)], String::new(), Vec::new());
    shape_of(text, &mut shape);
    for variant in variants(tokens) {
        let (places, kept): (Vec<_>, Vec<_>) = variant.into_iter().unzip();
        let mut ends: Vec<usize> = Vec::new();
        let layout = trace(&kept, &shape, locale, &mut |index, range| {
            ends.resize(places[index], range.start);
            ends.push(range.end);
        });
        if layout.is_ok() {
            ends.resize(tokens.len(), text.len());
            return ends;
        }
        if ends.last() > best.last() {
            best = ends;
        }
    }
    best
}

/// `text`, which `tokens` read as `value`, as other tools would have to read it. None if it needs tidying first, as
/// full-width digits do.
pub fn sample_of<'a>(tokens: &[Token], text: &'a str, value: DateTime, locale: Option<Locale>) -> Option<Sample<'a>> {
    let ends = ends_of_tokens(tokens, text, locale);
    let is_plain = text.chars().all(|char| plain_char(char) == Some(char));
    if !is_plain || ends.len() != tokens.len() || ends.last() != Some(&text.len()) {
        return None;
    }
    let starts = [0].into_iter().chain(ends.iter().copied());
    let texts = starts.zip(&ends).map(|(start, &end)| &text[start..end]);
    Some(Sample::new(&tokens.iter().copied().zip(texts).collect::<Vec<_>>(), value))
}
