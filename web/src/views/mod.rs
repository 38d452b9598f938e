//! The results. Each view is worked out only while it is open.

mod assertions;
mod calls;
mod compare;
mod findings;
mod hosts;
mod matchers;
mod rules;
mod summary;
mod tool_panel;
mod tools;
mod try_name;
mod versions;

pub use assertions::assertions;
pub use calls::calls;
pub use findings::findings;
pub use matchers::fired_hooks;
pub use summary::summary;
pub use try_name::try_name;

use crate::html::{El, div, el, span};
use crate::page::Page;
use crate::state::{Action, View};
use crate::widgets::{flattened, hint};
use crate::words::word;
use rulescope_core::message;
use rulescope_core::words::Message;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;
use yew::virtual_dom::ListenerKind;

const NAMES_SHOWN: usize = 8;

pub fn title(view: View) -> &'static str {
    match view {
        View::Tools => word("page.tools"),
        View::Rules => word("page.rules"),
        View::Matchers => word("page.matchers"),
        View::Versions => word("page.versions"),
        View::Compare => word("page.compare"),
        View::Hosts => word("page.hosts"),
    }
}

pub fn current(page: &Page<'_>) -> El {
    let view = match page.ui.view {
        View::Tools => tools::tools(page),
        View::Rules => rules::rules(page),
        View::Matchers => matchers::matchers(page),
        View::Versions => versions::versions(page),
        View::Compare => compare::compare(page),
        View::Hosts => hosts::hosts(page),
    };
    div("view").children([view.key(page.ui.view.id())])
}

pub fn tabs(page: &Page<'_>) -> El {
    let show =
        |view: View| Action::ui(move |ui| ui.view = view).focusing(&["tab-", view.id()].concat());
    let tabs = View::ALL.iter().map(|&view| {
        let is_open = view == page.ui.view;
        let tab = page
            .button("tab", show(view))
            .attr("role", "tab")
            .set("id", &["tab-", view.id()].concat());
        tab.state("aria-selected", is_open)
            .attr("tabindex", if is_open { "0" } else { "-1" })
            .text(title(view))
    });
    let (position, count) = (page.ui.view as usize, View::ALL.len());
    let list =
        div("tabs").attr("role", "tablist").attr("aria-label", word("page.views")).children(tabs);
    let list = page.on(
        list,
        ListenerKind::onkeydown,
        Box::new(move |event| {
            let next = match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
                "ArrowRight" => position + 1,
                "ArrowLeft" => position + count - 1,
                "Home" => 0,
                "End" => count - 1,
                _ => return None,
            };
            event.prevent_default();
            View::ALL.get(next % count).copied().map(show)
        }),
    );
    let panel = current(page)
        .attr("role", "tabpanel")
        .set("aria-labelledby", &["tab-", page.ui.view.id()].concat());
    el("section", "card flush").child(list).child(panel)
}

fn empty(message: &Message) -> El {
    div("empty").child(el("p", "").say(message))
}

fn table(class: &'static str, heads: &[&str], rows: usize, chunks: Vec<El>) -> El {
    let heads = heads.iter().map(|head| el("th", "").attr("scope", "col").user(head));
    let head = el("thead", "").child(el("tr", "").attr("aria-rowindex", "1").children(heads));
    el("table", class).set("aria-rowcount", &(rows + 1).to_string()).child(head).children(chunks)
}

/// Numbered, since a screen reader cannot count the rows that are not drawn.
fn table_row(class: &'static str, index: usize) -> El {
    el("tr", class).set("aria-rowindex", &(index + 2).to_string())
}

/// The names of the rows at `positions`, cut short until the section `id` is opened.
fn names(page: &Page<'_>, id: &str, label: &Message, positions: &[usize]) -> Option<El> {
    let is_open = page.is_open(id, false);
    let shown = positions.iter().take(if is_open { usize::MAX } else { NAMES_SHOWN });
    let shown = shown
        .filter_map(|it| page.evaluation.row(*it))
        .map(|row| flattened(&row.tool, page.scenario));
    let more = positions.len().checked_sub(NAMES_SHOWN).filter(|count| *count > 0).map(|count| {
        page.toggle("link", id, is_open).say(&if is_open {
            message!("page.fewer")
        } else {
            message!("page.more", count)
        })
    });
    (!positions.is_empty())
        .then(|| div("names").child(hint(label)).child(span("").children(shown).maybe(more)))
}
