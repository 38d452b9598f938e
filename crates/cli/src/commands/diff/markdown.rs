//! A comparison for a pull request. Users' text stays text in it.

use super::rows::{self, Row};
use rulescope_analysis::compare::{Comparison, GainKind};
use rulescope_analysis::report::markdown::{code, sentence};
use rulescope_core::words::{Message, Words};

/// For each of the five lists. GitHub takes a comment of up to 65,536 characters.
const MOST_BYTES: usize = 12_000;
/// In one cell.
const MOST_TOOLS: usize = 50;

pub fn markdown(comparison: &Comparison, notices: &[String], passes: bool) -> String {
    let mut blocks = vec![format!("### Rulescope: {}", say(&comparison.opens().message()))];
    blocks.extend(rows::let_pass(comparison, passes).map(str::to_owned));
    blocks.extend(table(&rows::gains(comparison)));
    blocks.extend(list(comparison.gains_elsewhere().map(|it| say(&it))));
    if let Some(list) = list(rows::undecided(comparison).iter().map(say)) {
        blocks.extend(["**Undecided**".to_owned(), list]);
    }
    let notices = list(notices.iter().map(|notice| code(notice)));
    for (title, block) in [("Loses access", table(&rows::losses(comparison))), ("Notes", notices)] {
        let folded = |it| format!("<details><summary>{title}</summary>\n\n{it}\n\n</details>");
        blocks.extend(block.map(folded));
    }
    blocks.join("\n\n") + "\n"
}

fn say(message: &Message) -> String {
    sentence(message, Words::english())
}

fn table(rows: &[Row]) -> Option<String> {
    let skipped = usize::from(rows.first()?.kind.is_none());
    // A pipe ends a cell even inside code.
    let line = |cells: [String; 4]| {
        let cells = cells.iter().skip(skipped).map(|cell| cell.replace('|', "\\|"));
        format!("| {} |", cells.collect::<Vec<_>>().join(" | "))
    };
    let head = [["Kind", "Change", "Tool or call", "Why"], ["---"; 4]];
    let body = rows.iter().map(|row| {
        let mark = if row.kind >= Some(GainKind::Lifted) { "**" } else { "" };
        [[mark, &row.kind(), mark].concat(), row.change.clone(), name(row), row.why(code, say)]
    });
    shortened(head.map(|cells| cells.map(str::to_owned)).into_iter().chain(body).map(line))
}

fn name(row: &Row) -> String {
    let mut tools = Vec::from_iter(row.tools.iter().take(MOST_TOOLS).map(|it| code(it)));
    let more = row.tools.len() - tools.len();
    tools.extend((more > 0).then(|| format!("and {more} more, which `--format text` shows")));
    let colon = if tools.is_empty() { "" } else { ": " };
    [&code(&row.name), colon, &tools.join(", ")].concat()
}

fn list(items: impl Iterator<Item = String>) -> Option<String> {
    shortened(items.map(|item| format!("- {item}")))
}

fn shortened(lines: impl Iterator<Item = String>) -> Option<String> {
    let (mut text, mut left_out) = (String::new(), 0);
    for line in lines {
        match text.len() + line.len() < MOST_BYTES {
            true => text.extend([&line, "\n"]),
            false => left_out += 1,
        }
    }
    if left_out > 0 {
        text += &format!("\nAnd {left_out} more, which `--format text` shows.");
    }
    Some(text.trim().to_owned()).filter(|it| !it.is_empty())
}
