//! What goes to standard output and standard error.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use datewright_core::syntax::Diagnostic;

use crate::Result;

/// Writes the output. A reader that has seen enough, such as `head`, is no error.
pub fn output(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
        _ => Ok(()),
    }
}

pub fn diagnostics(diagnostics: &[Diagnostic], script: &str, path: &Path) {
    for diagnostic in diagnostics {
        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        let place = Snippet::source(script)
            .path(path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(diagnostic.span.range()));
        let hints = diagnostic.hints.iter().map(|hint| Level::HELP.message(hint.replace(char::is_control, " ")));
        say(level.primary_title(&diagnostic.message).element(place).elements(hints));
    }
}

pub fn failure(message: &str) {
    say(Group::with_title(Level::ERROR.primary_title(message)));
}

pub fn note(message: &str) {
    say(Group::with_title(Level::NOTE.primary_title(message)));
}

fn say(group: Group) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
