//! One tool whose verdict differs between two scenarios.

use super::GainKind;
use rulescope_core::message;
use rulescope_core::naming::NamedTool;
use rulescope_core::scenario::{Input, Verdict};
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolChange {
    /// The server's name as typed, or its segment where it is not supplied.
    pub server: String,
    pub tool: String,
    /// The shown name.
    pub name: String,
    /// The shown name before the change, where that was another.
    pub old_name: Option<String>,
    pub origin: ToolOrigin,
    pub before: Verdict,
    pub after: Verdict,
    /// The first matching rule on each side.
    pub rule_before: Option<String>,
    pub rule_after: Option<String>,
    /// The input of the call, where a call without input does not change.
    pub input: Option<Input>,
    /// What the tool must say of itself, where that is not known.
    pub hints: Hints,
    /// `None` for a loss.
    pub kind: Option<GainKind>,
}

/// How we know of a tool. The last three are names made up as witnesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToolOrigin {
    Listed,
    Inferred,
    Assumed,
    SuppliedServer,
    NamedServer,
    OtherServer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hints {
    pub read_only: bool,
    pub interactive: bool,
}

impl Hints {
    pub(super) const ALL: [Self; 4] = [
        Self { read_only: false, interactive: false },
        Self { read_only: true, interactive: false },
        Self { read_only: false, interactive: true },
        Self { read_only: true, interactive: true },
    ];

    /// A tool's own hints, with these for what is not known of it.
    pub(super) fn filling(self, tool: &NamedTool<'_>) -> Self {
        Self {
            read_only: tool.read_only.unwrap_or(self.read_only),
            interactive: tool.interactive || (self.interactive && tool.is_inferred()),
        }
    }

    /// Fills in what is not known of a tool.
    pub(super) fn complete(self, tool: &mut NamedTool<'_>) {
        let Self { read_only, interactive } = self.filling(tool);
        (tool.read_only, tool.interactive) = (Some(read_only), interactive);
    }
}

impl ToolChange {
    pub fn is_gain(&self) -> bool {
        self.after.access() > self.before.access()
    }

    /// What a reader must know beside the name and the two verdicts.
    pub fn notes(&self) -> Vec<Message> {
        let server = &self.server;
        let origin = match self.origin {
            ToolOrigin::Listed => None,
            ToolOrigin::Inferred | ToolOrigin::Assumed => Some(message!("compare.named-by-rule")),
            ToolOrigin::SuppliedServer => Some(message!("compare.on-supplied", server)),
            ToolOrigin::NamedServer => Some(message!("compare.on-named", server)),
            ToolOrigin::OtherServer => Some(message!("compare.on-other", server)),
        };
        let input = self.input.as_ref().and_then(|input| serde_json::to_string(input).ok());
        let notes = [
            origin,
            self.old_name.as_ref().map(|name| message!("compare.old-name", name)),
            input.map(|input| message!("compare.with-input", input)),
            self.hints.read_only.then(|| message!("compare.if-read-only")),
            self.hints.interactive.then(|| message!("compare.if-interactive")),
        ];
        notes.into_iter().flatten().collect()
    }

    pub(super) fn reversed(mut self) -> Self {
        std::mem::swap(&mut self.before, &mut self.after);
        std::mem::swap(&mut self.rule_before, &mut self.rule_after);
        if let Some(old_name) = &mut self.old_name {
            std::mem::swap(&mut self.name, old_name);
        }
        Self { kind: None, ..self }
    }
}

/// More tools of a server than this that change alike share a row.
const MOST_ALIKE: usize = 5;

/// The changes in rows, each with one change or with many that are alike.
pub fn in_rows<'a>(changes: impl Iterator<Item = &'a ToolChange>) -> Vec<Vec<&'a ToolChange>> {
    let shown = |it: &'a ToolChange| {
        (&it.server, it.before, it.after, &it.rule_before, &it.rule_after, it.kind, it.notes())
    };
    let changes = Vec::from_iter(changes);
    let runs = changes.chunk_by(|one, other| shown(one) == shown(other));
    let rows = runs.flat_map(|run| run.chunks(if run.len() > MOST_ALIKE { run.len() } else { 1 }));
    rows.map(<[_]>::to_vec).collect()
}
