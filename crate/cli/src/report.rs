//! What goes to standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use datewright_core::syntax::Diagnostic;

use crate::flags::wording::with_flags;

/// A failure outside the script, as its message.
pub type Result<T> = std::result::Result<T, String>;

/// Reports on a script that the person wrote, pointing into it.
pub fn diagnostics(diagnostics: &[Diagnostic], script: &str, name: &str) {
    for diagnostic in diagnostics {
        let place =
            Snippet::source(script).path(name).annotation(AnnotationKind::Primary.span(diagnostic.span.range()));
        say(titled(diagnostic).element(place).elements(advice(diagnostic, &str::to_owned)));
    }
}

/// Reports on a suggested script, which the person steers with flags.
pub fn diagnostics_with_flags(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| say(titled(diagnostic).elements(advice(diagnostic, &with_flags))));
}

fn titled(diagnostic: &Diagnostic) -> Group<'_> {
    Group::with_title(
        if diagnostic.is_error() { Level::ERROR } else { Level::WARNING }.primary_title(&diagnostic.message),
    )
}

/// The hints, and the previews to choose between.
fn advice<'a>(diagnostic: &Diagnostic, reword: &dyn Fn(&str) -> String) -> Vec<annotate_snippets::Message<'a>> {
    let line = |text: String| text.replace(char::is_control, " ");
    let hints = diagnostic.hints.iter().map(|hint| Level::HELP.message(line(reword(hint))));
    let previews =
        diagnostic.fixes.iter().filter_map(|fix| Some(line(format!("{}: {}", fix.label, fix.preview.as_ref()?))));
    hints.chain(previews.map(|preview| Level::NOTE.no_name().message(preview))).collect()
}

pub fn failure(message: &str) {
    say(Group::with_title(Level::ERROR.primary_title(message)));
}

pub fn wrong_usage(message: &str) -> ! {
    failure(message);
    std::process::exit(2)
}

pub fn note(message: &str) {
    say(Group::with_title(Level::NOTE.primary_title(message)));
}

fn say(group: Group) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
