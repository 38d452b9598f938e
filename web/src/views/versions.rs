//! The Versions view: where outcomes change, from what to what, and why.

use crate::context::{Judged, use_dispatch, use_judged, use_ui};
use crate::state::{Action, Control};
use crate::widgets::{Hint, ToolShift, Windowed};
use crate::words::use_words;
use rulescope_core::message;
use rulescope_core::scenario::{Edit, Setting};
use rulescope_core::verdicts::timeline::{Era, Shift, builtin_calls, timeline};
use rulescope_core::version::{Version, VersionRange};
use rulescope_core::words::Arg;
use yew::prelude::*;

#[component]
pub fn Versions() -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let eras = use_memo(judged.clone(), |judged| timeline(judged.evaluation()));
    let remark = |era: &Era| match era.shifts.len() {
        0 if eras.len() == 1 => message!("page.era-only"),
        0 => message!("page.era-first"),
        count => message!("page.era-changes", count),
    };
    let shifts = |number: usize| {
        let (eras, judged) = (eras.clone(), judged.clone());
        move |index: usize| {
            eras.get(number)
                .and_then(|era| era.shifts.get(index))
                .map(|it| shift(&judged, it))
                .unwrap_or_default()
        }
    };
    html! {
        <div class="padded stack loose">
            <div class="timeline" role="group" aria-label={words.word("page.versions")}>
                for era in eras.iter() {
                    <button
                        class="era"
                        aria-pressed={era.span.contains(judged.scenario().judged_version()).to_string()}
                        disabled={!ui.may_change(Control::Version)}
                        style={format!("flex-grow:{}", Version::all().filter(|it| era.span.contains(*it)).count())}
                        onclick={dispatch.on(Action::Edit(Edit::Set(Setting::Version(Some(era.span.last)))))}
                    >
                        <strong>{span_label(era.span)}</strong>
                        <span>{words.say(&remark(era))}</span>
                    </button>
                }
            </div>
            for (number, era) in eras.iter().enumerate().skip(1) {
                <section>
                    <h2>{words.say(&message!("page.era-from", version = era.span.first))}</h2>
                    for change in &era.changes { <p>{words.say(&change.message())}</p> }
                    <Windowed class="changes" count={era.shifts.len()} height=48 item={shifts(number)} />
                </section>
            }
            <Hint message={message!("page.modelled", oldest = Version::OLDEST, newest = Version::NEWEST)} />
            if builtin_calls(judged.scenario()).next().is_some() {
                <Hint message={message!("page.era-calls", versions = Arg::names(Version::RECORDED.map(|it| it.to_string())))} />
            }
        </div>
    }
}

fn span_label(VersionRange { first, last }: VersionRange) -> String {
    if first == last { first.to_string() } else { format!("{first} – {last}") }
}

fn shift(judged: &Judged, shift: &Shift) -> Html {
    let scenario = judged.scenario();
    let row = shift.row.and_then(|position| judged.evaluation().row(position));
    let server = row.and_then(|row| scenario.servers.get(row.tool.server?));
    // The name of a built-in tool's call has its input already.
    let note = match row.and(shift.call).and_then(|index| scenario.calls.get(index)) {
        Some(call) => Some(message!(
            "page.with-input",
            input = serde_json::to_string(&call.input).unwrap_or_default()
        )),
        None => server.map(|server| message!("page.on-server", server = &server.name)),
    };
    html!(<ToolShift name={shift.name.clone()} notes={Vec::from_iter(note)} from={shift.from} to={shift.to} />)
}
