//! The settings that bear only on calls of built-in tools, weighed against each other.

use crate::content::Switches;
use crate::document::Document;
use rulescope_core::Scenario;
use rulescope_core::scenario::Layer;
use rulescope_core::version::Version;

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

/// Under some policies, a project's files cannot switch off what the user has switched on.
fn may_be_on(ranked: &[&Document], get: fn(&Switches) -> Option<bool>, default: bool) -> bool {
    let is_projects = |it: &Document| matches!(it.layer(), Some(Layer::Project | Layer::Local));
    let highest = |heeds_project: bool| {
        let heard = ranked.iter().rev().filter(|it| heeds_project || !is_projects(it));
        heard.filter_map(|it| get(&it.content.switches)).next()
    };
    highest(true).unwrap_or(default) || highest(false) == Some(true)
}
