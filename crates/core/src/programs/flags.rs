//! Arguments, held against a list of the flags that a read-only command may have.

use super::table::{Row, TRAITS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument<'a> {
    Flag(&'a str),
    Operand(&'a str),
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

/// Few programs take such a flag.
pub fn is_short_with_equals(word: &str) -> bool {
    word.starts_with('-') && !word.starts_with("--") && word.contains('=')
}

/// `None` if Claude Code does not take one of the words as harmless.
pub fn parse<'a>(row: Row, words: &[&'a str]) -> Option<Vec<Argument<'a>>> {
    if words.iter().any(|it| looks_expandable(it)) {
        return None;
    }
    let (mut arguments, mut texts) = (Vec::new(), words.iter().copied());
    while let Some(text) = texts.next() {
        if text == "--" {
            arguments.push(Argument::Flag(text));
            arguments.extend(texts.map(Argument::Operand));
            break;
        }
        if !text.starts_with('-') || text == "-" {
            arguments.push(Argument::Operand(text));
            continue;
        }
        let (flag, joined) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        arguments.push(Argument::Flag(flag));
        match row.flag(flag) {
            Some(Some(kind)) => {
                let value = joined.or_else(|| texts.next().filter(|_| !kind.starts_with('J')))?;
                let is_key = flag == "--sort" && row.has(TRAITS, "count");
                let value =
                    value.strip_prefix('-').filter(|_| is_key && joined.is_some()).unwrap_or(value);
                (is_value(kind, value) && !(is_key && value.contains("signature"))).then_some(())?;
            }
            Some(None) if joined.is_none() => {}
            None if joined.is_none() && is_short_form(row, flag) => {}
            _ => return None,
        }
    }
    Some(arguments)
}

/// Claude Code looks at the text after the quotes are gone, so `grep 'a$'` counts.
pub fn looks_expandable(text: &str) -> bool {
    text.contains(['$', '`']) || text.contains('{') && (text.contains(',') || text.contains(".."))
}

fn is_value(kind: &str, value: &str) -> bool {
    match kind {
        "N" | "JN" => is_number(value),
        _ if value.starts_with('-') => false,
        "F" => is_git_format(value),
        _ => true,
    }
}

/// Whether it holds a placeholder for which git starts gpg.
pub fn checks_signature(text: &str) -> bool {
    let mut placeholders = text.split('%').skip(1);
    placeholders.any(|it| {
        it.trim_start_matches(['+', '-', ' ']).starts_with('G') || it.contains("signature")
    })
}

/// An unknown name may stand for a format that checks a signature.
fn is_git_format(format: &str) -> bool {
    let is_literal =
        format.contains('%') || format.starts_with("format:") || format.starts_with("tformat:");
    let is_built_in =
        matches!(format, "" | "oneline" | "short" | "medium" | "full" | "fuller" | "raw" | "email");
    (is_literal || is_built_in) && !checks_signature(format) && !format.contains("signature")
}

/// `-20`, `-A3`, or several flags in one word, none of which takes a value.
pub fn is_short_form(row: Row, word: &str) -> bool {
    let letters = word.get(1..).unwrap_or_default();
    let is_joined = |(flag, value)| matches!(row.flag(flag), Some(Some(_))) && is_number(value);
    row.has(TRAITS, "count") && is_number(letters)
        || row.has(TRAITS, "joined-numbers") && word.split_at_checked(2).is_some_and(is_joined)
        || letters.chars().all(|letter| row.flag(&format!("-{letter}")) == Some(None))
}
