//! Which server, and which tool, is the same one before and after.

use super::{Doubt, GainKind, Hints, ToolChange, ToolOrigin};
use rulescope_core::naming::{Part, Standing, full_name};
use rulescope_core::scenario::{List, Server, ServerId, TiSlice, TiVec, Verdict};
use rulescope_core::verdicts::{Evaluation, Row};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

/// Where a server stands in one scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Supplied(ServerId),
    /// It may be configured elsewhere.
    Assumed,
    Missing,
}

/// Two evaluations. Every array of two in this module holds before, then after.
pub struct Sides<'a> {
    pub both: [&'a Evaluation<'a>; 2],
    /// The indexes of each supplied server.
    pub servers: Vec<[Option<ServerId>; 2]>,
}

/// One tool on both sides.
#[derive(Clone)]
pub struct Pair<'a> {
    pub rows: [Option<Cow<'a, Row<'a>>>; 2],
    pub origin: ToolOrigin,
}

impl Pair<'_> {
    pub fn verdicts(&self) -> (Verdict, Verdict) {
        let verdicts = self.rows.each_ref().map(|row| row.as_ref().map(|it| it.outcome.verdict));
        verdicts.map(|verdict| verdict.unwrap_or(Verdict::Absent)).into()
    }

    pub fn gains(&self) -> bool {
        let (before, after) = self.verdicts();
        after.access() > before.access()
    }
}

impl<'a> Sides<'a> {
    pub fn new(before: &'a Evaluation<'a>, after: &'a Evaluation<'a>) -> Self {
        let servers = pair_servers(&before.scenario.servers, &after.scenario.servers);
        Self { both: [before, after], servers }
    }

    /// Does the same on each side, with that side's value.
    pub fn each<T, U>(
        &self,
        [old, new]: [T; 2],
        work: impl Fn(&'a Evaluation<'a>, T) -> U,
    ) -> [U; 2] {
        let [before, after] = self.both;
        [work(before, old), work(after, new)]
    }

    pub fn server(&self, indexes: [Option<ServerId>; 2]) -> [Option<&'a Server>; 2] {
        self.each(indexes, |side, index| side.scenario.servers.get(index?))
    }

    /// Judges a tool that is not listed. Only assumed seats look at `segment`.
    pub fn probe(
        &self,
        seats: [Seat; 2],
        segment: &Part,
        tool: &str,
        origin: ToolOrigin,
    ) -> Pair<'a> {
        let rows = self.each(seats, |side, seat| match seat {
            Seat::Supplied(index) => probe_as_typed(side, index, tool),
            Seat::Assumed => Some(side.probe_assumed(segment, tool)),
            Seat::Missing => None,
        });
        Pair { rows: rows.map(|row| row.map(Cow::Owned)), origin }
    }

    /// Every tool that either side lists, infers or assumes.
    pub fn known_tools(&self) -> Vec<Pair<'a>> {
        let mut pairs = Vec::new();
        for &indexes in &self.servers {
            self.pair_tools(indexes, &mut pairs);
        }
        let mut seen = FxHashSet::default();
        for Row { tool, .. } in self.both.iter().rev().flat_map(|side| &side.assumed) {
            let segment = tool.key.segment();
            let is_supplied = self.both.iter().any(|it| !it.segments.servers(segment).is_empty());
            if !is_supplied && seen.insert(&*tool.key) {
                let segment = Part::of(segment);
                pairs.push(self.probe(
                    [Seat::Assumed; 2],
                    &segment,
                    &tool.raw,
                    ToolOrigin::Assumed,
                ));
            }
        }
        pairs
    }

    fn pair_tools(&self, indexes: [Option<ServerId>; 2], pairs: &mut Vec<Pair<'a>>) {
        let [old, new] = self.each(indexes, |side, id| id.map_or(&[][..], |id| side.tools_of(id)));
        let listed = [old, new].map(|rows| -> FxHashMap<&str, &Row<'a>> {
            // Backwards, as the first of two equal names is the one that counts.
            let listed = rows.iter().rev().filter(|row| !row.tool.is_inferred());
            listed.map(|row| (&*row.tool.raw, row)).collect()
        });
        let mut seen = FxHashSet::default();
        for Row { tool, .. } in new.iter().chain(old).filter(|row| seen.insert(&*row.tool.raw)) {
            let [old, new] = listed.each_ref().map(|rows| rows.get(&*tool.raw).copied());
            let known = new.or(old).map(|row| &row.tool);
            let [old_index, new_index] = indexes;
            let rows = self.each([(old, old_index), (new, new_index)], |side, (row, index)| {
                row.map(Cow::Borrowed).or_else(|| {
                    let is_complete = side.scenario.servers.get(index?)?.is_complete();
                    let mut row = probe_as_typed(side, index?, &tool.raw)?;
                    if let Some(known) = known {
                        (row.tool.position, row.tool.read_only) = (known.position, known.read_only);
                        row.tool.interactive = known.interactive;
                        row.outcome = side.judge.outcome(&row.tool, Standing::Alone, None);
                    }
                    (known.is_none() || !is_complete).then_some(Cow::Owned(row))
                })
            });
            let origin = if known.is_some() { ToolOrigin::Listed } else { ToolOrigin::Inferred };
            pairs.push(Pair { rows, origin });
        }
    }

    pub fn change(&self, pair: &Pair<'a>) -> ToolChange {
        let rows = pair.rows.each_ref().map(Option::as_deref);
        let [rule_before, rule_after] = self.each(rows, |side, row| {
            Some(side.judge.rules.get(row?.outcome.rule?)?.text.to_owned())
        });
        let [old, new] = self.each(rows, |side, row| {
            let tool = &row?.tool;
            let server = tool.server.and_then(|index| side.scenario.servers.get(index));
            let server = server.map_or(tool.key.segment(), |server| &server.name);
            Some([server, &tool.raw, tool.shown()].map(str::to_owned))
        });
        let [server, tool, name] = new.or(old.clone()).unwrap_or_default();
        let (before, after) = pair.verdicts();
        ToolChange {
            old_name: old.map(|[.., name]| name).filter(|old| *old != name),
            server,
            tool,
            name,
            origin: pair.origin,
            before,
            after,
            rule_before,
            rule_after,
            input: None,
            hints: Hints::default(),
            kind: pair.gains().then(|| self.kind(pair)),
        }
    }

    /// Small is one tool, allowed by its full name, that both sides list as read-only.
    fn kind(&self, pair: &Pair<'a>) -> GainKind {
        let rows = pair.rows.each_ref().map(Option::as_deref);
        let [old, new] = self.each(rows, |side, row| side.judge.rules.get(row?.outcome.rule?));
        let is_small = |row: &Option<&Row<'_>>| {
            row.is_some_and(|Row { tool, .. }| {
                tool.read_only == Some(true) && new.is_some_and(|it| it.name == &*tool.key)
            })
        };
        match old.map(|rule| rule.place.list) {
            Some(List::Deny | List::Ask) => GainKind::Lifted,
            None if rows.iter().all(is_small) && pair.verdicts().0 == Verdict::Ask => {
                GainKind::Small
            }
            _ => GainKind::Broad,
        }
    }

    /// Changes to a server that no verdict shows. A new name may be a new server.
    pub fn doubts(&self) -> impl Iterator<Item = Doubt> {
        let waits = |it: &Server| it.is_shared() && it.approved != Some(true);
        self.servers.iter().filter_map(move |indexes| match self.server(*indexes) {
            [Some(old), Some(new)] if old.name != new.name => {
                Some(Doubt::Renamed(old.name.clone(), new.name.clone()))
            }
            [Some(old), Some(new)] if waits(old) && !waits(new) => {
                Some(Doubt::Approved(new.name.clone()))
            }
            _ => None,
        })
    }
}

fn probe_as_typed<'a>(side: &Evaluation<'a>, server: ServerId, tool: &str) -> Option<Row<'a>> {
    let mut row = side.probe(server, &Part::of(tool))?;
    if row.tool.raw != tool {
        row.tool.raw = Cow::Owned(tool.to_owned());
        row.outcome = side.judge.outcome(&row.tool, Standing::Alone, None);
    }
    Some(row)
}

/// Pairs servers that stayed, then those that moved to another source, then those renamed.
fn pair_servers(
    before: &TiSlice<ServerId, Server>,
    after: &TiSlice<ServerId, Server>,
) -> Vec<[Option<ServerId>; 2]> {
    let identities: [fn(&Server) -> String; 3] = [
        |server| {
            [
                server.source.as_str(),
                server.owner.as_deref().unwrap_or_default(),
                &full_name(server),
            ]
            .join(" ")
        },
        |server| full_name(server).into_owned(),
        |it| {
            serde_json::to_string(&(it.source, &it.plugin, &it.owner, &it.tools))
                .unwrap_or_default()
        },
    ];
    let mut pairs: Vec<[Option<ServerId>; 2]> = after.keys().map(|it| [None, Some(it)]).collect();
    let mut left: TiVec<ServerId, Option<&Server>> = before.iter().map(Some).collect();
    for identity in identities {
        let mut waiting: FxHashMap<String, Vec<ServerId>> = FxHashMap::default();
        for (index, server) in left.iter_enumerated().rev() {
            if let Some(server) = server {
                waiting.entry(identity(server)).or_default().push(index);
            }
        }
        for ([old, _], server) in pairs.iter_mut().zip(after).filter(|([old, _], _)| old.is_none())
        {
            *old = waiting.get_mut(&identity(server)).and_then(Vec::pop);
            old.and_then(|index| left.get_mut(index)?.take());
        }
    }
    let removed = left.iter_enumerated().filter(|(_, server)| server.is_some());
    pairs.extend(removed.map(|(index, _)| [Some(index), None]));
    pairs
}
