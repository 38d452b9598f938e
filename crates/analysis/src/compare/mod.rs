//! What a change opens up: for the tools that are listed, for any other name, and for calls.
//!
//! Nothing here knows how a rule matches. It picks names that between them stand for all names,
//! and asks the evaluator about each.
//!
//! ```
//! use rulescope_core::{Scenario};
//! use rulescope_analysis::{compare::{Opens, compare}};
//!
//! let before = Scenario::parse(r#"{"servers": [], "rules": {"user": {"deny": ["mcp__*__drop*"]}}}"#)?;
//! let after = Scenario::parse(r#"{"servers": [], "rules": {"user": {"deny": ["mcp__*__drop_*"]}}}"#)?;
//! let comparison = compare(&before, &after);
//! assert_eq!(comparison.opens(), Opens::Something);
//! assert_eq!(comparison.witnesses[0].name, "mcp__example__dropx");
//! # Ok::<(), rulescope_core::Error>(())
//! ```

mod calls;
mod change;
mod comparison;
mod examine;
mod hooks;
mod kind;
mod look_alikes;
mod masked;
mod pairs;
mod patterns;
mod search;
mod sites;
mod subagents;
mod verdict_cache;
mod vocabulary;
mod witnesses;

pub use calls::{CallChange, FileLine, Loosened};
pub use change::{Hints, ToolChange, ToolOrigin, in_rows};
pub use comparison::{Comparison, Doubt, Opens, SetUpGain, Setting, SubagentGain};
pub use kind::GainKind;
pub use look_alikes::{LookAlike, Resemblance, look_alikes};

use pairs::Sides;
use rulescope_core::naming::PREFIX;
use rulescope_core::scenario::{self, Layer, List, Mode, Scenario};
use rulescope_core::verdicts::Evaluation;
use rulescope_core::verdicts::timeline::could_matter;
use rulescope_core::version::{Change, Version};

/// The listed, inferred and assumed tools whose verdict changes. It follows a renamed server.
pub fn changed_tools(before: &Evaluation<'_>, after: &Evaluation<'_>) -> Vec<ToolChange> {
    let sides = Sides::new(before, after);
    let pairs = sides.known_tools();
    let changed = pairs.iter().filter(|pair| pair.verdicts().0 != pair.verdicts().1);
    changed.map(|pair| sides.change(pair)).collect()
}

pub fn compare(before: &Scenario, after: &Scenario) -> Comparison {
    let (before, after) = (Evaluation::new(before), Evaluation::new(after));
    let mut comparison = gains(&before, &after);
    let masked = masked::hiding_gains(&before, &after);
    comparison.doubts.extend((!masked.is_empty()).then_some(Doubt::Masked(masked)));
    comparison.rank_calls();
    let backwards = gains_of_agent(&after, &before);
    comparison.calls.extend(backwards.calls.into_iter().map(CallChange::reversed));
    comparison.tools.extend(backwards.tools.into_iter().map(ToolChange::reversed));
    comparison.witnesses.extend(backwards.witnesses.into_iter().map(ToolChange::reversed));
    comparison.builtins_lost = backwards.builtins_gained;
    comparison
}

/// Whether an edit gives any access, with both scenarios judged as each modelled version in turn.
/// Masked text that stays is taken to be the same.
pub fn gains_in_any_version(before: &Scenario, after: &Scenario) -> Opens {
    let as_given = (before.judged_version(), after.judged_version());
    let alike = telling_versions(before, after).into_iter().rev().map(|it| (it, it));
    let (mut before, mut after) = (before.clone(), after.clone());
    let mut worst = Opens::Nothing;
    for (old, new) in alike.chain((as_given.0 != as_given.1).then_some(as_given)) {
        (before.version, after.version) = (Some(old), Some(new));
        let (before, after) = (Evaluation::new(&before), Evaluation::new(&after));
        worst = worst.max(gains(&before, &after).opens());
        if masked::may_hide_gain_of_edit(&before, &after) {
            worst = worst.max(Opens::Undecided);
        }
        if worst == Opens::Something {
            break;
        }
    }
    worst
}

/// One version for each way in which these scenarios can be judged.
fn telling_versions(before: &Scenario, after: &Scenario) -> Vec<Version> {
    let evaluations = [before, after].map(Evaluation::new);
    // `could_matter` looks at the rows of one agent, and so misses names that have no row.
    let has_no_rows = [before, after].iter().any(|scenario| {
        scenario.subagents.iter().any(|subagent| subagent.permission_mode.is_some())
            || scenario.servers.iter().any(|it| it.is_complete() && it.listed_tools().is_empty())
    });
    let tells = |change| {
        has_no_rows
            || matches!(change, Change::RulesKnowTheServer | Change::ParametersInSettings)
            || (change == Change::LongNamesDropped && (before.no_prefix || after.no_prefix))
            || evaluations.iter().any(|evaluation| could_matter(change, evaluation))
    };
    let firsts = Version::spans().into_iter().map(|span| span.first);
    let firsts = firsts.filter(|first| *first == Version::OLDEST || first.changes().any(tells));
    // Calls of built-in tools have no rows either.
    let [old, new] = [before, after].map(|side| {
        side.rule_entries()
            .filter(|it| !it.1.starts_with(PREFIX))
            .map(|(place, text)| (place.list, place.layer, text))
    });
    firsts.chain((!old.eq(new)).then_some(Version::NEWEST)).collect()
}

fn gains(before: &Evaluation<'_>, after: &Evaluation<'_>) -> Comparison {
    let mut comparison = gains_of_agent(before, after);
    subagents::add(before.scenario, after.scenario, &mut comparison);
    let mut add_variant = |name: &str, change: fn(&mut Scenario)| {
        let mut sides = [before, after].map(|side| side.scenario.clone());
        sides.iter_mut().for_each(change);
        let [before, after] = sides.each_ref().map(Evaluation::new);
        comparison.add_set_up(name, gains(&before, &after));
    };
    // What the main agent lacks, a subagent that it starts may have.
    if after.scenario.main_agent.is_some() {
        add_variant("Agent", |it| it.main_agent = None);
    }
    // A terminal starts in `auto`, where a call that no rule matches no longer asks.
    let has_ask_rules = before.judge.rules.all().iter().any(|rule| rule.place.list == List::Ask);
    if after.scenario.no_mode_set && has_ask_rules {
        add_variant(Mode::Auto.as_str(), |it| {
            // Allow rules have been compared above. Here, narrowing one that `auto` sets aside
            // would count as a gain, and the gate would punish narrowing.
            Layer::ALL.iter().for_each(|layer| it.rules.list_mut(*layer, List::Allow).clear());
            it.subagents.iter_mut().for_each(|skill| skill.allowed_tools.clear());
            it.set(scenario::Setting::Mode(if it.no_mode_set { Mode::Auto } else { it.mode }))
        });
    }
    comparison
}

fn gains_of_agent(before: &Evaluation<'_>, after: &Evaluation<'_>) -> Comparison {
    let sides = Sides::new(before, after);
    let mut comparison = search::run(&sides);
    comparison.doubts.extend(sides.doubts());
    calls::add(before, after, &mut comparison);
    let tools = comparison.gains().filter_map(|it| it.kind);
    let kinds = tools.chain(comparison.calls.iter().filter_map(|it| it.kind));
    let kinds = kinds.chain(comparison.loosened.iter().map(|it| it.kind));
    let back = (!comparison.builtins_gained.is_empty()).then_some(GainKind::Lifted);
    comparison.add_kinds(kinds.chain(back).collect());
    comparison
}
