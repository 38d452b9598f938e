//! A result in one line, and what its reader must know beside it.

use rulescope_core::message;
use rulescope_core::naming::{PREFIX, builtins};
use rulescope_core::rules::{Dormant, Form, Rule};
use rulescope_core::scenario::{List, Mode, ToolsFrom, Verdict};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::{Evaluation, Row};
use rulescope_core::version::Version;
use rulescope_core::words::Message;
use serde::Serialize;

/// Counts over the listed and inferred tools, or with no server supplied, over the assumed ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub tools: usize,
    pub allow: usize,
    pub ask: usize,
    pub classifier: usize,
    pub deny: usize,
    pub absent: usize,
    pub collisions: usize,
    /// Servers whose list of tools is not complete.
    pub open_servers: usize,
    /// Assumed tools that the counts above leave out.
    pub assumed: usize,
    pub rules_judged: usize,
    /// Rules whose specifier is not modelled, such as those on `PowerShell`.
    pub rules_not_judged: usize,
    /// Rules on built-in tools, judged or not.
    pub builtin_rules: usize,
    /// Saved calls.
    pub calls: usize,
}

impl Summary {
    pub fn of(evaluation: &Evaluation<'_>) -> Self {
        // Counted with real tools, a mistyped deny rule would seem to block one.
        let has_servers = !evaluation.servers.is_empty();
        let all = if has_servers { &evaluation.tools } else { &evaluation.assumed };
        let rows = all.iter().filter(|row| !is_denied_and_uncatalogued(evaluation, row));
        let tools = rows.clone().count();
        let mut counts = [0; Verdict::ALL.len()];
        for row in rows {
            counts.get_mut(row.outcome.verdict as usize).into_iter().for_each(|count| *count += 1);
        }
        let count = |verdict: Verdict| counts.get(verdict as usize).copied().unwrap_or(0);
        let rules = evaluation.judge.rules.all();
        let with_specifier = rules.iter_enumerated().filter(|(_, it)| it.form == Form::Specifier);
        let specifiers = with_specifier.map(|(id, _)| evaluation.judge.call_rules().specifier(id));
        let rules_not_judged =
            specifiers.filter(|it| matches!(it, Some(Specifier::Unjudged))).count();
        let is_on_builtin =
            |it: &&Rule<'_>| !it.name.starts_with(PREFIX) && builtins::is_known(it.name);
        Self {
            tools,
            allow: count(Verdict::Allow),
            ask: count(Verdict::Ask),
            classifier: count(Verdict::Classifier),
            deny: count(Verdict::Deny),
            absent: count(Verdict::Absent),
            collisions: evaluation.collisions.len(),
            open_servers: evaluation.others.len(),
            assumed: if has_servers { evaluation.assumed.len() + all.len() - tools } else { 0 },
            rules_judged: rules.len() - rules_not_judged,
            rules_not_judged,
            builtin_rules: rules.iter().filter(is_on_builtin).count(),
            calls: evaluation.scenario.calls.len(),
        }
    }

    pub fn total(&self) -> Message {
        match (self.tools, self.builtin_rules) {
            (0, count @ 1..) => message!("summary.builtin-rules", count),
            (count, _) => message!("summary.tools", count),
        }
    }

    /// Each count that is not zero, with the verdict that it counts.
    pub fn parts(&self) -> Vec<(Option<Verdict>, Message)> {
        let parts = [
            (self.allow, Some(Verdict::Allow), message!("summary.allow", count = self.allow)),
            (
                self.classifier,
                Some(Verdict::Classifier),
                message!("summary.classifier", count = self.classifier),
            ),
            (self.ask, Some(Verdict::Ask), message!("summary.ask", count = self.ask)),
            (self.deny, Some(Verdict::Deny), message!("summary.deny", count = self.deny)),
            (self.absent, Some(Verdict::Absent), message!("summary.absent", count = self.absent)),
            (self.collisions, None, message!("summary.collisions", count = self.collisions)),
            (
                self.open_servers,
                Some(Verdict::Absent),
                message!("summary.open", count = self.open_servers),
            ),
            (
                self.assumed,
                Some(Verdict::Absent),
                message!("summary.assumed", count = self.assumed),
            ),
        ];
        parts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(_, verdict, text)| (verdict, text))
            .collect()
    }

    pub fn rules(&self) -> Message {
        let judged = message!("summary.rules", count = self.rules_judged);
        match self.rules_not_judged {
            0 => judged,
            count => message!("summary.not-judged", judged, count),
        }
    }
}

/// A deny rule alone names this tool, and the catalogue's list for its server lacks it.
fn is_denied_and_uncatalogued(
    evaluation: &Evaluation<'_>,
    Row { tool, outcome, .. }: &Row<'_>,
) -> bool {
    let server = || evaluation.scenario.servers.get(tool.server?)?.tools_from;
    tool.is_inferred() && outcome.verdict == Verdict::Deny && server() == Some(ToolsFrom::Catalogue)
}

/// Every report says it, so that no finding is switched off in silence.
pub fn accepted(count: usize) -> Option<Message> {
    (count > 0).then(|| message!("summary.accepted", count))
}

/// What limits the whole result: the version, the mode and matchers that were stopped.
pub fn notices(evaluation: &Evaluation<'_>) -> Vec<Message> {
    let (scenario, judge) = (evaluation.scenario, &evaluation.judge);
    let mut notices = Vec::new();
    if let Some(asked) = scenario.version.filter(|asked| *asked != judge.version) {
        let (oldest, newest) = (Version::OLDEST, Version::NEWEST);
        notices.push(message!("notice.version", asked, judged = judge.version, oldest, newest));
    }
    let has_allow = judge
        .rules
        .all()
        .iter()
        .any(|it| it.place.list == List::Allow && it.dormant != Some(Dormant::SkillNotInUse));
    match judge.mode {
        Mode::BypassPermissions => notices.push(message!("notice.bypass")),
        Mode::Plan if has_allow => notices.push(message!("notice.plan")),
        _ => {}
    }
    let hooks = judge.hooks.matchers.iter().zip(&scenario.hooks);
    for (_, hook) in hooks.filter(|(matcher, hook)| hook.is_tool_event() && matcher.was_stopped()) {
        let matcher = hook.matcher.as_deref().unwrap_or_default();
        notices.push(message!("notice.stopped", matcher));
    }
    notices
}
