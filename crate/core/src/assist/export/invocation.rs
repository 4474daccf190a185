//! The whole run as a shell command, or a call in JavaScript or Python.

use super::literals::{js_string, python_string, python_text, shell_word};
use super::snippet::Snippet;
use super::source::ShownRun;

pub const INSTALL: &str = "# To install: pip install ./crate/python, in a checkout of Datewright.";

pub fn command_line(source: &ShownRun) -> Snippet {
    let script = source.trace.script.text.trim_end();
    let mut words = vec!["datewright run /dev/stdin".to_owned()];
    let as_path = |name: &str| if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    words.extend(source.data_file().map(|name| shell_word(&as_path(name))));
    words.extend(source.settings().iter().map(|(name, value)| format!("--{name}={}", shell_word(value))));
    let mut end = String::from("SCRIPT");
    while script.contains(&end) {
        end.push('_');
    }
    let note = "For bash or zsh. Elsewhere, save the script as a file and name that in place of /dev/stdin.";
    Snippet::new("Command line", format!("{} <<'{end}'\n{script}\n{end}\n", words.join(" ")), vec![note.into()])
}

pub fn javascript(source: &ShownRun) -> Snippet {
    let read = |name: &str| format!("readFileSync({})", js_string(name));
    let mut options: Vec<String> = source.data_file().map(|name| format!("data: {}", read(name))).into_iter().collect();
    let files: Vec<_> = source.files.iter().map(|name| format!("[{}]: {}", js_string(name), read(name))).collect();
    if !files.is_empty() {
        options.push(format!("files: {{ {} }}", files.join(", ")));
    }
    let fs = if options.is_empty() { "" } else { "import { readFileSync } from 'node:fs';\n" };
    options.extend(source.settings().iter().map(|(name, value)| format!("{name}: {}", js_string(value))));
    let options = if options.is_empty() { String::new() } else { format!(", {{ {} }}", options.join(", ")) };
    let script = js_string(source.trace.script.text.trim_end());
    let code = format!(
        "{fs}import {{ init, transform }} from 'datewright';\n\nconst script = {script};\n\nawait init();\n\
             const {{ ok, output, diagnostics }} = transform(script{options});\n\
             for (const {{ severity, message }} of diagnostics) console.error(`${{severity}}: ${{message}}`);\n\
             if (ok) process.stdout.write(output);\nelse process.exitCode = 1;\n"
    );
    Snippet::new("JavaScript", code, Vec::new())
}

/// Python that sets `script`, and an expression that runs it on the data's file.
pub fn python_run(source: &ShownRun, script: &str) -> (String, String) {
    let data = source.data_file().map(|name| format!("Path({}).read_bytes()", python_string(name)));
    let settings = source.settings().into_iter().map(|(name, value)| format!("{name}={}", python_string(&value)));
    let arguments: Vec<String> = ["script".to_owned()].into_iter().chain(data).chain(settings).collect();
    (format!("script = {}", python_text(script.trim_end())), format!("datewright.run({})", arguments.join(", ")))
}

pub fn python(source: &ShownRun) -> Snippet {
    let (script, run) = python_run(source, &source.trace.script.text);
    let path = if source.data_file().is_some() { "from pathlib import Path\n\n" } else { "" };
    let code = format!(
        "{INSTALL}\n{path}import datewright\n\n{script}\n\n\
         # Text, or an Arrow table if the script ends in a table: see its to_pandas(), or polars.from_arrow.\n\
         result = {run}\nprint(result, end=\"\")\n"
    );
    Snippet::new("Python", code, Vec::new())
}
