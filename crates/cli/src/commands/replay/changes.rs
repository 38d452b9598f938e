//! For `rulescope diff`: the past calls that the change would treat differently.

use super::text::{more, number, section};
use super::{json, transcripts};
use crate::Result;
use crate::terminal::{Cell, Table, counted, note, short, verdict_style, words};
use rulescope_analysis::lookup::call_form;
use rulescope_analysis::mask::Mask;
use rulescope_analysis::replay::{PastChange, PastChanges, past_changes};
use rulescope_core::Scenario;
use rulescope_core::verdicts::trace::verdict_label;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Of the gains, and again of the losses.
const MOST_ROWS: usize = 15;

pub struct ChangedCalls {
    changes: PastChanges,
    notices: Vec<String>,
}

impl ChangedCalls {
    /// `None` without transcripts.
    pub fn of(
        paths: &[PathBuf],
        [before, after]: [&Scenario; 2],
        mask: &Mask,
    ) -> Result<Option<Self>> {
        if paths.is_empty() {
            return Ok(None);
        }
        let history = transcripts::read(paths)?;
        let notices = history.notes.iter().map(|it| words(&mask.message(it))).collect();
        Ok(Some(Self { changes: past_changes(before, after, &history).masked(mask), notices }))
    }

    /// It quotes no call, so it suits a pull request.
    pub fn summary(&self) -> String {
        let PastChanges { total, gained, lost, .. } = &self.changes;
        format!(
            "Of {}, {gained} would gain access and {lost} would lose it.",
            counted(*total, "past call")
        )
    }

    pub fn text(&self) -> String {
        let PastChanges { gained, lost, changes, .. } = &self.changes;
        let is_gain = |it: &&PastChange| it.after.access() > it.before.access();
        let gains = changes.iter().filter(is_gain).take(MOST_ROWS);
        let losses = changes.iter().filter(|it| !is_gain(it)).take(MOST_ROWS);
        let (mut table, mut rest) =
            (Table::titled(&["Times", "Change", "Call", "Note"]), gained + lost);
        for PastChange { past, before, after, depends_on, .. } in gains.chain(losses) {
            let [from, to] = [before, after].map(|it| words(&verdict_label(*it, true)));
            table.add([
                number(past.count),
                Cell::new(verdict_style(*after), &format!("{from} → {to}")),
                Cell::normal(&short(&call_form(&past.call))),
                Cell::faint(if depends_on.is_empty() { "" } else { "not sure" }),
            ]);
            rest -= past.count;
        }
        let mut lines = vec![format!("  {}", self.summary())];
        lines.extend(table.lines());
        lines.extend((rest > 0).then(|| more(&counted(rest, "rarer call"))));
        lines.extend(self.notices.iter().map(|it| note(it)));
        section("Past calls", lines).join("\n") + "\n\n"
    }
}

impl Serialize for ChangedCalls {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let PastChanges { total, gained, lost, changes, more } = &self.changes;
        let changes = Value::from_iter(changes.iter().map(|it| {
            json!({
                "call": json::call(&it.past),
                "before": it.before,
                "after": it.after,
                "ruleBefore": it.rule_before,
                "ruleAfter": it.rule_after,
                "dependsOn": it.depends_on,
            })
        }));
        let notices = &self.notices;
        json!({ "total": total, "gained": gained, "lost": lost, "changes": changes, "more": more, "notices": notices })
            .serialize(serializer)
    }
}
