//! The gains or the losses of a comparison, as the rows that each format shows.

use crate::terminal::words;
use rulescope_analysis::compare::{CallChange, Comparison, GainKind, Opens, ToolChange, in_rows};
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::trace::verdict_label;
use rulescope_core::words::Message;

pub struct Row {
    pub kind: Option<GainKind>,
    /// Such as "asks → runs".
    pub change: String,
    pub after: Verdict,
    pub name: String,
    /// The tools that it stands for, if there are several.
    pub tools: Vec<String>,
    /// The first rule on each side, or one for both. Empty where `notes` name the rule.
    pub rules: Vec<Option<String>>,
    pub notes: Vec<Message>,
}

/// The worst first.
pub fn gains(comparison: &Comparison) -> Vec<Row> {
    let back = comparison.builtins_gained.iter();
    let back = back.map(|name| of_builtin(name, "not offered → offered", Some(GainKind::Lifted)));
    let calls = comparison.call_gains().map(of_call);
    let mut rows: Vec<Row> = calls.chain(of_tools(comparison.gains())).chain(back).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.kind));
    rows
}

pub fn losses(comparison: &Comparison) -> Vec<Row> {
    let gone = comparison.builtins_lost.iter();
    let gone = gone.map(|name| of_builtin(name, "offered → not offered", None));
    let calls = comparison.call_losses().map(of_call);
    calls.chain(of_tools(comparison.losses())).chain(gone).collect()
}

pub fn undecided(comparison: &Comparison) -> Vec<Message> {
    let rules = comparison.loosened.iter().map(|it| it.message());
    rules.chain(comparison.doubts.iter().map(|it| it.message())).collect()
}

/// What to say of a change that opens something, and still passes.
pub fn let_pass(comparison: &Comparison, passes: bool) -> Option<&'static str> {
    (passes && comparison.opens() != Opens::Nothing).then_some("`--fail-on` lets it pass.")
}

fn of_tools<'a>(changes: impl Iterator<Item = &'a ToolChange>) -> Vec<Row> {
    let row = |alike: &Vec<&ToolChange>| match alike.as_slice() {
        [first, _, ..] => Some(Row {
            name: format!("{} tools of {}", alike.len(), first.server),
            tools: alike.iter().map(|it| it.tool.clone()).collect(),
            ..of_tool(first)
        }),
        alone => alone.first().copied().map(of_tool),
    };
    in_rows(changes).iter().filter_map(row).collect()
}

fn of_tool(it: &ToolChange) -> Row {
    Row {
        kind: it.kind,
        change: change(it.before, it.after),
        after: it.after,
        name: it.name.clone(),
        tools: Vec::new(),
        rules: rules(&it.rule_before, &it.rule_after),
        notes: it.notes(),
    }
}

fn of_call(it: &CallChange) -> Row {
    let reason = it.reason();
    Row {
        kind: it.kind,
        change: change(it.before, it.after),
        after: it.after,
        name: it.name(),
        tools: Vec::new(),
        rules: if reason.is_some() { Vec::new() } else { rules(&it.rule_before, &it.rule_after) },
        notes: reason.into_iter().chain(it.conditions()).collect(),
    }
}

fn of_builtin(name: &str, change: &str, kind: Option<GainKind>) -> Row {
    let (change, name) = (change.to_owned(), name.to_owned());
    let (tools, rules, notes) = Default::default();
    Row { kind, change, after: Verdict::Absent, name, tools, rules, notes }
}

fn rules(before: &Option<String>, after: &Option<String>) -> Vec<Option<String>> {
    let mut rules = vec![before.clone(), after.clone()];
    rules.dedup();
    rules
}

pub fn change(before: Verdict, after: Verdict) -> String {
    let label = |verdict| match verdict {
        Verdict::Deny => "blocked".to_owned(),
        other => words(&verdict_label(other, true)),
    };
    format!("{} → {}", label(before), label(after))
}

impl Row {
    pub fn kind(&self) -> String {
        self.kind.map(|kind| words(&kind.message())).unwrap_or_default()
    }

    /// Its rules and its notes, in the format at hand.
    pub fn why(&self, code: fn(&str) -> String, say: fn(&Message) -> String) -> String {
        let rules = self.rules.iter().map(|it| it.as_deref().map_or("no rule".to_owned(), code));
        let rules = (!self.rules.is_empty()).then(|| rules.collect::<Vec<_>>().join(" → "));
        rules.into_iter().chain(self.notes.iter().map(say)).collect::<Vec<_>>().join(" · ")
    }
}
