//! Adds and removes the steps of a pipeline, leaving the lines and comments around them as they are.

use super::action::{Result, ScriptChange};
use crate::assist::editor::{Edit, Script, check};
use crate::syntax::{Lexeme, Span, TokenKind, lex};

impl Script {
    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The spaces before `offset`, if nothing else is before it on its line.
    fn indent_before(&self, offset: usize) -> Option<&str> {
        Some(&self.text[self.line_start(offset)..offset]).filter(|before| before.trim().is_empty())
    }

    fn pipe_before(tokens: &[Lexeme], call: Span) -> Option<Span> {
        let before = tokens.iter().rfind(|token| token.span.end <= call.start && token.kind != TokenKind::Comment);
        before.filter(|token| token.kind == TokenKind::Pipe).map(|token| token.span)
    }

    /// Pipes the value of what stands at `previous` into `call`, on a line of its own.
    pub(super) fn insert_step(&self, previous: Span, call: &str) -> Edit {
        let tokens = lex(&self.text).0;
        let mut later = tokens.iter().filter(|token| token.span.start >= previous.end).peekable();
        let is_on_line = |end: usize, token: &Lexeme| !self.text[end..token.span.start].contains('\n');
        // A comment at the end of the line is about the step before it.
        let mut end = previous.end;
        while let Some(comment) = later.next_if(|token| token.kind == TokenKind::Comment && is_on_line(end, token)) {
            end = comment.span.start + self.source(comment.span).trim_end().len();
        }
        let next = later.find(|token| token.kind != TokenKind::Comment).filter(|token| token.kind != TokenKind::End);
        let next_pipe = next.filter(|token| token.kind == TokenKind::Pipe).map(|token| token.span);
        let pipes = next_pipe.into_iter().chain(Self::pipe_before(&tokens, previous));
        let indent = pipes.filter_map(|pipe| self.indent_before(pipe.start)).next().unwrap_or_default();
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (span, text) = match (next.filter(|token| is_on_line(end, token)), next_pipe) {
            (Some(_), Some(pipe)) => {
                (Span::new(end, pipe.start), format!("{newline}{indent}| {call}{newline}{indent}"))
            }
            (Some(_), None) => (Span::new(end, end), format!(" | {call}")),
            (None, _) => (Span::new(end, end), format!("{newline}{indent}| {call}")),
        };
        self.offsets.edit(span, text)
    }

    /// Takes out a call with the pipe before it, and its line if nothing else is on it.
    pub(super) fn remove_call(&self, call: Span) -> Result<Edit> {
        let pipe = Self::pipe_before(&lex(&self.text).0, call)
            .ok_or("nothing is piped into this step, so it cannot be left out")?;
        let rest = self.text[call.end..].lines().next().unwrap_or_default();
        let span = match self.indent_before(pipe.start) {
            Some(_) if !rest.trim().is_empty() => {
                Span::new(pipe.start, call.end + rest.len() - rest.trim_start().len())
            }
            Some(_) => {
                let before = &self.text[..self.line_start(pipe.start)];
                let before = before.strip_suffix("\r\n").or(before.strip_suffix('\n')).unwrap_or(before);
                Span::new(before.len(), call.end + rest.len())
            }
            None => Span::new(self.text[..pipe.start].trim_end().len(), call.end),
        };
        Ok(self.offsets.edit(span, String::new()))
    }

    /// The script after `edits`, unless that would not compile.
    pub(super) fn changed_by(&self, edits: &[Edit], column: Option<String>) -> Result<ScriptChange> {
        let script = self.edited(edits);
        if let Some(problem) = check(&script).into_iter().find(|problem| problem.severity == "error") {
            return Err([vec![problem.message], problem.hints].concat().join("; "));
        }
        let (added, removed) = (lines_only_in(&script, &self.text), lines_only_in(&self.text, &script));
        Ok(ScriptChange { script, added, removed, column })
    }
}

fn lines_only_in(text: &str, other: &str) -> Vec<String> {
    let mut spare = foldhash::HashMap::<&str, isize>::default();
    other.lines().for_each(|line| *spare.entry(line).or_default() += 1);
    let mut extra = Vec::new();
    for line in text.lines() {
        let count = spare.entry(line).or_default();
        *count -= 1;
        extra.extend((*count < 0).then(|| line.trim().to_owned()));
    }
    extra
}
