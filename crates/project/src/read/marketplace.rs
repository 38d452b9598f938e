//! Marketplaces, and the lists of those and of the plugins that are installed.

use super::manifest::{Manifest, Part, flaw, inner_path};
use crate::paths;
use crate::syntax::{Member, Node, literal};

pub struct Marketplace {
    pub name: String,
    pub offers: Vec<Offer>,
}

/// A marketplace's entry.
#[derive(Clone)]
pub struct Offer {
    pub name: String,
    /// The plugin's folder, if it is within the marketplace's.
    pub source: Option<String>,
    pub manifest: Manifest,
    /// The events for which its hooks take the place of the plugin's own.
    pub events: Vec<String>,
    is_sound: bool,
    stands_alone: bool,
}

impl Offer {
    /// Whether the entry claims to be the plugin's only manifest.
    pub(super) fn stands_alone(entry: &Node<'_>) -> bool {
        entry.flag_of("strict") == Some(false)
            && entry.has_any(&["hooks", "agents", "commands", "skills"])
    }

    pub fn loads(&self, has_manifest: bool) -> bool {
        self.is_sound && !(has_manifest && self.stands_alone)
    }
}

impl Marketplace {
    pub fn parse(text: &str) -> Self {
        let root = literal::value_at(text, 0);
        let base = root.get("metadata").and_then(|it| it.text_of("pluginRoot")).unwrap_or(".");
        let offer = |entry: &Node<'_>| {
            let source = entry.text_of("source").and_then(|path| match path.starts_with('.') {
                true => inner_path(path),
                false => inner_path(&format!("{base}/{path}")),
            });
            let mut manifest = Manifest::of(entry);
            // Entries that share the marketplace's own folder each pick their skills.
            if source.as_deref() == Some("") && entry.has("skills") {
                manifest.replaced.push(Part::Skills);
            }
            let (is_sound, stands_alone) = (flaw(entry).is_none(), Offer::stands_alone(entry));
            let events = entry.get("hooks").map(Node::written_members).unwrap_or_default();
            let events = events.iter().map(|it| it.key.to_string()).collect();
            Some(Offer {
                name: manifest.name.clone()?,
                source,
                manifest,
                events,
                is_sound,
                stands_alone,
            })
        };
        let name = root.text_of("name").unwrap_or_default().to_owned();
        Self { name, offers: root.items_of("plugins").iter().filter_map(offer).collect() }
    }
}

/// Each id in `installed_plugins.json`, such as `kit@market`, with a folder that holds the plugin.
/// The project at this absolute path may have a version of its own.
pub fn installed_plugins(text: &str, project: &str) -> Vec<(String, String)> {
    let distance = |install: &&Node<'_>| match install.text_of("projectPath") {
        Some(path) if paths::tidy(path) == paths::tidy(project) => 0,
        None => 1,
        Some(_) => 2,
    };
    let folder = |plugin: &Member<'_>| {
        let nearest = plugin.node.one_or_many().iter().min_by_key(distance)?;
        Some((plugin.key.to_string(), nearest.text_of("installPath")?.to_owned()))
    };
    literal::value_at(text, 0).members_of("plugins").into_iter().filter_map(folder).collect()
}

/// The folder of each marketplace in `known_marketplaces.json`, and whether its plugins load from
/// there without being installed.
pub fn known_marketplaces(text: &str) -> Vec<(String, bool)> {
    let folder = |known: &Node<'_>| {
        let is_local = known.get("source").and_then(|it| it.text_of("source")) == Some("directory");
        Some((known.text_of("installLocation")?.to_owned(), is_local))
    };
    literal::value_at(text, 0).children().filter_map(folder).collect()
}

/// The id of each plugin that a marketplace holds, with its folder within the marketplace's.
pub fn offered_plugins(text: &str) -> Vec<(String, String)> {
    let Marketplace { name, offers } = Marketplace::parse(text);
    offers.into_iter().filter_map(|it| Some((format!("{}@{name}", it.name), it.source?))).collect()
}
