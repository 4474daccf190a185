//! A script's text to its tree. The same parser serves running and editing, so it always returns a tree.

mod diagnostic;
mod lexer;
mod literal;
mod parser;
mod span;
mod tree;

pub use diagnostic::{Diagnostic, QuickFix, Replacement, Severity};
pub use lexer::{Lexeme, TokenKind, lex};
pub use literal::{quote, unquote};
pub use parser::cursor::{Parsed, parse};
pub use span::{Span, line_and_column};
pub use tree::{Argument, CallExpr, Expr, ExprKind, Identifier, Operator, Property};

/// The longest script, in bytes.
pub const MAX_SCRIPT_BYTES: usize = 1 << 20;
/// More problems than this help nobody, and each can cost a search for what was meant.
pub const MAX_DIAGNOSTICS: usize = 100;
/// How deep a script or a value may nest. It keeps every recursion well inside the stack.
pub const MAX_DEPTH: usize = 200;
