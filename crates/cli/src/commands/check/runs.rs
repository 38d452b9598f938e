//! The runs of a workflow, a script or an app. The report shows the first in full.

use crate::Result;
use crate::args::Options;
use crate::input::{self, Input};
use rulescope_analysis::findings::{Finding, Review, review};
use rulescope_core::Evaluation;
use rulescope_core::words::Words;
use rulescope_project::{Project, Request};
use std::collections::{BTreeMap, HashSet};
use std::iter::once;
use std::path::PathBuf;

/// One run of Claude Code, and what was found in it.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub input: &'a Input,
    pub review: &'a Review,
}

pub struct OtherRun {
    /// Such as `ci.yml#2`.
    pub name: String,
    pub input: Input,
    /// Of the findings, only those that no earlier run has.
    pub review: Review,
}

impl OtherRun {
    pub fn as_run(&self) -> Run<'_> {
        Run { input: &self.input, review: &self.review }
    }
}

pub fn findings<'a>(runs: &[Run<'a>]) -> impl Iterator<Item = &'a Finding> + Clone {
    runs.iter().flat_map(|run| &run.review.findings)
}

/// The runs of one project share its files, so what they accept counts once.
pub fn accepted(runs: &[Run<'_>]) -> usize {
    let mut by_project: BTreeMap<&str, usize> = BTreeMap::new();
    for Run { input, review } in runs {
        let most = by_project.entry(input.project.start()).or_default();
        *most = review.accepted.max(*most);
    }
    by_project.values().sum()
}

/// There are none if the user has chosen a run. `projects` has the paths that were named in each
/// further project.
pub fn others(
    Run { input, review: first }: Run<'_>,
    projects: &BTreeMap<PathBuf, Vec<PathBuf>>,
    options: &Options,
) -> Result<Vec<OtherRun>> {
    let is_chosen = options.answer.iter().any(|(key, _)| key.starts_with("run:"));
    let mut runs = if is_chosen { Vec::new() } else { all_runs(&input.project) };
    runs.retain(|(_, run)| !is_same(run, &input.project));
    for (folder, paths) in projects {
        let own = all_runs(&input::read(paths, options)?).into_iter();
        runs.extend(own.map(|(name, run)| {
            (if name.is_empty() { input::disk::name(folder) } else { name }, run)
        }));
    }
    if runs.is_empty() {
        return Ok(Vec::new());
    }
    let identity = |project: &Project, finding: &Finding| {
        let place = project
            .locate(&finding.at)
            .and_then(|it| Some((project.document(it.document)?.name.clone(), it.span.start)));
        (finding.code, place, Words::english().text(&finding.message))
    };
    let mut seen: HashSet<_> =
        first.findings.iter().map(|it| identity(&input.project, it)).collect();
    let other = |(name, project): (String, Project)| {
        input::refuse_unreadable(&project, options)?;
        let mut review = project.review(review(&Evaluation::new(project.scenario())));
        review.findings.retain(|it| seen.insert(identity(&project, it)));
        let mask = options.mask(once(input.scenario()).chain([&**project.scenario()]));
        Ok(OtherRun { name, input: Input { project, mask }, review })
    };
    runs.into_iter().map(other).collect()
}

/// A folder that has nothing but apps stands for all of them.
fn all_runs(project: &Project) -> Vec<(String, Project)> {
    let apps =
        project.set_ups().iter().filter(|it| !it.is_chosen && project.only_apps().contains(&it.id));
    let of_apps = apps.flat_map(|app| {
        let runs = project.read(Request::Choose(app.id.clone())).runs().into_iter();
        runs.map(|(name, run)| (if name.is_empty() { app.name.clone() } else { name }, run))
    });
    project.runs().into_iter().chain(of_apps).collect()
}

/// Whether they read the same files, and the same run in each.
fn is_same(one: &Project, other: &Project) -> bool {
    let in_use = |project: &Project| Vec::from_iter(project.documents().map(|it| it.in_use));
    let chosen = |project: &Project| {
        Vec::from_iter(project.questions().into_iter().map(|it| it.chosen.clone()))
    };
    in_use(one) == in_use(other) && chosen(one) == chosen(other)
}
