//! The Compare view: what has gained or lost access since the scenario was pinned.

use crate::html::{El, div, el, nth};
use crate::jobs::{Answer, Job, Section};
use crate::page::Page;
use crate::state::Action;
use crate::widgets::{pending, section};
use crate::words::word;
use rulescope_core::message;

pub fn compare(page: &Page<'_>) -> El {
    let pin =
        |class, label| page.button(class, Action::Pin(true).focusing("tab-compare")).text(label);
    let Some(pinned) = &page.state.pinned else {
        return super::empty(&message!("page.compare-how"))
            .child(pin("button primary", word("page.pin")));
    };
    let answer: Answer<Vec<Section>> = page.ask("compare", &Job::Compare(pinned.clone()));
    let result = pending(&answer, &|sections| {
        let sections = sections.iter().enumerate().map(|(index, it)| {
            let title = el("h3", "").say(&it.title);
            let title = if index == 0 {
                div("conclusion").attr("role", "status").child(title)
            } else {
                title
            };
            el("section", "").child(title).child(section(page, &nth("compare", index), it))
        });
        div("stack loose").children(sections)
    });
    let unpin = page
        .button("button small", Action::Pin(false).focusing("tab-compare"))
        .text(word("page.unpin"));
    div("padded stack loose")
        .child(result)
        .child(div("row").child(pin("button small", word("page.pin-again"))).child(unpin))
}
