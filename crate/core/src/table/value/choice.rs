/// An enum of the script language.
#[derive(Debug, PartialEq, Eq)]
pub struct Choices {
    pub name: &'static str,
    pub values: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub group: &'static Choices,
    pub index: usize,
}

impl Choices {
    /// The value that `text` names, in any letter case, singular or plural.
    pub fn find(&'static self, text: &str) -> Option<Choice> {
        let position = |text: &str| self.values.iter().position(|value| value.eq_ignore_ascii_case(text));
        let text = text.trim();
        let index = position(text)
            .or_else(|| position(text.strip_suffix(['s', 'S'])?))
            .or_else(|| position(&text.replace(['-', '_', ' '], "")))?;
        Some(Choice { group: self, index })
    }
}

impl Choice {
    pub fn name(self) -> &'static str {
        self.group.values[self.index]
    }
}
