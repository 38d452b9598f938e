//! The versions at which a scenario's outcomes change.

use super::{Evaluation, Judge, Outcome, Unknown};
use crate::naming::{CONNECTORS, RESERVED, builtins, is_misread, is_too_long};
use crate::scenario::{Call, Mode, Scenario, Source, Verdict, is_masked};
use crate::version::{Change, Version, VersionRange};
use serde::{Deserialize, Serialize};

/// Saved calls of built-in tools that are judged in each version.
pub const MOST_CALLS: usize = 200;

/// A run of versions in which no outcome changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Era {
    pub span: VersionRange,
    /// What changed in Claude Code at the era's start. Empty for the first era.
    pub changes: Vec<Change>,
    pub shifts: Vec<Shift>,
}

/// An outcome that differs from the era before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    /// A position among the evaluation's rows. A built-in tool has none.
    pub row: Option<usize>,
    /// An index into the scenario's calls, where only that call's outcome differs.
    pub call: Option<usize>,
    pub name: String,
    pub from: ToolState,
    pub to: ToolState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolState {
    pub verdict: Verdict,
    pub offered: bool,
}

impl From<&Outcome> for ToolState {
    fn from(outcome: &Outcome) -> Self {
        Self { verdict: outcome.verdict, offered: outcome.offered }
    }
}

/// The whole modelled range, oldest first.
pub fn timeline(evaluation: &Evaluation<'_>) -> Vec<Era> {
    let mut eras: Vec<Era> = Vec::new();
    let mut before = None;
    let mut of_calls = call_shifts(evaluation).into_iter();
    for span in Version::spans() {
        let changes: Vec<Change> =
            span.first.changes().filter(|it| could_matter(*it, evaluation)).collect();
        let mut shifts = Vec::new();
        if !changes.is_empty() {
            let earlier = before.take().unwrap_or_else(|| states(evaluation, Version::OLDEST));
            let later = before.insert(states(evaluation, span.first));
            shifts = differences(evaluation, &earlier, later);
        }
        shifts.extend(of_calls.next().into_iter().flatten());
        match eras.last_mut() {
            Some(era) if shifts.is_empty() => era.span.last = span.last,
            _ => eras.push(Era { span, changes, shifts }),
        }
    }
    eras
}

/// The saved calls of built-in tools whose text is known, with their indexes.
pub fn builtin_calls(scenario: &Scenario) -> impl Iterator<Item = (usize, &Call)> {
    let calls = scenario.calls.iter().enumerate();
    calls.filter(|(_, it)| builtins::is_known(&it.name) && !it.text().is_some_and(is_masked))
}

/// For each span of versions, the calls of built-in tools whose verdict changes at its start.
/// A verdict that is not known in some version is passed over there.
fn call_shifts(evaluation: &Evaluation<'_>) -> Vec<Vec<Shift>> {
    let scenario = evaluation.scenario;
    let calls = Vec::from_iter(builtin_calls(scenario).take(MOST_CALLS));
    if calls.is_empty() {
        return Vec::new();
    }
    let (mut then, mut before) = (scenario.clone(), vec![None; calls.len()]);
    let shifts_at = |span: VersionRange| {
        if !Version::RECORDED.contains(&span.first)
            && !span.first.changes().any(|change| could_matter_to_calls(change, evaluation))
        {
            return Vec::new();
        }
        then.version = Some(span.first);
        let judge = Judge::new(&then);
        let shifts = calls.iter().zip(&mut before).filter_map(|((index, call), state)| {
            let outcome = judge.builtin_call((*call).into())?.outcome;
            let is_unknown = outcome
                .depends_on
                .iter()
                .any(|it| matches!(it, Unknown::Masked | Unknown::Version));
            let to = (!is_unknown).then(|| ToolState::from(&outcome))?;
            let from = state.replace(to)?;
            let shift = || Shift { row: None, call: Some(*index), name: call.written(), from, to };
            (from.verdict != to.verdict).then(shift)
        });
        shifts.collect()
    };
    Version::spans().into_iter().map(shifts_at).collect()
}

/// Spares an evaluation where the scenario has nothing that the change is about.
pub fn could_matter(change: Change, evaluation: &Evaluation<'_>) -> bool {
    let scenario = evaluation.scenario;
    let any_segment = |test: fn(&str) -> bool| {
        evaluation.servers.iter().any(|named| test(&named.segment))
            || evaluation.assumed.iter().any(|row| test(row.tool.key.segment()))
    };
    let has_sdk_server = || scenario.servers.iter().any(|server| server.source == Source::Sdk);
    let has_own_mode = scenario.agent().is_some_and(|agent| agent.permission_mode.is_some());
    let has_managed_allow = !scenario.rules.managed.allow.is_empty();
    match change {
        Change::ReservedPrefixes => {
            any_segment(|segment| RESERVED.iter().any(|name| segment.starts_with(name)))
        }
        Change::ConnectorPrefixReserved | Change::LookalikesNotApproved => {
            any_segment(|segment| segment.starts_with(CONNECTORS))
        }
        Change::SubagentsCannotBypass | Change::PlanBindsSubagents => has_own_mode,
        Change::SubagentsKeepWinners => scenario.run_as.is_some() && has_sdk_server(),
        Change::ColonStarInsideBash => scenario.tool_aliases.contains_key("Bash"),
        Change::BrokenManagedListVoidsAllow => has_managed_allow,
        Change::ManagedOnlyBindsSkills => {
            scenario.managed_rules_only && scenario.subagents.iter().any(|it| it.is_skill())
        }
        Change::GlobsFollowAliases => !scenario.tool_aliases.is_empty(),
        Change::LongNamesDropped => evaluation.rows().any(|row| is_too_long(row.tool.shown())),
        Change::RulesKnowTheServer => any_segment(is_misread),
        Change::PlanOverridesHooks => {
            (scenario.mode == Mode::Plan || has_own_mode) && !scenario.hooks.is_empty()
        }
        Change::DenyHidesSdkTools => has_sdk_server(),
        Change::ParametersInSettings => {
            (has_managed_allow || !scenario.calls.is_empty())
                && evaluation.judge.rules.all().iter().any(|rule| rule.text.ends_with(')'))
        }
        Change::NegationsStayInTheirFile
        | Change::DoubleSlashDirectoriesDropped
        | Change::AutoRefusesRemovals
        | Change::InternationalDomains
        | Change::GlobIsJudgedByItsPattern
        | Change::DenyPathsIgnoreCase
        | Change::PathRulesReachOtherDirectories
        | Change::GuardHooksMustBeSound
        | Change::ProjectBypassSkipped
        | Change::ServerListsForgiven
        | Change::CrlfFrontMatterMended
        | Change::ManagedServersProvided
        | Change::TerminalStartsInAuto
        | Change::DenyInsteadOfPrompting
        | Change::ProjectAutoSkipped => false,
    }
}

/// The same for the saved calls of built-in tools.
fn could_matter_to_calls(change: Change, evaluation: &Evaluation<'_>) -> bool {
    let scenario = evaluation.scenario;
    let any_rule = |test: fn(&str) -> bool| scenario.rule_entries().any(|(_, text)| test(text));
    match change {
        Change::ReservedPrefixes
        | Change::ConnectorPrefixReserved
        | Change::LookalikesNotApproved
        | Change::LongNamesDropped
        | Change::DenyHidesSdkTools => false,
        Change::SubagentsKeepWinners
        | Change::SubagentsCannotBypass
        | Change::PlanBindsSubagents
        | Change::BrokenManagedListVoidsAllow
        | Change::ManagedOnlyBindsSkills
        | Change::GlobsFollowAliases => could_matter(change, evaluation),
        Change::ParametersInSettings => !scenario.rules.managed.allow.is_empty(),
        Change::DoubleSlashDirectoriesDropped => !scenario.additional_directories.is_empty(),
        Change::AutoRefusesRemovals => scenario.mode == Mode::Auto || scenario.agent().is_some(),
        Change::GlobIsJudgedByItsPattern => {
            !scenario.tool_aliases.is_empty() || scenario.calls.iter().any(|it| it.name == "Glob")
        }
        Change::NegationsStayInTheirFile => any_rule(|text| text.contains('!')),
        Change::ColonStarInsideBash => any_rule(|text| text.trim_end_matches(":*)").contains(":*")),
        _ => true,
    }
}

/// For each row, its state without input, then its state for each call that goes to it.
type States = Vec<Vec<(Option<usize>, ToolState)>>;

fn states(evaluation: &Evaluation<'_>, version: Version) -> States {
    let mut scenario = evaluation.scenario.clone();
    scenario.version = Some(version);
    let then = Evaluation::new(&scenario);
    let mut states: States =
        then.rows().map(|row| vec![(None, ToolState::from(&row.outcome))]).collect();
    for (index, call) in scenario.calls.iter().enumerate() {
        let (target, mut outcome) = (then.target(&call.name), then.calling_with(&call.input));
        for (row, states) in
            then.rows().zip(&mut states).filter(|(row, _)| row.tool.shown() == target)
        {
            states.push((Some(index), ToolState::from(&outcome(row))));
        }
    }
    states
}

fn differences(evaluation: &Evaluation<'_>, before: &States, after: &States) -> Vec<Shift> {
    let mut shifts = Vec::new();
    for (position, (row, (before, after))) in
        evaluation.rows().zip(before.iter().zip(after)).enumerate()
    {
        for (&(call, from), &(_, to)) in before.iter().zip(after).filter(|(from, to)| from != to) {
            shifts.push(Shift {
                row: Some(position),
                call,
                name: row.tool.shown().to_owned(),
                from,
                to,
            });
            if call.is_none() {
                break;
            }
        }
    }
    shifts
}
