//! The Matchers view: one text, read as a rule, as a hook matcher and as a subagent entry.

use super::{names, table, table_row};
use crate::html::{El, code, div, el, nth, span};
use crate::page::Page;
use crate::state::Action;
use crate::widgets::{Icon, flattened, hint, icon, labelled};
use crate::words::word;
use rulescope_core::message;
use rulescope_core::verdicts::hooks::Matcher;
use rulescope_core::verdicts::trace::hook_reading;

pub fn matchers(page: &Page<'_>) -> El {
    let evaluation = page.evaluation;
    let own = evaluation.rows().next().map_or("mcp__server", |row| row.tool.key.own());
    let text = if page.ui.tried_matcher.is_empty() { own } else { &page.ui.tried_matcher };
    let field =
        page.scratch("input", "tried-matcher", &page.ui.tried_matcher, |ui| &mut ui.tried_matcher);
    let examples = ["", "__*", "__.*"]
        .into_iter()
        .map(|suffix| [own, suffix].concat())
        .chain(["mcp__*".to_owned()]);
    let examples = examples.map(|example| {
        let label = code(&example);
        page.button("chip", Action::ui(move |ui| ui.tried_matcher.clone_from(&example)))
            .child(label)
    });

    let (reach_of, count) = (evaluation.reach_of(text), evaluation.rows().count());
    let chunks = page.windowed("tbody", "matchers", count, 40, None, &|index| {
        let Some(row) = evaluation.row(index) else { return Vec::new() };
        let reach = reach_of(row);
        let cells = [
            Some(reach.allow_rule),
            Some(reach.deny_rule),
            reach.hook,
            Some(reach.subagent_tools),
            Some(reach.subagent_disallowed),
        ];
        let name = el("th", "").attr("scope", "row").child(flattened(&row.tool, page.scenario));
        vec![table_row("", index).child(name).children(cells.into_iter().map(cell))]
    });
    let heads = [
        word("page.flattened"),
        word("page.as-allow"),
        word("page.as-deny"),
        word("page.as-hook"),
        word("page.as-tools"),
        word("page.as-disallowed"),
    ];

    let form = div("toolbar stack")
        .child(labelled(word("page.same-text"), field.set("placeholder", own)))
        .child(div("row wrap").children(examples))
        .child(hint(&message!(
            "page.as-matcher",
            text,
            reading = hook_reading(&Matcher::new(text))
        )));
    let scroller = div("scroller")
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", word("page.matchers"));
    div("")
        .child(form)
        .child(scroller.child(table("grid", &heads, count, chunks)))
        .child(fired_hooks(page))
}

/// Each hook of a tool event, with the tools that it fires for.
pub fn fired_hooks(page: &Page<'_>) -> El {
    let evaluation = page.evaluation;
    let tool_hooks =
        page.scenario.hooks.iter().enumerate().filter(|(_, hook)| hook.is_tool_event());
    let hooks: Vec<_> = tool_hooks.collect();
    let hooks = page.windowed("div", "fired", hooks.len(), 60, None, &|position| {
        let Some((index, hook)) = hooks.get(position) else { return Vec::new() };
        let fired = evaluation
            .rows()
            .enumerate()
            .filter(|(_, row)| row.outcome.hooks.fired.contains(index));
        let fired: Vec<usize> = fired.map(|(position, _)| position).collect();
        let (event, matcher) = (hook.event(), hook.matcher.as_deref().unwrap_or("*"));
        let label = message!("page.hook-fires-for", event, matcher, count = fired.len());
        vec![div("toolbar").child(
            names(page, &nth("fired", *index), &label, &fired).unwrap_or_else(|| hint(&label)),
        )]
    });
    div("fired").children(hooks)
}

fn cell(matches: Option<bool>) -> El {
    let (class, symbol, label) = match matches {
        Some(true) => ("verdict classifier", Icon::Check, word("page.yes")),
        Some(false) => ("hint", Icon::Dash, word("page.no")),
        None => ("verdict ask", Icon::Question, word("page.not-known")),
    };
    el("td", "").child(span(class).child(icon(symbol)).text(label))
}
