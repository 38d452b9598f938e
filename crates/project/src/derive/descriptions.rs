//! What is known of configured servers and hooks, but has no place in their files.

use crate::content::Handler;
use crate::entries::{Entry, EntryId};
use rulescope_core::scenario::{Decision, Hook, Server, ToolsFrom};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Of a server here, only the tools and the approval count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Descriptions {
    /// As the user or a scenario file says.
    pub servers: BTreeMap<EntryId, Server>,
    /// As the imported lists of names say, which builds on `servers`.
    pub listed: BTreeMap<EntryId, Server>,
    pub decisions: BTreeMap<EntryId, Decision>,
    /// Those whose server or hook is not there now, as in another set-up.
    pub waiting: Described,
}

/// Descriptions as a scenario file holds them: by name, and not by id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Described {
    pub servers: Vec<Server>,
    pub hooks: Vec<Hook>,
}

impl Descriptions {
    pub fn server(&self, entry: &Entry<Server>) -> Server {
        let mut server = entry.value.clone();
        for description in
            [&self.servers, &self.listed].into_iter().filter_map(|it| it.get(&entry.id))
        {
            describe(&mut server, description);
            // An empty part of a list is how a description takes the catalogue's tools away.
            if server.listed_tools().is_empty() && server.tools_from == Some(ToolsFrom::Partial) {
                (server.tools, server.tools_from) = (None, None);
            }
        }
        server
    }

    pub fn hook(&self, entry: &Entry<Handler>) -> Hook {
        let hook = entry.value.hook.clone();
        Hook { decision: self.decisions.get(&entry.id).copied().or(hook.decision), ..hook }
    }
}

pub fn describe(server: &mut Server, description: &Server) {
    if description.tools.is_some() {
        (server.tools, server.tools_from) = (description.tools.clone(), description.tools_from);
    }
    server.approved = description.approved.or(server.approved);
}
