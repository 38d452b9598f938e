//! The runs of a workflow, a script or an app. The report shows the first in full.

use crate::Result;
use crate::args::Options;
use crate::input::{self, Input};
use crate::terminal::words;
use rulescope_analysis::findings::{Finding, Review, review};
use rulescope_analysis::report;
use rulescope_core::Evaluation;
use rulescope_project::{Project, Request};
use std::collections::{BTreeMap, HashSet};
use std::iter::once;
use std::path::PathBuf;

/// One run of Claude Code, and what was found in it.
pub struct Run {
    /// Such as `ci.yml#2`. The first has none.
    pub name: String,
    pub input: Input,
    /// Of the findings, only those that no earlier run has.
    pub review: Review,
}

pub struct Runs {
    pub first: Run,
    /// There are none if the user has chosen a run.
    pub others: Vec<Run>,
}

impl Runs {
    /// `evaluation` is that of `input`. `projects` has the paths that were named in each further
    /// project.
    pub fn of(
        input: Input,
        evaluation: &Evaluation<'_>,
        projects: &BTreeMap<PathBuf, Vec<PathBuf>>,
        options: &Options,
    ) -> Result<Self> {
        let is_chosen = options.answer.iter().any(|(key, _)| key.starts_with("run:"));
        let mut runs = if is_chosen { Vec::new() } else { all_runs(&input.project) };
        runs.retain(|(_, run)| !is_same(run, &input.project));
        for (folder, paths) in projects {
            let own = all_runs(&input::read(paths, options)?).into_iter();
            runs.extend(own.map(|(name, run)| {
                (if name.is_empty() { input::disk::name(folder) } else { name }, run)
            }));
        }
        let review = input.project.review(review(evaluation));
        let first = Run { name: String::new(), input, review };
        let others = if runs.is_empty() { Vec::new() } else { judged(runs, &first, options)? };
        Ok(Self { first, others })
    }

    pub fn all(&self) -> impl Iterator<Item = &Run> + Clone {
        once(&self.first).chain(&self.others)
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Input, &Finding)> + Clone {
        self.all().flat_map(|run| run.review.findings.iter().map(|finding| (&run.input, finding)))
    }

    /// The runs of one project share its files, so what they accept counts once.
    pub fn accepted(&self) -> Option<String> {
        let mut by_project: BTreeMap<&str, usize> = BTreeMap::new();
        for Run { input, review, .. } in self.all() {
            let most = by_project.entry(input.project.start()).or_default();
            *most = review.accepted.max(*most);
        }
        report::accepted(by_project.values().sum()).as_ref().map(words)
    }
}

fn judged(runs: Vec<(String, Project)>, first: &Run, options: &Options) -> Result<Vec<Run>> {
    let identity = |project: &Project, finding: &Finding| {
        let place = project
            .locate(&finding.at)
            .and_then(|it| Some((project.document(it.document)?.name.clone(), it.span.start)));
        (finding.code, place, words(&finding.message))
    };
    let mut seen: HashSet<_> =
        first.review.findings.iter().map(|it| identity(&first.input.project, it)).collect();
    let other = |(name, project): (String, Project)| {
        input::refuse_unreadable(&project, options)?;
        let mut review = project.review(review(&Evaluation::new(project.scenario())));
        review.findings.retain(|it| seen.insert(identity(&project, it)));
        let mask = options.mask([first.input.scenario(), project.scenario()]);
        Ok(Run { name, input: Input { project, mask }, review })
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
