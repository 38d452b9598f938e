//! Fixes are built from a finding's proposals on request, and checked by evaluating again.
//!
//! ```
//! use rulescope_analysis::{findings::find, fixes::fixes};
//! use rulescope_core::{Evaluation, Scenario};
//!
//! let scenario = Scenario::parse(r#"{
//!     "servers": [{"name": "github", "tools": ["delete_repo"]}],
//!     "rules": {"user": {"deny": ["mcp__githb__delete_repo"]}}
//! }"#)?;
//! let fix = &fixes(&scenario, &find(&Evaluation::new(&scenario))[0])[0];
//! assert_eq!(scenario.edited(&fix.edits)?.rules.user.deny, ["mcp__github__delete_repo"]);
//! # Ok::<(), rulescope_core::Error>(())
//! ```

mod all;
mod entries;
mod fix;
mod meant;
mod rename;
mod rewrite;
mod verdict;
mod verify;

pub use all::fix_all;
pub use fix::{Applied, Fix, FixAll, Leftover, Safety};
pub use rename::rename_server;
pub use verdict::set_verdict;

use crate::findings::{Code, Finding, Proposal, Removal, find_all};
use entries::EntryEditor;
use fix::Draft;
use rulescope_core::scenario::Place;
use rulescope_core::{Evaluation, Scenario, message};
use verify::FindingCounts;

/// The ways to mend one of the scenario's findings, best first. After each, the finding is gone
/// and there is no new error.
pub fn fixes(scenario: &Scenario, finding: &Finding) -> Vec<Fix> {
    if finding.proposals.is_empty() {
        return Vec::new();
    }
    let evaluation = Evaluation::new(scenario);
    let before = FindingCounts::of(&find_all(&evaluation));
    let mut fixes: Vec<Fix> = Vec::new();
    for proposal in &finding.proposals {
        let is_needless = matches!(proposal, Proposal::AddBeside(_))
            && finding.code != Code::DenyBypassed
            && fixes.iter().any(|fix| fix.safety == Safety::Safe);
        if !is_needless
            && let Some(draft) = draft(&evaluation, &finding.at, proposal)
            && let Ok(after) = scenario.edited(&draft.edits)
            && FindingCounts::of(&find_all(&Evaluation::new(&after))).mends(
                &before,
                finding.code,
                1,
            )
        {
            fixes.push(draft.graded(scenario, &after));
        }
    }
    fixes
}

fn draft(evaluation: &Evaluation<'_>, at: &Place, proposal: &Proposal) -> Option<Draft> {
    let target = |part: &Option<usize>| EntryEditor::new(evaluation, at, *part);
    match proposal {
        Proposal::Rewrite { part, texts, may_match } => {
            Some(target(part)?.rewrite(texts)?.needing_consent_if(*may_match))
        }
        Proposal::AddBeside(texts) => Some(target(&None)?.add_beside(texts)),
        Proposal::AskFirst(texts) => target(&None)?.ask_first(texts),
        Proposal::SpellOut { part, globs } => target(part)?.spell_out(globs),
        Proposal::Narrow { part, segment } => target(part)?.narrow(segment),
        Proposal::Remove { part, removal } => {
            Some(target(part)?.remove().needing_consent_if(*removal == Removal::Misspelt))
        }
        Proposal::RewriteHook(text) => entries::rewrite_hook(evaluation.scenario, at, text),
        Proposal::RenameServers(servers) => rename::to_plain_names(evaluation, servers),
        Proposal::Each(all) => each(evaluation, all),
    }
}

/// Of several rules in one entry, only the first is mended.
fn each(evaluation: &Evaluation<'_>, all: &[(Place, Proposal)]) -> Option<Draft> {
    let (mut edits, mut count, mut needs_consent) = (Vec::new(), 0, false);
    for (at, proposal) in all.chunk_by(|one, next| one.0 == next.0).filter_map(<[_]>::first) {
        let mut one = draft(evaluation, at, proposal)?;
        edits.append(&mut one.edits);
        (count, needs_consent) = (count + 1, needs_consent || one.needs_consent);
    }
    let title = match all.iter().all(|(_, it)| matches!(it, Proposal::Remove { .. })) {
        true => message!("fix.remove-each", count),
        false => message!("fix.each", count),
    };
    Some(Draft::new(title, all::inserting_once(edits.iter())).needing_consent_if(needs_consent))
}
