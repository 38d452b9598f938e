//! Reads the plugins that load.

use super::files::Pass;
use super::plugins::{Host, Plugin};
use crate::derive::enabled_plugins;
use crate::document::{Listed, Role};
use crate::file::Origin;
use crate::kind::Kind;
use crate::paths::{self, SKILL_FILE, below};
use crate::project::Survey;
use rulescope_core::message;
use rulescope_core::scenario::Layer;
use rulescope_core::words::Arg;
use std::collections::BTreeMap;
use std::sync::Arc;

impl Pass<'_> {
    /// Reads the plugins that are enabled or chosen, and those in a `skills` folder.
    pub(super) fn read_plugins(&mut self, reads: impl Fn(Layer) -> bool, survey: &mut Survey) {
        let Survey { notices, wanted, .. } = survey;
        let mut plugins: Vec<&Plugin> = self.layout.plugins.iter().collect();
        plugins.sort_by_key(|it| {
            (
                !it.is_chosen,
                !matches!(it.origin, Origin::Installed { .. }),
                it.host != Some(Host::User),
            )
        });
        let mut missing = enabled_plugins(self.in_use());
        let switches = self.in_use().flat_map(|it| &it.content.switches.plugins);
        let mentioned: Vec<String> = switches.map(|(id, _)| id.clone()).collect();
        let is_trusted = self.in_use().all(|it| it.content.switches.trusted != Some(false));
        let mut listed: BTreeMap<usize, Vec<Listed>> = BTreeMap::new();
        let (mut hosted, mut waiting) = (Vec::new(), Vec::new());
        for plugin in plugins {
            let is_enabled =
                missing.iter().position(|id| plugin.is(id)).map(|at| missing.remove(at)).is_some();
            let is_disabled = !is_enabled && mentioned.iter().any(|id| plugin.is(id));
            let waits =
                !is_enabled && plugin.manifest.as_ref().is_some_and(|it| it.starts_disabled);
            if is_disabled && plugin.host.is_some() {
                self.set_aside(&paths::join(&plugin.root, SKILL_FILE));
            }
            let loads = match &plugin.host {
                None => is_enabled || plugin.is_chosen,
                Some(_) if is_disabled || waits || hosted.contains(&plugin.name()) => false,
                Some(Host::User) => reads(Layer::User),
                Some(Host::Project(folder)) if *folder != self.layout.start => false,
                Some(Host::Project(_)) => {
                    waiting.extend((!is_trusted).then(|| plugin.name()));
                    is_trusted && reads(Layer::Project)
                }
            };
            if loads && self.read_plugin(plugin, wanted) {
                hosted.extend(plugin.host.is_some().then(|| plugin.name()));
                if let Some(((at, _), entry)) = plugin.offer.as_ref().zip(plugin.listed()) {
                    listed.entry(*at).or_default().push(entry);
                }
            }
        }
        for (at, listed) in listed {
            self.read(
                at,
                Role { kind: Kind::Manifest, listed, rank: self.rank + 2, ..Role::default() },
            );
        }
        if !missing.is_empty() {
            notices.push(message!("import.plugins-missing", names = Arg::plain_names(missing)));
        }
        if !waiting.is_empty() {
            notices.push(message!("folders.plugins-untrusted", names = Arg::plain_names(waiting)));
        }
        if !wanted.is_empty() {
            let names = Arg::plain_names(wanted.iter().map(|path| paths::name(path)));
            notices.push(message!("import.wanted", names));
        }
    }

    fn set_aside(&mut self, path: &str) {
        let at = self.layout.places.iter().position(|it| it.path == path);
        if let Some(document) = at.and_then(|at| self.documents.get_mut(at)) {
            Arc::make_mut(document).in_use = false;
        }
    }

    /// False if a fault keeps it from loading.
    fn read_plugin(&mut self, plugin: &Plugin, wanted: &mut Vec<String>) -> bool {
        if plugin.offer.as_ref().is_some_and(|(_, it)| !it.loads(plugin.manifest.is_some())) {
            // Reading the entry says why.
            return true;
        }
        let places = self.layout.places.iter().enumerate();
        let mut files: Vec<(usize, &str)> = places
            .filter(|(_, it)| it.plugin.is_some() && !it.is_chosen)
            .filter_map(|(at, it)| Some((at, below(&it.path, &plugin.root)?)))
            .collect();
        files.sort_by_key(|(_, inner)| paths::kind_of(inner) != Kind::Manifest);
        let has_skills = files.iter().any(|(_, inner)| inner.starts_with("skills/"));
        self.rank += 2;
        for &(at, inner) in &files {
            let is_sole_skill = inner == SKILL_FILE && !has_skills;
            let Some(kind) = plugin.kind_of(inner).or(is_sole_skill.then_some(Kind::Skill)) else {
                continue;
            };
            // Of two servers with one name the last wins, and that must be the manifest's.
            let rank = self.rank + usize::from(kind == Kind::Manifest);
            let replaced_events =
                plugin.offer.iter().flat_map(|(_, it)| it.events.clone()).collect();
            let part = kind.is_markdown().then(|| plugin.part(inner));
            let plugin = Some(plugin.name().to_owned());
            self.read(at, Role { kind, plugin, part, rank, replaced_events, ..Role::default() });
            if self.documents.get(at).is_some_and(|it| it.about.stops_plugin) {
                return false;
            }
        }
        let is_supplied =
            |path: &str| files.iter().any(|(_, it)| *it == path || below(it, path).is_some());
        let lacking = plugin.named().filter(|(_, path)| !is_supplied(path));
        wanted.extend(lacking.map(|(_, path)| paths::join(&plugin.root, path)));
        true
    }
}
