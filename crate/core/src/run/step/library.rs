//! A step, which is a declaration with its code, and the list of them all.

use std::ops::Deref;

use super::body::Body;
use crate::compact::NEEDS_FULL_BUILD;
use crate::run::declare::declaration::{Declaration, Role, answers_to};
use crate::run::declare::param::{Param, Type};
use crate::syntax::{self, Parsed};

/// Every step, by topic.
#[derive(Clone, Copy)]
pub struct Library(pub &'static [&'static [Topic]]);

pub struct Topic {
    pub name: &'static str,
    pub steps: &'static [Step],
}

pub struct Step {
    pub(crate) declaration: Declaration,
    pub(crate) body: Body,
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

    pub fn parse(self, script: &str) -> Parsed {
        syntax::parse(script, &|step, name| self.find(step).is_none_or(|step| step.position(name).is_some()))
    }
}

impl Deref for Step {
    type Target = Declaration;

    fn deref(&self) -> &Declaration {
        &self.declaration
    }
}

impl Step {
    pub const fn new(
        names: &'static str,
        help: &'static str,
        params: &'static [Param],
        returns: Type,
        body: Body,
    ) -> Self {
        let (keywords, example, role) = ("", ("", ""), Role::Other);
        Self {
            declaration: Declaration { names, help, params, returns, keywords, example, reads_numbers: false, role },
            body,
        }
    }

    pub const fn example(mut self, script: &'static str, output: &'static str) -> Self {
        self.declaration.example = (script, output);
        self
    }

    pub const fn keywords(mut self, keywords: &'static str) -> Self {
        self.declaration.keywords = keywords;
        self
    }

    pub const fn role(mut self, role: Role) -> Self {
        self.declaration.role = role;
        self
    }

    /// Marks a step that makes numbers of a table's text.
    pub const fn reads_numbers(mut self) -> Self {
        self.declaration.reads_numbers = true;
        self
    }

    /// Leaves the step's code out of the compact build, which keeps its declaration.
    pub const fn full_build_only(mut self) -> Self {
        if cfg!(feature = "compact") {
            self.body = match self.body {
                Body::Prepared { by_cell, whole, .. } => {
                    Body::Prepared { prepare: |_| panic!("{NEEDS_FULL_BUILD}"), by_cell, whole }
                }
                _ => Body::Whole(|_| panic!("{NEEDS_FULL_BUILD}")),
            };
        }
        self
    }
}
