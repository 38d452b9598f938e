//! Claude Code's own checks on a command.

use crate::message;
use crate::programs::Hazard;
use crate::shell::Obstacle;
use crate::words::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    Syntax(Obstacle),
    Program(Hazard),
    /// `eval`, `source`, `watch` and the like, or a wrapper with an unusual flag.
    StartsCommands,
    /// The program's name starts with `-`, or is not fixed.
    NoProgram,
    /// A line within a quoted argument starts with `#`.
    QuotedComment,
    /// It names a process's environment in `/proc`.
    Environment,
    /// It changes the file with Claude Code's sign-in tokens, or a folder that holds it.
    SignIn,
    Background,
    SeveralMoves,
    /// `cd` and `git` in one line.
    MoveAndGit,
    /// It would run with no rule in a line that is more plainly written. An allow rule will do.
    NotPlain,
}

impl Check {
    /// Whether it asks in `bypassPermissions` mode too.
    pub fn is_insistent(self) -> bool {
        matches!(self, Self::Program(hazard) if hazard.is_insistent())
    }

    pub fn message(self) -> Message {
        match self {
            Self::Syntax(obstacle) => obstacle.message(),
            Self::Program(hazard) => hazard.message(),
            Self::StartsCommands => message!("check.starts-commands"),
            Self::NoProgram => message!("check.no-program"),
            Self::QuotedComment => message!("check.quoted-comment"),
            Self::Environment => message!("check.environment"),
            Self::SignIn => message!("check.sign-in"),
            Self::Background => message!("check.background"),
            Self::SeveralMoves => message!("check.several-moves"),
            Self::MoveAndGit => message!("check.move-and-git"),
            Self::NotPlain => message!("check.not-plain"),
        }
    }
}
