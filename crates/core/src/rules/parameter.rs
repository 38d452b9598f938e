//! Rules on one parameter of a call: `mcp__github__get_issue(repo:secret*)`.

use super::glob;
use crate::scenario::Input;
use crate::version::{Change, Version};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter<'s> {
    pub name: &'s str,
    pub pattern: &'s str,
}

impl<'s> Parameter<'s> {
    pub fn parse(content: &'s str) -> Option<Self> {
        let (name, pattern) = content.split_once(':')?;
        let parameter = Self { name: name.trim(), pattern: pattern.trim() };
        (!parameter.name.is_empty() && !parameter.pattern.is_empty()).then_some(parameter)
    }

    pub fn matches(self, input: &Input, version: Version) -> bool {
        let is_wide = version.has(Change::ParametersInSettings);
        let folded = |text: &str| if is_wide { text.to_lowercase() } else { text.to_owned() };
        let (name, pattern) = (folded(self.name), folded(self.pattern));
        let fits = |value: &Value| match value {
            Value::Null => false,
            Value::Array(_) | Value::Object(_) => is_wide,
            Value::String(text) => glob::matches(&pattern, &folded(text.trim())),
            // JavaScript writes 7.0 as 7.
            other => glob::matches(&pattern, other.to_string().trim_end_matches(".0")),
        };
        input.iter().filter(|(key, _)| folded(key) == name).any(|(_, value)| match value {
            Value::Array(items) if is_wide => items.iter().any(fits),
            other => fits(other),
        })
    }
}
