//! Text that clones share, and how it stands to the bytes of a file.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Text {
    string: Arc<Cow<'static, str>>,
    pub(crate) source: TextSource,
    /// The name of the encoding to store this text in, if it is written to a file.
    pub encoding: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum TextSource {
    #[default]
    Made,
    /// A file's own bytes, which a step may still decode another way.
    File,
    /// A file that began with a byte-order mark.
    MarkedFile,
}

impl Text {
    pub(crate) fn of_file(text: Cow<'static, str>, source: TextSource) -> Self {
        Self { string: Arc::new(text), source, encoding: None }
    }

    /// Appends in place when nothing else shares the text.
    pub fn push_str(&mut self, more: &str) {
        Arc::make_mut(&mut self.string).to_mut().push_str(more);
        self.source = TextSource::Made;
    }

    pub fn into_string(self) -> String {
        Arc::unwrap_or_clone(self.string).into_owned()
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        Self { string: Arc::new(string.into()), source: TextSource::Made, encoding: None }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
