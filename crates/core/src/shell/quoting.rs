//! Where quotes, substitutions and here-documents end.

use std::ops::Range;

/// How deep quotes and substitutions may nest.
const MAX_DEPTH: usize = 24;

/// The byte at a position, or zero past either end.
pub fn byte(text: &str, at: usize) -> u8 {
    text.as_bytes().get(at).copied().unwrap_or(0)
}

pub fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')')
}

pub fn starts_word(text: &str, at: usize) -> bool {
    at == 0 || ends_word(byte(text, at - 1))
}

pub fn end_of_line(text: &str, at: usize) -> usize {
    let rest = text.as_bytes().get(at..).unwrap_or_default();
    memchr::memchr(b'\n', rest).map_or(text.len(), |length| at + length)
}

/// Whether an escape, a quote or an expansion in brackets starts here.
pub fn opens(text: &str, at: usize) -> bool {
    matches!(
        (byte(text, at), byte(text, at + 1)),
        (b'\\' | b'\'' | b'"' | b'`', _) | (b'$', b'(' | b'{' | b'\'') | (b'<' | b'>', b'(')
    )
}

/// The position after what opens at `start`. `None`: it is not closed, or nests too deep.
pub fn close(text: &str, start: usize, depth: usize) -> Option<usize> {
    let (closer, mut at) = match (byte(text, start), byte(text, start + 1)) {
        (b'\\', _) => return Some(text.ceil_char_boundary(start + 2)),
        (b'\'', _) => return Some(start + 2 + text.get(start + 1..)?.find('\'')?),
        (b'$', b'\'') => (b'\'', start + 2),
        (b'$', b'{') => (b'}', start + 2),
        (b'$' | b'<' | b'>', _) => (b')', start + 2),
        (b'(', _) => (b')', start + 1),
        (quote, _) => (quote, start + 1),
    };
    let holds_commands = closer == b')' && byte(text, start) != b'(';
    let mut markers = Vec::new();
    while at < text.len() && depth < MAX_DEPTH {
        let nests = match (closer, byte(text, at)) {
            (_, b'\\') | (b'"', b'`') | (b')', b'(') => true,
            (b'"', b'$') => matches!(byte(text, at + 1), b'(' | b'{'),
            _ => matches!(closer, b')' | b'}') && opens(text, at),
        };
        at = match byte(text, at) {
            it if it == closer => return Some(at + 1),
            _ if nests => close(text, at, depth + 1)?,
            b'#' if holds_commands && starts_word(text, at) => end_of_line(text, at),
            b'<' if holds_commands => match Marker::at(text, at) {
                Some(marker) => markers.push_mut(marker).span.end,
                None => at + 1,
            },
            b'\n' => markers.drain(..).fold(at, |at, marker: Marker| marker.body(text, at).1) + 1,
            _ => at + 1,
        };
    }
    None
}

/// The `<<END` of a here-document.
#[derive(Debug)]
pub struct Marker {
    pub span: Range<usize>,
    pub delimiter: String,
    pub is_quoted: bool,
    pub strips_tabs: bool,
}

impl Marker {
    pub fn at(text: &str, start: usize) -> Option<Self> {
        let rest = text
            .get(start..)?
            .strip_prefix("<<")
            .filter(|_| byte(text, start.wrapping_sub(1)) != b'<')?;
        let word = rest.strip_prefix('-').unwrap_or(rest).trim_start_matches([' ', '\t']);
        let first = text.len() - word.len();
        let mut end = first;
        while end < text.len() && !ends_word(byte(text, end)) {
            end = match byte(text, end) {
                quote @ (b'\'' | b'"') => end + 2 + text.get(end + 1..)?.find(char::from(quote))?,
                _ => end + 1,
            };
        }
        let written = text.get(first..end).filter(|it| !it.is_empty())?;
        let delimiter = written.replace(['\'', '"', '\\'], "");
        let (is_quoted, strips_tabs) =
            (written.starts_with(['\'', '"', '\\']), rest.starts_with('-'));
        Some(Self { span: start..end, delimiter, is_quoted, strips_tabs })
    }

    /// The body that follows the line break at `at`, and the end of the line that closes it.
    pub fn body(&self, text: &str, mut at: usize) -> (Range<usize>, usize) {
        let start = text.len().min(at + 1);
        while at < text.len() {
            let end = end_of_line(text, at + 1);
            let line = text.get(at + 1..end).unwrap_or_default();
            if self.delimiter == if self.strips_tabs { line.trim_start_matches('\t') } else { line }
            {
                return (start..at.max(start), end);
            }
            at = end;
        }
        (start..text.len(), text.len())
    }

    /// Whether a line of the body could be taken for its end, as Claude Code's parser may do.
    pub fn is_ambiguous(&self, body: &str) -> bool {
        body.lines().any(|line| line.trim_start().starts_with(&self.delimiter))
    }
}
