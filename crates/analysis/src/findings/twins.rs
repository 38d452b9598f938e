//! The finding on a rule for a built-in tool that misses what it was meant for.

use super::context::CheckContext;
use super::{Code, Finding, Proposal, Removal, Severity};
use rulescope_core::calls::Ground;
use rulescope_core::message;
use rulescope_core::rules::{Form, Rule};
use rulescope_core::scenario::{Call, List, RuleId};
use rulescope_core::specifiers::{Access, Specifier};
use rulescope_core::words::Message;

impl CheckContext<'_> {
    /// Completes a finding on a rule that misses. Beside rules that do its work, it is a note.
    pub fn missing(
        &self,
        finding: Finding,
        (id, rule): (RuleId, &Rule<'_>),
        cause: Message,
        meant: Vec<String>,
    ) -> Finding {
        let part = self.part(id);
        let twins: Option<Vec<&str>> = meant.iter().map(|text| self.twin(rule, text)).collect();
        if let Some(twin) = twins.and_then(|twins| twins.first().copied()) {
            let (list, rule) = (rule.place.list.as_str(), rule.text);
            let message = message!("finding.working-twin", list, rule, twin, cause);
            let note = self.on_rule(Code::RuleRedundant, Severity::Note, id, message);
            return note.proposing([Proposal::Remove { part, removal: Removal::Covered }]);
        }
        if meant.is_empty() {
            let finding = finding.with_remedy(message!("remedy.correct"));
            return finding.proposing([Proposal::give_up(part)]);
        }
        // The old text may guard something too, if only a file of that very name.
        let beside = (rule.place.list != List::Allow).then(|| Proposal::AddBeside(meant.clone()));
        finding.meaning(&meant).proposing([Proposal::rewrite(part, meant)]).proposing(beside)
    }

    /// A rule that already does what `text` would do in this rule's place.
    fn twin<'t>(&'t self, rule: &Rule<'_>, text: &'t str) -> Option<&'t str> {
        if self.is_written(rule.place, text) {
            return Some(text);
        }
        let meant = Specifier::of(&Rule::parse(text, rule.place, self.scenario), self.scenario)?;
        let witness = meant.witness()?;
        // A rule on `Write` is served by whatever stops that tool, as a `Read` deny does.
        let call = if rule.name == "Write" { Call::of("Write", witness.text()?) } else { witness };
        let judged = self.evaluation.judge.builtin_call((&call).into())?;
        let (id, list) = (judged.outcome.rule?, rule.place.list);
        let twin = self.rules.get(id)?;
        let is_enough =
            twin.place.list == list || (list, twin.place.list) == (List::Ask, List::Deny);
        let covers = match (self.specifier(id), &meant) {
            (Some(Specifier::Path(_, wide)), Specifier::Path(Access::Edit, narrow)) => {
                wide.covers(narrow)
            }
            (Some(wide), _) => wide.covers(&meant),
            (None, _) => Some(twin.form == Form::Whole),
        };
        (judged.ground == Ground::Rule(twin.place.list) && is_enough && covers?)
            .then_some(twin.text)
    }
}
