//! Of the subagents or skills with one name, only one exists.

use super::{Counting, Parts, Slot};
use crate::content::ListKey;
use crate::document::Document;
use crate::entries::Entries;
use crate::kind::Kind;
use crate::paths::{self, SKILL_FILE};
use rulescope_core::scenario::{Layer, SubagentList, TextList};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A project's subagent beats the user's. A skill beats a command, and the user's beats a project's.
fn rank(document: &Document) -> (u8, Option<Layer>) {
    match (document.kind(), document.layer()) {
        (Kind::Subagent, layer) => (0, layer),
        (Kind::Skill, layer) => {
            let is_skill = paths::name(&paths::of(&document.file)) == SKILL_FILE;
            (2 * u8::from(is_skill) + u8::from(layer != Some(Layer::Project)), layer)
        }
        _ => (u8::MAX, None),
    }
}

pub(super) fn add(counting: &[Counting<'_>], Parts { scenario, sources, .. }: &mut Parts) {
    let claims = counting.iter().flat_map(|&(at, document)| {
        let agents = document.content.subagents.live();
        agents.map(move |(position, it)| {
            (
                &it.value.name,
                ((rank(document), document.role.standing), at, Reverse(position)),
                document,
            )
        })
    });
    let mut winners = FxHashMap::default();
    for (name, claim, _) in claims.clone() {
        let winner = winners.entry(name).or_insert(claim);
        *winner = claim.max(*winner);
    }
    for (_, (_, at, Reverse(position)), document) in
        claims.filter(|(name, claim, _)| winners.get(name) == Some(claim))
    {
        for which in SubagentList::ALL {
            let texts = document.content.list(ListKey::Subagent(position, which)).live();
            let slots = texts.map(|(position, _)| Slot { document: at, position }).collect();
            sources.texts.insert(TextList::Subagent(sources.subagents.len().into(), which), slots);
        }
        scenario.subagents.extend(document.content.subagent(position));
        sources.subagents.push(Slot { document: at, position });
    }
}
