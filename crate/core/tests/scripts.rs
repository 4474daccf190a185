//! Runs the cases in `tests/scripts`, the steps' own examples and `examples/`. `UPDATE=1` rewrites what they expect.

mod common;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use datewright_core::steps::LIBRARY;
use datewright_core::syntax::line_and_column;

fn entries(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Whether the file already says `actual`, or has been updated to.
fn holds(path: &Path, actual: &str) -> bool {
    if std::env::var_os("UPDATE").is_some() {
        fs::write(path, actual).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap_or_default();
    if let Some((line, (expected, actual))) =
        expected.lines().zip(actual.lines()).enumerate().find(|(_, (a, b))| a != b)
    {
        eprintln!("{}:{}\n  expected: {expected}\n    actual: {actual}", path.display(), line + 1);
    }
    expected == actual
}

/// A data section's bytes. `\xNN` stands for one that a text file cannot show.
fn unescape(data: &str) -> Vec<u8> {
    let mut pieces = data.split("\\x");
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
        bytes.extend(piece[2..].bytes());
    }
    bytes
}

fn result_of(title: &str, input: &str) -> String {
    let (script, data) =
        input.split_once("--- data\n").map_or((input, None), |(script, data)| (script, Some(unescape(data))));
    let setting = |name: &str| title.split(' ').find_map(|word| word.strip_prefix(name));
    let mut outcome = common::run(script, data.as_deref(), setting("zone="), setting("locale="));
    let mut result = outcome.take_output().to_string();
    for diagnostic in &outcome.diagnostics {
        let (line, column) = line_and_column(script, diagnostic.span.start);
        let severity = if diagnostic.is_error() { "error" } else { "warning" };
        writeln!(result, "{severity} {line}:{column}: {}", diagnostic.full_message()).unwrap();
        for fix in &diagnostic.fixes {
            let edits =
                fix.edits.iter().map(|edit| format!("{} => {}", &script[edit.span.range()], edit.text.trim_end()));
            writeln!(result, "fix: {}", edits.collect::<Vec<_>>().join(" and ")).unwrap();
        }
    }
    if outcome.rejects.count() > 0 {
        let mut rejects = Vec::new();
        outcome.rejects.write_csv(&mut rejects).unwrap();
        write!(result, "rejects:\n{}", String::from_utf8(rejects).unwrap()).unwrap();
    }
    result
}

#[test]
fn script_cases() {
    let run_file = |path: &PathBuf| {
        let text = format!("\n{}", fs::read_to_string(path).unwrap());
        let cases = text.split("\n=== ").skip(1).map(|case| {
            let (title, rest) = case.split_once('\n').unwrap();
            let input = rest.split("--- gives\n").next().unwrap();
            format!("=== {title}\n{input}--- gives\n{}", result_of(title, input))
        });
        holds(path, &cases.collect::<Vec<_>>().join("\n"))
    };
    let files: Vec<_> =
        entries("tests/scripts").into_iter().filter(|path| path.extension().is_some_and(|it| it == "txt")).collect();
    assert!(!files.is_empty());
    assert_eq!(files.iter().filter(|path| !run_file(path)).collect::<Vec<_>>(), Vec::<&PathBuf>::new());
}

#[test]
fn examples_give_their_output() {
    for folder in entries("examples") {
        let data = ["data.csv", "data.txt", "data.jsonl"].iter().find_map(|name| fs::read(folder.join(name)).ok());
        let mut outcome =
            common::run(&fs::read_to_string(folder.join("script.scl")).unwrap(), data.as_deref(), None, None);
        assert!(outcome.is_ok(), "{}: {:?}", folder.display(), outcome.diagnostics);
        assert!(holds(&folder.join("output.txt"), &outcome.take_output()), "{}", folder.display());
    }
}

#[test]
fn every_step_gives_what_its_example_says() {
    for step in LIBRARY.steps() {
        let (script, expected) = step.example;
        assert!(step.names().any(|name| script.contains(name)), "{} is not in its own example", step.name());
        let mut outcome = common::run(script, None, None, None);
        assert!(outcome.is_ok(), "{}: {:?}", step.name(), outcome.diagnostics);
        assert_eq!(outcome.take_output().trim_end(), expected, "{}", step.name());
    }
}

#[test]
fn no_name_is_declared_twice() {
    for step in LIBRARY.steps() {
        assert!(step.names().all(|name| std::ptr::eq(LIBRARY.find(name).unwrap(), step)), "{}", step.name());
        for (position, param) in step.params.iter().enumerate() {
            assert!(
                param.names().all(|name| step.position(name) == Some(position)),
                "{} {}",
                step.name(),
                param.name()
            );
        }
    }
}
