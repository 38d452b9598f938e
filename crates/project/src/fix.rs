//! Every repair and every fix at once.

use crate::diff::diff;
use crate::document::{Document, Fault};
use crate::entries::DocumentId;
use crate::load::Request;
use crate::project::Project;
use crate::write::misplaced;
use rulescope_analysis::compare::{Opens, gains_in_any_version};
use rulescope_analysis::fixes::{Safety, fix_all};
use rulescope_core::scenario::Place;
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Scenario, message};
use serde::{Deserialize, Serialize};

pub struct Fixed {
    pub project: Project,
    /// What was done.
    pub steps: Vec<(Safety, Message)>,
    /// How many repairs and fixes were left because they are unsafe.
    pub withheld: usize,
    /// What the user has to see to.
    pub notes: Vec<Message>,
}

impl Fixed {
    /// The servers under their new names, for the mask. It must not learn from the fixed rules,
    /// since a fix can make a masked word part of a name.
    pub fn servers(&self) -> Scenario {
        Scenario { servers: self.project.scenario().servers.clone(), ..Scenario::default() }
    }
}

/// A change to a file's text that mends a finding about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextFix {
    pub title: Message,
    pub safety: Safety,
    pub request: Request,
}

impl Project {
    /// Whether [`Self::text_fix`] is worth asking. It reads no file.
    pub fn may_fix_text(&self, at: &Place) -> bool {
        self.fault_at(at).is_some_and(|(document, _, fault)| misplaced::may_move(document, fault))
    }

    /// The fix for the misplaced setting at this place, if the file then has one fault less.
    pub fn text_fix(&self, at: &Place) -> Option<TextFix> {
        self.read(Request::Refresh).checked_move(at).map(|(fix, _)| fix)
    }

    fn fault_at(&self, at: &Place) -> Option<(&Document, usize, &Fault)> {
        let &Place::Fault { source, index } = at else { return None };
        let document = self.document(DocumentId(source))?;
        Some((document, index, document.about.faults.get(index)?))
    }

    fn checked_move(&self, at: &Place) -> Option<(TextFix, Self)> {
        let (document, index, fault) = self.fault_at(at)?;
        let (_, title) = misplaced::moved(document, fault)?;
        let request = Request::Move(document.id, index);
        let after = self.read(request.clone());
        let moved = after.document(document.id).filter(|it| it.in_use && !it.is_ignored())?;
        if moved.about.faults.len() >= document.about.faults.len() {
            return None;
        }
        // A comparison doubts the removal of any key that it does not know.
        let mut before = self.clone();
        before.set_text(document.id, misplaced::dropped(document, fault)?);
        let before = before.read(Request::Refresh);
        let safety = if grants_nothing(&before, &after) { Safety::Safe } else { Safety::Unsafe };
        Some((TextFix { title, safety, request }, after))
    }
}

fn grants_nothing(before: &Project, after: &Project) -> bool {
    diff(before, after).opens() == Opens::Nothing
        && gains_in_any_version(before.scenario(), after.scenario()) == Opens::Nothing
}

fn move_misplaced(fixed: &mut Fixed, allow_unsafe: bool) {
    /// Each try reads every file again.
    const MOST_TRIES: usize = 50;
    let mut passed = 0;
    for _ in 0..MOST_TRIES {
        let project = &fixed.project;
        let findings = project.findings(Vec::new());
        let mut places = findings.iter().map(|it| &it.at).filter(|at| project.may_fix_text(at));
        let Some(at) = places.nth(passed) else { return };
        match project.checked_move(at) {
            Some((fix, after)) if allow_unsafe || fix.safety == Safety::Safe => {
                fixed.steps.push((fix.safety, fix.title));
                fixed.project = after;
            }
            unused => {
                fixed.withheld += usize::from(unused.is_some());
                passed += 1;
            }
        }
    }
}

pub fn fix(project: &Project, allow_unsafe: bool) -> Result<Fixed, Message> {
    let mut fixed =
        Fixed { project: project.clone(), steps: Vec::new(), withheld: 0, notes: Vec::new() };
    for document in project.in_use() {
        let Some(repair) = &document.about.repair else {
            let voiding = document.about.faults.iter().filter(|fault| fault.cause.is_some());
            fixed.notes.extend(voiding.map(|fault| fault.message.clone()));
            continue;
        };
        let (before, after) = (&fixed.project, fixed.project.read(Request::Repair(document.id)));
        let is_safe = grants_nothing(before, &after);
        if is_safe || allow_unsafe {
            let (name, effect) = (Arg::plain(&document.name), repair.effect.clone());
            let safety = if is_safe { Safety::Safe } else { Safety::Unsafe };
            fixed.steps.push((safety, message!("import.repair.step", name, effect)));
            fixed.project = after;
        } else {
            fixed.withheld += 1;
        }
    }
    move_misplaced(&mut fixed, allow_unsafe);
    let fixes = fix_all(fixed.project.scenario(), allow_unsafe);
    fixes.rounds.iter().try_for_each(|edits| fixed.project.edit(edits))?;
    fixed.steps.extend(fixes.applied.into_iter().map(|fix| (fix.safety, fix.title)));
    fixed.notes.extend(fixes.leftovers.into_iter().map(|leftover| leftover.message));
    fixed.notes.extend(fixes.obstacle.map(|cause| message!("leftover.obstacle", cause)));
    fixed.withheld += fixes.withheld;
    Ok(fixed)
}
