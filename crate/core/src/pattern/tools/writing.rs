//! The pattern with which a tool writes a date as a sample is written, or as nearly as it can.

use super::percent;
use super::sample::{Part, Sample, written};
use super::tool::Tool::{self, *};
use super::tool::ToolPattern;
use crate::pattern::dialect::Dialect;
use crate::pattern::field::Field;
use crate::pattern::spell::spell;
use crate::pattern::token::{Case, Token, fraction, offset};

impl Sample<'_> {
    pub fn writing_in(&self, tool: Tool) -> ToolPattern {
        ToolPattern::new(self.pattern_to_write(tool))
    }

    fn pattern_to_write(&self, tool: Tool) -> Result<(String, Vec<String>), String> {
        let (mut tokens, mut text, mut is_same, mut notes) = (Vec::new(), String::new(), true, Vec::new());
        for part in &self.parts {
            // The one before is tried with it, as a suffix needs its number and Go's fraction its dot.
            let can_write = |token: Token| match (token, tokens.last()) {
                (Token::Ordinal(_) | Token::Fraction(_), Some(&before)) => {
                    spell_to_write(&[before, token], tool).is_ok()
                }
                _ => token.literal().is_some() || spell_to_write(&[token], tool).is_ok(),
            };
            if part.is_utc_word() && !(part.text == "Z" && can_write(part.token)) {
                notes.push("move the value to UTC first".to_owned());
                tokens.extend(part.as_literals());
                text += part.text;
            } else if part.is_exact && can_write(part.token) {
                tokens.push(part.token);
                text += if matches!(part.token, Token::Number(number) if number.fill == b' ') { " " } else { "" };
                text += part.text;
            } else if matches!(part.token, Token::Ordinal(_)) {
                is_same = false;
            } else {
                let token = stand_ins(part).into_iter().find(|&token| can_write(token));
                let token =
                    token.ok_or_else(|| format!("no token writes '{}' ({})", part.text, part.token.meaning()))?;
                let stand_in = written(&[token], self.value, None).unwrap_or_default();
                is_same &= stand_in == part.text && part.token.field().is_none();
                tokens.push(token);
                text += &stand_in;
            }
        }
        let pattern = spell_to_write(&tokens, tool).map_err(|_| "it would take some of the text for tokens")?;
        if !is_same {
            notes.push(format!("writes {text}"));
        }
        let is_glibc = ["%-", "%^", "%P", "%k", "%l"].iter().any(|letters| pattern.contains(letters));
        if matches!(tool, Python | Pandas) && is_glibc {
            notes.push("not on Windows".to_owned());
        }
        Ok((pattern, notes))
    }
}

/// The tokens that say the same in another way, the nearest first.
fn stand_ins(part: &Part) -> Vec<Token> {
    match part.token {
        Token::Number(number) if part.is_exact && !number.field.is_year() => {
            vec![part.token.unpadded(), part.token.filled(2, b'0')]
        }
        Token::Name(_) => vec![part.token.cased(Case::Usual)],
        Token::Fraction(given) => (given.digits..=9).chain((1..given.digits).rev()).map(fraction).collect(),
        Token::Offset(_) | Token::Zone(..) => {
            let hours_alone = if part.token == offset("+HH") { &["+HHmm", "+HH:mm:ss"][..] } else { &[] };
            hours_alone.iter().chain(&["+HH:MM", "+HHMM", "+HH:mm:ss"]).map(|style| offset(style)).collect()
        }
        _ => Vec::new(),
    }
}

fn spell_to_write(tokens: &[Token], tool: Tool) -> Result<String, usize> {
    let is_lacking = |token: &Token| match (tool, *token) {
        (Moment, Token::Zone(..)) => true,
        (Moment | Spark | Datamapper, Token::Fraction(fraction)) => u32::from(fraction.digits) > tool.places(),
        (Spark, Token::Number(number)) => {
            number.fill == b' ' || matches!(number.field, Field::Week(_) | Field::WeekYear(_) | Field::Weekday(..))
        }
        _ => false,
    };
    match (tokens.iter().position(is_lacking), tool.dialect()) {
        (Some(index), _) => Err(index),
        (None, Dialect::Strftime) => percent::for_writing(tool, tokens),
        (None, dialect) => spell(tokens, dialect),
    }
}
