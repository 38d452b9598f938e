//! `rulescope diff`.

use super::json;
use crate::args::{Options, PlainFormat};
use crate::input::{self, Input};
use crate::terminal::{self, BAD, Cell, GOOD, Table, WARY, heading, note, paint, say, words};
use crate::{Output, Result};
use rulescope_analysis::compare::{Comparison, Opens, ToolChange};
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::trace::verdict_label;
use rulescope_core::words::Message;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::slice;

#[derive(Serialize)]
struct Json<'a> {
    opens: Opens,
    #[serde(flatten)]
    comparison: &'a Comparison,
    notices: &'a [String],
}

/// Show who gains and who loses access. Fails unless nothing gains
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulescope diff old/settings.json new/settings.json
  git worktree add ../base main && rulescope diff ../base .")]
pub struct Diff {
    /// A project folder, a config file or a scenario
    pub before: PathBuf,
    /// The same after the change
    pub after: PathBuf,
    /// How to print the comparison
    #[arg(long, value_enum, default_value = "text")]
    pub format: PlainFormat,
    #[command(flatten)]
    pub options: Options,
}

pub fn run(args: &Diff) -> Result<Output> {
    if args.before == Path::new("-") && args.after == args.before {
        return Err("standard input can stand for only one side".to_owned());
    }
    let before = input::read(slice::from_ref(&args.before), &args.options)?;
    let project = input::read(slice::from_ref(&args.after), &args.options)?;
    let mask = args.options.mask([&**before.scenario(), project.scenario()]);
    let comparison = mask.comparison(&rulescope_project::diff(&before, &project));
    let (opens, notices) = (comparison.opens(), Input { project, mask }.all_notices());
    let text = match args.format {
        PlainFormat::Json => json(&Json { opens, comparison: &comparison, notices: &notices }),
        PlainFormat::Text => text(&comparison, &notices),
    };
    Ok(Output { text, passes: opens == Opens::Nothing })
}

fn text(comparison: &Comparison, notices: &[String]) -> String {
    let bullet = |message: Message| format!("  - {}", say(&message));
    let mut gains =
        changes(comparison.gains(), &comparison.builtins_gained, "not offered → offered");
    gains.extend(comparison.gains_elsewhere().map(bullet));
    let losses = changes(comparison.losses(), &comparison.builtins_lost, "offered → not offered");
    let sections = [
        ("Loses access", losses),
        ("Gains access", gains),
        ("Loosened", comparison.loosened.iter().map(|it| bullet(it.message())).collect()),
        ("Undecided", comparison.doubts.iter().map(|it| bullet(it.message())).collect()),
    ];
    let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    let sections = sections.map(|(title, lines)| [vec![heading(title)], lines].concat());
    let style = match comparison.opens() {
        Opens::Nothing => GOOD,
        Opens::Undecided => WARY,
        Opens::Something => BAD,
    };
    let outcome = vec![paint(style.bold(), &words(&comparison.opens().message()))];
    let notices = notices.iter().map(|notice| note(notice)).collect();
    terminal::paragraphs([notices].into_iter().chain(sections).chain([outcome]))
}

fn changes<'a>(
    tools: impl Iterator<Item = &'a ToolChange>,
    builtins: &[String],
    builtin_change: &str,
) -> Vec<String> {
    let label = |verdict| match verdict {
        Verdict::Deny => "blocked".to_owned(),
        other => words(&verdict_label(other, true)),
    };
    let rule = |rule: &'a Option<String>| rule.as_deref().unwrap_or("no rule");
    let mut table = Table::titled(&["Change", "Name", "First rule", "Note"]);
    for change in tools {
        let verdicts = format!("{} → {}", label(change.before), label(change.after));
        let rules = match (rule(&change.rule_before), rule(&change.rule_after)) {
            (before, after) if before == after => after.to_owned(),
            (before, after) => format!("{before} → {after}"),
        };
        table.add([
            Cell::new(terminal::verdict_style(change.after), &verdicts),
            Cell::normal(&change.name),
            Cell::faint(&rules),
            Cell::faint(&change.notes().iter().map(words).collect::<Vec<_>>().join(", ")),
        ]);
    }
    for name in builtins {
        table.add([builtin_change, name, "", "built-in"].map(Cell::normal));
    }
    table.lines()
}
