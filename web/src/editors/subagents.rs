//! Subagents and their two lists.

use super::{lists, needed, remarks};
use crate::html::{El, div, nth};
use crate::page::Page;
use crate::state::{Action, change_at};
use crate::widgets::{Icon, labelled, options_of};
use crate::words::{text, word};
use rulescope_core::scenario::{Mode, Subagent};
use rulescope_core::words::visible;
use rulescope_core::{Scenario, message};
use std::rc::Rc;

pub fn subagents(page: &Page<'_>) -> El {
    let subagents = &page.scenario.subagents;
    let cards = page.windowed(
        "div",
        "subagents",
        subagents.len(),
        240,
        needed(page, "subagents"),
        &|index| {
            subagents.get(index).map(|subagent| card(page, index, subagent)).into_iter().collect()
        },
    );
    let add = Action::edit(|it| {
        let name = format!("agent-{}", it.subagents.len() + 1);
        it.subagents.push(Subagent { name, ..Subagent::default() });
    });
    let add = add.focusing(&nth("subagents-", subagents.len()));
    div("").children(cards).child(page.add_button(word("page.add-subagent"), add))
}

/// "View as" follows the subagent through a change, and lets go if it is removed.
fn change(scenario: &mut Scenario, index: usize, change: &dyn Fn(&mut Subagent) -> bool) {
    let Some(subagent) = scenario.subagents.get_mut(index) else { return };
    let is_viewed = scenario.run_as.as_ref() == Some(&subagent.name);
    let is_kept = change(subagent);
    if is_viewed {
        scenario.run_as = is_kept.then(|| subagent.name.clone());
    }
    if !is_kept {
        scenario.subagents.remove(index);
    }
}

fn card(page: &Page<'_>, index: usize, subagent: &Subagent) -> El {
    let field = |tag: &'static str, name: &str, tidy: &str, apply: fn(&mut Subagent, &str)| {
        page.editor(
            tag,
            &format!("subagent-{index}-{name}"),
            tidy,
            Rc::new(move |scenario, text| {
                change(scenario, index, &|subagent| {
                    apply(subagent, text);
                    true
                });
            }),
        )
    };
    let name = field("input", "name", &visible(&subagent.name), |it, text| {
        it.name = lists::from_field(text)
    });
    let tools = field(
        "textarea",
        "tools",
        &lists::to_lines(subagent.tools.as_deref().unwrap_or_default()),
        |it, text| {
            it.tools = Some(lists::from_lines(text)).filter(|tools| !tools.is_empty());
        },
    );
    let if_empty =
        if subagent.tools.is_some() { word("page.no-tools") } else { word("page.inherits") };
    let disallowed = field(
        "textarea",
        "disallowed",
        &lists::to_lines(&subagent.disallowed_tools),
        |it, text| {
            it.disallowed_tools = lists::from_lines(text);
        },
    );
    let mut modes = vec![("", "—")];
    modes.extend(Mode::ALL.iter().map(|it| (it.as_str(), it.as_str())));
    let choose = move |word: String| {
        Action::set(move |it| {
            change_at(&mut it.subagents, index, |it| it.permission_mode = Mode::parse(&word))
        })
    };
    let mode = page.select(
        options_of(&modes),
        subagent.permission_mode.map_or("", Mode::as_str),
        Box::new(choose),
    );
    let remove = Action::edit(move |it| change(it, index, &|_| false)).focusing("subagents");
    let label = text(&message!("page.remove", name = &subagent.name));
    div("item")
        .set("id", &nth("subagents-", index))
        .child(
            div("row")
                .child(name.attr("aria-label", word("page.subagent-name")))
                .child(page.icon_button(Icon::Close, &label, remove)),
        )
        .child(labelled("tools", tools.attr("placeholder", if_empty)))
        .child(labelled("disallowedTools", disallowed.attr("placeholder", word("page.one-a-line"))))
        .child(labelled("permissionMode", mode))
        .child(remarks(page, &page.findings_at(&nth("/subagents/", index))))
}
