//! The answer, and its label.

use rulescope_core::message;
use rulescope_core::specifiers::{Access, Specifier};
use rulescope_core::words::Message;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guarded {
    /// Known MCP tools, built-in tools, and whether there may be more. Never none of the three.
    Tools {
        count: usize,
        builtins: Vec<&'static str>,
        unlisted: bool,
    },
    /// A rule on a parameter, or a hook with an `if`.
    SomeCalls,
    Commands,
    Files(Access),
    Hosts,
    Subagent,
    Skill,
    /// Claude Code never consults its specifier.
    Unused,
    /// Claude Code may consult its specifier, and we do not know how.
    Unjudged,
    /// It matches, but an earlier rule always decides.
    Outranked,
    NotInForce,
    /// A hook whose matcher is not tried on tools.
    OtherEvent,
    /// It is masked, its matcher was stopped, or it may name a built-in that we do not know.
    NotKnown,
    Nothing,
}

impl Guarded {
    pub(super) fn tools(count: usize, builtins: Vec<&'static str>, unlisted: bool) -> Option<Self> {
        let is_any = count > 0 || !builtins.is_empty() || unlisted;
        is_any.then_some(Self::Tools { count, builtins, unlisted })
    }

    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Outranked | Self::NotInForce | Self::Unused | Self::Nothing)
    }

    pub fn label(&self) -> Message {
        match self {
            Self::Tools { count, builtins, unlisted } => {
                match (builtins.first(), count + builtins.len(), unlisted) {
                    (_, 0, _) => message!("guards.unlisted"),
                    (_, count, true) => message!("guards.tools-and-more", count),
                    (Some(&name), 1, _) => message!("guards.builtin", name),
                    (Some(&name), all @ ..=3, _) => {
                        message!("guards.builtin-and-more", name, count = all - 1)
                    }
                    (_, count, _) => message!("summary.tools", count),
                }
            }
            Self::SomeCalls => message!("guards.some-calls"),
            Self::Commands => message!("guards.commands"),
            Self::Files(Access::Read) => message!("guards.reads"),
            Self::Files(Access::Edit) => message!("guards.edits"),
            Self::Hosts => message!("guards.hosts"),
            Self::Subagent => message!("guards.subagent"),
            Self::Skill => message!("guards.skill"),
            Self::Unused => message!("guards.unused"),
            Self::Unjudged => message!("guards.unjudged"),
            Self::Outranked => message!("guards.outranked"),
            Self::NotInForce => message!("guards.not-in-force"),
            Self::OtherEvent => message!("guards.other-event"),
            Self::NotKnown => message!("guards.not-known"),
            Self::Nothing => message!("summary.tools", count = 0_usize),
        }
    }
}

impl From<&Specifier> for Guarded {
    fn from(specifier: &Specifier) -> Self {
        match specifier {
            Specifier::Command(_) => Self::Commands,
            Specifier::Path(access, _) => Self::Files(*access),
            Specifier::Domain(_) => Self::Hosts,
            Specifier::Agent(_) => Self::Subagent,
            Specifier::Skill(_) => Self::Skill,
            Specifier::Parameter => Self::SomeCalls,
            Specifier::Unused(_) => Self::Unused,
            Specifier::Unjudged => Self::Unjudged,
        }
    }
}
