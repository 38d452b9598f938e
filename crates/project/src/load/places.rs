//! What each file belongs to: a project, a plugin, a workflow, an app, or the user.

use super::flag_files;
use super::plugins::{self, Plugin};
use crate::document::Document;
use crate::file::{File, Origin};
use crate::kind::Kind;
use crate::paths::{self, MARKETPLACE, SKILL_FILE, before, below, kind_of, layer_of, parent};
use crate::read::{is_sdk_app, runs_claude};
use rulescope_core::scenario::Layer;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

#[derive(Default)]
pub struct Place {
    pub path: String,
    pub kind: Kind,
    /// Whether it is read on its own account, and not as part of a plugin.
    pub is_chosen: bool,
    /// The root of the plugin that it is in.
    pub plugin: Option<String>,
    /// The likeliest layer, where the path misleads or says nothing.
    pub guess: Option<Layer>,
    pub standing: isize,
    /// Whether it is there only because a workflow or an app may name it.
    pub is_flag_file: bool,
    /// Whether it is the `rulescope.json` of the set-up in its folder.
    pub is_project_file: bool,
    /// The project, the workflow or the app that it belongs to.
    pub set_up: Option<String>,
    /// The project that it belongs to, if that is outside the folder.
    pub outer: Option<String>,
}

pub fn is_personal(file: &File, path: &str) -> bool {
    matches!(file.layer.or_else(|| layer_of(path)), Some(Layer::User | Layer::Managed))
}

/// The folder in which a project's file was found.
pub fn project_root(file: &File) -> Option<String> {
    let Origin::Found { root } = &file.origin else { return None };
    let root = paths::tidy(root);
    let root = if paths::name(&root) == ".claude" { parent(&root) } else { &root };
    (!is_personal(file, &paths::tidy(file.path.as_deref()?))).then(|| root.to_owned())
}

/// The project, workflow or app that a found file belongs to.
fn set_up_of(file: &File, Place { path, kind, .. }: &Place, root: &str) -> Option<String> {
    let holder = paths::holder(path).map(|(folder, _)| folder);
    let is_claudes = |folder: &str| paths::name(folder).contains("claude");
    // Claude Code reads no settings from just anywhere, but a folder of dotfiles holds them so.
    let is_placed = before(path, ".claude/").is_some()
        || matches!(file.layer, Some(Layer::User | Layer::Managed));
    match (kind, holder) {
        (Kind::Workflow, _) => {
            return (before(path, ".github/") == Some(root) && runs_claude(&file.text))
                .then(|| path.clone());
        }
        (Kind::SdkOptions, _) => return Some(path.clone()),
        (Kind::Settings, _)
            if !is_claudes(parent(path)) && layer_of(path) != Some(Layer::Managed) =>
        {
            return None;
        }
        _ if is_placed => {}
        (Kind::Settings, _) => return Some(paths::join(parent(path), "settings.json")),
        (Kind::Subagent | Kind::Skill, Some(folder)) if is_claudes(folder) => {
            return Some(paths::join(folder, "settings.json"));
        }
        (Kind::Servers, _) if paths::name(path) != ".mcp.json" => return Some(path.clone()),
        _ => {}
    }
    let folder = match (kind, before(path, ".claude/")) {
        (Kind::Settings, Some(folder)) if below(parent(path), folder) == Some(".claude") => folder,
        (_, Some(folder)) if holder == Some(&paths::join(folder, ".claude")) => folder,
        // The folder that was handed over is `agents`, `commands`, `skills` or one skill's own.
        (Kind::Subagent | Kind::Skill, _) if holder == Some(parent(root)) && !root.is_empty() => {
            root
        }
        (Kind::Skill, _) if *path == paths::join(root, SKILL_FILE) => root,
        (Kind::Servers | Kind::Settings | Kind::UserConfig, _) => parent(path),
        _ => return None,
    };
    Some(if folder == root || below(folder, root).is_some() { folder } else { root }.to_owned())
}

fn is_part(file: &File, kind: Kind, plugin: &Plugin, inner: &str) -> bool {
    match file.origin {
        Origin::Named => {
            plugin.is_chosen && inner != "settings.json" && plugin.kind_of(inner).is_some()
        }
        Origin::Outside => false,
        // In a `skills` folder, the plugin's own `SKILL.md` is a skill like those beside it.
        _ if plugin.host.is_some() && inner == SKILL_FILE => false,
        _ if kind == Kind::Settings => inner == "settings.json",
        _ => !inner.starts_with(".claude/") && !matches!(kind, Kind::Workflow | Kind::SdkOptions),
    }
}

pub fn place_all(documents: &[Arc<Document>]) -> (Vec<Place>, Vec<Plugin>) {
    let files = || documents.iter().map(|it| &it.file);
    let plugins = plugins::find(files());
    let roots: FxHashMap<&str, &Plugin> = plugins.iter().map(|it| (it.root.as_str(), it)).collect();
    let place = |file: &File| {
        let path = paths::of(file);
        let is_app =
            file.origin != Origin::Named && paths::is_source(&path) && is_sdk_app(&file.text);
        Place {
            kind: if is_app { Kind::SdkOptions } else { kind_of(&path) },
            is_project_file: paths::is_project_file(file),
            path,
            ..Place::default()
        }
    };
    let mut places: Vec<Place> = files().map(place).collect();
    // Among commands, a `SKILL.md` makes its folder one skill, and the rest of it that skill's texts.
    let skills: FxHashSet<String> = places
        .iter()
        .filter(|it| paths::name(&it.path) == SKILL_FILE && before(&it.path, "commands/").is_some())
        .map(|it| parent(&it.path).to_owned())
        .collect();
    let own =
        places.iter().filter(|it| matches!(it.kind, Kind::Settings | Kind::Subagent | Kind::Skill));
    let projects: FxHashSet<String> =
        own.filter_map(|it| before(&it.path, ".claude/")).map(str::to_owned).collect();
    for (file, place) in files().zip(&mut places) {
        let path = place.path.as_str();
        let is_text = place.kind == Kind::Skill
            && paths::name(path) != SKILL_FILE
            && skills.contains(parent(path));
        if place.is_project_file || (is_text && file.origin != Origin::Named) {
            continue;
        }
        let plugin = paths::folders(path).find_map(|it| Some((*roots.get(it)?, below(path, it)?)));
        let plugin = plugin.filter(|(plugin, inner)| is_part(file, place.kind, plugin, inner));
        place.plugin = plugin.map(|(plugin, _)| plugin.root.clone());
        match &file.origin {
            _ if paths::name(path) == paths::name(MARKETPLACE) => place.plugin = None,
            Origin::Named => place.is_chosen = place.plugin.is_none(),
            Origin::Found { root } => {
                let root = project_root(file).unwrap_or_else(|| paths::tidy(root));
                let is_plugins = |it: &String| place.plugin.is_some() && !projects.contains(it);
                place.set_up = set_up_of(file, place, &root).filter(|it| !is_plugins(it));
                if is_personal(file, path) && place.plugin.is_none() {
                    place.is_chosen = place.set_up.take_if(|it| *it == root).is_some();
                    // What else lies in the user's own folders is no project.
                    place.set_up.take_if(|_| file.layer.is_some());
                }
            }
            Origin::Outside => {
                let is_servers = place.kind == Kind::Servers;
                let folder = if is_servers { Some(parent(path)) } else { before(path, ".claude/") };
                let is_stray =
                    path.ends_with(".md") && paths::holder(path).map(|it| parent(it.0)) != folder;
                place.outer = folder.filter(|_| !is_stray).map(str::to_owned);
            }
            Origin::Installed { .. } => {}
        }
    }
    let runs = files().zip(&places).filter(|(_, it)| it.set_up.is_some());
    let named: FxHashSet<_> =
        runs.flat_map(|(file, _)| flag_files::wanted_by(file)).filter_map(|it| it.path).collect();
    for place in places.iter_mut().filter(|it| !it.is_chosen && it.set_up.is_none()) {
        place.is_flag_file = named.contains(&place.path);
    }
    (places, plugins)
}

/// Forgets found files that belong to nothing, such as `docs/agents/guide.md`.
pub fn drop_strays(documents: &mut Vec<Arc<Document>>) {
    let belongs = |it: Place| {
        it.is_chosen
            || it.is_flag_file
            || it.is_project_file
            || it.path.ends_with(paths::name(MARKETPLACE))
            || it.plugin.or(it.set_up).or(it.outer).is_some()
    };
    let mut places = place_all(documents).0.into_iter();
    documents.retain(|_| places.next().is_some_and(belongs));
}
