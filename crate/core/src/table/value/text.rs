//! Text that clones share, and how it stands to the bytes of a file.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use crate::formats::encoding::Encoding;

#[derive(Clone, Debug, Default)]
pub struct Text {
    string: Arc<Cow<'static, str>>,
    /// Set while these are still a file's own bytes, which a step may decode another way.
    pub(crate) undecoded: bool,
    /// How to encode this text if it is written to a file.
    pub encoding: Option<Encoding>,
}

impl Text {
    pub(crate) fn of_file(text: &'static str, undecoded: bool) -> Self {
        Self { string: Arc::new(text.into()), undecoded, encoding: None }
    }

    /// Appends in place when nothing else shares the text.
    pub fn push_str(&mut self, more: &str) {
        Arc::make_mut(&mut self.string).to_mut().push_str(more);
        self.undecoded = false;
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
        Self { string: Arc::new(string.into()), undecoded: false, encoding: None }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
