//! Past calls, judged by today's rules.

use super::saved_calls::SaveCall;
use crate::browser::transcripts;
use crate::context::{use_dispatch, use_judged, use_transcripts};
use crate::state::{Action, Revision, Side, Target};
use crate::widgets::{
    FilePicker, Hint, Icon, Note, OfferCard, Pending, Toggle, TryLink, VerdictBadge, Windowed,
    code, icon, notes,
};
use crate::words::use_words;
use crate::worker::offers::Offer;
use crate::worker::replay::{Group, Replayed};
use crate::worker::{PAUSE, jobs, use_answer_after};
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::scenario::Place;
use rulescope_core::verdicts::timeline::ToolState;
use std::rc::Rc;
use yew::prelude::*;

const GROUPS_SHOWN: usize = 6;
const UNUSED_SHOWN: usize = 8;

#[component]
pub fn Replay() -> Html {
    let (words, dispatch, held) = (use_words(), use_dispatch(), use_transcripts());
    html! {
        <section class="padded stack saved" id="replay">
            <div class="offer-head">
                <h2>{words.word("page.past-calls")}</h2>
                <div class="row wrap">
                    <FilePicker label={words.word("page.transcript-files")} side={Side::After} />
                    <FilePicker label={words.word("page.transcript-folder")} side={Side::After} takes_folder=true />
                    if held.revision().is_some() && held.progress.is_none() {
                        <button class="button small" onclick={move |_| transcripts::forget(&dispatch)}>{words.word("page.forget")}</button>
                    }
                </div>
            </div>
            if let Some(percent) = held.progress {
                <div class="row progress" aria-busy="true">
                    <progress max="100" value={percent.to_string()} aria-label={words.word("page.reading")} />
                    <span class="hint">{format!("{percent}%")}</span>
                    <button class="button small" onclick={|_| transcripts::stop()}>{words.word("page.stop")}</button>
                </div>
            } else if let Some(revision) = held.revision() {
                <Outcome {revision} />
            } else {
                <p>{words.say(&message!("page.replay-how"))}</p>
                <Hint message={message!("page.replay-private")} />
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct OutcomeProps {
    revision: Revision,
}

#[component]
fn Outcome(&OutcomeProps { revision }: &OutcomeProps) -> Html {
    let judged = use_judged();
    let job = judged.error.is_none().then(|| jobs::Replay(judged.valid_scenario(), revision));
    // The findings go first.
    let answer = use_answer_after(3 * PAUSE, job);
    if let Some(error) = &judged.error {
        return html!(<Hint message={message!("page.not-evaluated", cause = error.message())} />);
    }
    let result = answer.value.as_deref().and_then(Option::as_ref);
    let result = result.map(|it| html!(<Results result={it.clone()} is_busy={answer.is_busy} />));
    html! {
        <>
            if judged.work.example().is_some() { <Note severity={Severity::Warning} message={message!("page.try-on-example")} /> }
            <Pending is_busy={answer.is_busy} answer={result} />
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    result: Rc<Replayed>,
    is_busy: bool,
}

#[component]
fn Results(ResultsProps { result, is_busy }: &ResultsProps) -> Html {
    let words = use_words();
    let offers = |id, title, offers: &[Offer], label| {
        html! {
            if !offers.is_empty() {
                <section {id}>
                    <h3>{title}</h3>
                    for offer in offers { <OfferCard offer={offer.clone()} {label} disabled={*is_busy} seen_at={Target::PastCalls} /> }
                </section>
            }
        }
    };
    html! {
        <div class="stack loose">
            <div class="stack">
                <p class="tallies" id="past-calls" tabindex="-1" role="status">
                    <strong>{words.say(&message!("page.call-count", count = result.total))}</strong>
                    for (verdict, _, text) in &result.counts {
                        <span class={classes!("tally", verdict.as_str())}>{" "}{words.say(text)}</span>
                    }
                </p>
                <div class="shares">
                    for (verdict, count, _) in &result.counts {
                        <span class={verdict.as_str()} style={format!("flex-grow:{count}")} />
                    }
                </div>
                <p class="hint dotted">for line in &result.about { <span>{words.say(line)}</span> }</p>
                <div>{notes(Severity::Warning, &result.notes)}</div>
            </div>
            if !result.groups.is_empty() { <Groups result={result.clone()} /> }
            {offers("proposals", words.word("page.proposals"), &result.proposals, words.word("page.add"))}
            {offers("heaps", words.word("page.heaps"), &result.heaps, words.word("page.apply"))}
            if !result.unused.is_empty() { <Unused rules={result.unused.clone()} /> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct GroupsProps {
    result: Rc<Replayed>,
}

#[component]
fn Groups(GroupsProps { result }: &GroupsProps) -> Html {
    let words = use_words();
    let is_open = use_state(|| false);
    let (result, count) = (result.clone(), result.groups.len());
    let item = move |index: usize| html!(if let Some(group) = result.groups.get(index) { <GroupRow key={index} group={group.clone()} /> });
    let toggle = if *is_open { message!("page.fewer") } else { message!("page.all-causes", count) };
    html! {
        <section id="causes">
            <h3>{words.word("page.causes")}</h3>
            <Windowed class="changes" count={if *is_open { count } else { count.min(GROUPS_SHOWN) }} height=54 {item} />
            if count > GROUPS_SHOWN { <Toggle {is_open}>{words.say(&toggle)}</Toggle> }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct GroupProps {
    group: Group,
}

#[component]
fn GroupRow(GroupProps { group }: &GroupProps) -> Html {
    let words = use_words();
    let is_open = use_state(|| false);
    let times = |count: usize| html!(<span class="times">{words.say(&message!("page.times", count))}</span>);
    html! {
        <div class="cause">
            <Toggle class="unfold" is_open={is_open.clone()}>
                {icon(Icon::Chevron)}
                {times(group.count)}
                <span class="subject">{code(&group.subject)}<span class="hint">{words.say(&group.cause)}</span></span>
                <span class="qualified">
                    <VerdictBadge state={ToolState { verdict: group.verdict, offered: true }} />
                    if let Some(unsure) = group.doubts.first() { <span class="condition">{words.say(unsure)}</span> }
                </span>
            </Toggle>
            if *is_open {
                <div class="panel">
                    for doubt in group.doubts.iter().skip(1) { <Hint message={doubt.clone()} /> }
                    for (call, count) in &group.calls {
                        <div class="past-call">
                            {times(*count)}
                            <TryLink call={call.clone()} />
                            <SaveCall call={call.clone()} verdict={group.verdict} />
                        </div>
                    }
                </div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct UnusedProps {
    rules: Vec<(Place, String)>,
}

#[component]
fn Unused(UnusedProps { rules }: &UnusedProps) -> Html {
    let (words, dispatch) = (use_words(), use_dispatch());
    let is_open = use_state(|| false);
    let shown = rules.iter().take(if *is_open { usize::MAX } else { UNUSED_SHOWN });
    let count = rules.len().saturating_sub(UNUSED_SHOWN);
    let toggle = if *is_open { message!("page.fewer") } else { message!("page.more", count) };
    html! {
        <section class="stack" id="unused">
            <h3>{words.word("page.unused")}{" "}<span class="count">{rules.len()}</span></h3>
            <div class="row wrap">
                for (place, text) in shown {
                    <button class="chip" onclick={dispatch.on(Action::Reveal(Target::Input(place.clone())))}>{code(text)}</button>
                }
                if count > 0 { <Toggle {is_open}>{words.say(&toggle)}</Toggle> }
            </div>
        </section>
    }
}
