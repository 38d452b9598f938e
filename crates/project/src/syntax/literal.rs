//! JSON, and what people paste in its place: JSON with comments, TypeScript and Node's output.
//!
//! A JSON library stops at the first fault or at code. This reads on, so that an ignored file
//! still shows its rules and SDK options give what is literal. Text without flaws is strict JSON.

pub use super::tokens::{Cause, Flaw};
use super::tokens::{Tokens, closing_quote, is_word};
use super::{Member, Node, Value};
use crate::span::Span;
use rulescope_core::Result;
use rulescope_core::limits::Limit;
use serde::de::IgnoredAny;

/// Whether the value of a key at some depth is needed. The others are checked, but not kept.
pub type Filter = fn(usize, &str) -> bool;

pub struct Literal<'t> {
    pub root: Node<'t>,
    pub flaws: Vec<Flaw>,
    /// Whether the root is a fragment: members without their braces.
    pub is_fragment: bool,
}

struct Parser<'t> {
    tokens: Tokens<'t>,
    filter: Filter,
    is_keeping: bool,
    kept: usize,
}

/// Reads the first value in `span`.
pub fn parse(text: &str, span: Span, filter: Filter) -> Result<Literal<'_>> {
    let text = text.get(..span.end).unwrap_or(text);
    let tokens = Tokens { text, at: span.start, flaws: Vec::new() };
    let mut parser = Parser { tokens, filter, is_keeping: true, kept: 0 };
    parser.tokens.skip_blanks();
    let start = parser.tokens.at;
    let is_fragment = starts_with_key(parser.tokens.rest());
    let root = if is_fragment {
        let members = parser.members(1)?;
        Node { span: parser.tokens.since(start), value: Value::Object(members) }
    } else {
        parser.value(0)?
    };
    parser.tokens.skip_blanks();
    if parser.tokens.peek().is_some() && !is_fragment {
        parser.tokens.flaw(Cause::Syntax, Span::at(parser.tokens.at), None);
    }
    Ok(Literal { root, flaws: parser.tokens.flaws, is_fragment })
}

pub fn parse_all(text: &str) -> Result<Literal<'_>> {
    parse(text, Span::new(0, text.len()), |_, _| true)
}

/// The value at `start`, whatever its flaws. It is null past a limit.
pub fn value_at(text: &str, start: usize) -> Node<'_> {
    parse(text, Span::new(start, text.len()), |_, _| true).map(|it| it.root).unwrap_or_default()
}

fn starts_with_key(text: &str) -> bool {
    let mut tokens = Tokens { text, at: 0, flaws: Vec::new() };
    let is_key = match tokens.peek() {
        Some(quote) if closing_quote(quote).is_some() => tokens.string(quote).is_some(),
        _ => !tokens.take_while(is_word).is_empty(),
    };
    is_key && tokens.rest().trim_start().starts_with(':')
}

impl<'t> Parser<'t> {
    fn value(&mut self, depth: usize) -> Result<Node<'t>> {
        Limit::Nesting.check(depth)?;
        self.kept += usize::from(self.is_keeping);
        Limit::Values.check(self.kept)?;
        let start = self.tokens.at;
        let value = match self.tokens.peek() {
            Some('{') => {
                self.tokens.eat('{');
                let members = self.members(depth + 1)?;
                self.close('}');
                Value::Object(members)
            }
            Some('[') => Value::List(self.items(depth + 1)?),
            Some(quote) if closing_quote(quote).is_some() => {
                self.tokens.string(quote).map_or(Value::Opaque, Value::Text)
            }
            _ => match self.tokens.take_while(|it| is_word(it) || matches!(it, '-' | '+' | '.')) {
                "true" => Value::Bool(true),
                "false" => Value::Bool(false),
                "null" => Value::Null,
                word if is_number(word) => Value::Number(word.parse().unwrap_or_default()),
                _ => return Ok(self.code(start)),
            },
        };
        if matches!(value, Value::Opaque) {
            self.tokens.flaw(Cause::Syntax, Span::at(start), None);
        }
        Ok(Node { span: self.tokens.since(start), value })
    }

    fn code(&mut self, start: usize) -> Node<'t> {
        self.tokens.flaw(Cause::Syntax, Span::at(self.tokens.at), None);
        self.tokens.skip_code();
        let code = self.tokens.since(start).slice(self.tokens.text).trim_end();
        Node { span: Span::new(start, start + code.len()), value: Value::Opaque }
    }

    /// Reads on to the next item. A value that turns out to be part of an expression is code.
    #[inline(always)]
    fn finish(&mut self, node: &mut Node<'t>) {
        self.tokens.skip_blanks();
        let is_apart = self.tokens.at > node.span.end;
        match self.tokens.peek() {
            None | Some(',' | '}' | ']') => {}
            Some('"' | '{') if is_apart => {
                self.tokens.flaw(Cause::MissingComma, Span::at(node.span.end), Some(","));
            }
            _ if ["as ", "satisfies "].iter().any(|it| self.tokens.rest().starts_with(it)) => {
                drop(self.code(0));
            }
            _ => *node = self.code(node.span.start),
        }
        let comma = Span::new(self.tokens.at, self.tokens.at + 1);
        if self.tokens.eat(',') {
            self.tokens.skip_blanks();
            if matches!(self.tokens.peek(), Some('}' | ']')) {
                self.tokens.flaw(Cause::TrailingComma, comma, Some(""));
            }
        }
    }

    fn close(&mut self, bracket: char) {
        if !self.tokens.eat(bracket) {
            let repair = self.tokens.peek().is_none().then(|| bracket.to_string());
            self.tokens.flaw(Cause::Syntax, Span::at(self.tokens.at), repair.as_deref());
        }
    }

    #[inline(always)]
    fn has_more(&mut self) -> bool {
        self.tokens.skip_blanks();
        while self.tokens.eat(',') {
            self.tokens.flaw(Cause::Syntax, self.tokens.since(self.tokens.at - 1), Some(""));
            self.tokens.skip_blanks();
        }
        !matches!(self.tokens.peek(), None | Some('}' | ']'))
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Node<'t>>> {
        let mut items = Vec::new();
        self.tokens.eat('[');
        while self.has_more() {
            let mut item = self.value(depth)?;
            self.finish(&mut item);
            items.extend(self.is_keeping.then_some(item));
        }
        self.close(']');
        Ok(items)
    }

    fn members(&mut self, depth: usize) -> Result<Vec<Member<'t>>> {
        let (mut members, is_keeping) = (Vec::new(), self.is_keeping);
        while self.has_more() {
            let start = self.tokens.at;
            let key = self.key();
            let key_span = self.tokens.since(start);
            self.tokens.skip_blanks();
            self.is_keeping = is_keeping && (self.filter)(depth, &key);
            let mut node = if self.tokens.eat(':') {
                self.tokens.skip_blanks();
                self.value(depth)?
            } else {
                self.kept += usize::from(self.is_keeping);
                Limit::Values.check(self.kept)?;
                self.code(start)
            };
            self.finish(&mut node);
            members.extend(self.is_keeping.then_some(Member { key, key_span, node }));
        }
        self.is_keeping = is_keeping;
        Ok(members)
    }

    fn key(&mut self) -> std::borrow::Cow<'t, str> {
        let start = self.tokens.at;
        if let Some(quote) = self.tokens.peek().filter(|it| closing_quote(*it).is_some()) {
            return self.tokens.string(quote).unwrap_or_else(|| {
                self.tokens.flaw(Cause::Syntax, Span::at(start), None);
                Member::COMPUTED.into()
            });
        }
        let word = self.tokens.take_while(is_word);
        let repair = (!word.is_empty()).then(|| format!("\"{word}\""));
        let cause = if word.is_empty() { Cause::Syntax } else { Cause::Quotes };
        self.tokens.flaw(cause, self.tokens.since(start), repair.as_deref());
        if word.is_empty() { Member::COMPUTED } else { word }.into()
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_digit() || it == '-')
        && serde_json::from_str::<IgnoredAny>(word).is_ok()
}
