//! `rulescope replay --add`: puts proposed rules into the files.

use crate::commands::{fix, write};
use crate::input::Input;
use crate::terminal::{self, WARY, counted, labelled, note, visible};
use crate::{Output, Result};
use rulescope_analysis::fixes::Fix;
use rulescope_analysis::replay::Replay;
use rulescope_core::scenario::Edit;
use rulescope_project::Export;

pub fn run(args: &super::Replay, as_read: &Input, replay: &Replay) -> Result<Output> {
    let mut fixes: Vec<&Fix> = Vec::new();
    for rule in &args.add {
        let heap = replay.heaps.iter().find(|it| it.rule == *rule).map(|it| &it.fix);
        let proposal = replay.proposals.iter().find(|it| it.rule == *rule).map(|it| &it.fix);
        let fix = heap.or(proposal).ok_or_else(|| {
            format!(
                "`{}` is not among the proposed rules. `--reveal` shows them whole.",
                visible(rule)
            )
        })?;
        if !fixes.contains(&fix) {
            fixes.push(fix);
        }
    }
    let edits: Vec<Edit> = fixes.iter().flat_map(|fix| fix.edits.iter().cloned()).collect();
    let mut project = as_read.project.clone();
    project.edit(&edits).map_err(|refusal| as_read.words(&refusal))?;
    let mask = args.sources.options.mask([as_read.scenario(), project.scenario()]);
    let input = Input { project, mask };
    let Export { mut files, notes } = input.project.export();
    // Lists of tools that came from a session's output need no file.
    let unrelated = as_read.project.export().files;
    files.retain(|file| !unrelated.contains(file));
    let notes: Vec<String> = notes.iter().map(|it| input.words(it)).collect();
    if files.is_empty() {
        return Err(format!("no file can take the rule. {}", notes.join(" ")));
    } else if args.write {
        write::all(&as_read.project, &files)?;
    }

    let diffs = fix::diffs(&input, &files);
    let steps = fixes.iter().map(|fix| {
        let risk = fix.risk.as_ref().map(|risk| input.say(risk)).unwrap_or_default();
        labelled(
            WARY,
            fix.safety.as_str(),
            &format!("{}. It lets through: {risk}", input.say(&fix.title)),
        )
    });
    let (count, changed) = (counted(fixes.len(), "fix"), counted(files.len(), "file"));
    let outcome = match args.write {
        true => format!("Applied {count} to {changed}."),
        false => format!("{count} in {changed}. Nothing was changed: add `--unsafe --write`."),
    };
    let notes = notes.iter().map(|it| note(it)).collect();
    Ok(Output::passing(terminal::paragraphs(diffs.chain([steps.collect(), notes, vec![outcome]]))))
}
