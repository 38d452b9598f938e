//! Whether a command runs with no rule.

use super::flags::{self, Argument, is_number};
use super::scripts;
use super::table::{Row, Table};
use crate::shell::Word;
use crate::text::is_among;

pub(super) static TABLE: Table = Table::new(include_str!("../../data/read-only.txt"));

/// `None`: not known.
pub fn is_read_only(words: &[Word]) -> Option<bool> {
    let Some((row, words)) = TABLE.find(words) else { return Some(false) };
    let is_open = |word: &Word| {
        word.expands && row.column(0) != "any" || word.is_glob && !row.has(1, "globs")
    };
    if words.iter().any(is_open) {
        return Some(false);
    }
    let texts: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
    Some(match (row.column(0), texts.as_slice()) {
        // A wildcard that is accepted spares the flags their check.
        ("flags", _) if words.iter().any(|it| it.is_glob) => true,
        ("flags", _) if row.has(1, "ps") && ps_shows_environment(&texts) => false,
        ("flags", _) => {
            return flags::parse(row, words).map_or(Some(false), |it| takes_operands(row, &it));
        }
        ("any", _) => row.column(2).is_empty() || !texts.iter().any(|it| is_listed(row, it)),
        ("bare" | "cd" | "history" | "ifconfig", []) | ("cd", [_]) => true,
        ("history", [count]) => is_number(count),
        ("ifconfig", [name]) => name.starts_with(|it: char| it.is_ascii_alphabetic()),
        ("jq", _) => scripts::jq_only_reads(&texts),
        ("printf", _) => return scripts::printf_only_prints(&texts),
        ("test", _) => test(&texts),
        ("uniq", _) => uniq(&texts),
        _ => false,
    })
}

/// Whether a word is one of the row's flags, or a bundle that holds one.
fn is_listed(row: Row, word: &str) -> bool {
    match word.strip_prefix('-') {
        Some(rest) if rest.starts_with('-') => row.has(2, word.split('=').next().unwrap_or(word)),
        Some(letters) => letters.chars().any(|letter| row.has(2, &format!("-{letter}"))),
        None => false,
    }
}

fn takes_operands(row: Row, arguments: &[Argument<'_>]) -> Option<bool> {
    let operands: Vec<&str> = arguments
        .iter()
        .filter_map(|it| if let Argument::Operand(text) = it { Some(*text) } else { None })
        .collect();
    let all = |holds: fn(&str) -> bool| operands.iter().all(|it| holds(it));
    let has = |flag| arguments.contains(&Argument::Flag(flag));
    Some(match row.column(1).split(' ').next().unwrap_or_default() {
        "no-operands" => operands.is_empty(),
        "only-flags" => operands.is_empty() && !has("--"),
        "no-dash" => all(|it| it != "-"),
        "no-paths" if all(|it| !it.contains('/')) => {
            all(|it| !it.contains('\\')).then_some(true)?
        }
        "no-paths" => false,
        "no-parent" => all(|it| it.split('/').all(|name| name != "..")),
        "date" => all(|it| it.starts_with(['+', '-'])),
        "listing" => only_lists(arguments),
        "lsof" => all(|it| !it.starts_with('@') && !it.starts_with("+m")),
        "reflog" => {
            !matches!(arguments.first(), Some(Argument::Operand(it)) if !matches!(*it, "show" | "list" | "-" | ""))
                && all(|it| !matches!(it, "expire" | "delete" | "exists" | "drop" | "write"))
        }
        "remote" => {
            has("-n")
                && operands.len() == 1
                && all(|it| it.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it)))
        }
        "ss" => all(|it| is_number(it) || matches!(it, "state" | "established" | "listening"))
            .then_some(true)?,
        "tput" => match operands.first().copied() {
            None | Some("bold" | "colors" | "cols" | "cup" | "el" | "lines" | "setaf" | "sgr0") => {
                true
            }
            Some("clear" | "flash" | "init" | "reset" | "rmcup" | "rs1" | "smcup") => false,
            Some(_) => return None,
        },
        _ => true,
    })
}

/// An operand of `git branch` or `git tag` makes a new one, unless an earlier flag says otherwise.
fn only_lists(arguments: &[Argument<'_>]) -> bool {
    let (mut lists, mut filters) = (false, false);
    arguments.iter().all(|argument| {
        if let Argument::Flag(flag) = *argument {
            lists |= flag == "--list" || !flag.starts_with("--") && flag.contains('l');
            filters = matches!(flag, "--merged" | "--no-merged");
        }
        lists || filters || !matches!(argument, Argument::Operand(it) if !matches!(*it, "-" | ""))
    })
}

/// BSD's `e` shows it, and any word without a dash may be a BSD option.
fn ps_shows_environment(words: &[&str]) -> bool {
    let mut options = words.iter().filter(|it| !it.starts_with("--"));
    options.clone().any(|it| !it.starts_with('-'))
        && options.any(|it| it.contains(['e', 'E']) && !it.contains('='))
}

fn test(words: &[&str]) -> bool {
    const OPERATORS: &str =
        "b c d e f g h k n p r s t u w x z G L N O S ef eq ge gt le lt ne nt ot";
    let has_value = |at: usize| words.get(at + 1).is_some_and(|it| !it.starts_with('-'));
    words.iter().enumerate().all(|(at, word)| match word.strip_prefix('-') {
        None => !word.contains('[') && !flags::looks_expandable(word),
        Some("" | "-") => true,
        Some(name) => is_among(OPERATORS, name) && has_value(at),
    })
}

/// With an operand, it could write a file.
fn uniq(words: &[&str]) -> bool {
    let mut previous = "";
    words.iter().all(|&word| {
        let name = word.split('=').next().unwrap_or(word).trim_start_matches('-');
        let is_flag = word.starts_with('-')
            && !name.is_empty()
            && name.chars().all(|it| it.is_ascii_alphabetic() || it == '-');
        let is_value =
            matches!(std::mem::replace(&mut previous, word), "-f" | "-s" | "-w") && is_number(word);
        is_flag || is_value
    })
}
