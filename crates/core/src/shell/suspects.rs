//! Text on which Claude Code gives up before it parses, even in quotes and here-documents.

use super::Obstacle;
use super::quoting::{byte, starts_word};

/// In UTF-16 units.
const MAX_LENGTH: usize = 10_000;

pub fn is_too_long(text: &str) -> bool {
    text.len() > MAX_LENGTH && text.encode_utf16().nth(MAX_LENGTH).is_some()
}

pub fn find(text: &str) -> Option<(usize, Obstacle)> {
    let suspect = |(at, character): (usize, char)| {
        let (before, next) = (byte(text, at.wrapping_sub(1)), byte(text, at + 1));
        match character {
            '\\' if next == b' ' || next == b'\t' => Some((at, Obstacle::Escape)),
            '\\' if next == b'\n' && !matches!(before, 0 | b' ' | b'\t' | b'\n' | b'\\') => {
                Some((at, Obstacle::Escape))
            }
            '\r'
            | '\u{a0}'
            | '\u{1680}'
            | '\u{2000}'..='\u{200b}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{202f}'
            | '\u{205f}'
            | '\u{3000}'
            | '\u{feff}' => Some((at, Obstacle::Escape)),
            '~' if next == b'[' => Some((at, Obstacle::Zsh)),
            '=' if (next.is_ascii_alphabetic() || next == b'_')
                && matches!(before, 0 | b' ' | b'\t' | b'\n' | b';' | b'&' | b'|') =>
            {
                Some((at, Obstacle::Zsh))
            }
            '<' if is_number_range(text.get(at + 1..)?) => Some((at, Obstacle::Zsh)),
            _ => None,
        }
    };
    text.char_indices()
        .find_map(suspect)
        .or_else(|| Some((quote_in_braces(text)?, Obstacle::Braces)))
}

fn is_number_range(text: &str) -> bool {
    let after =
        |text, end| str::trim_start_matches(text, |it: char| it.is_ascii_digit()).strip_prefix(end);
    after(text, '-').and_then(|rest| after(rest, '>')).is_some()
}

/// An unquoted `{` with a quote before the next `}`. A here-document counts as ordinary text.
fn quote_in_braces(text: &str) -> Option<usize> {
    let (mut quote, mut brace, mut at, mut is_comment) = (None, None, 0, false);
    while at < text.len() {
        match (quote, byte(text, at)) {
            (_, b'\'' | b'"') if brace.is_some() => return brace,
            (_, b'}') => brace = None,
            (None, b'{') => brace = Some(at),
            (None, b'\n') => is_comment = false,
            _ if is_comment => {}
            (None, b'#') => is_comment = starts_word(text, at),
            (None | Some(b'"'), b'\\')
                if matches!(byte(text, at + 1), b'\'' | b'"' | b'\\') && brace.is_none() =>
            {
                at += 1
            }
            (None, it @ (b'\'' | b'"')) => quote = Some(it),
            (Some(open), it) if open == it => quote = None,
            _ => {}
        }
        at += 1;
    }
    None
}

pub fn names_environment(text: &str) -> bool {
    text.split_once("/proc/").is_some_and(|(_, rest)| rest.contains("/environ"))
}

/// Whether it holds a call such as `system(`, as a program for awk or jq might.
pub fn calls(text: &str, function: &str) -> bool {
    text.match_indices(function).any(|(at, word)| {
        let rest = text.get(at + word.len()..).unwrap_or_default();
        let before = byte(text, at.wrapping_sub(1));
        !before.is_ascii_alphanumeric() && before != b'_' && rest.trim_start().starts_with('(')
    })
}

/// Whether a line after the first starts with `#`.
pub fn holds_comment(text: &str) -> bool {
    text.contains('\n')
        && text.split('\n').skip(1).any(|it| it.trim_start_matches([' ', '\t']).starts_with('#'))
}
