//! A comparison for a terminal or a log.

use super::rows::{self, Row};
use crate::terminal::{
    self, BAD, Cell, FAINT, GOOD, NORMAL, Table, WARY, heading, note, paint, say, visible, words,
};
use rulescope_analysis::compare::{Comparison, GainKind, Opens};
use rulescope_core::words::Message;

const TOOLS_A_LINE: usize = 4;

pub fn text(comparison: &Comparison, notices: &[String], passes: bool) -> String {
    let bullet = |message: Message| format!("  - {}", say(&message));
    let mut gains = table(&rows::gains(comparison));
    gains.extend(comparison.gains_elsewhere().map(bullet));
    let sections = [
        ("Loses access", table(&rows::losses(comparison))),
        ("Gains access", gains),
        ("Undecided", rows::undecided(comparison).into_iter().map(bullet).collect()),
    ];
    let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    let sections = sections.map(|(title, lines)| [vec![heading(title)], lines].concat());
    let style = match comparison.opens() {
        Opens::Nothing => GOOD,
        Opens::Something if !passes => BAD,
        _ => WARY,
    };
    let mut outcome = vec![paint(style.bold(), &words(&comparison.opens().message()))];
    outcome.extend(rows::let_pass(comparison, passes).map(str::to_owned));
    let notices = notices.iter().map(|notice| note(notice)).collect();
    terminal::paragraphs(sections.chain([notices, outcome]))
}

fn table(rows: &[Row]) -> Vec<String> {
    let mut table = Table::titled(&["Kind", "Change", "Tool or call", "Why"]);
    for row in rows {
        let style = if row.kind >= Some(GainKind::Lifted) { BAD.bold() } else { NORMAL };
        table.add([
            Cell::new(style, &row.kind()),
            Cell::new(terminal::verdict_style(row.after), &row.change),
            Cell::normal(&row.name),
            Cell::faint(&row.why(str::to_owned, words)),
        ]);
    }
    let mut lines = table.lines().into_iter();
    let titles = lines.next();
    let with_tools = lines.zip(rows).flat_map(|(line, row)| {
        let tools = row.tools.chunks(TOOLS_A_LINE);
        let tools = tools.map(|it| format!("      {}", paint(FAINT, &visible(&it.join(", ")))));
        [line].into_iter().chain(tools)
    });
    titles.into_iter().chain(with_tools).collect()
}
