//! Puts past calls to the evaluator, each in the folders in which it was made.

use super::history::{PastCall, keeps_parameter};
use rulescope_core::Evaluation;
use rulescope_core::calls::bash::simple_commands;
use rulescope_core::calls::{Ground, Subject, ToolKind};
use rulescope_core::naming::{Part, builtins, split};
use rulescope_core::scenario::{Call, Scenario, Verdict};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::{CallOutcome, Judge, Outcome, PartOutcome, Row, Unknown};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// An evaluation whose project is the one in which some calls were made.
pub(super) struct PastJudge<'e, 's> {
    pub evaluation: &'e Evaluation<'s>,
    with_search: Option<Judge<'s>>,
    rows: FxHashMap<&'e str, &'e Row<'s>>,
    /// The tools with a rule on a parameter that a history does not keep.
    in_doubt: Vec<&'s str>,
}

/// Visits the calls in order, each with the judge for its project.
pub(super) fn each_call<'h>(
    scenario: &Scenario,
    calls: &[&'h PastCall],
    visit: &mut dyn FnMut(&PastJudge<'_, '_>, &'h PastCall),
) {
    let mut moved = scenario.clone();
    let is_alike = |one: &&PastCall, next: &&PastCall| {
        (&one.project, &one.agent, &one.skill) == (&next.project, &next.agent, &next.skill)
    };
    for calls in calls.chunk_by(is_alike) {
        let Some(first) = calls.first() else { continue };
        moved.folders = first.folders_for(&scenario.folders);
        moved.run_as = scenario.run_as.clone().or_else(|| maker(scenario, first));
        let evaluation = Evaluation::new(&moved);
        // Some platforms and versions lack `Grep` and `Glob`, but these sessions had them.
        let searches = calls.iter().any(|past| builtins::SEARCH.contains(&&*past.call.name));
        let with_search = (searches && moved.builtin_tools.is_none()).then(|| Scenario {
            builtin_tools: Some(builtins::SEARCH.iter().map(|it| (*it).to_owned()).collect()),
            ..moved.clone()
        });
        let judge = PastJudge::new(&evaluation, with_search.as_ref().map(Judge::new));
        calls.iter().for_each(|past| visit(&judge, past));
    }
}

/// The scenario's subagent or skill that made a call. A forked skill names its own subagent.
fn maker(scenario: &Scenario, past: &PastCall) -> Option<String> {
    let [agent, skill] = [&past.agent, &past.skill].map(|it| scenario.subagent(it.as_deref()?));
    skill.filter(|it| it.fork.is_some()).or(agent).or(skill).map(|it| it.name.clone())
}

impl<'e, 's> PastJudge<'e, 's> {
    fn new(evaluation: &'e Evaluation<'s>, with_search: Option<Judge<'s>>) -> Self {
        let mut rows: FxHashMap<&str, &Row<'_>> = FxHashMap::default();
        for row in &evaluation.tools {
            let first = rows.entry(row.tool.shown()).or_insert(row);
            if first.outcome.verdict == Verdict::Absent {
                *first = row;
            }
        }
        let in_doubt = evaluation.judge.rules.all().iter().filter_map(|rule| {
            let parameter = Specifier::parameter_of(rule, evaluation.scenario)?;
            let tool = builtins::current_name(rule.name);
            (rule.is_in_force() && !keeps_parameter(tool, parameter.name)).then_some(tool)
        });
        let mut in_doubt: Vec<&str> = in_doubt.collect();
        in_doubt.sort_unstable();
        Self { evaluation, with_search, rows, in_doubt }
    }

    /// `None` for a tool that is neither built in nor an MCP server's.
    pub fn outcome(&self, past: &PastCall) -> Option<CallOutcome> {
        let subject = Subject { folder: past.folder.as_deref(), ..Subject::from(&past.call) };
        let judge = self.with_search.as_ref().filter(|_| builtins::SEARCH.contains(&subject.tool));
        let Some(mut judged) = judge.unwrap_or(&self.evaluation.judge).builtin_call(subject) else {
            let outcome = self.mcp_outcome(&past.call)?;
            let rule = outcome.rule.and_then(|id| self.evaluation.judge.rules.get(id));
            let ground = Ground::from(rule.map(|rule| rule.place.list));
            return Some(CallOutcome { outcome, ground, path: None, parts: Vec::new() });
        };
        let lacks_parameter = self.in_doubt.binary_search(&subject.tool).is_ok();
        let outcome = &mut judged.outcome;
        outcome.depends_on.add_if(lacks_parameter && outcome.verdict.access() > 0, Unknown::Masked);
        // Only Linux is recorded.
        let is_on_drive = past.project.as_ref().is_some_and(|it| it.get(2..3) == Some("/"));
        let has_paths = matches!(subject.kind(), ToolKind::Command | ToolKind::File(_));
        outcome.depends_on.add_if(is_on_drive && has_paths, Unknown::Unmodelled);
        Some(judged)
    }

    fn mcp_outcome(&self, call: &Call) -> Option<Outcome> {
        let Row { mut tool, standing, .. } = self.row(&call.name)?;
        // Its server has answered, so it was approved.
        tool.needs_approval = false;
        Some(self.evaluation.judge.outcome(&tool, standing, Some(&call.input)))
    }

    /// The MCP tool that takes the calls of this name, whether or not a server lists it.
    pub fn row(&self, name: &str) -> Option<Row<'s>> {
        let evaluation = self.evaluation;
        let name = evaluation.target(name);
        if let Some(row) = self.rows.get(name) {
            return Some((*row).clone());
        }
        let spelled = evaluation.segments.spelled_by(name);
        let Some((servers, Some(tool))) = spelled.iter().find(|(_, tool)| tool.is_some()) else {
            let (segment, tool) = split(name)?;
            return Some(evaluation.probe_assumed(&Part::of(segment), &Part::of(tool?)));
        };
        let rows = servers.iter().filter_map(|id| evaluation.probe(*id, &Part::of(tool)));
        rows.min_by_key(|row| row.outcome.verdict == Verdict::Absent)
    }
}

/// A part as allow rules see it: without its redirections, wrappers and harmless variables.
pub(super) fn bare(part: &PartOutcome) -> Cow<'_, str> {
    let only = simple_commands(&part.text).filter(|commands| commands.len() == 1);
    only.and_then(|mut it| it.pop()).map_or(Cow::Borrowed(&part.text), |it| it.text.into())
}
