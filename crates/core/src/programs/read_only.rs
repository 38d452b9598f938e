//! Whether a command runs with no rule.

use super::flags::{self, is_number, is_short_with_equals};
use super::table::{FLAGS, Row, TRAITS, Table};
use super::{scripts, shape};
use crate::shell::Word;

pub(super) static TABLE: Table = Table::new(include_str!("../../data/read-only.txt"));

/// `None`: not known.
pub fn is_read_only(command: &[Word]) -> Option<bool> {
    let Some((row, words)) = TABLE.find(command) else { return Some(false) };
    let grammar = row.column(0);
    let is_open =
        |it: &Word| it.expands && grammar != "any" || it.is_glob && !row.has(TRAITS, "globs");
    if words.iter().any(is_open) {
        return Some(false);
    }
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    let is_unlisted = |Word { text, is_quoted, .. }: &Word| {
        let is_listed = || row.has(FLAGS, text) || text != "-" && flags::is_short_form(row, text);
        text.starts_with('-') && (*is_quoted || !is_listed())
    };
    Some(match (grammar, texts.as_slice()) {
        _ if row.has(TRAITS, "unquoted") && command.iter().any(|it| it.is_quoted) => return None,
        // A wildcard that is accepted spares the flags their check.
        ("flags", _) if words.iter().any(|it| it.is_glob) => true,
        ("flags", _) if row.has(TRAITS, "ps") && ps_shows_environment(&texts) => false,
        ("flags", _) => keeps_to_flags(row, &texts)?,
        ("any", _) => avoids_flags(row, &texts)?,
        ("cd" | "jq" | "test", _) if words.iter().any(is_unlisted) => return None,
        ("bare" | "cd" | "history" | "ifconfig", []) | ("cd", [_]) => true,
        ("history", [count]) => is_number(count),
        ("ifconfig", [name]) => name.starts_with(|it: char| it.is_ascii_alphabetic()),
        ("jq", _) => scripts::jq_only_reads(&texts),
        ("printf", _) => scripts::printf_only_prints(&texts)?,
        ("test", _) => test(row, &texts)?,
        _ => false,
    })
}

/// The answer for a flag that the row does not allow.
fn turned_down(row: Row) -> Option<bool> {
    (!row.has(TRAITS, "partial")).then_some(false)
}

fn keeps_to_flags(row: Row, words: &[&str]) -> Option<bool> {
    let Some(arguments) = flags::parse(row, words) else { return turned_down(row) };
    let mut after_end = words.iter().skip_while(|it| **it != "--").skip(1);
    if words.iter().any(|it| flags::checks_signature(it))
        || row.has(TRAITS, "no-end") && after_end.any(|it| it.starts_with('-'))
    {
        return None;
    }
    shape::runs(row, words, &arguments)
}

fn avoids_flags(row: Row, words: &[&str]) -> Option<bool> {
    let mut listed = words.iter().filter(|it| holds_listed(row, it)).peekable();
    if listed.peek().is_none() {
        return Some(true);
    }
    turned_down(row).filter(|_| !listed.any(|it| is_short_with_equals(it)))
}

/// Whether a word is one of the row's flags, or a bundle that holds one before any format.
fn holds_listed(row: Row, word: &str) -> bool {
    match word.strip_prefix('-') {
        Some(rest) if rest.starts_with('-') => {
            row.has(FLAGS, word.split('=').next().unwrap_or(word))
        }
        Some(letters) => letters
            .chars()
            .take_while(|it| *it != '%')
            .any(|letter| row.has(FLAGS, &format!("-{letter}"))),
        None => false,
    }
}

/// BSD's `e` shows it, and any word without a dash may be a BSD option.
fn ps_shows_environment(words: &[&str]) -> bool {
    let mut options = words.iter().filter(|it| !it.starts_with("--"));
    words.iter().any(|it| !it.starts_with('-') || *it == "--")
        && options.any(|it| it.contains(['e', 'E']) && !it.contains('='))
}

fn test(row: Row, words: &[&str]) -> Option<bool> {
    let is_value = |at: usize| words.get(at).is_some_and(|it| !it.starts_with('-'));
    let answers = words.iter().enumerate().map(|(at, word)| match word.strip_prefix('-') {
        None => Some(!word.contains('[') && !flags::looks_expandable(word)),
        Some("a" | "o" | "v" | "R") => Some(false),
        Some(name) if name.len() == 1 => Some(is_value(at + 1)),
        Some(_) => (row.has(FLAGS, word) && is_value(at.wrapping_sub(1)) && is_value(at + 1))
            .then_some(true),
    });
    answers.min().unwrap_or(Some(true))
}
