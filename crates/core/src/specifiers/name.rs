//! The content of an `Agent(…)` or `Skill(…)` rule.

use crate::scenario::is_masked;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamePattern {
    pub name: String,
    /// It matches every name that starts so.
    pub is_prefix: bool,
}

impl NamePattern {
    /// A star is a character like any other here.
    pub fn agent(content: &str) -> Self {
        Self { name: content.to_owned(), is_prefix: false }
    }

    /// A slash in front is dropped. ` *` or `:*` at the end makes a prefix of the name, and has
    /// nothing to do with arguments.
    pub fn skill(content: &str) -> Self {
        let content = content.strip_prefix('/').unwrap_or(content);
        let prefix = content.strip_suffix(" *").or(content.strip_suffix(":*"));
        Self { name: prefix.unwrap_or(content).to_owned(), is_prefix: prefix.is_some() }
    }

    /// `None` where either is masked.
    pub fn matches(&self, name: &str) -> Option<bool> {
        let fits = name == self.name || (self.is_prefix && name.starts_with(&self.name));
        (!is_masked(name) && !is_masked(&self.name)).then_some(fits)
    }

    /// Whether it matches all that `other` does. `None`: not known.
    pub fn covers(&self, other: &Self) -> Option<bool> {
        Some(self.matches(&other.name)? && self.is_prefix >= other.is_prefix)
    }

    pub fn witness(&self) -> Option<String> {
        (!is_masked(&self.name)).then(|| self.name.clone())
    }

    pub fn near_miss(&self) -> Option<String> {
        self.witness().filter(|_| !self.is_prefix).map(|name| name + "-2")
    }
}
