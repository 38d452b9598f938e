//! `rulescope replay`.

mod add;
mod changes;
mod json;
mod text;
mod transcripts;

pub use changes::ChangedCalls;

use crate::args::{PlainFormat, Sources};
use crate::input::Input;
use crate::{Output, Result};
use rulescope_analysis::replay::replay;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Replay {
    /// A transcript, `stream-json` output or a folder of them. `-` is standard input
    /// [default: this project's own]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub transcripts: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    pub format: PlainFormat,
    /// List every cause and rule, and not only the commonest
    #[arg(long)]
    pub all: bool,
    /// Show the change that adds this proposed rule, or puts it in the place of its one-off rules
    #[arg(long, value_name = "RULE", conflicts_with = "format")]
    pub add: Vec<String>,
    /// Accept that `--add` gives more access
    #[arg(long = "unsafe", requires = "add")]
    pub allow_unsafe: bool,
    /// Change the files
    #[arg(long, requires = "allow_unsafe")]
    pub write: bool,
    #[command(flatten)]
    pub sources: Sources,
}

pub fn run(args: &Replay) -> Result<Output> {
    let (mut named, paths): (Vec<PathBuf>, Vec<PathBuf>) =
        args.sources.paths.iter().cloned().partition(|path| transcripts::is_one(path));
    named.extend_from_slice(&args.transcripts);
    if [&named, &paths].iter().all(|it| it.iter().any(|path| path == Path::new("-"))) {
        return Err("standard input can hold the rules or the transcripts, but not both".to_owned());
    }
    let input = Input::read(&paths, &args.sources.options)?;
    let named = if named.is_empty() { transcripts::own(&paths)? } else { named };
    let history = transcripts::read(&named)?;
    let full = replay(input.scenario(), &history);
    // Freeing it would take a tenth of the time.
    std::mem::forget(history);
    if !args.add.is_empty() {
        return add::run(args, &input, &full);
    }
    let shown = full.masked(&input.mask);
    let mut notices: Vec<String> = shown.notes.iter().map(crate::terminal::words).collect();
    notices.extend(input.notices());
    Ok(Output::passing(match args.format {
        PlainFormat::Json => super::json(&json::replay(&shown, &notices)),
        PlainFormat::Text => text::replay(&shown, &notices, args),
    }))
}
