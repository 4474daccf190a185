//! How a step is declared. Checking, completion, the reference and a test of its example all read this.

use super::args::{Args, Prepared};
use super::batch::Batch;
use super::call::Call;
use super::prepared::{run_by_cell, run_whole};
use crate::compact::NEEDS_FULL_BUILD;
use crate::run::fault::{ParamName, Result};
use crate::table::{Cell, Choices, Value};

/// Every step, by topic.
#[derive(Clone, Copy)]
pub struct Library(pub &'static [&'static [Topic]]);

pub struct Topic {
    pub name: &'static str,
    pub steps: &'static [Step],
}

pub struct Step {
    /// The name and then its aliases, between slashes.
    names: &'static str,
    pub help: &'static str,
    pub params: &'static [Param],
    pub returns: Type,
    pub body: Body,
    /// Turns the arguments marked [`Param::setting`] into what the body needs, such as a compiled pattern.
    pub(crate) prepare: Option<Prepare>,
    /// Everyday words that people may look for it by, between commas.
    pub keywords: &'static str,
    reads_numbers: bool,
    pub role: Role,
    /// A script that needs no data, and what it prints.
    pub example: (&'static str, &'static str),
}

/// What a step is known to do, for the few that the engine has quicker ways to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Other,
    SetProperty,
    RemoveProperty,
    JoinArrays,
    JoinEntities,
    Split,
    FirstItem,
    LastItem,
    ItemAt,
    Try,
}

pub type Prepare = fn(&Args) -> Result<Prepared>;
type CellBody = for<'a> fn(Batch<'_, 'a>) -> Result<Vec<Cell<'a>>>;
type WholeBody = fn(&mut Call) -> Result<Value>;

#[derive(Clone, Copy)]
pub enum Body {
    /// A pure function of single values, which can run over a column on every core. Given `Null`, it gives `Null`.
    Cell(CellBody),
    Whole(WholeBody),
    /// The first, unless the call gives a lambda.
    Either(CellBody, WholeBody),
    /// Runs its second argument or its third, as its first says.
    Branch,
}

#[derive(Clone, Copy)]
pub struct Param {
    names: &'static str,
    pub kind: Type,
    pub help: &'static str,
    pub need: Need,
    pub mode: Mode,
    pub by_name_only: bool,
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

pub const fn step(
    names: &'static str,
    help: &'static str,
    params: &'static [Param],
    returns: Type,
    body: Body,
) -> Step {
    Step::new(names, help, params, returns, body, None)
}

pub const fn param(names: &'static str, kind: Type, help: &'static str) -> Param {
    Param::new(names, kind, help)
}

impl Body {
    /// For a step with `prepare`. Each list is empty unless the step has a body of that sort.
    pub const fn prepared(by_cell: &[&str], whole: &[&str]) -> Self {
        match (by_cell, whole) {
            (_, []) => Self::Cell(run_by_cell),
            ([], _) => Self::Whole(run_whole),
            _ => Self::Either(run_by_cell, run_whole),
        }
    }
}

impl From<&Param> for ParamName {
    fn from(param: &Param) -> Self {
        Self(param.name())
    }
}

fn answers_to(names: &str, name: &str) -> bool {
    names.as_bytes().split(|byte| *byte == b'/').any(|known| known.eq_ignore_ascii_case(name.as_bytes()))
}

impl Library {
    pub fn topics(self) -> impl Iterator<Item = &'static Topic> {
        self.0.iter().copied().flatten()
    }

    pub fn steps(self) -> impl Iterator<Item = &'static Step> {
        self.topics().flat_map(|topic| topic.steps)
    }

    /// The step with that name or alias, in any letter case.
    pub fn find(self, name: &str) -> Option<&'static Step> {
        self.steps().find(|step| answers_to(step.names, name))
    }
}

impl Step {
    pub const fn new(
        names: &'static str,
        help: &'static str,
        params: &'static [Param],
        returns: Type,
        body: Body,
        prepare: Option<Prepare>,
    ) -> Self {
        Self {
            names,
            help,
            params,
            returns,
            body,
            prepare,
            keywords: "",
            reads_numbers: false,
            role: Role::Other,
            example: ("", ""),
        }
    }

    pub const fn keywords(self, keywords: &'static str) -> Self {
        Self { keywords, ..self }
    }

    pub const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Marks a step that makes numbers of a table's text.
    pub const fn reads_numbers(self) -> Self {
        Self { reads_numbers: true, ..self }
    }

    /// Whether what it gives is data, whatever it is given.
    pub(crate) fn reads_data(&self) -> bool {
        let first = self.params.first().map(|first| first.kind);
        let makes_table = self.returns == Type::Table && !matches!(first, Some(Type::Table | Type::Array));
        self.reads_numbers || makes_table || self.returns == Type::Stream || first == Some(Type::Stream)
    }

    /// Leaves the step's code out of the compact build, which keeps its declaration.
    pub const fn full_build_only(mut self) -> Self {
        if cfg!(feature = "compact") {
            self.body = Body::Whole(|_| panic!("{NEEDS_FULL_BUILD}"));
            if self.prepare.is_some() {
                self.prepare = Some(|_| panic!("{NEEDS_FULL_BUILD}"));
            }
        }
        self
    }

    pub const fn example(mut self, script: &'static str, output: &'static str) -> Self {
        self.example = (script, output);
        self
    }

    pub const fn prepare(mut self, prepare: fn(&Args) -> Result<Prepared>) -> Self {
        self.prepare = Some(prepare);
        self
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

    pub const fn or_empty(self) -> Self {
        Self { need: Need::Empty, ..self }
    }

    pub const fn named(self) -> Self {
        Self { by_name_only: true, ..self }
    }

    pub const fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    pub const fn lambda(self) -> Self {
        self.mode(Mode::Lambda)
    }

    /// Marks an argument that the step's `prepare` reads.
    pub const fn setting(self) -> Self {
        Self { is_setting: true, ..self }
    }

    pub const fn by_column(self, kind: &'static Type) -> Self {
        Self { kind: Type::ByColumn(kind), ..self }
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
