//! Servers and their tools.

use super::{lists, needed, remarks};
use crate::html::{El, div, el, nth};
use crate::jobs::Job;
use crate::page::Page;
use crate::state::{Action, Dialog, change_at, remove_at};
use crate::widgets::{Icon, hint, icon, labelled, options_of};
use crate::words::{text, word};
use rulescope_core::message;
use rulescope_core::scenario::{Server, Source, Tool, ToolsFrom};
use rulescope_core::words::visible;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub fn servers(page: &Page<'_>) -> El {
    let servers = &page.scenario.servers;
    let cards =
        page.windowed("div", "servers", servers.len(), 200, needed(page, "servers"), &|index| {
            servers
                .get(index)
                .map(|server| Card { page, index, server }.draw())
                .into_iter()
                .collect()
        });
    let add = Action::edit(|it| it.servers.push(Server::default()))
        .focusing(&nth("servers-", servers.len()));
    let catalogue = page
        .button("button small", Action::show(Some(Dialog::Catalogue)))
        .text(word("page.catalogue"));
    let actions = div("row")
        .maybe((!page.is_embed).then_some(catalogue))
        .child(page.add_button(word("page.add-server"), add));
    el("section", "card")
        .child(div("card-head").child(el("h2", "").text(word("page.servers"))).child(actions))
        .child(div("servers").children(cards))
        .maybe(servers.is_empty().then(|| hint(&message!("page.no-servers"))))
}

struct Card<'a> {
    page: &'a Page<'a>,
    index: usize,
    server: &'a Server,
}

fn change(index: usize, change: Box<dyn Fn(&mut Server)>) -> Action {
    Action::set(move |scenario| change_at(&mut scenario.servers, index, &change))
}

impl Card<'_> {
    fn field(&self, tag: &'static str, name: &str, tidy: &str, apply: fn(&mut Server, &str)) -> El {
        let index = self.index;
        self.page.editor(
            tag,
            &format!("server-{index}-{name}"),
            tidy,
            Rc::new(move |scenario, text| {
                change_at(&mut scenario.servers, index, |server| apply(server, text));
            }),
        )
    }

    fn draw(&self) -> El {
        let (page, index, server) = (self.page, self.index, self.server);
        let name = self.field("input", "name", &visible(&server.name), |it, text| {
            it.name = lists::from_field(text)
        });
        let name = name
            .attr("aria-label", word("page.server-name"))
            .attr("placeholder", word("page.server-name"));
        let sources: Vec<_> = Source::ALL.iter().map(|it| (it.as_str(), it.as_str())).collect();
        let source = page.select(
            options_of(&sources),
            server.source.as_str(),
            Box::new(move |word| {
                change(
                    index,
                    Box::new(move |server| {
                        server.source = Source::parse(&word).unwrap_or_default();
                        server.plugin =
                            (server.source == Source::Plugin).then(|| "my-plugin".to_owned());
                    }),
                )
            }),
        );
        let plugin = server.plugin.as_deref().map(|plugin| {
            let field = self.field("input", "plugin", &visible(plugin), |it, text| {
                it.plugin = Some(lists::from_field(text))
            });
            labelled(word("page.plugin"), field)
        });
        let tidy =
            lists::to_commas(&mut server.listed_tools().iter().map(|tool| tool.name.as_str()));
        let tools = self
            .field("textarea", "tools", &tidy, set_tools)
            .set("rows", &(1 + tidy.len() / 48).min(5).to_string());
        let tools = tools
            .attr("aria-label", word("page.tools"))
            .attr("placeholder", word("page.tools-unknown"));

        let id = nth("servers-", index);
        let is_open = page.is_open(&id, false);
        let more = page
            .toggle("icon-button", &id, is_open)
            .attr("aria-label", word("page.server-options"));
        let remove = Action::edit(move |it| remove_at(&mut it.servers, index));
        let head = div("row")
            .child(name)
            .child(source.attr("aria-label", word("page.source")))
            .maybe((!page.is_embed).then(|| {
                more.attr("title", word("page.server-options")).child(icon(Icon::Options))
            }))
            .child(page.icon_button(
                Icon::Close,
                &text(&message!("page.remove", name = &server.name)),
                remove.focusing("summary"),
            ));
        let origin = match server.tools_from.filter(|_| server.tools.is_some()) {
            Some(ToolsFrom::Catalogue) => Some(hint(&message!("page.from-catalogue"))),
            Some(ToolsFrom::Partial) => Some(hint(&message!("page.from-partial"))),
            _ => None,
        };
        div("item")
            .set("id", &id)
            .child(head)
            .maybe(plugin)
            .child(tools)
            .maybe(origin)
            .maybe(is_open.then(|| self.options()))
            .child(remarks(page, &page.findings_at(&nth("/servers/", index))))
    }

    fn options(&self) -> El {
        let (page, index, server) = (self.page, self.index, self.server);
        let (is_complete, is_approved) = (server.is_complete(), server.approved == Some(true));
        let complete = change(
            index,
            Box::new(move |it| {
                it.tools_from = is_complete.then_some(ToolsFrom::Partial);
                it.tools.get_or_insert_default();
            }),
        );
        let approved = change(index, Box::new(move |it| it.approved = Some(!is_approved)));
        let is_renaming = page.ui.renaming == Some(index);
        let name = server.name.clone();
        let start = Action::ui(move |ui| (ui.renaming, ui.new_name) = (Some(index), name.clone()))
            .focusing("new-name");
        let rename = if is_renaming {
            let field = page.scratch("input", "new-name", &page.ui.new_name, |ui| &mut ui.new_name);
            let job = Job::Rename(index, page.ui.new_name.clone());
            let offer =
                || page.offers("rename", &job, word("page.apply"), &message!("page.no-fix"));
            div("")
                .child(labelled(word("page.new-name"), field))
                .maybe((page.ui.new_name != server.name).then(offer))
        } else {
            page.button("button small", start).text(word("page.rename"))
        };
        div("item-options")
            .child(page.checkbox(word("page.list-complete"), is_complete, complete))
            .maybe(
                (server.source == Source::Project)
                    .then(|| page.checkbox(word("page.approved"), is_approved, approved)),
            )
            .child(rename)
    }
}

/// A tool keeps its hints for as long as its name is in the list.
fn set_tools(server: &mut Server, text: &str) {
    let before = server.tools.take().unwrap_or_default();
    let known: FxHashMap<&str, usize> =
        before.iter().enumerate().map(|(at, it)| (it.name.as_str(), at)).collect();
    let names = lists::from_commas(text);
    let is_renamed_in_place = names.len() == before.len();
    let tools: Vec<Tool> = names
        .into_iter()
        .enumerate()
        .map(|(position, name)| {
            let earlier =
                known.get(name.as_str()).copied().or(is_renamed_in_place.then_some(position));
            Tool { name, ..earlier.and_then(|at| before.get(at)).cloned().unwrap_or_default() }
        })
        .collect();
    server.tools = (!tools.is_empty()).then_some(tools);
}
