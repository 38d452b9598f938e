//! Which of a command's words Claude Code takes as paths.

use super::table::{Row, Table};
use super::{Action, scripts};
use crate::shell::Word;

pub(super) const TABLE: Table = Table(include_str!("../../data/files.txt"));

/// A command's words, sorted by the roles that its row gives its flags.
#[derive(Default)]
struct Sorted<'a> {
    operands: Vec<&'a Word>,
    files: Vec<Word>,
    target: Option<Word>,
    has_pattern: bool,
}

fn literal(text: &str) -> Word {
    Word { text: text.to_owned(), ..Word::default() }
}

impl<'a> Sorted<'a> {
    /// Flags end at the first operand, unless `mixed`.
    fn of(row: Row, words: &'a [Word], mixed: bool) -> Self {
        let (mut sorted, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let text = word.text.as_str();
            if text == "--" && sorted.operands.is_empty() {
                sorted.operands.extend(words.by_ref());
            } else if !text.starts_with('-') || text == "-" || !mixed && !sorted.operands.is_empty()
            {
                sorted.operands.push(word);
            } else if let Some((role, joined)) = role_of(row, text, mixed) {
                let value = joined.map(literal).or_else(|| words.next().cloned());
                sorted.has_pattern |= matches!(role, "pattern" | "patterns");
                match role {
                    "file" | "patterns" => sorted.files.extend(value),
                    "target" => sorted.target = value,
                    _ => {}
                }
            }
        }
        sorted
    }
}

/// The role of a flag's value, and the value if it is in the same word.
fn role_of(row: Row, word: &str, is_whole: bool) -> Option<(&'static str, Option<&str>)> {
    let (flag, joined) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
    if let Some(role) = row.flag(1, flag) {
        return Some((role?, joined));
    }
    if is_whole || word.starts_with("--") {
        return None;
    }
    // In a bundle, only a flag that names a pattern or a file is noticed.
    word.char_indices()
        .skip(1)
        .find_map(|(at, letter)| {
            let role = row.flag(1, &format!("-{letter}"))??;
            let rest = word.get(at + 1..).filter(|it| !it.is_empty());
            Some((role, rest))
        })
        .filter(|(role, _)| *role != "skip")
}

/// The paths that a command uses. With `reads_only`, sed changes none.
pub fn files(words: &[Word], reads_only: bool) -> Vec<(Action, Word)> {
    let (folder, git) = without_git_options(words);
    let Some((row, mut words)) = TABLE.find(git.as_deref().unwrap_or(words)) else {
        return Vec::new();
    };
    let usage = row.column(0);
    if usage == "find" {
        words = words.get(..scripts::find_action(words).unwrap_or(words.len())).unwrap_or(words);
    }
    let Sorted { mut operands, files, target, has_pattern } =
        Sorted::of(row, words, usage == "find");
    if matches!(usage, "grep" | "search" | "filter" | "sed") && !has_pattern && !operands.is_empty()
    {
        operands.remove(0);
    }
    let mut paths: Vec<Word> = operands.into_iter().cloned().collect();
    let recurses =
        || words.iter().any(|it| matches!(it.text.as_str(), "-r" | "-R" | "--recursive"));
    match usage {
        "list" | "find" | "search" if paths.is_empty() => paths.push(literal(".")),
        "grep" if paths.is_empty() && recurses() => paths.push(literal(".")),
        "cd" if paths.is_empty() => paths.push(literal("~")),
        "man" if !words.iter().any(|it| it.text == "-l") => {
            paths.retain(|it| it.text.contains(['/', '~']))
        }
        "tee" => paths.retain(|it| {
            !matches!(it.text.as_str(), "/dev/null" | "/dev/stdout" | "/dev/stderr" | "/dev/tty")
        }),
        _ if git.is_some() => paths.retain(|it| it.text != "/dev/null"),
        _ => {}
    }
    let action = match usage {
        "write" | "tee" => Action::Write,
        "cd" => Action::Enter,
        "remove" => Action::Remove,
        "copy" => Action::Copy,
        "move" => Action::Move,
        "sed" if !reads_only => Action::Change,
        _ => Action::Read,
    };
    let mut used: Vec<(Action, Word)> = files.into_iter().map(|it| (Action::Read, it)).collect();
    if matches!(action, Action::Copy | Action::Move) {
        let target = target.or_else(|| paths.pop_if(|_| words.len() > 1));
        // The target may be a folder, which would take each source by its name.
        let inside = |source: &Word| {
            let name = source
                .text
                .trim_end_matches('/')
                .rsplit('/')
                .next()
                .filter(|it| !matches!(*it, "" | "." | ".."))?;
            Some((
                Action::Write,
                literal(&format!(
                    "{}/{name}",
                    target.as_ref().filter(|it| !it.text.is_empty())?.text
                )),
            ))
        };
        let landings: Vec<_> = paths.iter().filter_map(inside).collect();
        used.extend(paths.into_iter().map(|it| (action, it)));
        used.extend(target.map(|it| (Action::Write, it)).into_iter().chain(landings));
    } else {
        used.extend(paths.into_iter().map(|it| (action, it)));
    }
    for (_, path) in used.iter_mut().filter(|(_, path)| !path.text.starts_with(['/', '~'])) {
        path.text.insert_str(0, &folder);
    }
    used
}

/// For git: the folder that `-C` names, and the command without the options before its subcommand.
fn without_git_options(words: &[Word]) -> (String, Option<Vec<Word>>) {
    let mut folder = String::new();
    let Some((git, mut rest)) = words.split_first().filter(|(it, _)| it.text == "git") else {
        return (folder, None);
    };
    loop {
        rest = match rest {
            [flag, value, after @ ..] if flag.text == "-C" => {
                if value.text.starts_with(['/', '~']) {
                    folder.clear();
                }
                folder.extend([&value.text, "/"]);
                after
            }
            [flag, _, after @ ..]
                if matches!(flag.text.as_str(), "-c" | "--git-dir" | "--work-tree") =>
            {
                after
            }
            [flag, after @ ..] if flag.text.starts_with('-') => after,
            _ => return (folder, Some([git].into_iter().chain(rest).cloned().collect())),
        };
    }
}
