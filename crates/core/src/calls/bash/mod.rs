//! Calls of `Bash`.

mod check;
mod files;

pub use check::Check;

use super::{Context, Ground, Part, Ruling};
use crate::rules::Rule;
use crate::scenario::{List, RuleId};
use crate::specifiers::CommandPattern;
use crate::unknown::Unknown;

/// The `Bash(…)` rules that are in force, in the order in which they are searched.
#[derive(Debug, Default)]
pub struct CommandRules(Vec<(RuleId, List, CommandPattern)>);

impl CommandRules {
    pub fn add(&mut self, id: RuleId, rule: &Rule<'_>, pattern: &CommandPattern) {
        self.0.push((id, rule.place.list, pattern.clone()));
    }

    /// `whole` is the first rule on the whole tool, such as `Bash`.
    pub fn judge(
        &self,
        command: &str,
        whole: Option<(RuleId, List)>,
        _context: &Context<'_>,
    ) -> (Ruling, Vec<Part>) {
        let found = self.0.iter().find(|(.., pattern)| pattern.matches(command));
        let first = found.map(|(id, list, _)| (*id, *list)).into_iter().chain(whole).min();
        let ground = first.map_or(Ground::NoRule, |(_, list)| Ground::Rule(list));
        let ruling = Ruling::on(ground, first.map(|(id, _)| id))
            .or_else(Unknown::Unmodelled, Ground::ReadOnly)
            .or_else(Unknown::Unmodelled, Ground::Rule(List::Deny));
        let part =
            Part { span: 0..command.len(), text: command.to_owned(), ruling: ruling.clone() };
        (ruling, vec![part])
    }
}

/// Whether a hook's `if`, such as `Bash(git *)`, lets it fire. `None`: not known.
pub fn condition_holds(pattern: &CommandPattern, command: &str) -> Option<bool> {
    pattern.matches(command).then_some(true)
}
