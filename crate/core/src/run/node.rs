//! A compiled script: names are slots, and arguments stand in their parameters' order.

use crate::run::declare::declaration::Declaration;
use crate::run::declare::param::{Mode, Param, Type};
use crate::run::fault::{Fault, Offer, Reading};
use crate::run::operators::operation::Operation;
use crate::syntax::{QuickFix, Span, quote};
use crate::table::{Name, Value};

pub enum Node {
    Constant(Value),
    Variable {
        slot: usize,
        span: Span,
    },
    Assign {
        slot: usize,
        value: Box<Node>,
        span: Span,
    },
    Sequence(Vec<(Node, Span)>),
    Array(Vec<Node>, Span),
    Entity(Vec<(Name, Node)>, Span),
    Interpolation(Vec<Node>, Span),
    Index {
        target: Box<Node>,
        key: Box<Node>,
        span: Span,
    },
    /// Operators of one precedence, each between two operands.
    Chain {
        operation: Box<Operation>,
        operands: Vec<Node>,
    },
    Branch {
        parts: Box<[Node; 3]>,
        span: Span,
    },
    /// A part of a lambda that is the same for every element. Its value is kept in `slot`.
    Once {
        slot: usize,
        value: Box<Node>,
    },
    Lambda(Box<Lambda>),
    Call(Box<CallNode>),
}

pub struct Lambda {
    /// The slot of `<>`.
    pub element: usize,
    /// The variables that the body assigns, which are put back after each element.
    pub(crate) assigned: Vec<usize>,
    pub body: Node,
    /// The texts in it that could be a column's name, given by mistake for the row's value.
    pub(crate) literals: Vec<Literal>,
    pub uses_element: bool,
    /// The slots of its [`Node::Once`] parts.
    pub(crate) kept: Vec<usize>,
}

pub(crate) struct Literal {
    pub text: String,
    pub span: Span,
    pub is_compared_with_constant: bool,
}

/// The nodes directly inside `$node`, borrowed as it is.
macro_rules! children {
    ($node:expr, $($mutable:tt)?) => {
        match $node {
            Node::Constant(_) | Node::Variable { .. } => Vec::new(),
            Node::Assign { value, .. } | Node::Once { value, .. } => vec![&$($mutable)? **value],
            Node::Sequence(steps) => steps.into_iter().map(|(step, _)| step).collect(),
            Node::Entity(properties, _) => properties.into_iter().map(|(_, value)| value).collect(),
            Node::Array(parts, _) | Node::Interpolation(parts, _) | Node::Chain { operands: parts, .. } => Vec::from_iter(parts),
            Node::Index { target, key, .. } => vec![&$($mutable)? **target, &$($mutable)? **key],
            Node::Branch { parts, .. } => Vec::from_iter(&$($mutable)? **parts),
            Node::Lambda(lambda) => vec![&$($mutable)? lambda.body],
            Node::Call(call) => Vec::from_iter(&$($mutable)? call.arguments),
        }
    };
}

impl Node {
    pub(crate) fn children(&self) -> Vec<&Self> {
        children!(self,)
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Self> {
        children!(self, mut)
    }

    /// The column that this is, if it is a property of the lambda's element in `slot`.
    pub fn column_of(&self, slot: usize) -> Option<Name> {
        let Self::Index { target, key, .. } = self else { return None };
        match (&**target, &**key) {
            (Self::Variable { slot: read, .. }, Self::Constant(Value::Text(name))) if *read == slot => {
                Some((**name).into())
            }
            _ => None,
        }
    }
}

pub struct CallNode {
    pub step: &'static Declaration,
    /// One for each parameter. One that was left out, and has no default, is a constant nothing.
    pub arguments: Vec<Node>,
    /// Where each argument that was written is.
    pub(crate) spans: Vec<Option<Span>>,
    pub(crate) span: Span,
    /// Whether it is a pure function of single values.
    pub(crate) is_by_cell: bool,
    /// Numbers this call among the script's.
    pub(crate) site: usize,
    /// Whether it runs at most once, and so is a step that a person can look at.
    pub(crate) is_traced: bool,
    /// Whether any argument came from data that was read.
    pub(crate) is_on_data: bool,
    /// The pipe before it, with the spaces and line break around that.
    pub(crate) pipe: Option<Box<str>>,
}

impl CallNode {
    /// Puts a step between this call and the argument at `table`.
    fn read_first(&self, table: Span, Reading { title, step, columns }: Reading) -> QuickFix {
        let (at, names) = (|offset| Span::new(offset, offset), Vec::from_iter(columns.iter().map(|name| quote(name))));
        let call =
            if let [name] = &names[..] { format!("{step} {name}") } else { format!("{step} [{}]", names.join(", ")) };
        match &self.pipe {
            Some(pipe) => QuickFix::new(title, [(at(self.span.start), call + pipe)]),
            None => QuickFix::new(title, [(at(table.start), "(".into()), (at(table.end), format!(" | {call})"))]),
        }
    }

    /// Points `fault` at the argument that it is about, or else at this call.
    pub(crate) fn locate(&self, mut fault: Fault) -> Fault {
        for Offer { title, parameter, literal, preview } in fault.take_offers() {
            let edit = match self.step.position(parameter.0).and_then(|position| self.spans[position]) {
                Some(span) => (span, literal),
                None => (Span::new(self.span.end, self.span.end), format!(" {parameter}: {literal}")),
            };
            fault = fault.fix(QuickFix { preview, ..QuickFix::new(title, [edit]) });
        }
        let takes_rows = |first: &Param| {
            first.kind == Type::Table
                || (first.kind == Type::Array && self.step.params.iter().any(|it| it.mode == Mode::Lambda))
        };
        if self.step.params.first().is_some_and(takes_rows)
            && let (Some(table), Some(reading)) = (self.spans[0], fault.take_reading())
        {
            fault = fault.fix_first(self.read_first(table, reading));
        }
        let argument = fault.parameter().and_then(|name| self.spans[self.step.position(name)?]);
        fault.at(argument.unwrap_or(self.span))
    }
}
