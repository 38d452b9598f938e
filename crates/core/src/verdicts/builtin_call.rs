//! The outcome of a call of a built-in tool.

use super::decide::Facts;
use super::hooks::Firing;
use super::weigh::weigh;
use super::{Decider, Judge, Outcome, Unknown, Unknowns};
use crate::calls::{Context, Ground, Ruling, Subject, ToolKind, condition_holds};
use crate::naming::builtins;
use crate::scenario::{List, RuleId, Verdict};
use crate::specifiers::Access;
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
    /// `None` where no built-in tool has the name, or an MCP tool takes its calls.
    pub fn builtin_call(&self, subject: Subject<'_>) -> Option<CallOutcome> {
        let scenario = self.scenario;
        let alias = scenario.tool_aliases.get(subject.tool).map(String::as_str);
        let subject =
            Subject { tool: builtins::current_name(alias.unwrap_or(subject.tool)), ..subject };
        let is_offered = self.offered_builtins().contains(&subject.tool);
        if !is_offered && (scenario.no_prefix || !builtins::is_known(subject.tool)) {
            return None;
        }
        let mut call = match self.unseen(subject.tool, is_offered) {
            Some(outcome) => {
                let ground = outcome.rule.map(|_| List::Deny).into();
                CallOutcome { outcome, ground, path: None, parts: Vec::new() }
            }
            None => self.seen(subject),
        };
        let is_refused = call.ground == Ground::Rule(List::Deny);
        let is_unmodelled = alias.is_some()
            || scenario.unmodelled_tools.iter().any(|it| it == subject.tool)
            || (call.outcome.offered && !is_offered);
        let depends_on = &mut call.outcome.depends_on;
        depends_on
            .add_if(scenario.unmodelled || (is_unmodelled && !is_refused), Unknown::Unmodelled);
        let lists = self.agent_lists.as_ref();
        depends_on
            .add_if(lists.is_some_and(|it| it.may_hide_builtin(subject.tool)), Unknown::Masked);
        Some(call)
    }

    /// The outcome for a tool that the model does not get. Some come and go with the platform or
    /// the plan, and those are judged as if they were there.
    fn unseen(&self, tool: &str, is_offered: bool) -> Option<Outcome> {
        let is_known_absent = self.scenario.builtin_tools.is_some()
            || builtins::SEARCH.contains(&tool)
            || !builtins::all().any(|it| it == tool);
        match self.call_rules().whole(tool) {
            Some((id, List::Deny)) if !is_offered => {
                Some(Outcome::unseen(Verdict::Deny, Some(id), Decider::Rule))
            }
            _ if !is_offered && is_known_absent => {
                Some(Outcome::unseen(Verdict::Absent, None, Decider::NotOffered))
            }
            _ if !self.keeps_builtin(tool) => {
                Some(Outcome::unseen(Verdict::Absent, None, Decider::Subagent))
            }
            _ => None,
        }
    }

    fn seen(&self, subject: Subject<'_>) -> CallOutcome {
        let (scenario, rules) = (self.scenario, self.call_rules());
        let context = Context {
            version: self.version,
            mode: self.mode,
            folders: &scenario.folders,
            folder: subject.folder.unwrap_or(&scenario.folders.project),
            files: &rules.files,
        };
        let (ruling, parts) = rules.judge(subject, scenario, &context);
        let kind = subject.kind();
        let weigh = |ruling: &Ruling, hooks: &Firing| {
            let changes = matches!(kind, ToolKind::Command | ToolKind::File(Access::Edit));
            let facts = Facts {
                read_only: !changes || ruling.ground == Ground::PreApproved,
                is_command: kind == ToolKind::Command,
                interactive: kind == ToolKind::Interactive,
                ..self.facts(ruling.ground)
            };
            // A command that asks over a path or a check may still be read-only.
            let hint = (facts.is_command && ruling.ground != Ground::NoRule)
                .then_some(Unknown::Unmodelled);
            weigh(scenario, facts, hooks, &ruling.doubts, hint)
        };
        let parts = parts.into_iter().map(|part| {
            let (verdict, decider, depends_on) = weigh(&part.ruling, &Firing::default());
            let (span, text, Ruling { ground, rule, path, .. }) =
                (part.span, part.text, part.ruling);
            PartOutcome { span, text, verdict, rule, decider, depends_on, ground, path }
        });
        let hooks =
            self.hooks.firing_if(subject.tool, &|it| condition_holds(it, subject, scenario));
        let (verdict, decider, depends_on) = weigh(&ruling, &hooks);
        let Ruling { ground, rule, path, .. } = ruling;
        let outcome = Outcome { offered: true, verdict, rule, hooks, decider, depends_on };
        CallOutcome { outcome, ground, path, parts: parts.collect() }
    }
}
