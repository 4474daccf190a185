//! A run as code for other places. Each snippet gives what the page gave, or there is none and a note says why.

mod invocation;
mod literals;
mod loading;
mod plain;
mod reading;
mod snippet;
mod source;
mod spark;
mod spellings;
#[cfg(test)]
mod tests;

pub use snippet::Snippet;
pub use source::ShownRun;

/// A snippet for each place.
pub fn snippets(source: &ShownRun) -> Vec<Snippet> {
    crate::compact::require_full_build();
    let whole = [invocation::command_line(source), invocation::javascript(source), invocation::python(source)];
    let reading = reading::DateReading::of(source);
    whole.into_iter().chain([spark::snippet(source, &reading)]).chain(plain::snippets(source, &reading)).collect()
}
