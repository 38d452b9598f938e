//! The content of an `Agent(…)` or `Skill(…)` rule.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamePattern(pub String);

impl NamePattern {
    pub fn covers(&self, other: &Self) -> Option<bool> {
        (self == other).then_some(true)
    }

    pub fn witness(&self) -> Option<String> {
        None
    }

    pub fn near_miss(&self) -> Option<String> {
        None
    }
}
