//! Places in a scenario. They become JSON Pointers only in output.

use super::{Layer, List};
use crate::json::pointer_step;
use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! ids {
    ($($name:ident)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub usize);

        impl From<usize> for $name {
            fn from(index: usize) -> Self {
                Self(index)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    )+};
}

ids!(ServerId HookId SubagentId RuleId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum SubagentList {
    Tools,
    AllowedTools,
    DisallowedTools,
    /// The names of servers, where the others hold tools.
    Servers,
}

impl SubagentList {
    pub const ALL: [Self; 4] =
        [Self::Tools, Self::AllowedTools, Self::DisallowedTools, Self::Servers];

    pub const fn key(self) -> &'static str {
        match self {
            Self::Tools => "tools",
            Self::AllowedTools => "allowedTools",
            Self::DisallowedTools => "disallowedTools",
            Self::Servers => "mcpServers",
        }
    }
}

/// One of a scenario's lists of texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum TextList {
    Rules(Layer, List),
    Subagent(SubagentId, SubagentList),
    DeniedServers,
    DisabledServers,
    BuiltinTools,
}

impl TextList {
    /// Whether its entries give access, where others take it away.
    pub fn grants(self) -> bool {
        matches!(
            self,
            Self::Rules(_, List::Allow)
                | Self::Subagent(
                    _,
                    SubagentList::Tools | SubagentList::AllowedTools | SubagentList::Servers
                )
                | Self::BuiltinTools
        )
    }

    pub const fn item(self, index: usize) -> Item {
        Item { list: self, index }
    }
}

/// One entry of a list of texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Item {
    pub list: TextList,
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Place {
    /// A server's name.
    Server(ServerId),
    /// One of a server's listed tools.
    Tool(ServerId, usize),
    Item(Item),
    Matcher(HookId),
    /// A hook's `if`.
    Condition(HookId),
    IgnoredFile(usize),
    Alias(String),
    /// A call's name.
    Call(usize),
    Expectation(String),
    /// The code of a finding that is switched off.
    Accepted(usize),
    Version,
    /// A fault in the text that a scenario was read from, for which the scenario has no place.
    Fault {
        source: usize,
        index: usize,
    },
}

impl fmt::Display for TextList {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(layer, list) => write!(out, "/rules/{}/{}", layer.as_str(), list.as_str()),
            Self::Subagent(id, list) => write!(out, "/subagents/{}/{}", id.0, list.key()),
            Self::DeniedServers => out.write_str("/deniedServers"),
            Self::DisabledServers => out.write_str("/disabledProjectServers"),
            Self::BuiltinTools => out.write_str("/builtinTools"),
        }
    }
}

/// As a JSON Pointer.
impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server(id) => write!(out, "/servers/{}/name", id.0),
            Self::Tool(id, index) => write!(out, "/servers/{}/tools/{index}", id.0),
            Self::Item(Item { list, index }) => write!(out, "{list}/{index}"),
            Self::Matcher(id) => write!(out, "/hooks/{}/matcher", id.0),
            Self::Condition(id) => write!(out, "/hooks/{}/if", id.0),
            Self::IgnoredFile(index) => write!(out, "/ignoredFiles/{index}"),
            Self::Alias(name) => write!(out, "/toolAliases{}", pointer_step(name)),
            Self::Call(index) => write!(out, "/calls/{index}/name"),
            Self::Expectation(name) => write!(out, "/expect{}", pointer_step(name)),
            Self::Accepted(index) => write!(out, "/accepted/{index}/code"),
            Self::Version => out.write_str("/version"),
            Self::Fault { source, index } => write!(out, "/files/{source}/{index}"),
        }
    }
}
