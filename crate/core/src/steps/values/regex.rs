use regex_lite::{Regex, RegexBuilder};

use super::large_regex::{GroupRanges, Wanted};
use super::pattern::Expression;
use crate::run::check_length;
use crate::steps::prelude::*;
use crate::table::into_string;

const PATTERN_HELP: &str = "A regular expression, without look-around or back-references.";
const TEXT: Arg<&str> = arg("String", "The text.");
const PATTERN: Arg<&str> = arg("Pattern/Regex", PATTERN_HELP);
const GROUP: Arg<i64> = arg("Group", "Which group. 0 is the whole match, as is 1 if there are no groups.").or("1");
const IGNORE_CASE: Arg<bool> = arg("IgnoreCase", "Whether letter case is ignored.").or("false").named();

pub static STEPS: &[Step] = &[
    step! {
        "StringMatch/IsMatch/RegexMatch",
        "Tells whether a regular expression matches anywhere in the text.",
        (text: TEXT, pattern: PATTERN, ignore_case: IGNORE_CASE) -> Type::Bool,
        prepare regex = |_, pattern, ignore_case| prepare(pattern, ignore_case),
        cell |_| Ok(Cell::Bool(regex.is_match(text))),
    }
    .full_build_only()
    .example("StringMatch 'in 1999 or so' '\\d{4}'", "True"),
    step! {
        "StringExtract",
        "Gives what a group of a regular expression first matches, or Null.",
        (text: TEXT, pattern: PATTERN, group: GROUP, ignore_case: IGNORE_CASE) -> Type::Text,
        prepare regex = |_, pattern, ignore_case| prepare(pattern, ignore_case),
        cell |_| extract(regex, text, group),
    }
    .full_build_only()
    .example("StringExtract 'backup_20240517.zip' '_(\\d{8})'", "20240517"),
    step! {
        "StringReplace/RegexReplace",
        "Replaces every match of a regular expression.",
        (
            text: arg::<&str>("String/In", "The text."),
            pattern: arg::<&str>("Pattern/Find", PATTERN_HELP),
            template: arg::<&str>("Replace", "The new text, in which $1 to $9 are groups and $$ is a dollar sign.")
                .optional(),
            function: arg::<Function>("Function", "Instead of Replace: gives the new text for the matched text <>.")
                .need(Need::Optional)
                .named(),
            ignore_case: IGNORE_CASE,
        ) -> Type::Text,
        prepare (regex, is_plain) = |_, pattern, ignore_case| {
            check_not_punctuation(pattern)?;
            Ok((prepare(pattern, ignore_case)?, !ignore_case && is_plain_text(pattern)))
        },
        cell |args| {
            let _ = function;
            let template = template.ok_or_else(needs_one_replacement)?;
            args.write(|out| replace(regex, *is_plain, text, template, out))
        },
        whole |call| {
            let _ = is_plain;
            template.map_or_else(|| replace_by(call, regex, text, function), |_| Err(needs_one_replacement()))
        },
    }
    .full_build_only()
    .example("StringReplace '17.05' '(\\d+)\\.(\\d+)' '$2/$1'", "05/17"),
];

pub(crate) fn compile(pattern: &str, ignore_case: bool) -> Result<Regex> {
    let invalid = |error| Fault::new(format!("{} is no regular expression: {error}", Cell::Text(pattern).describe()));
    RegexBuilder::new(pattern).case_insensitive(ignore_case).build().map_err(invalid)
}

fn prepare(pattern: &str, ignore_case: bool) -> Result<Expression> {
    Ok(Expression::new(compile(pattern, ignore_case).map_err(|fault| fault.about(PATTERN))?, ignore_case))
}

fn extract<'a>(regex: &Expression, text: &'a str, group: i64) -> Result<Cell<'a>> {
    let group = match (usize::try_from(group), regex.group_count()) {
        (Ok(1), 1) => 0,
        (Ok(group), count) if group < count => group,
        (_, count) => {
            return Err(Fault::new(format!("there is no group {group} in a pattern with {}", count - 1)).about(GROUP));
        }
    };
    Ok(regex.first(text, group).map_or(Cell::Null, Cell::Text))
}

fn needs_one_replacement() -> Fault {
    Fault::new("StringReplace needs exactly one of Replace and Function")
}

/// Whoever replaces `.` or `|` means that character, and would lose every other.
fn check_not_punctuation(pattern: &str) -> Result<()> {
    let meaning = match pattern {
        "." => "any character",
        "|" => "nothing, everywhere",
        _ => return Ok(()),
    };
    let escaped = format!("\\{pattern}");
    let fault = Fault::new(format!("as a regular expression, '{pattern}' matches {meaning}"));
    Err(fault.suggest(pattern, &escaped).about(PATTERN))
}

fn is_plain_text(pattern: &str) -> bool {
    !pattern.is_empty() && !pattern.contains(['\\', '.', '+', '*', '?', '(', ')', '|', '[', ']', '{', '}', '^', '$'])
}

fn replace(regex: &Expression, is_plain: bool, text: &str, template: &str, out: &mut Vec<u8>) -> Result<()> {
    if regex.as_str() == "$" && template.is_empty() {
        let fault = Fault::new("as a regular expression, '$' is the end of the text, so this would remove nothing");
        return Err(fault.suggest("$", "\\$").about(PATTERN));
    }
    if template.contains('$') {
        return replace_each(text, regex, true, out, &mut |groups, out| {
            expand(template, regex, &|group| Some(&text[groups(group)?]), out)
        });
    }
    // Finding plain text without a regex engine saves 24% of a whole job.
    if is_plain {
        check_length(text.matches(regex.as_str()).count().saturating_mul(template.len()))?;
        out.extend_from_slice(text.replace(regex.as_str(), template).as_bytes());
        return Ok(());
    }
    replace_each(text, regex, false, out, &mut |_, out| {
        out.extend_from_slice(template.as_bytes());
        Ok(())
    })
}

fn replace_by(call: &mut Call, regex: &Expression, text: &str, function: Function) -> Result<Value> {
    let mut replaced = Vec::new();
    replace_each(text, regex, false, &mut replaced, &mut |groups, out| {
        call.apply(function, text[groups(0).unwrap_or_default()].into()).map(|text| text.cell().print(out))
    })?;
    Ok(into_string(replaced).into())
}

type Replacer<'f> = dyn FnMut(GroupRanges, &mut Vec<u8>) -> Result<()> + 'f;

fn replace_each(
    text: &str,
    regex: &Expression,
    with_groups: bool,
    out: &mut Vec<u8>,
    replacer: &mut Replacer,
) -> Result<()> {
    let mut done = 0;
    regex.for_each_match(text, Wanted { all: true, groups: with_groups }, &mut |groups| {
        let found = groups(0).unwrap_or_default();
        out.extend_from_slice(&text.as_bytes()[done..found.start]);
        replacer(groups, out)?;
        done = found.end;
        check_length(out.len())
    })?;
    out.extend_from_slice(&text.as_bytes()[done..]);
    Ok(())
}

/// As in .NET, and unlike the regex library: `$1st` is group 1 and then `st`, and a `$` that names no group is itself.
fn expand<'t>(
    template: &str,
    regex: &Expression,
    group: &dyn Fn(usize) -> Option<&'t str>,
    out: &mut Vec<u8>,
) -> Result<()> {
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('$') {
        let braced = after.strip_prefix('{').and_then(|inner| inner.split_once('}'));
        let one_digit = after.split_at_checked(1).filter(|_| after.starts_with(|it: char| it.is_ascii_digit()));
        let reference = braced.or(one_digit).and_then(|(name, rest)| {
            Some((name.parse().ok().or_else(|| regex.group_named(name)).filter(|it| *it < regex.group_count())?, rest))
        });
        let (piece, remainder) = match reference {
            Some((number, rest)) => (group(number).unwrap_or_default(), rest),
            None => ("$", after.strip_prefix('$').unwrap_or(after)),
        };
        [before, piece].iter().for_each(|text| out.extend_from_slice(text.as_bytes()));
        check_length(out.len())?;
        rest = remainder;
    }
    out.extend_from_slice(rest.as_bytes());
    Ok(())
}
