//! The blanks, strings and stretches of code in a literal, and where they depart from JSON.

use crate::span::Span;
use std::borrow::Cow;

/// More flaws than this are not worth a repair, and would only take memory.
const MOST_FLAWS: usize = 20_000;

/// Why Claude Code cannot use a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    Comment,
    TrailingComma,
    MissingComma,
    Quotes,
    Syntax,
    Encoding,
    WrongType,
    BadHook,
    Wrapper,
}

impl Cause {
    /// As a scenario's `ignoredFiles` spells it.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug)]
pub struct Flaw {
    pub cause: Cause,
    pub span: Span,
    /// What should stand in the span's place, where that is certain.
    pub repair: Option<String>,
}

pub struct Tokens<'t> {
    pub text: &'t str,
    pub at: usize,
    pub flaws: Vec<Flaw>,
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

pub fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' | '`' => Some(opening),
        '“' | '”' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

impl<'t> Tokens<'t> {
    pub fn rest(&self) -> &'t str {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub fn peek(&self) -> Option<char> {
        match self.text.as_bytes().get(self.at) {
            Some(byte) if byte.is_ascii() => Some(char::from(*byte)),
            _ => self.rest().chars().next(),
        }
    }

    #[inline]
    pub fn eat(&mut self, expected: char) -> bool {
        let is_next = match u8::try_from(expected).ok().filter(u8::is_ascii) {
            Some(byte) => self.text.as_bytes().get(self.at) == Some(&byte),
            None => self.rest().starts_with(expected),
        };
        self.at += if is_next { expected.len_utf8() } else { 0 };
        is_next
    }

    pub fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let length = rest.find(|it| !is_taken(it)).unwrap_or(rest.len());
        self.at += length;
        rest.get(..length).unwrap_or_default()
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    pub fn flaw(&mut self, cause: Cause, span: Span, repair: Option<&str>) {
        if self.flaws.len() < MOST_FLAWS {
            self.flaws.push(Flaw { cause, span, repair: repair.map(str::to_owned) });
        }
    }

    #[inline]
    pub fn skip_blanks(&mut self) {
        let rest = self.text.as_bytes().get(self.at..).unwrap_or_default();
        let blanks =
            rest.iter().take_while(|it| matches!(it, b' ' | b'\n' | b'\r' | b'\t')).count();
        self.at += blanks;
        if rest.get(blanks).is_some_and(|byte| !byte.is_ascii_graphic() || *byte == b'/') {
            self.skip_flawed_blanks();
        }
    }

    /// Comments, and blanks that JSON does not allow.
    #[cold]
    fn skip_flawed_blanks(&mut self) {
        loop {
            self.take_while(|it| matches!(it, ' ' | '\n' | '\r' | '\t'));
            let start = self.at;
            match self.peek() {
                Some('/') if self.skip_comment() => {
                    self.flaw(Cause::Comment, self.since(start), Some(""))
                }
                Some(blank)
                    if blank.is_whitespace() || matches!(blank, '\u{feff}' | '\u{200b}') =>
                {
                    self.eat(blank);
                    self.flaw(Cause::Syntax, self.since(start), Some(" "));
                }
                _ => return,
            }
        }
    }

    pub fn skip_comment(&mut self) -> bool {
        let rest = self.rest();
        if let Some(inside) = rest.strip_prefix("/*") {
            self.at += inside.find("*/").map_or(rest.len(), |end| end + 4);
        } else if rest.starts_with("//") {
            self.take_while(|it| !matches!(it, '\n' | '\r'));
        }
        self.rest().len() < rest.len()
    }

    /// A string in any quotes. `None` for one that is not closed, or is a template with code.
    pub fn string(&mut self, opening: char) -> Option<Cow<'t, str>> {
        let (start, closing) = (self.at, closing_quote(opening)?);
        let is_plain = |it: char| it != closing && it != '\\' && it >= ' ';
        self.eat(opening);
        let flaws = self.flaws.len();
        let first_run = self.plain_content(closing).unwrap_or_else(|| self.take_while(is_plain));
        let mut value = Cow::Borrowed(first_run);
        while !self.eat(closing) {
            let next = self.peek().filter(|it| opening == '`' || *it != '\n')?;
            let from = self.at;
            self.eat(next);
            if next == '\\' {
                self.escape(from, value.to_mut());
            } else {
                value.to_mut().push(next);
                self.flaw(Cause::Syntax, self.since(from), (next == '\t').then_some("\\t"));
            }
            value.to_mut().push_str(self.take_while(is_plain));
        }
        if opening != '"' {
            self.flaws.truncate(flaws);
            self.flaw(
                Cause::Quotes,
                self.since(start),
                serde_json::to_string(&value).ok().as_deref(),
            );
        }
        (opening != '`' || !value.contains("${")).then_some(value)
    }

    /// Takes a string's content at once, if none of it needs decoding.
    fn plain_content(&mut self, closing: char) -> Option<&'t str> {
        let end = memchr::memchr2(u8::try_from(closing).ok()?, b'\\', self.rest().as_bytes())?;
        // Unlike `all`, a minimum lets the compiler test many bytes at once.
        let run = self.rest().get(..end).filter(|run| run.bytes().fold(b' ', u8::min) == b' ')?;
        self.at += end;
        Some(run)
    }

    fn escape(&mut self, backslash: usize, value: &mut String) {
        let mut units = Vec::new();
        self.at = backslash;
        while let Some(digits) = self.rest().strip_prefix("\\u").and_then(|it| it.get(..4))
            && let Ok(unit) = u16::from_str_radix(digits, 16)
            && !digits.starts_with('+')
        {
            units.push(unit);
            self.at += 6;
        }
        if !units.is_empty() {
            return value.push_str(&String::from_utf16_lossy(&units));
        }
        self.eat('\\');
        let escaped = match self.peek() {
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(same @ ('"' | '\\' | '/')) => same,
            Some(quote @ ('\'' | '`')) => {
                self.flaw(Cause::Syntax, self.since(backslash), Some(""));
                quote
            }
            _ => {
                self.flaw(Cause::Syntax, self.since(backslash), Some("\\\\"));
                return value.push('\\');
            }
        };
        self.at += 1;
        value.push(escaped);
    }

    /// Passes over code, up to the comma or the bracket that ends it.
    pub fn skip_code(&mut self) {
        let (mut depth, flaws) = (0_usize, self.flaws.len());
        while let Some(next) = self.peek() {
            match next {
                ',' | '}' | ']' if depth == 0 => break,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                '/' if self.skip_comment() => continue,
                '"' | '\'' | '`' => {
                    self.string(next);
                    continue;
                }
                _ => {}
            }
            self.eat(next);
        }
        self.flaws.truncate(flaws);
    }
}
