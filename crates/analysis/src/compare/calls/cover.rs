//! Whether the rules of one side do all that a rule of the other side does.

use crate::compare::patterns::{Budget, ByHead};
use rulescope_core::naming::{PREFIX, builtins};
use rulescope_core::rules::{Parameter, Rule, syntax};
use rulescope_core::scenario::{Layer, List, is_masked};
use rulescope_core::specifiers::{Anchor, CommandForm, CommandPattern, Specifier};
use rulescope_core::verdicts::Judge;
use rulescope_core::version::Change;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// What holding one pattern against another is counted as.
const STEPS_TO_COVER: usize = 30;

/// A rule in force, for one built-in tool that it names.
pub struct CallRule<'a> {
    pub rule: &'a Rule<'a>,
    pub tool: &'a str,
    /// `None` for a rule on the whole tool.
    pub specifier: Option<&'a Specifier>,
    /// `Bash(timeout:*)` tests one, and is a command's pattern too.
    pub parameter: Option<Parameter<'a>>,
}

impl<'a> CallRule<'a> {
    pub fn list(&self) -> List {
        self.rule.place.list
    }

    pub fn content(&self) -> &'a str {
        self.specifier.and(syntax::name_and_content(self.rule.text).1).unwrap_or_default()
    }

    pub fn is_path(&self) -> bool {
        matches!(self.specifier, Some(Specifier::Path(..)))
    }

    pub fn is_negated(&self) -> bool {
        matches!(self.specifier, Some(Specifier::Path(_, path)) if path.is_negated)
    }

    pub fn command(&self) -> Option<&'a CommandPattern> {
        match self.specifier {
            Some(Specifier::Command(pattern)) => Some(pattern),
            _ => None,
        }
    }

    pub fn is_exact_command(&self) -> bool {
        self.command().is_some_and(|it| it.form() == CommandForm::Exact)
    }

    /// Whether both match the same calls, as far as their texts show.
    pub fn is_same(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.rule.place.layer);
        // One slash starts at the folder of the rule's own file.
        let is_anchored = self.content().starts_with('/') && !self.content().starts_with("//");
        (self.tool, self.specifier, self.parameter)
            == (other.tool, other.specifier, other.parameter)
            && (self.specifier != Some(&Specifier::Unjudged)
                || (self.content() == other.content() && (!is_anchored || own == others)))
    }

    /// A settings file that denies all reading denies editing too.
    fn bars_edits(&self) -> bool {
        (self.tool, self.specifier, self.list()) == ("Read", None, List::Deny)
            && self.rule.place.layer != Layer::Cli
    }

    fn covers(&self, narrow: &Self, has_sandbox: bool) -> bool {
        match (self.specifier, narrow.specifier) {
            _ if self.tool != narrow.tool || self.is_negated() => false,
            _ if narrow.bars_edits() => self.bars_edits(),
            _ if self.is_same(narrow) => true,
            // A path binds other tools and commands too, and a rule on the whole tool does not.
            (None, _) if matches!(self.tool, "Read" | "Edit") && narrow.parameter.is_none() => {
                false
            }
            // The sandbox takes its hosts from domain rules, and passes over a bare ask rule.
            (None, Some(Specifier::Domain(_))) => !has_sandbox,
            (None, _) => !(has_sandbox && self.list() == List::Ask),
            (Some(wide), Some(specifier)) => {
                narrow.parameter.is_none() && wide.covers(specifier) == Some(true)
            }
            (Some(_), None) => false,
        }
    }

    /// Its tool, and something that each call which it matches starts with or holds.
    fn head(&self) -> String {
        let head = match self.specifier {
            Some(Specifier::Command(pattern)) => pattern.head().to_owned(),
            Some(Specifier::Path(_, path)) => {
                path.literal_name().map(|name| [name, "/"].concat()).unwrap_or_default()
            }
            Some(Specifier::Domain(host)) => host.0.chars().rev().collect(),
            Some(Specifier::Agent(it) | Specifier::Skill(it)) => it.name.clone(),
            _ => String::new(),
        };
        [self.tool, "(", &head].concat()
    }

    /// The heads to look under for a rule that covers it.
    fn heads(&self) -> Vec<String> {
        let Some(Specifier::Path(_, path)) = self.specifier else { return vec![self.head()] };
        let names = path.base.split('/').chain(path.pattern.split('/'));
        let names = names.filter(|name| !name.contains('*'));
        names.map(|name| [self.tool, "(", &name.to_lowercase(), "/"].concat()).collect()
    }
}

/// The rules of one side.
pub struct CallRules<'a> {
    pub all: Vec<CallRule<'a>>,
    by_text: FxHashMap<(List, &'a str, &'a str), Vec<usize>>,
    heads: OnceCell<Vec<String>>,
    negated: Vec<usize>,
    judge: &'a Judge<'a>,
}

pub enum Cover<'r, 'a> {
    Whole,
    /// The same rule is there, and these negated paths now take more out of it.
    Except(Vec<&'r CallRule<'a>>),
    Missing,
}

/// The rules in force that may be about built-in tools.
pub fn in_force<'a>(judge: &'a Judge<'a>) -> impl Iterator<Item = &'a Rule<'a>> {
    judge.rules.all().iter().filter(|it| it.is_in_force() && !it.name.starts_with(PREFIX))
}

impl<'a> CallRules<'a> {
    pub fn new(judge: &'a Judge<'a>) -> Self {
        let mut all = Vec::new();
        for (id, rule) in judge.rules.all().iter_enumerated() {
            if !rule.is_in_force() || rule.name.starts_with(PREFIX) {
                continue;
            }
            let tool = builtins::current_name(rule.name);
            // The tool that takes an alias's calls reads the rule in another way.
            let is_opaque = is_masked(rule.text) || judge.scenario.tool_aliases.contains_key(tool);
            let parameter = Specifier::parameter_of(rule, judge.scenario);
            let mut add = |tool, specifier| all.push(CallRule { rule, tool, specifier, parameter });
            match judge.call_rules().specifier(id) {
                Some(_) if is_opaque => add(tool, Some(&Specifier::Unjudged)),
                Some(Specifier::Unused(_)) => {}
                specifier @ Some(_) => add(tool, specifier),
                None if !rule.may_name_builtin() => {}
                None => builtins::all()
                    .filter(|it| rule.matches_builtin(it))
                    .for_each(|it| add(it, None)),
            }
        }
        let (mut by_text, mut negated) = (FxHashMap::<_, Vec<usize>>::default(), Vec::new());
        for (at, it) in all.iter().enumerate() {
            by_text.entry((it.list(), it.tool, it.content())).or_default().push(at);
            negated.extend(it.is_negated().then_some(at));
        }
        Self { all, by_text, heads: OnceCell::new(), negated, judge }
    }

    pub fn of(&self, list: List) -> impl Iterator<Item = &CallRule<'a>> {
        self.all.iter().filter(move |it| it.list() == list)
    }

    fn at<'r>(&'r self, positions: &[usize]) -> impl Iterator<Item = &'r CallRule<'a>> {
        positions.iter().filter_map(|at| self.all.get(*at))
    }

    /// The negated paths that take something out of one of these rules.
    fn negations(&self, of: &CallRule<'_>, budget: &Budget) -> Vec<&CallRule<'a>> {
        let (own, is_confined) =
            (of.rule.place, self.judge.version.has(Change::NegationsStayInTheirFile));
        let is_later = |it: &&CallRule<'_>| {
            let place = it.rule.place;
            (it.tool, place.list) == (of.tool, own.list)
                && place >= own
                && (place.is_beside(own) || !is_confined)
        };
        let counts = matches!(of.specifier, Some(Specifier::Path(_, it)) if it.anchor == Anchor::Current)
            && budget.spend(self.negated.len());
        self.at(if counts { &self.negated } else { &[] }).filter(is_later).collect()
    }
}

/// One side's rules, with an index that is built at the first rule that has changed.
pub struct Index<'r, 'a> {
    pub rules: &'r CallRules<'a>,
    by_head: OnceCell<ByHead<'r>>,
    pub budget: &'r Budget,
}

impl<'r, 'a> Index<'r, 'a> {
    pub fn new(rules: &'r CallRules<'a>, budget: &'r Budget) -> Self {
        Self { rules, by_head: OnceCell::new(), budget }
    }

    /// Every rule that may match a call which this one does, and some others.
    pub fn near(&self, rule: &CallRule<'_>) -> Vec<&'r CallRule<'a>> {
        if self.budget.is_spent() {
            return Vec::new();
        }
        let rules = self.rules;
        let heads = rules.heads.get_or_init(|| rules.all.iter().map(CallRule::head).collect());
        let by_head =
            self.by_head.get_or_init(|| ByHead::new(heads.iter().map(String::as_str).enumerate()));
        let near = rule.heads().into_iter().flat_map(|head| by_head.near(&head, self.budget));
        near.filter_map(|at| rules.all.get(at)).collect()
    }

    /// Whether the rule is here as it is, in the same list.
    pub fn has(&self, rule: &CallRule<'a>) -> bool {
        self.twins(rule, rule.list()).any(|it| it.is_same(rule))
    }

    /// The same for a command's rule in either spelling: `git:*` or `git *`.
    pub fn has_respelled(&self, rule: &CallRule<'a>) -> bool {
        let globs = |it: &CallRule<'a>| (it.list(), it.command().map(CommandPattern::globs));
        self.near(rule).into_iter().any(|it| globs(it) == globs(rule))
    }

    fn twins(&self, rule: &CallRule<'a>, list: List) -> impl Iterator<Item = &'r CallRule<'a>> {
        let positions = self.rules.by_text.get(&(list, rule.tool, rule.content()));
        self.rules.at(positions.map_or(&[], Vec::as_slice))
    }

    /// Whether a rule in one of `lists` matches all that `narrow` does, where it stands in `own`.
    pub fn cover(
        &self,
        narrow: &CallRule<'a>,
        own: &CallRules<'a>,
        lists: &[List],
    ) -> Cover<'r, 'a> {
        let budget = self.budget;
        let twins = lists.iter().flat_map(|list| self.twins(narrow, *list));
        let others = std::iter::once_with(|| self.near(narrow)).flatten();
        let others = others.filter(|it| lists.contains(&it.list()));
        let others = others.take_while(|_| budget.spend(STEPS_TO_COVER));
        let has_sandbox = self.rules.judge.scenario.sandbox || own.judge.scenario.sandbox;
        let mut cover = Cover::Missing;
        for wide in twins.chain(others).filter(|it| it.covers(narrow, has_sandbox)) {
            let mut negations = self.rules.negations(wide, budget);
            // A negation can undo a match on a folder and leave one on a file in it. So it is
            // known to take out the same only after the same rule.
            let is_same = wide.is_same(narrow);
            if is_same && !negations.is_empty() {
                let known = own.negations(narrow, budget);
                budget.spend(known.len() * negations.len());
                negations
                    .retain(|it| budget.is_spent() || !known.iter().any(|own| own.is_same(it)));
            }
            if narrow.is_path() && !self.rules.negated.is_empty() && budget.is_spent() {
                break;
            } else if negations.is_empty() {
                return Cover::Whole;
            } else if is_same {
                cover = Cover::Except(negations);
            }
        }
        cover
    }
}
