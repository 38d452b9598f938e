//! What keeps Claude Code from holding a line's commands against allow rules.

use crate::message;
use crate::words::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    Unparsed,
    TooLong,
    /// Its value is not known, and could be a flag or a path.
    Variable,
    Substitution,
    /// `{a,b}`, or a quote after `{`.
    Braces,
    /// A function, `case`, `{ …; }` or `(( … ))`.
    Construct,
    /// A backslash before a space, `$'…'` or an invisible space.
    Escape,
    /// `=word`, `~[` or `<1-2>`.
    Zsh,
    HereDocument,
    Redirection,
    /// It sets a variable such as `PATH`.
    Assignment,
    /// It uses a variable to which it gave a value itself.
    OwnVariable,
    Subshell,
    /// A pipe inside a loop, a condition or a substitution.
    NestedPipe,
    /// A pipe next to a backslash that continues the line.
    ContinuedPipe,
}

impl Obstacle {
    /// Whether Claude Code gives up on the line's words, and so checks none of its files.
    pub fn is_opaque(self) -> bool {
        !self.is_structural() && !matches!(self, Self::Assignment | Self::OwnVariable)
    }

    /// Whether it asks even where an exact rule names the whole line.
    pub fn is_structural(self) -> bool {
        matches!(self, Self::Subshell | Self::NestedPipe | Self::ContinuedPipe)
    }

    pub fn message(self) -> Message {
        match self {
            Self::Unparsed => message!("check.unparsed"),
            Self::TooLong => message!("check.too-long"),
            Self::Variable => message!("check.variable"),
            Self::Substitution => message!("check.substitution"),
            Self::Braces => message!("check.braces"),
            Self::Construct => message!("check.construct"),
            Self::Escape => message!("check.escape"),
            Self::Zsh => message!("check.zsh"),
            Self::HereDocument => message!("check.here-document"),
            Self::Redirection => message!("check.redirection"),
            Self::Assignment => message!("check.assignment"),
            Self::OwnVariable => message!("check.own-variable"),
            Self::Subshell => message!("check.subshell"),
            Self::NestedPipe => message!("check.nested-pipe"),
            Self::ContinuedPipe => message!("check.continued-pipe"),
        }
    }
}
