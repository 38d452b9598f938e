//! Calls that are judged by a name: a host, an agent's or a skill's.

use super::web::Url;
use super::{Ground, Ruling, Subject};
use crate::scenario::{List, Mode, RuleId, Scenario};
use crate::specifiers::Specifier;
use crate::unknown::Unknown;
use crate::version::{Change, Version};

/// The rules that may bind one call.
pub(super) struct Candidates<'a> {
    pub rules: Vec<(RuleId, List, &'a Specifier)>,
    /// The first rule on the tool itself.
    pub whole: Option<(RuleId, List)>,
}

impl Candidates<'_> {
    /// The ruling of the first rule that matches, and otherwise `unmatched`.
    fn judge(&self, unmatched: Ruling, matches: impl Fn(&Specifier) -> Option<bool>) -> Ruling {
        let sure = self.rules.iter().find(|(.., it)| matches(it) == Some(true));
        let first = sure.map(|(id, list, _)| (*id, *list)).into_iter().chain(self.whole).min();
        let mut ruling =
            first.map_or(unmatched, |(id, list)| Ruling::on(Ground::Rule(list), Some(id)));
        let earlier =
            self.rules.iter().filter(|(_, list, _)| first.is_none_or(|first| *list < first.1));
        for (id, list, _) in earlier.filter(|(.., it)| matches(it).is_none()) {
            ruling.allow_for(Unknown::Unmodelled, *id, *list);
        }
        ruling
    }

    pub fn fetch(&self, subject: Subject<'_>, version: Version) -> Ruling {
        let url = subject.text().and_then(Url::parse);
        let unmatched = match url.as_ref().and_then(Url::is_pre_approved) {
            Some(true) => Ruling::on(Ground::PreApproved, None),
            Some(false) => Ruling::on(Ground::NoRule, None),
            None => {
                Ruling::on(Ground::NoRule, None).or_else(Unknown::Unmodelled, Ground::PreApproved)
            }
        };
        self.judge(unmatched, |specifier| match specifier {
            Specifier::Domain(pattern) if pattern.0 == "*" => Some(true),
            Specifier::Domain(pattern)
                if !pattern.0.is_ascii() && !version.has(Change::InternationalDomains) =>
            {
                Some(false)
            }
            Specifier::Domain(pattern) => pattern.matches(url.as_ref()?.host.trim_end_matches('.')),
            _ => Some(false),
        })
    }

    pub fn agent(&self, subject: Subject<'_>, mode: Mode) -> Ruling {
        let name = subject.text().unwrap_or("general-purpose");
        let unmatched = if mode == Mode::Auto { Ground::NoRule } else { Ground::PreApproved };
        self.judge(Ruling::on(unmatched, None), |specifier| match specifier {
            // Claude Code finds an agent under a loose spelling, if none has the exact one.
            Specifier::Agent(pattern)
                if pattern.name != name && loosely(&pattern.name) == loosely(name) =>
            {
                None
            }
            Specifier::Agent(pattern) => pattern.matches(name),
            _ => Some(false),
        })
    }

    pub fn skill(&self, subject: Subject<'_>, scenario: &Scenario) -> Ruling {
        let name = subject.text().unwrap_or_default().trim().trim_start_matches('/');
        let skill = scenario
            .subagents
            .iter()
            .find(|it| it.is_skill() && it.name.trim_start_matches('/') == name);
        // A skill asks only if it brings rules or hooks of its own.
        let brings_more = skill.map(|skill| {
            let has_hooks = scenario.hooks.iter().any(|it| it.owner.as_ref() == Some(&skill.name));
            has_hooks || !skill.allowed_tools.is_empty() || !skill.disallowed_tools.is_empty()
        });
        let unmatched = match brings_more {
            Some(true) => Ruling::on(Ground::NoRule, None),
            Some(false) => Ruling::on(Ground::PreApproved, None),
            None => Ruling::on(Ground::PreApproved, None).or_else(Unknown::Disk, Ground::NoRule),
        };
        self.judge(unmatched, |specifier| match specifier {
            Specifier::Skill(pattern) => pattern.matches(name),
            _ => Some(false),
        })
    }
}

fn loosely(name: &str) -> String {
    name.replace([' ', '-', '_'], "").to_lowercase()
}
