//! Safe fixes, which apply without a question.

use rulescope_analysis::findings::Finding;
use rulescope_analysis::fixes::{Safety, fixes};
use rulescope_core::message;
use rulescope_core::words::Message;
use rulescope_project::Project;

/// The fixed project if anything was fixed, and what to say.
pub type Fixed = (Option<Project>, Message);

/// `None` stands for every finding.
pub fn apply_safe(project: &Project, finding: Option<&Finding>) -> Fixed {
    let fixed = finding.map_or_else(|| all(project), |finding| one(project, finding));
    fixed.map_or_else(|why| (None, why), |(project, done)| (Some(project), done))
}

fn one(project: &Project, finding: &Finding) -> Result<(Project, Message), Message> {
    if let Some(fix) = project.text_fix(&finding.at).filter(|it| it.safety == Safety::Safe) {
        return Ok((project.read(fix.request), fix.title));
    }
    let safe = fixes(project.scenario(), finding).into_iter().find(|it| it.safety == Safety::Safe);
    let (fix, mut fixed) = (safe.ok_or(message!("page.no-safe-fixes"))?, project.clone());
    fixed.edit(&fix.edits)?;
    Ok((fixed, fix.title))
}

fn all(project: &Project) -> Result<(Project, Message), Message> {
    let fixed = rulescope_project::fix(project, false)?;
    let done = match (message!("page.fixed-all", count = fixed.steps.len()), fixed.withheld) {
        _ if fixed.steps.is_empty() => return Err(message!("page.no-safe-fixes")),
        (done, 0) => done,
        (done, count) => message!("page.fixes-withheld", done, count),
    };
    Ok((fixed.project, done))
}
