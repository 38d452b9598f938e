//! Brings a target into sight and focuses it.

use crate::state::{Reveal, Target};
use rulescope_core::scenario::{Item, Place, TextList};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

const CONTROLS: &str = "input, textarea, select, button, [tabindex]";

/// The id of the field that holds a list.
pub fn field_id(list: TextList) -> String {
    match list {
        TextList::Rules(layer, list) => format!("rules-{}-{}", layer.as_str(), list.as_str()),
        TextList::Subagent(id, list) => format!("subagents-{}-{}", id.0, list.key()),
        TextList::DeniedServers => "denied".into(),
        TextList::DisabledServers => "disabled".into(),
        TextList::BuiltinTools => "builtins".into(),
    }
}

fn element_id(target: &Target) -> String {
    match target {
        Target::Summary => "summary".into(),
        Target::Problem => "problem".into(),
        Target::Try(_) => "try".into(),
        Target::AddServer => "add-server".into(),
        Target::Tab(view) => format!("tab-{}", view.as_str()),
        Target::SelectedRow => "selected".into(),
        Target::PastCalls => "past-calls".into(),
        Target::Section(section) => section.as_str().into(),
        Target::Subagent(id) => format!("subagents-{}", id.0),
        Target::Input(place) => match place {
            Place::Server(id) => format!("servers-{}", id.0),
            Place::Tool(id, _) => format!("servers-{}-tools", id.0),
            Place::Item(item) => field_id(item.list),
            Place::Matcher(id) => format!("hooks-{}", id.0),
            Place::Condition(id) => format!("hooks-{}-if", id.0),
            Place::Alias(_) => "aliases".into(),
            Place::Call(index) => format!("calls-{index}"),
            Place::Expectation(_) => "tab-calls".into(),
            Place::Accepted(_) => "accepted".into(),
            Place::Version => "version".into(),
            Place::IgnoredFile(_) | Place::Fault { .. } => "files".into(),
        },
    }
}

fn reveal(target: &Target) -> Option<()> {
    let mut element = gloo::utils::document().get_element_by_id(&element_id(target))?;
    if !element.matches(CONTROLS).ok()? {
        element = element.query_selector(CONTROLS).ok()??;
    }
    element.dyn_ref::<HtmlElement>()?.focus().ok()?;
    if let Target::Input(Place::Item(Item { index, .. })) = target {
        element.dyn_ref().and_then(|field| select_entry(field, *index));
    }
    Some(())
}

/// A blank line is no entry.
fn select_entry(field: &HtmlTextAreaElement, index: usize) -> Option<()> {
    let (text, mut next) = (field.value(), 0);
    let lines = text.split('\n').enumerate().map(|(number, line)| {
        let (start, length) = (next, line.encode_utf16().count() as u32);
        next += length + 1;
        (!line.trim().is_empty()).then_some((number, start, start + length))
    });
    let (number, start, end) = lines.flatten().nth(index)?;
    field.set_selection_range(start, end).ok()?;
    let line_height = field.scroll_height() as f64 / text.split('\n').count() as f64;
    field.set_scroll_top(((number as f64 - 2.0) * line_height) as i32);
    Some(())
}

/// A target that is not drawn yet waits for the deferred code.
#[hook]
pub fn use_reveal(wanted: Option<Reveal>, has_code: bool) {
    let done = use_mut_ref(|| None);
    use_effect_with((wanted, has_code), move |(wanted, _)| {
        let open = wanted.as_ref().filter(|_| *done.borrow() != *wanted);
        if open.and_then(|it| reveal(&it.target)).is_some() {
            done.replace(wanted.clone());
        }
    });
}
