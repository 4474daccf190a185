//! The dialects' names.

use std::fmt;

use crate::time::UnknownName;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Dotnet,
    Strftime,
    Java,
    Moment,
    Postgres,
    Go,
    Datamapper,
}

impl Dialect {
    pub const ALL: [Self; 7] =
        [Self::Dotnet, Self::Strftime, Self::Java, Self::Moment, Self::Postgres, Self::Go, Self::Datamapper];

    pub const NAMES: [&str; 7] = ["dotnet", "strftime", "java", "moment", "postgres", "go", "datamapper"];

    pub fn parse(text: &str) -> Result<Self, UnknownName> {
        crate::time::choose("dialect", text, &Self::ALL, Self::name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
