//! The content of a `WebFetch(domain:…)` rule.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DomainPattern(pub String);

impl DomainPattern {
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
