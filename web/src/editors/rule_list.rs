//! One list of rules, with a margin that says what each line does.

use super::remark::{Remark, remark};
use super::syntax::{line_indexes, read_lines, write_lines};
use crate::browser::{RULE_FIELD, field_id};
use crate::context::{use_dispatch, use_findings, use_judged, use_pointed, use_ui};
use crate::state::{Action, Pointed, Typed, View};
use crate::widgets::{Hint, SeverityMark, notes, use_text};
use crate::words::use_words;
use rulescope_analysis::findings::Severity;
use rulescope_analysis::guards::{Guarded, scope_of};
use rulescope_core::scenario::{Layer, List, Place, RuleId, RulePlace, TextList};
use rulescope_core::words::Message;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// As in `editors.css`.
const LINE_HEIGHT: usize = 24;
const PADDING: i32 = 4;
const MOST_LINES: usize = 7;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub layer: Layer,
    pub list: List,
}

fn area(event: &Event) -> HtmlTextAreaElement {
    event.target_unchecked_into()
}

fn line_of_caret(area: &HtmlTextAreaElement) -> usize {
    let caret = area.selection_start().ok().flatten().unwrap_or(0) as usize;
    area.value().encode_utf16().take(caret).filter(|unit| *unit == u16::from(b'\n')).count()
}

#[component]
pub fn RuleList(Props { layer, list }: &Props) -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let (findings, pointed) = (use_findings(), use_pointed());
    let (layer, list, texts) = (*layer, *list, TextList::Rules(*layer, *list));
    let entries = judged.scenario().texts(texts);
    let text =
        use_text(entries.to_vec(), write_lines, read_lines, move |it| Typed::Texts(texts, it));
    let scrolled = use_state_eq(|| 0);

    let place = move |index| RulePlace::new(list, layer, index);
    let shown = text.shown.clone();
    let point = dispatch.with(move |line: Option<usize>| {
        let index = line.and_then(|line| line_indexes(&shown).nth(line)?);
        Action::Point(index.map(place).map_or(Pointed::Nothing, Pointed::Rule))
    });
    let under_pointer = point.reform(|event: MouseEvent| {
        let y = usize::try_from(event.offset_y() + area(&event).scroll_top() - PADDING);
        y.ok().map(|y| y / LINE_HEIGHT)
    });
    let under_caret = point.reform(|event: Event| Some(line_of_caret(&area(&event))));
    let onscroll = use_callback(scrolled.setter(), |event: Event, scrolled| {
        scrolled.set(usize::try_from(area(&event).scroll_top()).unwrap_or(0));
    });

    let lit = judged.rules_lit_by(pointed);
    let finding_at = |place: RulePlace| findings.first(|at| *at == Place::from(place));
    let line = |(text, index): (&str, Option<usize>)| {
        let ids = index.map(|index| judged.rules_at(place(index))).unwrap_or_default();
        // Only a cli entry can hold more than one rule. The one that does most speaks for it.
        let effects = judged.guarded().raw.get(ids.clone()).unwrap_or_default().iter();
        html! {
            <MarginLine
                text={text.to_owned()}
                label={effects.min_by_key(|it| it.is_idle()).map(Guarded::label)}
                severity={index.and_then(|index| finding_at(place(index))).map(|it| it.severity)}
                is_lit={lit.iter().any(|id| ids.contains(&id.0))}
            />
        }
    };
    let lines = text.shown.split('\n').zip(line_indexes(&text.shown));
    let in_sight = lines.skip(*scrolled / LINE_HEIGHT).take(MOST_LINES + 1);
    let here = match pointed {
        Pointed::Rule(place) if (place.layer, place.list) == (layer, list) => Some(place),
        _ => None,
    };
    let id = here.and_then(|place| judged.rules_at(place).next()).map(RuleId);
    // The Rules view says the same in each row.
    let scope =
        id.filter(|_| ui.view != View::Rules).and_then(|id| scope_of(judged.evaluation(), id));
    let found = here
        .and_then(finding_at)
        .or_else(|| findings.first(|at| matches!(at, Place::Item(it) if it.list == texts)));

    let (label, example) = match list {
        List::Deny => (words.word("page.deny-rules"), "mcp__*__delete_*"),
        List::Ask => (words.word("page.ask-rules"), "Bash(git push *)"),
        List::Allow => (words.word("page.allow-rules"), "mcp__server"),
    };
    let rows = text.shown.split('\n').take(MOST_LINES).count();
    let has_list = (layer, list) != (Layer::Cli, List::Ask);
    html! {
        <div class={classes!("rule-list", list.as_str(), scope.is_some().then_some("explained"))}>
            <div class="row">
                <span class="step" aria-hidden="true">{list as usize + 1}</span>
                <label for={field_id(texts)}>{label}</label>
                if entries.len() > 1 { <span class="count">{entries.len()}</span> }
            </div>
            // At each key a browser's autofill reads all the fields that share a form, or have none.
            <form class="lines" style={format!("--rows:{rows}")}>
                <div class="margin" aria-hidden="true">
                    <div style={format!("margin-top:-{}px", *scrolled % LINE_HEIGHT)}>{for in_sight.map(line)}</div>
                </div>
                <textarea
                    id={field_id(texts)}
                    class={RULE_FIELD}
                    value={&text.shown}
                    placeholder={if has_list { example } else { words.word("page.no-cli-ask") }}
                    disabled={!has_list}
                    wrap="off"
                    autocomplete="off"
                    autocapitalize="off"
                    oninput={&text.oninput}
                    onfocus={&text.onfocus}
                    onfocusin={under_caret.reform(Event::from)}
                    onkeyup={under_caret.reform(Event::from)}
                    onmousemove={under_pointer}
                    onmouseleave={point.reform(|_| None)}
                    onblur={point.reform(|_| None)}
                    {onscroll}
                />
            </form>
            if text.refusal.is_some() {
                <div role="alert">{notes(Severity::Error, &text.refusal)}</div>
            }
            {remark(&found.filter(|_| !ui.is_embed()).map(Remark::from))}
            if let Some(scope) = scope {
                <div class="scope" id="scope">
                    <p>{words.say(&scope.covers)}</p>
                    for message in scope.examples().into_iter().chain(scope.anchor) { <Hint {message} /> }
                </div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct LineProps {
    text: AttrValue,
    label: Option<Message>,
    severity: Option<Severity>,
    is_lit: bool,
}

#[component]
fn MarginLine(props: &LineProps) -> Html {
    let words = use_words();
    let label = props.label.as_ref().map(|label| words.text(label));
    // The name of a built-in tool would only repeat the rule.
    let repeats = label.as_ref().is_some_and(|it| it.trim_matches('`') == props.text.as_str());
    let label = if repeats { Some(words.word("page.whole-tool").to_owned()) } else { label };
    html! {
        <div class={classes!("line", props.is_lit.then_some("lit"))}>
            // An unseen copy of the rule, whose ellipsis shows where the field cuts it off.
            <span class="cut" data-text={&props.text} />
            <span class="mark">
                if let Some(severity) = props.severity { <SeverityMark {severity} /> }
                if let Some(label) = label { <span>{label}</span> }
            </span>
        </div>
    }
}
