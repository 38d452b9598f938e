//! The content of a `Read(…)` or `Edit(…)` rule.

use crate::scenario::{Folders, RulePlace};

/// Where a pattern starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// `//path`
    Root,
    /// `~/path`
    Home,
    /// `/path`: the folder that the settings file speaks for.
    Settings,
    /// `path` or `./path`
    Current,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathPattern {
    pub anchor: Anchor,
    /// The absolute path on which the anchor lands.
    pub base: String,
    /// A gitignore pattern, below `base`.
    pub pattern: String,
    /// It starts with `!`, and takes paths out of the earlier rules of its list.
    pub is_negated: bool,
}

impl PathPattern {
    pub fn parse(content: &str, _place: RulePlace, folders: &Folders) -> Self {
        let base = folders.project.clone();
        Self { anchor: Anchor::Current, base, pattern: content.to_owned(), is_negated: false }
    }

    /// Whether it matches an absolute path, or a folder above it.
    pub fn matches(&self, path: &str) -> bool {
        Folders::below(&self.base, path) == Some(&self.pattern)
    }

    /// Whether it matches all that `other` does. `None`: not known.
    pub fn covers(&self, other: &Self) -> Option<bool> {
        (self == other).then_some(true)
    }

    /// An absolute path that it matches.
    pub fn witness(&self) -> Option<String> {
        None
    }

    /// An absolute path that looks as if it matched, and does not.
    pub fn near_miss(&self) -> Option<String> {
        None
    }
}
