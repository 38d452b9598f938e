//! Keeps a trial to the few rules that could matter, since one runs at each key.

use rulescope_core::calls::{Subject, ToolKind};
use rulescope_core::naming::PREFIX;
use rulescope_core::scenario::{List, RuleId, is_masked};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::Judge;

/// False only for a rule that cannot match the call, nor any of its parts.
pub fn could_match(judge: &Judge<'_>, id: RuleId, subject: Subject<'_>) -> bool {
    let Some(rule) = judge.rules.get(id).filter(|it| !it.text.starts_with(PREFIX)) else {
        return false;
    };
    let text = subject.text().unwrap_or_default();
    match judge.call_rules().specifier(id) {
        Some(Specifier::Command(_)) if subject.kind() != ToolKind::Command => false,
        // Deny and ask rules see through quotes and escapes within a word.
        Some(Specifier::Command(pattern))
            if rule.place.list == List::Allow && !is_masked(rule.text) =>
        {
            pattern.program().is_none_or(|program| text.contains(program))
        }
        Some(Specifier::Domain(_)) => subject.kind() == ToolKind::Fetch,
        _ => true,
    }
}
