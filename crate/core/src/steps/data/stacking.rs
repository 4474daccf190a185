//! Reads many files as one table.

use wildmatch::WildMatch;

use crate::formats::csv::{self, CsvOptions};
use crate::formats::encoding::Encoding;
use crate::formats::kind::{TextKind, is_workbook};
use crate::formats::problem::{FileProblem, ReaderArgument};
use crate::formats::{json, log, workbook};
use crate::run::Host;
use crate::steps::prelude::*;
use crate::table::DataError;

type Read = std::result::Result<(Table, Vec<FileProblem>), FileProblem>;

/// Whether `pattern` names the file at `path`. `*` and `?` stand for any characters and any one, in its last part.
pub fn names_file(pattern: &str, path: &str) -> bool {
    let [pattern, path] = [pattern, path].map(|it| it.strip_prefix("./").unwrap_or(it));
    let ((folder, name), (in_folder, file)) = (split_folder(pattern), split_folder(path));
    // As in a shell, hidden files are left out. So are the lock files of open workbooks.
    let is_hidden = file.starts_with(['.', '~']) && !name.starts_with(['.', '~']);
    folder == in_folder && !is_hidden && WildMatch::new(name).matches(file)
}

fn split_folder(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1))
}

/// The files that `patterns` name, each once, in name order.
pub fn find_files(patterns: &[&str], host: &dyn Host) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for pattern in patterns {
        let ((folder, name), before) = (split_folder(pattern), paths.len());
        if !name.contains(['*', '?']) {
            paths.push(pattern.to_string());
            continue;
        }
        let listed = host.list_files(folder).into_iter().map(|file| format!("{folder}{file}"));
        paths.extend(listed.filter(|path| names_file(pattern, path)));
        if paths.len() == before {
            return Err(Fault::new(format!("no file matches '{pattern}'")));
        }
    }
    paths.sort();
    paths.dedup();
    Ok(paths)
}

/// How each of the files is read.
pub struct FileOptions<'a> {
    pub layout: CsvOptions,
    pub encoding: Option<Encoding>,
    pub sheet: Option<&'a str>,
}

impl FileOptions<'_> {
    /// Reads a file by its own kind and layout. One argument cannot suit every file's labels and totals, so those go.
    pub fn read(&self, data: &Value) -> Read {
        let (mut layout, mut left_out) = (self.layout.clone(), Vec::new());
        let first = self.read_with(data, &layout);
        for problem in first.as_ref().map_or_else(std::slice::from_ref, |(_, warnings)| warnings) {
            let Some(choice) = problem.choices.first() else { continue };
            let (count, place, parameter) = match choice.argument {
                ReaderArgument::SkipFooter(count) => (*layout.skip_footer.insert(count), "at the end", "SkipFooter"),
                ReaderArgument::SkipAfterHeader(count) => {
                    (*layout.skip_after_header.insert(count), "under the header", "SkipAfterHeader")
                }
                _ => continue,
            };
            let (lines, start) =
                (if count == 1 { "line" } else { "lines" }, choice.preview.as_deref().unwrap_or_default());
            let message = format!("{count} {lines} {place} of the data left out, from '{start}'");
            left_out.push(FileProblem::new(message, format!("{parameter}: 0 keeps every row")));
        }
        if left_out.is_empty() {
            return first;
        }
        self.read_with(data, &layout).map(|(table, warnings)| (table, [warnings, left_out].concat()))
    }

    fn read_with(&self, data: &Value, layout: &CsvOptions) -> Read {
        if is_workbook(data.stream_bytes()) {
            return workbook::read(data.stream_bytes(), self.sheet, layout);
        }
        // Files that are UTF-8 stay so, among others that need the Encoding.
        let text =
            data.decode(None).or_else(|problem| self.encoding.map_or(Err(problem), |it| data.decode(Some(it))))?;
        let table = match TextKind::of(&text) {
            TextKind::Csv if layout.delimiter.is_none() && log::is_log(&text) => {
                let (table, warning) = log::read(&text)?;
                return Ok((table, warning.into_iter().map(FileProblem::from).collect()));
            }
            TextKind::Csv => return csv::read(&text, layout).map(|(table, layout)| (table, layout.warnings)),
            TextKind::JsonLines => json::read_lines(&text)?,
            TextKind::JsonArray => json::read_array(&text)?.to_table()?,
            TextKind::JsonObject => {
                let value = json::read(&text)?;
                let records = json::records(&value).map(|(_, records)| records);
                records.unwrap_or_else(|| vec![value].into()).to_table()?
            }
        };
        Ok((table, Vec::new()))
    }
}

/// `problem`, about the file at `path` rather than about "the data".
pub fn in_file(mut problem: FileProblem, path: &str) -> Fault {
    let DataError { message, .. } = &mut problem.error;
    *message =
        if message.contains("the data") { message.replacen("the data", path, 1) } else { format!("{path}: {message}") };
    // Where the table starts in one file says nothing about the others.
    problem.choices.retain(|choice| !matches!(choice.argument, ReaderArgument::SkipLines(_)));
    problem.into()
}
