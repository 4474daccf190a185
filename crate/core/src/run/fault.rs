use crate::spelling::nearest;
use crate::syntax::{Diagnostic, Lexeme, QuickFix, Severity, Span, TokenKind, quote, unquote};
use crate::table::{DataError, Entity, Name};
use crate::time::UnknownName;

pub type Result<T> = std::result::Result<T, Fault>;

/// An error or warning on its way to becoming a [`Diagnostic`]. Boxed, so that results stay small on hot paths.
#[derive(Clone, Debug)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    message: String,
    hints: Vec<String>,
    span: Option<Span>,
    parameter: Option<&'static str>,
    /// A word or string in the script, and what it should be.
    correction: Option<(String, String)>,
    has_place: bool,
    fixes: Vec<QuickFix>,
    /// They become fixes once the call is known.
    offers: Vec<Offer>,
    reading: Option<Reading>,
    /// A name that this entity lacks. The search for a near one waits until the fault is shown, as most are caught.
    lacking: Option<(String, Entity)>,
}

/// A step that should first read some columns. It becomes a fix once the call that was given their table is known.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub title: String,
    pub step: &'static str,
    pub columns: Vec<Name>,
}

/// A fix that gives the call an argument, in place of any that it has.
#[derive(Clone, Debug)]
pub struct Offer {
    pub title: String,
    pub parameter: ParamName,
    /// The value, as a script spells it.
    pub literal: String,
    /// What the change would give.
    pub preview: Option<String>,
}

impl Offer {
    pub fn new(title: impl Into<String>, parameter: impl Into<ParamName>, literal: impl Into<String>) -> Self {
        Self { title: title.into(), parameter: parameter.into(), literal: literal.into(), preview: None }
    }
}

/// The name of a declared parameter. A step cannot spell one, and so cannot misspell one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParamName(pub(super) &'static str);

impl std::fmt::Display for ParamName {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.0)
    }
}

impl Fault {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// There is no column or property `name`, only `known`.
    pub fn missing(what: &str, name: &str, known: &[Name]) -> Self {
        const LISTED: usize = 12;
        let fault = Self::new(format!("no {what} named {}", quote(name)));
        let listed: Vec<String> =
            known.iter().take(LISTED).map(|name| crate::table::Cell::Text(name).describe()).collect();
        match nearest(name, known.iter().map(|name| &**name)) {
            Some(near) => fault.suggest(name, near),
            None if known.is_empty() => fault.hint("there are none at all"),
            None if known.len() == 1 => fault.hint(format!("there is only {}", listed[0])),
            None if known.len() > LISTED => fault.hint(format!("there are {} and more", listed.join(", "))),
            None => fault.hint(format!("there are {}", listed.join(", "))),
        }
    }

    pub fn no_property(name: &str, entity: &Entity) -> Self {
        const FEW: usize = 32;
        if entity.names().len() <= FEW {
            return Self::missing("property", name, entity.names());
        }
        let mut fault = Self::new(format!("no property named {}", quote(name)));
        fault.0.lacking = Some((name.to_owned(), entity.clone()));
        fault
    }

    pub fn unknown(typed: &str, error: &UnknownName) -> Self {
        let fault = Self::new(error.to_string());
        match error.suggestion() {
            Some(near) => fault.suggest(typed, near),
            None => fault,
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        let hint = hint.into();
        if !self.0.hints.contains(&hint) {
            self.0.hints.push(hint);
        }
        self
    }

    pub fn suggest(self, typed: &str, meant: &str) -> Self {
        self.hint(format!("did you mean {}?", quote(meant))).correct(typed, meant)
    }

    /// Offers to change `typed`, where the script spells it out, to `meant`.
    pub fn correct(mut self, typed: &str, meant: &str) -> Self {
        self.0.correction = Some((typed.to_owned(), meant.to_owned()));
        self
    }

    pub fn offer(mut self, offer: Offer) -> Self {
        self.0.offers.push(offer);
        self
    }

    pub fn fix(mut self, fix: QuickFix) -> Self {
        self.0.fixes.push(fix);
        self
    }

    /// Says that the cells at fault need `step` first. With [`Self::in_columns`], a fix adds it.
    pub fn read_first(self, step: &'static str) -> Self {
        self.hint(format!("read the column first, with {step}")).offer_to_read(step, &format!("Add {step}"))
    }

    pub(crate) fn offer_to_read(mut self, step: &'static str, title: &str) -> Self {
        self.0.reading = Some(Reading { title: title.to_owned(), step, columns: Vec::new() });
        self
    }

    /// Names the columns that [`Self::read_first`] is about.
    pub fn in_columns(mut self, columns: &[Name]) -> Self {
        if let Some(reading) = self.0.reading.as_mut().filter(|reading| reading.columns.is_empty()) {
            reading.columns = columns.to_vec();
        }
        self
    }

    pub(crate) fn take_reading(&mut self) -> Option<Reading> {
        self.0.reading.take().filter(|reading| !reading.columns.is_empty())
    }

    pub(crate) fn fix_first(mut self, fix: QuickFix) -> Self {
        self.0.fixes.insert(0, fix);
        self
    }

    pub(crate) fn take_offers(&mut self) -> Vec<Offer> {
        std::mem::take(&mut self.0.offers)
    }

    /// Points at the argument for `parameter` rather than at the whole call.
    pub fn about(mut self, parameter: impl Into<ParamName>) -> Self {
        self.0.parameter = Some(parameter.into().0);
        self
    }

    pub(crate) fn parameter(&self) -> Option<&'static str> {
        self.0.parameter
    }

    /// Points at `span`, unless something further in has a better place.
    pub(crate) fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Says which row of the data it happened on. A mistyped name is wrong on every row, so it gets none.
    pub fn on(mut self, place: impl FnOnce() -> String) -> Self {
        if !self.0.has_place && self.0.correction.is_none() {
            self.0.message = format!("{}: {}", place(), self.0.message);
            self.0.has_place = true;
        }
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn span(&self) -> Span {
        self.0.span.unwrap_or_default()
    }

    pub(crate) fn into_diagnostic(mut self, severity: Severity, script: &str, tokens: &[Lexeme]) -> Diagnostic {
        if let Some((name, entity)) = self.0.lacking.take() {
            let advice = Self::missing("property", &name, entity.names()).0;
            (self.0.hints, self.0.correction) = (advice.hints, advice.correction);
        }
        let span = self.span();
        let Details { message, hints, correction, fixes, .. } = *self.0;
        let diagnostic = Diagnostic { severity, span, message, hints, fixes };
        let Some((typed, meant)) = correction else { return diagnostic };
        let spells_it = |token: &&Lexeme| match token.kind {
            TokenKind::String => unquote(&script[token.span.range()]) == typed,
            kind => kind == TokenKind::Name && script[token.span.range()] == typed,
        };
        // The value may have come through a variable, so any string that spells it will do.
        let inside = tokens[tokens.partition_point(|token| token.span.start < span.start)..].iter();
        let found = inside.take_while(|token| token.span.end <= span.end).find(spells_it);
        let elsewhere = || tokens.iter().filter(|token| token.kind == TokenKind::String).find(spells_it);
        let Some(token) = found.or_else(elsewhere) else { return diagnostic };
        let is_word = meant.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let follows_dot = script[..token.span.start].ends_with('.');
        let (start, text) = match token.kind {
            TokenKind::Name if is_word => (token.span.start, meant),
            TokenKind::Name if follows_dot => (token.span.start - 1, format!("[{}]", quote(&meant))),
            _ => (token.span.start, quote(&meant)),
        };
        Diagnostic { span: Span::new(start, token.span.end), ..diagnostic }.fix(text)
    }
}

impl From<DataError> for Fault {
    fn from(error: DataError) -> Self {
        error.hint.into_iter().fold(Self::new(error.message), Self::hint)
    }
}

pub(crate) fn no_value() -> Fault {
    Fault::new("expected a value, but this step gives none")
}

pub(crate) fn unused_value() -> Fault {
    Fault::new("this step's value is not used")
        .hint("only the last step may give a value: assign this one to a variable, or Print it")
}
