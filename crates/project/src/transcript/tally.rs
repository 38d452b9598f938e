//! Counts each distinct call.

use rulescope_analysis::replay::PastCall;
use rulescope_core::scenario::Folders;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Tally {
    calls: Vec<PastCall>,
    /// By a digest, so that no call is held twice.
    positions: FxHashMap<u64, usize>,
    /// A resumed session repeats the calls of the one before, under their ids.
    ids: FxHashSet<u64>,
    circumstances: FxHashSet<u64>,
    /// How many calls were counted.
    pub total: usize,
    /// About how much memory all this takes.
    pub bytes: usize,
}

impl Tally {
    /// What a distinct call takes beside its text, and what any call takes.
    const CALL_BYTES: usize = 800;
    const ID_BYTES: usize = 16;

    pub fn add(&mut self, id: Option<&str>, past: PastCall) {
        let content = digest(&(&past.call.name, &past.call.input));
        if id.is_some_and(|id| !self.ids.insert(digest(&(id, content)))) {
            return;
        }
        self.total += 1;
        self.bytes += Self::ID_BYTES;
        self.count(content, past);
    }

    fn count(&mut self, content: u64, past: PastCall) {
        let key = digest(&(content, &past.project, &past.folder, &past.agent, &past.skill));
        let position = *self.positions.entry(key).or_insert(self.calls.len());
        if let Some(known) = self.calls.get_mut(position) {
            known.count += past.count;
        } else {
            let texts = past
                .call
                .input
                .iter()
                .map(|(key, value)| 64 + key.len() + value.as_str().map_or(0, str::len));
            self.bytes += Self::CALL_BYTES + past.call.name.len() + texts.sum::<usize>();
            self.circumstances.insert(digest(&circumstances(&past)));
            self.calls.push(past);
        }
    }

    /// How many evaluations a replay takes.
    pub fn evaluations(&self) -> usize {
        self.circumstances.len()
    }

    /// The calls by project. A subagent starts wherever the shell is, so a project that is not
    /// among `started` gives way to the nearest above it that is.
    pub fn finish(mut self, started: &[Arc<str>]) -> Vec<PastCall> {
        let mut moves: FxHashMap<Arc<str>, Arc<str>> = FxHashMap::default();
        for project in self.calls.iter_mut().filter_map(|past| past.project.as_mut()) {
            let nearest = moves.entry(project.clone()).or_insert_with(|| {
                let above = started.iter().filter(|it| Folders::below(it, project).is_some());
                above.max_by_key(|it| it.len()).unwrap_or(project).clone()
            });
            *project = nearest.clone();
        }
        if moves.iter().any(|(from, to)| from != to) {
            for past in std::mem::take(&mut self).calls {
                self.count(digest(&(&past.call.name, &past.call.input)), past);
            }
        }
        self.calls.sort_by_key(circumstances);
        self.calls
    }
}

fn circumstances(past: &PastCall) -> [Option<Arc<str>>; 3] {
    [&past.project, &past.agent, &past.skill].map(Clone::clone)
}

/// 64 bits on every platform, unlike the hash of our maps.
fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
