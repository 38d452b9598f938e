//! What a rule with a specifier covers, in words and by example.

use super::trial::first_to_match;
use rulescope_core::message;
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{Call, Folders, RuleId, is_masked};
use rulescope_core::specifiers::{
    Access, Anchor, CommandForm, CommandPattern, PathPattern, Specifier, Unused,
};
use rulescope_core::verdicts::{Evaluation, Judge};
use rulescope_core::words::Message;

#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    /// A sentence. It also says why a rule is unused, or is not judged.
    pub covers: Message,
    /// Where a path's pattern starts.
    pub anchor: Option<Message>,
    /// A call that the rule matches. The evaluator has confirmed both examples.
    pub matches: Option<Call>,
    /// A call that looks as if the rule matched it.
    pub misses: Option<Call>,
}

impl Scope {
    pub fn examples(&self) -> Option<Message> {
        let matches = self.matches.as_ref()?.text()?;
        Some(match self.misses.as_ref().and_then(Call::text) {
            Some(misses) => message!("scope.examples", matches, misses),
            None => message!("scope.example", matches),
        })
    }
}

/// `None` for a rule on a whole tool, or on an MCP tool.
pub fn scope_of(evaluation: &Evaluation<'_>, id: RuleId) -> Option<Scope> {
    let judge = &evaluation.judge;
    let (rule, specifier) = (judge.rules.get(id)?, judge.call_rules().specifier(id)?);
    let confirmed = |call: Option<Call>, is_match: bool| {
        call.filter(|call| {
            let first = first_to_match(judge.scenario, &[(rule.place, rule.text)], call, &[]);
            !is_masked(rule.text) && first.is_some() == is_match
        })
    };
    let anchor = match specifier {
        Specifier::Path(_, pattern) => Some(anchor(pattern)),
        _ => None,
    };
    Some(Scope {
        covers: covers(judge, rule, specifier),
        anchor,
        matches: confirmed(specifier.witness(), true),
        misses: confirmed(specifier.near_miss(), false),
    })
}

fn covers(judge: &Judge<'_>, rule: &Rule<'_>, specifier: &Specifier) -> Message {
    let tool = rule.name;
    let on_parameter = Specifier::parameter_of(rule, judge.scenario)
        .map(|it| message!("scope.parameter", tool, name = it.name, value = it.pattern));
    match specifier {
        _ if is_masked(rule.text) => message!("scope.masked"),
        Specifier::Command(pattern) if pattern.flaw().is_some() => message!("scope.no-command"),
        Specifier::Command(pattern) => match on_parameter {
            Some(parameter) => message!("scope.both", parameter, commands = commands(pattern)),
            None => commands(pattern),
        },
        Specifier::Path(_, pattern) if !pattern.is_known() => message!("scope.rare-pattern"),
        Specifier::Path(_, pattern) if !pattern.can_match() => message!("scope.no-path"),
        Specifier::Path(_, pattern) if pattern.is_negated => {
            message!("scope.negated", paths = paths(pattern))
        }
        Specifier::Path(Access::Read, pattern) => message!("scope.read", paths = paths(pattern)),
        Specifier::Path(Access::Edit, pattern) => message!("scope.edit", paths = paths(pattern)),
        Specifier::Domain(pattern) if !pattern.can_match() => message!("scope.no-host"),
        Specifier::Domain(pattern) => hosts(&pattern.0),
        Specifier::Agent(it) => message!("scope.agent", name = &it.name),
        Specifier::Skill(it) if it.is_prefix => message!("scope.skills", name = &it.name),
        Specifier::Skill(it) => message!("scope.skill", name = &it.name),
        Specifier::Parameter => on_parameter.unwrap_or_else(|| message!("scope.unjudged", tool)),
        Specifier::Unused(unused) => message!("scope.unused", why = why_unused(*unused, tool)),
        Specifier::Unjudged => message!("scope.unjudged", tool),
    }
}

fn commands(pattern: &CommandPattern) -> Message {
    let (text, head) = (pattern.text(), pattern.head().replace(CommandPattern::LITERAL_STAR, "*"));
    match pattern.form() {
        CommandForm::Exact => message!("scope.exact", command = text),
        CommandForm::Prefix => message!("scope.prefix", command = head),
        CommandForm::Wildcard if text.strip_suffix('*') == Some(&head) => {
            message!("scope.start", start = head)
        }
        CommandForm::Wildcard => message!("scope.wildcard", pattern = text),
    }
}

fn paths(pattern: &PathPattern) -> Message {
    let (folder, glob) = (&pattern.base, pattern.pattern.trim_start_matches('/'));
    let deeper = pattern.witness().and_then(|path| {
        let below = Folders::below(folder, &path)?;
        Some([folder.trim_end_matches('/'), "/one/two/", below].concat())
    });
    match deeper.is_some_and(|path| pattern.matches(&path)) {
        true => message!("scope.any-depth", glob, folder),
        false => message!("scope.in-folder", glob, folder),
    }
}

fn anchor(pattern: &PathPattern) -> Message {
    let folder = &pattern.base;
    match pattern.anchor {
        Anchor::Root => message!("scope.from-root"),
        Anchor::Home => message!("scope.from-home", folder),
        Anchor::Settings => message!("scope.from-settings", folder),
        Anchor::Current => message!("scope.from-current", folder),
    }
}

fn hosts(host: &str) -> Message {
    match host.strip_prefix("*.") {
        _ if host == "*" => message!("scope.any-host"),
        Some(host) if !host.contains('*') => message!("scope.subdomains", host),
        _ if host.contains('*') => message!("scope.hosts", pattern = host),
        _ => message!("scope.host", host),
    }
}

fn why_unused(unused: Unused, tool: &str) -> Message {
    match unused {
        Unused::Invalid => message!("unused.invalid"),
        Unused::PathOnOtherTool(Access::Read) => message!("unused.path", tool, binding = "Read"),
        Unused::PathOnOtherTool(Access::Edit) => message!("unused.path", tool, binding = "Edit"),
        Unused::NoDomain => message!("unused.no-domain"),
        Unused::MainParameter => message!("unused.main-parameter", tool),
        Unused::AskOnName => message!("unused.ask-on-name", tool),
        Unused::ToolTakesNone => message!("unused.takes-none", tool),
        Unused::NoSuchTool => message!("unused.no-such-tool", tool),
    }
}
