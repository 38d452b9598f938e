//! The table of MCP tools. What holds for a server is said once, and like tools take one line.

use super::servers::{self, is_any_other};
use crate::terminal::{self, Cell, FAINT, Table, WARY, counted, heading, paint, words};
use rulescope_analysis::mask::Mask;
use rulescope_core::Evaluation;
use rulescope_core::naming::Standing;
use rulescope_core::scenario::RuleId;
use rulescope_core::verdicts::trace::{rule_label, verdict_label};
use rulescope_core::verdicts::{Row, Unknown};

/// From this many rows on, tools fold.
const LONG: usize = 15;
/// So many tools that fare alike keep their lines: by one rule, and by several.
const MOST_BY_ONE_RULE: usize = 2;
const MOST_BY_SEVERAL_RULES: usize = 8;
/// Past this, each server takes one line.
const MOST_SERVERS: usize = 25;

const UNCONFIRMED: &str = "? Only a rule names this tool. The verdict holds if the name is right.";
const TERMINAL: &str = "* In a terminal, the classifier decides.";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Listed,
    /// Only a rule names it.
    Unconfirmed,
    /// The tools that a glob sets apart from any other.
    Glob,
    /// With the number of further globs that make exceptions.
    AnyOther(usize),
}

#[derive(Clone, Copy)]
struct Tool<'a> {
    row: &'a Row<'a>,
    kind: Kind,
}

struct Tools<'a> {
    evaluation: &'a Evaluation<'a>,
    mask: &'a Mask,
    folds: bool,
    table: Table,
    has_folded: bool,
    has_unconfirmed: bool,
    has_terminal: bool,
}

pub fn lines<'a>(evaluation: &'a Evaluation<'a>, mask: &'a Mask, all: bool) -> Vec<String> {
    let mut servers = servers::rows(evaluation);
    let hint = paint(FAINT, "(`--all` lists every tool)");
    let (mut lines, mut title) = (Vec::new(), heading("Tools"));
    if !all && servers.len() > MOST_SERVERS {
        lines =
            servers::table(evaluation, &servers).under(format!("{} {hint}", heading("Servers")));
        servers.iter_mut().for_each(|rows| rows.retain(|row| row.collision.is_some()));
        title = format!("\n{}", heading("Tools that collide"));
    }
    let mut tools = Tools {
        evaluation,
        mask,
        folds: !all && evaluation.rows().count() >= LONG,
        table: Table::titled(&["Server", "Verdict", "Name", "First rule", "Note"]),
        has_folded: false,
        has_unconfirmed: false,
        has_terminal: false,
    };
    servers.iter().for_each(|rows| tools.add_server(rows));
    lines.extend(tools.table.under(if tools.has_folded {
        format!("{title} {hint}")
    } else {
        title
    }));
    let legends = [(tools.has_unconfirmed, UNCONFIRMED), (tools.has_terminal, TERMINAL)];
    let legends = legends.into_iter().filter(|(is_needed, _)| *is_needed);
    lines.extend(legends.map(|(_, legend)| format!("  {}", paint(FAINT, legend))));
    lines
}

impl<'a> Tools<'a> {
    fn add_server(&mut self, rows: &[&Row<'a>]) {
        let other = rows.last().filter(|row| is_any_other(row));
        let globs = other.map(|row| self.evaluation.glob_rows(row)).unwrap_or_default();
        let named = rows.iter().filter(|row| !is_any_other(row)).map(|row| Tool {
            row,
            kind: if row.tool.is_inferred() { Kind::Unconfirmed } else { Kind::Listed },
        });
        let other = other.map(|row| Tool {
            row,
            kind: Kind::AnyOther(self.evaluation.exceptions(row).skip(globs.len()).count()),
        });
        let globs = globs.iter().map(|row| Tool { row, kind: Kind::Glob });
        let tools = Vec::from_iter(named.chain(globs).chain(other));
        let lines = if self.folds {
            self.folded(&tools)
        } else {
            tools.iter().map(|it| vec![*it]).collect()
        };

        let holds_for_all = |unknown: &Unknown| {
            let has = |tool: &Tool<'_>| tool.row.outcome.depends_on.iter().any(|it| it == *unknown);
            lines.len() > 1 && tools.iter().all(has)
        };
        let shared = Vec::from_iter(Unknown::ALL.iter().copied().filter(holds_for_all));
        for (number, line) in lines.iter().enumerate() {
            self.add_line(line, number == 0, &shared);
        }
    }

    /// Tools that keep a line of their own come first.
    fn folded<'t>(&self, tools: &[Tool<'t>]) -> Vec<Vec<Tool<'t>>> {
        let fate = |Tool { row: Row { outcome, .. }, .. }: &Tool<'_>| {
            let differs = self.evaluation.judge.differs_in_a_terminal(outcome);
            (outcome.verdict, outcome.offered, outcome.depends_on, differs)
        };
        let (mut lines, mut groups) = (Vec::new(), Vec::<Vec<Tool<'t>>>::new());
        let (other, tools): (Vec<Tool<'t>>, Vec<_>) =
            tools.iter().partition(|it| matches!(it.kind, Kind::AnyOther(_)));
        for tool in tools {
            let is_alike = |it: &Tool<'_>| it.kind == tool.kind && fate(it) == fate(&tool);
            match groups.iter_mut().find(|group| group.first().is_some_and(is_alike)) {
                _ if tool.row.collision.is_some() => lines.push(vec![tool]),
                Some(group) => group.push(tool),
                None => groups.push(vec![tool]),
            }
        }
        let (mut folded, apart): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| {
            group.len()
                > if rules(group).len() > 1 { MOST_BY_SEVERAL_RULES } else { MOST_BY_ONE_RULE }
        });
        lines.extend(apart.into_iter().flatten().map(|tool| vec![tool]));
        for tool in other {
            let is_alike = |it: &Tool<'_>| it.kind == Kind::Listed && fate(it) == fate(&tool);
            match folded.iter().position(|group| group.first().is_some_and(is_alike)) {
                Some(index) => {
                    let mut group = folded.remove(index);
                    group.push(tool);
                    folded.push(group);
                }
                None => folded.push(vec![tool]),
            }
        }
        lines.into_iter().chain(folded).collect()
    }

    /// A server's first line has its name, and the unknowns that all its tools share.
    fn add_line(&mut self, tools: &[Tool<'_>], is_first: bool, shared: &[Unknown]) {
        let Some((Tool { row, kind }, last)) = tools.first().zip(tools.last()) else { return };
        let (outcome, is_folded) = (&row.outcome, tools.len() > 1);
        let differs = self.evaluation.judge.differs_in_a_terminal(outcome);
        let verdict = words(&verdict_label(outcome.verdict, outcome.offered));
        let verdict = verdict + if differs { "*" } else { "" };
        let prefix = row.tool.key.own();
        let name = match (is_folded, last.kind) {
            (true, Kind::AnyOther(_)) => {
                format!("{prefix}__… ({} tools and any other)", tools.len() - 1)
            }
            (true, Kind::Glob) => format!("{prefix}__… ({} globs)", tools.len()),
            (true, _) => format!("{prefix}__… ({} tools)", tools.len()),
            (false, Kind::AnyOther(_)) => format!("{} (any other tool)", row.tool.shown()),
            (false, Kind::Glob) => self.mask.text(row.tool.shown()).into_owned(),
            (false, _) => row.tool.shown().to_owned(),
        };
        let rule = match rules(tools).as_slice() {
            [rule] => rule_text(self.evaluation, self.mask, *rule, &row.tool.key),
            _ => "differs by tool".to_owned(),
        };
        let notes = [
            row.collision.map(|_| match row.standing {
                Standing::Wins => "collides and wins".to_owned(),
                Standing::Loses => "collides and loses".to_owned(),
                Standing::Alone | Standing::Races => "collides".to_owned(),
            }),
            match last.kind {
                Kind::AnyOther(globs @ 1..) => {
                    Some(format!("except by {}", counted(globs, "glob")))
                }
                _ => None,
            },
            unknowns("depends", outcome.depends_on.iter().filter(|it| !shared.contains(it))),
            unknowns("the whole server depends", shared.iter().copied()).filter(|_| is_first),
        ];
        let notes = Vec::from_iter(notes.into_iter().flatten()).join("; ");
        self.table.add([
            if is_first { servers::name(self.evaluation, row) } else { Cell::normal("") },
            Cell::new(terminal::verdict_style(outcome.verdict), &verdict),
            Cell::normal(&(name + if *kind == Kind::Unconfirmed { " ?" } else { "" })),
            Cell::faint(&rule),
            Cell::new(if row.collision.is_some() { WARY } else { FAINT }, &notes),
        ]);
        self.has_folded |= is_folded;
        self.has_unconfirmed |= *kind == Kind::Unconfirmed;
        self.has_terminal |= differs;
    }
}

/// One entry if the tools share their first rule.
fn rules(tools: &[Tool<'_>]) -> Vec<Option<RuleId>> {
    let mut rules = Vec::from_iter(tools.iter().map(|tool| tool.row.outcome.rule));
    rules.dedup();
    rules
}

/// Its list and layer, and its text unless that is `name`.
pub fn rule_text(
    evaluation: &Evaluation<'_>,
    mask: &Mask,
    id: Option<RuleId>,
    name: &str,
) -> String {
    let Some(rule) = id.and_then(|id| evaluation.judge.rules.get(id)) else { return String::new() };
    let label = words(&rule_label(rule));
    if rule.text == name { label } else { format!("{label}: {}", mask.text(rule.text)) }
}

/// Such as "depends on hook, race".
pub fn unknowns(depends: &str, unknowns: impl Iterator<Item = Unknown>) -> Option<String> {
    let names = Vec::from_iter(unknowns.map(|unknown| unknown.as_str()));
    (!names.is_empty()).then(|| format!("{depends} on {}", names.join(", ")))
}
