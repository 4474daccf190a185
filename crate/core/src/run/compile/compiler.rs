//! From the tree to a program, finding every mistake that needs no data. The other files here add to [`Compiler`].

use super::program::Program;
use super::scope::Scope;
use crate::run::context::Context;
use crate::run::declare::coerce::kind_of;
use crate::run::declare::param::Type;
use crate::run::fault::Fault;
use crate::run::node::Node;
use crate::run::step::body::CallCode;
use crate::run::step::library::Library;
use crate::syntax::{Diagnostic, ExprKind, Lexeme, MAX_DEPTH, MAX_DIAGNOSTICS, Severity, Span, lex};
use crate::table::Value;

/// The program, unless there are errors, and all that was found.
pub(crate) fn compile(script: &str, library: Library, context: &Context) -> (Option<Program>, Vec<Diagnostic>) {
    let parsed = library.parse(script);
    let tokens = if matches!(parsed.root.kind, ExprKind::Error) { Vec::new() } else { lex(script).0 };
    let mut compiler = Compiler {
        script,
        library,
        context,
        scope: Scope::new(script, &tokens),
        tokens,
        syntax_errors: parsed.diagnostics.iter().map(|error| error.span).collect(),
        diagnostics: parsed.diagnostics,
        calls: Vec::new(),
        traced_calls: 0,
        deferred: 0,
    };
    let root = compiler.expr(&parsed.root).node;
    context.take_warnings().into_iter().for_each(|warning| compiler.report(Severity::Warning, warning));
    let Compiler { scope, mut diagnostics, calls, traced_calls, .. } = compiler;
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    diagnostics.truncate(MAX_DIAGNOSTICS);
    diagnostics.sort_by_cached_key(|diagnostic| diagnostic.span.start);
    let variables = scope.slots.into_iter().map(|(name, _)| name).collect();
    (is_sound.then(|| Program { root, variables, calls, traced_calls }), diagnostics)
}

pub(super) struct Compiler<'a> {
    pub script: &'a str,
    pub tokens: Vec<Lexeme>,
    pub library: Library,
    pub context: &'a Context,
    pub scope: Scope,
    pub syntax_errors: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
    pub calls: Vec<CallCode>,
    pub traced_calls: usize,
    /// How many lambdas, loops and branches are around the current node.
    pub deferred: usize,
}

/// A node, with what is known of its value.
pub(super) struct Typed {
    pub node: Node,
    pub kind: Type,
    pub span: Span,
    pub depth: usize,
    /// Whether it comes from data that was read, in which whole numbers and fractions mix.
    pub is_data: bool,
}

impl Typed {
    pub(super) fn constant(value: Value, span: Span) -> Self {
        Self { kind: kind_of(value.cell()), node: Node::Constant(value), span, depth: 0, is_data: false }
    }

    /// Stands where there is an error. It is neither a constant nor of any type, so no more errors follow from it.
    pub(super) fn unknown(span: Span) -> Self {
        Self { node: Node::Sequence(Vec::new()), kind: Type::Any, span, depth: 0, is_data: false }
    }
}

pub(super) fn constant_values<'n>(nodes: impl Iterator<Item = &'n Node>) -> Option<Vec<Value>> {
    nodes.map(|node| if let Node::Constant(value) = node { Some(value.clone()) } else { None }).collect()
}

impl Compiler<'_> {
    pub(super) fn is_full(&self) -> bool {
        self.diagnostics.len() >= MAX_DIAGNOSTICS && self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub(super) fn report(&mut self, severity: Severity, fault: Fault) {
        let has_room =
            if severity == Severity::Error { !self.is_full() } else { self.diagnostics.len() < MAX_DIAGNOSTICS / 2 };
        if has_room {
            self.diagnostics.push(fault.into_diagnostic(severity, self.script, &self.tokens));
        }
    }

    pub(super) fn fail(&mut self, fault: Fault, span: Span) -> Typed {
        self.report(Severity::Error, fault.at(span));
        Typed::unknown(span)
    }

    pub(super) fn refuse(&mut self, error: Diagnostic) -> Typed {
        let span = error.span;
        self.diagnostics.push(error);
        Typed::unknown(span)
    }

    /// Builds a node over `children`, unless that nests too deeply.
    pub(super) fn parent(
        &mut self,
        children: Vec<Typed>,
        kind: Type,
        span: Span,
        build: impl FnOnce(Vec<Node>) -> Node,
    ) -> Typed {
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        // A pipeline and an operator add levels that the parser does not count.
        if depth > 2 * MAX_DEPTH {
            let fault = Fault::new(format!("the script is nested deeper than the limit of {MAX_DEPTH}"));
            return self.fail(fault.hint("keep inner parts in variables"), span);
        }
        let is_data = children.iter().any(|child| child.is_data);
        Typed { is_data, node: build(children.into_iter().map(|child| child.node).collect()), kind, span, depth }
    }
}
