//! Long lists and tables draw only the chunks of items that are near the screen.

use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry};
use yew::prelude::*;

/// A table this tall, in pixels, is drawn whole, so that the browser can search all of it.
const WHOLE_TABLE: usize = 3_500;
/// Other lists hold form fields, which cost far more to paint.
const WHOLE_LIST: usize = 800;
const CHUNK_HEIGHT: usize = 150;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: AttrValue,
    pub count: usize,
    /// An item's usual height, in pixels.
    pub height: usize,
    pub item: Callback<usize, Html>,
    /// An item that is drawn wherever it is.
    #[prop_or_default]
    pub needed: Option<usize>,
    /// Makes it a table with these columns.
    #[prop_or_default]
    pub heads: Option<Vec<AttrValue>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Chunk {
    is_in_sight: bool,
    /// Or it has only just left. Rows shift as a rule is typed, and that should draw nothing anew.
    is_near: bool,
    height: usize,
}

/// The chunks that the browser has reported.
#[derive(Clone, Default, PartialEq)]
struct Sight(BTreeMap<usize, Chunk>);

impl Reducible for Sight {
    type Action = Vec<IntersectionObserverEntry>;

    fn reduce(self: Rc<Self>, entries: Self::Action) -> Rc<Self> {
        let report = |entry: IntersectionObserverEntry| {
            let target = entry.target();
            let number = target.get_attribute("data-chunk")?.parse().ok()?;
            let has_focus = target.matches(":focus-within").unwrap_or_default();
            let is_in_sight = entry.is_intersecting() || has_focus;
            let is_near = is_in_sight || self.0.get(&number).is_some_and(|it| it.is_near);
            let height = entry.bounding_client_rect().height() as usize;
            Some((number, Chunk { is_in_sight, is_near, height }))
        };
        let mut chunks = self.0.clone();
        chunks.extend(entries.into_iter().filter_map(report));
        let in_sight = Vec::from_iter(chunks.iter().filter(|it| it.1.is_in_sight).map(|it| *it.0));
        for (number, chunk) in &mut chunks {
            chunk.is_near &= in_sight.iter().any(|it| it.abs_diff(*number) <= 1);
        }
        Rc::new(Self(chunks))
    }
}

/// Watches the chunks in a list, afresh whenever their number changes.
#[hook]
fn use_sight(list: &NodeRef, chunks: usize) -> UseReducerHandle<Sight> {
    let sight = use_reducer_eq(Sight::default);
    let (list, report) = (list.clone(), sight.dispatcher());
    use_effect_with(chunks, move |chunks| {
        let callback = Closure::<dyn Fn(_)>::new(move |entries| report.dispatch(entries));
        let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref()).ok();
        let first =
            list.cast::<Element>().filter(|_| *chunks > 0).and_then(|it| it.first_element_child());
        for chunk in std::iter::successors(first, Element::next_element_sibling) {
            observer.iter().for_each(|observer| observer.observe(&chunk));
        }
        move || {
            observer.iter().for_each(IntersectionObserver::disconnect);
            drop(callback);
        }
    });
    sight
}

#[component]
pub fn Windowed(Props { class, count, height, item, needed, heads }: &Props) -> Html {
    let (tag, chunk_tag, whole) =
        if heads.is_some() { ("table", "tbody", WHOLE_TABLE) } else { ("div", "div", WHOLE_LIST) };
    let is_whole = count * height <= whole;
    let size = if is_whole { whole } else { (CHUNK_HEIGHT / height).max(count.isqrt() / 8).max(1) };
    let chunks = count.div_ceil(size);
    let list = use_node_ref();
    let sight = use_sight(&list, if is_whole { 0 } else { chunks });

    let is_near = |number: usize| sight.0.get(&number).map_or(number < 3, |it| it.is_near);
    let chunk = |number: usize| {
        let items = number * size..((number + 1) * size).min(*count);
        // The Tab key needs somewhere to go: the two ends, and beside what is in sight.
        let is_drawn = number == 0
            || number + 1 == chunks
            || (number - 1..=number + 1).any(is_near)
            || needed.is_some_and(|index| items.contains(&index));
        let height = sight.0.get(&number).map_or(items.len() * height, |it| it.height);
        html! {
            <@{chunk_tag} key={number} data-chunk={number.to_string()} style={(!is_drawn).then(|| format!("height:{height}px"))}>
                if is_drawn { {for items.map(|index| item.emit(index))} }
            </@>
        }
    };
    html! {
        <@{tag} ref={list} class={class.clone()} aria-rowcount={heads.as_ref().map(|_| (count + 1).to_string())}>
            if let Some(heads) = heads {
                <thead>
                    <tr aria-rowindex="1">for head in heads { <th scope="col">{head}</th> }</tr>
                </thead>
            }
            {for (0..chunks).map(chunk)}
        </@>
    }
}
