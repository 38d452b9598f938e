//! Findings that the user has switched off.

use super::{Code, Finding, secrets};
use rulescope_core::scenario::{Accepted, Edit, Place, Scenario, Setting, is_masked};
use rustc_hash::FxHashSet;

/// Each code that is switched off, with its rule if it is for only one.
pub(super) struct Acceptances<'s> {
    scenario: &'s Scenario,
    entries: FxHashSet<(&'s str, Option<&'s str>)>,
}

impl<'s> Acceptances<'s> {
    pub fn new(scenario: &'s Scenario) -> Self {
        let entries = scenario.accepted.iter().map(|it| (&*it.code, it.rule.as_deref()));
        Self { scenario, entries: entries.collect() }
    }

    pub fn has_rule(&self, code: Code, rule: &str) -> bool {
        self.entries.contains(&(code.as_str(), Some(rule)))
    }

    /// `rule` is the finding's own, which may be one of several in its entry.
    pub fn has(&self, finding: &Finding, rule: Option<&str>) -> bool {
        let has_text =
            |text: Option<&str>| text.is_some_and(|text| self.has_rule(finding.code, text));
        self.entries.contains(&(finding.code.as_str(), None))
            || has_text(rule)
            || subjects(self.scenario, finding).all(has_text)
    }
}

/// The texts that a finding is about. Some codes gather several places in one finding.
fn subjects<'a>(
    scenario: &'a Scenario,
    finding: &'a Finding,
) -> impl Iterator<Item = Option<&'a str>> {
    let is_gathered = matches!(
        finding.code,
        Code::AllowOverridden
            | Code::AllowRunsAnything
            | Code::RuleNotInEffect
            | Code::ServerNotSupplied
    );
    let others = finding.related.iter().take_while(move |_| is_gathered);
    [&finding.at].into_iter().chain(others).map(|at| match at {
        Place::Item(item) => scenario.text(*item),
        Place::Matcher(id) => scenario.hooks.get(*id)?.matcher.as_deref(),
        Place::Condition(id) => scenario.hooks.get(*id)?.condition.as_deref(),
        Place::Server(id) => Some(scenario.servers.get(*id)?.name.as_str()),
        _ => None,
    })
}

/// For the findings that only files can give. [`super::find`] leaves out the others itself.
pub fn is_accepted(scenario: &Scenario, finding: &Finding) -> bool {
    Acceptances::new(scenario).has(finding, None)
}

/// Switches a finding off for its rule, matcher or server. `None` where it has none, or where that
/// would copy a secret or masked text.
pub fn accept_rule(scenario: &Scenario, finding: &Finding) -> Option<Edit> {
    let (mut accepted, mut known) = (scenario.accepted.clone(), Acceptances::new(scenario));
    for text in subjects(scenario, finding) {
        let text = text.filter(|text| !is_masked(text) && !secrets::holds_one(text))?;
        if known.entries.insert((finding.code.as_str(), Some(text))) {
            accepted.push(Accepted { code: finding.code.to_string(), rule: Some(text.to_owned()) });
        }
    }
    Some(Edit::Set(Setting::Accepted(accepted)))
}

/// Switches off every finding of a code.
pub fn accept_code(scenario: &Scenario, code: Code) -> Edit {
    let mut accepted = scenario.accepted.clone();
    accepted.retain(|it| it.code != code.as_str());
    accepted.push(Accepted { code: code.to_string(), rule: None });
    Edit::Set(Setting::Accepted(accepted))
}
