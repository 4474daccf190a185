//! Shares a run of digits among the tokens that stand side by side, as in `yyyyMMdd`.

use crate::pattern::token::{NumberToken, Token};
use crate::read::shape::text::digit_run;
use std::ops::Range;

/// How many of the digits at the start of `text` each of the first `tokens` takes, last first.
pub fn share_out(tokens: &[Token], text: &str, in_era: bool) -> Option<Vec<usize>> {
    let run = digit_run(text);
    let takes_digits = |token: &&Token| !matches!(token, Token::Fraction(it) if it.mark.is_some());
    let following = tokens[1..].iter().take_while(takes_digits).map_while(|&token| widths(token, in_era));
    let mut bounds: Vec<Widths> = widths(tokens[0], in_era).into_iter().chain(following).collect();
    let least_of = |bounds: &[Widths]| bounds.iter().map(|it| it.usual.start).sum::<usize>();
    // A space that pads a later number ends the run early.
    while bounds.len() > 1 && text[run..].starts_with(' ') && least_of(&bounds) > run {
        bounds.pop();
    }
    if let [only] = &bounds[..] {
        return only.alone.contains(&run).then(|| vec![run]);
    }
    let (least, most) = (least_of(&bounds), bounds.iter().map(|it| it.usual.end - 1).sum());
    let varying = bounds.iter().filter(|it| it.usual.len() > 1).count();
    // With two fields of varying width, as in `Md`, 111 could be either of two dates.
    let is_clear = (least..=most).contains(&run) && (varying <= 1 || run == least || run == most);
    let width = |it: &Widths| match it.usual.len() {
        _ if run == most => it.usual.end - 1,
        2.. => it.usual.start + run - least,
        _ => it.usual.start,
    };
    is_clear.then(|| bounds.iter().rev().map(width).collect())
}

/// How many digits a token takes: beside other digits, and between separators, where leading zeros may be missing.
struct Widths {
    usual: Range<usize>,
    alone: Range<usize>,
}

fn widths(token: Token, in_era: bool) -> Option<Widths> {
    let (usual, alone) = match token {
        Token::Literal('0'..='9') => (1..2, 1..2),
        Token::Fraction(fraction) => (usize::from(fraction.trim.is_none())..usize::MAX / 4096, 1..usize::MAX),
        Token::Number(NumberToken { field, width, fill, last }) => {
            let most = usize::from(last.unwrap_or(field.most_digits()).max(if fill == b'0' { width } else { 0 }));
            let least = if fill == b'0' { usize::from(width) } else { 1 };
            match last {
                _ if !field.is_year() || in_era => (least..most + 1, 1..most + 1),
                Some(_) => (least..most + 1, least..most + 1),
                None => (most..most + 1, least.clamp(3, 4)..most + 1),
            }
        }
        _ => return None,
    };
    Some(Widths { usual, alone })
}
