//! What a change to the files opens up, in every set-up of the folder.

mod unjudged;

use crate::document::Document;
use crate::kind::Kind;
use crate::load::Request;
use crate::project::Project;
use rulescope_analysis::compare::{Comparison, Doubt, FileLine, Opens, compare};
use std::collections::BTreeSet;
use std::iter::repeat;

/// Every change is judged, or known to be harmless, or named as a doubt.
pub fn diff(before: &Project, after: &Project) -> Comparison {
    // The texts are searched, so they must hold the edits.
    let [before, after] =
        [before, after].map(|side| match side.all().any(|it| it.content.has_edits()) {
            true => side.read(Request::Refresh),
            false => side.clone(),
        });
    let after = &after.compared();
    let before = &before.compared().in_folders_of(after);
    let mut comparison = of_run(before, after);
    add_runs(&mut comparison, "", before, after);
    let others = [before, after].into_iter().flat_map(Project::set_ups).filter(|it| !it.is_chosen);
    for name in others.map(|it| &it.name).collect::<BTreeSet<_>>() {
        let Some((old, new)) = pair(name, before, after) else { continue };
        let is_same = old.in_use().map(|it| &it.file.text).eq(new.in_use().map(|it| &it.file.text));
        // Another run may name other files.
        if !is_same || !new.questions().is_empty() {
            add_runs(&mut comparison, name, &old, &new);
        }
    }
    comparison.rank_calls();
    comparison
}

/// The set-up of this name on each side. `None` if it is gone, and nothing runs in its place.
fn pair(name: &str, before: &Project, after: &Project) -> Option<(Project, Project)> {
    let [old, new] = [before, after].map(|side| {
        let set_up = side.set_ups().iter().find(|it| it.name == name)?;
        Some(side.read(Request::Choose(set_up.id.clone())))
    });
    let starts_claude = |it: &Document| matches!(it.kind(), Kind::Workflow | Kind::SdkOptions);
    let is_own_settings = |it: &Document| {
        it.kind() == Kind::Settings && before.document(it.id).is_some_and(|it| !it.in_use)
    };
    match (old, new) {
        (None, Some(new)) if new.in_use().any(starts_claude) => Some((before.clone(), new)),
        (Some(old), None) if !old.in_use().any(is_own_settings) => None,
        (Some(old), Some(new)) => Some((old, new)),
        (Some(old), None) => Some((old.clone(), emptied(&old))),
        (None, new) => new.map(|new| (emptied(&new), new)),
    }
}

/// The folder of a set-up, on the side that does not have it.
fn emptied(set_up: &Project) -> Project {
    let on_disk = Some(set_up.scenario().folders.clone());
    Project { on_disk, root: Some(String::new()), ..Project::default() }
}

/// Steps may be reordered, so those that are as they were pair up first, and the rest in order.
fn add_runs(comparison: &mut Comparison, set_up: &str, before: &Project, after: &Project) {
    let (old, mut new) = (before.runs(), after.runs());
    if set_up.is_empty() && old.len() + new.len() == 2 {
        return;
    }
    let mut unpaired: Vec<&Project> = old.iter().map(|(_, run)| run).collect();
    new.retain(|(_, run)| {
        let is_same = |it: &&Project| {
            it.scenario() == run.scenario() && of_run(it, run).opens() == Opens::Nothing
        };
        unpaired.iter().position(is_same).map(|at| unpaired.remove(at)).is_none()
    });
    for ((name, run), earlier) in new.iter().zip(unpaired.into_iter().chain(repeat(before))) {
        comparison.add_set_up(if name.is_empty() { set_up } else { name }, of_run(earlier, run));
    }
}

fn of_run(before: &Project, after: &Project) -> Comparison {
    let mut comparison = compare(before.scenario(), after.scenario());
    for rule in comparison.changed_rules() {
        let side = if rule.is_removed { before } else { after };
        rule.at = side.locate(&rule.place().into()).and_then(|at| {
            let file = side.document(at.document)?.short_name().to_owned();
            Some(FileLine { file, line: at.line })
        });
    }
    unjudged::add(before, after, &mut comparison);
    for side in [before, after] {
        for new in side.in_use() {
            let counterpart = side.counterparts_of(new).next();
            if let Some(old) = counterpart {
                comparison.add_doubt(Doubt::Beside(new.name.clone(), old.name.clone()));
            }
        }
    }
    let is_new = |new: &&Document| before.all().all(|old| old.file.text != new.file.text);
    let unread = after.all().filter(|it| it.error().is_some()).filter(is_new);
    comparison.doubts.extend(unread.map(|it| Doubt::Unread(it.short_name().to_owned())));
    comparison
}
