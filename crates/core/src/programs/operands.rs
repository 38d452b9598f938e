//! Which of a command's words Claude Code takes as paths.

use super::table::{Row, TRAITS, Table};
use crate::shell::{Word, basename};
use std::slice::Iter;

/// What a command does to a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    /// The path is where `cd` goes.
    Enter,
    Write,
    Remove,
    /// The path is where a source of `cp` or `mv` would land, with all that is in it.
    Replace,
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

/// The paths that Claude Code checks for a command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paths {
    pub named: Vec<(Action, Word)>,
    /// It counts as changing files, even if it names none.
    pub writes: bool,
    /// Its arguments leave open which paths it uses, as any flag of `cp` does.
    pub are_hidden: bool,
    /// They are written in a way that was not recorded.
    pub are_unusual: bool,
    /// It names one in a flag, or among the tests of a `find`.
    pub(super) are_late: bool,
}

/// A command's words, sorted by the roles that its row gives its flags.
#[derive(Default)]
struct Sorted<'a> {
    operands: Vec<&'a Word>,
    files: Vec<Word>,
    target: Option<Word>,
    has_pattern: bool,
    has_file: bool,
    has_other_flags: bool,
    is_unusual: bool,
}

fn literal(text: &str) -> Word {
    Word { text: text.to_owned(), ..Word::default() }
}

impl<'a> Sorted<'a> {
    /// Flags end at the first operand, unless the row says `anywhere`.
    fn of(row: Row, words: &'a [Word]) -> Self {
        let (mixed, is_find) = (row.has(TRAITS, "anywhere"), row.column(0) == "find");
        let (mut sorted, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let text = word.text.as_str();
            if text == "--" && (sorted.operands.is_empty() || mixed && !is_find) {
                sorted.operands.extend(words.by_ref());
            } else if text.is_empty() && row.column(0) == "sed" {
                // BSD's `-i ''`.
            } else if !text.starts_with('-') || text == "-" || !mixed && sorted.has_path() {
                sorted.operands.push(word);
                // A late flag is an operand, but a file that it names may still count.
                sorted.is_unusual |= matches!(role_of(row, text), Some(("file" | "patterns", _)));
            } else {
                sorted.take_flag(row, text, &mut words);
            }
        }
        sorted
    }

    fn take_flag(&mut self, row: Row, flag: &str, rest: &mut Iter<'_, Word>) {
        let (is_long, reads) = (flag.starts_with("--"), row.column(0) == "read");
        let first = if is_long { flag.split('=').next() } else { flag.get(..2) };
        self.has_other_flags |= first.and_then(|it| row.flag(it)).is_none();
        let Some((role, joined)) = role_of(row, flag).or_else(|| role_in_bundle(row, flag)) else {
            return;
        };
        let value = joined.map(literal).or_else(|| rest.next().cloned());
        let text = value.as_ref().map_or("-", |it| &it.text);
        let is_garbled = !is_long && flag.trim_start_matches('-').contains(['=', '-']);
        self.is_unusual |= match role {
            // After a flag that Claude Code does not know, it may take a value for a path.
            "skip" if !reads => false,
            "skip" if self.has_other_flags && text.starts_with(['/', '~', '.']) => true,
            "skip" => text.starts_with('-') && text != "-",
            "pattern" => is_garbled,
            _ => is_garbled || text.starts_with('-'),
        };
        self.has_pattern |= matches!(role, "pattern" | "patterns");
        self.has_file |= role == "file" && joined.is_none() && reads;
        match role {
            "file" | "patterns" => self.files.extend(value),
            "target" => self.target = value,
            _ => {}
        }
    }

    fn has_path(&self) -> bool {
        !self.operands.is_empty() || self.target.is_some() || self.has_file
    }
}

/// The role of a flag's value, and the value if it is in the same word.
fn role_of(row: Row, word: &str) -> Option<(&'static str, Option<&str>)> {
    let (flag, joined) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
    Some((row.flag(flag)??, joined))
}

/// Most programs are not seen to have a value to skip there.
fn role_in_bundle(row: Row, word: &str) -> Option<(&'static str, Option<&str>)> {
    let role_at = |(at, letter): (usize, char)| {
        let role = row.flag(&format!("-{letter}"))??;
        Some((role, word.get(at + 1..).filter(|it| !it.is_empty())))
    };
    let is_bundle = !word.starts_with("--") && row.column(0) != "find";
    let found = is_bundle.then(|| word.char_indices().skip(1).find_map(role_at))?;
    found.filter(|(role, _)| *role != "skip" || row.column(0) == "read")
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
            flag if row.is_some_and(|row| row.flag(flag).is_some()) => {
                kept.extend(words.next().cloned())
            }
            other => acts |= other.contains(['*', '?', '[', ']']),
        }
    }
    (kept, acts)
}

/// With `reads_only`, sed changes none.
pub fn paths(words: &[Word], name: &str, reads_only: bool) -> Paths {
    let (folder, git) = without_git_options(words);
    let by_name = TABLE.get(name).filter(|row| row.has(TRAITS, "any-folder")).zip(words.get(1..));
    let Some((row, words)) = by_name.or_else(|| TABLE.find(git.as_deref().unwrap_or(words))) else {
        return Paths::default();
    };
    let usage = row.column(0);
    let expression = (usage == "find").then(|| find_expression(words).0);
    let sorted = Sorted::of(row, expression.as_deref().unwrap_or(words));
    let leading = words.iter().take_while(|it| !it.text.starts_with('-')).count();
    let is_wild = |it: &Word| it.text.contains(['*', '?', '[']);
    let are_unusual = sorted.is_unusual
        || match usage {
            "sed" => {
                sorted.files.iter().any(is_wild)
                    || sorted.operands.first().is_some_and(|it| it.is_glob)
            }
            // Any but a lone letter may hold a path, or the `l` that makes operands files.
            "man" => words.iter().any(|it| it.text.starts_with('-') && it.text.len() > 2),
            _ => false,
        };
    let mut are_hidden = row.has(TRAITS, "no-flags") && leading < words.len();
    let are_late = !sorted.files.is_empty()
        || sorted.has_pattern
        || usage == "find" && sorted.operands.len() > leading;
    let texts = match usage {
        "grep" | "search" | "filter" | "sed" => usize::from(!sorted.has_pattern),
        "sets" if words.iter().any(|it| it.text.starts_with('-') && it.text.contains('d')) => 1,
        "sets" => 2,
        _ => 0,
    };
    let mut paths: Vec<Word> = sorted.operands.into_iter().skip(texts).cloned().collect();
    let has = |flags: &[&str]| words.iter().any(|it| flags.contains(&it.text.as_str()));
    match usage {
        "list" | "find" | "search" if paths.is_empty() => paths.push(literal(".")),
        "grep" if paths.is_empty() && has(&["-r", "-R", "--recursive"]) => paths.push(literal(".")),
        "cd" if paths.is_empty() => paths.push(literal("~")),
        "cd" if paths.len() > 1 => (are_hidden, paths) = (true, Vec::new()),
        "man" if !has(&["-l"]) => {
            paths.retain(|it| it.text.contains(['/', '~']) || it.text.starts_with('.'))
        }
        "tee" => paths.retain(|it| !STREAMS.contains(&it.text.as_str())),
        "filter" if row.has(TRAITS, "anywhere") => paths.retain(|it| it.text != "-"),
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
    let landings = target.as_ref().map_or_else(Vec::new, |it| landings(action, &paths, &it.text));
    let mut named = Vec::new();
    for (action, paths) in [
        (Action::Read, sorted.files),
        (action, paths),
        (Action::Write, Vec::from_iter(target)),
        (Action::Replace, landings),
    ] {
        for mut path in paths {
            if !path.text.starts_with(['/', '~']) {
                path.text.insert_str(0, &folder);
            }
            named.push((action, path));
        }
    }
    let writes = matches!(usage, "write" | "remove" | "copy" | "move")
        || named.iter().any(|it| !it.0.only_reads());
    Paths { named, writes, are_hidden, are_unusual, are_late }
}

/// The target may be a folder, which would take each source by its name.
fn landings(action: Action, sources: &[Word], target: &str) -> Vec<Word> {
    let names = sources.iter().map(|it| basename(it.text.trim_end_matches('/')));
    let landing = |name| match name {
        _ if target.is_empty() => None,
        "" | "." | ".." => (action == Action::Copy).then(|| literal(target)),
        _ => Some(literal(&format!("{target}/{name}"))),
    };
    names.filter_map(landing).collect()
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
