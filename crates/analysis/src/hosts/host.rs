//! The table of hosts.

use super::{codex, gemini, underscore};
use rulescope_core::message;
use rulescope_core::naming::LONGEST_NAME;
use rulescope_core::words::Message;
use serde::Serialize;

/// An agent or library that offers MCP tools to a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Host {
    /// What `--host` takes.
    pub id: &'static str,
    pub title: &'static str,
    /// The newest version that is modelled. A scenario may pick an older Claude Code.
    pub version: &'static str,
    pub limit: NameLimit,
    pub evidence: SchemeEvidence,
    #[serde(skip)]
    pub(super) scheme: Scheme,
}

/// The length of the longest name, and whose limit that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "of", content = "length", rename_all = "kebab-case")]
pub enum NameLimit {
    Host(usize),
    /// The host has none. This is the limit of a common model API.
    ModelApi(usize),
}

/// Where the knowledge of a scheme comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SchemeEvidence {
    Recorded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scheme {
    ClaudeCode,
    Codex,
    Gemini,
    Opencode,
    FastMcp,
    LangChain,
    LangChainJs,
}

const API_LIMIT: NameLimit = NameLimit::ModelApi(underscore::API_LIMIT);

pub const HOSTS: &[Host] = &[
    recorded(
        "claude-code",
        "Claude Code",
        "2.1.358",
        NameLimit::Host(LONGEST_NAME),
        Scheme::ClaudeCode,
    ),
    recorded("codex", "Codex CLI", "0.177.4", NameLimit::Host(codex::LIMIT), Scheme::Codex),
    recorded("gemini", "Gemini CLI", "0.72.0", NameLimit::Host(gemini::LIMIT), Scheme::Gemini),
    recorded("opencode", "opencode", "1.19.5", API_LIMIT, Scheme::Opencode),
    recorded("fastmcp", "FastMCP", "4.2.12", API_LIMIT, Scheme::FastMcp),
    recorded("langchain", "LangChain (Python)", "0.3.2", API_LIMIT, Scheme::LangChain),
    recorded("langchain-js", "LangChain (JS)", "2.0.3", API_LIMIT, Scheme::LangChainJs),
];

const fn recorded(
    id: &'static str,
    title: &'static str,
    version: &'static str,
    limit: NameLimit,
    scheme: Scheme,
) -> Host {
    Host { id, title, version, limit, evidence: SchemeEvidence::Recorded, scheme }
}

impl Host {
    pub fn find(id: &str) -> Option<Self> {
        HOSTS.iter().copied().find(|host| host.id == id)
    }

    /// How the host makes a name.
    pub fn description(self) -> Message {
        match self.scheme {
            Scheme::ClaudeCode => message!("hosts.scheme.claude-code"),
            Scheme::Codex => message!("hosts.scheme.codex"),
            Scheme::Gemini => message!("hosts.scheme.gemini"),
            Scheme::Opencode => message!("hosts.scheme.opencode"),
            Scheme::FastMcp => message!("hosts.scheme.fastmcp"),
            Scheme::LangChain => message!("hosts.scheme.langchain"),
            Scheme::LangChainJs => message!("hosts.scheme.langchain-js"),
        }
    }
}

impl NameLimit {
    pub fn message(self) -> Message {
        match self {
            Self::Host(length) => message!("hosts.limit.host", length),
            Self::ModelApi(length) => message!("hosts.limit.model-api", length),
        }
    }
}

impl SchemeEvidence {
    pub fn message(self) -> Message {
        match self {
            Self::Recorded => message!("hosts.evidence.recorded"),
        }
    }
}
