//! Which files are read together. A folder is one project, and whatever else is in it is a set-up
//! of its own.

use super::places::{Place, is_personal, place_all};
use super::plugins::{Host, Plugin};
use super::reach::{Reach, Repositories, Start};
use crate::document::Document;
use crate::file::Origin;
use crate::kind::Kind;
use crate::paths::{self, below, kind_of};
use crate::question::SetUp;
use rulescope_core::message;
use rulescope_core::scenario::Layer;
use rulescope_core::words::{Arg, Message};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A folder of this name, dropped on its own, is the user's if there is a project beside it.
pub const BARE_FOLDER: &str = ".claude";

pub struct Layout {
    /// One for each file.
    pub places: Vec<Place>,
    pub plugins: Vec<Plugin>,
    pub set_ups: Vec<SetUp>,
    /// The folder in which Claude Code is taken to start.
    pub start: String,
    /// The ids of the folder's SDK apps, if it has no other set-ups and none was asked for.
    pub only_apps: Vec<String>,
    pub notices: Vec<Message>,
}

/// The first is shown if the folder has no project of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Own,
    Other,
    App,
}

/// Beside a project's own files, `settings.json` and a `.claude` folder are most likely the user's.
fn guess_layers(documents: &[Arc<Document>], places: &mut [Place], root: &str) {
    let has_own = places.iter().any(|it| it.path == paths::join(root, ".claude/settings.json"));
    for (document, place) in documents.iter().zip(places).filter(|_| !root.is_empty()) {
        let is_bare = document.file.origin == Origin::Found { root: BARE_FOLDER.to_owned() };
        if is_bare && paths::name(&place.path) != "settings.local.json" {
            (place.guess, place.is_chosen, place.set_up) =
                (Some(Layer::User), place.set_up.is_some(), None);
        } else if is_bare {
            (place.is_chosen, place.set_up) = (true, None);
        } else if has_own && place.path == "settings.json" && document.file.origin == Origin::Named
        {
            place.guess = Some(Layer::User);
        }
    }
}

fn id_of(path: &str) -> String {
    if path.is_empty() { "." } else { path }.to_owned()
}

fn name_of(path: &str, root: &str) -> String {
    id_of(below(path, root).unwrap_or(if path == root { "" } else { path }))
}

/// Each set-up's title by its id, and the id of each plugin that is one.
type Titles = (BTreeMap<(Order, String), Message>, Vec<Option<String>>);

fn titles(places: &[Place], plugins: &[Plugin], root: &str) -> Titles {
    let hosts = plugins.iter().filter_map(|plugin| match &plugin.host {
        Some(Host::Project(folder)) => Some((folder, Kind::Manifest)),
        _ => None,
    });
    let mut titles = BTreeMap::new();
    for (set_up, kind) in
        places.iter().filter_map(|it| Some((it.set_up.as_ref()?, it.kind))).chain(hosts)
    {
        let path = Arg::plain(name_of(set_up, root));
        let (order, title) = match kind {
            Kind::Workflow => (Order::Other, message!("import.set-up.workflow", path)),
            Kind::SdkOptions => (Order::App, message!("folders.set-up.app", path)),
            _ if set_up == root => (Order::Own, message!("import.set-up.own")),
            _ => (Order::Other, message!("import.set-up.project", path)),
        };
        titles.insert((order, id_of(set_up)), title);
    }
    let mut taken: FxHashSet<String> = titles.keys().map(|(_, id)| id.clone()).collect();
    let add = |plugin: &Plugin| {
        let is_offered = matches!(plugin.origin, Origin::Found { .. }) && plugin.host.is_none();
        let inside = |path: &str| paths::join(&plugin.root, path);
        let ids = [id_of(&plugin.root), inside(".claude-plugin"), inside(plugin.key())];
        let shares = plugins.iter().filter(|it| it.root == plugin.root).count() > 1;
        let mut ids = ids.into_iter().skip(if shares { 2 } else { 0 });
        let id = ids.find(|id| is_offered && taken.insert(id.clone()))?;
        let (name, path) = (Arg::plain(plugin.name()), Arg::plain(name_of(&plugin.root, root)));
        let order = if id == id_of(root) { Order::Own } else { Order::Other };
        titles.insert((order, id.clone()), message!("import.set-up.plugin", name, path));
        Some(id)
    };
    let ids = plugins.iter().map(add).collect();
    (titles, ids)
}

impl Layout {
    /// `answer` is the id of the set-up that was asked for.
    pub fn of(
        documents: &[Arc<Document>],
        root: &str,
        repositories: &Repositories,
        answer: Option<&str>,
    ) -> Self {
        let (mut places, mut plugins) = place_all(documents);
        guess_layers(documents, &mut places, root);
        let (titles, ids) = titles(&places, &plugins, root);

        let answer = titles.keys().find(|(_, id)| Some(id.as_str()) == answer);
        let first = titles.keys().next();
        // An app starts in the folder, so it reads what is there and what is the user's.
        let is_app = first.is_some_and(|(order, _)| *order == Order::App);
        let stands_in_the_way = |(place, document): (&Place, &Arc<Document>)| match is_app {
            true => place.is_chosen && !is_personal(&document.file, &place.path),
            false => place.is_chosen || place.outer.is_some(),
        };
        let is_fallback = answer.is_none()
            && first.is_some_and(|(order, _)| *order != Order::Own)
            && !places.iter().zip(documents).any(stands_in_the_way);
        let chosen = answer.or(first.filter(|(order, _)| *order == Order::Own || is_fallback));
        let is_run =
            chosen.is_some_and(|(order, id)| *order == Order::App || kind_of(id) == Kind::Workflow);
        let chosen = chosen.map(|(_, id)| id);

        let start = chosen.filter(|id| !is_run && *id != ".").map_or(root, String::as_str);
        let is_chosen = |set_up: &str| Some(&id_of(set_up)) == chosen;
        for place in &mut places {
            place.is_chosen |=
                place.set_up.as_deref().is_some_and(|it| is_chosen(it) || (is_run && it == root));
        }
        for (plugin, id) in plugins.iter_mut().zip(&ids) {
            plugin.is_chosen |= id.is_some() && id.as_ref() == chosen;
        }
        let is_plugin = chosen.is_some() && ids.iter().any(|id| id.as_ref() == chosen);

        let is_alone = titles.len() == 1 && chosen.is_some() && !is_fallback;
        let set_up = |((_, id), title): (&(Order, String), &Message)| SetUp {
            is_chosen: Some(id) == chosen,
            name: name_of(id, root),
            id: id.clone(),
            title: title.clone(),
        };
        let set_ups: Vec<SetUp> = titles.iter().filter(|_| !is_alone).map(set_up).collect();
        let only_apps =
            set_ups.iter().filter(|_| is_fallback && is_app).map(|it| it.id.clone()).collect();
        let fallback = set_ups.iter().filter(|it| it.is_chosen && is_fallback);
        let notices =
            fallback.map(|it| message!("import.fallback", set_up = it.title.clone())).collect();
        let mut layout =
            Self { places, plugins, set_ups, start: start.to_owned(), only_apps, notices };
        // A plugin, or a folder of dotfiles, is used somewhere else.
        if !is_plugin && !start.ends_with(".json") {
            layout.inherit(documents, root, repositories);
        }
        // Only now, since a project's file has no say in which set-up is judged.
        let own = paths::before(&format!("{start}/"), ".claude-plugin/").map(str::to_owned);
        layout.choose_project_file(documents, own.as_deref().unwrap_or(start));
        if is_fallback {
            layout.choose_project_file(documents, root);
        }
        layout
    }

    /// One that the user has also named is read that way.
    fn choose_project_file(&mut self, documents: &[Arc<Document>], folder: &str) {
        let named = || documents.iter().filter(|it| it.file.origin == Origin::Named);
        for (place, document) in self.places.iter_mut().zip(documents) {
            place.is_chosen |= place.is_project_file
                && paths::parent(&place.path) == folder
                && named().all(|it| it.is_new() || it.file.text != document.file.text);
        }
    }

    /// Adds the files that Claude Code takes from other folders than the one it starts in.
    fn inherit(&mut self, documents: &[Arc<Document>], root: &str, repositories: &Repositories) {
        let start = Start::new(&self.start, repositories);
        let exists = |folder: &str| self.places.iter().any(|it| below(&it.path, folder).is_some());
        let reach = |place: &Place| {
            let folder =
                place.set_up.as_ref().or(place.outer.as_ref()).filter(|_| !place.is_chosen)?;
            start.reach(folder, &place.path, exists)
        };
        let reaches: Vec<Option<Reach>> = self.places.iter().map(reach).collect();
        for ((place, document), reach) in self.places.iter_mut().zip(documents).zip(reaches) {
            match reach {
                Some(Reach::Read { standing }) => {
                    (place.is_chosen, place.standing) = (true, standing)
                }
                Some(Reach::Missed) => self.notices.push(message!(
                    "folders.missed",
                    name = Arg::plain(document.short_name()),
                    start = Arg::plain(name_of(&self.start, root))
                )),
                None => {}
            }
        }
    }
}
