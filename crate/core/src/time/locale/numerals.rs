//! The digits that dates are written in.

/// A numbering system, by its name in a locale's tag: `fa-u-nu-arabext`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numerals {
    zero: char,
}

impl Numerals {
    pub const LATIN: Self = Self { zero: '0' };
    /// Those that can be read back too.
    const OTHERS: [(&str, Self); 4] = [
        ("arab", Self { zero: '٠' }),
        ("arabext", Self { zero: '۰' }),
        ("deva", Self { zero: '०' }),
        ("thai", Self { zero: '๐' }),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::OTHERS.into_iter().find_map(|(own, numerals)| (own == name).then_some(numerals))
    }

    pub fn name(self) -> &'static str {
        Self::OTHERS.into_iter().find(|(_, numerals)| *numerals == self).map_or("latn", |(name, _)| name)
    }

    /// Those of the first digit in `text` that is not Latin, if it has one.
    pub fn used_in(text: &str) -> Self {
        let of = |char| Self::OTHERS.into_iter().find_map(|(_, numerals)| numerals.value_of(char).and(Some(numerals)));
        text.chars().find_map(of).unwrap_or(Self::LATIN)
    }

    /// `text` with its digits of this system written in `other`.
    pub fn convert(self, text: &str, other: Self) -> String {
        let converted = |char| char::from_u32(u32::from(other.zero) + self.value_of(char)?);
        text.chars().map(|char| converted(char).unwrap_or(char)).collect()
    }

    fn value_of(self, char: char) -> Option<u32> {
        u32::from(char).checked_sub(self.zero.into()).filter(|value| *value < 10)
    }
}
