//! The worker's answers: changes on offer, and what they would do.

use super::icons::{Icon, icon};
use super::marks::{Hint, Note, code};
use super::outcome::VerdictBadge;
use super::windowed::Windowed;
use crate::context::{use_dispatch, use_judged};
use crate::state::{Action, Side, Target};
use crate::words::use_words;
use crate::worker::compare::Section;
use crate::worker::offers::{Effect, Offer, Wish};
use crate::worker::{jobs, use_answer};
use rulescope_analysis::compare::GainKind;
use rulescope_analysis::findings::Severity;
use rulescope_analysis::fixes::Safety;
use rulescope_core::message;
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::timeline::ToolState;
use rulescope_core::words::Message;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct PendingProps {
    pub is_busy: bool,
    pub answer: Option<Html>,
}

/// Shows progress until there is an answer, and marks one that is out of date.
#[component]
pub fn Pending(PendingProps { is_busy, answer }: &PendingProps) -> Html {
    let words = use_words();
    html! {
        <div class="answer" aria-busy={is_busy.to_string()}>
            if let Some(answer) = answer.clone() {
                {answer}
            } else if *is_busy {
                <p class="working" role="status">{words.word("page.working")}</p>
            } else {
                <Note severity={Severity::Error} message={message!("page.worker-failed")} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ShiftProps {
    pub name: AttrValue,
    #[prop_or_default]
    pub kind: Option<GainKind>,
    pub notes: Vec<Message>,
    pub from: ToolState,
    pub to: ToolState,
}

/// A tool that goes from one verdict to another.
#[component]
pub fn ToolShift(props: &ShiftProps) -> Html {
    let words = use_words();
    html! {
        <div class="change">
            <div>
                {code(&props.name)}
                if let Some(kind) = props.kind {
                    {" "}<span class={classes!("tag", (kind >= GainKind::Lifted).then_some("bad"))}>{words.say(&kind.message())}</span>
                }
                for note in &props.notes { <Hint message={note.clone()} /> }
            </div>
            <div class="row">
                <VerdictBadge state={props.from} />
                <span class="arrow">{icon(Icon::Arrow)}<span class="sr-only">{words.word("page.becomes")}</span></span>
                <VerdictBadge state={props.to} />
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ChangesProps {
    pub section: Section,
}

/// A section's notes, then its changes.
#[component]
pub fn Changes(ChangesProps { section }: &ChangesProps) -> Html {
    let state =
        |verdict, is_call| ToolState { verdict, offered: is_call || verdict != Verdict::Deny };
    let changes = section.changes.clone();
    let item = move |index: usize| {
        html! {
            if let Some(it) = changes.get(index) {
                <ToolShift name={it.name.clone()} kind={it.kind} notes={it.notes.clone()} from={state(it.from, it.is_call)} to={state(it.to, it.is_call)} />
            }
        }
    };
    html! {
        <>
            for note in &section.notes { <Hint message={note.clone()} /> }
            <Windowed class="changes" count={section.changes.len()} height=40 {item} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct OffersProps {
    pub wish: Wish,
}

/// Each change that would grant a wish, with a button that applies it.
#[component]
pub fn Offers(OffersProps { wish }: &OffersProps) -> Html {
    let (words, judged) = (use_words(), use_judged());
    let answer = use_answer(Some(jobs::Offers(judged.valid_scenario(), wish.clone())));
    let (label, if_none) = match wish {
        Wish::LookAlikes(_) => (words.word("page.add"), message!("page.no-look-alikes")),
        Wish::Catalogue(_) => (words.word("page.add"), message!("page.no-fix")),
        Wish::ReadOnly(..) => (words.word("page.apply"), message!("page.read-only-done")),
        _ => (words.word("page.apply"), message!("page.no-fix")),
    };
    let disabled = answer.is_busy || judged.error.is_some();
    let offers = answer.value.as_ref().map(|offers| {
        html! {
            <div class="offers">
                for offer in offers.iter() { <OfferCard offer={offer.clone()} {label} {disabled} /> }
                if offers.is_empty() { <Hint message={if_none} /> }
            </div>
        }
    });
    html!(<Pending is_busy={answer.is_busy} answer={offers} />)
}

#[derive(PartialEq, Properties)]
pub struct CardProps {
    pub offer: Offer,
    pub label: &'static str,
    /// The offer is for the scenario as it was a moment ago.
    pub disabled: bool,
    /// Where its effect is seen, if not in the summary.
    #[prop_or_default]
    pub seen_at: Option<Target>,
}

#[component]
pub fn OfferCard(CardProps { offer, label, disabled, seen_at }: &CardProps) -> Html {
    let (words, dispatch) = (use_words(), use_dispatch());
    let is_safe = offer.safety == Some(Safety::Safe);
    let action = offer.effect.clone().map(|effect| match effect {
        Effect::Edits(edits, done) => Action::Apply(edits, done),
        Effect::Request(request) => Action::Import(Side::After, request),
    });
    let apply = |action: Action| {
        let actions = [Some(action), seen_at.clone().map(Action::Reveal)];
        move |_| actions.iter().flatten().for_each(|action| dispatch.send(action.clone()))
    };
    html! {
        <div class="offer">
            <div class="offer-head">
                <p>
                    {words.say(&offer.about.title)}{" "}
                    if is_safe {
                        <span class="tag good" title={words.word("page.safe-means")}>{words.word("page.safe")}</span>
                    } else if offer.safety.is_some() {
                        <span class="tag caution" title={words.word("page.unsafe-means")}>{words.word("page.unsafe")}</span>
                    }
                </p>
                if let Some(action) = action {
                    <button class={classes!("button", "small", is_safe.then_some("primary"))} disabled={*disabled} onclick={apply(action)}>
                        {*label}
                    </button>
                }
            </div>
            <Changes section={offer.about.clone()} />
        </div>
    }
}
