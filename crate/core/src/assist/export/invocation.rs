//! A run as a shell command or a JavaScript call, in which no script or file name can become code.

use super::snippet::Snippet;
use super::snippets;
use crate::assist::results::evidence::readings;
use crate::assist::results::trace::Trace;
use crate::assist::results::view::View;
use crate::syntax::{TokenKind, lex};

pub struct Invocation<'a> {
    pub trace: &'a Trace,
    pub data_name: &'a str,
    /// The files that FileRead could open.
    pub files: Vec<&'a str>,
    pub is_clock_pinned: bool,
}

impl Invocation<'_> {
    fn settings(&self) -> Vec<(&'static str, String)> {
        let settings = self.trace.settings;
        let now = self.is_clock_pinned.then(|| ("now", settings.now.to_string()));
        let zone = settings.zone.map(|zone| ("zone", zone.to_string()));
        let locale = settings.locale.map(|locale| ("locale", locale.tag().to_owned()));
        [now, zone, locale].into_iter().flatten().collect()
    }

    fn data_name(&self) -> Option<&str> {
        let script = &self.trace.script;
        let is_data = |token: &crate::syntax::Lexeme| {
            token.kind == TokenKind::Variable && script.source(token.span).eq_ignore_ascii_case("<data>")
        };
        lex(&script.text).0.iter().any(is_data).then_some(self.data_name)
    }

    pub fn command_line(&self) -> Snippet {
        crate::compact::require_full_build();
        let script = self.trace.script.text.trim_end();
        let mut words = vec!["datewright run /dev/stdin".to_owned()];
        words.extend(
            self.data_name()
                .map(|name| shell_word(&if name.starts_with('-') { format!("./{name}") } else { name.to_owned() })),
        );
        words.extend(self.settings().iter().map(|(name, value)| format!("--{name}={}", shell_word(value))));
        let mut end = String::from("SCRIPT");
        while script.contains(&end) {
            end.push('_');
        }
        Snippet {
            title: "Command line",
            code: format!("{} <<'{end}'\n{script}\n{end}\n", words.join(" ")),
            notes: vec![
                "For bash or zsh. Elsewhere, save the script as a file and name that in place of /dev/stdin.".into(),
            ],
        }
    }

    pub fn javascript(&self) -> Snippet {
        crate::compact::require_full_build();
        let read = |name: &str| format!("readFileSync({})", js_string(name));
        let mut options: Vec<String> =
            self.data_name().map(|name| format!("data: {}", read(name))).into_iter().collect();
        let files: Vec<_> = self.files.iter().map(|name| format!("[{}]: {}", js_string(name), read(name))).collect();
        if !files.is_empty() {
            options.push(format!("files: {{ {} }}", files.join(", ")));
        }
        let fs = if options.is_empty() { "" } else { "import { readFileSync } from 'node:fs';\n" };
        options.extend(self.settings().iter().map(|(name, value)| format!("{name}: {}", js_string(value))));
        let options = if options.is_empty() { String::new() } else { format!(", {{ {} }}", options.join(", ")) };
        let script = js_string(self.trace.script.text.trim_end());
        let code = format!(
            "{fs}import {{ init, transform }} from 'datewright';\n\nconst script = {script};\n\nawait init();\n\
             const {{ ok, output, diagnostics }} = transform(script{options});\n\
             for (const {{ severity, message }} of diagnostics) console.error(`${{severity}}: ${{message}}`);\n\
             if (ok) process.stdout.write(output);\n"
        );
        Snippet { title: "JavaScript", code, notes: Vec::new() }
    }
}

impl View<'_> {
    /// How other tools would read the columns that the script has read by this step.
    pub fn snippets(&self) -> Vec<Snippet> {
        crate::compact::require_full_build();
        let steps = &self.trace.outcome.steps[..=self.index];
        let columns: Vec<_> =
            readings(steps).map(|(name, reading)| (name, &reading.report, &reading.options)).collect();
        let Some((_, last)) = readings(steps).last() else { return Vec::new() };
        let mut earlier = steps.iter().take_while(|step| step.span.range() != last.call);
        let mut snippets = snippets(&columns);
        if let Some(step) =
            earlier.find(|step| step.table.is_some() && !step.name.starts_with("From") && step.name != "ParseDates")
        {
            let note = format!("The script runs {} before it reads dates. Do the same before this.", step.name);
            snippets.iter_mut().for_each(|snippet| snippet.notes.insert(0, note.clone()));
        }
        snippets
    }
}

fn shell_word(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-+./:".contains(&byte));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

fn js_string(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('\r', r"\r");
    if text.contains(['\n', '\'']) {
        format!("`{}`", escaped.replace('`', r"\`").replace("${", r"\${"))
    } else {
        format!("'{escaped}'")
    }
}
