//! Masked text that could hide a gain. Two masked texts that read alike need not be the same.

use super::hooks::deciding;
use rulescope_core::Evaluation;
use rulescope_core::naming::builtins;
use rulescope_core::rules::syntax::{name_and_content, rules_in};
use rulescope_core::rules::{Dormant, Rule};
use rulescope_core::scenario::{Decision, ELLIPSIS, List, is_masked};
use std::collections::BTreeSet;

/// What may have guarded before the change, and what may grant after it.
pub fn hiding_gains(before: &Evaluation<'_>, after: &Evaluation<'_>) -> Vec<String> {
    let aliases = [before, after].into_iter().flat_map(|side| &side.scenario.tool_aliases);
    let aliases =
        aliases.flat_map(|(alias, target)| [alias.as_str(), target]).filter(|it| is_masked(it));
    let texts: BTreeSet<&str> = guarding(before).chain(granting(after)).chain(aliases).collect();
    texts.into_iter().map(str::to_owned).collect()
}

/// For an edit, which leaves masked text as it was. That text can still bring out a gain which
/// the edit makes, unless it is only about a built-in tool.
pub fn may_hide_gain_of_edit(before: &Evaluation<'_>, after: &Evaluation<'_>) -> bool {
    let is_on_builtin =
        |text: &str| !text.contains('|') && builtins::is_known(name_and_content(text).0);
    before.judge.rules.is_managed_allow_in_doubt()
        || !granting(after).chain(hooks(before, Decision::Allow)).all(is_on_builtin)
}

fn guarding<'a>(side: &'a Evaluation<'a>) -> impl Iterator<Item = &'a str> {
    let disallowed = side.scenario.subagents.iter().flat_map(|it| &it.disallowed_tools);
    rules(side, |list| list != List::Allow)
        .chain(rules(side, |list| list == List::Allow).filter(may_negate))
        .chain(entries(disallowed))
        .chain(hooks(side, Decision::Allow))
}

fn granting<'a>(side: &'a Evaluation<'a>) -> impl Iterator<Item = &'a str> {
    let subagents = &side.scenario.subagents;
    let picked = subagents.iter().map(|it| &it.tools).chain([&side.scenario.builtin_tools]);
    // A bare `*` would void its list.
    let voiding = entries(subagents.iter().flat_map(|it| &it.disallowed_tools))
        .filter(|it| it.starts_with(ELLIPSIS));
    rules(side, |list| list == List::Allow)
        .chain(rules(side, |list| list != List::Allow).filter(may_negate))
        .chain(entries(picked.flatten().flatten()))
        .chain(entries(subagents.iter().flat_map(|it| &it.allowed_tools)))
        .chain(voiding)
        .chain(hooks(side, Decision::Deny))
}

/// A negated path undoes the rules before it.
fn may_negate(rule: &&str) -> bool {
    let (name, content) = name_and_content(rule);
    let start = content.unwrap_or_default().trim_start_matches("./");
    matches!(name, "Read" | "Edit") && (start.starts_with('!') || start.starts_with(ELLIPSIS))
}

fn rules<'a>(
    side: &'a Evaluation<'a>,
    is_wanted: fn(List) -> bool,
) -> impl Iterator<Item = &'a str> {
    let may_count =
        |rule: &&Rule<'_>| rule.dormant.is_none_or(|it| it == Dormant::BrokenManagedList);
    let rules = side.judge.rules.all().iter().filter(may_count);
    rules
        .filter(move |rule| is_wanted(rule.place.list) && is_masked(rule.text))
        .map(|rule| rule.text)
}

fn entries<'a>(entries: impl Iterator<Item = &'a String>) -> impl Iterator<Item = &'a str> {
    entries.flat_map(|entry| rules_in(entry, true)).filter(|text| is_masked(text))
}

/// The masked text of the hooks that can change a verdict, but for those with the `harmless` answer.
fn hooks<'a>(side: &'a Evaluation<'a>, harmless: Decision) -> impl Iterator<Item = &'a str> {
    let hooks = deciding(side).into_iter().filter_map(|id| side.scenario.hooks.get(id));
    let hooks = hooks.filter(move |hook| hook.decision != Some(harmless));
    hooks
        .flat_map(|hook| hook.matcher.iter().chain(&hook.condition))
        .map(String::as_str)
        .filter(|it| is_masked(it))
}
