use super::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Stands where the parser has reported an error.
    Error,
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    /// A date literal. It is checked when the script is compiled.
    Date(String),
    Text(String),
    Interpolation(Vec<Expr>),
    Choice {
        group: Identifier,
        value: Identifier,
    },
    Variable(Identifier),
    /// `<>`
    Element,
    Array(Vec<Expr>),
    Entity(Vec<Property>),
    Lambda {
        parameter: Option<Identifier>,
        body: Box<Expr>,
    },
    /// `target[key]`, or `target.Name` with the name as text.
    Index {
        target: Box<Expr>,
        key: Box<Expr>,
    },
    /// Operators of one precedence, left to right.
    Chain {
        first: Box<Expr>,
        rest: Vec<(Operator, Expr)>,
    },
    Call(CallExpr),
    Pipeline {
        source: Box<Expr>,
        stages: Vec<CallExpr>,
    },
    Assign {
        variable: Identifier,
        value: Box<Expr>,
    },
    Sequence(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Identifier {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct CallExpr {
    pub name: Identifier,
    pub arguments: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Identifier>,
    pub value: Expr,
}

/// `a.b: value` in an entity literal.
#[derive(Clone, Debug)]
pub struct Property {
    pub path: Vec<Identifier>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

impl Operator {
    /// Longer spellings come before their prefixes, as the lexer takes the first that fits.
    pub const SPELLINGS: [(&'static str, Operator); 14] = [
        ("||", Self::Or),
        ("&&", Self::And),
        ("==", Self::Equal),
        ("!=", Self::NotEqual),
        ("<=", Self::LessOrEqual),
        (">=", Self::GreaterOrEqual),
        ("<", Self::Less),
        (">", Self::Greater),
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("%", Self::Modulo),
        ("^", Self::Power),
    ];

    pub fn symbol(self) -> &'static str {
        Self::SPELLINGS.iter().find(|(_, operator)| *operator == self).map_or("", |(symbol, _)| symbol)
    }

    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 0,
            Self::And => 1,
            Self::Equal | Self::NotEqual | Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 2,
            Self::Add | Self::Subtract => 3,
            Self::Multiply | Self::Divide | Self::Modulo => 4,
            Self::Power => 5,
        }
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Self::Or | Self::And)
    }

    pub fn is_comparison(self) -> bool {
        self.precedence() == Self::Equal.precedence()
    }
}

impl Expr {
    /// Calls `visit` on this expression and on everything inside it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        let arguments = |call: &'a CallExpr| call.arguments.iter().map(|argument| &argument.value);
        let children: Vec<&Expr> = match &self.kind {
            ExprKind::Interpolation(items) | ExprKind::Array(items) | ExprKind::Sequence(items) => {
                items.iter().collect()
            }
            ExprKind::Entity(properties) => properties.iter().map(|property| &property.value).collect(),
            ExprKind::Lambda { body: inner, .. } | ExprKind::Assign { value: inner, .. } => vec![inner],
            ExprKind::Index { target, key } => vec![target, key],
            ExprKind::Chain { first, rest } => {
                [&**first].into_iter().chain(rest.iter().map(|(_, item)| item)).collect()
            }
            ExprKind::Call(call) => arguments(call).collect(),
            ExprKind::Pipeline { source, stages } => {
                [&**source].into_iter().chain(stages.iter().flat_map(arguments)).collect()
            }
            _ => Vec::new(),
        };
        children.into_iter().for_each(|child| child.walk(visit));
    }

    /// Every call in this expression, with whether a pipe gives it its first argument.
    pub fn calls(&self) -> Vec<(&CallExpr, bool)> {
        let mut calls = Vec::new();
        self.walk(&mut |expr| match &expr.kind {
            ExprKind::Call(call) => calls.push((call, false)),
            ExprKind::Pipeline { stages, .. } => calls.extend(stages.iter().map(|stage| (stage, true))),
            _ => {}
        });
        calls
    }
}
