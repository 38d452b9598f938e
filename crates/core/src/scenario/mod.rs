//! The scenario: what a preset, a link and a saved file hold.

mod call;
mod edit;
mod folders;
mod hook;
mod input;
mod keywords;
mod place;
mod rules;
mod server;
mod subagent;
mod validate;

pub use crate::text::masked::{ELLIPSIS, is_masked};
pub use call::Call;
pub use edit::{Edit, Setting};
pub use folders::Folders;
pub use hook::Hook;
pub use input::Input;
pub use keywords::{
    Decision, HookLayer, Layer, List, Mode, Organization, Source, ToolsFrom, Verdict,
};
pub use place::{HookId, Item, Place, RuleId, ServerId, SubagentId, SubagentList, TextList};
pub use rules::{Lists, RulePlace, Rules};
pub use server::{Server, Tool, full_name};
pub use subagent::{Subagent, SubagentKind};
pub use typed_index_collections::{TiSlice, TiVec};

use crate::error::Result;
use crate::version::{Change, Version};
use crate::words::Arg;
use crate::{json, message};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

pub const FORMAT: u32 = 1;

/// Servers, tools and permission rules, and the circumstances in which Claude Code meets them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Scenario {
    /// Lets an editor find the JSON Schema.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    #[serde(default = "current_format")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1)))]
    pub format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// A sentence or two of plain text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
    /// The Claude Code version. Absent: the newest that is modelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub version: Option<Version>,
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Server>"))]
    pub servers: TiVec<ServerId, Server>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Mode,
    /// No file or flag sets a mode. A terminal then starts in `auto`, and other sessions in `default`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_mode_set: bool,
    /// A call that would prompt is refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deny_instead_of_prompting: bool,
    /// The files hold something that may change verdicts and is not judged, such as code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unmodelled: bool,
    /// The same, for the calls of these built-in tools alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmodelled_tools: Vec<String>,
    /// Whether the project folder has been trusted.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub trusted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub managed_rules_only: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disabled_project_servers: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub denied_servers: Vec<String>,
    /// The SDK's `tools`. Absent: all built-in tools.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builtin_tools: Option<Vec<String>>,
    /// `CLAUDE_AGENT_SDK_MCP_NO_PREFIX=1`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_prefix: bool,
    /// From a built-in name to the shown name of the tool that takes its calls.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tool_aliases: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "TiVec::is_empty")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Hook>"))]
    pub hooks: TiVec<HookId, Hook>,
    /// Settings files that Claude Code ignores. Their rules and hooks are not in force.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored_files: Vec<IgnoredFile>,
    /// Subagents and skills.
    #[serde(default, skip_serializing_if = "TiVec::is_empty")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Subagent>"))]
    pub subagents: TiVec<SubagentId, Subagent>,
    /// The subagent whose lists of tools bind the main agent: the `agent` setting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub main_agent: Option<String>,
    /// Judge as this subagent, or with this skill in use. Absent: the main agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_as: Option<String>,
    /// Where paths in rules and calls are anchored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub folders: Folders,
    /// Working directories beside the project.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub additional_directories: Vec<String>,
    /// The sandbox is on, and runs the commands that it can contain without a prompt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sandbox: bool,
    /// Calls to try.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<Call>,
    /// Saved assertions: the verdict that each shown name must have.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub expect: BTreeMap<String, Verdict>,
    /// Findings that are switched off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted: Vec<Accepted>,
}

/// Switches off the findings of one code: those about one rule, or all of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    pub code: String,
    /// The rule, matcher or entry as it is written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct IgnoredFile {
    pub layer: Layer,
    /// Such as `trailing-comma` or `comment`.
    pub cause: String,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            schema: None,
            format: FORMAT,
            title: None,
            lesson: None,
            version: None,
            servers: TiVec::new(),
            rules: Rules::default(),
            mode: Mode::default(),
            no_mode_set: false,
            deny_instead_of_prompting: false,
            unmodelled: false,
            unmodelled_tools: Vec::new(),
            trusted: true,
            managed_rules_only: false,
            disabled_project_servers: Vec::new(),
            denied_servers: Vec::new(),
            builtin_tools: None,
            no_prefix: false,
            tool_aliases: BTreeMap::new(),
            hooks: TiVec::new(),
            ignored_files: Vec::new(),
            subagents: TiVec::new(),
            main_agent: None,
            run_as: None,
            folders: Folders::default(),
            additional_directories: Vec::new(),
            sandbox: false,
            calls: Vec::new(),
            expect: BTreeMap::new(),
            accepted: Vec::new(),
        }
    }
}

impl Scenario {
    /// Reads and validates JSON text.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_value(&json::parse(text)?)
    }

    pub fn from_value(value: &Value) -> Result<Self> {
        // A newer format may have keys that we do not know, so this comes first.
        if let Some(format) = value.get("format").and_then(Value::as_u64)
            && format > u64::from(FORMAT)
        {
            return Err(message!("error.format", format = Arg::plain(format.to_string())).into());
        }
        let scenario: Self = json::read(value)?;
        scenario.validate()?;
        Ok(scenario)
    }

    /// Compact JSON, not masked.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// The version that the scenario is judged as.
    pub fn judged_version(&self) -> Version {
        self.version.map_or(Version::NEWEST, Version::modelled)
    }

    /// The additional directories as absolute paths.
    pub fn other_directories(&self) -> impl Iterator<Item = String> {
        let drops = self.judged_version().has(Change::DoubleSlashDirectoriesDropped);
        let usable =
            self.additional_directories.iter().filter(move |it| !(drops && it.starts_with("//")));
        usable.map(|path| self.folders.resolve(&self.folders.project, path))
    }

    pub fn is_ignored(&self, layer: Layer) -> bool {
        self.ignored_files.iter().any(|file| file.layer == layer)
    }

    /// A list that is absent is empty.
    pub fn texts(&self, list: TextList) -> &[String] {
        let texts = match list {
            TextList::Rules(layer, list) => return self.rules.list(layer, list),
            TextList::Subagent(id, list) => self.subagents.get(id).and_then(|it| it.list(list)),
            TextList::DeniedServers => Some(&self.denied_servers),
            TextList::DisabledServers => Some(&self.disabled_project_servers),
            TextList::BuiltinTools => self.builtin_tools.as_ref(),
        };
        texts.map_or(&[], Vec::as_slice)
    }

    /// `None` for a list that is absent. Making one would take every other tool away.
    pub fn texts_mut(&mut self, list: TextList) -> Option<&mut Vec<String>> {
        match list {
            TextList::Rules(layer, list) => Some(self.rules.list_mut(layer, list)),
            TextList::Subagent(id, list) => self.subagents.get_mut(id)?.list_mut(list),
            TextList::DeniedServers => Some(&mut self.denied_servers),
            TextList::DisabledServers => Some(&mut self.disabled_project_servers),
            TextList::BuiltinTools => self.builtin_tools.as_mut(),
        }
    }

    pub fn text(&self, item: Item) -> Option<&str> {
        self.texts(item.list).get(item.index).map(String::as_str)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

const fn current_format() -> u32 {
    FORMAT
}

const fn yes() -> bool {
    true
}
