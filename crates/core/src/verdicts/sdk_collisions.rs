//! Contests with an SDK server in them also turn on who is judged, and on deny rules: a tool that
//! is removed before the contest leaves its name to a rival. So do contests with a subagent's
//! own server.

use super::Judge;
use crate::naming::{Collision, NamedTool, Winner};
use crate::scenario::Source;
use crate::version::Change;

pub(super) fn settle(collision: &mut Collision, tools: &[NamedTool<'_>], judge: &Judge<'_>) {
    if settle_with_owned(collision, tools, judge) {
        return;
    }
    let is_sdk = |index: &usize| tools.get(*index).is_some_and(|tool| tool.source == Source::Sdk);
    let is_hidden = |index: &usize| tools.get(*index).is_some_and(|tool| judge.is_hidden(tool));
    let (sdk, others): (Vec<usize>, Vec<usize>) = collision.tools.iter().partition(|it| is_sdk(it));
    if sdk.is_empty() || collision.winner == Winner::Builtin {
        return;
    }
    // SDK servers rank one by one. The others share a rank, and race for it.
    let mut ranks: Vec<&[usize]> = sdk.chunks(1).collect();
    if !others.is_empty() {
        ranks.insert(if judge.agent.is_some() { 0 } else { ranks.len() }, &others);
    }
    let may_withdraw = judge.agent.is_none() || !judge.version.has(Change::SubagentsKeepWinners);
    let first_in_sight = ranks.iter().position(|rank| !may_withdraw || !rank.iter().all(is_hidden));
    // Where every rival is denied, the name is gone whoever is said to win it.
    if let Some((withdrawn, [winners, ..])) = ranks.split_at_checked(first_in_sight.unwrap_or(0)) {
        collision.award(winners, withdrawn.concat(), tools);
    }
}

/// A subagent's own server ranks after the inherited ones that its lists leave it.
fn settle_with_owned(
    collision: &mut Collision,
    tools: &[NamedTool<'_>],
    judge: &Judge<'_>,
) -> bool {
    let is_owned = |index: &usize| tools.get(*index).is_some_and(|tool| tool.is_owned);
    let (owned, others): (Vec<usize>, Vec<usize>) =
        collision.tools.iter().partition(|it| is_owned(it));
    if owned.is_empty() || collision.winner == Winner::Builtin {
        return false;
    }
    let is_kept = |tool: &NamedTool<'_>| {
        !judge.is_hidden(tool)
            && judge.agent_lists.as_ref().is_none_or(|it| it.left_out(tool).is_none())
    };
    let is_outranked = others.iter().filter_map(|index| tools.get(*index)).any(is_kept);
    collision.award(if is_outranked { &others } else { &owned }, Vec::new(), tools);
    true
}
