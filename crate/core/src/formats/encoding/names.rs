//! The encodings, by the names that scripts give them.

use crate::compact::require_full_build;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    /// UTF-8 that is written with a byte-order mark, which spreadsheets need.
    Utf8Bom,
    Utf32,
    Ascii,
    /// Any other of the WHATWG Encoding Standard.
    Standard(&'static encoding_rs::Encoding),
}

impl Encoding {
    /// By one of SCL's names, or by a WHATWG label with or without its hyphens.
    pub fn named(name: &str) -> Option<Self> {
        let bare = name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        Some(match bare.as_str() {
            "utf8" | "default" | "binary" => Self::Utf8,
            "utf8bom" => Self::Utf8Bom,
            "utf32" => Self::Utf32,
            "ascii" => Self::Ascii,
            "bigendianunicode" => return Self::standard("utf-16be", 0),
            _ => return Self::standard(name, 0).or_else(|| Self::standard(&bare, 2)),
        })
    }

    /// Looks `label` up, with up to `gaps` hyphens or underscores put back into it.
    fn standard(label: &str, gaps: usize) -> Option<Self> {
        const LONGEST_LABEL: usize = 20;
        require_full_build();
        if let Some(encoding) = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            return Some(if encoding == encoding_rs::UTF_8 { Self::Utf8 } else { Self::Standard(encoding) });
        }
        let gaps = gaps.checked_sub(1).filter(|_| label.len() < LONGEST_LABEL)?;
        let halves = (1..label.len()).filter_map(|at| label.split_at_checked(at));
        halves
            .flat_map(|(left, right)| ["-", "_"].map(|gap| [left, gap, right].concat()))
            .find_map(|it| Self::standard(&it, gaps))
    }

    /// A name that [`Self::named`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF8",
            Self::Utf8Bom => "UTF8BOM",
            Self::Utf32 => "UTF32",
            Self::Ascii => "Ascii",
            Self::Standard(encoding) => encoding.name(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_need_no_hyphens() {
        let name = |label| Encoding::named(label).map(Encoding::name);
        assert_eq!(
            ["Windows1250", "ShiftJIS", "ISO2022JP", "latin2", "Unicode", "klingon"].map(name),
            [Some("windows-1250"), Some("Shift_JIS"), Some("ISO-2022-JP"), Some("ISO-8859-2"), Some("UTF-16LE"), None]
        );
    }
}
