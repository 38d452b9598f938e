//! What Claude Code makes of one simple command, from its words alone.

mod flags;
mod hazard;
mod history;
mod operands;
mod reach;
mod read_only;
mod scripts;
mod sed;
mod table;

pub use hazard::Hazard;
pub use history::{History, Since};
pub use operands::Action;
pub use reach::{code_runners, runs_any_code};

use crate::shell::Word;
use sed::Sed;

const WRITERS: [&str; 6] = ["cp", "mkdir", "mv", "rm", "rmdir", "touch"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Whether it runs with no rule. `None`: not known.
    pub read_only: Option<bool>,
    /// Whether `acceptEdits` mode approves it. `None`: not known.
    pub is_edit: Option<bool>,
    /// The paths that Claude Code checks.
    pub files: Vec<(Action, Word)>,
    /// It counts as changing files, even if it names none.
    pub writes: bool,
    /// Its arguments leave open which paths it uses, as any flag of `cp` does.
    pub hides_files: bool,
    /// A rule that names this very command sets it aside.
    pub hazard: Option<Hazard>,
    pub history: History,
}

impl Usage {
    /// `words` start with the program, after any variables and wrappers.
    pub fn of(words: &[Word]) -> Self {
        let Some((program, arguments)) = words.split_first() else { return Self::default() };
        let name = program.text.rsplit('/').next().unwrap_or_default();
        let has_flags = arguments.iter().any(|it| it.text.starts_with('-'));
        let sed = (program.text == "sed").then(|| Sed::of(arguments));
        let is_plain = |it: &Word| !(it.expands || it.is_glob || it.text.contains(['$', '`']));
        let read_only = match sed {
            Some(sed) if arguments.iter().all(is_plain) => sed.only_reads,
            _ => read_only::is_read_only(words),
        };
        let is_edit = match program.text.as_str() {
            "cp" | "mkdir" | "rm" | "rmdir" => Some(true),
            "touch" if has_flags => Some(false),
            "touch" => {
                let is_name = |it: &Word| {
                    it.text.starts_with(|it: char| it.is_alphanumeric() || "._/~*".contains(it))
                        && !it.text.contains(['"', '\''])
                };
                arguments.iter().all(is_name).then_some(true)
            }
            _ => sed.map_or(Some(false), |it| it.is_understood),
        };
        let (mut files, has_late_paths) = if matches!(name, "rm" | "rmdir") && name != program.text
        {
            // Only a removal is recognised behind a path.
            let program = Word { text: name.to_owned(), ..Word::default() };
            operands::files(&[&[program], arguments].concat(), false)
        } else {
            operands::files(words, read_only != Some(false))
        };
        let hides_files = match program.text.as_str() {
            "cp" | "mv" => has_flags,
            "cd" if files.len() > 1 => {
                files.clear();
                true
            }
            _ => false,
        };
        let writes =
            WRITERS.contains(&program.text.as_str()) || files.iter().any(|it| !it.0.only_reads());
        let hazard = scripts::hazard(name, arguments);
        let history = History::of(program, has_late_paths, hazard.is_some());
        Self { read_only, is_edit, files, writes, hides_files, hazard, history }
    }
}

#[cfg(test)]
mod tests {
    use super::{operands, reach, read_only};

    #[test]
    fn every_row_can_be_found() {
        for table in [&operands::TABLE, &reach::TABLE, &read_only::TABLE] {
            assert!(table.text.is_ascii());
            assert!(table.rows().is_sorted_by(|a, b| a.0 < b.0));
            assert!(table.rows().iter().all(|(command, _)| table.get(command).is_some()));
        }
    }
}
