//! Calls of built-in tools, held against rules and against each tool's own checks.

pub mod bash;
mod files;
mod ruling;

pub use files::FileRules;
pub use ruling::{Ground, Part, Ruling};

use crate::naming::builtins;
use crate::rules::RuleSet;
use crate::scenario::{Call, Folders, Input, List, Mode, RuleId, Scenario, TiVec};
use crate::specifiers::Specifier;
use crate::unknown::Unknown;
use crate::version::Version;
use bash::CommandRules;

/// A call of a built-in tool.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub tool: &'a str,
    pub input: &'a Input,
    /// The shell's current folder. `None`: the project.
    pub folder: Option<&'a str>,
}

impl<'a> From<&'a Call> for Subject<'a> {
    fn from(call: &'a Call) -> Self {
        Self { tool: builtins::current_name(&call.name), input: &call.input, folder: None }
    }
}

impl<'a> Subject<'a> {
    /// Its command, path, URL or name.
    pub fn text(self) -> Option<&'a str> {
        self.input.get(Call::main_parameter(self.tool)?)?.as_str()
    }
}

/// The circumstances of one call.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub version: Version,
    pub mode: Mode,
    pub folders: &'a Folders,
    /// The current folder.
    pub folder: &'a str,
    pub files: &'a FileRules,
}

/// A scenario's rules on built-in tools, parsed once and sorted by kind.
#[derive(Debug)]
pub struct CallRules {
    specifiers: TiVec<RuleId, Option<Specifier>>,
    pub commands: CommandRules,
    pub files: FileRules,
}

impl CallRules {
    pub fn new(scenario: &Scenario, rules: &RuleSet<'_>) -> Self {
        let specifiers: TiVec<RuleId, _> =
            rules.all().iter().map(|rule| Specifier::of(rule, scenario)).collect();
        let (mut commands, mut files) = (CommandRules::default(), FileRules::new(scenario));
        let all = rules.all().iter_enumerated().zip(&specifiers);
        for ((id, rule), specifier) in all.filter(|((_, rule), _)| rule.is_in_force()) {
            match specifier {
                Some(Specifier::Command(pattern)) => commands.add(id, rule, pattern),
                Some(Specifier::Path(access, pattern)) => files.add(id, rule, *access, pattern),
                _ => {}
            }
        }
        Self { specifiers, commands, files }
    }

    /// `None` for a rule on a whole tool, or on an MCP tool.
    pub fn specifier(&self, id: RuleId) -> Option<&Specifier> {
        self.specifiers.get(id)?.as_ref()
    }

    pub fn judge(
        &self,
        subject: Subject<'_>,
        whole: Option<(RuleId, List)>,
        context: &Context<'_>,
    ) -> (Ruling, Vec<Part>) {
        match subject.tool {
            "Bash" => self.commands.judge(subject.text().unwrap_or_default(), whole, context),
            _ => {
                let ruling = Ruling::on(Ground::PreApproved, whole.map(|it| it.0));
                (ruling.or_else(Unknown::Unmodelled, Ground::Rule(List::Deny)), Vec::new())
            }
        }
    }
}
