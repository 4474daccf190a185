//! The pattern with which a tool reads a sample as Datewright did.

use super::percent;
use super::sample::{Part, Sample};
use super::tool::Tool::{self, *};
use super::tool::ToolPattern;
use crate::pattern::dialect::Dialect;
use crate::pattern::field::{Field, WeekRule};
use crate::pattern::spell::spell;
use crate::pattern::token::{
    Case, Length, Named, NumberToken, OffsetStyle, Shown, Token, Zero, ZoneName, fraction, offset,
};
use crate::time::{Kind, Zone};

/// Java takes an abbreviation for one zone's clock. These are the ones that it is known to get right.
const JAVA_ZONES: [([&str; 2], &str); 5] = [
    (["EST", "EDT"], "America/New_York"),
    (["CST", "CDT"], "America/Chicago"),
    (["MST", "MDT"], "America/Denver"),
    (["PST", "PDT"], "America/Los_Angeles"),
    (["CET", "CEST"], "Europe/Paris"),
];

impl Sample<'_> {
    pub fn reading_in(&self, tool: Tool) -> ToolPattern {
        let spelled = |tokens: Vec<_>| Ok((self.spell_to_read(tool, &tokens)?, self.cautions(tool, &tokens)));
        ToolPattern::new(self.tokens_to_read(tool).and_then(spelled))
    }

    /// The pattern that reads it in the tool that `dialect` is named after.
    pub fn pattern_in(&self, dialect: Dialect) -> Option<String> {
        self.reading_in(Tool::all().find(|tool| tool.dialect() == dialect)?).pattern
    }

    /// One pattern for all the cells of a column that differ only in padding and in the length of a fraction. It gives
    /// each its whole value, zone included.
    pub fn column_pattern(&self, tool: Tool) -> Result<String, String> {
        let mut tokens = self.tokens_to_read(tool)?;
        if self.loses_zone(&tokens) {
            return Err("its pattern would lose the zone".to_owned());
        }
        let is_digits = |index: usize| self.parts.get(index).is_some_and(|it| it.text.starts_with(char::is_numeric));
        for (index, token) in tokens.iter_mut().filter(|_| tool == Spark) {
            match token {
                Token::Fraction(_) => *token = fraction(9),
                Token::Number(number) if number.field.is_year() => {}
                Token::Number(_) if !is_digits(index.wrapping_sub(1)) && !is_digits(*index + 1) => {
                    *token = token.unpadded();
                }
                _ => {}
            }
        }
        self.spell_to_read(tool, &tokens)
    }

    /// Each token comes with the place of its part.
    fn tokens_to_read(&self, tool: Tool) -> Result<Vec<(usize, Token)>, String> {
        let tokens_of = |(index, part): (usize, &Part)| {
            let tokens = part.is_exact.then(|| self.tokens_for(part, tool)).flatten().ok_or_else(|| lacks(part))?;
            Ok(tokens.into_iter().map(|token| (index, token)).collect::<Vec<_>>())
        };
        if tool == GnuDate {
            return Err("it takes no pattern for reading".to_owned());
        }
        let tokens = self.parts.iter().enumerate().map(tokens_of).collect::<Result<Vec<_>, String>>()?;
        self.obstacle(tool).map_or(Ok(tokens.concat()), Err)
    }

    fn spell_to_read(&self, tool: Tool, placed: &[(usize, Token)]) -> Result<String, String> {
        let tokens: Vec<Token> = placed.iter().map(|(_, token)| *token).collect();
        let spelled = match tool.dialect() {
            Dialect::Strftime => percent::for_reading(tool, &tokens),
            dialect => spell(&tokens, dialect),
        };
        spelled.map_err(|index| lacks(&self.parts[placed[index].0]))
    }

    /// Why the tool would refuse the sample as a whole, or give another date.
    fn obstacle(&self, tool: Tool) -> Option<String> {
        let year = self.value.year();
        if self.parts.iter().any(|part| part.token.is_month()) && !self.has(Field::is_year) {
            Some("there is no year, so it would fail or make one up".to_owned())
        } else if self.has_two_digit_year() && tool.full_year(year) != year {
            Some(format!("it takes the year for {}", tool.full_year(year)))
        } else if self.has(|it| matches!(it, Field::Week(_))) && !self.has(|it| matches!(it, Field::Weekday(..))) {
            Some("it needs a weekday beside a week".to_owned())
        } else if tool == Polars && self.has(Field::is_hour) && !self.has(|it| it == Field::Minute) {
            Some("it needs minutes beside an hour".to_owned())
        } else {
            None
        }
    }

    fn loses_zone(&self, tokens: &[(usize, Token)]) -> bool {
        self.value.kind() == Kind::Instant && !tokens.iter().any(|(_, token)| token.is_zone())
    }

    fn cautions(&self, tool: Tool, tokens: &[(usize, Token)]) -> Vec<String> {
        let has_names = tokens.iter().any(|(_, token)| token.named().is_some());
        let is_month = self.parts.iter().any(|part| part.token.is_month()) && !self.has(|it| it == Field::Day);
        let is_unix = self.has(|it| matches!(it, Field::Unix(_)));
        let is_cut = !self.value.nanosecond().is_multiple_of(10_u32.pow(9 - tool.places()));
        let zone = self.value.zone().filter(|_| self.loses_zone(tokens) && !(is_unix && tool == Moment));
        let cautions = [
            zone.map(|zone| format!("the result lacks its zone, {zone}")),
            is_cut.then(|| format!("keeps {} places of the second", tool.places())),
            (tool == Java && has_names).then(|| "with Locale.US".to_owned()),
            (tool == Java && is_month).then(|| "as a YearMonth".to_owned()),
        ];
        cautions.into_iter().flatten().collect()
    }

    fn tokens_for(&self, part: &Part, tool: Tool) -> Option<Vec<Token>> {
        let token = match part.token {
            Token::Number(number) => number_to_read(number, tool)?,
            Token::Name(name) => match (tool, name.of) {
                (_, Named::Quarter) | (Spark, Named::Weekday) => return None,
                // Java minds the case of every name, and Go that of AM and PM.
                (Java, _) | (Go | Moment, Named::Period) => part.token,
                (_, _) if name.length == Length::Narrow => return None,
                _ => part.token.cased(Case::Usual),
            },
            Token::Ordinal(_) if tool.dialect() == Dialect::Java => {
                let optional = |[a, b]: [char; 2]| [Token::Open, Token::Literal(a), Token::Literal(b), Token::Close];
                return Some([['s', 't'], ['n', 'd'], ['r', 'd'], ['t', 'h']].map(optional).concat());
            }
            Token::Fraction(given) if tool == Postgres && given.digits <= 6 => fraction(6),
            Token::Offset(_) | Token::Zone(..) => {
                let literals = || part.is_utc_word().then(|| part.as_literals());
                return self.zone_to_read(part, tool).map(|token| vec![token]).or_else(literals);
            }
            other => other,
        };
        Some(vec![token])
    }

    fn zone_to_read(&self, part: &Part, tool: Tool) -> Option<Token> {
        match (part.token, tool) {
            (Token::Offset(style), _) => offset_to_read(style, tool),
            (Token::Zone(ZoneName::Id, _), Java | Spark) => Some(part.token),
            // They refuse an offset and a zone together.
            (Token::Zone(ZoneName::Id, _), Pandas | DuckDb) => {
                (self.parts.iter().filter(|it| it.token.is_zone()).count() == 1).then_some(part.token)
            }
            (_, Java | Spark | Pandas | DuckDb | Go) if part.is_utc_word() => Some(part.token),
            (_, Java | Spark) => {
                let (_, zone) = JAVA_ZONES.iter().find(|(names, _)| names.contains(&part.text))?;
                let in_force = Zone::named(zone)?.offset_at(self.value.unix_seconds());
                (Some(in_force) == self.value.offset()).then_some(part.token)
            }
            _ => None,
        }
    }
}

fn number_to_read(number: NumberToken, tool: Tool) -> Option<Token> {
    let token = Token::Number(number);
    let is_read = match number.field {
        Field::Year | Field::Month | Field::Day | Field::DayOfYear => true,
        Field::WeekYear(WeekRule::ISO) | Field::Week(WeekRule::ISO) | Field::Weekday(1, 1) => true,
        Field::Quarter => tool == Moment,
        Field::Unix(_) => matches!(tool, Polars | Moment),
        field => field.is_hour() || matches!(field, Field::Minute | Field::Second),
    };
    let is_padded_anyway = number.field.is_year() || matches!(number.field, Field::Unix(_) | Field::Weekday(..));
    let padded = token.filled(if number.field == Field::DayOfYear { 3 } else { 2 }, b'0');
    match (tool, number.fill) {
        _ if !is_read => None,
        _ if is_padded_anyway => Some(token),
        (Python | Pandas | Polars | DuckDb | Postgres, _) => Some(padded),
        // Go's one token for the 24-hour clock reads it either way.
        (Go, b'0') if number.field == Field::Hour => Some(padded),
        (Moment, b' ') => Some(token.unpadded()),
        (Spark, b' ') => None,
        _ => Some(token),
    }
}

fn offset_to_read(style: OffsetStyle, tool: Tool) -> Option<Token> {
    let (is_z, is_hours) = (style.zero == Zero::Z, style.minutes == Shown::Never);
    Some(match tool {
        Python if is_hours => return None,
        DuckDb | Postgres | Datamapper if is_z => return None,
        Dotnet if is_z => offset("?HH:MM"),
        Dotnet if !is_hours => offset("+HH:MM"),
        Moment if is_z || is_hours => offset("+HH:MM"),
        Java | Spark if is_hours => offset("ZHHmm"),
        Datamapper if is_hours => offset("+HHmm"),
        Java | Spark | Go => Token::Offset(OffsetStyle { zero: Zero::Z, ..style }),
        _ => Token::Offset(style),
    })
}

fn lacks(Part { token, text, is_exact }: &Part) -> String {
    match token {
        Token::Name(_) if !is_exact => format!("'{text}' is no plain English name"),
        Token::Name(name) if name.case != Case::Usual => format!("no token reads '{text}' in that letter case"),
        Token::Zone(ZoneName::Abbreviation, _) => format!("no token is sure to give '{text}' its offset"),
        _ => format!("no token reads '{text}' ({})", token.meaning()),
    }
}
