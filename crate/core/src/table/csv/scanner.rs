//! Finds where fields end, without copying them.

use std::borrow::Cow;

use wide::u8x16;

/// How a CSV text is punctuated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Syntax {
    /// Empty for one column.
    pub delimiter: String,
    pub quote: Option<u8>,
    pub comment: Option<u8>,
}

impl Syntax {
    /// A field's text, from the bytes between its delimiters.
    pub(super) fn unquote<'a>(&self, raw: &'a str) -> Cow<'a, str> {
        let Some(quote) = self.quote.map(char::from) else { return raw.into() };
        match raw.trim_matches(' ').strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) {
            Some(inner) if inner.contains(quote) => {
                inner.replace(&String::from_iter([quote; 2]), &quote.to_string()).into()
            }
            inner => inner.unwrap_or(raw).into(),
        }
    }
}

/// A fault in the quoting of the field that starts at the offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum QuoteFault {
    Unclosed(usize),
    TextAfter(usize),
}

const BLOCK: usize = 64;

pub(super) struct Scanner<'a> {
    bytes: &'a [u8],
    delimiter: &'a [u8],
    /// The delimiter's first byte and the quote. One that is turned off is a line feed here, and so never reached.
    marks: [u8; 2],
    comment: Option<u8>,
    block: usize,
    /// A bit for each mark or line end in the block that has not been visited yet.
    pending: u64,
    /// Where the next record starts.
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, syntax: &'a Syntax, at: usize) -> Self {
        let delimiter = syntax.delimiter.as_bytes();
        let marks = [delimiter.first().copied().unwrap_or(b'\n'), syntax.quote.unwrap_or(b'\n')];
        let mut scanner =
            Self { bytes: text.as_bytes(), delimiter, marks, comment: syntax.comment, block: 0, pending: 0, at };
        scanner.seek(at);
        scanner
    }

    #[inline]
    fn seek(&mut self, at: usize) {
        let rest = &self.bytes[at..];
        self.block = at;
        self.pending = match rest.first_chunk() {
            Some(block) => find_marks(block, self.marks),
            None => {
                let mut block = [0; BLOCK];
                block[..rest.len()].copy_from_slice(rest);
                find_marks(&block, self.marks) & !(u64::MAX << rest.len())
            }
        };
    }

    /// The offset and byte of the next mark or line end. The end of the text reads as a line feed.
    #[inline(always)]
    fn next_mark(&mut self) -> (usize, u8) {
        while self.pending == 0 {
            if self.block + BLOCK >= self.bytes.len() {
                return (self.bytes.len(), b'\n');
            }
            self.seek(self.block + BLOCK);
        }
        let at = self.block + self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        (at, self.bytes[at])
    }

    #[inline(always)]
    fn end_line(&mut self, at: usize, byte: u8) {
        let is_pair = byte == b'\r' && self.bytes.get(at + 1) == Some(&b'\n');
        self.at = (if is_pair { self.next_mark().0 } else { at } + 1).min(self.bytes.len());
    }

    /// Moves over a comment line, if one comes next.
    #[inline(always)]
    pub fn skip_comment(&mut self) -> bool {
        if self.comment.is_none() || self.bytes.get(self.at).copied() != self.comment {
            return false;
        }
        loop {
            if let (at, byte @ (b'\n' | b'\r')) = self.next_mark() {
                self.end_line(at, byte);
                return true;
            }
        }
    }

    /// Reads one record, calling `field` with each field's end and whether it is untidy: that is, whether getting
    /// its text takes more than dropping a quote from each end.
    #[inline(always)]
    pub fn record(&mut self, mut field: impl FnMut(usize, bool)) -> Result<(), QuoteFault> {
        let (mut start, mut untidy) = (self.at, false);
        loop {
            let (at, byte) = self.next_mark();
            if byte == b'\n' || byte == b'\r' {
                field(at, untidy);
                self.end_line(at, byte);
                return Ok(());
            } else if byte != self.marks[0] {
                let opens = self.bytes[start..at].iter().rev().all(|byte| *byte == b' ');
                untidy |= !opens | (opens && self.quoted(at)?) | (at > start);
            } else if self.is_delimiter(at) {
                field(at, untidy);
                (start, untidy) = (at + self.delimiter.len(), false);
                if self.delimiter.len() > 1 {
                    self.seek(start);
                }
            }
        }
    }

    /// Reads one record as the text of its fields.
    pub fn fields<'t>(&mut self, text: &'t str, syntax: &Syntax) -> Result<Vec<Cow<'t, str>>, QuoteFault> {
        let (mut start, mut fields) = (self.at, Vec::new());
        self.record(|end, _| {
            fields.push(syntax.unquote(&text[start..end]));
            start = end + syntax.delimiter.len();
        })?;
        Ok(fields)
    }

    #[inline(always)]
    fn is_delimiter(&self, at: usize) -> bool {
        self.bytes[at] == self.marks[0] && (self.delimiter.len() <= 1 || self.bytes[at..].starts_with(self.delimiter))
    }

    /// Moves past the quote that closes the one at `opened`, and tells whether the field is untidy.
    #[inline(always)]
    fn quoted(&mut self, opened: usize) -> Result<bool, QuoteFault> {
        let (quote, mut untidy) = (self.marks[1], false);
        loop {
            let (at, byte) = self.next_mark();
            if at == self.bytes.len() {
                return Err(QuoteFault::Unclosed(opened));
            } else if byte != quote {
                continue;
            } else if self.bytes.get(at + 1) == Some(&quote) {
                self.next_mark();
                untidy = true;
                continue;
            }
            for after in at + 1.. {
                match self.bytes.get(after) {
                    None | Some(b'\n' | b'\r') => return Ok(untidy),
                    _ if self.is_delimiter(after) => return Ok(untidy),
                    Some(b' ') => untidy = true,
                    _ => return Err(QuoteFault::TextAfter(opened)),
                }
            }
        }
    }
}

#[inline(always)]
fn find_marks(block: &[u8; BLOCK], marks: [u8; 2]) -> u64 {
    let mut found = 0;
    for (index, lane) in block.as_chunks::<16>().0.iter().enumerate() {
        let equals = |byte| u8x16::from_array(*lane).simd_eq(u8x16::splat(byte));
        let hits = equals(marks[0]) | equals(marks[1]) | equals(b'\n') | equals(b'\r');
        found |= u64::from(hits.to_bitmask()) << (16 * index);
    }
    found
}
