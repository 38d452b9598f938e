//! Servers and their tools.

use super::remark::{Remark, remark};
use super::syntax::{read_name, read_tools, write_commas, write_name};
use crate::context::{use_dispatch, use_findings, use_judged, use_ui};
use crate::state::{Action, Dialog, Target, Typed};
use crate::widgets::Part;
use crate::widgets::{
    AddButton, Checkbox, Deferred, Field, Hint, Icon, IconButton, Note, Offers, RemoveButton,
    Select, Windowed, options, use_scratch, use_text,
};
use crate::words::use_words;
use crate::worker::offers::Wish;
use crate::worker::{jobs, use_answer};
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::naming::{self, Key, PREFIX, full_name};
use rulescope_core::scenario::{Edit, Place, Server, ServerId, Source, ToolsFrom};
use yew::prelude::*;

fn server_at(place: &Place) -> Option<ServerId> {
    if let Place::Server(id) | Place::Tool(id, _) = place { Some(*id) } else { None }
}

#[component]
pub fn Servers() -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let (findings, ui) = (use_findings(), use_ui());
    let (count, is_embed) = (judged.scenario().servers.len(), ui.is_embed());
    let needed = if let Some(Target::Input(place)) = ui.target() { server_at(place) } else { None };
    let item = move |index| {
        let (id, project) = (ServerId(index), &judged.work.project);
        let entry = judged.scenario().servers.get(id).zip(project.id(&Place::Server(id)));
        let Some((server, key)) = entry else { return Html::default() };
        let found =
            findings.first(|place| !is_embed && server_at(place) == Some(id)).map(Remark::from);
        let is_configured = project.is_configured(id);
        html!(<ServerCard key={key.to_string()} {id} server={server.clone()} {is_configured} {found} />)
    };
    html! {
        <section class="card">
            <div class="card-head">
                <h2>{words.word("page.servers")}{" "}if count > 2 { <span class="count">{count}</span> }</h2>
                <div class="row">
                    if !is_embed {
                        <button class="button small" onclick={dispatch.on(Action::ShowDialog(Some(Dialog::Catalogue)))}>
                            {words.word("page.catalogue")}
                        </button>
                    }
                    <AddButton id="add-server" label={words.word("page.add-server")} action={Action::AddServer} />
                </div>
            </div>
            <Windowed class="servers" {count} height=42 needed={needed.map(usize::from)} {item} />
            if count == 0 { <Hint message={message!("page.no-servers")} /> }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct CardProps {
    id: ServerId,
    server: Server,
    /// A file settles its source.
    is_configured: bool,
    found: Option<Remark>,
}

/// The edit that a change of one value gives.
fn setter<T>(
    id: ServerId,
    server: &Server,
    change: fn(&mut Server, T),
) -> impl Fn(T) -> Edit + use<T> {
    let server = server.clone();
    move |value| {
        let mut server = server.clone();
        change(&mut server, value);
        Edit::SetServer(id, server)
    }
}

#[component]
fn ServerCard(props: &CardProps) -> Html {
    let (words, dispatch, ui) = (use_words(), use_dispatch(), use_ui());
    let (id, server) = (props.id, &props.server);
    let shows_options = use_state(|| false);
    let name = use_text(server.name.clone(), write_name, read_name, move |name| {
        Typed::Value(Edit::RenameServer(id, name))
    });
    let set_plugin = setter(id, server, |it, name| it.plugin = Some(name));
    let plugin = server.plugin.clone().unwrap_or_default();
    let plugin =
        use_text(plugin, write_name, read_name, move |name| Typed::Value(set_plugin(name)));
    let set_source = setter(id, server, |it, word: String| {
        it.source = Source::parse(&word).unwrap_or_default();
        it.plugin = (it.source == Source::Plugin).then(|| "my-plugin".to_owned());
    });

    let names: Vec<String> = server.listed_tools().iter().map(|tool| tool.name.clone()).collect();
    let foreign = names.iter().find(|name| name.starts_with(PREFIX)).cloned();
    // The catalogue is in the worker, which an embed does not fetch for a label.
    let is_catalogued = server.tools_from == Some(ToolsFrom::Catalogue) && !ui.is_embed();
    let source = use_answer(is_catalogued.then(|| jobs::SourceOf(names.clone())));
    let source = source.value.as_deref().cloned().flatten();
    let prefix = Key::standing_for(&naming::Part::of(&full_name(server)), "").to_string();
    let tools = use_text(
        names,
        write_commas,
        move |text| read_tools(text, &prefix),
        move |it| Typed::Tools(id, it),
    );
    let origin = match server.tools_from.filter(|_| server.tools.is_some()) {
        Some(ToolsFrom::Catalogue) => {
            Some(source.map_or(message!("page.from-catalogue"), |source| {
                message!("page.from-entry", source)
            }))
        }
        Some(ToolsFrom::Partial) => Some(message!("page.from-partial")),
        _ => None,
    };
    html! {
        <div class="server" id={format!("servers-{}", id.0)}>
            <div class="row">
                <Field text={name} is_bare=true label={words.word("page.server-name")} placeholder={words.word("page.server-name")} />
                <Field
                    text={tools}
                    id={format!("servers-{}-tools", id.0)}
                    is_bare=true
                    rows=1
                    label={words.word("page.tools")}
                    placeholder={words.word("page.tools-unknown")}
                />
                <Select
                    is_bare=true
                    label={words.word("page.source")}
                    options={options(Source::ALL.iter().map(|it| it.as_str()))}
                    value={server.source.as_str()}
                    disabled={props.is_configured}
                    onchange={dispatch.with(Action::Edit).reform(set_source)}
                />
                if !ui.is_embed() {
                    <IconButton
                        icon={Icon::Options}
                        label={words.word("page.server-options")}
                        is_expanded={*shows_options}
                        onclick={let shows = shows_options.clone(); move |_| shows.set(!*shows)}
                    />
                }
                <RemoveButton
                    label={words.text(&message!("page.remove", name = &server.name))}
                    action={Action::Remove(Edit::RemoveServer(id))}
                />
            </div>
            if server.plugin.is_some() {
                <div class="inline"><Field text={plugin} label={words.word("page.plugin")} disabled={props.is_configured} /></div>
            }
            if let Some(name) = foreign {
                <Note severity={Severity::Warning} message={message!("page.tool-foreign", name)} />
            }
            if let Some(name) = &server.owner { <Hint message={message!("page.owned", name)} /> }
            if let Some(message) = origin { <Hint {message} /> }
            if *shows_options { <Deferred part={Part::ServerOptions(id)} /> }
            {remark(&props.found)}
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct OptionsProps {
    pub id: ServerId,
}

#[component]
pub fn ServerOptions(&OptionsProps { id }: &OptionsProps) -> Html {
    let (words, edit, judged) = (use_words(), use_dispatch().with(Action::Edit), use_judged());
    let server = judged.scenario().servers.get(id);
    let new_name = use_scratch(server.map_or("", |it| &it.name));
    let Some(server) = server else { return Html::default() };
    let set_complete = setter(id, server, |it, is_complete: bool| {
        it.tools_from = (!is_complete).then_some(ToolsFrom::Partial);
        it.tools.get_or_insert_default();
    });
    html! {
        <div class="item-options">
            <Checkbox checked={server.is_complete()} onchange={edit.reform(set_complete)}>{words.word("page.list-complete")}</Checkbox>
            if server.is_shared() {
                <Checkbox checked={server.approved == Some(true)} onchange={edit.reform(setter(id, server, |it, on| it.approved = Some(on)))}>
                    {words.word("page.approved")}
                </Checkbox>
            }
            <details>
                <summary>{words.word("page.rename")}</summary>
                <Field text={new_name.clone()} label={words.word("page.new-name")} />
                if new_name.shown != server.name {
                    <Offers wish={Wish::Rename(id, new_name.shown.to_string())} />
                }
            </details>
        </div>
    }
}
