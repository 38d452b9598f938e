//! The three rule lists of one layer.

use super::rule_list::RuleList;
use crate::context::{use_dispatch, use_judged, use_ui};
use crate::state::Action;
use crate::widgets::Select;
use crate::words::use_words;
use rulescope_core::scenario::{Layer, List};
use yew::prelude::*;

#[component]
pub fn Rules() -> Html {
    let (words, dispatch, judged, ui) = (use_words(), use_dispatch(), use_judged(), use_ui());
    let size = |layer: Layer| -> usize {
        List::ALL.iter().map(|list| judged.scenario().rules.list(layer, *list).len()).sum()
    };
    let others = Layer::ALL.iter().filter(|layer| **layer != ui.layer && size(**layer) > 0);
    html! {
        <section class="card">
            <div class="card-head">
                <div class="row wrap">
                    <h2>{words.word("page.rules")}</h2>
                    <LayerPicker layer={ui.layer} />
                    for layer in others {
                        <button class="link" onclick={dispatch.on(Action::ShowLayer(*layer))}>
                            {format!("{} ({})", layer.as_str(), size(*layer))}
                        </button>
                    }
                </div>
                <span class="hint">{words.word("page.rules-order")}</span>
            </div>
            for list in List::ALL {
                <RuleList key={format!("{}-{}", ui.layer.as_str(), list.as_str())} layer={ui.layer} list={*list} />
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct LayerProps {
    layer: Layer,
}

#[component]
fn LayerPicker(LayerProps { layer }: &LayerProps) -> Html {
    let (words, dispatch, ui) = (use_words(), use_dispatch(), use_ui());
    let options = crate::widgets::options(Layer::ALL.iter().map(|it| it.as_str()));
    let onchange =
        dispatch.with(|word: String| Action::ShowLayer(Layer::parse(&word).unwrap_or_default()));
    html! {
        if ui.is_embed() {
            <span class="tag">{layer.as_str()}</span>
        } else {
            <Select is_bare=true id="layer" label={words.word("page.layers")} {options} value={layer.as_str()} {onchange} />
        }
    }
}
