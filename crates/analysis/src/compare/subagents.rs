//! What the subagents and skills that a scenario is not judged as gain by themselves.

use super::{Comparison, Doubt, SubagentGain, gains_of_agent};
use rulescope_core::naming::PREFIX;
use rulescope_core::scenario::{Scenario, Subagent};
use rulescope_core::verdicts::Evaluation;
use rulescope_core::verdicts::subagent::has_star;
use rustc_hash::FxHashSet;

/// Each takes a comparison of its own, so their number times the scenario's size is bounded.
const MOST_ENTRIES: usize = 200_000;

/// One that only picks among the main agent's tools has no more than the main agent. So only what
/// its own lists add is news, unless it has a say of its own.
pub fn add(before: &Scenario, after: &Scenario, comparison: &mut Comparison) {
    let is_rest_same = rest(before) == rest(after);
    let others = after.subagents.iter().filter(|new| after.run_as.as_ref() != Some(&new.name));
    let mut widened = others.filter_map(|new| {
        let old = before.subagent(&new.name);
        let has_say = has_say(after, new) || old.is_some_and(|old| has_say(before, old));
        let may_gain = match old {
            Some(old) if old != new => has_say || !is_narrowed(old, new),
            Some(_) if is_rest_same => false,
            Some(_) => has_say || (before.managed_rules_only && !new.allowed_tools.is_empty()),
            None => has_say || !new.allowed_tools.is_empty(),
        };
        may_gain.then_some((if has_say || new.is_skill() { before } else { after }, old, new))
    });
    let tools: usize = after.servers.iter().map(|server| server.listed_tools().len()).sum();
    let size = 1_000 + tools + after.rules.count();
    for (earlier, old, new) in widened.by_ref().take(MOST_ENTRIES / size) {
        let (was, is) = (judged_as(earlier, old), judged_as(after, Some(new)));
        let mut own = gains_of_agent(&Evaluation::new(&was), &Evaluation::new(&is));
        // There the skill stood first.
        for rule in own.changed_rules().filter(|it| it.skill.is_some()) {
            let side = if rule.is_removed { before } else { after };
            rule.skill = side.subagents.position(|it| it.name == new.name);
        }
        let names = own.gains().map(|change| &change.name).chain(&own.builtins_gained);
        let known: FxHashSet<&String> =
            comparison.gains().map(|it| &it.name).chain(&comparison.builtins_gained).collect();
        let tools: Vec<String> = names.filter(|name| !known.contains(name)).cloned().collect();
        if !tools.is_empty() {
            comparison.subagents.push(SubagentGain {
                name: new.name.clone(),
                kind: new.kind,
                tools,
            });
        }
        comparison.add_calls_and_doubts(&new.name, own);
    }
    if widened.next().is_some() {
        comparison.add_doubt(Doubt::Limit);
    }
}

/// Whether a change anywhere else may open something for it alone. Its rules on commands and paths
/// may meet those of settings files, and its paths hold in each working directory.
fn has_say(scenario: &Scenario, it: &Subagent) -> bool {
    let owners = scenario.hooks.iter().map(|it| &it.owner);
    let mut owners = owners.chain(scenario.servers.iter().map(|it| &it.owner)).flatten();
    it.permission_mode.is_some()
        || it.fork.is_some()
        || it
            .allowed_tools
            .iter()
            .any(|entry| entry.contains(PREFIX) || entry.contains(['&', '|', ';']))
        || it.disallowed_tools.iter().any(|entry| entry.contains('('))
        || owners.any(|owner| *owner == it.name)
}

/// The scenario without its skills, which do not touch one another.
fn rest(scenario: &Scenario) -> Scenario {
    let subagents = scenario.subagents.iter().filter(|it| !it.is_skill()).cloned().collect();
    Scenario { subagents, ..scenario.clone() }
}

fn judged_as(scenario: &Scenario, subagent: Option<&Subagent>) -> Scenario {
    let mut scenario = Scenario { run_as: subagent.map(|it| it.name.clone()), ..rest(scenario) };
    // Of two with one name, the first counts.
    scenario.subagents.raw.splice(..0, subagent.cloned());
    scenario
}

fn is_narrowed(old: &Subagent, new: &Subagent) -> bool {
    let is_within = |some: &[String], all: &[String]| some.iter().all(|it| all.contains(it));
    let keeps_fewer = match (&old.tools, &new.tools) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(old), Some(new)) => is_within(new, old),
    };
    keeps_fewer
        && is_within(&new.mcp_servers, &old.mcp_servers)
        && !(old.is_skill() || new.is_skill())
        && is_within(&old.disallowed_tools, &new.disallowed_tools)
        && !new.disallowed_tools.iter().any(|entry| has_star(entry))
}
