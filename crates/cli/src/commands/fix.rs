//! `rulescope fix`.

use super::write;
use crate::args::Sources;
use crate::input::{self, Input};
use crate::terminal::{
    self, BAD, CODE, GOOD, STRONG, WARY, counted, labelled, note, paint, visible, words,
};
use crate::{Output, Result};
use rulescope_analysis::fixes::Safety;
use rulescope_project::{Change, ChangedFile, Encoding, Excerpts, Export, Fixed};

#[derive(clap::Args)]
pub struct Fix {
    /// Change the files
    #[arg(long)]
    pub write: bool,
    /// Include fixes that may give a tool more access, and renames
    #[arg(long = "unsafe")]
    pub allow_unsafe: bool,
    #[command(flatten)]
    pub sources: Sources,
}

pub fn run(args: &Fix) -> Result<Output> {
    let options = &args.sources.options;
    let as_read = input::read(&args.sources.paths, options)?;
    let fixed = rulescope_project::fix(&as_read, args.allow_unsafe)
        .map_err(|error| words(&options.mask([&**as_read.scenario()]).message(&error)))?;
    let mask = options.mask([&**as_read.scenario(), &fixed.servers()]);
    let Fixed { project, steps, withheld, notes } = fixed;
    let input = Input { project, mask };
    let Export { mut files, notes: export_notes } = input.project.export();
    // Lists of tools that came from a session's output need no file.
    files.retain(|file| file.change == Change::Edited);
    let is_damaged = input.project.unexported().any(|it| it.file.encoding == Encoding::Damaged);
    if is_damaged {
        return Err(export_notes.iter().map(|it| input.words(it)).collect::<Vec<_>>().join("\n"));
    } else if args.write {
        write::all(&as_read, &files)?;
    }

    let remarks: Vec<String> =
        notes.iter().chain(&export_notes).map(|remark| note(&input.say(remark))).collect();
    let (count, changed) = (counted(steps.len(), "fix"), counted(files.len(), "file"));
    let mut outcome = vec![match (files.is_empty(), args.write) {
        (true, _) if withheld == 0 && remarks.is_empty() => "There is no fix to make.".to_owned(),
        (true, _) if withheld == 0 => "There is no fix that Rulescope can make.".to_owned(),
        (true, _) => "No file needs a change that can be made safely.".to_owned(),
        (false, true) => format!("Applied {count} to {changed}."),
        (false, false) => format!("{count} in {changed}. Nothing was changed: add `--write`."),
    }];
    if withheld > 0 {
        let left = counted(withheld, "fix");
        outcome.push(format!("{left} left out that may give more access: add `--unsafe`."));
    }
    let steps = steps.iter().map(|(safety, title)| {
        labelled(
            if *safety == Safety::Safe { GOOD } else { WARY },
            safety.as_str(),
            &input.say(title),
        )
    });
    let diffs = diffs(&input, &files);
    Ok(Output::passing(terminal::paragraphs(diffs.chain([steps.collect(), remarks, outcome]))))
}

pub(super) fn diffs(input: &Input, files: &[ChangedFile]) -> impl Iterator<Item = Vec<String>> {
    let excerpts = Excerpts::new(&input.project, &input.mask);
    files.iter().map(move |file| painted(&excerpts.diff(file)))
}

fn painted(diff: &str) -> Vec<String> {
    let lines = diff.lines().enumerate().map(|(number, line)| {
        let style = match line.chars().next() {
            _ if number < 2 => STRONG,
            Some('+') => GOOD,
            Some('-') => BAD,
            Some('@') => CODE,
            _ => terminal::NORMAL,
        };
        paint(style, &line.split('\t').map(visible).collect::<Vec<_>>().join("\t"))
    });
    lines.collect()
}
