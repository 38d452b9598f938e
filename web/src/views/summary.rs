//! The result in one line. A screen reader announces it when it changes.

use crate::context::use_judged;
use crate::widgets::{Note, notes};
use crate::words::use_words;
use rulescope_analysis::findings::Severity;
use rulescope_analysis::report::{Summary, notices};
use rulescope_core::message;
use yew::prelude::*;

#[component]
pub fn SummaryLine() -> Html {
    let (words, judged) = (use_words(), use_judged());
    let summary = Summary::of(judged.evaluation());
    html! {
        <div class="summary" id="summary" tabindex="-1" role="status">
            if let Some(error) = &judged.error {
                <Note severity={Severity::Error} message={message!("page.not-evaluated", cause = error.message())} />
            } else {
                <p class="tallies">
                    <strong>{words.say(&summary.total())}</strong>
                    for (verdict, text) in summary.parts() {
                        <span class={classes!("tally", verdict.map_or("collision", |it| it.as_str()))}>{" "}{words.say(&text)}</span>
                    }
                    // With no tools, the total has counted the rules.
                    if (summary.tools, summary.rules_judged, summary.rules_not_judged) != (0, summary.builtin_rules, 0) {
                        <span class="hint">{" "}{words.say(&summary.rules())}</span>
                    }
                </p>
                {notes(Severity::Note, &notices(judged.evaluation()))}
            }
        </div>
    }
}
