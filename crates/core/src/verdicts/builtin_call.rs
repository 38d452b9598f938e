//! The outcome of a call of a built-in tool.

use super::decide::Facts;
use super::hooks::Firing;
use super::{Decider, Judge, Outcome, Unknowns};
use crate::calls::{Context, Ground, Ruling, Subject};
use crate::naming::builtins;
use crate::scenario::{Decision, Mode, RuleId, Verdict};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallOutcome {
    pub outcome: Outcome,
    /// What the rules and the tool's own checks say, before hooks and the mode.
    pub ground: Ground,
    /// The absolute path that the ground is about, where a command names it.
    pub path: Option<String>,
    /// For a command, in order.
    pub parts: Vec<PartOutcome>,
}

/// What would happen if the other parts of the command ran freely, and no hook fired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartOutcome {
    /// In bytes of the command. A substitution's lies within its parent's.
    pub span: Range<usize>,
    pub text: String,
    pub verdict: Verdict,
    pub rule: Option<RuleId>,
    pub decider: Decider,
    pub depends_on: Unknowns,
    pub ground: Ground,
    pub path: Option<String>,
}

impl Judge<'_> {
    /// `None` where no built-in tool has the name, or an alias sends its calls to an MCP tool.
    pub fn builtin_call(&self, subject: Subject<'_>) -> Option<CallOutcome> {
        builtins::is_known(subject.tool).then_some(())?;
        let (rules, folders) = (self.call_rules(), &self.scenario.folders);
        let folder = subject.folder.unwrap_or(&folders.project);
        let context = Context {
            version: self.version,
            mode: self.mode,
            folders,
            folder,
            files: &rules.files,
        };
        let mut all = self.rules.all().iter_enumerated();
        let whole = all.find(|(_, it)| it.is_in_force() && it.matches_builtin(subject.tool));
        let (ruling, parts) =
            rules.judge(subject, whole.map(|(id, it)| (id, it.place.list)), &context);
        let parts = parts.into_iter().map(|part| {
            let (verdict, decider, depends_on) = self.weigh(&part.ruling);
            let Ruling { ground, rule, path, .. } = part.ruling;
            PartOutcome {
                span: part.span,
                text: part.text,
                verdict,
                rule,
                decider,
                depends_on,
                ground,
                path,
            }
        });
        let (verdict, decider, depends_on) = self.weigh(&ruling);
        let Ruling { ground, rule, path, .. } = ruling;
        let outcome =
            Outcome { offered: true, verdict, rule, hooks: Firing::default(), decider, depends_on };
        Some(CallOutcome { outcome, ground, path, parts: parts.collect() })
    }

    fn weigh(&self, ruling: &Ruling) -> (Verdict, Decider, Unknowns) {
        let decide = |ground| {
            Facts {
                version: self.version,
                mode: self.mode,
                plans: self.mode == Mode::Plan,
                nobody_answers: self.scenario.deny_instead_of_prompting,
                ground,
                hook: Decision::None,
                prompt_hook: Decision::None,
                read_only: true,
                interactive: false,
                lookalike: false,
                organization_asks: false,
            }
            .decide()
        };
        let ((verdict, decider), mut depends_on) = (decide(ruling.ground), Unknowns::default());
        for (unknown, ground) in &ruling.doubts {
            depends_on.add_if(decide(*ground).0 != verdict, *unknown);
        }
        (verdict, decider, depends_on)
    }
}
