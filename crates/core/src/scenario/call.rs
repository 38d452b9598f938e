//! A call of a tool.

use super::{Input, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub name: String,
    #[serde(default, skip_serializing_if = "Input::is_empty")]
    #[cfg_attr(feature = "schema", schemars(with = "serde_json::Map<String, serde_json::Value>"))]
    pub input: Input,
    /// A saved assertion: the verdict that the call must keep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Verdict>,
}

/// The built-in tools whose rules take a specifier, each with the parameter that it is held against.
const MAIN_PARAMETERS: &[(&str, &str)] = &[
    ("Bash", "command"),
    ("Read", "file_path"),
    ("Edit", "file_path"),
    ("Write", "file_path"),
    ("NotebookEdit", "notebook_path"),
    ("Grep", "path"),
    ("Glob", "path"),
    ("WebFetch", "url"),
    ("Agent", "subagent_type"),
    ("Skill", "skill"),
    ("Monitor", "command"),
    ("PowerShell", "command"),
];

impl Call {
    /// The parameter that holds a built-in tool's command, path, URL or name.
    pub fn main_parameter(tool: &str) -> Option<&'static str> {
        MAIN_PARAMETERS.iter().find(|(name, _)| *name == tool).map(|(_, parameter)| *parameter)
    }

    /// A call of a built-in tool on one command, path, URL or name.
    pub fn of(tool: &str, text: &str) -> Self {
        let input = Self::main_parameter(tool).map(|key| Input::single(key, text));
        Self { name: tool.to_owned(), input: input.unwrap_or_default(), expect: None }
    }

    /// Its command, path, URL or name.
    pub fn text(&self) -> Option<&str> {
        self.input.get(Self::main_parameter(&self.name)?)?.as_str()
    }

    /// As a rule would be written: `Bash(git push)`.
    pub fn written(&self) -> String {
        self.text().map_or(self.name.clone(), |text| format!("{}({text})", self.name))
    }
}
