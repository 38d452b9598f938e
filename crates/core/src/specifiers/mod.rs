//! What stands in the parentheses of a rule on a built-in tool. Each kind can say whether it
//! matches, whether it covers another, and give a witness.

mod command;
mod domain;
mod gitignore;
mod name;
mod path;

pub(crate) use command::single_spaced;
pub use command::{CommandFlaw, CommandForm, CommandPattern};
pub use domain::DomainPattern;
pub use name::NamePattern;
pub use path::{Anchor, PathPattern};

use crate::naming::builtins;
use crate::rules::{Form, Parameter, Rule, syntax, validity};
use crate::scenario::{Call, Layer, List, Scenario, is_masked};
use crate::text::is_among;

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
    /// Such as `Bash(run_in_background:true)`. [`Rule::parameter`] has it. One that ends in `:*`
    /// is a [`Self::Command`] as well as this.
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
    /// An ask rule on the name of an agent or a skill.
    AskOnName,
    /// The tool takes no specifier.
    ToolTakesNone,
    /// No built-in tool has this name.
    NoSuchTool,
}

/// The parameters that a rule can test, for the tools whose specifiers may hold a colon too.
const PARAMETERS: &[(&str, &str)] = &[
    ("Bash", "timeout description run_in_background dangerouslyDisableSandbox"),
    ("Read", "offset limit pages"),
    ("Edit", "old_string new_string replace_all"),
    ("Write", "content"),
    ("NotebookEdit", "cell_id new_source cell_type edit_mode"),
    ("Grep", "pattern glob type output_mode context head_limit offset multiline -A -B -C -i -n -o"),
    ("Glob", "pattern"),
    ("WebFetch", "prompt"),
    (
        "Agent",
        "subagent_type description prompt model run_in_background isolation name mode team_name",
    ),
    ("Skill", "skill args"),
    ("PowerShell", ""),
];

fn is_main_parameter(tool: &str, name: &str) -> bool {
    !matches!(tool, "Agent" | "Skill") && Call::main_parameter(tool) == Some(name)
}

fn is_accepted(rule: &Rule<'_>, scenario: &Scenario) -> bool {
    rule.place.layer == Layer::Cli || validity::is_valid(rule.text, scenario.judged_version())
}

impl Specifier {
    /// `None` for a rule on a whole tool, or on an MCP tool.
    pub fn of(rule: &Rule<'_>, scenario: &Scenario) -> Option<Self> {
        let content =
            syntax::name_and_content(rule.text).1.filter(|_| rule.form == Form::Specifier)?;
        let (tool, list) = (builtins::current_name(rule.name), rule.place.list);
        if !builtins::is_known(tool) {
            return Some(Self::Unused(Unused::NoSuchTool));
        }
        if !is_accepted(rule, scenario) {
            let is_url = tool == "WebFetch";
            return Some(Self::Unused(if is_url { Unused::NoDomain } else { Unused::Invalid }));
        }
        let parameter = Parameter::parse(content);
        if parameter.is_some_and(|it| is_main_parameter(tool, it.name) && it.pattern != "*") {
            return Some(Self::Unused(Unused::MainParameter));
        }
        let is_on_parameter = Self::parameter_of(rule, scenario).is_some();
        let path = || PathPattern::parse(content, rule.place, scenario);
        Some(match tool {
            "Bash" if !is_on_parameter || content.ends_with(":*") => {
                Self::Command(CommandPattern::parse(content))
            }
            "PowerShell" => Self::Unjudged,
            _ if is_on_parameter => Self::Parameter,
            "Read" => Self::Path(Access::Read, path()),
            "Edit" => Self::Path(Access::Edit, path()),
            "Grep" | "Glob" => Self::Unused(Unused::PathOnOtherTool(Access::Read)),
            "Write" | "NotebookEdit" | "MultiEdit" => {
                Self::Unused(Unused::PathOnOtherTool(Access::Edit))
            }
            "WebFetch" if content == "…" => Self::Domain(DomainPattern(content.to_owned())),
            "WebFetch" => {
                DomainPattern::parse(content).map_or(Self::Unused(Unused::NoDomain), Self::Domain)
            }
            "Agent" | "Skill" if list == List::Ask && !is_masked(content) => {
                Self::Unused(Unused::AskOnName)
            }
            "Agent" => Self::Agent(NamePattern::agent(content)),
            "Skill" => Self::Skill(NamePattern::skill(content)),
            "WebSearch" | "LS" | "NotebookRead" => Self::Unused(Unused::ToolTakesNone),
            _ => Self::Unjudged,
        })
    }

    /// The parameter that a deny or ask rule on a built-in tool tests.
    pub fn parameter_of<'s>(rule: &Rule<'s>, scenario: &Scenario) -> Option<Parameter<'s>> {
        let tool = builtins::current_name(rule.name);
        let parameter = Parameter::parse(syntax::name_and_content(rule.text).1?)?;
        let listed = PARAMETERS.iter().find(|(name, _)| *name == tool);
        let exists = listed.is_none_or(|(_, names)| is_among(names, parameter.name));
        let counts = rule.place.list != List::Allow
            && builtins::is_known(tool)
            && is_accepted(rule, scenario);
        (exists && counts).then_some(parameter)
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
