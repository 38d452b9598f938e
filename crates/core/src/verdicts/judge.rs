//! The outcome for one tool: whether the model sees it, and whether a call runs.

use super::decide::{Decider, Facts};
use super::hooks::{Firing, Hooks};
use super::offer::offered_builtins;
use super::weigh::weigh;
use super::{Unknown, Unknowns, subagent};
use crate::calls::{CallRules, Ground};
use crate::naming::{Key, NamedTool, Standing, builtins};
use crate::rules::RuleSet;
use crate::scenario::{
    Decision, Input, List, Mode, Organization, RuleId, Scenario, Source, Subagent, Verdict,
};
use crate::version::{Change, Version};
use std::cell::OnceCell;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The model can get the tool. For a race: if it wins.
    pub offered: bool,
    pub verdict: Verdict,
    /// The id of the first matching rule, even where something else decided.
    pub rule: Option<RuleId>,
    pub hooks: Firing,
    pub decider: Decider,
    pub depends_on: Unknowns,
}

#[derive(Debug)]
pub struct Judge<'s> {
    pub scenario: &'s Scenario,
    pub version: Version,
    pub rules: RuleSet<'s>,
    pub hooks: Hooks<'s>,
    pub agent: Option<&'s Subagent>,
    pub agent_lists: Option<subagent::ToolFilter<'s>>,
    /// The mode of the agent that is judged.
    pub mode: Mode,
    call_rules: OnceCell<CallRules>,
    builtins: OnceCell<Vec<&'static str>>,
}

impl<'s> Judge<'s> {
    pub fn new(scenario: &'s Scenario) -> Self {
        Self {
            scenario,
            version: scenario.judged_version(),
            rules: RuleSet::new(scenario),
            hooks: Hooks::new(scenario),
            agent: scenario.agent(),
            agent_lists: scenario
                .binding_agent()
                .map(|it| subagent::ToolFilter::new(it, scenario.judged_version())),
            mode: subagent::mode(scenario),
            call_rules: OnceCell::new(),
            builtins: OnceCell::new(),
        }
    }

    /// The rules on built-in tools. They are parsed at the first call.
    pub fn call_rules(&self) -> &CallRules {
        self.call_rules.get_or_init(|| CallRules::new(self.scenario, &self.rules, self.mode))
    }

    /// The built-in tools that the main agent is offered.
    pub fn builtins(&self) -> Vec<&'static str> {
        self.offered_builtins().to_vec()
    }

    pub(super) fn offered_builtins(&self) -> &[&'static str] {
        self.builtins.get_or_init(|| offered_builtins(self.scenario, &self.rules))
    }

    /// Whether the agent that is judged keeps a built-in tool that is offered.
    pub fn keeps_builtin(&self, name: &str) -> bool {
        !(self.agent.is_some() && builtins::MAIN_AGENT_ONLY.contains(&name))
            && self.agent_lists.as_ref().is_none_or(|lists| lists.keeps_builtin(name))
    }

    /// Whether a terminal, which starts in `auto`, would leave this MCP call to the classifier.
    pub fn differs_in_a_terminal(&self, outcome: &Outcome) -> bool {
        self.scenario.no_mode_set && matches!(outcome.decider, Decider::NoRule | Decider::Lookalike)
    }

    pub fn outcome(
        &self,
        tool: &NamedTool<'_>,
        standing: Standing,
        input: Option<&Input>,
    ) -> Outcome {
        self.outcome_given(tool, standing, &self.matching(&tool.key, input))
    }

    pub(super) fn matching(&self, key: &Key, input: Option<&Input>) -> Matching {
        let whole = self.rules.first(key, None);
        let first = if input.is_some() { self.rules.first(key, input) } else { whole };
        Matching { whole, first, possible: self.rules.possible_lists(key, input) }
    }

    pub(super) fn outcome_given(
        &self,
        tool: &NamedTool<'_>,
        standing: Standing,
        matching: &Matching,
    ) -> Outcome {
        let absence = self.why_absent(tool, standing);
        let mut outcome = match absence {
            Some(decider) => Outcome::unseen(Verdict::Absent, None, decider),
            None => self.outcome_if_present(tool, matching),
        };
        let is_presence_masked = match absence {
            Some(Decider::NotLoaded) => false,
            // A deny rule could take a rival with another key out of the contest.
            Some(Decider::Collision) => {
                self.scenario.no_prefix && self.rules.has_masked_deny_name()
            }
            _ => self.agent_lists.as_ref().is_some_and(|lists| lists.is_in_doubt(tool)),
        };
        outcome.depends_on.add_if(is_presence_masked, Unknown::Masked);
        outcome.depends_on.add_if(self.scenario.unmodelled, Unknown::Unmodelled);
        if absence.is_none() {
            outcome.depends_on.add_if(standing == Standing::Races, Unknown::Race);
            let awaits_approval = tool.needs_approval && outcome.verdict != Verdict::Deny;
            outcome.depends_on.add_if(awaits_approval, Unknown::Approval);
        }
        outcome
    }

    fn why_absent(&self, tool: &NamedTool<'_>, standing: Standing) -> Option<Decider> {
        if tool.not_loaded.is_some() {
            Some(Decider::NotLoaded)
        } else if standing == Standing::Loses {
            Some(Decider::Collision)
        } else {
            self.agent_lists.as_ref()?.left_out(tool).map(|_| Decider::Subagent)
        }
    }

    fn list_of(&self, id: Option<RuleId>) -> Option<List> {
        self.rules.get(id?).map(|rule| rule.place.list)
    }

    /// Whether a deny rule that matches every call also takes the tool out of the model's sight.
    fn deny_hides(&self, tool: &NamedTool<'_>, rule: Option<RuleId>) -> bool {
        let is_forked = self.scenario.skill().is_some_and(|skill| skill.fork.is_some());
        let is_skills = || rule.and_then(|id| self.rules.get(id)?.place.skill).is_some();
        if tool.is_owned || (is_forked && is_skills()) {
            return false;
        }
        tool.source != Source::Sdk
            || self.agent.is_some()
            || is_forked
            || (self.version.has(Change::DenyHidesSdkTools)
                && self.list_of(self.rules.first_direct(&tool.key)) == Some(List::Deny))
    }

    pub(super) fn is_hidden(&self, tool: &NamedTool<'_>) -> bool {
        let rule = self.rules.first(&tool.key, None);
        self.list_of(rule) == Some(List::Deny) && self.deny_hides(tool, rule)
    }

    fn outcome_if_present(&self, tool: &NamedTool<'_>, matching: &Matching) -> Outcome {
        if self.list_of(matching.whole) == Some(List::Deny) && self.deny_hides(tool, matching.whole)
        {
            let mut outcome = Outcome::unseen(Verdict::Deny, matching.whole, Decider::Rule);
            outcome.depends_on.add_if(matching.possible.len() > 1, Unknown::Masked);
            return outcome;
        }
        let (rule, hooks) = (matching.first, self.hooks.firing(tool.shown()));
        let facts = Facts {
            read_only: tool.read_only == Some(true),
            interactive: tool.interactive,
            lookalike: tool.is_connector_lookalike()
                && self.version.has(Change::LookalikesNotApproved),
            organization_asks: tool.organization == Some(Organization::Ask),
            ..self.facts(self.list_of(rule).into())
        };
        let doubts: Vec<_> =
            matching.possible.iter().map(|list| (Unknown::Masked, Ground::from(*list))).collect();
        let hint = tool.read_only.is_none().then_some(Unknown::Annotations);
        let (verdict, decider, depends_on) = weigh(self.scenario, facts, &hooks, &doubts, hint);
        Outcome { offered: true, verdict, rule, hooks, decider, depends_on }
    }

    /// The facts of a plain tool, before any hook.
    pub(super) fn facts(&self, ground: Ground) -> Facts {
        Facts {
            version: self.version,
            mode: self.mode,
            plans: self.mode == Mode::Plan
                || (self.scenario.mode == Mode::Plan
                    && self.version.has(Change::PlanBindsSubagents)),
            nobody_answers: self.scenario.deny_instead_of_prompting,
            ground,
            hook: Decision::None,
            prompt_hook: Decision::None,
            read_only: false,
            is_command: false,
            interactive: false,
            lookalike: false,
            organization_asks: false,
        }
    }
}

/// What the rules say of one key and one input. Tools that collide share it.
pub(super) struct Matching {
    /// The first rule on every call.
    whole: Option<RuleId>,
    first: Option<RuleId>,
    /// The lists that `first` could be in, where masked text takes part.
    possible: BTreeSet<Option<List>>,
}

impl Outcome {
    pub(super) fn unseen(verdict: Verdict, rule: Option<RuleId>, decider: Decider) -> Self {
        Self {
            offered: false,
            verdict,
            rule,
            hooks: Firing::default(),
            decider,
            depends_on: Unknowns::default(),
        }
    }
}
