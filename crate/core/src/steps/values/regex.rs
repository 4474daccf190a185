use std::sync::Arc;

use regex_lite::{Captures, Regex, RegexBuilder};

use super::text::{IGNORE_CASE, text};
use crate::run::eval::operators::check_length;
use crate::steps::prelude::*;

const fn pattern(names: &'static str) -> Param {
    param(names, Type::Text, "A regular expression, without look-around or back-references.").setting()
}

const CASE: Param = IGNORE_CASE.named().setting();

pub static STEPS: &[Step] = &[
    step(
        "StringMatch/IsMatch/RegexMatch",
        "Tells whether a regular expression matches anywhere in the text.",
        &[text("String"), pattern("Pattern/Regex"), CASE],
        Type::Bool,
        Body::Cell(|rows| {
            rows.each(|args| Ok(Cell::Bool(args.prepared::<Regex>().is_match(args.first::<1>()[0].as_text()))))
        }),
    )
    .prepare(prepare)
    .example("StringMatch 'in 1999 or so' '\\d{4}'", "True"),
    step(
        "StringExtract",
        "Gives what a group of a regular expression first matches, or Null.",
        &[
            text("String"),
            pattern("Pattern/Regex"),
            param("Group", Type::Int, "Which group. 0 is the whole match, as is 1 if there are no groups.").or("1"),
            CASE,
        ],
        Type::Text,
        Body::Cell(|rows| rows.each(extract)),
    )
    .prepare(prepare)
    .example("StringExtract 'backup_20240517.zip' '_(\\d{8})'", "20240517"),
    step(
        "StringReplace/RegexReplace",
        "Replaces every match of a regular expression.",
        &[
            text("String/In"),
            pattern("Pattern/Find"),
            param("Replace", Type::Text, "The new text, in which $1 to $9 are groups and $$ is a dollar sign.")
                .optional(),
            param("Function", Type::Any, "Instead of Replace: gives the new text for the matched text <>.")
                .lambda()
                .optional()
                .named(),
            CASE,
        ],
        Type::Text,
        Body::Either(|rows| rows.each(replace), replace_by_function),
    )
    .prepare(prepare)
    .example("StringReplace '17.05' '(\\d+)\\.(\\d+)' '$2/$1'", "05/17"),
];

pub(crate) fn compile(pattern: &str, ignore_case: bool) -> Result<Regex> {
    let invalid = |error| Fault::new(format!("{} is no regular expression: {error}", Cell::Text(pattern).describe()));
    RegexBuilder::new(pattern).case_insensitive(ignore_case).build().map_err(invalid)
}

fn prepare(args: &Args) -> Result<Prepared> {
    Ok(Arc::new(
        compile(args.get("Pattern").as_text(), args.get("IgnoreCase").as_bool())
            .map_err(|fault| fault.about("Pattern"))?,
    ))
}

fn extract<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let ([text, _, group], regex) = (args.first(), args.prepared::<Regex>());
    let group = match (usize::try_from(group.as_int()), regex.captures_len()) {
        (Ok(1), 1) => 0,
        (Ok(group), count) if group < count => group,
        (_, count) => {
            return Err(Fault::new(format!("there is no group {group} in a pattern with {}", count - 1)).about("Group"));
        }
    };
    Ok(regex
        .captures(text.as_text())
        .and_then(|captures| captures.get(group))
        .map_or(Cell::Null, |found| Cell::Text(found.as_str())))
}

fn needs_one_replacement() -> Fault {
    Fault::new("StringReplace needs exactly one of Replace and Function")
}

fn replace<'a>(args: &Args<'_, 'a>) -> Result<Cell<'a>> {
    let [text, pattern, template, _, ignore_case] = args.first();
    let (text, template) = (text.as_text(), template.given().ok_or_else(needs_one_replacement)?.as_text());
    let is_plain = |text: &str| !text.contains(['\\', '.', '+', '*', '?', '(', ')', '|', '[', ']', '{', '}', '^', '$']);
    // The regex engine takes ten times as long to find plain text.
    if is_plain(pattern.as_text()) && !pattern.as_text().is_empty() && !ignore_case.as_bool() && !template.contains('$')
    {
        check_length(text.matches(pattern.as_text()).count().saturating_mul(template.len()))?;
        return args.text(&text.replace(pattern.as_text(), template));
    }
    args.text(&replace_each(text, args.prepared(), &mut |captures, out| expand(template, captures, out))?)
}

fn replace_by_function(call: &mut Call) -> Result<Value> {
    if call.given("Replace").is_some() {
        return Err(needs_one_replacement());
    }
    let replaced = replace_each(call.get("String").as_text(), call.prepared(), &mut |captures, out| {
        call.apply("Function", captures[0].into()).map(|text| *out += &text.cell().to_string())
    });
    replaced.map(Value::from)
}

type Replacer<'f> = dyn FnMut(&Captures, &mut String) -> Result<()> + 'f;

fn replace_each(text: &str, regex: &Regex, replacer: &mut Replacer) -> Result<String> {
    let (mut replaced, mut done) = (String::new(), 0);
    for captures in regex.captures_iter(text) {
        let Some(found) = captures.get(0) else { continue };
        replaced += &text[done..found.start()];
        replacer(&captures, &mut replaced)?;
        check_length(replaced.len())?;
        done = found.end();
    }
    Ok(replaced + &text[done..])
}

/// As in .NET, and unlike the regex library: `$1st` is group 1 and then `st`, and a `$` that names no group is itself.
fn expand(template: &str, captures: &Captures, out: &mut String) -> Result<()> {
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('$') {
        let digit = after
            .chars()
            .next()
            .and_then(|first| first.to_digit(10))
            .map(|group| group as usize)
            .filter(|group| *group < captures.len());
        let braced = after.strip_prefix('{').and_then(|inner| inner.split_once('}'));
        let named = braced.and_then(|(name, rest)| {
            Some((name.parse().map_or_else(|_| captures.name(name), |group| captures.get(group))?, rest))
        });
        let (piece, remainder) = match (digit, named) {
            (Some(group), _) => (captures.get(group).map_or("", |found| found.as_str()), &after[1..]),
            (_, Some((found, rest))) => (found.as_str(), rest),
            _ => ("$", after.strip_prefix('$').unwrap_or(after)),
        };
        out.extend([before, piece]);
        check_length(out.len())?;
        rest = remainder;
    }
    out.push_str(rest);
    Ok(())
}
