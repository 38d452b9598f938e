//! The content of a `Bash(…)` rule.

use crate::rules::glob;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandPattern {
    globs: Vec<String>,
}

impl CommandPattern {
    pub fn parse(content: &str) -> Self {
        let globs = match content.strip_suffix(":*").or(content.strip_suffix(" *")) {
            Some(prefix) => vec![prefix.to_owned(), format!("{prefix} *")],
            None => vec![content.to_owned()],
        };
        Self { globs }
    }

    /// Whether it matches the text of one simple command.
    pub fn matches(&self, command: &str) -> bool {
        self.globs.iter().any(|it| glob::matches(it, command))
    }

    /// Whether it matches all that `other` does. `None`: not known.
    pub fn covers(&self, other: &Self) -> Option<bool> {
        (self == other).then_some(true)
    }

    /// A command that it matches.
    pub fn witness(&self) -> Option<String> {
        self.globs.first().map(|it| it.replace('*', "x"))
    }

    /// A command that looks as if it matched, and does not.
    pub fn near_miss(&self) -> Option<String> {
        self.witness().map(|it| it + "x").filter(|it| !self.matches(it))
    }
}
