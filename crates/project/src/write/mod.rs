//! Writes a document's own edits into its own text. Every other byte stays as it is.

mod command;
mod config;
mod front_matter;
mod hooks;
mod literal;
pub mod misplaced;
mod python;
mod scenario_file;
mod style;

pub use scenario_file::scenario_file;

use crate::content::{Content, ListKey};
use crate::document::Document;
use crate::entries::Entries;
use crate::file::File;
use crate::kind::Kind;
use crate::read::Reader;
use rulescope_core::naming::full_name;
use rulescope_core::rules::syntax::rules_in;
use rulescope_core::scenario::Layer;
use std::collections::BTreeMap;

pub struct Written {
    pub file: File,
    /// What the new text says.
    pub content: Content,
    /// The names and texts whose edits did not arrive.
    pub unwritten: Vec<String>,
}

/// The result is read back. One that no longer reads as it did gives way to the old text.
pub fn configuration(document: &Document, reader: Reader<'_>) -> Written {
    let text = match document.kind() {
        Kind::Command | Kind::Workflow => command::write(document),
        Kind::Subagent | Kind::Skill => front_matter::write(document),
        _ => config::write(document, &document.file.text, document.about.root, None),
    };
    // An edit may change what the layer would be guessed to be.
    let layer = document.file.layer.or(document.layer().filter(|_| document.is_layer_guessed()));
    let mut file = File { text: text.into(), layer, ..document.file.clone() };
    let (wanted, mut reading) = (statements(&document.content), reader.read(document, &file));
    let about = &reading.about;
    let is_sound = about.error.is_none()
        && about.kind == document.kind()
        && about.is_ignored <= document.is_ignored();
    if !is_sound && !wanted.is_empty() {
        file = document.file.clone();
        reading = reader.read(document, &file);
    }
    let arrived = statements(&reading.content);
    let differing =
        wanted.iter().chain(&arrived).filter(|(it, _)| wanted.get(it) != arrived.get(it));
    let mut unwritten: Vec<String> = differing.map(|((name, _), _)| name.clone()).collect();
    unwritten.sort();
    unwritten.dedup();
    Written { file, content: reading.content, unwritten }
}

/// How often the content says each thing: a name or a text, and all else that tells it apart.
fn statements(content: &Content) -> BTreeMap<(String, String), usize> {
    let mut counts = BTreeMap::new();
    let mut count = |name: &str, detail: serde_json::Value| {
        *counts.entry((name.to_owned(), detail.to_string())).or_default() += 1;
    };
    let is_there = |owner: &Option<String>| {
        owner.as_ref().is_none_or(|name| content.subagents.values().any(|it| it.name == *name))
    };
    for server in content.servers.values().filter(|it| is_there(&it.owner)) {
        count(&full_name(server), serde_json::json!(server.source));
    }
    for hook in content.hooks.values().map(|it| &it.hook).filter(|it| is_there(&it.owner)) {
        count(hook.matcher.as_deref().unwrap_or(hook.event()), serde_json::json!(hook));
    }
    content.subagents.values().for_each(|it| count(&it.name, serde_json::json!(it)));
    content.aliases.values().for_each(|(name, target)| count(name, serde_json::json!(target)));
    content.mode().into_iter().for_each(|it| count(it.as_str(), "mode".into()));
    content.picks_builtins.as_slice().values().for_each(|()| count("tools", "picked".into()));
    for (key, texts) in &content.lists {
        let (place, is_cut) = match *key {
            ListKey::Subagent(at, which) => {
                match content.subagents.get(at).filter(|it| it.is_live()) {
                    Some(agent) => (serde_json::json!((&agent.value.name, which)), true),
                    None => continue,
                }
            }
            ListKey::Rules(Layer::Cli, _) | ListKey::BuiltinTools => (serde_json::json!(key), true),
            _ => (serde_json::json!(key), false),
        };
        texts.values().flat_map(|it| rules_in(it, is_cut)).for_each(|it| count(it, place.clone()));
    }
    counts
}
