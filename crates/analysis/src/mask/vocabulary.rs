//! The lists of what may be shown.

use rulescope_core::naming::builtins;
use rulescope_core::scenario::{Decision, HookLayer, List, Mode, Source, Verdict};
use rustc_hash::FxHashSet;
use std::sync::{LazyLock, OnceLock};

/// Well-known programs, subcommands, flags, files, domains, parameters, hook events and keys of
/// settings. Add only what is known everywhere, and nothing that people use as a password.
const VOCABULARY: &str = include_str!("../../data/vocabulary.txt");

/// What stands for the names in the user's folders: the home's own, the project's own, and others.
pub const STAND_INS: [&str; 8] =
    ["me", "project", "folder", "folder2", "folder3", "folder4", "folder5", "folder6"];

fn is_listed(word: &str) -> bool {
    // From a list, the set is made at its full size at once.
    static WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| Vec::from_iter(VOCABULARY.split_ascii_whitespace()).into_iter().collect());
    WORDS.contains(word)
}

/// Whether the vocabulary has this word, or it is a file's name made of a word and an ending there.
pub fn is_well_known(word: &str) -> bool {
    let is_file = || {
        let halves = word.rfind('.').and_then(|dot| word.split_at_checked(dot));
        halves.is_some_and(|(stem, ending)| is_listed(stem) && is_listed(ending))
    };
    // In `.env.*` the last dot belongs to the glob.
    is_listed(word) || word.strip_suffix(['.', ';']).is_some_and(is_listed) || is_file()
}

/// Whether this is the name of a built-in tool, in any letter case.
pub fn is_builtin(word: &str) -> bool {
    builtins::is_known(word) || builtins::all().any(|name| name.eq_ignore_ascii_case(word))
}

/// The runs of letters and digits in a text, each with its offset.
pub fn words_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    runs(text, |character| !character.is_alphanumeric())
}

/// The text between separators, each run with its offset.
pub fn runs(
    text: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text.char_indices();
    std::iter::from_fn(move || {
        let (start, _) = rest.find(|(_, it)| !is_separator(*it))?;
        let end = rest.find(|(_, it)| is_separator(*it)).map_or(text.len(), |(at, _)| at);
        Some((start, text.get(start..end)?))
    })
}

/// Texts that are shown, and the words in them in any letter case.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    lines: String,
    /// Most masks are never asked for a word.
    words: OnceLock<FxHashSet<String>>,
}

impl Lexicon {
    /// What the names of Claude Code's own tools are made of, as in `Task(Create|Update)`.
    pub fn of_builtins() -> Self {
        let mut lexicon = Self::default();
        for name in builtins::all().chain(["MultiEdit"]) {
            let with_gaps = |it: char| it.is_uppercase().then_some(' ').into_iter().chain([it]);
            lexicon.add(name);
            lexicon.add(&name.chars().flat_map(with_gaps).collect::<String>());
        }
        lexicon.add("mcp plugin claude.ai default");
        lexicon
    }

    /// The words that Rulescope itself puts into messages.
    pub fn of_keywords() -> Self {
        let mut lexicon = Self::of_builtins();
        let keywords = HookLayer::ALL
            .iter()
            .map(|it| it.as_str())
            .chain(List::ALL.iter().map(|it| it.as_str()))
            .chain(Mode::ALL.iter().map(|it| it.as_str()))
            .chain(Source::ALL.iter().map(|it| it.as_str()))
            .chain(Decision::ALL.iter().map(|it| it.as_str()))
            .chain(Verdict::ALL.iter().map(|it| it.as_str()))
            .chain(builtins::all().flat_map(builtins::older_names));
        keywords.for_each(|keyword| lexicon.add(keyword));
        lexicon.add("disallowedTools ide getDiagnostics executeCode");
        lexicon
    }

    pub fn add(&mut self, text: &str) {
        self.lines.extend([text, "\n"]);
        self.words.take();
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.lines()
    }

    pub fn has(&self, word: &str) -> bool {
        let words = self.words.get_or_init(|| {
            let (lines, mut words) = (self.lines.to_ascii_lowercase(), FxHashSet::default());
            // Normalising turns `café` into `caf_`.
            let normalised = runs(&lines, |it| !it.is_ascii_alphanumeric());
            let normalised = (!lines.is_ascii()).then_some(normalised).into_iter().flatten();
            for (_, word) in words_in(&lines).chain(normalised) {
                if !words.contains(word) {
                    words.insert(word.to_owned());
                }
            }
            words
        });
        words.contains(word) || words.contains(&word.to_ascii_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::{VOCABULARY, is_listed};

    #[test]
    fn each_line_is_one_word() {
        for word in VOCABULARY.lines() {
            assert!(is_listed(word), "{word}");
            assert!(!is_listed(&format!("{word}\u{1}")));
        }
        assert!(!is_listed(""));
    }
}
