//! The error for a zone, locale or other setting that we do not know.

use std::fmt;

/// A zone, locale or other setting that we do not know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    typed: String,
    suggestion: Option<&'static str>,
}

impl UnknownName {
    pub(crate) fn new(what: &'static str, typed: &str, suggestion: Option<&'static str>) -> Self {
        Self { what, typed: typed.chars().take(80).collect(), suggestion }
    }

    /// The known name that was probably meant.
    pub fn suggestion(&self) -> Option<&'static str> {
        self.suggestion
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "unknown {} '{}'", self.what, self.typed)
    }
}

/// Finds one of a few named choices, in any letter case.
pub(crate) fn choose<T: Copy>(
    what: &'static str,
    typed: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let found = all.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(typed.trim()));
    found.ok_or_else(|| UnknownName::new(what, typed, crate::spelling::nearest(typed, all.iter().map(|&c| name(c)))))
}
