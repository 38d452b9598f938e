//! The lines of the Tools view: rows by server, with colliding rows together.

use crate::widgets::Condition;
use rulescope_core::Evaluation;
use rulescope_core::naming::ANY_TOOL;
use rulescope_core::scenario::ServerId;
use rulescope_core::verdicts::timeline::ToolState;
use rulescope_core::verdicts::{Row, Unknown};
use std::collections::BTreeMap;
use std::rc::Rc;

/// From this many rows on, the table has a filter, and servers can fold.
pub const LONG: usize = 15;

pub enum Line {
    /// A position among the evaluation's rows, and the heading that speaks for it.
    Tool(usize, Option<Rc<Group>>),
    /// The tools that a glob sets apart from the "any other tool" row at this position, by their
    /// number among [`Evaluation::glob_rows`].
    Glob(usize, usize, Option<Rc<Group>>),
    Heading(Rc<Group>),
    Collision(usize),
    /// Above the servers that only a rule names.
    Assumed,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Supplied(ServerId),
    /// By its part of a name.
    Assumed(String),
}

/// What holds for a server's rows.
#[derive(PartialEq)]
pub struct Group {
    pub owner: Owner,
    pub positions: Vec<usize>,
    /// How many of its named tools fare each way.
    pub tallies: Vec<(ToolState, usize)>,
    /// How any other tool fares, where the list is not complete.
    pub other: Option<ToolState>,
    /// Its rows need not repeat these.
    pub conditions: Vec<Condition>,
    /// Its server says of some of its tools that they only read.
    pub has_hints: bool,
    pub is_open: bool,
    /// It is open only because its tools differ.
    is_set_apart: bool,
}

pub struct Table<'a> {
    pub evaluation: &'a Evaluation<'a>,
    pub filter: &'a str,
    pub selected: Option<usize>,
    /// The groups that the user has opened or closed.
    pub toggled: &'a BTreeMap<Owner, bool>,
}

pub fn is_any_other(Row { tool, .. }: &Row<'_>) -> bool {
    tool.server.is_some() && tool.is_inferred() && tool.raw == ANY_TOOL
}

impl Table<'_> {
    /// At most `most_opened` servers open by themselves. If more would, none does.
    pub fn lines(&self, most_opened: usize) -> Vec<Line> {
        let filter = self.filter.trim().to_lowercase();
        let mut owners: BTreeMap<Owner, Vec<(usize, &Row<'_>)>> = BTreeMap::new();
        let wanted =
            self.evaluation.rows().enumerate().filter(|(_, row)| self.passes(row, &filter));
        for (position, row) in wanted {
            let assumed = || Owner::Assumed(row.tool.key.segment().to_owned());
            let owner = row.tool.server.map_or_else(assumed, Owner::Supplied);
            owners.entry(owner).or_default().push((position, row));
        }

        let mut groups = Vec::new();
        for (owner, rows) in owners {
            let (colliding, rows): (Vec<_>, Vec<_>) =
                rows.into_iter().partition(|(_, row)| row.collision.is_some());
            groups.push((
                matches!(owner, Owner::Assumed(_)),
                self.group(owner, &rows),
                colliding,
                rows,
            ));
        }
        let set_apart =
            groups.iter_mut().filter_map(|it| it.1.as_mut()).filter(|it| it.is_set_apart);
        let set_apart: Vec<&mut Group> = set_apart.collect();
        if set_apart.len() > most_opened {
            set_apart.into_iter().for_each(|group| group.is_open = false);
        }

        let (mut lines, mut has_assumed) = (Vec::new(), false);
        let mut collisions: Vec<_> = self.evaluation.collisions.iter().map(Some).collect();
        for (is_assumed, group, colliding, rows) in groups {
            if is_assumed && !std::mem::replace(&mut has_assumed, true) {
                lines.push(Line::Assumed);
            }
            for number in colliding.iter().filter_map(|(_, row)| row.collision) {
                if let Some(collision) = collisions.get_mut(number).and_then(Option::take) {
                    lines
                        .extend(collision.tools.iter().map(|position| Line::Tool(*position, None)));
                    lines.push(Line::Collision(number));
                }
            }
            let group = group.map(Rc::new);
            lines.extend(group.clone().map(Line::Heading));
            for (position, row) in
                rows.into_iter().filter(|_| group.as_ref().is_none_or(|it| it.is_open))
            {
                let globs =
                    if is_any_other(row) { self.evaluation.glob_rows(row).len() } else { 0 };
                lines.extend((0..globs).map(|number| Line::Glob(position, number, group.clone())));
                lines.push(Line::Tool(position, group.clone()));
            }
        }
        lines
    }

    /// By the name that the model sees, or by the names as they were typed.
    fn passes(&self, Row { tool, .. }: &Row<'_>, filter: &str) -> bool {
        let server = tool.server.and_then(|id| self.evaluation.scenario.servers.get(id));
        let names = [tool.shown(), &tool.raw, server.map_or("", |it| &it.name)];
        filter.is_empty() || names.iter().any(|name| name.to_lowercase().contains(filter))
    }

    /// `None` where a heading would say nothing that its rows do not.
    fn group(&self, owner: Owner, rows: &[(usize, &Row<'_>)]) -> Option<Group> {
        let named = || rows.iter().map(|(_, row)| *row).filter(|row| !is_any_other(row));
        let first = named().next().filter(|_| rows.len() > 1)?;
        let has = |row: &Row<'_>, condition| {
            Condition::of(self.evaluation, row).any(|it| it == condition)
        };
        let mut conditions: Vec<_> = Condition::of(self.evaluation, first)
            .filter(|it| named().all(|row| has(row, *it)))
            .collect();
        for shared in [Condition::Unknown(Unknown::Approval), Condition::Terminal] {
            if !conditions.contains(&shared) && rows.iter().any(|(_, row)| has(row, shared)) {
                conditions.push(shared);
            }
        }
        let is_long = self.evaluation.rows().count() >= LONG;
        let has_hints = named().any(|row| row.tool.read_only == Some(true));
        if !is_long && conditions.is_empty() && !has_hints {
            return None;
        }

        let mut tallies: Vec<(ToolState, usize)> = Vec::new();
        for state in named().map(|row| ToolState::from(&row.outcome)) {
            match tallies.iter_mut().find(|(known, _)| *known == state) {
                Some((_, count)) => *count += 1,
                None => tallies.push((state, 1)),
            }
        }
        tallies.sort_by_key(|(state, _)| std::cmp::Reverse(state.verdict));
        let other = rows.iter().find(|(_, row)| is_any_other(row)).map(|(_, row)| *row);
        // A heading that stands alone must say all there is to say.
        let is_said =
            |row: &Row<'_>| Condition::of(self.evaluation, row).all(|it| conditions.contains(&it));
        let is_alike = tallies.len() == 1
            && rows.iter().all(|(_, row)| is_said(row))
            && other.is_none_or(|row| self.evaluation.exceptions(row).next().is_none());
        let positions: Vec<usize> = rows.iter().map(|(position, _)| *position).collect();
        let is_sought = !self.filter.trim().is_empty()
            || self.selected.is_some_and(|it| positions.contains(&it));
        let wanted = self.toggled.get(&owner).copied().or((!is_long || is_sought).then_some(true));
        let (is_open, is_set_apart) = (wanted.unwrap_or(!is_alike), wanted.is_none() && !is_alike);
        let other = other.map(|row| ToolState::from(&row.outcome));
        Some(Group {
            owner,
            positions,
            tallies,
            other,
            conditions,
            has_hints,
            is_open,
            is_set_apart,
        })
    }
}
