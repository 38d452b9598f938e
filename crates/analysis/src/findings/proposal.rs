//! The ways to mend a finding, before they are tried.

use rulescope_core::scenario::{Place, ServerId};
use serde::{Deserialize, Serialize};

/// All but the last two act on the finding's own place. There, `part` picks one of the rules in an
/// entry that holds several, and `None` is the whole entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Proposal {
    /// With `may_match`, the old text could still match a tool that is not known.
    Rewrite {
        part: Option<usize>,
        texts: Vec<String>,
        may_match: bool,
    },
    /// Guards the right names too, and keeps guarding the old one.
    AddBeside(Vec<String>),
    /// Adds these ask rules, in the same layer.
    AskFirst(Vec<String>),
    /// Writes globs out, as the supplied servers and tools that they fit.
    SpellOut {
        part: Option<usize>,
        globs: Vec<String>,
    },
    /// Lists the tools that an allow rule reaches on the server with this segment.
    Narrow {
        part: Option<usize>,
        segment: String,
    },
    Remove {
        part: Option<usize>,
        removal: Removal,
    },
    /// Replaces a hook's matcher, or its `if`.
    RewriteHook(String),
    RenameServers(Vec<ServerId>),
    /// Mends all the findings that are folded into this one.
    Each(Vec<(Place, Proposal)>),
}

/// What is lost with a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Removal {
    /// Nothing: another rule beside it does its work.
    Covered,
    /// The guard on a server or tool that has the misspelt name.
    Misspelt,
    /// What the user meant it to do, so only a person may choose it.
    GivesUp,
}

impl Proposal {
    /// Whether it gives up something that the user wanted, so that only a person may choose it.
    pub fn is_a_choice(&self) -> bool {
        matches!(self, Self::Remove { removal: Removal::GivesUp, .. } | Self::AskFirst(_))
    }

    pub(super) fn rewrite(part: Option<usize>, texts: Vec<String>) -> Self {
        Self::Rewrite { part, texts, may_match: false }
    }

    pub(super) fn give_up(part: Option<usize>) -> Self {
        Self::Remove { part, removal: Removal::GivesUp }
    }
}
