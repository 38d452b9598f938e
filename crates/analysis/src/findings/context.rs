//! What the checks share while they run.

use super::accepted::Acceptances;
use super::builtin_coverage::add_covering;
use super::coverage::covering_rules;
use super::diagnosis::KnownTools;
use super::repeats::Likeness;
use super::{Code, Finding, Severity};
use rulescope_core::naming::{NamedTool, full_name};
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{
    Layer, List, Place, RuleId, RulePlace, Scenario, ServerId, SubagentId, TiSlice, TiVec,
    is_masked,
};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::{Evaluation, Row};
use rulescope_core::version::Version;
use rulescope_core::words::Message;
use rustc_hash::FxHashSet;
use std::cell::{Cell, OnceCell};

/// A rule's text, with the skill that has it.
type Written<'a> = (Option<SubagentId>, &'a str);

type RuleCheck<'c, 'a> =
    dyn Fn(&mut CheckContext<'a>, RuleId, &'a Rule<'a>) -> Option<(Finding, Option<Likeness>)> + 'c;

pub struct CheckContext<'a> {
    pub evaluation: &'a Evaluation<'a>,
    pub scenario: &'a Scenario,
    pub version: Version,
    pub rules: &'a TiSlice<RuleId, Rule<'a>>,
    pub known: &'a KnownTools<'a>,
    pub found: Vec<Finding>,
    /// For each of those, what it may share with others, and its rule.
    pub likenesses: Vec<Option<(Likeness, &'a str)>>,
    pub(super) acceptances: Acceptances<'a>,
    /// How many findings are switched off.
    pub accepted: usize,
    /// Each mention of a server that was not supplied: its segment, and where.
    pub unsupplied: Vec<(String, Place)>,
    /// A search has reached its limit on work.
    pub is_cut_short: Cell<bool>,
    /// For each rule, whether a check has had its say on it. None has a say on masked text.
    settled: TiVec<RuleId, bool>,
    first_for_their_tool: TiVec<RuleId, bool>,
    covering: OnceCell<TiVec<RuleId, Option<RuleId>>>,
    /// The places that have an error or a warning.
    taken: FxHashSet<Place>,
    /// For each list, the rules that can be in force.
    written: [OnceCell<FxHashSet<Written<'a>>>; List::ALL.len()],
}

impl<'a> CheckContext<'a> {
    pub fn new(evaluation: &'a Evaluation<'a>, known: &'a KnownTools<'a>) -> Self {
        let rules = evaluation.judge.rules.all();
        let mut first_for_their_tool: TiVec<RuleId, _> = TiVec::from(vec![false; rules.len()]);
        for Row { tool, outcome, .. } in &evaluation.tools {
            let rule =
                outcome.rule.and_then(|id| rules.get(id).zip(first_for_their_tool.get_mut(id)));
            if let Some((rule, is_first)) = rule {
                *is_first |= rule.name == &*tool.key;
            }
        }
        Self {
            evaluation,
            scenario: evaluation.scenario,
            version: evaluation.judge.version,
            rules,
            known,
            found: Vec::new(),
            likenesses: Vec::new(),
            acceptances: Acceptances::new(evaluation.scenario),
            accepted: 0,
            unsupplied: Vec::new(),
            is_cut_short: Cell::new(false),
            settled: rules.iter().map(|rule| is_masked(rule.text)).collect(),
            first_for_their_tool,
            covering: OnceCell::new(),
            taken: FxHashSet::default(),
            written: Default::default(),
        }
    }

    pub fn report(&mut self, finding: Finding) {
        self.keep(finding, None, None);
    }

    /// Reports a finding on a rule, which may be folded with those that are like it.
    pub fn report_like(&mut self, finding: Finding, id: RuleId, likeness: Likeness) {
        self.keep(finding, Some(id), Some(likeness));
    }

    fn keep(&mut self, mut finding: Finding, id: Option<RuleId>, likeness: Option<Likeness>) {
        let rule = id.and_then(|id| self.rules.get(id)).map(|rule| rule.text);
        self.taken.extend((finding.severity > Severity::Note).then(|| finding.at.clone()));
        if self.acceptances.has(&finding, rule) {
            self.accepted += 1;
            return;
        }
        // A fix to one rule in a cli entry would write the masked ones beside it.
        if matches!(finding.at, Place::Item(item) if self.scenario.text(item).is_some_and(is_masked))
        {
            finding.proposals.clear();
        }
        self.found.push(finding);
        self.likenesses.push(likeness.zip(rule));
    }

    /// The first `most` items. If there are more, the result says that a search was cut short.
    pub fn at_most<T>(&self, most: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = items.into_iter();
        let taken = items.by_ref().take(most).collect();
        self.is_cut_short.update(|was| was || items.next().is_some());
        taken
    }

    /// A warning, or a note where the place already has something worse.
    pub fn warning_unless_taken(&self, at: &Place) -> Severity {
        if self.taken.contains(at) { Severity::Note } else { Severity::Warning }
    }

    /// Runs `check` on each rule that no earlier check has settled, and reports what it finds.
    pub fn each_rule(
        &mut self,
        check: impl Fn(&mut Self, RuleId, &'a Rule<'a>) -> Option<Finding>,
    ) {
        self.each_rule_like(&|context, id, rule| Some((check(context, id, rule)?, None)));
    }

    /// The same, for findings that may be folded.
    pub fn each_rule_like(&mut self, check: &RuleCheck<'_, 'a>) {
        for (id, rule) in self.rules.iter_enumerated() {
            if self.settled.get(id) == Some(&false)
                && let Some((finding, likeness)) = check(self, id, rule)
            {
                self.settle(id);
                self.keep(finding, Some(id), likeness);
            }
        }
    }

    /// The rules of a list that can be in force, and that no check has settled.
    pub fn unsettled(&self, list: List) -> impl Iterator<Item = (RuleId, &'a Rule<'a>)> {
        self.rules.iter_enumerated().filter(move |(id, rule)| {
            rule.place.list == list
                && rule.can_be_in_force()
                && self.settled.get(*id) == Some(&false)
        })
    }

    pub fn specifier(&self, id: RuleId) -> Option<&'a Specifier> {
        self.evaluation.judge.call_rules().specifier(id)
    }

    /// Whether a rule spells out one tool's name, and no earlier rule matches that tool. Most do,
    /// and that spares them some searches.
    pub fn is_first_for_its_tool(&self, id: RuleId) -> bool {
        self.first_for_their_tool.get(id) == Some(&true)
    }

    /// Whether any layer, or the skill of this place, has the rule in the place's list.
    pub fn is_written(&self, RulePlace { list, skill, .. }: RulePlace, text: &str) -> bool {
        let rules = self.rules.iter().filter(|it| it.place.list == list && it.can_be_in_force());
        let texts = || rules.map(|rule| (rule.place.skill, rule.text)).collect();
        let written = self.written.get(list as usize).map(|it| it.get_or_init(texts));
        written.is_some_and(|it| it.contains(&(None, text)) || it.contains(&(skill, text)))
    }

    pub fn settle(&mut self, id: RuleId) {
        if let Some(settled) = self.settled.get_mut(id) {
            *settled = true;
        }
    }

    /// A finding on a rule that does not do its job. That is worst for a rule that guards.
    pub fn dead_rule(&self, code: Code, id: RuleId, message: Message) -> Finding {
        let is_allow = self.rules.get(id).is_some_and(|rule| rule.place.list == List::Allow);
        self.on_rule(code, if is_allow { Severity::Warning } else { Severity::Error }, id, message)
    }

    pub fn on_rule(&self, code: Code, severity: Severity, id: RuleId, message: Message) -> Finding {
        Finding::new(code, severity, self.rule_place(id), message)
    }

    /// Which of the rules in its cli entry this is.
    pub fn part(&self, id: RuleId) -> Option<usize> {
        let rule = self.rules.get(id).filter(|rule| rule.place.layer == Layer::Cli)?;
        Some(id.0 - self.rules.partition_point(|it| it.place < rule.place).0)
    }

    pub fn rule_place(&self, id: RuleId) -> Place {
        self.rules.get(id).map_or(Place::Version, |rule| rule.place.into())
    }

    /// The first rule that leaves this one no work: in an earlier list, or beside it in its own.
    pub fn covering(&self, id: RuleId) -> Option<RuleId> {
        let search = || {
            let (mut covering, is_whole) =
                covering_rules(self.evaluation, |id| self.is_first_for_its_tool(id));
            if !(add_covering(&self.evaluation.judge, &mut covering) && is_whole) {
                self.is_cut_short.set(true);
            }
            covering
        };
        *self.covering.get_or_init(search).get(id)?
    }

    /// Whether these are one server, which subagents start again for themselves under its name.
    pub fn is_one_server(&self, ids: &[ServerId]) -> bool {
        let servers = ids.iter().filter_map(|id| self.scenario.servers.get(*id));
        servers.clone().filter(|it| it.owner.is_none()).count() < 2
            && servers.map(full_name).collect::<FxHashSet<_>>().len() == 1
    }

    /// A server's name as its user knows it.
    pub fn server_name(&self, id: ServerId) -> String {
        self.scenario.servers.get(id).map(|it| full_name(it).into_owned()).unwrap_or_default()
    }
}

pub fn tool_place(tool: &NamedTool<'_>) -> Place {
    Place::Tool(tool.server.unwrap_or(ServerId(0)), tool.position.unwrap_or_default())
}
