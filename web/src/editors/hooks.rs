//! Hooks: when each fires, and what it answers.

use super::{lists, needed, remarks};
use crate::html::{El, div, nth};
use crate::page::Page;
use crate::state::{Action, change_at, remove_at};
use crate::widgets::{Icon, hint, labelled, options_of};
use crate::words::word;
use rulescope_core::message;
use rulescope_core::scenario::{Decision, Hook};
use rulescope_core::verdicts::trace::hook_reading;
use rulescope_core::words::visible;
use std::rc::Rc;

pub fn hooks(page: &Page<'_>) -> El {
    let hooks = &page.scenario.hooks;
    let cards = page.windowed("div", "hooks", hooks.len(), 200, needed(page, "hooks"), &|index| {
        hooks.get(index).map(|hook| card(page, index, hook)).into_iter().collect()
    });
    let add =
        Action::edit(|it| it.hooks.push(Hook::default())).focusing(&nth("hooks-", hooks.len()));
    div("").children(cards).child(page.add_button(word("page.add-hook"), add))
}

fn card(page: &Page<'_>, index: usize, hook: &Hook) -> El {
    let field = |name: &str, value: &Option<String>, slot: fn(&mut Hook) -> &mut Option<String>| {
        let tidy = visible(value.as_deref().unwrap_or_default());
        page.editor(
            "input",
            &format!("hook-{index}-{name}"),
            &tidy,
            Rc::new(move |scenario, text| {
                change_at(&mut scenario.hooks, index, |hook| *slot(hook) = lists::optional(text));
            }),
        )
    };
    let select = |options: &[(&str, &str)], chosen: &str, apply: fn(&mut Hook, &str)| {
        page.select(
            options_of(options),
            chosen,
            Box::new(move |word| {
                Action::set(move |it| change_at(&mut it.hooks, index, |hook| apply(hook, &word)))
            }),
        )
    };
    let other_event = (!hook.is_tool_event()).then(|| hook.event());
    let events: Vec<_> =
        Hook::TOOL_EVENTS.iter().copied().chain(other_event).map(|it| (it, it)).collect();
    let event = select(&events, hook.event(), |hook, word| hook.event = Some(word.to_owned()));
    let mut decisions = vec![("", word("page.not-known"))];
    decisions.extend(Decision::ALL.iter().map(|it| (it.as_str(), it.as_str())));
    let chosen = hook.decision.map_or("", Decision::as_str);
    let decision = select(&decisions, chosen, |hook, word| hook.decision = Decision::parse(word));

    let evaluation = page.evaluation;
    let reading = evaluation.judge.hooks.matchers.get(index).map(|matcher| {
        let count =
            evaluation.rows().filter(|row| row.outcome.hooks.fired.contains(&index)).count();
        hint(&match hook.is_tool_event() {
            true => message!(
                "page.hook-fires",
                layer = hook.layer.as_str(),
                reading = hook_reading(matcher),
                count
            ),
            false => message!("page.hook-other-event"),
        })
    });
    let matcher = field("matcher", &hook.matcher, |it| &mut it.matcher)
        .attr("placeholder", "mcp__server__.*");
    let remove = Action::edit(move |it| remove_at(&mut it.hooks, index));
    let head = div("row")
        .child(matcher.attr("aria-label", word("page.matcher")))
        .child(page.icon_button(Icon::Close, word("page.remove-hook"), remove.focusing("hooks")));
    let details = div("fields")
        .child(labelled(word("page.event"), event))
        .child(labelled(word("page.decision"), decision))
        .child(labelled("if", field("if", &hook.condition, |it| &mut it.condition)));
    let found = page.findings_at(&nth("/hooks/", index));
    div("item")
        .set("id", &nth("hooks-", index))
        .child(head)
        .child(details)
        .maybe(reading)
        .child(remarks(page, &found))
}
