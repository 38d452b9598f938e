//! One reader for each kind of input. A reader sees one file, and never the others.

mod app;
mod call_settings;
mod code;
mod command;
mod flags;
mod hook_faults;
mod hooks;
mod ignored;
mod inline;
mod listing;
mod managed;
mod manifest;
mod markdown;
mod marketplace;
mod mcp_add;
mod options;
mod plugin;
mod project_file;
mod reading;
mod recognise;
mod run;
mod scenario_file;
mod schema;
mod script;
mod sdk_servers;
mod server_policy;
mod servers;
mod settings;
mod skill;
mod slips;
mod subagent;
mod switches;
mod tool_words;
mod unjudged;
mod user_config;
mod workflow;

pub use app::is_sdk_app;
pub use flags::SKIP_PERMISSIONS;
pub use ignored::repaired;
pub use listing::Listing;
pub use manifest::{Manifest, Part};
pub use markdown::front_matter;
pub use marketplace::{Marketplace, Offer, installed_plugins, known_marketplaces, offered_plugins};
pub use plugin::listed_entries;
pub use reading::{Reading, mode};
pub use run::run_key;
pub use schema::{is_known_key, is_server_name};
pub use settings::{is_permissions_alone, rule_path};
pub use skill::list_key;
pub use workflow::runs_claude;

use crate::content::Content;
use crate::document::Document;
use crate::file::File;
use crate::paths;
use crate::question::Answers;
use reading::{Context, Void};
use rulescope_core::version::Version;

/// What is the same for every file of a project.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub version: Version,
    pub answers: &'a Answers,
    /// The name of the folder that was imported.
    pub folder: &'a str,
}

impl Reader<'_> {
    /// Reads `file` in the document's place. Text that cannot be read gives only an error.
    pub fn read(self, document: &Document, file: &File) -> Reading {
        let (Self { version, answers, folder }, Document { id, role, .. }) = (self, document);
        let path = &paths::of(file);
        let context = Context { id: *id, file, path, role, folder, version, answers };
        let mut reading = recognise::recognise(&context).unwrap_or_else(|error| {
            let mut unread = Reading { content: Content::new(*id), ..Reading::default() };
            (unread.about.kind, unread.about.error) = (role.kind, Some(error.message()));
            unread
        });
        ignored::judge(&context, &document.name, &mut reading);
        reading
    }
}
