//! The Rules view: what each rule decides, where an earlier one wins, or why it is ignored.

use super::parts::{ToolNames, empty, row_number};
use crate::context::{use_dispatch, use_findings, use_judged, use_ui};
use crate::state::{Action, Pointed, Section, Target};
use crate::widgets::{Hint, Note, Offers, Toggle, TryLink, Windowed, code};
use crate::words::use_words;
use crate::worker::offers::Wish;
use rulescope_analysis::findings::Severity;
use rulescope_analysis::guards::{Guarded, scope_of};
use rulescope_core::message;
use rulescope_core::naming::{PREFIX, builtins};
use rulescope_core::scenario::{List, Place, RuleId};
use rulescope_core::verdicts::trace::{rule_label, why_skipped};
use rulescope_core::words::Arg;
use yew::prelude::*;

#[component]
pub fn Rules() -> Html {
    let (words, judged) = (use_words(), use_judged());
    let count = judged.evaluation().judge.rules.all().len();
    if count == 0 {
        return empty(words, &message!("page.no-rules"));
    }
    let item = |index: usize| html!(<RuleRow key={index} id={RuleId(index)} />);
    html!(<Windowed class="rules" heads={vec![words.word("page.rule").into(), words.word("page.effect").into()]} {count} height=72 {item} />)
}

#[derive(PartialEq, Properties)]
struct RowProps {
    id: RuleId,
}

#[component]
fn RuleRow(RowProps { id }: &RowProps) -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let findings = use_findings();
    let shows_look_alikes = use_state(|| false);
    let Some(rule) = judged.evaluation().judge.rules.get(*id) else { return Html::default() };
    let place = Place::from(rule.place);
    let found: Vec<_> = findings.list.iter().filter(|finding| finding.at == place).collect();
    let usage = judged.evaluation().usage(*id);
    let mut lists = vec![
        (message!("page.rule-first"), usage.first),
        (message!("page.rule-outranked"), usage.outranked),
        (message!("page.rule-some-calls"), usage.conditional),
    ];
    lists.retain(|(_, positions)| !positions.is_empty());
    let own: Vec<&str> = builtins::all().filter(|name| rule.matches_builtin(name)).collect();
    let beyond = match judged.guarded().get(*id).filter(|it| !it.is_idle()) {
        Some(Guarded::Tools { unlisted: true, .. }) => message!("page.rule-unlisted"),
        guarded => guarded.map_or(message!("page.rule-idle"), Guarded::label),
    };
    let (here, nowhere) =
        (Action::Point(Pointed::Rule(rule.place)), Action::Point(Pointed::Nothing));
    html! {
        <tr
            class="rule"
            aria-rowindex={row_number(id.0)}
            data-list={rule.place.list.as_str()}
            onmouseenter={dispatch.on(here)}
            onmouseleave={dispatch.on(nowhere)}
        >
            <td>
                if ui.is_embed() {
                    {code(rule.text)}
                } else {
                    <button class="plain" onclick={dispatch.on(Action::Reveal(Target::Input(place.clone())))}>{code(rule.text)}</button>
                }
                <Hint message={rule_label(rule)} />
            </td>
            <td class="stack">
                if let Some(why) = why_skipped(rule) {
                    if rule.can_be_in_force() {
                        <Hint message={why} />
                    } else if found.iter().all(|it| it.severity == Severity::Note) {
                        <Note severity={Severity::Warning} message={why} />
                    } else {
                        <Hint message={message!("page.ignored")} />
                    }
                } else if let Some(scope) = scope_of(judged.evaluation(), *id) {
                    <p>{words.say(&scope.covers)}</p>
                    if ui.is_embed() {
                        for message in scope.examples().into_iter().chain(scope.anchor) { <Hint {message} /> }
                    } else {
                        <div class="names">
                            for (label, call) in [(words.word("page.matches"), scope.matches), (words.word("page.misses"), scope.misses)] {
                                if let Some(call) = call { <div><span class="hint">{label}</span>{" "}<TryLink {call} /></div> }
                            }
                        </div>
                        if let Some(anchor) = &scope.anchor {
                            <p class="hint">
                                {words.say(anchor)}{" "}
                                <button class="link" onclick={dispatch.on(Action::Reveal(Target::Section(Section::Folders)))}>{words.word("page.set-folders")}</button>
                            </p>
                        }
                    }
                } else {
                    if !own.is_empty() {
                        <Hint message={message!("page.rule-builtins", names = Arg::names(&own))} />
                    } else if lists.is_empty() {
                        <Hint message={beyond} />
                    }
                    for (label, positions) in lists { <ToolNames {label} {positions} /> }
                    if rule.place.list == List::Allow && rule.name.starts_with(PREFIX) && !ui.is_embed() {
                        <div>
                            <Toggle is_open={shows_look_alikes.clone()}>{words.word("page.look-alikes")}</Toggle>
                            if *shows_look_alikes { <Offers wish={Wish::LookAlikes(*id)} /> }
                        </div>
                    }
                }
                for finding in found { <Note severity={finding.severity} message={finding.message.clone()} /> }
            </td>
        </tr>
    }
}
