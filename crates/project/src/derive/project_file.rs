//! The lists of tools in a project's own `rulescope.json`.

use crate::document::Document;
use crate::entries::{Entries, Entry};
use crate::paths;
use rulescope_core::scenario::{Server, ToolsFrom};
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Scenario, message};

/// Such a server is still in the document only because no other one configures it.
pub fn only_describes(document: &Document, entry: &Entry<Server>) -> bool {
    entry.span.is_some() && paths::is_project_file(&document.file)
}

pub fn notices(document: &Document) -> impl Iterator<Item = Message> {
    let is_left = |name: &&String| document.content.servers.values().any(|it| it.name == **name);
    let (left, taken): (Vec<_>, Vec<_>) = document.about.described.iter().partition(is_left);
    let names = |names: Vec<&String>| (!names.is_empty()).then(|| Arg::plain_names(names));
    let taken = names(taken).map(|names| message!("project-file.tools", names));
    taken.into_iter().chain(names(left).map(|names| message!("project-file.no-server", names)))
}

/// Drops the claims that could hide a gain: that a server has no other tools, and that one prompts.
pub fn open_lists(document: &Document, scenario: &mut Scenario) {
    let described = &document.about.described;
    for server in scenario.servers.iter_mut().filter(|it| described.contains(&it.name)) {
        if server.is_complete() {
            server.tools_from = Some(ToolsFrom::Partial);
        }
        server.tools.iter_mut().flatten().for_each(|tool| tool.meta = None);
    }
}
