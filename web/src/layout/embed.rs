//! The compact view for a docs page.

use super::{lesson, problem};
use crate::app::Msg;
use crate::dialogs::CONTROLS;
use crate::html::{El, div, el, span};
use crate::page::Page;
use crate::state::View;
use crate::words::{self, word};
use crate::{browser, editors, views};
use rulescope_core::message;
use yew::virtual_dom::ListenerKind;

pub fn embed(page: &Page<'_>, controls: &str) -> El {
    let [rules, servers, version, mode, no_prefix] =
        CONTROLS.map(|it| controls.split(',').any(|name| name.trim() == it));
    let switches = div("row wrap inline switches")
        .maybe(version.then(|| editors::version(page)))
        .maybe(mode.then(|| editors::mode(page)))
        .maybe(no_prefix.then(|| editors::no_prefix(page)));
    let inputs = div("embed-inputs")
        .maybe(servers.then(|| editors::servers(page)))
        .maybe(rules.then(|| editors::rules(page)));
    let results = div("card flush")
        .child(views::summary(page))
        .child(views::current(page))
        .maybe((page.ui.view == View::Tools).then(|| views::fired_hooks(page)))
        .child(views::findings(page));
    let calls = (!page.scenario.calls.is_empty()).then(|| views::calls(page));

    let send = page.send.clone();
    let reset = el("button", "button small").attr("type", "button").text(word("page.reset"));
    let fragment =
        page.link.and_then(|it| it.clone().ok()).unwrap_or_default() + &page.state.focus().encode();
    let open = el("a", "button small primary")
        .set(
            "href",
            &[&browser::site_address(), "?lang=", words::language(), "#", &fragment].concat(),
        )
        .state("aria-busy", !page.is_link_current)
        .attr("target", "_blank")
        .attr("rel", "noopener")
        .text(word("page.open-full"));
    let judged = message!(
        "page.judged-as",
        version = page.scenario.judged_version(),
        mode = page.scenario.mode.as_str()
    );
    let footer = div("row wrap embed-foot")
        .child(span("hint").say(&judged))
        .child(reset.on(ListenerKind::onclick, move |_| send.emit(Msg::Navigated)))
        .child(open);
    let title = lesson(page, "h1").unwrap_or_else(|| el("h1", "sr-only").text("Rulescope"));
    el("main", "embed")
        .child(problem(page))
        .child(title)
        .child(switches)
        .child(inputs)
        .child(results)
        .maybe(calls)
        .child(footer)
}
