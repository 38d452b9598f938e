//! An allow rule never outranks an ask or a deny, but it can open a way round one: beside a denied
//! `git commit --amend *`, an allowed `git commit *` runs `git commit -a --amend`.

use super::families::{Family, Kind};
use rulescope_core::scenario::List;
use rulescope_core::specifiers::{Specifier, Unused};
use rulescope_core::verdicts::Judge;

#[derive(Default)]
pub(super) struct Restrictions {
    /// What the restricted commands start with, sorted.
    commands: Vec<String>,
    /// The kinds for which the user wrote a restriction that Claude Code never consults. Only the
    /// prompt guards those calls.
    ineffective: Vec<Kind>,
}

impl Restrictions {
    pub fn new(judge: &Judge<'_>) -> Self {
        let mut restrictions = Self::default();
        let rules = judge.rules.all().iter_enumerated();
        for (id, _) in rules.filter(|(_, rule)| rule.place.list != List::Allow) {
            match judge.call_rules().specifier(id) {
                Some(Specifier::Command(pattern)) => {
                    let start = pattern.head().trim_end();
                    restrictions.commands.extend((!start.is_empty()).then(|| start.to_owned()));
                }
                Some(Specifier::Unused(unused)) => restrictions.ineffective.extend(match unused {
                    Unused::PathOnOtherTool(access) => Some(Kind::Files(*access)),
                    Unused::NoDomain => Some(Kind::Host),
                    _ => None,
                }),
                _ => {}
            }
        }
        restrictions.commands.sort_unstable();
        restrictions
    }

    /// Whether the family's rule could let through what an ask or a deny is meant to stop.
    pub fn forbid(&self, family: &Family) -> bool {
        let next = self.commands.get(self.commands.partition_point(|it| *it < family.stem));
        let is_near = next.is_some_and(|command| command.starts_with(&family.stem));
        self.ineffective.contains(&family.kind) || (family.takes_arguments() && is_near)
    }
}
