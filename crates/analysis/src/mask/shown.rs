//! How far one text may be shown: the offset of its first word that may not, if it has one.

use super::vocabulary::{Lexicon, STAND_INS, is_builtin, is_well_known, runs, words_in};
use rulescope_core::naming::{PREFIX, SEPARATOR, is_pattern};
use rulescope_core::words::is_invisible;

/// Parts the words of a command, a path or a parameter.
pub fn is_separator(character: char) -> bool {
    matches!(character, '/' | '*' | ':' | ',' | '(' | ')' | '|' | '=' | '~' | '"' | '\'')
        || character.is_whitespace()
}

/// Also stands between names: regex syntax, and slips of the keyboard.
fn is_name_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric()
        && (is_separator(character)
            || is_regex_syntax(character)
            || is_invisible(character)
            || "`“”（）：，".contains(character))
}

fn is_regex_syntax(character: char) -> bool {
    "*^$+?[]{}\\!＊".contains(character)
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_-.＿－".contains(character)
}

/// `mcp__`, or a slip for it such as `MCP__` or `mcp_db__`. Tokens start with `mcp_` too.
fn starts_mcp_name(word: &str) -> bool {
    let has_prefix = word.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("mcp"));
    (has_prefix || word.starts_with("ｍｃｐ"))
        && (word.contains(SEPARATOR) || word.contains("＿＿"))
}

/// `*delete*`, or in a matcher `^delete_.*`. What follows a built-in's name is its command.
fn is_glob(text: &str) -> bool {
    text.contains('*')
        && is_pattern(&text.trim_matches(['^', '$']).replace(".*", "*"))
        && !words_in(text).next().is_some_and(|(offset, word)| offset <= 1 && is_builtin(word))
}

pub fn is_mcp_pattern(text: &str) -> bool {
    text.starts_with(PREFIX) && is_pattern(text)
}

/// In a place that takes no name.
pub fn end_of_words(text: &str) -> Option<usize> {
    other_words(text).next().map(|(offset, _)| offset)
}

/// The words that are neither well-known nor a folder's stand-in, each with its offset.
pub fn other_words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    runs(text, is_separator).filter(|(offset, word)| {
        let is_folder =
            || text.get(..*offset).is_some_and(|it| it.ends_with('/') && !it.ends_with("://"));
        !(is_well_known(word) || (STAND_INS.contains(word) && is_folder()))
    })
}

/// What the next word is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expecting {
    /// The start of a name. It must be an MCP name, or one that is known.
    Name,
    /// More of an MCP name or a pattern, which may be anything.
    RestOfName,
}

/// In a place that takes a name: a rule, or one branch of a hook's matcher.
pub fn end_of_name(text: &str, names: &Lexicon) -> Option<usize> {
    let head = text.split('(').next().unwrap_or_default();
    let is_open = text.trim_start_matches('^').starts_with(".*");
    let mut expecting =
        if is_open || is_glob(head) { Expecting::RestOfName } else { Expecting::Name };
    // What each open group started with, since each of its alternatives starts the same way.
    let mut groups = Vec::new();
    let mut offset = 0;
    while let Some(piece) = text.get(offset..)?.split_inclusive(is_name_separator).next() {
        let word = piece.trim_end_matches(is_name_separator);
        if expecting == Expecting::Name && starts_mcp_name(word) {
            expecting = Expecting::RestOfName;
        }
        match expecting {
            Expecting::RestOfName if !is_known(word, names) => {
                // A package's tag is often left in a server's name, as in `mcp__flow@alpha`.
                if let Some(end) = word.find(|it| !is_in_name(it))
                    && !is_well_known(word.get(end..)?)
                {
                    return Some(offset + end);
                }
            }
            // This is no name, so it and all that follows may be a command.
            Expecting::Name if !is_known(word, names) => {
                return end_of_words(text.get(offset..)?).map(|end| offset + end);
            }
            _ => {}
        }
        offset += piece.len();
        let (before, after) = text.split_at_checked(offset)?;
        match piece.get(word.len()..)?.chars().next()? {
            '(' if opens_specifier(before, after, names) => {
                let specifier = specifier(after);
                if let Some(end) = end_of_words(specifier) {
                    return Some(offset + end);
                }
                (offset, expecting) = (offset + specifier.len(), Expecting::Name);
            }
            '[' | '{' if word.ends_with(char::is_alphanumeric) => expecting = Expecting::Name,
            '(' | '{' => groups.push(expecting),
            ')' | '}' => expecting = groups.pop().unwrap_or(Expecting::Name),
            '|' | ',' => expecting = groups.last().copied().unwrap_or(Expecting::Name),
            ':' if before.ends_with("(?:") => {}
            other if is_regex_syntax(other) || (is_invisible(other) && !other.is_whitespace()) => {}
            _ => expecting = Expecting::Name,
        }
    }
    None
}

/// Whether a word is made of the names of built-ins, and of the scenario's servers and tools.
fn is_known(word: &str, names: &Lexicon) -> bool {
    let mut parts = words_in(word).peekable();
    match parts.peek() {
        None => word.chars().all(is_in_name),
        Some(_) => parts.all(|(_, part)| is_builtin(part) || names.has(part)),
    }
}

/// A group after a whole name is a specifier, unless it completes the names of tools, as in
/// `Task(Create|Update)` and `mcp__github(__.*)?`.
fn opens_specifier(before: &str, after: &str, names: &Lexicon) -> bool {
    let before = before.strip_suffix('(').unwrap_or(before);
    let follows_name = before.ends_with(|it: char| it.is_alphanumeric() || it == '*' || it == ' ');
    let stem = before.rsplit(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
    let group = after.split(['(', ')']).next().unwrap_or_default().trim_start_matches("?:");
    let completes = |end: &str| {
        (end.starts_with(SEPARATOR) && before.contains(PREFIX))
            || (!end.is_empty() && names.has(&[stem, end].concat()))
    };
    follows_name && !before.ends_with(".*") && !group.split('|').all(completes)
}

/// The start of a text, up to and with the `)` that closes a parenthesis before it.
fn specifier(text: &str) -> &str {
    let mut open = 1;
    let is_last = |character| {
        open += i32::from(character == '(') - i32::from(character == ')');
        open == 0
    };
    text.split_inclusive(is_last).next().unwrap_or_default()
}
