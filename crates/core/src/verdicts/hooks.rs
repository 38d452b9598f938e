//! Which hooks fire for a tool.

use super::regex::{Regex, Unusable};
use crate::naming::{builtins, is_kept};
use crate::rules::glob;
use crate::rules::syntax::name_and_content;
use crate::scenario::{Hook, HookId, Scenario, TiVec, is_masked};
use crate::text::masked::{as_glob, widened_regex};
use std::cell::Cell;

/// Steps for one matcher on one name.
const STEPS_PER_NAME: usize = 200_000;
/// What one matcher may spend on an average name, in a scenario with many.
const STEPS_ON_AVERAGE: usize = 500;
/// The least and the most steps for all the matchers of one evaluation, shared out evenly.
const STEPS_IN_ALL: (usize, usize) = (10_000_000, 100_000_000);
/// Steps to rule a name out for a masked matcher.
const STEPS_IF_MASKED: usize = 2_000;
/// A matcher that was stopped this often is not tried again.
const MOST_STOPS: usize = 2;

/// Whether a hook's `if` holds. `None`: not known.
type Holds<'a> = &'a dyn Fn(&str) -> Option<bool>;

#[derive(Debug)]
pub struct Matcher<'s> {
    pub kind: MatcherKind<'s>,
    /// A name can match only if it has all the pairs in one of these.
    needs: Vec<u128>,
    steps: Cell<usize>,
    stops: Cell<usize>,
}

/// How Claude Code reads a matcher.
#[derive(Debug)]
pub enum MatcherKind<'s> {
    Everything,
    Names(Vec<&'s str>),
    Regex(Regex),
    /// Not a valid regular expression, so it never fires.
    Invalid,
    /// A regular expression that we cannot run.
    Undecided,
}

/// One bit for each pair of neighbouring bytes. It rules out most matchers without running them.
fn pairs(text: &str) -> u128 {
    let pairs =
        text.bytes().zip(text.bytes().skip(1)).filter(|pair| pair.0 != b' ' && pair.1 != b' ');
    pairs.fold(0, |bits, (first, second)| {
        bits | 1 << (first.wrapping_mul(37).wrapping_add(second) % 128)
    })
}

impl<'s> Matcher<'s> {
    pub fn new(text: &'s str) -> Self {
        let kind = if matches!(text, "" | "*") {
            MatcherKind::Everything
        } else if text.chars().all(|it| is_kept(it) || matches!(it, ' ' | ',' | '|')) {
            MatcherKind::Names(
                text.split(['|', ',']).map(str::trim).filter(|it| !it.is_empty()).collect(),
            )
        } else {
            match Regex::new(text) {
                Ok(regex) => MatcherKind::Regex(regex),
                Err(Unusable::Invalid) => MatcherKind::Invalid,
                Err(Unusable::Undecided) => MatcherKind::Undecided,
            }
        };
        let needs = match &kind {
            MatcherKind::Names(names) => {
                names.iter().map(|it| pairs(builtins::current_name(it))).collect()
            }
            MatcherKind::Regex(regex) => regex.literals().map(|it| pairs(&it)).collect(),
            _ => vec![0],
        };
        Self { kind, needs, steps: Cell::new(STEPS_IN_ALL.0), stops: Cell::new(0) }
    }

    /// `None` where the matcher was stopped before it had an answer.
    pub fn matches(&self, name: &str) -> Option<bool> {
        self.matches_with(name, pairs(name))
    }

    fn could_match(&self, has: u128) -> bool {
        self.needs.iter().any(|needs| needs & !has == 0)
    }

    fn matches_with(&self, name: &str, has: u128) -> Option<bool> {
        match &self.kind {
            _ if !self.could_match(has) => Some(false),
            MatcherKind::Everything => Some(true),
            MatcherKind::Names(names) => {
                Some(names.iter().any(|it| builtins::current_name(it) == name))
            }
            MatcherKind::Invalid => Some(false),
            MatcherKind::Undecided => None,
            MatcherKind::Regex(_) if self.stops.get() >= MOST_STOPS => None,
            MatcherKind::Regex(regex) => {
                let allowed = self.steps.get().min(STEPS_PER_NAME);
                let budget = Cell::new(allowed);
                let answer = regex.test(name, &budget);
                self.steps.set(self.steps.get() - (allowed - budget.get()));
                self.stops.set(self.stops.get() + usize::from(answer.is_none()));
                answer
            }
        }
    }

    pub fn was_stopped(&self) -> bool {
        self.stops.get() > 0 || matches!(self.kind, MatcherKind::Undecided)
    }
}

#[derive(Debug)]
pub struct Hooks<'s> {
    scenario: &'s Scenario,
    pub matchers: TiVec<HookId, Matcher<'s>>,
    /// The hooks of tool events in files that count, each with the pairs that any match needs.
    active: Vec<(HookId, u128)>,
    /// Those of them that are masked, each with what its matcher could match. `None`: any name.
    masked: Vec<(HookId, Option<Regex>)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Firing {
    pub fired: Vec<HookId>,
    /// Their matchers were stopped, so they may fire or not.
    pub stopped: Vec<HookId>,
    /// Their masked text decides whether they fire. `fired` goes by what is left of it.
    pub masked: Vec<HookId>,
}

impl<'s> Hooks<'s> {
    pub fn new(scenario: &'s Scenario) -> Self {
        let is_active = |hook: &Hook| hook.is_tool_event() && scenario.runs(hook);
        let hooks = scenario.hooks.iter();
        let matchers: TiVec<_, _> = hooks
            .clone()
            .map(|hook| Matcher::new(hook.matcher.as_deref().unwrap_or_default()))
            .collect();
        let regexes = matchers.iter().filter(|it| matches!(it.kind, MatcherKind::Regex(_))).count();
        let listed: usize = scenario.servers.iter().map(|it| it.listed_tools().len()).sum();
        let steps = (regexes * (listed + scenario.rules.count()))
            .saturating_mul(STEPS_ON_AVERAGE)
            .clamp(STEPS_IN_ALL.0, STEPS_IN_ALL.1);
        matchers.iter().for_each(|matcher| matcher.steps.set(steps / regexes.max(1)));
        let active = scenario
            .hooks
            .iter_enumerated()
            .zip(&matchers)
            .filter(|((_, hook), _)| is_active(hook));
        let common =
            |matcher: &Matcher<'_>| matcher.needs.iter().fold(u128::MAX, |all, it| all & it);
        let active = active.map(|((index, _), matcher)| (index, common(matcher))).collect();
        let masked =
            scenario.hooks.iter_enumerated().filter(|(_, it)| is_active(it) && it.is_masked());
        let reach = |hook: &Hook| {
            Regex::new(&widened_regex(hook.matcher.as_deref().filter(|it| is_masked(it))?)?).ok()
        };
        let masked = masked.map(|(id, hook)| (id, reach(hook))).collect();
        Self { scenario, matchers, active, masked }
    }

    pub fn firing(&self, shown: &str) -> Firing {
        self.firing_if(shown, &|condition| Some(condition_holds(condition, shown)))
    }

    pub(super) fn firing_if(&self, shown: &str, holds: Holds<'_>) -> Firing {
        let mut firing = Firing::default();
        if self.active.is_empty() {
            return firing;
        }
        let names = self.names_of(shown);
        let has = names.iter().fold(0, |all, (_, has)| all | has);
        for &(index, _) in self.active.iter().filter(|(_, needs)| needs & !has == 0) {
            match self.fires_for(index, holds, &names) {
                Some(true) => firing.fired.push(index),
                None => firing.stopped.push(index),
                Some(false) => {}
            }
        }
        let masked = self
            .masked
            .iter()
            .filter(|(id, reach)| self.could_fire(*id, reach.as_ref(), shown, holds, &names));
        firing.masked = masked.map(|(id, _)| *id).collect();
        firing
    }

    fn could_fire(
        &self,
        id: HookId,
        reach: Option<&Regex>,
        shown: &str,
        holds: Holds<'_>,
        names: &[(&str, u128)],
    ) -> bool {
        let Some((hook, matcher)) = self.scenario.hooks.get(id).zip(self.matchers.get(id)) else {
            return false;
        };
        let could_hold = |condition: &str| match name_and_content(condition) {
            (name, _) if is_masked(name) => glob::matches(&as_glob(name), shown),
            (name, Some("…")) => condition_holds(name, shown),
            _ => holds(condition) != Some(false),
        };
        let could_match =
            |(name, has): &(&str, u128)| match hook.matcher.as_deref().is_some_and(is_masked) {
                true => {
                    reach.is_none_or(|it| it.test(name, &Cell::new(STEPS_IF_MASKED)) != Some(false))
                }
                false => matcher.matches_with(name, *has) != Some(false),
            };
        hook.condition.as_deref().is_none_or(could_hold) && names.iter().any(could_match)
    }

    pub fn fires(&self, index: HookId, shown: &str) -> Option<bool> {
        self.fires_for(index, &|it| Some(condition_holds(it, shown)), &self.names_of(shown))
    }

    /// A matcher is tried on the shown name, and on each alias that points at it.
    fn names_of<'a>(&'a self, shown: &'a str) -> Vec<(&'a str, u128)> {
        let mut names = vec![(shown, pairs(shown))];
        for older in builtins::older_names(shown) {
            names.push((older, pairs(older)));
        }
        for (alias, _) in self.scenario.tool_aliases.iter().filter(|(_, target)| *target == shown) {
            names.push((alias, pairs(alias)));
        }
        names
    }

    fn fires_for(&self, index: HookId, holds: Holds<'_>, names: &[(&str, u128)]) -> Option<bool> {
        let condition = self.scenario.hooks.get(index)?.condition.as_deref();
        let holds = condition.map_or(Some(true), holds);
        if holds == Some(false) {
            return Some(false);
        }
        let matcher = self.matchers.get(index)?;
        let mut answer = Some(false);
        for (name, has) in names {
            match matcher.matches_with(name, *has) {
                Some(true) => return holds,
                None => answer = None,
                Some(false) => {}
            }
        }
        answer
    }
}

/// Whether a hook's `if` lets it fire for the MCP tool with this shown name.
pub fn condition_holds(condition: &str, shown: &str) -> bool {
    let (name, content) = name_and_content(condition);
    condition.is_empty()
        || (matches!(content, None | Some("" | "*"))
            && builtins::current_name(name) == builtins::current_name(shown))
}
