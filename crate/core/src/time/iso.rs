//! A value as ISO 8601.

use std::fmt;

use super::digits::{self, pair};
use super::stamp::{Kind, Stamp};
use super::zone::Offset;

impl Stamp {
    /// Appends the value as ISO 8601.
    pub fn write_iso(&self, out: &mut Vec<u8>) {
        let year = self.year() as u32;
        let ([c0, c1], [y0, y1]) = (pair(year / 100), pair(year % 100));
        let ([m0, m1], [d0, d1]) = (pair(self.month()), pair(self.day()));
        out.extend_from_slice(&[c0, c1, y0, y1, b'-', m0, m1, b'-', d0, d1]);
        if self.kind() == Kind::Date {
            return;
        }
        let ([h0, h1], [n0, n1], [s0, s1]) = (pair(self.hour()), pair(self.minute()), pair(self.second()));
        out.extend_from_slice(&[b'T', h0, h1, b':', n0, n1, b':', s0, s1]);
        if self.nanosecond() != 0 {
            let fraction = digits::fraction(self.nanosecond());
            out.push(b'.');
            out.extend_from_slice(&fraction[..digits::significant(&fraction)]);
        }
        match self.offset() {
            None => {}
            Some(0) => out.push(b'Z'),
            Some(offset) => Offset(offset).write(out),
        }
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::with_capacity(40);
        self.write_iso(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
