use super::literal::ESCAPES;
use super::{Diagnostic, MAX_DIAGNOSTICS, Operator, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Variable,
    /// `<>`
    Element,
    Number,
    Date,
    String,
    /// `$"`
    TemplateStart,
    TemplateText,
    HoleStart,
    HoleEnd,
    TemplateEnd,
    Comment,
    /// The `-` that starts a line, and with it the next step.
    Dash,
    Operator(Operator),
    Pipe,
    Assign,
    Arrow,
    Colon,
    Comma,
    Dot,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    Unknown,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: TokenKind,
    pub span: Span,
}

/// Every token of `script`, comments included and ending in [`TokenKind::End`], with what was wrong.
pub fn lex(script: &str) -> (Vec<Lexeme>, Vec<Diagnostic>) {
    let mut lexer = Lexer { script, at: 0, open_holes: 0, tokens: Vec::new(), diagnostics: Vec::new() };
    let mut starts_line = true;
    loop {
        let space = lexer.take_while(|character| character.is_whitespace() || character == '\u{feff}');
        starts_line |= space.contains(['\n', '\r']);
        let start = lexer.at;
        let kind = lexer.token(starts_line);
        lexer.push(kind, start);
        match kind {
            TokenKind::End => return (lexer.tokens, lexer.diagnostics),
            TokenKind::TemplateStart | TokenKind::HoleEnd => lexer.template(start),
            _ => {}
        }
        starts_line &= kind == TokenKind::Comment;
    }
}

struct Lexer<'a> {
    script: &'a str,
    at: usize,
    open_holes: usize,
    tokens: Vec<Lexeme>,
    diagnostics: Vec<Diagnostic>,
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.script[self.at..]
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// Eats text of the given shape, in which `0` stands for any digit.
    fn eat_shape(&mut self, shape: &str) -> bool {
        let fits = |(want, byte): (u8, &u8)| if want == b'0' { byte.is_ascii_digit() } else { want == *byte };
        let found = self.rest().len() >= shape.len() && shape.bytes().zip(self.rest().as_bytes()).all(fits);
        self.at += if found { shape.len() } else { 0 };
        found
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|character| !keep(character)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn push(&mut self, kind: TokenKind, start: usize) {
        self.tokens.push(Lexeme { kind, span: Span::new(start, self.at) });
    }

    fn report(&mut self, start: usize, message: impl Into<String>, hint: &str) {
        if self.diagnostics.len() < MAX_DIAGNOSTICS {
            self.diagnostics.push(Diagnostic::error(Span::new(start, self.at), message).hint(hint));
        }
    }

    fn token(&mut self, starts_line: bool) -> TokenKind {
        let start = self.at;
        let Some(first) = self.rest().chars().next() else { return TokenKind::End };
        let after = &self.rest()[first.len_utf8()..];
        match first {
            '#' => {
                self.take_while(|character| !matches!(character, '\n' | '\r'));
                TokenKind::Comment
            }
            '/' if self.eat("/*") => self.until("*/", start, TokenKind::Comment),
            '"' if self.eat("\"\"\"") => self.until("\"\"\"", start, TokenKind::String),
            '"' => {
                self.at += 1;
                self.escaped_text(false);
                self.close_quote(start);
                TokenKind::String
            }
            '\'' => {
                while self.eat("'") {
                    self.until("'", start, TokenKind::String);
                }
                TokenKind::String
            }
            '$' if self.eat("$\"") => TokenKind::TemplateStart,
            '}' if self.open_holes > 0 => {
                self.at += 1;
                self.open_holes -= 1;
                TokenKind::HoleEnd
            }
            '-' if starts_line && (after.is_empty() || after.starts_with(char::is_whitespace)) => {
                self.at += 1;
                TokenKind::Dash
            }
            '-' if after.starts_with(|next: char| next.is_ascii_digit()) => self.number(),
            '0'..='9' => self.date().unwrap_or_else(|| self.number()),
            '<' if after.trim_start_matches(is_name_character).starts_with('>') => {
                self.at += 1;
                let name = self.take_while(is_name_character);
                self.at += 1;
                if name.is_empty() { TokenKind::Element } else { TokenKind::Variable }
            }
            _ if is_name_character(first) => {
                self.take_while(is_name_character);
                TokenKind::Name
            }
            _ => self.symbol(first),
        }
    }

    fn until(&mut self, closer: &str, start: usize, kind: TokenKind) -> TokenKind {
        match self.rest().find(closer) {
            Some(length) => self.at += length + closer.len(),
            None => {
                let what = if kind == TokenKind::Comment { "comment" } else { "string" };
                self.report(start, format!("this {what} is never closed"), &format!("end it with {closer}"));
                self.at = self.script.len();
            }
        }
        kind
    }

    fn date(&mut self) -> Option<TokenKind> {
        self.eat_shape("0000-00-00").then_some(())?;
        if self.eat_shape("T00:00") {
            if self.eat_shape(":00") && self.eat_shape(".0") {
                self.take_while(|character| character.is_ascii_digit());
            }
            ["Z", "+00:00", "-00:00", "+0000", "-0000"].into_iter().any(|offset| self.eat_shape(offset));
        }
        Some(TokenKind::Date)
    }

    fn number(&mut self) -> TokenKind {
        let signed = self.eat("-");
        self.take_while(|character| character.is_ascii_digit());
        if !signed && !self.take_while(is_name_character).is_empty() {
            return TokenKind::Name;
        }
        let follows_dot = self.tokens.last().is_some_and(|token| token.kind == TokenKind::Dot);
        if !follows_dot && self.eat(".") {
            self.take_while(|character| character.is_ascii_digit());
        }
        TokenKind::Number
    }

    fn symbol(&mut self, first: char) -> TokenKind {
        if let Some((_, operator)) = Operator::SPELLINGS.iter().find(|(symbol, _)| self.eat(symbol)) {
            return TokenKind::Operator(*operator);
        }
        if self.eat("=>") {
            return TokenKind::Arrow;
        }
        let start = self.at;
        self.at += first.len_utf8();
        match first {
            '|' => TokenKind::Pipe,
            '=' => TokenKind::Assign,
            ':' => TokenKind::Colon,
            ',' => TokenKind::Comma,
            '.' => TokenKind::Dot,
            '(' => TokenKind::OpenParen,
            ')' => TokenKind::CloseParen,
            '[' => TokenKind::OpenBracket,
            ']' => TokenKind::CloseBracket,
            _ => {
                let hint = match first {
                    '‘' | '’' | '“' | '”' | '`' => "write text between straight quotes, as in 'text'",
                    '{' | '}' => "an entity is written in round brackets, as in (name: 'value')",
                    '!' => "negate with the step Not",
                    _ => "if it is part of a name or of text, put that in quotes",
                };
                self.report(start, format!("unexpected character {first:?}"), hint);
                TokenKind::Unknown
            }
        }
    }

    /// Moves over double-quoted text, up to a quote, a line end or, in a template, a hole.
    fn escaped_text(&mut self, in_template: bool) {
        loop {
            self.take_while(|character| !matches!(character, '"' | '\\' | '\n' | '\r' | '{'));
            let start = self.at;
            if self.eat("\\") {
                match self.rest().chars().next() {
                    Some(letter) if ESCAPES.iter().any(|escape| escape.0 == letter) => self.at += 1,
                    _ => {
                        let hint = "write \\\\ for a backslash, or use 'single quotes', which have no escapes";
                        self.report(start, "unknown escape", hint);
                    }
                }
            } else if !self.eat(if in_template { "{{" } else { "{" }) {
                return;
            }
        }
    }

    fn close_quote(&mut self, start: usize) {
        if !self.eat("\"") {
            let hint = "end it with \" on the same line; \\n writes a line break";
            self.report(start, "this string is never closed", hint);
        }
    }

    fn template(&mut self, opened: usize) {
        let start = self.at;
        self.escaped_text(true);
        if self.at > start {
            self.push(TokenKind::TemplateText, start);
        }
        let start = self.at;
        if self.eat("{") {
            self.open_holes += 1;
            self.push(TokenKind::HoleStart, start);
        } else {
            self.close_quote(opened);
            self.push(TokenKind::TemplateEnd, start);
        }
    }
}
