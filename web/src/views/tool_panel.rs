//! What unfolds under a tool's row: its trace, and what can be done about it.

use crate::html::{El, div, el, span};
use crate::jobs::Job;
use crate::page::Page;
use crate::state::{Action, change_at};
use crate::widgets::{labelled, options_of};
use crate::words::word;
use rulescope_core::message;
use rulescope_core::scenario::{Input, List, Organization, Source, Tool};
use rulescope_core::verdicts::Row;
use rulescope_core::verdicts::trace::{Evidence, Topic, trace};

pub fn steps(page: &Page<'_>, row: &Row<'_>, input: Option<&Input>) -> El {
    let steps = trace(page.evaluation, row, input).into_iter().map(|step| {
        let class = if matches!(step.topic, Topic::Sight | Topic::Call) {
            "step-line decisive"
        } else {
            "step-line"
        };
        let evidence =
            if step.evidence == Evidence::Recorded { "evidence" } else { "evidence tag caution" };
        el("li", class)
            .child(span("topic").say(&step.topic.label()))
            .child(span("").say(&step.message))
            .child(span(evidence).say(&step.evidence.label()))
    });
    el("ol", "trace").children(steps)
}

pub fn panel(page: &Page<'_>, row: &Row<'_>, position: usize) -> El {
    let panel = div("panel").child(steps(page, row, None));
    if page.is_embed {
        return panel;
    }
    let choices = [
        (List::Allow, word("page.allow-this")),
        (List::Ask, word("page.ask-this")),
        (List::Deny, word("page.deny-this")),
    ];
    let buttons = choices.into_iter().map(|(list, label)| {
        let is_wanted = page.ui.wanted == Some(list);
        let toggle = Action::ui(move |ui| ui.wanted = (!is_wanted).then_some(list));
        page.button("button small", toggle).state("aria-expanded", is_wanted).text(label)
    });
    let (name, verdict) = (row.tool.shown().to_owned(), row.outcome.verdict);
    let is_pinned = page.scenario.expect.get(&name) == Some(&verdict);
    let pin = Action::set(move |it| {
        it.expect.remove(&name);
        it.expect.extend((!is_pinned).then(|| (name.clone(), verdict)));
    });
    let pin = (!row.tool.raw.contains('*'))
        .then(|| page.checkbox(word("page.pin-verdict"), is_pinned, pin));
    let offer = page.ui.wanted.map(|list| {
        page.offers(
            "verdict",
            &Job::SetVerdict(position, list, page.ui.layer),
            word("page.apply"),
            &message!("page.no-fix"),
        )
    });
    panel.child(div("row wrap").children(buttons).maybe(pin)).maybe(offer).maybe(hints(page, row))
}

/// What the server says about a listed tool.
fn hints(page: &Page<'_>, Row { tool, .. }: &Row<'_>) -> Option<El> {
    let (server, position) = (tool.server?, tool.position?);
    let change = move |change: Box<dyn Fn(&mut Tool)>| {
        Action::set(move |scenario| {
            let tools = scenario.servers.get_mut(server).and_then(|it| it.tools.as_mut());
            change_at(tools.map_or(&mut [], Vec::as_mut_slice), position, &change);
        })
    };
    let (is_read_only, is_interactive) = (tool.read_only == Some(true), tool.interactive);
    let read_only = change(Box::new(move |it| {
        it.annotations
            .get_or_insert_default()
            .insert(Tool::READ_ONLY.into(), (!is_read_only).into());
    }));
    let interactive = change(Box::new(move |it| {
        it.meta.get_or_insert_default().insert(Tool::INTERACTIVE.into(), (!is_interactive).into());
    }));
    let organization = (tool.source == Source::Connector).then(|| {
        let options = options_of(&[("", "—"), ("ask", "ask"), ("blocked", "blocked")]);
        let choose = move |word: String| {
            change(Box::new(move |it| it.organization = Organization::parse(&word)))
        };
        let chosen = tool.organization.map_or("", Organization::as_str);
        labelled(word("page.organization"), page.select(options, chosen, Box::new(choose)))
    });
    let hints = div("row wrap inline")
        .child(page.checkbox(word("page.read-only"), is_read_only, read_only))
        .child(page.checkbox(word("page.interactive"), is_interactive, interactive));
    Some(hints.maybe(organization))
}
