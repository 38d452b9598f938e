//! The shapes of arguments that are known for a read-only program whose operands are checked.
//! Claude Code reads their words a second time, in a way of its own for each program.

use super::flags::{Argument, is_number, is_short_with_equals};
use super::table::{FLAGS, Row, TRAITS};
use crate::text::glob;

const OPERANDS: usize = 3;
/// No usual command has more.
const MOST_WORDS: usize = 32;

/// Whether a command whose flags are all listed runs with no rule. `None`: not known.
pub fn runs(row: Row, words: &[&str], arguments: &[Argument<'_>]) -> Option<bool> {
    if row.column(OPERANDS).is_empty() {
        return Some(true);
    }
    if words.iter().any(|it| matches!(*it, "" | "-" | "--")) {
        return None;
    }
    takes(row, arguments).filter(|runs| !runs || is_usual(row, words, arguments))
}

/// Whether the arguments are as a manual would show them.
fn is_usual(row: Row, words: &[&str], arguments: &[Argument<'_>]) -> bool {
    let is_usual_word = |word: &&str| {
        !(word.contains("..") || is_short_with_equals(word))
            && (!row.has(TRAITS, "names") || is_name(word.trim_start_matches('-')))
    };
    let is_in_place = |(at, argument): (usize, &Argument<'_>)| {
        let Argument::Flag(flag) = argument else { return true };
        let may_follow = |earlier: &Argument<'_>| match earlier {
            Argument::Flag(_) => earlier != argument && !row.has(TRAITS, "one-flag"),
            Argument::Operand(_) => row.has(TRAITS, "anywhere"),
        };
        arguments.iter().take(at).all(may_follow)
            && (row.has(FLAGS, flag) || !row.has(TRAITS, "one-flag"))
    };
    words.len() <= MOST_WORDS
        && words.iter().all(is_usual_word)
        && arguments.iter().enumerate().all(is_in_place)
}

fn takes(row: Row, arguments: &[Argument<'_>]) -> Option<bool> {
    let answers = arguments.iter().filter_map(|it| match it {
        Argument::Operand(text) => Some(takes_operand(row, text)),
        Argument::Flag(_) => None,
    });
    let names_one_remote =
        answers.clone().count() == 1 && arguments.contains(&Argument::Flag("-n"));
    if row.has(TRAITS, "listing") && !only_lists(row, arguments)
        || row.has(TRAITS, "remote") && !names_one_remote
        || answers.clone().any(|it| it == Some(false))
    {
        return Some(false);
    }
    answers.min().unwrap_or(Some(true))
}

/// The first of the row's patterns that fits decides.
fn takes_operand(row: Row, operand: &str) -> Option<bool> {
    let fits = |pattern: &&str| match pattern.trim_start_matches('!') {
        "N" => is_number(operand),
        "W" => is_name(operand),
        pattern => glob::matches(pattern, operand),
    };
    row.column(OPERANDS).split(' ').find(fits).map(|it| !it.starts_with('!'))
}

fn is_name(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_alphanumeric())
        && word.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it))
}

/// An operand of `git branch` or `git tag` makes a new one, unless an earlier flag says otherwise.
fn only_lists(row: Row, arguments: &[Argument<'_>]) -> bool {
    let (mut lists, mut filters) = (false, false);
    arguments.iter().all(|argument| {
        let Argument::Flag(flag) = *argument else { return lists || filters };
        lists |= flag == "--list" || !flag.starts_with("--") && flag.contains('l');
        filters = matches!(flag, "--merged" | "--no-merged") && row.has(FLAGS, flag);
        true
    })
}
