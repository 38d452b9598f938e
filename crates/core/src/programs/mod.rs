//! What Claude Code makes of one simple command, from its words alone.

mod flags;
mod hazard;
mod operands;
mod reach;
mod read_only;
mod scripts;
mod sed;
mod table;

pub use hazard::Hazard;
pub use reach::{code_runners, runs_any_code};

use crate::shell::Word;
use sed::Sed;

/// What a command does to a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    /// The path is where `cd` goes.
    Enter,
    Write,
    Remove,
    /// It reads and writes it, as sed may.
    Change,
    /// The path is a source of `cp`.
    Copy,
    /// The path is a source of `mv`.
    Move,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Whether it runs with no rule. `None`: not known.
    pub read_only: Option<bool>,
    /// Whether `acceptEdits` mode approves it. `None`: not known.
    pub is_edit: Option<bool>,
    /// The paths that Claude Code checks.
    pub files: Vec<(Action, Word)>,
    /// Its arguments leave open which paths it uses, as any flag of `cp` does.
    pub hides_files: bool,
    /// A rule that names this very command sets it aside.
    pub hazard: Option<Hazard>,
}

impl Usage {
    /// `words` start with the program, after any variables and wrappers.
    pub fn of(words: &[Word]) -> Self {
        let Some((program, arguments)) = words.split_first() else { return Self::default() };
        let name = program.text.rsplit('/').next().unwrap_or_default();
        let has_flags = arguments.iter().any(|it| it.text.starts_with('-'));
        let sed = (program.text == "sed").then(|| Sed::of(arguments));
        let read_only = match sed {
            Some(sed) => {
                let is_plain =
                    |it: &Word| !(it.expands || it.is_glob || it.text.contains(['$', '`']));
                Some(matches!(sed, Sed::Prints | Sed::Filters) && arguments.iter().all(is_plain))
            }
            None => read_only::is_read_only(words),
        };
        let is_edit = match program.text.as_str() {
            "cp" | "mkdir" | "rm" | "rmdir" => Some(true),
            "touch" => Some(!has_flags),
            _ if sed == Some(Sed::Unrecorded) => None,
            _ => Some(sed.is_some_and(|it| it != Sed::Other)),
        };
        let files = if matches!(name, "rm" | "rmdir") && name != program.text {
            // Only a removal is recognised behind a path.
            let program = Word { text: name.to_owned(), ..Word::default() };
            operands::files(&[&[program], arguments].concat(), false)
        } else {
            operands::files(words, read_only == Some(true))
        };
        let hides_files = match program.text.as_str() {
            "cp" | "mv" => has_flags,
            "cd" => files.len() > 1,
            _ => false,
        };
        Self { read_only, is_edit, files, hides_files, hazard: scripts::hazard(name, arguments) }
    }
}
