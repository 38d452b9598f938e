//! An allow rule never outranks an ask or a deny, but it can open a way round one: beside a denied
//! `git commit --amend *`, an allowed `git commit *` runs `git commit -a --amend`.

use super::families::{Family, Kind};
use crate::routine::starts;
use rulescope_core::scenario::List;
use rulescope_core::specifiers::{Access, CommandForm, PathPattern, Specifier, Unused};
use rulescope_core::verdicts::Judge;

pub(super) struct Restrictions<'a> {
    judge: &'a Judge<'a>,
    /// What the restricted commands start with, sorted, and whether a star stands for what follows.
    commands: Vec<(&'a str, bool)>,
    /// The paths of the ask rules.
    paths: Vec<(Access, &'a PathPattern)>,
    /// The kinds for which the user wrote a restriction that Claude Code never consults. Only the
    /// prompt guards those calls.
    ineffective: Vec<Kind>,
}

impl<'a> Restrictions<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        let (mut commands, mut paths, mut ineffective) = (Vec::new(), Vec::new(), Vec::new());
        let rules = judge.rules.all().iter_enumerated();
        for (id, rule) in rules.filter(|(_, rule)| rule.place.list != List::Allow) {
            match judge.call_rules().specifier(id) {
                Some(Specifier::Command(it)) => {
                    commands.push((it.head().trim_end(), it.form() == CommandForm::Wildcard))
                }
                Some(Specifier::Path(access, it)) if rule.place.list == List::Ask => {
                    paths.push((*access, it))
                }
                Some(Specifier::Unused(Unused::PathOnOtherTool(access))) => {
                    ineffective.push(Kind::Files(*access))
                }
                Some(Specifier::Unused(Unused::NoDomain)) => ineffective.push(Kind::Host),
                _ => {}
            }
        }
        commands.sort_unstable();
        Self { judge, commands, paths, ineffective }
    }

    /// Whether the family's rule could let through what an ask or a deny is meant to stop.
    pub fn forbid(&self, family: &Family) -> bool {
        self.ineffective.contains(&family.kind)
            || match family.kind {
                Kind::Files(access) => {
                    self.guard_files_in(&family.folder(&self.judge.scenario.folders), access)
                }
                _ => family.takes_arguments() && self.guard_arguments_of(&family.stem),
            }
    }

    /// For `git commit`, both `git commit --amend` and `git * --amend` do.
    fn guard_arguments_of(&self, stem: &str) -> bool {
        let next = self.commands.get(self.commands.partition_point(|(start, _)| *start < stem));
        next.is_some_and(|(start, _)| start.starts_with(stem))
            || starts(stem, ' ').any(|start| self.commands.binary_search(&(start, true)).is_ok())
    }

    /// An allow rule on a path binds commands. An ask rule does not, nor does one on a whole tool.
    fn guard_files_in(&self, folder: &str, access: Access) -> bool {
        let whole =
            self.judge.call_rules().whole(if access == Access::Read { "Read" } else { "Edit" });
        whole.is_some_and(|(_, list)| list != List::Allow)
            || self.paths.iter().any(|(own, it)| *own == access && may_match_in(it, folder))
    }
}

/// Moves each ending of a path that the pattern matches into the folder.
fn may_match_in(pattern: &PathPattern, folder: &str) -> bool {
    let Some(path) = pattern.witness() else { return !pattern.is_known() };
    let mut endings = path.match_indices('/').filter_map(|(start, _)| path.get(start..));
    endings.any(|ending| pattern.matches(&[folder, ending].concat()))
}
