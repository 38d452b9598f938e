//! Which of several servers to rename.

use super::context::CheckContext;
use super::{Finding, Proposal};
use rulescope_core::message;
use rulescope_core::naming::is_ambiguous;
use rulescope_core::scenario::{Place, ServerId, Source};

/// Renaming more servers than this in one click would be hard to review.
const MOST_RENAMES: usize = 20;

impl CheckContext<'_> {
    /// Plugins and connectors are named by others.
    fn is_users_own(&self, id: ServerId) -> bool {
        let source = self.scenario.servers.get(id).map(|server| server.source);
        !matches!(source, None | Some(Source::Plugin | Source::Connector))
    }

    pub fn renaming(&self, servers: &[ServerId]) -> Option<Proposal> {
        let can_rename =
            servers.len() < MOST_RENAMES && servers.iter().all(|id| self.is_users_own(*id));
        can_rename.then(|| Proposal::RenameServers(servers.to_vec()))
    }

    /// Moves the server that is best renamed to the front, and the one best kept to the back.
    pub fn culprit_first(&self, servers: &mut [ServerId]) {
        servers.sort_by_cached_key(|&id| {
            let segment = self.known.segment(id);
            let is_plain = self.server_name(id) == segment && !is_ambiguous(segment);
            if self.is_users_own(id) { u8::from(is_plain) } else { 2 }
        });
    }

    /// Completes a finding on `servers`, culprit first, of which only the last can keep its name.
    pub fn among(&self, finding: Finding, servers: &[ServerId]) -> Finding {
        let ([culprit, others @ ..], [renamed @ .., _]) = (servers, servers) else {
            return finding;
        };
        finding
            .with_remedy(message!("remedy.rename", server = self.server_name(*culprit)))
            .related_to(others.iter().copied().map(Place::Server))
            .proposing(self.renaming(renamed))
    }
}
