//! Buttons and pickers.

use super::icons::{Icon, icon};
use crate::browser::import_files;
use crate::context::use_dispatch;
use crate::state::{Action, Side};
use rulescope_core::words::visible;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct IconButtonProps {
    pub icon: Icon,
    pub label: AttrValue,
    pub onclick: Callback<MouseEvent>,
    /// It keeps the focus, unlike a disabled button.
    #[prop_or_default]
    pub is_idle: Option<bool>,
    #[prop_or_default]
    pub is_expanded: Option<bool>,
}

#[component]
pub fn IconButton(props: &IconButtonProps) -> Html {
    html! {
        <button
            class="icon-button"
            aria-label={&props.label}
            title={&props.label}
            aria-disabled={props.is_idle.map(|it| it.to_string())}
            aria-expanded={props.is_expanded.map(|it| it.to_string())}
            onclick={&props.onclick}
        >
            {icon(props.icon)}
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct ActionProps {
    pub label: AttrValue,
    pub action: Action,
    #[prop_or_default]
    pub id: Option<AttrValue>,
}

#[component]
pub fn AddButton(ActionProps { label, action, id }: &ActionProps) -> Html {
    let onclick = use_dispatch().on(action.clone());
    html!(<button class="button small" {id} {onclick}>{icon(Icon::Plus)}{label}</button>)
}

#[component]
pub fn RemoveButton(ActionProps { label, action, .. }: &ActionProps) -> Html {
    let (dispatch, action) = (use_dispatch(), action.clone());
    // The second click of a double click lands on the item that has moved up.
    let onclick = move |click: MouseEvent| {
        if click.detail() < 2 {
            dispatch.send(action.clone());
        }
    };
    html!(<IconButton icon={Icon::Close} {label} {onclick} />)
}

#[derive(PartialEq, Properties)]
pub struct ToggleProps {
    #[prop_or("link")]
    pub class: &'static str,
    pub is_open: UseStateHandle<bool>,
    pub children: Html,
}

/// A button that unfolds something, and folds it again.
#[component]
pub fn Toggle(ToggleProps { class, is_open, children }: &ToggleProps) -> Html {
    let onclick = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html!(<button class={*class} aria-expanded={is_open.to_string()} {onclick}>{children}</button>)
}

#[derive(PartialEq, Properties)]
pub struct CheckboxProps {
    pub checked: bool,
    pub onchange: Callback<bool>,
    pub children: Html,
}

#[component]
pub fn Checkbox(CheckboxProps { checked, onchange, children }: &CheckboxProps) -> Html {
    let onchange =
        onchange.reform(|it: Event| it.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <label class="check">
            <input type="checkbox" checked={*checked} {onchange} />
            <span>{children}</span>
        </label>
    }
}

/// Each option's value and label.
pub type Options = Vec<(AttrValue, AttrValue)>;

/// Options that are their own labels.
pub fn options<T: Into<AttrValue>>(values: impl IntoIterator<Item = T>) -> Options {
    values.into_iter().map(Into::into).map(|value| (value.clone(), value)).collect()
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    pub options: Options,
    pub value: AttrValue,
    pub onchange: Callback<String>,
    /// The label is only read out.
    #[prop_or_default]
    pub is_bare: bool,
    #[prop_or_default]
    pub disabled: bool,
    #[prop_or_default]
    pub id: Option<AttrValue>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let (element, value) = (node.clone(), props.value.clone());
    // Once the user has chosen, a `selected` attribute no longer moves the choice.
    use_effect(move || {
        element.cast::<HtmlSelectElement>().iter().for_each(|it| it.set_value(&value))
    });
    // Drawing again puts back a choice that was not taken.
    let (redraw, choose) = (use_force_update(), props.onchange.clone());
    let onchange = move |event: Event| {
        choose.emit(event.target_unchecked_into::<HtmlSelectElement>().value());
        redraw.force_update();
    };
    let label = props.is_bare.then(|| props.label.clone());
    let select = html! {
        <select ref={node} id={&props.id} aria-label={label} disabled={props.disabled} {onchange}>
            for (value, label) in &props.options {
                <option {value}>{&*visible(label)}</option>
            }
        </select>
    };
    if props.is_bare {
        select
    } else {
        html!(<label class="field"><span>{&props.label}</span>{select}</label>)
    }
}

#[derive(PartialEq, Properties)]
pub struct FilePickerProps {
    pub label: AttrValue,
    pub side: Side,
    #[prop_or_default]
    pub takes_folder: bool,
}

#[component]
pub fn FilePicker(props: &FilePickerProps) -> Html {
    let (dispatch, side) = (use_dispatch(), props.side);
    html! {
        <label class="button small">
            {&props.label}
            <input
                class="sr-only"
                type="file"
                multiple={!props.takes_folder}
                webkitdirectory={props.takes_folder}
                onchange={move |event: Event| import_files(&event, side, &dispatch)}
            />
        </label>
    }
}
