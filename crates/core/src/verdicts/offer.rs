//! Which built-in tools the main agent is offered.

use crate::naming::builtins;
use crate::rules::{Rule, RuleSet, syntax::rules_in};
use crate::scenario::{Layer, List, Scenario};

pub fn offered_builtins(scenario: &Scenario, rules: &RuleSet<'_>) -> Vec<&'static str> {
    // A skill's rules refuse the calls of a built-in tool, and leave it on offer.
    let on_builtins =
        rules.all().iter().filter(|it| it.may_name_builtin() && it.place.skill.is_none());
    let denying: Vec<&Rule<'_>> =
        on_builtins.clone().filter(|it| it.place.list == List::Deny && it.is_in_force()).collect();
    let is_denied = |name: &str| denying.iter().any(|rule| rule.matches_builtin(name));
    let is_asked_for = |family: &[&str]| {
        on_builtins.clone().any(|rule| {
            (rule.place.layer, rule.place.list) == (Layer::Cli, List::Allow)
                && family.contains(&rule.name)
        })
    };
    let has_search = is_asked_for(builtins::SEARCH) || is_denied("Bash");
    let has_task_list = is_asked_for(builtins::TASK_LIST);
    let picked = picked(scenario);
    let is_on = |name: &str| match &picked {
        _ if name == builtins::OLD_TASK_LIST => false,
        Some(picked) => picked.contains(&name),
        None if builtins::SEARCH.contains(&name) => has_search,
        None if builtins::TASK_LIST.contains(&name) => has_task_list,
        None => builtins::is_usual(name),
    };
    builtins::all().filter(|name| is_on(name) && !is_denied(name)).collect()
}

/// The names in `builtinTools`. `None` where it leaves the choice to Claude Code.
fn picked(scenario: &Scenario) -> Option<Vec<&str>> {
    let entries = scenario.builtin_tools.as_ref()?.iter();
    let names: Vec<&str> =
        entries.flat_map(|entry| rules_in(entry, true)).map(builtins::current_name).collect();
    (names != ["default"]).then_some(names)
}
