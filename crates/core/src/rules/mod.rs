//! Permission rules: their syntax, and which of them match a tool.

mod index;
mod masked;
mod parameter;
mod rule;
pub(crate) mod validity;

pub use crate::text::{glob, syntax};
pub use parameter::Parameter;
pub(crate) use parameter::{CompiledInput, CompiledParameter};
pub use rule::{Dormant, Form, Ignored, Rule, matches_server_part, name_matches, whole_server};

use crate::naming::{ANY_TOOL, Key, SEPARATOR, builtins, split};
use crate::scenario::{Input, Layer, List, RuleId, Scenario, TiSlice, TiVec};
use crate::version::{Change, Version};
use index::Index;
use masked::MaskedRules;
use rustc_hash::FxHashMap;

/// A scenario's rules in the order in which they are searched. A rule's id is its position.
#[derive(Debug)]
pub struct RuleSet<'s> {
    rules: TiVec<RuleId, Rule<'s>>,
    index: Index<'s>,
    /// For each alias, its target and the ids of the rules that follow it there.
    aliased: Vec<(&'s str, Vec<RuleId>)>,
    parameters: FxHashMap<RuleId, CompiledParameter>,
    masked: MaskedRules<'s>,
    version: Version,
}

impl<'s> RuleSet<'s> {
    pub fn new(scenario: &'s Scenario) -> Self {
        let version = scenario.judged_version();
        let mut rules = TiVec::with_capacity(scenario.rules.count());
        // The SDK joins a list's entries before they are cut, so a parenthesis stays open.
        let mut is_open = false;
        for (place, entry) in scenario.rule_entries() {
            let is_cli = place.layer == Layer::Cli;
            is_open &= place.index > 0 && place.skill.is_none();
            for text in syntax::rules_in(entry, is_cli) {
                let mut rule = Rule::parse(text, place, scenario);
                if is_open {
                    rule.ignored = Some(Ignored::Swallowed);
                }
                is_open = is_cli && text.chars().fold(is_open, syntax::is_inside_after);
                rules.push(rule);
            }
        }
        rules.raw.chunk_by_mut(|one, next| one.place.is_beside(next.place)).for_each(leave_star);
        if voids_managed_allow(scenario, version) {
            let is_managed_allow = |rule: &&mut Rule<'_>| {
                (rule.place.layer, rule.place.list) == (Layer::Managed, List::Allow)
            };
            for rule in rules.iter_mut().filter(is_managed_allow) {
                rule.dormant.get_or_insert(Dormant::BrokenManagedList);
            }
        }
        let aliased = scenario.tool_aliases.iter().map(|(alias, target)| {
            let ids = rules.iter_enumerated().filter(|(_, it)| it.follows_alias(alias, version));
            (target.as_str(), ids.map(|(id, _)| id).collect())
        });
        let parameters = rules.iter_enumerated().filter_map(|(id, rule)| {
            let can_match = rule.is_judged()
                || scenario.tool_aliases.contains_key(builtins::current_name(rule.name));
            Some((id, can_match.then(|| rule.parameter(version))??.compiled(version)))
        });
        Self {
            aliased: aliased.collect(),
            index: Index::new(&rules),
            parameters: parameters.collect(),
            masked: MaskedRules::new(scenario, &rules.raw),
            rules,
            version,
        }
    }

    pub fn all(&self) -> &TiSlice<RuleId, Rule<'s>> {
        &self.rules
    }

    /// The names of the rules that are judged, in order.
    pub fn names(&self) -> impl Iterator<Item = &'s str> {
        self.rules.iter().filter(|rule| rule.is_judged()).map(|rule| rule.name)
    }

    /// The whole rules that have a star, in order.
    pub(crate) fn globs(&self) -> impl Iterator<Item = (RuleId, &Rule<'s>)> {
        self.index.starred().iter().filter_map(|id| Some((*id, self.get(*id)?)))
    }

    pub fn get(&self, id: RuleId) -> Option<&Rule<'s>> {
        self.rules.get(id)
    }

    /// The first rule in force that matches a call, aliases included. Within a list, rules on the
    /// whole tool come before those on a parameter.
    pub fn first(&self, key: &Key, input: Option<&Input>) -> Option<RuleId> {
        let is_in_force = |id: &RuleId| self.get(*id).is_some_and(Rule::is_in_force);
        let is_whole = |id: &RuleId| self.get(*id).is_some_and(|rule| rule.form == Form::Whole);
        let aliased = self.through_aliases(key).filter(is_in_force).filter(is_whole);
        let whole = aliased.chain(self.first_direct(key)).min();
        let on_parameter = input.and_then(|input| {
            let input = CompiledInput::new(input, self.version);
            let matching = self.parameters_on(key).filter(|(_, it)| it.matches(&input));
            matching.map(|(id, _)| id).filter(is_in_force).min()
        });
        whole
            .into_iter()
            .chain(on_parameter)
            .min_by_key(|id| self.get(*id).map(|rule| rule.place.list))
    }

    /// The first rule in force that matches every call, by the tool's own key.
    pub fn first_direct(&self, key: &Key) -> Option<RuleId> {
        let mut first = None;
        self.index.candidates(key, key.own(), |ids| {
            let mut earlier = ids.iter().take_while(|id| first.is_none_or(|first| **id < first));
            let found = earlier.find(|id| {
                self.get(**id).is_some_and(|it| it.is_in_force() && it.reaches(key, self.version))
            });
            first = found.copied().or(first);
        });
        first
    }

    /// The rules on a parameter of this tool, aliases included.
    fn parameters_on(&self, key: &Key) -> impl Iterator<Item = (RuleId, &CompiledParameter)> {
        let ids = self.index.with_parameter(key).iter().copied().chain(self.through_aliases(key));
        ids.filter_map(|id| Some((id, self.parameters.get(&id)?)))
    }

    /// Every rule whose name reaches the tool, in order. Some may not be in force.
    pub fn reaching(&self, key: &Key) -> Vec<RuleId> {
        let is_judged = |id: &RuleId| self.get(*id).is_some_and(Rule::is_judged);
        let mut ids: Vec<RuleId> = self.through_aliases(key).filter(is_judged).collect();
        ids.extend(self.index.with_parameter(key));
        self.index.candidates(key, key.own(), |bucket| {
            let reaches =
                |id: &&RuleId| self.get(**id).is_some_and(|it| it.reaches(key, self.version));
            ids.extend(bucket.iter().filter(reaches));
        });
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Visits ascending runs of ids that between them hold every rule which matches all that
    /// `narrow` does, and some others.
    pub fn like(&self, narrow: &Rule<'_>, mut visit: impl FnMut(&[RuleId])) {
        self.index.candidates(narrow.name, "", &mut visit);
        if narrow.form != Form::Whole {
            visit(self.index.with_parameter(narrow.text));
        }
        if let Some((_, None)) = split(narrow.name) {
            self.index.candidates(&[narrow.name, SEPARATOR, ANY_TOOL].concat(), "", visit);
        }
    }

    /// Whether one rule's name reaches the tool, by its key or through an alias.
    pub fn reaches(&self, id: RuleId, key: &Key) -> bool {
        self.get(id).is_some_and(|rule| {
            rule.reaches(key, self.version)
                || (rule.is_judged() && self.through_aliases(key).any(|aliased| aliased == id))
        })
    }

    fn through_aliases(&self, key: &Key) -> impl Iterator<Item = RuleId> {
        let targets = self.aliased.iter().filter(move |(target, _)| *target == &**key);
        targets.flat_map(|(_, ids)| ids.iter().copied())
    }
}

/// Claude Code cuts a skill's list that holds a bare `*` down to that, which approves nothing.
fn leave_star(list: &mut [Rule<'_>]) {
    let is_skills = |it: &Rule<'_>| it.place.skill.is_some() && it.place.list == List::Allow;
    if list.first().is_some_and(is_skills) && list.iter().any(|rule| rule.text == "*") {
        list.iter_mut().for_each(|rule| _ = rule.ignored.get_or_insert(Ignored::BesideStar));
    }
}

fn voids_managed_allow(scenario: &Scenario, version: Version) -> bool {
    let is_broken = |list: &[String]| {
        !list.is_empty() && !list.iter().any(|text| validity::is_valid(text, version))
    };
    let managed = &scenario.rules.managed;
    version.has(Change::BrokenManagedListVoidsAllow)
        && (is_broken(&managed.deny) || is_broken(&managed.ask))
}
