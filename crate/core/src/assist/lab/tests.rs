use super::{PatternExplanation, explain_pattern, patterns_for};
use crate::pattern::Dialect;
use crate::read::{ReadOptions, parse_iso};

fn options() -> ReadOptions {
    ReadOptions::new(parse_iso("2027-01-01T00:00:00Z").unwrap())
}

fn found(sample: &str, dialect: Dialect) -> Vec<String> {
    let found = patterns_for(sample, dialect, &options()).found;
    found.iter().map(|it| format!("{} {}", it.pattern, it.value)).collect()
}

fn explained(pattern: &str, dialect: Dialect, sample: &str) -> String {
    let PatternExplanation { tokens, rest, .. } = explain_pattern(pattern, dialect, sample, &options());
    let tokens = tokens.iter().map(|it| format!("{}={}|", it.token, it.matched.as_deref().unwrap_or("?")));
    tokens.chain([rest]).collect()
}

/// A tool's row for the first reading of `sample`: how it reads, and how it writes, with notes in brackets.
fn row(sample: &str, tool: &str) -> [String; 2] {
    let pattern = patterns_for(sample, Dialect::Dotnet, &options()).found.remove(0).pattern;
    let table = explain_pattern(&pattern, Dialect::Dotnet, sample, &options()).tools.unwrap();
    assert_eq!(table.text, sample);
    let row = table.rows.into_iter().find(|row| row.tool == tool).unwrap();
    [row.read, row.write]
        .map(|it| it.pattern.unwrap_or_default() + &it.note.map_or(String::new(), |it| format!(" ({it})")))
}

#[test]
fn each_reading_has_its_pattern() {
    assert_eq!(found("03/04/2020", Dialect::Strftime), ["%d/%m/%Y 2020-04-03", "%m/%d/%Y 2020-03-04"]);
    assert_eq!(found("05/05/2020", Dialect::Go), ["02/01/2006 2020-05-05", "01/02/2006 2020-05-05"]);
    assert_eq!(found("March 2020", Dialect::Dotnet), ["MMMM yyyy 2020-03-01"]);
    assert_eq!(found("15 May 2021", Dialect::Java), ["dd MMM yyyy 2021-05-15", "dd MMMM yyyy 2021-05-15"]);
    assert_eq!(found("9 Mar 2021", Dialect::Strftime), ["%d %b %Y 2021-03-09"]);
    assert_eq!(patterns_for("30 Feb 2023", Dialect::Java, &options()).reason.unwrap(), "February 2023 has 28 days");
}

#[test]
fn an_ambiguous_sample_is_called_so() {
    let patterns = patterns_for("03/04/2021", Dialect::Dotnet, &options());
    assert!(patterns.is_ambiguous && patterns.reason.unwrap().contains("ambiguous"));
    assert_eq!(patterns.found.iter().map(|it| &it.label).collect::<Vec<_>>(), ["day first", "month first"]);
    assert!(!patterns_for("13/04/2021", Dialect::Dotnet, &options()).is_ambiguous);
}

#[test]
fn tokens_are_shown_against_their_text_until_one_fails() {
    assert_eq!(explained("d MMM 'at' H", Dialect::Dotnet, "5 Mär at 9"), "d=5| = |MMM=Mär| = |'at'=at| = |H=9|");
    assert_eq!(explained("%F %H", Dialect::Strftime, "2020-01-02T10"), "%F=2020-01-02| =?|%H=?|T10");
    assert_eq!(explained("yyyy[-MM]", Dialect::Java, "2020"), "yyyy=2020|[=|-=|MM=|]=|");
}

#[test]
fn rows_follow_the_sample_and_not_the_pattern() {
    let mail = "Tue, 9 Mar 2021 17:05:00 +0100";
    assert_eq!(row(mail, "Java"), ["EEE, d MMM yyyy HH:mm:ss XX (with Locale.US)", "EEE, d MMM yyyy HH:mm:ss xx"]);
    assert_eq!(row(mail, "Python"), ["%a, %d %b %Y %H:%M:%S %z", "%a, %-d %b %Y %H:%M:%S %z (not on Windows)"]);
    let utc = "2021-03-25T14:05:06Z";
    assert_eq!(row(utc, "Java"), ["yyyy-MM-dd'T'HH:mm:ssXXX"; 2]);
    assert_eq!(row(utc, "Python"), ["%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M:%SZ (move the value to UTC first)"]);
}

#[test]
fn the_strftime_tools_get_their_own_fractions() {
    let fractions = |tool| row("2021-03-25 14:05:06.123", tool).map(|it| it.replace("%Y-%m-%d %H:%M:%S", ""));
    assert_eq!(fractions("Python"), [".%f", ".%f (writes 2021-03-25 14:05:06.123000)"]);
    assert_eq!(fractions("Polars"), ["%.f", ".%3f"]);
    assert_eq!(fractions("DuckDB"), [".%f", ".%g"]);
    assert_eq!(fractions("GNU date")[1], ".%3N");
}

#[test]
fn a_tool_that_would_fail_or_give_another_date_gets_no_pattern() {
    for (sample, tool, why) in [
        ("17-Mar-55", "Python", "it takes the year for 2055"),
        ("17-MAR-2021", "Java", "no token reads 'MAR' in that letter case"),
        ("25 März 2021", "Polars", "'März' is no plain English name"),
        ("2021-03-25 10:00 PDT", "Python", "no token is sure to give 'PDT' its offset"),
        ("1616681106", "Java", "no token reads '1616681106' (Unix seconds)"),
        ("2021-W11-3", "Java", "no token reads '2021' (ISO week year, 4 digits)"),
    ] {
        assert_eq!(row(sample, tool)[0], format!(" ({why})"));
    }
    assert!(patterns_for("1616681106", Dialect::Java, &options()).found[0].is_name);
}

#[test]
fn a_pattern_that_does_not_read_the_sample_gets_rows_for_a_text_of_its_own() {
    let table = explain_pattern("%Y-%j", Dialect::Strftime, "", &options()).tools.unwrap();
    assert_eq!(table.text, "2021-063");
    assert_eq!(table.rows.iter().find(|row| row.tool == "Java").unwrap().read.pattern.as_deref(), Some("yyyy-DDD"));
    let wrong = explain_pattern("%Q", Dialect::Strftime, "1", &options());
    assert!(wrong.error.unwrap().contains("'%Q'") && wrong.tools.is_none());
}
