//! The rows of tools by their server, and a table with one line for each server.

use crate::terminal::{self, Cell, Table, WARY, verdict_cell};
use rulescope_core::Evaluation;
use rulescope_core::naming::ANY_TOOL;
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::Row;
use std::collections::BTreeMap;

/// The supplied servers, and then those that only a rule names.
pub fn rows<'a, 's>(evaluation: &'a Evaluation<'s>) -> Vec<Vec<&'a Row<'s>>> {
    let mut servers: BTreeMap<(usize, &str), Vec<&Row<'_>>> = BTreeMap::new();
    let is_alike = |one: &Row<'_>, other: &Row<'_>| {
        one.tool.server.is_some() && one.tool.server == other.tool.server
    };
    let lists = [&evaluation.tools, &evaluation.others, &evaluation.assumed];
    for rows in lists.into_iter().flat_map(|rows| rows.chunk_by(is_alike)) {
        let Some(Row { tool, .. }) = rows.first() else { continue };
        let server = (tool.server.map_or(usize::MAX, usize::from), tool.key.segment());
        servers.entry(server).or_default().extend(rows);
    }
    servers.into_values().collect()
}

pub fn is_any_other(Row { tool, .. }: &Row<'_>) -> bool {
    tool.server.is_some() && tool.is_inferred() && tool.raw == ANY_TOOL
}

pub fn name(evaluation: &Evaluation<'_>, row: &Row<'_>) -> Cell {
    match row.tool.server.and_then(|index| evaluation.scenario.servers.get(index)) {
        Some(server) => Cell::normal(&server.name),
        None => Cell::faint("not supplied"),
    }
}

pub fn table(evaluation: &Evaluation<'_>, servers: &[Vec<&Row<'_>>]) -> Table {
    const VERDICTS: [Verdict; 5] =
        [Verdict::Allow, Verdict::Classifier, Verdict::Ask, Verdict::Deny, Verdict::Absent];
    let titles = ["Prefix", "Server", "Run", "Classifier", "Ask", "Blocked", "Not offered"];
    let mut table = Table::titled(&[&titles[..], &["Collide", "Any other tool"]].concat());
    for rows in servers {
        let Some(first) = rows.first() else { continue };
        let (mut counts, mut colliding) = ([0_usize; VERDICTS.len()], 0);
        for Row { outcome, collision, .. } in rows.iter().filter(|row| !is_any_other(row)) {
            let column = VERDICTS.iter().zip(&mut counts).find(|it| *it.0 == outcome.verdict);
            column.into_iter().for_each(|(_, count)| *count += 1);
            colliding += usize::from(collision.is_some());
        }
        let other = rows.last().filter(|row| is_any_other(row));
        let other = other.map(|row| verdict_cell(row.outcome.verdict, row.outcome.offered));
        let verdicts = VERDICTS.into_iter().map(terminal::verdict_style).zip(counts);
        let verdicts = verdicts.map(|(style, count)| Cell::count(style, count));
        let names = [Cell::normal(first.tool.key.own()), name(evaluation, first)];
        table.add(
            names.into_iter().chain(verdicts).chain([Cell::count(WARY, colliding)]).chain(other),
        );
    }
    table
}
