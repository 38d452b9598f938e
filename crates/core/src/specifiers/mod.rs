//! What stands in the parentheses of a rule on a built-in tool. Each kind can say whether it
//! matches, whether it covers another, and give a witness.

mod command;
mod domain;
mod name;
mod path;

pub(crate) use command::single_spaced;
pub use command::{CommandFlaw, CommandForm, CommandPattern};
pub use domain::DomainPattern;
pub use name::NamePattern;
pub use path::{Anchor, PathPattern};

use crate::naming::builtins;
use crate::rules::{Form, Rule, syntax};
use crate::scenario::{Call, Scenario};

/// What a tool or a command does to a file. It says whether `Read` or `Edit` rules bind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    Edit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Specifier {
    Command(CommandPattern),
    Path(Access, PathPattern),
    Domain(DomainPattern),
    Agent(NamePattern),
    Skill(NamePattern),
    /// Such as `Bash(run_in_background:true)`. [`Rule::parameter`] has it.
    Parameter,
    /// Claude Code skips the rule, or never consults it.
    Unused(Unused),
    /// Claude Code may consult it, and we do not know how.
    Unjudged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unused {
    /// The rule fails the checks of a settings file.
    Invalid,
    /// A path on `Write`, `Glob` or another tool that goes by `Read` or `Edit` rules.
    PathOnOtherTool(Access),
    /// A `WebFetch` rule without `domain:`.
    NoDomain,
    /// A parameter rule on the tool's main parameter, such as `Bash(command:rm *)`.
    MainParameter,
    /// The tool takes no specifier.
    ToolTakesNone,
    /// No built-in tool has this name.
    NoSuchTool,
}

impl Specifier {
    /// `None` for a rule on a whole tool, or on an MCP tool.
    pub fn of(rule: &Rule<'_>, scenario: &Scenario) -> Option<Self> {
        let content =
            syntax::name_and_content(rule.text).1.filter(|_| rule.form == Form::Specifier)?;
        let path = || PathPattern::parse(content, rule.place, &scenario.folders);
        Some(match builtins::current_name(rule.name) {
            "Bash" => Self::Command(CommandPattern::parse(content)),
            "Read" => Self::Path(Access::Read, path()),
            "Edit" => Self::Path(Access::Edit, path()),
            _ => Self::Unjudged,
        })
    }

    /// Whether it matches every call that `other` does. `None`: not known.
    pub fn covers(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::Command(wide), Self::Command(narrow)) => wide.covers(narrow),
            (Self::Path(one, wide), Self::Path(other, narrow)) if one == other => {
                wide.covers(narrow)
            }
            (Self::Domain(wide), Self::Domain(narrow)) => wide.covers(narrow),
            (Self::Agent(wide), Self::Agent(narrow)) | (Self::Skill(wide), Self::Skill(narrow)) => {
                wide.covers(narrow)
            }
            (Self::Parameter | Self::Unjudged, _) | (_, Self::Parameter | Self::Unjudged) => None,
            _ => Some(false),
        }
    }

    /// A call that it matches.
    pub fn witness(&self) -> Option<Call> {
        self.call_on(match self {
            Self::Command(pattern) => pattern.witness(),
            Self::Path(_, pattern) => pattern.witness(),
            Self::Domain(pattern) => pattern.witness(),
            Self::Agent(pattern) | Self::Skill(pattern) => pattern.witness(),
            Self::Parameter | Self::Unused(_) | Self::Unjudged => None,
        })
    }

    /// A call that looks as if it matched, and does not.
    pub fn near_miss(&self) -> Option<Call> {
        self.call_on(match self {
            Self::Command(pattern) => pattern.near_miss(),
            Self::Path(_, pattern) => pattern.near_miss(),
            Self::Domain(pattern) => pattern.near_miss(),
            Self::Agent(pattern) | Self::Skill(pattern) => pattern.near_miss(),
            Self::Parameter | Self::Unused(_) | Self::Unjudged => None,
        })
    }

    /// The tool that stands for all those which the specifier binds.
    pub fn tool(&self) -> Option<&'static str> {
        Some(match self {
            Self::Command(_) => "Bash",
            Self::Path(Access::Read, _) => "Read",
            Self::Path(Access::Edit, _) => "Edit",
            Self::Domain(_) => "WebFetch",
            Self::Agent(_) => "Agent",
            Self::Skill(_) => "Skill",
            Self::Parameter | Self::Unused(_) | Self::Unjudged => return None,
        })
    }

    fn call_on(&self, text: Option<String>) -> Option<Call> {
        Some(Call::of(self.tool()?, &text?))
    }
}
