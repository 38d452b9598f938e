//! The settings that bear only on calls of built-in tools, weighed against each other.

use crate::content::Switches;
use crate::document::Document;
use rulescope_core::scenario::{Layer, Mode};
use rulescope_core::version::Version;
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Scenario, message};

/// `ranked` has the document that overrules all others last.
pub fn apply(ranked: &[&Document], scenario: &mut Scenario) {
    let heard = ranked.iter().filter(|it| scenario.trusted || it.layer() != Some(Layer::Project));
    let directories = heard.flat_map(|it| &it.content.switches.directories);
    scenario.additional_directories.extend(directories.cloned());

    // Older versions let the sandbox approve by default, and it is not known until when.
    let approves_by_default = scenario.judged_version() < Version::NEWEST;
    scenario.sandbox |= may_be_on(ranked, |it| it.sandbox, false)
        && may_be_on(ranked, |it| it.sandbox_approves, approves_by_default);
}

/// Leaves unsure the calls that the classifier may get, in ways that are not modelled.
pub fn mark_classified(ranked: &[&Document], scenario: &mut Scenario) -> Option<Message> {
    let any = |is_on: fn(&Switches) -> bool| ranked.iter().any(|it| is_on(&it.content.switches));
    // It is on by default. Whether a shared file can switch it off is not recorded.
    let heard = ranked.iter().rev().filter(|it| it.layer() != Some(Layer::Project));
    let plans_in_auto = heard.filter_map(|it| it.content.switches.plans_in_auto).next();
    let (key, tools) = match scenario.mode {
        Mode::Auto if any(|it| it.classifies_commands) => ("autoMode.classifyAllShell", "Bash"),
        Mode::Plan
            if plans_in_auto.unwrap_or(ranked.iter().any(|it| it.is_configuration()))
                && !any(|it| it.disables_auto) =>
        {
            ("useAutoModeDuringPlan", "Bash WebFetch WebSearch Skill")
        }
        _ => return None,
    };
    scenario.unmodelled_tools.extend(tools.split(' ').map(str::to_owned));
    Some(message!("import.not-judged", key = Arg::plain(key)))
}

/// Under some policies, a project's files cannot switch off what the user has switched on.
fn may_be_on(ranked: &[&Document], get: fn(&Switches) -> Option<bool>, default: bool) -> bool {
    let is_projects = |it: &Document| matches!(it.layer(), Some(Layer::Project | Layer::Local));
    let highest = |heeds_project: bool| {
        let heard = ranked.iter().rev().filter(|it| heeds_project || !is_projects(it));
        heard.filter_map(|it| get(&it.content.switches)).next()
    };
    highest(true).unwrap_or(default) || highest(false) == Some(true)
}
