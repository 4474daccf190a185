//! From the names of variables to slots.

use foldhash::{HashMap, HashSet};

use crate::run::declare::param::Type;
use crate::run::node::Literal;
use crate::syntax::{Lexeme, Span, TokenKind};

#[derive(Default)]
pub(super) struct Scope {
    /// Each slot's name and type.
    pub slots: Vec<(String, Type)>,
    /// The slots of the names that can be read here, in lower case.
    pub visible: HashMap<String, usize>,
    /// How often the script assigns each name. Only one that is assigned once is sure of its type.
    pub assignments: HashMap<String, usize>,
    pub lambdas: Vec<OpenLambda>,
    /// The slots whose values come from data.
    pub data_slots: HashSet<usize>,
    /// The texts so far in the innermost lambda.
    pub literals: Vec<Literal>,
}

pub(super) struct OpenLambda {
    pub element: usize,
    /// Whether it makes a value for each item, rather than doing something.
    pub gives_values: bool,
    pub uses_element: bool,
    pub assigned: Vec<usize>,
}

impl Scope {
    pub fn new(script: &str, tokens: &[Lexeme]) -> Self {
        let mut assignments = HashMap::default();
        let is_assignment = |pair: &&[Lexeme]| pair[0].kind == TokenKind::Variable && pair[1].kind == TokenKind::Assign;
        for pair in tokens.windows(2).filter(is_assignment) {
            *assignments.entry(script[pair[0].span.range()].trim_matches(['<', '>']).to_lowercase()).or_insert(0) += 1;
        }
        let mut scope = Self { assignments, ..Self::default() };
        let data = scope.add_slot("data", Type::Any);
        scope.visible.insert("data".to_owned(), data);
        scope.data_slots.insert(data);
        scope
    }

    pub fn add_slot(&mut self, name: &str, kind: Type) -> usize {
        self.slots.push((name.to_owned(), kind));
        self.slots.len() - 1
    }

    pub fn note_literal(&mut self, text: &str, span: Span) {
        if self.lambdas.last().is_some_and(|lambda| lambda.gives_values) {
            self.literals.push(Literal { text: text.to_owned(), span, is_compared_with_constant: false });
        }
    }
}
