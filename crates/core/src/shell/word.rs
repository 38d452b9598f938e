//! Reads one word: takes off its quotes, and works out what Claude Code knows of its expansions.

use super::quoting::{self, Marker, byte};
use super::suspects::{calls, names_environment};
use super::{Line, Obstacle, Word, variables};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Argument,
    /// The value of a flag such as `-m`.
    Message,
    Assignment,
    /// An argument of `export` and the like.
    Declared,
    /// In the list of a `for`.
    Loop,
    /// The body of a here-document.
    Body,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// The line itself gave it this value.
    Own(String),
    /// It comes from a command or from the shell, and may stand in a quoted text.
    Runtime,
    Unknown,
}

pub struct Reader<'s> {
    pub line: Line<'s>,
    pub home: &'s str,
    pub variables: Vec<(String, Value)>,
    /// The insides of those that were met and are not yet read.
    pub substitutions: Vec<Range<usize>>,
}

/// A word while it is read.
struct Draft {
    word: Word,
    span: Range<usize>,
    place: Place,
    has_variable: bool,
    /// Within the open double quotes: how much text is fixed, and what is not.
    quoted: Option<(usize, Option<Obstacle>)>,
}

impl Draft {
    fn push(&mut self, text: &str) {
        self.word.text.push_str(text);
        if let Some((fixed, _)) = &mut self.quoted {
            *fixed += text.chars().take(2).count();
        }
    }
}

impl Reader<'_> {
    pub fn meet(&mut self, at: usize, obstacle: Obstacle) {
        self.line.obstacles.push((at, obstacle));
    }

    /// The word, and whether it holds a variable.
    pub fn word(&mut self, span: Range<usize>, place: Place) -> (Word, bool) {
        let written = self.line.slice(span.clone());
        let is_ordinary =
            |it: u8| it.is_ascii_alphanumeric() || matches!(it, b'-' | b'.' | b'/' | b'_' | b':');
        if written.bytes().all(is_ordinary) {
            return (Word { text: written.to_owned(), ..Word::default() }, false);
        }
        let quoted = (place == Place::Body).then_some((0, None));
        let is_quoted = written.contains(['\'', '"', '\\']);
        let word =
            Word { text: String::with_capacity(written.len()), is_quoted, ..Word::default() };
        let mut draft = Draft { word, span: span.clone(), place, has_variable: false, quoted };
        let (mut at, mut has_brace) = (span.start, false);
        while at < span.end {
            has_brace |= draft.quoted.is_none()
                && (byte(self.line.source, at) == b'{'
                    || self.line.slice(at..span.end).starts_with(r"\{"));
            at = self.piece(at, &mut draft);
        }
        let Draft { word, has_variable, .. } = draft;
        let is_joined = matches!(place, Place::Argument | Place::Message | Place::Loop)
            && !(written.starts_with(['\'', '"'])
                && quoting::close(written, 0, 0) == Some(written.len()));
        if (has_brace && has_separator(&word.text)) || (is_joined && holds_brace_list(&word.text)) {
            self.meet(span.start, Obstacle::Braces);
        }
        if word.expands && is_flag(&word.text) {
            self.meet(span.start, Obstacle::Variable);
        }
        if place == Place::Assignment && (written.contains("=~") || written.contains(":~")) {
            self.meet(span.start, Obstacle::Variable);
        }
        (word, has_variable)
    }

    /// Reads what starts at `at`, and returns its end.
    fn piece(&mut self, at: usize, draft: &mut Draft) -> usize {
        let source = self.line.slice(0..draft.span.end);
        let close = || quoting::close(source, at, 0).unwrap_or(source.len());
        let is_quoted = draft.quoted.is_some();
        let (text, end) = match (byte(source, at), byte(source, at + 1)) {
            (b'"', _) if draft.place != Place::Body => {
                match draft.quoted.take() {
                    Some((0 | 1, Some(obstacle))) => self.meet(at, obstacle),
                    Some(_) => {}
                    None => draft.quoted = Some((0, None)),
                }
                return at + 1;
            }
            (b'\'', _) if !is_quoted => (at + 1..close() - 1, close()),
            (b'\\', b'\n') => return at + 2,
            (b'\\', b'"' | b'\\' | b'$' | b'`') => (at + 1..at + 2, at + 2),
            (b'\\', _) if !is_quoted => (at + 1..close(), close()),
            (b'`', _) | (b'$', b'(') => return self.substitution(at..close(), draft),
            (b'<' | b'>', b'(') if !is_quoted => return self.substitution(at..close(), draft),
            (b'$', b'{') => {
                self.unknown(at..at + 2, Obstacle::Variable, draft);
                return at + 2;
            }
            (b'$', b'\'') if !is_quoted => {
                return self.unknown(at..close(), Obstacle::Escape, draft);
            }
            (b'$', next) if next.is_ascii_alphanumeric() || b"_?$#-!@*".contains(&next) => {
                return self.variable(at, draft);
            }
            (b'$', next) if !is_quoted || next == b'[' => {
                return self.unknown(at..at + 1, Obstacle::Variable, draft);
            }
            (this, _) => {
                draft.word.is_glob |= !is_quoted && matches!(this, b'*' | b'?' | b'[');
                if this == b'(' && !is_quoted && draft.place == Place::Assignment {
                    self.meet(at, Obstacle::Construct);
                }
                let rest = source.as_bytes().iter().skip(at + 1);
                let end = at + 1 + rest.take_while(|it| !b"\"'\\$`<>*?[{(".contains(it)).count();
                (at..end, end)
            }
        };
        draft.push(self.line.slice(text));
        end
    }

    fn variable(&mut self, at: usize, draft: &mut Draft) -> usize {
        let rest = self.line.slice(at + 1..draft.span.end);
        let length =
            rest.bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'_').count();
        let span = at..at + 1 + length.max(1);
        let name = self.line.slice(at + 1..span.end);
        let own = self.variables.iter().rfind(|(it, _)| it == name).map(|(_, value)| value.clone());
        draft.has_variable |= length > 0;
        self.line.is_elaborate = true;
        match own {
            Some(Value::Own(value)) => {
                let splits = draft.quoted.is_none()
                    && (value.is_empty() || value.contains([' ', '*', '?', '[']));
                self.meet(at, if splits { Obstacle::Variable } else { Obstacle::OwnVariable });
                draft.push(&value);
                span.end
            }
            None if name == "HOME" => {
                draft.push(self.home);
                span.end
            }
            Some(Value::Runtime) => self.runtime(span, Obstacle::Variable, draft),
            None if variables::is_provided(name) => self.runtime(span, Obstacle::Variable, draft),
            _ => self.unknown(span, Obstacle::Variable, draft),
        }
    }

    fn substitution(&mut self, span: Range<usize>, draft: &mut Draft) -> usize {
        let written = self.line.slice(span.clone());
        self.line.is_elaborate = true;
        if let Some(sum) = written.strip_prefix("$((") {
            let digits = sum.replace("0x", "");
            let is_literal = |it: u8| it.is_ascii_digit() || b" +-*/%()<>,".contains(&it);
            if !digits.bytes().all(|it| is_literal(it) || (digits != sum && it.is_ascii_hexdigit()))
            {
                self.line.may_hide_removal |= sum.contains('`') || sum.contains("<<");
                // What is inside is read on, for the substitutions that it may hold.
                return self.unknown(span.start..span.start + 3, Obstacle::Variable, draft);
            }
            draft.quoted.iter_mut().for_each(|(_, unfixed)| *unfixed = Some(Obstacle::Variable));
            draft.word.expands = true;
            return span.end;
        }
        if let Some((marker, body)) =
            literal_here_document(written).filter(|_| draft.quoted.is_some())
        {
            self.line.is_unrecorded |= marker.is_ambiguous(body);
            return self.quoted_document(span, body, draft);
        }
        let start = span.start + if written.starts_with('`') { 1 } else { 2 };
        self.line.is_unrecorded |= written.starts_with('`') && written.contains('\\');
        self.substitutions
            .push(start..start.max(span.end - usize::from(written.ends_with([')', '`']))));
        let is_all = span.end == draft.span.end
            && match draft.place {
                Place::Assignment => {
                    draft.word.text.find('=') == Some(draft.word.text.len().wrapping_sub(1))
                }
                place => place == Place::Loop && span.start == draft.span.start,
            };
        if written.starts_with(['<', '>']) {
            return self.unknown(span, Obstacle::Substitution, draft);
        }
        if is_all {
            draft.word.expands = true;
            draft.word.text.push_str(written);
            return span.end;
        }
        self.runtime(span, Obstacle::Substitution, draft)
    }

    /// `"$(cat <<'END' … END)"`, as in a commit's message.
    fn quoted_document(&mut self, span: Range<usize>, body: &str, draft: &mut Draft) -> usize {
        let is_whole = self.line.slice(span.end..draft.span.end) == "\"";
        let is_long = body.trim_end_matches('\n').contains('\n');
        let has_place = match draft.word.text.as_str() {
            "" => is_long || draft.place == Place::Message,
            flag => !is_long && flag.strip_suffix('=').is_some_and(takes_message),
        };
        let body = body.trim_end_matches('\n');
        let is_sound = !is_flag(body)
            && !calls(body, "system")
            && !names_environment(body)
            && is_whole
            && has_place;
        if !is_sound || draft.place == Place::Assignment {
            self.meet(span.start, Obstacle::Substitution);
        }
        draft.push(if is_long { "\n…" } else { body });
        span.end
    }

    /// A value that Claude Code accepts inside a quoted text, and nowhere else.
    fn runtime(&mut self, span: Range<usize>, obstacle: Obstacle, draft: &mut Draft) -> usize {
        match &mut draft.quoted {
            Some((_, unfixed)) => *unfixed = Some(obstacle),
            None => self.meet(span.start, obstacle),
        }
        draft.word.expands = true;
        draft.word.text.push_str(self.line.slice(span.clone()));
        span.end
    }

    fn unknown(&mut self, span: Range<usize>, obstacle: Obstacle, draft: &mut Draft) -> usize {
        self.meet(span.start, obstacle);
        self.runtime(span, obstacle, draft)
    }
}

pub fn takes_message(flag: &str) -> bool {
    matches!(flag, "-m" | "-am" | "--message" | "--body" | "--title")
}

fn has_separator(text: &str) -> bool {
    text.contains(',') || text.contains("..")
}

/// `{a,b}` with no space in it. In a word of several pieces it counts even in quotes.
fn holds_brace_list(text: &str) -> bool {
    let mut insides =
        text.split_whitespace().filter_map(|it| it.split_once('{')?.1.rsplit_once('}'));
    insides.any(|(inside, _)| has_separator(inside))
}

fn is_flag(text: &str) -> bool {
    text.starts_with('-') && !text.trim_start_matches('-').starts_with([' ', '\n'])
}

fn literal_here_document(substitution: &str) -> Option<(Marker, &str)> {
    let rest =
        substitution.strip_prefix("$(")?.trim_start().strip_prefix("cat")?.trim_start_matches(' ');
    let marker = Marker::at(rest, 0).filter(|it| it.is_quoted && !it.strips_tabs)?;
    let (body, end) = marker.body(rest, marker.span.end);
    let is_alone = byte(rest, marker.span.end) == b'\n' && rest.get(end..)?.trim() == ")";
    is_alone.then_some((marker, rest.get(body)?))
}
