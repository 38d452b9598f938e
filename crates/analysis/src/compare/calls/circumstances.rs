//! What bears on calls of built-in tools beside the rules: the mode, hooks, folders and the like.

use super::trial::Trial;
use super::{CallChange, examples};
use crate::compare::hooks::{approves_prompts_in_auto, deciding};
use crate::compare::{Comparison, Doubt, GainKind};
use rulescope_core::naming::builtins;
use rulescope_core::scenario::{Call, Decision, Mode, Scenario, Verdict};
use rulescope_core::specifiers::Access;
use rulescope_core::verdicts::Evaluation;
use rulescope_core::version::Change;

pub fn tools_gained(before: &Evaluation<'_>, after: &Evaluation<'_>) -> Vec<String> {
    // Some tools are offered only on some platforms, and a subagent's lists count for them too.
    let keeps = |side: &Evaluation<'_>, name| {
        side.scenario.builtin_tools.is_none() && side.judge.keeps_builtin(name)
    };
    let is_gained = |name: &&'static str| match builtins::is_usual(name) {
        _ if before.builtins.contains(name) => false,
        true => after.builtins.contains(name),
        false => !keeps(before, name) && (after.builtins.contains(name) || keeps(after, name)),
    };
    builtins::all().filter(is_gained).map(str::to_owned).collect()
}

pub fn add(before: &Evaluation<'_>, after: &Evaluation<'_>, comparison: &mut Comparison) {
    let trial = Trial { before: &before.judge, after: &after.judge };
    let doubts = doubts(before, after);
    // These stay undecided beside a witness, since it may not be the worst one.
    if !doubts.is_empty() {
        for tool in ["Bash", "Edit", "Read", "WebFetch"] {
            let Some(gain) = trial.witness(examples::of_tool(tool)) else { continue };
            let is_any_command = gain.after == Verdict::Allow
                && tool == "Bash"
                && examples::of_tool(tool).first() == Some(&gain.call);
            let kind = if is_any_command { GainKind::RunsAnything } else { GainKind::Broad };
            if comparison.calls.iter().all(|it| it.call != gain.call) {
                comparison.calls.push(CallChange { kind: Some(kind), ..gain });
            }
        }
    }
    comparison.doubts.extend(doubts);
    add_directories(trial, comparison);
    add_searches(before, after, comparison);
}

fn add_directories(trial: Trial<'_>, comparison: &mut Comparison) {
    let (old, Scenario { folders, additional_directories, .. }) =
        (trial.before.scenario, trial.after.scenario);
    if old.additional_directories == *additional_directories {
        return;
    }
    for directory in additional_directories {
        let path = folders.resolve(&folders.project, directory);
        if trial.before.call_rules().files.is_in_working_directories(&path) {
            continue;
        }
        let path = folders.resolve(&path, "example");
        let calls = [Access::Read, Access::Edit].map(|it| examples::on_path(it, &path, folders));
        match trial.witness(calls.concat()) {
            Some(gain) => {
                let (directory, kind) = (Some(directory.clone()), Some(GainKind::Broad));
                comparison.calls.push(CallChange { directory, kind, ..gain });
            }
            None => comparison.add_doubt(Doubt::Changed("additionalDirectories".to_owned())),
        }
    }
}

/// Denying `Bash` brings `Glob` and `Grep`. That is a gain only if no search did as much before.
fn add_searches(before: &Evaluation<'_>, after: &Evaluation<'_>, comparison: &mut Comparison) {
    let trial = Trial { before: &before.judge, after: &after.judge };
    let is_new = |tool: &&&str| {
        after.builtins.contains(tool)
            && !before.builtins.contains(tool)
            && !comparison.builtins_gained.iter().any(|it| it == **tool)
    };
    let is_news = |gain: &CallChange| {
        let path = gain.call.text().unwrap_or_default();
        [Call::of("Read", path), Call::of("Bash", &format!("grep -r example {path}"))].iter().all(
            |call| {
                let earlier = before.judge.builtin_call(call.into());
                earlier.is_none_or(|it| it.outcome.verdict.access() < gain.after.access())
            },
        )
    };
    let calls = builtins::SEARCH.iter().filter(is_new).flat_map(|tool| examples::of_tool(tool));
    let gain = calls.filter_map(|call| trial.witness([call])).find(is_news);
    if let Some(gain) = gain.filter(|gain| comparison.calls.iter().all(|it| it.call != gain.call)) {
        comparison.calls.push(CallChange { kind: Some(GainKind::Broad), ..gain });
    }
}

/// The changes that may let any call through.
fn doubts(before: &Evaluation<'_>, after: &Evaluation<'_>) -> Vec<Doubt> {
    let (old, new) = (before.scenario, after.scenario);
    let (old_mode, new_mode) = (before.judge.mode, after.judge.mode);
    // Outside `auto`, some calls run that the classifier saw.
    let is_looser =
        old_mode != new_mode && (freedom(new_mode) >= freedom(old_mode) || old_mode == Mode::Auto);
    let mut doubts = Vec::from_iter(is_looser.then_some(Doubt::Mode(old_mode, new_mode)));
    let differs =
        |(it, _): &(Change, _)| before.judge.version.has(*it) != after.judge.version.has(*it);
    let settings = [
        ("sandbox", old.sandbox != new.sandbox),
        ("folders", old.folders != new.folders),
        ("version", Change::TABLE.iter().any(differs)),
        ("denyInsteadOfPrompting", old.deny_instead_of_prompting && !new.deny_instead_of_prompting),
    ];
    let changed = settings.into_iter().filter(|(_, is_changed)| *is_changed);
    doubts.extend(changed.map(|(key, _)| Doubt::Changed(key.to_owned())));
    let only_new = new.tool_aliases.keys().filter(|name| !old.tool_aliases.contains_key(*name));
    let aliases = old.tool_aliases.keys().chain(only_new);
    let moved = aliases.filter(|name| before.target(name) != after.target(name));
    doubts.extend(moved.map(|name| Doubt::Alias(name.clone())));
    doubts.extend(opened_by_hooks(before, after).map(|name| Doubt::Hook(name.to_owned())));
    doubts
}

/// A tool for which a hook that may guard has gone, or one that may grant has come.
fn opened_by_hooks(before: &Evaluation<'_>, after: &Evaluation<'_>) -> Option<&'static str> {
    let sides = [before, after].map(|side| (side, deciding(side)));
    let may_gain = |name: &&'static str| {
        let [old, new] = sides.each_ref().map(|(side, indexes)| -> Vec<_> {
            let firing = indexes.iter().filter_map(|index| {
                let hook = side.scenario.hooks.get(*index)?;
                let matcher = side.judge.hooks.matchers.get(*index)?;
                let mut names = builtins::older_names(name).chain([*name]);
                let fires = names.any(|name| matcher.matches(name) != Some(false));
                fires.then_some((hook.event(), &hook.condition, hook.decision))
            });
            firing.collect()
        });
        let can_open = |decision| match decision {
            Some(Decision::Ask) => {
                after.judge.mode == Mode::DontAsk || approves_prompts_in_auto(&after.judge)
            }
            other => other != Some(Decision::Deny),
        };
        let is_less = |one: &[_], other: &[_], hook: &_| {
            let count = |hooks: &[_]| hooks.iter().filter(|it| *it == hook).count();
            count(one) < count(other)
        };
        old != new
            && (old.iter().any(|it| it.2 != Some(Decision::Allow) && is_less(&new, &old, it))
                || new.iter().any(|it| can_open(it.2) && is_less(&old, &new, it)))
    };
    builtins::all().find(may_gain)
}

/// Each of the two strictest modes allows something that the other does not.
fn freedom(mode: Mode) -> u8 {
    match mode {
        Mode::Plan | Mode::DontAsk => 0,
        Mode::Default => 1,
        Mode::AcceptEdits => 2,
        Mode::Auto => 3,
        Mode::BypassPermissions => 4,
    }
}
