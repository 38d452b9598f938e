//! A line's grammar without its content.
//!
//! The parser gets a copy in which quotes, substitutions and here-documents are blanked byte for
//! byte. So its positions are byte offsets, and its depth is known before it starts.

use super::quoting::{self, Marker, byte, end_of_line, ends_word, starts_word};
use super::{Line, Obstacle};
use crate::text::is_among;
use std::ops::Range;

/// It makes a word that is neither a name nor a number.
const FILLER: char = '%';
const NESTING_WORDS: &str = "if elif while until for select case function";

#[derive(Debug, Default)]
pub struct Skeleton {
    /// Its position in the line.
    pub start: usize,
    pub text: String,
    /// No fewer than the levels to which it nests.
    pub openers: usize,
    /// The bodies of here-documents in which substitutions run.
    pub live_bodies: Vec<Range<usize>>,
}

impl Skeleton {
    pub fn of(span: Range<usize>, line: &mut Line<'_>) -> Self {
        let source = line.slice(0..span.end);
        let text = String::with_capacity(span.len());
        let mut skeleton = Self { start: span.start, text, ..Self::default() };
        let (mut markers, mut is_in_test) = (Vec::new(), false);
        while skeleton.end() < span.end {
            let at = skeleton.end();
            let is_first = at == span.start || starts_word(source, at);
            let (this, next) = (byte(source, at), byte(source, at + 1));
            line.is_elaborate |= is_elaborate(byte(source, at.wrapping_sub(1)), this, next);
            match this {
                b'\\' if next == b'\n' => skeleton.fill(' ', at + 2),
                b'#' if is_first => {
                    let before = skeleton.text.trim_end();
                    line.is_unrecorded |=
                        span.start > 0 || before.ends_with("&&") || before.ends_with("||");
                    line.asides.push(at..end_of_line(source, at));
                    skeleton.fill(' ', end_of_line(source, at));
                }
                _ if quoting::opens(source, at)
                    || (this == b'('
                        && (next == b'(' || byte(source, at.wrapping_sub(1)) == b'=')) =>
                {
                    let end = quoting::close(source, at, 0);
                    line.may_hide_removal |= (this, next) == (b'(', b'(')
                        || (end.is_none() && line.slice(at..span.end).contains('$'));
                    if end.is_none() {
                        line.obstacles.push((at, Obstacle::Unparsed));
                    }
                    skeleton.fill(FILLER, end.unwrap_or(span.end));
                }
                b'<' if let Some(marker) = Marker::at(source, at) => {
                    skeleton.text.push('<');
                    skeleton.fill(FILLER, marker.span.end);
                    markers.push(marker);
                }
                b'\n' => {
                    skeleton.text.push('\n');
                    let end = markers
                        .drain(..)
                        .fold(at, |at, it| skeleton.here_document(&it, at, source, line));
                    skeleton.fill(' ', end);
                }
                b'&' | b'|' | b'<' | b'>' | b'(' | b')' | b'!' if is_in_test => {
                    skeleton.text.push(FILLER)
                }
                b'[' | b']' | b'a'..=b'z' if is_first => {
                    let length = source
                        .as_bytes()
                        .iter()
                        .skip(at)
                        .take_while(|it| it.is_ascii_lowercase() || **it == this)
                        .count();
                    let word = line.slice(at..at + length);
                    let is_whole = at + length == span.end || ends_word(byte(source, at + length));
                    // To Claude Code these are programs like any other.
                    if is_whole && matches!(word, "[[" | "]]" | "time" | "coproc") {
                        is_in_test = word == "[[" || (is_in_test && word != "]]");
                        skeleton.fill(FILLER, at + length);
                    } else {
                        skeleton.openers += usize::from(is_whole && is_among(NESTING_WORDS, word));
                        skeleton.text.push_str(word);
                    }
                }
                b'$' | b'[' | b'\r' | 0 | 0x80.. => skeleton.text.push(FILLER),
                b'{' | b'}' | b'!' if !is_first || !(ends_word(next) || next == 0) => {
                    skeleton.text.push(FILLER)
                }
                _ => {
                    skeleton.openers += usize::from(matches!(this, b'(' | b'{' | b'!'));
                    // A pattern such as `@(a|b)`, which the parser is not asked to read.
                    line.is_unrecorded |= this == b'(' && !is_first;
                    skeleton.text.push(char::from(this));
                }
            }
        }
        skeleton
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// The byte at a position of the line. Past the end it is a line break.
    pub fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at.wrapping_sub(self.start)).copied().unwrap_or(b'\n')
    }

    /// The first position from `at` on whose byte does not pass.
    pub fn skip(&self, mut at: usize, passes: impl Fn(u8) -> bool) -> usize {
        while at < self.end() && passes(self.byte(at)) {
            at += 1;
        }
        at
    }

    /// The next word, which is empty where an operator or the end comes first.
    pub fn word(&self, at: usize) -> Range<usize> {
        let start = self.skip(at, |it| it == b' ' || it == b'\t');
        start..self.skip(start, |it| !ends_word(it))
    }

    fn fill(&mut self, filler: char, end: usize) {
        self.text.extend(std::iter::repeat_n(filler, end.saturating_sub(self.end())));
    }

    fn here_document(
        &mut self,
        marker: &Marker,
        at: usize,
        source: &str,
        line: &mut Line<'_>,
    ) -> usize {
        let (body, end) = marker.body(source, at);
        let is_followed = !line.slice(marker.span.end..at).trim().is_empty();
        if is_followed || !marker.is_quoted {
            line.obstacles.push((marker.span.start, Obstacle::HereDocument));
        }
        line.is_unrecorded |= marker.is_ambiguous(line.slice(body.clone()));
        line.asides.push(at..end);
        self.live_bodies.extend((!marker.is_quoted).then_some(body));
        end
    }
}

fn is_elaborate(before: u8, this: u8, next: u8) -> bool {
    match this {
        b'\n' | b'!' | b'[' | b']' | b'{' | b'}' | b'(' | b')' | 0x80.. => true,
        b'\\' => next == b'\n' || !next.is_ascii(),
        b'#' | b'=' | b'~' => !before.is_ascii_alphanumeric(),
        b'|' => next == b'&',
        _ => false,
    }
}
