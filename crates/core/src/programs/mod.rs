//! What Claude Code makes of one simple command, from its words alone.

mod flags;
mod hazard;
mod history;
mod operands;
mod reach;
mod read_only;
mod scripts;
mod sed;
mod shape;
mod table;

pub use hazard::Hazard;
pub use history::{History, Since};
pub use operands::{Action, Paths};
pub use reach::{code_runners, runs_any_code};

use crate::shell::{Word, basename};
use sed::Sed;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Whether it runs with no rule. `None`: not known.
    pub read_only: Option<bool>,
    /// Whether `acceptEdits` mode approves it. `None`: not known.
    pub is_edit: Option<bool>,
    pub paths: Paths,
    /// A rule that names this very command sets it aside.
    pub hazard: Option<Hazard>,
    pub history: History,
}

impl Usage {
    /// `words` start with the program, after any variables and wrappers.
    pub fn of(words: &[Word]) -> Self {
        let Some((program, arguments)) = words.split_first() else { return Self::default() };
        let name = basename(&program.text);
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
        let mut paths = operands::paths(words, name, read_only != Some(false));
        // Their hazards are known only where their arguments are.
        paths.are_unusual |= matches!(name, "jq" | "stat" | "test") && read_only.is_none();
        let hazard = scripts::hazard(name, arguments);
        let history = History::of(program, paths.are_late, hazard.is_some());
        Self { read_only, is_edit, paths, hazard, history }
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
