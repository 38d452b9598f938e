//! Why a call gets its verdict, and the rules that would end its prompts.

use crate::context::Dispatch;
use crate::state::{Action, Target};
use crate::widgets::{AddButton, FirstRule, FlatName, Judgement, Name, Qualified, trace};
use crate::words::Language;
use rulescope_analysis::lookup::{Answer, CallAnswer, Cause, Remedy};
use rulescope_core::scenario::{Edit, Input, Layer, List, TextList};
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Evaluation, message};
use yew::prelude::*;

pub struct Advisor<'a> {
    pub words: Language,
    /// `None` in an embed, whose reader may not have the inputs.
    pub dispatch: Option<&'a Dispatch>,
}

impl Advisor<'_> {
    pub fn on_call(&self, answer: &CallAnswer) -> Html {
        html! {
            <div class="advice">
                {self.causes(&answer.causes, answer.is_about_a_prompt())}
                {match &answer.remedy {
                    Some(remedy @ (Remedy::Allow(rules, layer) | Remedy::Perhaps(rules, layer))) => self.rules(&remedy.message(), rules, *layer),
                    Some(remedy) => html!(<p>{self.words.say(&remedy.message())}</p>),
                    None => Html::default(),
                }}
            </div>
        }
    }

    /// An MCP tool's verdict, which unfolds into its trace, and then the advice.
    pub fn on_tool(
        &self,
        evaluation: &Evaluation<'_>,
        answer: &Answer<'_>,
        input: Option<&Input>,
    ) -> Html {
        let (words, row) = (self.words, &answer.row);
        let judgement = Judgement::of(evaluation, row);
        let server = row.tool.server.and_then(|id| evaluation.scenario.servers.get(id));
        let server = server.map_or(row.tool.key.segment(), |it| &it.name);
        html! {
            <>
                <details class="outcome-line">
                    <summary title={words.word("page.trace")}>
                        <span class="change">
                            <span>
                                <Name name={FlatName::of(&row.tool, evaluation.scenario)} />
                                {" "}<span class="hint">{words.say(&message!("page.on-server", server))}</span>
                            </span>
                            <Qualified judgement={judgement.clone()} />
                            <FirstRule {judgement} />
                        </span>
                    </summary>
                    {trace(words, evaluation, row, input)}
                </details>
                <div class="advice">
                    {self.causes(&answer.causes, answer.is_about_a_prompt())}
                    if let Some((rule, layer)) = &answer.rule {
                        {self.rules(&message!("page.rule-to-paste", rule, layer = layer.as_str()), std::slice::from_ref(rule), *layer)}
                    }
                    if !answer.not_supplied.is_empty() {
                        <ul>for gap in &answer.not_supplied { <li>{words.say(gap)}</li> }</ul>
                    }
                </div>
            </>
        }
    }

    fn causes(&self, causes: &[Cause], is_about_a_prompt: bool) -> Html {
        let words = self.words;
        html! {
            // Several hooks may give the same sentence.
            for (number, alike) in causes.chunk_by(|one, other| one.message == other.message).enumerate() {
                <p>
                    if number == 0 && is_about_a_prompt { <strong>{words.word("page.why-asked")}</strong>{" "} }
                    if let Some(cause) = alike.first() { {words.say(&cause.message)}{" "} }
                    if alike.len() > 1 { <span class="count">{words.say(&message!("page.times", count = alike.len()))}</span>{" "} }
                    if let Some((place, dispatch)) = alike.first().and_then(|it| it.place.clone()).zip(self.dispatch) {
                        <button class="link" onclick={dispatch.on(Action::Reveal(Target::Input(place)))}>{words.word("page.show-cause")}</button>
                    }
                </p>
            }
        }
    }

    fn rules(&self, advice: &Message, rules: &[String], layer: Layer) -> Html {
        let end = TextList::Rules(layer, List::Allow).item(usize::MAX);
        let edits = rules.iter().map(|rule| Edit::InsertText(end, rule.clone())).collect();
        let done = message!("page.rules-added", rules = Arg::names(rules), layer = layer.as_str());
        html! {
            <div class="offer-head">
                <p>{self.words.say(advice)}</p>
                if self.dispatch.is_some() {
                    <AddButton label={self.words.text(&message!("page.add-rules", count = rules.len()))} action={Action::Apply(edits, done)} />
                }
            </div>
        }
    }
}
