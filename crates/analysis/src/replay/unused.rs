//! The allow rules that no past call used.

use super::history::PastCall;
use super::judging::each_call;
use super::result::WrittenRule;
use rulescope_core::scenario::{Edit, List, RuleId, Verdict};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::{CallOutcome, Judge};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Usage<'h> {
    used: FxHashSet<RuleId>,
    /// The commands that run.
    commands: Vec<&'h PastCall>,
}

impl<'h> Usage<'h> {
    pub fn add(&mut self, past: &'h PastCall, judged: &CallOutcome) {
        self.used.extend(judged.parts.iter().filter_map(|it| it.rule).chain(judged.outcome.rule));
        if !judged.parts.is_empty() && judged.outcome.verdict == Verdict::Allow {
            self.commands.push(past);
        }
    }

    pub fn unused(self, judge: &Judge<'_>) -> Vec<WrittenRule> {
        let specifier = |id: RuleId| judge.call_rules().specifier(id);
        let mut unused: Vec<(RuleId, WrittenRule)> = Vec::new();
        for (id, rule) in judge.rules.all().iter_enumerated() {
            let is_judged = specifier(id) != Some(&Specifier::Unjudged);
            let is_open = rule.place.list == List::Allow && rule.is_in_force() && is_judged;
            unused.extend((is_open && !self.used.contains(&id)).then(|| (id, rule.into())));
        }
        let on_files = |(id, rule): &(RuleId, WrittenRule)| {
            matches!(specifier(*id), Some(Specifier::Path(..)))
                || matches!(&*rule.text, "Read" | "Edit")
        };
        let removals: Vec<Edit> = unused
            .iter()
            .filter(|it| on_files(it))
            .map(|it| Edit::RemoveText(it.1.place.into()))
            .collect();
        let paths = self.paths_that_need(judge, &removals);
        unused.retain(|entry| match (specifier(entry.0), &paths) {
            (Some(Specifier::Path(_, pattern)), Some(paths)) => {
                !paths.iter().any(|it| pattern.matches(it))
            }
            _ => !on_files(entry) || paths.as_ref().is_some_and(Vec::is_empty),
        });
        unused.into_iter().map(|(_, rule)| rule).collect()
    }

    /// A command can owe its verdict to a rule on files without naming it. These are the paths that
    /// would stop commands after the removals, in today's folders. `None`: not known.
    fn paths_that_need(&self, judge: &Judge<'_>, removals: &[Edit]) -> Option<Vec<String>> {
        /// Each path is held against each rule.
        const MOST_PATHS: usize = 1_000;
        let (mut paths, mut is_known) = (FxHashSet::default(), true);
        let commands = if removals.is_empty() { &[] } else { self.commands.as_slice() };
        each_call(&judge.scenario.edited(removals).ok()?, commands, &mut |without, past| {
            let Some(judged) = without.outcome(past) else { return };
            let stopped = judged.parts.iter().filter(|part| part.verdict != Verdict::Allow);
            for path in stopped.map(|part| part.path.as_deref()) {
                is_known &= path.is_some() && paths.len() < MOST_PATHS;
                paths.extend(path.map(|it| past.moved_text(it, &judge.scenario.folders)));
            }
        });
        is_known.then(|| paths.into_iter().collect())
    }
}
