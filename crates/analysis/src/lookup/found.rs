//! What a text turns out to name.

use super::answer::Answer;
use super::call_answer::CallAnswer;
use super::typed::CallKind;
use rulescope_core::scenario::ServerId;
use rulescope_core::words::Message;
use rulescope_core::{Error, message};

#[derive(Debug)]
pub enum Found<'s> {
    /// Each tool that could answer to `name`. There is at least one.
    Tools {
        name: String,
        splits: Vec<Split>,
        answers: Vec<Answer<'s>>,
    },
    /// One call of a built-in tool, or for a bare path two: reading it and editing it.
    Calls {
        kind: CallKind,
        answers: Vec<CallAnswer>,
    },
    /// The server's list of tools is complete, and lacks this one.
    NoSuchTool {
        name: String,
    },
    /// A prompt that shows only a title. The candidates are shown names, the likeliest first.
    WhichTool {
        server: String,
        title: String,
        candidates: Vec<String>,
    },
    /// A prompt that shows only a title, which no known tool has.
    NameNotKnown {
        server: String,
        title: String,
        prefix: String,
    },
    /// A built-in tool's name, with nothing to judge.
    Builtin {
        name: String,
        offered: bool,
    },
    BadInput(Error),
    /// Not a name that Claude Code could give. `normalised` is one that it could.
    NotAName {
        normalised: Option<String>,
    },
}

/// One way to read a name as a server and a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    pub segment: String,
    pub tool: String,
    /// The supplied servers with this segment.
    pub servers: Vec<ServerId>,
}

impl Found<'_> {
    /// What to say where there are no tools to show.
    pub fn message(&self) -> Option<Message> {
        Some(match self {
            Self::Tools { .. } | Self::Calls { .. } => return None,
            Self::NoSuchTool { name } => message!("lookup.no-such-tool", name),
            Self::WhichTool { server, title, .. } => message!("lookup.which", server, title),
            Self::NameNotKnown { server, title, prefix } => {
                message!("lookup.name-not-known", server, title, prefix)
            }
            Self::Builtin { name, offered: true } => message!("lookup.builtin", name),
            Self::Builtin { name, offered: false } => message!("lookup.builtin-gone", name),
            Self::BadInput(error) => error.message(),
            Self::NotAName { .. } => message!("lookup.not-a-name"),
        })
    }
}
