//! TypeScript, JavaScript and Python as tokens, without their comments.

use super::Language;
use crate::span::Span;
use crate::syntax::tokens::{Tokens, is_word};
use rulescope_core::Result;
use rulescope_core::limits::Limit;

#[derive(Debug, PartialEq, Eq)]
pub enum Class {
    /// A name, a keyword or a number.
    Word,
    Text(String),
    /// A string that code fills in, or whose escapes are not known.
    Template,
    /// An operator, a bracket or a regular expression.
    Sign,
}

#[derive(Debug)]
pub struct Token {
    pub class: Class,
    pub span: Span,
    pub starts_line: bool,
    /// The opening bracket that it stands in.
    pub parent: Option<usize>,
    /// The token after it, or after all that it opens.
    pub next: usize,
}

pub fn lex(text: &str, span: Span, language: Language) -> Result<Vec<Token>> {
    let text = text.get(..span.end).unwrap_or(text);
    let mut lexer = Lexer { input: Tokens { text, at: span.start, flaws: Vec::new() }, language };
    let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::new());
    loop {
        let starts_line = lexer.skip_blanks() || tokens.is_empty();
        let (start, at) = (lexer.input.at, tokens.len());
        let before = tokens.last().map_or("", |it| it.span.slice(text));
        let Some(class) = lexer.token(before, 0) else { break };
        let span = lexer.input.since(start);
        tokens.push(Token { class, span, starts_line, parent: open.last().copied(), next: at + 1 });
        match span.slice(text) {
            "(" | "[" | "{" => open.push(at),
            ")" | "]" | "}" => open
                .pop()
                .and_then(|it| tokens.get_mut(it))
                .into_iter()
                .for_each(|it| it.next = at + 1),
            _ => {}
        }
        Limit::Values.check(at).and(Limit::Nesting.check(open.len()))?;
    }
    Ok(tokens)
}

struct Lexer<'t> {
    input: Tokens<'t>,
    language: Language,
}

impl Lexer<'_> {
    /// Says whether a line ended.
    fn skip_blanks(&mut self) -> bool {
        let (input, is_python) = (&mut self.input, self.language == Language::Python);
        let mut has_ended = false;
        loop {
            has_ended |= input
                .take_while(|it| it.is_whitespace() || it == '\u{feff}')
                .contains(['\n', '\r']);
            if is_python && input.eat('#') {
                input.take_while(|it| !matches!(it, '\n' | '\r'));
            } else if is_python && input.eat('\\') {
                input.take_while(char::is_whitespace);
            } else if is_python || !input.skip_comment() {
                return has_ended;
            }
        }
    }

    fn token(&mut self, before: &str, depth: usize) -> Option<Class> {
        let is_python = self.language == Language::Python;
        let word = self.input.take_while(is_word);
        let is_prefix =
            is_python && word.len() <= 2 && word.chars().all(|it| "rRfFuUbB".contains(it));
        let next = match self.input.peek() {
            Some(quote @ ('"' | '\'' | '`')) if word.is_empty() || is_prefix => {
                return Some(self.string(quote, &word.to_ascii_lowercase(), depth));
            }
            // An object's own attribute is one name.
            Some('.') if is_python && word == "self" => {
                self.input.eat('.');
                self.input.take_while(is_word);
                return Some(Class::Word);
            }
            _ if !word.is_empty() => return Some(Class::Word),
            next => next?,
        };
        let follows_value = before.ends_with(|it| is_word(it) || ")]}<\"'`".contains(it));
        if next == '/' && !is_python && (!follows_value || before == "return") {
            self.regular_expression();
        } else if let Some(sign) =
            ["...", "=>", "**"].iter().find(|it| self.input.rest().starts_with(**it))
        {
            self.input.at += sign.len();
        } else if self.input.eat(next) && "=!<>+-*/%|&^?:".contains(next) {
            self.input.take_while(|it| it == '=');
        }
        Some(Class::Sign)
    }

    fn regular_expression(&mut self) {
        let (input, mut is_in_class) = (&mut self.input, false);
        input.eat('/');
        while let Some(next) = input.peek().filter(|it| *it != '\n' && input.eat(*it)) {
            match next {
                '\\' => input.at += input.peek().map_or(0, char::len_utf8),
                '[' | ']' => is_in_class = next == '[',
                '/' if !is_in_class => return,
                _ => {}
            }
        }
    }

    fn string(&mut self, quote: char, prefix: &str, depth: usize) -> Class {
        let mut closing = quote.to_string().repeat(3);
        if self.language != Language::Python || !self.input.rest().starts_with(&closing) {
            closing.truncate(1);
        }
        self.input.at += closing.len();
        let (mut value, mut is_literal) = (String::new(), true);
        while !self.input.rest().starts_with(&closing) {
            let is_over = |it: char| it == '\n' && quote != '`' && closing.len() == 1;
            let Some(next) = self.input.peek().filter(|it| !is_over(*it) && self.input.eat(*it))
            else {
                return Class::Template;
            };
            match next {
                '\\' => is_literal &= self.escape(prefix.contains('r'), &mut value).is_some(),
                '{' | '}' if prefix.contains('f') => is_literal = false,
                '$' if quote == '`' && self.input.eat('{') => {
                    is_literal = false;
                    self.skip_substitution(depth);
                }
                _ => value.push(next),
            }
        }
        self.input.at += closing.len();
        if is_literal { Class::Text(value) } else { Class::Template }
    }

    fn escape(&mut self, is_raw: bool, value: &mut String) -> Option<()> {
        let next = self.input.peek().filter(|it| self.input.eat(*it))?;
        match next {
            _ if is_raw => value.extend(['\\', next]),
            '\n' => {}
            'n' => value.push('\n'),
            't' => value.push('\t'),
            'u' => {
                let digits = self.input.rest().get(..4)?;
                value.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
                self.input.at += 4;
            }
            '0'..='9' | 'a' | 'b' | 'f' | 'r' | 'v' | 'x' | 'N' | 'U' | '\r' => return None,
            '\\' | '"' | '\'' => value.push(next),
            _ if self.language == Language::Python => value.extend(['\\', next]),
            _ => value.push(next),
        }
        Some(())
    }

    /// What stands between `${` and its `}`, which may hold further templates.
    fn skip_substitution(&mut self, depth: usize) {
        let (mut open, mut before) = (1_usize, "");
        while open > 0 && depth < Limit::Nesting.max() {
            self.skip_blanks();
            let start = self.input.at;
            if self.token(before, depth + 1).is_none() {
                return;
            }
            before = self.input.since(start).slice(self.input.text);
            open = open + usize::from(before == "{") - usize::from(before == "}");
        }
    }
}
