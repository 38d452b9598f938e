//! One tool's outcome for an input, its causes, and the rule that would end its prompts.

use super::cause::{Cause, CauseKind, MOST_OF_A_KIND, add_unknowns, deciding_place, unknown_hooks};
use super::meant;
use crate::findings::Finding;
use rulescope_core::message;
use rulescope_core::naming::Key;
use rulescope_core::rules::{Dormant, Form, Rule, name_matches};
use rulescope_core::scenario::{Input, Layer, List, Verdict};
use rulescope_core::verdicts::trace::{who_answers, why_decided, why_not_loaded, why_skipped};
use rulescope_core::verdicts::{Decider, Evaluation, Row, Unknown};
use rulescope_core::version::Change;
use rulescope_core::words::{Arg, Message};
use std::cell::OnceCell;

#[derive(Clone, Debug)]
pub struct Answer<'s> {
    /// Its outcome is for the input that was tried.
    pub row: Row<'s>,
    /// At least one, the most telling first.
    pub causes: Vec<Cause>,
    /// An allow rule that would end the prompts, and a layer in which it counts.
    pub rule: Option<(String, Layer)>,
    /// What could explain a prompt that the scenario does not.
    pub not_supplied: Vec<Message>,
}

impl Answer<'_> {
    /// False for a tool that is hidden, refused or absent, since it never prompts.
    pub fn is_about_a_prompt(&self) -> bool {
        self.row.outcome.verdict.access() > Verdict::Deny.access()
    }
}

pub fn answers<'s>(
    evaluation: &Evaluation<'s>,
    mut rows: Vec<Row<'s>>,
    input: Option<&Input>,
) -> Vec<Answer<'s>> {
    for row in &mut rows {
        row.outcome = evaluation.judge.outcome(&row.tool, row.standing, input);
    }
    let inquiry = Inquiry { evaluation, rows: &rows, input, findings: OnceCell::new() };
    rows.iter().map(|row| inquiry.answer(row)).collect()
}

struct Inquiry<'a, 's> {
    evaluation: &'a Evaluation<'s>,
    rows: &'a [Row<'s>],
    input: Option<&'a Input>,
    /// Needed only where no rule matches.
    findings: OnceCell<Vec<Finding>>,
}

impl<'s> Inquiry<'_, 's> {
    fn answer(&self, row: &Row<'s>) -> Answer<'s> {
        let (outcome, key) = (&row.outcome, &row.tool.key);
        let mut answer =
            Answer { row: row.clone(), causes: Vec::new(), rule: None, not_supplied: Vec::new() };
        let mut could_ask = Vec::new();
        if answer.is_about_a_prompt() {
            could_ask.extend(
                self.parameter_rules(row).chain(unknown_hooks(&self.evaluation.judge, outcome)),
            );
        }
        // A race and an approval decide which server answers, and not whether it is asked about.
        let is_sure =
            outcome.depends_on.iter().all(|it| matches!(it, Unknown::Race | Unknown::Approval));
        if matches!(outcome.decider, Decider::NoRule | Decider::AutoMode) {
            answer.causes = self.allow_rules_that_miss(key);
            answer.rule = self.layer_to_allow_in(row).map(|layer| (key.to_string(), layer));
        } else if outcome.verdict == Verdict::Allow && could_ask.is_empty() && is_sure {
            answer.causes.push(Cause::new(CauseKind::NothingHere, None, message!("why.not-asked")));
            answer.not_supplied = self.not_supplied(row);
        } else if outcome.verdict == Verdict::Allow {
            answer.causes.append(&mut could_ask);
        }
        answer.causes.push(self.decided(row));
        answer.causes.append(&mut could_ask);
        add_unknowns(&mut answer.causes, outcome);
        answer
    }

    fn decided(&self, row: &Row<'s>) -> Cause {
        let (evaluation, outcome) = (self.evaluation, &row.outcome);
        let rule = outcome.rule.and_then(|id| evaluation.judge.rules.get(id));
        let message = match (row.tool.not_loaded, row.collision, rule) {
            (Some(cause), ..) => why_not_loaded(cause, evaluation.scenario),
            (_, Some(index), _) if outcome.decider == Decider::Collision => {
                who_answers(evaluation, index)
            }
            (.., Some(rule)) if !outcome.offered => message!("why.hidden", rule = rule.text),
            _ => why_decided(evaluation, outcome),
        };
        Cause::new(CauseKind::Decided, deciding_place(&evaluation.judge, outcome), message)
    }

    fn rules(&self, list: List) -> impl Iterator<Item = &Rule<'s>> {
        self.evaluation.judge.rules.all().iter().filter(move |rule| rule.place.list == list)
    }

    fn allow_rules_that_miss(&self, key: &Key) -> Vec<Cause> {
        let (scenario, version) = (self.evaluation.scenario, self.evaluation.judge.version);
        let skipped =
            self.rules(List::Allow).filter(|rule| !rule.is_in_force() && rule.is_judged());
        // As a deny rule, a name matches all that it seems to.
        let skipped = skipped.filter(|rule| name_matches(rule.name, List::Deny, key, version));
        let skipped = skipped.filter_map(|rule| {
            let message = message!("why.skipped", rule = rule.text, why = why_skipped(rule)?);
            Some(Cause::new(CauseKind::SkippedRule, Some(rule.place.into()), message))
        });
        let mut causes: Vec<Cause> = skipped.take(MOST_OF_A_KIND).collect();

        let findings = self.findings.get_or_init(|| meant::findings(scenario, self.rows));
        let mistyped = findings.iter().filter(|finding| meant::would_allow(finding, key, scenario));
        for Finding { at, message, .. } in mistyped.take(MOST_OF_A_KIND) {
            if !causes.iter().any(|cause| cause.place.as_ref() == Some(at)) {
                let message = message!("why.near-miss", key = &**key, finding = message.clone());
                causes.push(Cause::new(CauseKind::MistypedRule, Some(at.clone()), message));
            }
        }
        causes
    }

    /// A prompt may show its input cut short, so these are named even if it does not fit them.
    fn parameter_rules(&self, row: &Row<'s>) -> impl Iterator<Item = Cause> {
        let (judge, key) = (&self.evaluation.judge, &row.tool.key);
        let deciding = row.outcome.rule.and_then(|id| judge.rules.get(id)).map(|rule| rule.text);
        let aliases =
            judge.scenario.tool_aliases.iter().filter(move |(_, target)| **target == **key);
        let reaches = move |rule: &&Rule<'s>| {
            rule.form != Form::Whole
                && rule.is_in_force()
                && deciding != Some(rule.text)
                && (rule.reaches(key, judge.version)
                    || aliases.clone().any(|(alias, _)| rule.follows_alias(alias, judge.version)))
        };
        self.rules(List::Ask).filter(reaches).take(MOST_OF_A_KIND).map(|rule| {
            let message = match self.input.is_none() || rule.covers(self.input, judge.version) {
                true => message!("why.parameter", rule = rule.text),
                false => message!("why.other-input", rule = rule.text),
            };
            Cause::new(CauseKind::ParameterRule, Some(rule.place.into()), message)
        })
    }

    fn layer_to_allow_in(&self, row: &Row<'s>) -> Option<Layer> {
        if row.tool.is_connector_lookalike()
            && self.evaluation.judge.version.has(Change::LookalikesNotApproved)
        {
            return None;
        }
        let counts =
            |layer: &Layer| Dormant::of(List::Allow, *layer, self.evaluation.scenario).is_none();
        [Layer::User, Layer::Local, Layer::Managed].into_iter().find(counts)
    }

    fn not_supplied(&self, row: &Row<'s>) -> Vec<Message> {
        let scenario = self.evaluation.scenario;
        let is_empty = |layer: &&Layer| {
            List::ALL.iter().all(|list| scenario.rules.list(**layer, *list).is_empty())
        };
        let layers: Vec<&str> =
            Layer::ALL.iter().filter(is_empty).map(|layer| layer.as_str()).collect();
        let gaps = [
            (!layers.is_empty(), message!("why.layers", layers = Arg::names(&layers))),
            (scenario.hooks.is_empty(), message!("why.hooks")),
            (row.tool.server.is_none(), message!("why.server")),
            (row.tool.read_only.is_none(), message!("why.annotations")),
            (scenario.version.is_none(), message!("why.version")),
            (true, message!("why.mode", mode = scenario.mode.as_str())),
        ];
        gaps.into_iter().filter(|(is_gap, _)| *is_gap).map(|(_, message)| message).collect()
    }
}
