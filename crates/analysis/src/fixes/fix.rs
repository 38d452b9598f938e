//! A fix is data.

use crate::compare::ToolChange;
use rulescope_core::words::Message;
use rulescope_core::{
    keywords,
    scenario::{Edit, Place},
};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A fix is safe only if no tool, listed or not, gains access in any modelled version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Safety {
    Safe,
    Unsafe,
}

keywords!(Safety);

/// A change that has been applied, evaluated and found to do its job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub title: Message,
    /// For `Scenario::edited`.
    pub edits: Vec<Edit>,
    pub safety: Safety,
    /// Why it is unsafe.
    pub risk: Option<Message>,
    /// The tools whose verdict changes.
    pub changes: Vec<ToolChange>,
    /// What a rename could not rewrite.
    pub leftovers: Vec<Leftover>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leftover {
    pub at: Place,
    pub message: Message,
}

/// A fix that has not been checked yet.
#[derive(Clone, Debug)]
pub struct Draft {
    pub title: Message,
    pub edits: Vec<Edit>,
    /// Unsafe whatever the comparison says, as a rename is.
    pub needs_consent: bool,
    /// Why it is unsafe, where no known tool gains.
    pub risk: Option<Message>,
    pub leftovers: Vec<Leftover>,
}

impl Draft {
    pub fn new(title: Message, edits: Vec<Edit>) -> Self {
        Self { title, edits, needs_consent: false, risk: None, leftovers: Vec::new() }
    }

    pub fn needing_consent_if(self, is_needed: bool) -> Self {
        Self { needs_consent: self.needs_consent || is_needed, ..self }
    }
}

/// Every fix that could be made, as one change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FixAll {
    /// For `Scenario::edited`. Each round is for the result of the one before.
    pub rounds: Vec<Vec<Edit>>,
    pub applied: Vec<Applied>,
    /// How many findings were left because their fixes are unsafe.
    pub withheld: usize,
    /// Why a fix that was left would not give a valid scenario, such as a limit that it passes.
    pub obstacle: Option<Message>,
    pub leftovers: Vec<Leftover>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub title: Message,
    pub safety: Safety,
}
