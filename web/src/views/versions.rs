//! The Versions view: where outcomes change, from what to what, and why.

use crate::html::{El, div, el, span};
use crate::page::Page;
use crate::state::Action;
use crate::widgets::{change, hint};
use crate::words::word;
use rulescope_core::message;
use rulescope_core::verdicts::timeline::{Era, Shift, timeline};
use rulescope_core::version::Version;

pub fn versions(page: &Page<'_>) -> El {
    let eras = timeline(page.evaluation);
    let spans = eras.iter().map(|Era { span: range, shifts, .. }| {
        let (last, length) = (range.last, Version::all().filter(|it| range.contains(*it)).count());
        let remark = match shifts.len() {
            0 if eras.len() == 1 => message!("page.era-only"),
            0 => message!("page.era-first"),
            count => message!("page.era-changes", count),
        };
        page.button("era", Action::set(move |it| it.version = Some(last)))
            .state("aria-pressed", range.contains(page.scenario.judged_version()))
            .set("style", &format!("flex-grow:{length}"))
            .child(el("strong", "").string(format!("{} – {last}", range.first)))
            .child(span("").say(&remark))
    });
    let bar = div("timeline")
        .attr("role", "group")
        .attr("aria-label", word("page.versions"))
        .children(spans);
    let changes = eras.iter().skip(1).map(|era| {
        let version = era.span.first;
        let lines =
            page.windowed("div", &version.to_string(), era.shifts.len(), 48, None, &|index| {
                era.shifts.get(index).map(|it| shift(page, it)).into_iter().collect()
            });
        el("section", "")
            .child(el("h3", "").say(&message!("page.era-from", version)))
            .children(era.changes.iter().map(|it| el("p", "").say(&it.message())))
            .child(div("changes").children(lines))
    });
    let range = message!("page.modelled", oldest = Version::OLDEST, newest = Version::NEWEST);
    div("padded stack loose").child(bar).children(changes).child(hint(&range))
}

fn shift(page: &Page<'_>, shift: &Shift) -> El {
    let call = shift.call.and_then(|index| page.scenario.calls.get(index));
    let server =
        page.evaluation.row(shift.row).and_then(|row| page.scenario.servers.get(row.tool.server?));
    let remark = match call {
        Some(call) => Some(message!(
            "page.with-input",
            input = serde_json::to_string(&call.input).unwrap_or_default()
        )),
        None => server.map(|server| message!("page.on-server", server = &server.name)),
    };
    change(&shift.name, remark.as_slice(), shift.from, shift.to)
}
