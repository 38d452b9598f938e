//! What makes Claude Code ask about a program's arguments, despite an allow rule.

use crate::message;
use crate::words::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hazard {
    /// Such as `find -exec`, or `system()` in an awk program.
    RunsCommands,
    /// A flag, a script or a wildcard hides which files the command uses.
    UncheckedFiles,
    /// It removes the home, a working directory or a top-level folder.
    DangerousRemoval,
    /// A redirection writes a file that no `Edit` rule allows.
    WritesFile,
    /// After a `cd`, it is not certain where a path leads.
    AfterCd,
}

impl Hazard {
    /// Whether it asks in `bypassPermissions` mode too.
    pub fn is_insistent(self) -> bool {
        self == Self::DangerousRemoval
    }

    pub fn message(self) -> Message {
        match self {
            Self::RunsCommands => message!("hazard.runs-commands"),
            Self::UncheckedFiles => message!("hazard.unchecked-files"),
            Self::DangerousRemoval => message!("hazard.dangerous-removal"),
            Self::WritesFile => message!("hazard.writes-file"),
            Self::AfterCd => message!("hazard.after-cd"),
        }
    }
}
