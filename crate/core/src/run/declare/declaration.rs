//! What a step says of itself. Checking, completion, the reference and a test of its example all read this.

use super::param::{Need, Param, Type};

pub struct Declaration {
    /// The name and then its aliases, between slashes.
    pub(crate) names: &'static str,
    pub help: &'static str,
    pub params: &'static [Param],
    pub returns: Type,
    /// Everyday words that people may look for it by, between commas.
    pub keywords: &'static str,
    /// A script that needs no data, and what it prints.
    pub example: (&'static str, &'static str),
    pub(crate) reads_numbers: bool,
    pub role: Role,
}

/// What a step is known to do, for the few that the engine has quicker ways to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Other,
    SetProperty,
    RemoveProperty,
    JoinArrays,
    JoinEntities,
    JoinTexts,
    Split,
    FirstItem,
    LastItem,
    ItemAt,
    Try,
}

pub(crate) fn answers_to(names: &str, name: &str) -> bool {
    names.as_bytes().split(|byte| *byte == b'/').any(|known| known.eq_ignore_ascii_case(name.as_bytes()))
}

impl Declaration {
    /// Whether what it gives is data, whatever it is given.
    pub(crate) fn reads_data(&self) -> bool {
        let first = self.params.first().map(|first| first.kind);
        let makes_table = self.returns == Type::Table && !matches!(first, Some(Type::Table | Type::Array));
        self.reads_numbers || makes_table || self.returns == Type::Stream || first == Some(Type::Stream)
    }

    /// The name, and then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split('/')
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    /// Which parameter has that name or alias, in any letter case.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.params.iter().position(|param| answers_to(param.names, name))
    }

    /// The parameters as the reference shows them: `Date, Unit='Day'; Zone?`.
    pub fn signature(&self) -> String {
        let mut signature = self.name().to_owned();
        for (index, param) in self.params.iter().enumerate() {
            let starts_named = param.by_name_only && !self.params[..index].iter().any(|earlier| earlier.by_name_only);
            signature += match index {
                _ if starts_named => "; ",
                0 => " ",
                _ => ", ",
            };
            signature += param.name();
            match param.need {
                Need::Required => {}
                Need::Default(default) => signature += &format!("={default}"),
                Need::Optional | Need::Empty => signature += "?",
            }
        }
        signature
    }
}
