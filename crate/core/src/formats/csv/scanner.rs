//! Finds where fields end, without copying them.

use crate::table::columns::grid::Syntax;
use crate::table::columns::grid::attribute::{MAY_BE_BLANK, NEEDS_REWRITING, NEEDS_UNESCAPING, QUOTED};
use std::borrow::Cow;

use super::formula::may_start_formula;
use super::masks::{BLOCK, positions_of};

/// A fault in the quoting of the field that starts at the offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuoteFault {
    Unclosed(usize),
    TextAfter(usize),
}

pub(crate) struct Scanner<'a> {
    bytes: &'a [u8],
    delimiter: &'a [u8],
    /// The delimiter's first byte and the quote. One that is turned off is a line feed here, and so never reached.
    marks: [u8; 2],
    comment: Option<u8>,
    stray_quotes_are_text: bool,
    block: usize,
    /// A bit for each mark or line end in the block that has not been visited yet.
    pending: u64,
    /// Where the next record starts.
    pub at: usize,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    pub fn new(text: &'a str, syntax: &'a Syntax, at: usize) -> Self {
        let delimiter = syntax.delimiter.as_bytes();
        let marks = [delimiter.first().copied().unwrap_or(b'\n'), syntax.quote.unwrap_or(b'\n')];
        let Syntax { comment, stray_quotes_are_text, .. } = *syntax;
        let mut scanner =
            Self { bytes: text.as_bytes(), delimiter, marks, comment, stray_quotes_are_text, block: 0, pending: 0, at };
        scanner.seek(at);
        scanner
    }

    #[inline(always)]
    fn seek(&mut self, at: usize) {
        let rest = &self.bytes[at..];
        self.block = at;
        self.pending = match rest.first_chunk() {
            Some(block) => find_marks(block, self.marks),
            None => find_last_marks(rest, self.marks),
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
        // Clears the lowest bit: 0b10100 becomes 0b10000.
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

    /// Reads one record, calling `field` with each field's end and its [`attribute`]s.
    #[inline(always)]
    pub fn record(&mut self, mut field: impl FnMut(usize, u8)) -> Result<(), QuoteFault> {
        let (mut start, mut attributes) = (self.at, self.first_byte_attributes(self.at));
        loop {
            let (at, byte) = self.next_mark();
            if byte == b'\n' || byte == b'\r' {
                field(at, attributes);
                self.end_line(at, byte);
                return Ok(());
            } else if byte == self.marks[0] {
                if self.delimiter.len() == 1 || self.is_delimiter(at) {
                    field(at, attributes);
                    start = at + self.delimiter.len();
                    attributes = self.first_byte_attributes(start);
                    if self.delimiter.len() > 1 {
                        self.seek(start);
                    }
                }
            } else if at == start {
                attributes = self.quoted_or_text(at)?;
            } else if self.bytes[start..at].iter().rev().all(|byte| *byte == b' ') {
                attributes = self.quoted_or_text(at)? | NEEDS_UNESCAPING | NEEDS_REWRITING;
            } else {
                attributes |= NEEDS_REWRITING;
            }
        }
    }

    #[inline(always)]
    fn first_byte_attributes(&self, start: usize) -> u8 {
        MAY_BE_BLANK | self.bytes.get(start).map_or(0, |first| FIRST_BYTE_ATTRIBUTES[usize::from(*first)])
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

    #[inline(always)]
    fn quoted_or_text(&mut self, opened: usize) -> Result<u8, QuoteFault> {
        match self.quoted(opened) {
            Err(_) if self.stray_quotes_are_text => {
                self.seek(opened + 1);
                Ok(MAY_BE_BLANK | NEEDS_UNESCAPING | NEEDS_REWRITING)
            }
            outcome => outcome,
        }
    }

    /// Moves past the quote that closes the one at `opened`, and gives the field's attributes.
    #[inline(always)]
    fn quoted(&mut self, opened: usize) -> Result<u8, QuoteFault> {
        let first = self.bytes.get(opened + 1).copied().unwrap_or(b'\n');
        let (quote, mut attributes) = (self.marks[1], MAY_BE_BLANK | IN_QUOTES_ATTRIBUTES[usize::from(first)]);
        let mut unless_needed = NEEDS_REWRITING;
        loop {
            let (at, byte) = self.next_mark();
            if byte != quote {
                if at == self.bytes.len() {
                    return Err(QuoteFault::Unclosed(opened));
                }
                unless_needed = 0;
                continue;
            }
            let mut after = at + 1;
            loop {
                match self.bytes.get(after) {
                    None | Some(b'\n' | b'\r') => return Ok(attributes | unless_needed),
                    _ if self.is_delimiter(after) => return Ok(attributes | unless_needed),
                    Some(next) if *next == quote && after == at + 1 => break,
                    Some(b' ' | b'\t') => {
                        (attributes, after) = (attributes | NEEDS_UNESCAPING | NEEDS_REWRITING, after + 1)
                    }
                    _ => return Err(QuoteFault::TextAfter(opened)),
                }
            }
            self.next_mark();
            (attributes, unless_needed) = (attributes | NEEDS_UNESCAPING, 0);
        }
    }
}

/// The attribute that a field has from its first byte.
pub(crate) const FIRST_BYTE_ATTRIBUTES: [u8; 256] = {
    let (mut attributes, mut byte) = ([0; 256], 0);
    while byte < attributes.len() {
        // Unicode's other spaces all start with one of the last two kinds of byte.
        let may_be_blank = matches!(byte as u8, 0..=b' ' | 0xC2 | 0xE1..=0xE3);
        // Outside quotes, a line end there means an empty field.
        let is_risky = may_start_formula(byte as u8) && !matches!(byte as u8, b'\r' | b'\n');
        attributes[byte] = (is_risky as u8 * NEEDS_REWRITING) | (may_be_blank as u8 * MAY_BE_BLANK);
        byte += 1;
    }
    attributes
};

/// The attributes that a field in quotes has from the byte after its first quote.
pub(crate) const IN_QUOTES_ATTRIBUTES: [u8; 256] = {
    let (mut attributes, mut byte) = (FIRST_BYTE_ATTRIBUTES, 0);
    while byte < attributes.len() {
        attributes[byte] |= QUOTED | (may_start_formula(byte as u8) as u8 * NEEDS_REWRITING);
        byte += 1;
    }
    attributes
};

#[cold]
fn find_last_marks(rest: &[u8], marks: [u8; 2]) -> u64 {
    let mut block = [0; BLOCK];
    block[..rest.len()].copy_from_slice(rest);
    // Keeps only the bits of real bytes: 0b111 for three.
    find_marks(&block, marks) & !(u64::MAX << rest.len())
}

#[inline(always)]
fn find_marks(block: &[u8; BLOCK], [delimiter, quote]: [u8; 2]) -> u64 {
    positions_of(block, [delimiter, quote, b'\n', b'\r'])
}
