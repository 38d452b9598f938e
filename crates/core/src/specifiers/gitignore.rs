//! One gitignore pattern, as Claude Code reads it. Letter case never counts.

use crate::rules::glob;
use gix_glob::wildmatch::Mode;
use std::borrow::Cow;

const ANY_DEPTH: &str = "**";
/// More could make a match slow.
const MOST_STARS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Gitignore {
    /// In lower case, with no slash at either end.
    glob: String,
    /// It is held against the whole path, and not against each name in it.
    pub is_anchored: bool,
    only_folders: bool,
}

impl Gitignore {
    pub fn new(pattern: &str, is_anchored: bool) -> Self {
        let (pattern, only_folders) =
            pattern.strip_suffix('/').map_or((pattern, false), |folder| (folder, true));
        let is_anchored = is_anchored || pattern.contains('/');
        let pattern = pattern.strip_suffix("/**").filter(|_| only_folders).unwrap_or(pattern);
        // Unlike git, Claude Code has no negated classes.
        let glob = pattern.trim_start_matches('/').replace("[!", r"[\!").replace("[^", r"[\^");
        Self { glob: glob.to_lowercase(), is_anchored, only_folders }
    }

    /// Whether it keeps to the syntax that has been recorded.
    pub fn is_plain(&self) -> bool {
        !(self.glob.starts_with('#') || self.glob.contains(r"\*") || self.glob.contains("[[:"))
            && self.glob.matches('*').count() <= MOST_STARS
    }

    /// A name that every match holds.
    pub fn literal_name(&self) -> Option<&str> {
        self.glob.rsplit('/').find(|name| is_literal(name))
    }

    /// Whether it matches this very file or folder. `path` is relative, and in lower case.
    pub fn matches(&self, path: &str, is_folder: bool) -> bool {
        let name = path.rsplit('/').next().unwrap_or_default();
        (is_folder || !self.only_folders)
            && self.is_plain()
            && is_match(&self.glob, if self.is_anchored { path } else { name })
    }

    /// A pattern for each name on the way to a match. All that lies below matches too.
    pub fn names(&self) -> Vec<&str> {
        let depth = (!self.is_anchored).then_some(ANY_DEPTH);
        let mut names: Vec<&str> = depth.into_iter().chain(self.glob.split('/')).collect();
        if let Some(last @ &mut ANY_DEPTH) = names.last_mut() {
            *last = "*";
        }
        names.extend(self.only_folders.then_some("*"));
        while names.ends_with(&[ANY_DEPTH, "*"]) {
            names.remove(names.len() - 2);
        }
        names
    }
}

/// Whether the names `wide` match all that `narrow` do. `false` may be for want of proof.
pub(super) fn includes(wide: &[&str], narrow: &[&str]) -> bool {
    // A star at the end takes a name at any depth, since what lies below a match matches too.
    let opened = wide.strip_suffix(&["*"]).map(|start| [start, &[ANY_DEPTH, "*"]].concat());
    let mut runs = opened.as_deref().unwrap_or(wide).split(|name| *name == ANY_DEPTH);
    let fits = |run: &[&str], at: usize| {
        run.iter().enumerate().all(|(index, wide)| match narrow.get(at + index) {
            Some(&ANY_DEPTH) => false,
            Some(narrow) => name_includes(wide, narrow),
            None => false,
        })
    };
    let start = runs.next().filter(|run| fits(run, 0)).map(<[_]>::len);
    let after =
        |from, run: &[&str]| Some((from..narrow.len()).find(|at| fits(run, *at))? + run.len());
    start.and_then(|start| runs.try_fold(start, after)).is_some()
}

fn name_includes(wide: &str, narrow: &str) -> bool {
    let has_only_stars = |name: &str| !name.contains(['?', '[', '\\']);
    wide == "*"
        || wide == narrow
        || (is_literal(narrow) && is_match(wide, narrow))
        || (has_only_stars(wide) && has_only_stars(narrow) && glob::matches(wide, narrow))
}

fn is_literal(name: &str) -> bool {
    !name.contains(['*', '?', '[', '\\'])
}

fn is_match(glob: &str, text: &str) -> bool {
    let [glob, text] = [glob, text].map(|it| one_byte_each(it, glob));
    gix_glob::wildmatch((*glob).into(), (*text).into(), Mode::NO_MATCH_SLASH_LITERAL)
}

/// The library goes by bytes, and `?` must take a whole character. Only the characters of the
/// glob need telling apart.
fn one_byte_each<'t>(text: &'t str, glob: &str) -> Cow<'t, [u8]> {
    let byte = |character: char| match character.is_ascii() {
        true => character as u8,
        false => {
            let index = glob.chars().filter(|it| !it.is_ascii()).position(|it| it == character);
            index.and_then(|index| u8::try_from(index + 128).ok()).unwrap_or(u8::MAX)
        }
    };
    if text.is_ascii() { text.as_bytes().into() } else { text.chars().map(byte).collect() }
}
