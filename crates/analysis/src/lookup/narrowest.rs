//! The narrowest allow rules that would end a call's prompts. The evaluator tries each one.

use super::relevance::bearing_on;
use super::rule_text::{Breadth, rule};
use rulescope_core::calls::bash::{SimpleCommand, simple_commands};
use rulescope_core::calls::{Subject, ToolKind};
use rulescope_core::message;
use rulescope_core::programs::runs_any_code;
use rulescope_core::rules::Dormant;
use rulescope_core::rules::syntax::name_and_content;
use rulescope_core::scenario::{Layer, List, Scenario, Verdict};
use rulescope_core::verdicts::{CallOutcome, Judge, Unknown, Unknowns};
use rulescope_core::words::{Arg, Message};

/// A rule that settles one objection can bring the next one to light.
const MOST_ROUNDS: usize = 4;
/// Each rule takes one more evaluation to show that it is needed.
const MOST_PRUNED: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// These rules name the call exactly, and together let it run.
    Allow(Vec<String>, Layer),
    /// As `Allow`, but the verdict that they give is not sure.
    Perhaps(Vec<String>, Layer),
    /// Only these would do, and they let other calls run too.
    Wider(Vec<String>),
    NoRuleCan,
}

impl Remedy {
    pub fn message(&self) -> Message {
        match self {
            Self::Allow(rules, layer) => {
                let (count, layer) = (rules.len(), layer.as_str());
                let cure = message!("cure.allow", count, rules = all(rules), layer);
                match rules.iter().find(|rule| is_bare_interpreter(rule)) {
                    Some(rule) => message!("cure.any-code", cure, rule),
                    None => cure,
                }
            }
            Self::Perhaps(rules, layer) => {
                message!("cure.perhaps", rules = all(rules), layer = layer.as_str())
            }
            Self::Wider(rules) => message!("cure.wider", rules = all(rules)),
            Self::NoRuleCan => message!("cure.none"),
        }
    }
}

/// Such as `Bash(sh)`, which runs whatever is piped into it.
fn is_bare_interpreter(rule: &str) -> bool {
    matches!(name_and_content(rule), ("Bash", Some(program)) if !program.contains(' ') && runs_any_code(program) == Some(true))
}

/// With one left out, the others would not do.
fn all(rules: &[String]) -> Arg {
    Arg::Names(rules.to_vec(), 0)
}

/// For a call that is not denied. `None`: it runs, and no rule would make that any surer.
pub fn remedy(judge: &Judge<'_>, subject: Subject<'_>, now: &CallOutcome) -> Option<Remedy> {
    let goal = Goal::surely(judge.scenario);
    if goal.is_met(now.outcome.verdict, now.outcome.depends_on) {
        return None;
    }
    let Some(mut trial) = Trial::new(judge, subject) else {
        return (now.outcome.verdict != Verdict::Allow).then_some(Remedy::NoRuleCan);
    };
    Some(match trial.exact(now) {
        Some((rules, true)) => Remedy::Allow(rules, trial.layer),
        Some((rules, false)) => Remedy::Perhaps(rules, trial.layer),
        None if now.outcome.verdict == Verdict::Allow => return None,
        None => [Breadth::Arguments, Breadth::Prefix, Breadth::WholeTool]
            .into_iter()
            .find_map(|breadth| trial.search(now, breadth, Goal::RUNS))
            .map_or(Remedy::NoRuleCan, |(rules, _)| Remedy::Wider(rules)),
    })
}

/// A layer whose allow rules count. Commands and paths belong to one project, so local comes first.
pub fn layer_to_allow_in(scenario: &Scenario) -> Option<Layer> {
    let counts = |layer: &Layer| Dormant::of(List::Allow, *layer, scenario).is_none();
    [Layer::Local, Layer::User, Layer::Managed].into_iter().find(counts)
}

/// The verdict allow, depending on none of these.
#[derive(Clone, Copy)]
struct Goal(&'static [Unknown]);

impl Goal {
    const RUNS: Self = Self(&[]);

    /// Free of the doubts that a rule could settle.
    fn surely(scenario: &Scenario) -> Self {
        match scenario.unmodelled {
            true => Self(&[Unknown::Version, Unknown::Disk]),
            false => Self(&[Unknown::Version, Unknown::Disk, Unknown::Unmodelled]),
        }
    }

    fn is_met(self, verdict: Verdict, depends_on: Unknowns) -> bool {
        verdict == Verdict::Allow && !self.0.iter().any(|it| depends_on.contains(*it))
    }
}

/// What bears on the call, to which rules are added.
struct Trial<'a> {
    scenario: Scenario,
    layer: Layer,
    /// How many allow rules the layer has of its own.
    own: usize,
    subject: Subject<'a>,
    commands: Vec<SimpleCommand>,
}

impl<'a> Trial<'a> {
    fn new(judge: &Judge<'_>, subject: Subject<'a>) -> Option<Self> {
        let layer = layer_to_allow_in(judge.scenario)?;
        let scenario = bearing_on(judge, subject);
        let own = scenario.rules.list(layer, List::Allow).len();
        let line = subject.text().filter(|_| subject.kind() == ToolKind::Command);
        let commands = line.and_then(simple_commands).unwrap_or_default();
        Some(Self { scenario, layer, own, subject, commands })
    }

    /// Exact rules after which the call surely runs, or else ones after which it may.
    fn exact(&mut self, now: &CallOutcome) -> Option<(Vec<String>, bool)> {
        let surely = self.search(now, Breadth::Exact, Goal::surely(&self.scenario));
        let asks = now.outcome.verdict != Verdict::Allow;
        surely.or_else(|| asks.then(|| self.search(now, Breadth::Exact, Goal::RUNS))?)
    }

    fn with(&mut self, rules: &[String]) -> Option<CallOutcome> {
        let list = self.scenario.rules.list_mut(self.layer, List::Allow);
        list.truncate(self.own);
        list.extend_from_slice(rules);
        Judge::new(&self.scenario).builtin_call(self.subject)
    }

    /// Rules that together let the call run, and whether that verdict is sure.
    fn search(
        &mut self,
        now: &CallOutcome,
        breadth: Breadth,
        goal: Goal,
    ) -> Option<(Vec<String>, bool)> {
        let (mut rules, mut judged) = (Vec::new(), now.clone());
        for _ in 0..MOST_ROUNDS {
            let before = rules.len();
            for candidate in self.candidates(&judged, breadth, goal) {
                if rules.len() > MOST_PRUNED || !rules.contains(&candidate) {
                    rules.push(candidate);
                }
            }
            (rules.len() > before).then_some(())?;
            judged = self.with(&rules)?;
            if goal.is_met(judged.outcome.verdict, judged.outcome.depends_on) {
                let is_sure = judged.outcome.depends_on.is_empty();
                return Some((self.pruned(rules, judged.outcome.depends_on), is_sure));
            }
        }
        None
    }

    /// Those that should be the first to go come last.
    fn candidates(&self, judged: &CallOutcome, breadth: Breadth, goal: Goal) -> Vec<String> {
        let (subject, folders) = (self.subject, &self.scenario.folders);
        let (tool, text) = (subject.tool, subject.text().unwrap_or_default());
        let rule = |tool: &str, text: &str| rule(tool, text, folders, breadth);
        let parts = judged.parts.iter().filter(|it| !goal.is_met(it.verdict, it.depends_on));
        // An allow rule sees a part without its redirections and harmless wrappers.
        let seen = parts.clone().filter_map(|part| {
            let simple = self.commands.iter().find(|it| it.span == part.span);
            rule(tool, simple.map_or(&part.text, |it| &it.text))
        });
        let mut rules: Vec<String> = seen.collect();
        rules.extend(match subject.kind() {
            ToolKind::File(_) => {
                rule(tool, &folders.resolve(subject.folder.unwrap_or(&folders.project), text))
            }
            _ if subject.text().is_none() => Some(tool.to_owned()),
            _ => rule(tool, text),
        });
        let paths = parts.filter_map(|it| it.path.as_ref()).chain(&judged.path);
        for path in paths.filter(|_| !judged.parts.is_empty() && breadth != Breadth::WholeTool) {
            rules.extend(["Read", "Edit"].into_iter().filter_map(|tool| rule(tool, path)));
        }
        rules
    }

    fn pruned(&mut self, mut rules: Vec<String>, depends_on: Unknowns) -> Vec<String> {
        for index in (0..rules.len()).rev().take(MOST_PRUNED) {
            let rule = rules.remove(index);
            let still_runs = |CallOutcome { outcome, .. }| {
                (outcome.verdict, outcome.depends_on) == (Verdict::Allow, depends_on)
            };
            if rules.is_empty() || !self.with(&rules).is_some_and(still_runs) {
                rules.insert(index, rule);
            }
        }
        rules
    }
}
