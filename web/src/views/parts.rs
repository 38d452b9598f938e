//! What several views are made of.

use crate::context::use_judged;
use crate::widgets::{FlatName, Hint, Name, Toggle};
use crate::words::{Language, use_words};
use rulescope_core::message;
use rulescope_core::words::Message;
use yew::prelude::*;

const NAMES_SHOWN: usize = 8;

pub fn empty(words: Language, message: &Message) -> Html {
    html!(<div class="empty"><p>{words.say(message)}</p></div>)
}

/// For `aria-rowindex`, since a screen reader cannot count the rows that are not drawn.
pub fn row_number(index: usize) -> String {
    (index + 2).to_string()
}

#[derive(PartialEq, Properties)]
pub struct NamesProps {
    pub label: Message,
    /// Among the evaluation's rows.
    pub positions: Vec<usize>,
}

/// A list of tools, cut short until it is opened.
#[component]
pub fn ToolNames(NamesProps { label, positions }: &NamesProps) -> Html {
    let (words, judged) = (use_words(), use_judged());
    let is_open = use_state(|| false);
    let shown = positions.iter().take(if *is_open { usize::MAX } else { NAMES_SHOWN });
    let count = positions.len().saturating_sub(NAMES_SHOWN);
    let toggle = if *is_open { message!("page.fewer") } else { message!("page.more", count) };
    html! {
        <div class="names">
            <Hint message={label.clone()} />
            for row in shown.filter_map(|position| judged.evaluation().row(*position)) {
                <Name name={FlatName::of(&row.tool, judged.scenario())} />
            }
            if count > 0 {
                <Toggle {is_open}>{words.say(&toggle)}</Toggle>
            }
        </div>
    }
}
