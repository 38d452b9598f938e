//! The built-in tools that rules with a specifier name, each with a few calls that show them at work.

use crate::context::{use_dispatch, use_judged, use_ui};
use crate::state::{Action, Target, View};
use crate::widgets::{CallLine, Hint, JudgedCall};
use crate::words::use_words;
use rulescope_analysis::guards::scope_of;
use rulescope_analysis::lookup::call_form;
use rulescope_core::scenario::{Call, List, RuleId};
use rulescope_core::{Evaluation, message};
use yew::prelude::*;

/// For each tool and list.
const RULES_SHOWN: usize = 2;

#[derive(PartialEq)]
pub struct Builtin {
    tool: &'static str,
    /// For each list.
    rules: [Vec<RuleId>; 3],
}

pub fn with_rules(evaluation: &Evaluation<'_>) -> Vec<Builtin> {
    let (judge, mut builtins) = (&evaluation.judge, Vec::<Builtin>::new());
    for (id, rule) in judge.rules.all().iter_enumerated().filter(|(_, rule)| rule.is_in_force()) {
        let Some(tool) = judge.call_rules().specifier(id).and_then(|it| it.tool()) else {
            continue;
        };
        if builtins.iter().all(|it| it.tool != tool) {
            builtins.push(Builtin { tool, rules: Default::default() });
        }
        let builtin = builtins.iter_mut().find(|it| it.tool == tool);
        builtin
            .and_then(|it| it.rules.get_mut(rule.place.list as usize))
            .into_iter()
            .for_each(|it| it.push(id));
    }
    builtins
}

impl Builtin {
    /// What the first rules of each list match, and what the very first only just misses.
    fn examples(&self, evaluation: &Evaluation<'_>) -> Vec<Call> {
        let first = self.rules.iter().flat_map(|ids| ids.iter().take(RULES_SHOWN));
        let mut calls = Vec::new();
        for (number, scope) in first.filter_map(|id| scope_of(evaluation, *id)).enumerate() {
            for call in scope.matches.into_iter().chain(scope.misses.filter(|_| number == 0)) {
                if !calls.contains(&call) {
                    calls.push(call);
                }
            }
        }
        calls
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub builtins: Vec<Builtin>,
}

#[component]
pub fn Builtins(Props { builtins }: &Props) -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let evaluation = judged.evaluation();
    let example = |call: Call| {
        let Some(outcome) = evaluation.judge.builtin_call((&call).into()) else {
            return Html::default();
        };
        html! {
            <div class="sample">
                <CallLine call={JudgedCall::builtin(evaluation, &call, &outcome)} />
                if !ui.is_embed() {
                    <button class="link" onclick={dispatch.on(Action::Reveal(Target::Try(Some(call_form(&call)))))}>{words.word("page.try-this")}</button>
                }
            </div>
        }
    };
    html! {
        <section class="saved" id="builtin-tools">
            <div class="toolbar offer-head">
                <div>
                    <h2>{words.word("page.builtin-tools")}</h2>
                    <Hint message={message!("page.builtin-examples")} />
                </div>
                if !ui.is_embed() { <button class="link" onclick={dispatch.on(Action::ShowView(View::Rules))}>{words.word("page.see-rules")}</button> }
            </div>
            for builtin in builtins {
                <div key={builtin.tool}>
                    <h3 class="about">
                        {builtin.tool}
                        for (list, ids) in List::ALL.iter().zip(&builtin.rules).filter(|(_, ids)| !ids.is_empty()) {
                            <span class="hint">{words.say(&message!("page.rules-in-list", count = ids.len(), list = list.as_str()))}</span>
                        }
                    </h3>
                    {for builtin.examples(evaluation).into_iter().map(example)}
                </div>
            }
        </section>
    }
}
