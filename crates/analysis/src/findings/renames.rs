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
    pub fn culprit_first(&self, servers: &mut Vec<ServerId>) {
        let (mut odd, mut plain, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &id in &*servers {
            let segment = self.known.segment(id);

            let is_plain = self.server_name(id) == segment && !is_ambiguous(segment);
            match self.is_users_own(id) {
                true if is_plain => plain.push(id),
                true => odd.push(id),
                false => others.push(id),
            }
        }
        *servers = [odd, plain, others].concat();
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
