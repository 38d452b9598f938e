//! Which of a command's words Claude Code takes as paths.

use super::table::{Row, Table};
use crate::shell::Word;

/// What a command does to a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    /// The path is where `cd` goes.
    Enter,
    Write,
    Remove,
    /// It reads and writes it, as sed may.
    Change,
    /// The path is a source of `cp`.
    Copy,
    /// The path is a source of `mv`.
    Move,
}

impl Action {
    pub fn only_reads(self) -> bool {
        matches!(self, Self::Read | Self::Enter)
    }
}

pub(super) static TABLE: Table = Table::new(include_str!("../../data/files.txt"));
const STREAMS: [&str; 4] = ["/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty"];

/// A command's words, sorted by the roles that its row gives its flags.
#[derive(Default)]
struct Sorted<'a> {
    operands: Vec<&'a Word>,
    files: Vec<Word>,
    target: Option<Word>,
    has_pattern: bool,
    has_file: bool,
}

fn literal(text: &str) -> Word {
    Word { text: text.to_owned(), ..Word::default() }
}

impl<'a> Sorted<'a> {
    /// Flags end at the first operand, unless the row says `anywhere`.
    fn of(row: Row, words: &'a [Word]) -> Self {
        let (mixed, is_find) = (row.has(1, "anywhere"), row.column(0) == "find");
        let (mut sorted, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let text = word.text.as_str();
            if text == "--" && (sorted.operands.is_empty() || mixed && !is_find) {
                sorted.operands.extend(words.by_ref());
            } else if text.is_empty() && row.column(0) == "sed" {
                // BSD's `-i ''`.
            } else if !text.starts_with('-') || text == "-" || !mixed && sorted.has_path() {
                sorted.operands.push(word);
                // A late flag is an operand, but a file that is joined to it still counts.
                if let Some((role, Some(file))) = role_of(row, text, true)
                    && (role == "patterns" || role == "file" && row.column(0) == "read")
                {
                    sorted.files.push(literal(file));
                }
            } else if let Some((role, joined)) = role_of(row, text, is_find) {
                let value = joined.map(literal).or_else(|| words.next().cloned());
                sorted.has_pattern |= matches!(role, "pattern" | "patterns");
                sorted.has_file |= role == "file" && joined.is_none() && row.column(0) == "read";
                match role {
                    "file" | "patterns" => sorted.files.extend(value),
                    "target" => sorted.target = value,
                    _ => {}
                }
            }
        }
        sorted
    }

    fn has_path(&self) -> bool {
        !self.operands.is_empty() || self.target.is_some() || self.has_file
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

/// The words of a `find` without the commands that it runs, and whether it runs one or changes a
/// file, or has a wildcard, even in quotes, where no flag takes it.
pub fn find_expression(words: &[Word]) -> (Vec<Word>, bool) {
    let row = TABLE.get("find");
    let (mut kept, mut acts, mut words) = (Vec::new(), false, words.iter());
    while let Some(word) = words.next() {
        kept.push(word.clone());
        match word.text.as_str() {
            "-exec" | "-execdir" | "-ok" | "-okdir" => {
                acts = true;
                words.find(|it| matches!(it.text.as_str(), ";" | "+"));
            }
            "-delete" | "-files0-from" | "-fls" | "-fprint" | "-fprint0" | "-fprintf" => {
                acts = true
            }
            flag if row.is_some_and(|row| row.flag(1, flag).is_some()) => {
                kept.extend(words.next().cloned())
            }
            other => acts |= other.contains(['*', '?', '[', ']']),
        }
    }
    (kept, acts)
}

/// The paths that a command uses, and whether its flags had a say in which they are. With
/// `reads_only`, sed changes none.
pub fn files(words: &[Word], reads_only: bool) -> (Vec<(Action, Word)>, bool) {
    let (folder, git) = without_git_options(words);
    let Some((row, words)) = TABLE.find(git.as_deref().unwrap_or(words)) else {
        return (Vec::new(), false);
    };
    let usage = row.column(0);
    let expression = (usage == "find").then(|| find_expression(words).0);
    let sorted = Sorted::of(row, expression.as_deref().unwrap_or(words));
    let leading = words.iter().take_while(|it| !it.text.starts_with('-')).count();
    let has_late_paths = !sorted.files.is_empty()
        || sorted.has_pattern
        || usage == "find" && sorted.operands.len() > leading;
    let starts_with_pattern =
        matches!(usage, "grep" | "search" | "filter" | "sed") && !sorted.has_pattern;
    let mut paths: Vec<Word> =
        sorted.operands.into_iter().skip(starts_with_pattern.into()).cloned().collect();
    let has = |flags: &[&str]| words.iter().any(|it| flags.contains(&it.text.as_str()));
    match usage {
        "list" | "find" | "search" if paths.is_empty() => paths.push(literal(".")),
        "grep" if paths.is_empty() && has(&["-r", "-R", "--recursive"]) => paths.push(literal(".")),
        "cd" if paths.is_empty() => paths.push(literal("~")),
        "man" if !has(&["-l"]) => {
            paths.retain(|it| it.text.contains(['/', '~']) || it.text.starts_with('.'))
        }
        "tee" => paths.retain(|it| !STREAMS.contains(&it.text.as_str())),
        "filter" if row.has(1, "anywhere") => paths.retain(|it| it.text != "-"),
        "read" if git.is_some() => paths.retain(|it| it.text != "/dev/null"),
        _ => {}
    }
    let action = match usage {
        "cd" => Action::Enter,
        "write" | "tee" => Action::Write,
        "remove" => Action::Remove,
        "copy" => Action::Copy,
        "move" => Action::Move,
        "sed" if !reads_only => Action::Change,
        _ => Action::Read,
    };
    let has_target = matches!(action, Action::Copy | Action::Move);
    let target = sorted.target.or_else(|| paths.pop_if(|_| has_target));
    let written = target.map_or_else(Vec::new, |target| destinations(&paths, target));
    let mut used = Vec::new();
    for (action, paths) in [(Action::Read, sorted.files), (action, paths), (Action::Write, written)]
    {
        for mut path in paths {
            if !path.text.starts_with(['/', '~']) {
                path.text.insert_str(0, &folder);
            }
            used.push((action, path));
        }
    }
    (used, has_late_paths)
}

/// The target may be a folder, which would take each source by its name.
fn destinations(sources: &[Word], target: Word) -> Vec<Word> {
    let names = sources.iter().filter_map(|it| it.text.trim_end_matches('/').rsplit('/').next());
    let names = names.filter(|it| !matches!(*it, "" | "." | "..") && !target.text.is_empty());
    let mut paths: Vec<Word> =
        names.map(|name| literal(&format!("{}/{name}", target.text))).collect();
    paths.insert(0, target);
    paths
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
