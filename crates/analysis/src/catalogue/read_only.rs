//! "Allow the read-only tools, ask for the rest."

use rulescope_core::Scenario;
use rulescope_core::naming::{PREFIX, Part, SEPARATOR};
use rulescope_core::scenario::{Edit, Layer, List, ServerId, TextList};
use rulescope_core::verdicts::Evaluation;

/// An allow rule for each listed tool that claims to be read-only, and an ask rule for each other
/// one. Deny and ask rules keep their tools. An allow rule on the whole server goes, since it would
/// let the tools that are not listed run.
///
/// There are no edits if no tool has the hint, or for the cli layer, which has no ask rules.
pub fn allow_read_only(scenario: &Scenario, server: ServerId, layer: Layer) -> Vec<Edit> {
    let evaluation = Evaluation::new(scenario);
    let rows = evaluation.tools_of(server);
    let has_hints = rows.iter().any(|row| row.tool.read_only == Some(true));
    let Some(server) = scenario.servers.get(server).filter(|_| has_hints && layer != Layer::Cli)
    else {
        return Vec::new();
    };
    let whole = [PREFIX, &Part::segment(server)].concat();
    let is_whole = |rule: &str| {
        rule.strip_prefix(&whole)
            .is_some_and(|rest| rest.is_empty() || rest.strip_prefix(SEPARATOR) == Some("*"))
    };
    let mut edits = Vec::new();
    for own in Layer::ALL.iter().filter(|it| **it != Layer::Managed) {
        let list = TextList::Rules(*own, List::Allow);
        let rules = scenario.texts(list).iter().enumerate().filter(|(_, rule)| is_whole(rule));
        edits.extend(rules.map(|(index, _)| Edit::RemoveText(list.item(index))));
    }
    for row in rows.iter().filter(|row| !row.tool.is_inferred()) {
        // A rule cannot tell apart two tools of one name.
        let is_read_only = row.tool.read_only == Some(true) && row.collision.is_none();
        let is_settled =
            row.outcome.rule.and_then(|id| evaluation.judge.rules.get(id)).is_some_and(|rule| {
                rule.place.list != List::Allow || (is_read_only && !is_whole(rule.text))
            });
        if !is_settled {
            let list = TextList::Rules(layer, if is_read_only { List::Allow } else { List::Ask });
            edits.push(Edit::InsertText(list.item(usize::MAX), row.tool.key.to_string()));
        }
    }
    edits
}
