//! A parameter of a step, and the types of the script language.

use crate::run::fault::ParamName;
use crate::table::Choices;

#[derive(Clone, Copy)]
pub struct Param {
    pub(super) names: &'static str,
    pub kind: Type,
    pub help: &'static str,
    pub need: Need,
    pub mode: Mode,
    pub by_name_only: bool,
    /// Whether the step's `prepare` reads it.
    pub(crate) is_setting: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
    /// The script text of the default.
    Default(&'static str),
    /// The empty value of the type that the step gives.
    Empty,
}

/// When an argument is worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    BeforeTheStep,
    /// Whenever the step asks, in the outer scope.
    OnDemand,
    /// For each element, which is `<>`.
    Lambda,
    /// Never: it names a variable for the step to change.
    Variable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Any,
    Nothing,
    Bool,
    Int,
    Number,
    Text,
    Date,
    Array,
    Entity,
    /// An array of entities.
    Table,
    /// Text, or a file's bytes.
    Stream,
    Zone,
    Locale,
    /// The name of a column or property.
    Column,
    Choice(&'static Choices),
    BoolOr(&'static Choices),
    /// Any text, or one of these as its text.
    TextOr(&'static Choices),
    /// One, or an array of them.
    Several(&'static Type),
    /// One for every column, or an entity of them by column.
    ByColumn(&'static Type),
    /// For a result: whatever the arguments give that the step itself works out.
    OfLaterArguments,
}

impl Param {
    pub const fn new(names: &'static str, kind: Type, help: &'static str) -> Self {
        Self {
            names,
            kind,
            help,
            need: Need::Required,
            mode: Mode::BeforeTheStep,
            by_name_only: false,
            is_setting: false,
        }
    }

    pub const fn optional(self) -> Self {
        Self { need: Need::Optional, ..self }
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { need: Need::Default(default), ..self }
    }

    pub const fn named(self) -> Self {
        Self { by_name_only: true, ..self }
    }

    pub const fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// The name, and then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split('/')
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }
}

impl Type {
    /// The type of one item, under any "several" and "by column".
    pub fn item(self) -> Type {
        match self {
            Self::Several(inner) | Self::ByColumn(inner) => inner.item(),
            _ => self,
        }
    }

    /// The enum whose values this takes.
    pub fn choices(self) -> Option<&'static Choices> {
        if let Self::Choice(group) | Self::BoolOr(group) | Self::TextOr(group) = self.item() {
            Some(group)
        } else {
            None
        }
    }

    /// As a message or the reference words it.
    pub fn describe(self) -> String {
        match self {
            Self::Any | Self::OfLaterArguments => "any value".into(),
            Self::Nothing => "nothing".into(),
            Self::Bool => "true or false".into(),
            Self::Int => "a whole number".into(),
            Self::Number => "a number".into(),
            Self::Text | Self::Stream | Self::TextOr(_) => "text".into(),
            Self::Date => "a date".into(),
            Self::Array => "an array".into(),
            Self::Entity => "an entity".into(),
            Self::Table => "a table".into(),
            Self::Zone => "a zone".into(),
            Self::Locale => "a locale".into(),
            Self::Column => "a name".into(),
            Self::Choice(group) => format!("one of {}", group.values.join(", ")),
            Self::BoolOr(group) => format!("true, false or {}", Self::Choice(group).describe()),
            Self::Several(inner) => format!("{} or an array of them", inner.describe()),
            Self::ByColumn(inner) => format!("{}, also by column", inner.describe()),
        }
    }
}

impl From<&Param> for ParamName {
    fn from(param: &Param) -> Self {
        Self(param.name())
    }
}
