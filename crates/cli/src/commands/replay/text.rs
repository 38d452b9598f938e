//! The result for a terminal: the counts, then the commonest of everything.

use crate::terminal::{
    self, CODE, Cell, FAINT, Table, WARY, counted, heading, note, paint, verdict_cell, words,
};
use rulescope_analysis::replay::{Counts, Group, Replay};
use rulescope_core::scenario::{Verdict, is_masked};
use rulescope_core::verdicts::{Unknown, trace};

/// Without `--all`.
const MOST_PROMPTS: usize = 10;
const MOST_OTHERS: usize = 5;

pub fn replay(replay: &Replay, notices: &[String], args: &super::Replay) -> String {
    let most = |usual: usize| if args.all { usize::MAX } else { usual };
    let causes =
        |title: &str, verdict: Verdict, most: usize| section(title, causes(replay, verdict, most));
    let mut notes: Vec<String> = notices.iter().map(|notice| note(notice)).collect();
    let mut rules = replay
        .proposals
        .iter()
        .map(|it| &it.rule)
        .chain(replay.groups.iter().map(|it| &it.subject));
    if !args.sources.options.reveal && rules.any(|text| is_masked(text)) {
        notes.push(note("Text that could be a secret is shown as `…`. `--reveal` shows it."));
    }
    if !(replay.proposals.is_empty() && replay.heaps.is_empty()) {
        notes.push(note("A new allow rule is an unsafe fix. `--add RULE` shows the change."));
    }
    terminal::paragraphs([
        summary(replay),
        causes("Prompts", Verdict::Ask, most(MOST_PROMPTS)),
        causes("Left to the classifier", Verdict::Classifier, most(MOST_OTHERS)),
        causes("Refusals", Verdict::Deny, most(MOST_OTHERS)),
        causes("What runs", Verdict::Allow, most(MOST_OTHERS)),
        section("Rules that would remove prompts", proposals(replay)),
        section("One-off rules that one rule would replace", heaps(replay, most(MOST_OTHERS))),
        section("Allow rules that no call used", unused(replay, most(MOST_PROMPTS))),
        section("Why some verdicts are not sure", unknowns(replay)),
        notes,
    ])
}

pub fn section(title: &str, mut lines: Vec<String>) -> Vec<String> {
    if !lines.is_empty() {
        lines.insert(0, heading(title));
    }
    lines
}

/// Right-aligned under a title of five letters.
pub fn number(count: usize) -> Cell {
    Cell::normal(&format!("{count:>5}"))
}

fn not_sure(count: usize) -> Cell {
    Cell::new(WARY, &if count == 0 { String::new() } else { format!("{count} not sure") })
}

pub fn more(what: &str) -> String {
    paint(FAINT, &format!("  and {what}"))
}

fn summary(replay: &Replay) -> Vec<String> {
    let (calls, files) = (counted(replay.total, "call"), counted(replay.files, "transcript"));
    if replay.total == 0 {
        return vec![format!("There is no call of a tool in {files}.")];
    }
    let mut table = Table::default();
    for verdict in [Verdict::Allow, Verdict::Ask, Verdict::Classifier, Verdict::Deny] {
        let count = replay.counts.of(verdict);
        if count > 0 || verdict != Verdict::Classifier {
            let share = Cell::faint(&share(count, replay.counts));
            table.add([
                verdict_cell(verdict, true),
                number(count),
                share,
                not_sure(replay.unsure.of(verdict)),
            ]);
        }
    }
    section(&format!("{calls} in {files}, judged by today's rules"), table.lines())
}

fn share(count: usize, counts: Counts) -> String {
    let total = counts.total().max(1);
    match (100 * count + total / 2) / total {
        0 if count > 0 => " <1%".to_owned(),
        100 if count < total => ">99%".to_owned(),
        percent => format!("{percent:>3}%"),
    }
}

fn causes(replay: &Replay, verdict: Verdict, most: usize) -> Vec<String> {
    let groups = replay.groups.iter().filter(|it| it.verdict.access() == verdict.access());
    let (mut table, mut rest) = (Table::default(), replay.counts.of(verdict));
    for Group { count, subject, unsure, cause, rule, .. } in groups.take(most) {
        let cause = rule.as_ref().map_or_else(
            || words(cause),
            |rule| format!("{} rule, {}", rule.place.list.as_str(), rule.place.origin()),
        );
        table.add([
            number(*count),
            Cell::new(CODE, subject),
            not_sure(*unsure),
            Cell::faint(&cause),
        ]);
        rest -= count;
    }
    let rest = (rest > 0).then(|| more(&format!("{} with rarer causes", counted(rest, "call"))));
    table.lines().into_iter().chain(rest).collect()
}

fn proposals(replay: &Replay) -> Vec<String> {
    let mut table = Table::titled(&["Saves", "Rule", "", "It lets through"]);
    for it in &replay.proposals {
        table.add([
            number(it.count),
            Cell::new(CODE, &it.rule),
            not_sure(it.unsure),
            Cell::faint(&words(&it.also)),
        ]);
    }
    table.lines()
}

fn heaps(replay: &Replay, most: usize) -> Vec<String> {
    let mut table = Table::titled(&["Rules", "Replacement", "Layer", "It lets through"]);
    for it in replay.heaps.iter().take(most) {
        let layer = Cell::faint(it.replaces.first().map_or("", |rule| rule.place.origin()));
        table.add([
            number(it.replaces.len()),
            Cell::new(CODE, &it.rule),
            layer,
            Cell::faint(&words(&it.also)),
        ]);
    }
    with_rest(&table, replay.heaps.len().saturating_sub(most))
}

fn unused(replay: &Replay, most: usize) -> Vec<String> {
    let mut table = Table::default();
    for rule in replay.unused.iter().take(most) {
        table.add([Cell::new(CODE, &rule.text), Cell::faint(rule.place.origin())]);
    }
    with_rest(&table, replay.unused.len().saturating_sub(most))
}

fn with_rest(table: &Table, rest: usize) -> Vec<String> {
    let rest = (rest > 0).then(|| more(&format!("{rest} more, which `--all` lists")));
    table.lines().into_iter().chain(rest).collect()
}

fn unknowns(replay: &Replay) -> Vec<String> {
    let matters = |it: &&Unknown| replay.groups.iter().any(|group| group.depends_on.contains(it));
    let unknowns = Unknown::ALL.iter().filter(matters);
    unknowns.map(|it| format!("  {}", terminal::say(&trace::unknown(*it)))).collect()
}
