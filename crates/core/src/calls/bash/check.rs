//! Claude Code's own checks on a command.

use crate::message;
use crate::programs::Hazard;
use crate::words::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    Unparsed,
    Program(Hazard),
}

impl Check {
    /// Whether it asks in `bypassPermissions` mode too.
    pub fn is_insistent(self) -> bool {
        matches!(self, Self::Program(hazard) if hazard.is_insistent())
    }

    pub fn message(self) -> Message {
        match self {
            Self::Unparsed => message!("check.unparsed"),
            Self::Program(hazard) => hazard.message(),
        }
    }
}
