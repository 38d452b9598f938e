//! The table of tools, or of servers where there are many tools.

use crate::terminal::{self, Cell, Table, WARY, counted, heading, words};
use rulescope_core::Evaluation;
use rulescope_core::naming::{ANY_TOOL, Standing};
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::Row;
use rulescope_core::verdicts::trace::rule_label;
use std::collections::BTreeMap;

const MOST_TOOLS: usize = 100;

pub fn lines(evaluation: &Evaluation<'_>, all: bool) -> Vec<String> {
    let mut servers: BTreeMap<(usize, &str), Vec<&Row<'_>>> = BTreeMap::new();
    for row in evaluation.rows() {
        let server = (row.tool.server.unwrap_or(usize::MAX), row.tool.key.segment());
        servers.entry(server).or_default().push(row);
    }
    if servers.is_empty() {
        return Vec::new();
    } else if !all && evaluation.tools.len() + evaluation.assumed.len() > MOST_TOOLS {
        let title = format!("{} (`--all` lists every tool)", heading("Servers"));
        return [title]
            .into_iter()
            .chain(by_server(evaluation, servers.values()).lines())
            .collect();
    }
    let mut table = Table::titled(&["Verdict", "Name", "Server", "First rule", "Note"]);
    servers.values().flatten().for_each(|row| table.add(cells(evaluation, row)));
    let mut lines: Vec<String> = [heading("Tools")].into_iter().chain(table.lines()).collect();
    if evaluation.rows().any(|row| is_unconfirmed(row)) {
        let legend = "  ? Only a rule names this tool. The verdict holds if the name is right.";
        lines.push(terminal::paint(terminal::FAINT, legend));
    }
    lines
}

fn is_unconfirmed(row: &Row<'_>) -> bool {
    row.tool.is_inferred() && (row.tool.server.is_none() || row.tool.raw != ANY_TOOL)
}

fn server(evaluation: &Evaluation<'_>, row: &Row<'_>) -> Cell {
    match row.tool.server.and_then(|index| evaluation.scenario.servers.get(index)) {
        Some(server) => Cell::normal(&server.name),
        None => Cell::faint("not supplied"),
    }
}

fn cells(evaluation: &Evaluation<'_>, row: &Row<'_>) -> [Cell; 5] {
    let (tool, outcome) = (&row.tool, &row.outcome);
    let rule = outcome.rule.and_then(|id| evaluation.judge.rules.get(id));
    let rule = rule.map_or(String::new(), |rule| match rule.text == &*tool.key {
        true => words(&rule_label(rule)),
        false => format!("{}: {}", words(&rule_label(rule)), rule.text),
    });
    let is_any_other = tool.is_inferred() && !is_unconfirmed(row);
    let exceptions = if is_any_other { evaluation.exceptions(row).count() } else { 0 };
    let unknowns: Vec<&str> = outcome.depends_on.iter().map(|it| it.as_str()).collect();
    let notes = [
        row.collision.map(|_| match row.standing {
            Standing::Wins => "collides and wins".to_owned(),
            Standing::Loses => "collides and loses".to_owned(),
            Standing::Alone | Standing::Races => "collides".to_owned(),
        }),
        is_any_other.then(|| "any other tool".to_owned()),
        (exceptions > 0).then(|| format!("except by {}", counted(exceptions, "glob"))),
        (!unknowns.is_empty()).then(|| format!("depends on {}", unknowns.join(", "))),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
    [
        terminal::verdict_cell(outcome.verdict, outcome.offered),
        Cell::normal(&[tool.shown(), if is_unconfirmed(row) { " ?" } else { "" }].concat()),
        server(evaluation, row),
        Cell::faint(&rule),
        if row.collision.is_some() { Cell::new(WARY, &notes) } else { Cell::faint(&notes) },
    ]
}

fn by_server<'a>(
    evaluation: &Evaluation<'_>,
    servers: impl Iterator<Item = &'a Vec<&'a Row<'a>>>,
) -> Table {
    const VERDICTS: [Verdict; 5] =
        [Verdict::Allow, Verdict::Classifier, Verdict::Ask, Verdict::Deny, Verdict::Absent];
    let titles = ["Prefix", "Server", "Run", "Classifier", "Ask", "Blocked", "Not offered"];
    let mut table = Table::titled(&[&titles[..], &["Collide", "Any other tool"]].concat());
    for rows in servers {
        let Some(first) = rows.first() else { continue };
        let (others, tools): (Vec<&Row<'_>>, Vec<_>) =
            rows.iter().partition(|row| row.tool.is_inferred() && !is_unconfirmed(row));
        let count = |style, is_counted: &dyn Fn(&Row<'_>) -> bool| {
            let count = tools.iter().filter(|row| is_counted(row)).count();
            Cell::new(style, &if count == 0 { String::new() } else { count.to_string() })
        };
        let verdicts = VERDICTS.map(|verdict| {
            count(terminal::verdict_style(verdict), &|row| row.outcome.verdict == verdict)
        });
        let other =
            others.first().map(|it| terminal::verdict_cell(it.outcome.verdict, it.outcome.offered));
        let names = [Cell::normal(first.tool.key.own()), server(evaluation, first)];
        let collide = count(WARY, &|row| row.collision.is_some());
        table.add(names.into_iter().chain(verdicts).chain([collide]).chain(other));
    }
    table
}
