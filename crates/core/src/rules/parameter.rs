//! Rules on one parameter of a call: `mcp__github__get_issue(repo:secret*)`.

use super::glob;
use super::syntax::{trim, unescape};
use crate::scenario::{Input, is_masked};
use crate::text::split_at_byte;
use crate::version::{Change, Version};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameter<'s> {
    pub name: &'s str,
    pub pattern: &'s str,
}

impl<'s> Parameter<'s> {
    pub fn parse(content: &'s str) -> Option<Self> {
        let (name, pattern) = split_at_byte(content, b':')?;
        let parameter = Self { name: trim(name), pattern: trim(pattern) };
        (!parameter.name.is_empty() && !parameter.pattern.is_empty()).then_some(parameter)
    }

    pub fn matches(self, input: &Input, version: Version) -> bool {
        self.compiled(version).matches(&CompiledInput::new(input, version))
    }

    pub(crate) fn compiled(self, version: Version) -> CompiledParameter {
        let [name, pattern] = [self.name, self.pattern].map(|it| folded(&unescape(it), version));
        CompiledParameter { name, pattern }
    }
}

/// A parameter in the form in which it is compared.
#[derive(Debug)]
pub(crate) struct CompiledParameter {
    name: String,
    pattern: String,
}

/// Each of a call's parameters, with the texts that a pattern may fit. `None`: any pattern fits.
pub(crate) struct CompiledInput(Vec<(String, Option<Vec<String>>)>);

impl CompiledParameter {
    pub fn matches(&self, input: &CompiledInput) -> bool {
        let fits = |texts: &Vec<String>| texts.iter().any(|it| glob::matches(&self.pattern, it));
        input.0.iter().any(|(key, texts)| *key == self.name && texts.as_ref().is_none_or(fits))
    }

    /// Whether masked text, in the rule or in the input, takes part in the comparison.
    pub fn is_in_doubt(&self, input: &CompiledInput) -> bool {
        input.0.iter().any(|(key, texts)| match *key == self.name {
            _ if is_masked(key) || is_masked(&self.name) => true,
            true => texts.iter().flatten().any(|text| is_masked(text) || is_masked(&self.pattern)),
            false => false,
        })
    }
}

impl CompiledInput {
    pub fn new(input: &Input, version: Version) -> Self {
        let is_wide = version.has(Change::ParametersInSettings);
        let texts = |value: &Value| match value {
            Value::Null => Some(Vec::new()),
            Value::Array(_) | Value::Object(_) if !is_wide => Some(Vec::new()),
            Value::Array(items) => {
                let mut texts: Vec<String> =
                    items.iter().map(scalar_text).collect::<Option<_>>()?;
                texts.push(texts.join(" "));
                Some(texts)
            }
            other => Some(vec![scalar_text(other)?]),
        };
        let fold_all =
            |texts: Vec<String>| texts.iter().map(|it| folded(trim(it), version)).collect();
        Self(
            input
                .iter()
                .map(|(key, value)| (folded(key, version), texts(value).map(fold_all)))
                .collect(),
        )
    }
}

/// Upper case, not lower: `ß` matches `SS`, and the Kelvin sign does not match `k`.
fn folded(text: &str, version: Version) -> String {
    if version.has(Change::ParametersInSettings) { text.to_uppercase() } else { text.to_owned() }
}

/// A value as JavaScript prints it. `None` for a list or an object.
fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::Array(_) | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => {
            number.as_f64().map(|it| ryu_js::Buffer::new().format(it).to_owned())
        }
        other => serde_json::to_string(other).ok(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_read_as_in_javascript() {
        for text in [
            "0",
            "7",
            "-7.5",
            "1200",
            "0.5",
            "0.000001",
            "1.5e-7",
            "100000000000000000000",
            "1e+21",
            "1.25e+30",
        ] {
            assert_eq!(super::scalar_text(&text.parse().unwrap()).unwrap(), text);
        }
    }
}
