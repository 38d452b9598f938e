//! A call of a built-in tool whose verdict changes, and the rule behind it.

use crate::compare::GainKind;
use rulescope_core::message;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{Call, Layer, List, RulePlace, SubagentId, Verdict};
use rulescope_core::verdicts::Unknown;
use rulescope_core::verdicts::trace::unknown;
use rulescope_core::words::{Arg, Message};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CallChange {
    /// The witness. The evaluator has judged it on both sides.
    pub call: Call,
    pub before: Verdict,
    pub after: Verdict,
    /// The first matching rule on each side.
    pub rule_before: Option<String>,
    pub rule_after: Option<String>,
    /// The rule that came or went. `None` for a loss, and where something else has changed.
    pub cause: Option<Loosened>,
    /// The new working directory that the call is in.
    pub directory: Option<String>,
    /// Where the directory is written.
    pub directory_at: Option<FileLine>,
    /// `None` for a loss.
    pub kind: Option<GainKind>,
    /// The subagent, skill or set-up in which alone it changes.
    pub within: Option<String>,
    pub depends_on: Vec<Unknown>,
}

/// A rule on a built-in tool that came into force or left it, and may give access by that.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Loosened {
    pub layer: Layer,
    /// The skill that has the rule, by its index.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<SubagentId>,
    pub list: List,
    pub index: usize,
    pub rule: String,
    /// If so, its place is that before the change.
    pub is_removed: bool,
    /// What it would give.
    pub kind: GainKind,
    /// A comparison of files fills it in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<FileLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileLine {
    pub file: String,
    pub line: usize,
}

impl CallChange {
    pub fn is_gain(&self) -> bool {
        self.after.access() > self.before.access()
    }

    /// Such as `Bash(git push)`.
    pub fn name(&self) -> String {
        let Call { name, input, .. } = &self.call;
        match self.call.text().filter(|_| input.len() == 1) {
            Some(text) => format!("{name}({text})"),
            None if input.is_empty() => name.clone(),
            None => format!("{name} {}", serde_json::to_string(input).unwrap_or_default()),
        }
    }

    /// What has changed, and where.
    pub fn reason(&self) -> Option<Message> {
        let directory = self.directory.as_ref().map(|path| message!("compare.directory", path));
        let what = self.cause.as_ref().map(Loosened::what).or(directory)?;
        Some(placed(what, self.at(), self.cause.as_ref().is_some_and(|it| it.is_removed)))
    }

    pub fn at(&self) -> Option<&FileLine> {
        self.cause.as_ref().map_or(&self.directory_at, |it| &it.at).as_ref()
    }

    /// Whom it holds for, and what it depends on.
    pub fn conditions(&self) -> impl Iterator<Item = Message> {
        let within =
            self.within.as_ref().map(|it| message!("compare.within", name = Arg::plain(it)));
        within.into_iter().chain(self.depends_on.iter().copied().map(unknown))
    }

    /// What a reader must know beside the name and the two verdicts.
    pub fn notes(&self) -> Vec<Message> {
        let kind = self.kind.map(GainKind::message);
        kind.into_iter().chain(self.reason()).chain(self.conditions()).collect()
    }

    pub(in crate::compare) fn reversed(mut self) -> Self {
        std::mem::swap(&mut self.before, &mut self.after);
        std::mem::swap(&mut self.rule_before, &mut self.rule_after);
        Self { cause: None, directory: None, kind: None, ..self }
    }
}

impl Loosened {
    pub(super) fn new(rule: &Rule<'_>, is_removed: bool, kind: GainKind) -> Self {
        let RulePlace { list, layer, skill, index } = rule.place;
        Self { layer, skill, list, index, rule: rule.text.to_owned(), is_removed, kind, at: None }
    }

    pub fn place(&self) -> RulePlace {
        RulePlace { list: self.list, layer: self.layer, skill: self.skill, index: self.index }
    }

    /// For one that is undecided.
    pub fn message(&self) -> Message {
        let what = placed(self.what(), self.at.as_ref(), self.is_removed);
        match self.kind {
            GainKind::RunsAnything => message!("compare.loosened.runs-anything", what),
            _ => message!("compare.loosened", what),
        }
    }

    fn what(&self) -> Message {
        let (list, rule) = (Arg::plain(self.list.as_str()), &self.rule);
        match self.is_removed {
            true => message!("compare.rule-went", list, rule),
            false => message!("compare.rule-came", list, rule),
        }
    }
}

fn placed(what: Message, at: Option<&FileLine>, is_before: bool) -> Message {
    let Some(FileLine { file, line }) = at else { return what };
    let (file, line) = (Arg::plain(file), *line);
    match is_before {
        true => message!("compare.at-before", what, file, line),
        false => message!("compare.at", what, file, line),
    }
}
