//! Claude Code's own checks on a command.

use crate::message;
use crate::words::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    Unparsed,
}

impl Check {
    /// Whether it asks in `bypassPermissions` mode too.
    pub fn is_insistent(self) -> bool {
        false
    }

    pub fn message(self) -> Message {
        match self {
            Self::Unparsed => message!("check.unparsed"),
        }
    }
}
