//! The mistakes that people make when they carry habits from one dialect to another.

use std::fmt;

use super::dialect::Dialect;
use super::error::PatternError;
use super::field::Field;
use super::spell::spell;
use super::token::{Length, Named, NumberToken, Piece, Token, number, tokens_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub message: String,
    /// The whole pattern, with every slip mended.
    pub fixed: String,
    /// The pattern as it was given.
    pub pattern: String,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "in '{}', {}; did you mean '{}'?", self.pattern, self.message, self.fixed)
    }
}

pub fn find(text: &str, pieces: &[Piece], dialect: Dialect) -> Vec<Slip> {
    let fields: Vec<&Piece> = pieces.iter().filter(|piece| piece.token.literal().is_none()).collect();
    let tokens: Vec<Token> = fields.iter().map(|piece| piece.token).collect();
    let (mut messages, mut fixed, mut copied) = (Vec::new(), String::new(), 0);
    for (index, piece) in fields.iter().enumerate() {
        let Some((meant, remark)) = likely_meant(&tokens, index) else { continue };
        let is_shorthand = pieces.iter().filter(|other| other.span == piece.span).count() > 1;
        let Some(spelled) = spell(&[meant], dialect).ok().filter(|_| !is_shorthand) else { continue };
        let spelled = if dialect == Dialect::Dotnet { spelled.trim_start_matches('%') } else { &spelled };
        let meaning = match piece.token {
            Token::Number(number) => number.field.meaning(),
            Token::Fraction(_) => "fraction of a second",
            _ => "weekday",
        };
        messages.push(format!("'{}' is the {meaning}{remark}", &text[piece.span.clone()]));
        fixed.extend([&text[copied..piece.span.start], spelled]);
        copied = piece.span.end;
    }
    fixed += &text[copied..];
    messages.into_iter().map(|message| Slip { message, fixed: fixed.clone(), pattern: text.to_owned() }).collect()
}

/// The token that was probably meant at `index`, and the end of a sentence that says what is there instead.
fn likely_meant(tokens: &[Token], index: usize) -> Option<(Token, &'static str)> {
    let has = |test: &dyn Fn(Field) -> bool| tokens.iter().any(|token| token.field().is_some_and(test));
    let (before, after) =
        (index.checked_sub(1).and_then(|it| tokens[it].field()), tokens.get(index + 1).and_then(|it| it.field()));
    let beside = |test: &dyn Fn(Field) -> bool| before.is_some_and(test) || after.is_some_and(test);
    let follows_hour = before.is_some_and(Field::is_hour);
    // The field after an hour is taken for its minute, even if it is a slip itself.
    let follows_minute = before == Some(Field::Minute)
        || before == Some(Field::Month) && index > 1 && tokens[index - 2].field().is_some_and(Field::is_hour);
    let has_month = tokens.iter().any(|token| token.is_month());
    let has_minute_for_month = has(&|field| field == Field::Minute) && !has(&Field::is_hour);
    let lacks_day = (has_month || has_minute_for_month) && !has(&|field| field == Field::Day);
    if matches!(tokens[index], Token::Fraction(_)) {
        let is_second = follows_minute && !has(&|field| field == Field::Second);
        return is_second.then_some((number(Field::Second, 2), ", not the second"));
    }
    let Token::Number(given @ NumberToken { field, width, .. }) = tokens[index] else {
        let Token::Name(name) = tokens[index] else { return None };
        let is_day = name.of == Named::Weekday && name.length == Length::Shortest && lacks_day;
        return is_day.then_some((number(Field::Day, 2), ", not the day of the month"));
    };
    let instead = |field| Token::Number(NumberToken { field, ..given });
    let is_date = |field: Field| field.is_year() || matches!(field, Field::Day | Field::DayOfYear);
    let is_minutes_place =
        follows_hour && !after.is_some_and(is_date) || before.is_none() && after == Some(Field::Second);
    let week_rule = tokens.iter().find_map(|it| if let Field::Week(rule) = it.field()? { Some(rule) } else { None });
    match field {
        Field::Minute if !follows_hour && after != Some(Field::Second) && beside(&is_date) => {
            let month_is_misplaced =
                tokens.windows(2).any(|pair| pair[0].field().is_some_and(Field::is_hour) && pair[1].is_month());
            (!has_month || month_is_misplaced).then_some((instead(Field::Month), ", not the month"))
        }
        Field::Month if is_minutes_place => Some((instead(Field::Minute), ", not the minute")),
        Field::Unix(_) | Field::SinceMidnight(_) if follows_minute => {
            Some((number(Field::Second, 2), ", not the second of the minute"))
        }
        Field::Hour12 if !tokens.iter().any(|token| token.named() == Some(Named::Period)) => {
            Some((instead(Field::Hour), ", but there is no AM or PM"))
        }
        Field::WeekYear(_) if (has_month || has_minute_for_month) && week_rule.is_none() => {
            Some((instead(Field::Year), ", which is not the calendar year around New Year"))
        }
        Field::Year if !has_month && !has(&|field| matches!(field, Field::WeekYear(_))) => {
            Some((instead(Field::WeekYear(week_rule?)), ", which is not the week's year around New Year"))
        }
        Field::DayOfYear if lacks_day => Some((number(Field::Day, width.min(2)), ", not the day of the month")),
        Field::Weekday(..) if lacks_day => Some((number(Field::Day, 1), ", not the day of the month")),
        _ => None,
    }
}

/// Adds a hint to an error in a pattern that another dialect reads cleanly.
pub fn with_likely_dialect(error: PatternError, text: &str, dialect: Dialect) -> PatternError {
    let likely = Dialect::ALL.into_iter().filter(|&other| other != dialect).find_map(|other| {
        let pieces = other.scan(text, None).ok()?;
        let tokens = tokens_of(&pieces);
        let stray = |piece: &Piece| {
            piece.span.len() == 1 && piece.token.literal().is_some_and(|it| it.is_ascii_alphabetic() && it != 'T')
        };
        let is_date = tokens.iter().any(|token| token.is_month()) && !pieces.iter().any(stray);
        (is_date && find(text, &pieces, other).is_empty()).then(|| match spell(&tokens, dialect) {
            Ok(spelled) => format!("it looks like the {other} dialect; in {dialect}, write '{spelled}'"),
            Err(_) => format!("it looks like the {other} dialect"),
        })
    });
    PatternError { hint: error.hint.or(likely), ..error }
}
