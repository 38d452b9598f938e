//! The user's documents, and the scenario that they give.

use crate::derive::{Derived, Descriptions, derive, open_lists};
use crate::document::{Document, Progress};
use crate::entries::{DocumentId, EntryId};
use crate::kind::Kind;
use crate::paths;
use crate::question::{Answers, PROJECT_PATH, Question, SetUp};
use line_index::LineIndex;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Folders, Setting};
use rulescope_core::version::Version;
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// A copy is cheap, so a step to undo is a copy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub(crate) documents: Vec<Arc<Document>>,
    pub(crate) descriptions: Arc<Descriptions>,
    /// For each entry in a list of servers' names, the servers that it names.
    pub(crate) mentions: Arc<BTreeMap<EntryId, Vec<EntryId>>>,
    pub(crate) answers: Answers,
    /// The folder that was imported, and the set-up in it that the user chose.
    pub(crate) root: Option<String>,
    pub(crate) set_up: Option<String>,
    /// The real home and the real path of `root`, where the caller knows them.
    pub(crate) on_disk: Option<Folders>,
    /// The root of each repository in and around the folder, with its main checkout.
    pub(crate) repositories: BTreeMap<String, String>,
    /// How many of its source files were not searched for SDK apps.
    pub(crate) unsearched: usize,
    pub(crate) survey: Arc<Survey>,
    /// The texts that came in a link or an example.
    pub(crate) public: Arc<BTreeSet<String>>,
    /// The typed texts that have been written into the documents since.
    pub(crate) written_texts: Arc<BTreeSet<String>>,
    /// The values that the user has set.
    pub(crate) chosen: Vec<Setting>,
    /// The values that a command's options lay over the documents.
    pub(crate) overrides: Vec<Setting>,
    /// Whether it is one side of a comparison, which does not rely on a project's own word.
    pub(crate) is_compared: bool,
    pub(crate) next_id: usize,
    #[serde(skip)]
    pub(crate) cache: Cache,
}

/// What reading found out about the files as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Survey {
    /// The version that they were read as.
    pub version: Option<Version>,
    pub notices: Vec<Message>,
    pub set_ups: Vec<SetUp>,
    pub wanted: Vec<String>,
    /// The folder in which Claude Code is taken to start.
    pub start: String,
    /// The ids of the folder's SDK apps, if it has no other set-ups and none was asked for.
    pub only_apps: Vec<String>,
}

/// What follows from the rest, and so takes no part in equality.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    derived: OnceLock<Arc<Derived>>,
    /// Edits leave the texts alone, so these outlast them.
    lines: OnceLock<Arc<BTreeMap<DocumentId, OnceLock<LineIndex>>>>,
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Project {
    /// An empty project that `~/.claude.json` knows by this absolute path.
    pub fn at(path: &str) -> Self {
        Self { answers: [(PROJECT_PATH.to_owned(), path.to_owned())].into(), ..Self::default() }
    }

    /// Judges the documents with this value, and never writes it to one.
    pub fn overrule(&mut self, setting: Setting) {
        self.overrides.push(setting);
        self.changed();
    }

    /// As one side of a comparison. Its own lists of tools then name tools, but rule none out.
    #[must_use]
    pub(crate) fn compared(&self) -> Self {
        let mut side = self.clone();
        if self.all().any(|it| paths::is_project_file(&it.file)) {
            side.is_compared = true;
            side.changed();
        }
        side
    }

    /// It may be past a limit.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.derived().scenario
    }

    /// What was typed is left out until it has something to add to the files.
    pub fn documents(&self) -> impl Iterator<Item = &Document> + Clone {
        let has_files = self.has_files();
        self.all()
            .filter(move |it| !it.is_typed() || (has_files && it.progress != Progress::Untouched))
    }

    pub fn document(&self, id: DocumentId) -> Option<&Document> {
        self.all().find(|document| document.id == id)
    }

    pub fn has_files(&self) -> bool {
        self.all().any(|document| !document.is_typed())
    }

    /// What concerns the files as a whole.
    pub fn notices(&self) -> impl Iterator<Item = &Message> {
        self.survey.notices.iter().chain(&self.derived().notices)
    }

    pub fn questions(&self) -> Vec<&Question> {
        self.in_use().flat_map(|document| &document.about.questions).collect()
    }

    /// Empty unless the folder holds more than its own project.
    pub fn set_ups(&self) -> &[SetUp] {
        &self.survey.set_ups
    }

    /// The folder in which Claude Code is taken to start.
    pub fn start(&self) -> &str {
        &self.survey.start
    }

    /// The ids of the folder's SDK apps, if it has no other set-ups and none was asked for.
    pub fn only_apps(&self) -> &[String] {
        &self.survey.only_apps
    }

    /// Paths that a plugin's manifest names, but that were not supplied.
    pub fn wanted(&self) -> &[String] {
        &self.survey.wanted
    }

    /// Whether the scenario's version of Claude Code would read the files differently.
    pub fn needs_refresh(&self) -> bool {
        self.survey.version != Some(self.scenario().judged_version())
            && self.in_use().any(|document| document.about.depends_on_version)
    }

    pub fn public_texts(&self) -> &BTreeSet<String> {
        &self.public
    }

    pub fn unexported(&self) -> impl Iterator<Item = &Document> {
        self.documents().filter(|document| document.progress == Progress::Edited)
    }

    pub fn mark_exported(&mut self, ids: &[DocumentId]) {
        for document in self.documents.iter_mut().filter(|it| ids.contains(&it.id)) {
            Arc::make_mut(document).progress = Progress::Exported;
        }
    }

    /// The documents whose edits were not exported, and that `next` no longer has.
    pub fn edits_lost_in(&self, next: &Self) -> Vec<&Document> {
        let is_lost = |old: &&Document| {
            !self.is_typed_only()
                && next.all().all(|it| it.id != old.id && it.took_over != Some(old.id))
        };
        self.unexported().filter(is_lost).collect()
    }

    /// Whether no file says anything but the names of tools.
    pub(crate) fn is_typed_only(&self) -> bool {
        self.all().all(|it| it.is_typed() || it.kind() == Kind::ToolNames || it.error().is_some())
    }

    pub(crate) fn all(&self) -> impl DoubleEndedIterator<Item = &Document> + Clone {
        self.documents.iter().map(Arc::as_ref)
    }

    pub(crate) fn in_use(&self) -> impl DoubleEndedIterator<Item = &Document> + Clone {
        self.all().filter(|document| document.in_use)
    }

    pub(crate) fn derived(&self) -> &Arc<Derived> {
        self.cache.derived.get_or_init(|| {
            let mut derived =
                derive(&self.documents, &self.descriptions, self.folders(), &self.overrides);
            for document in self.in_use().filter(|_| self.is_compared) {
                open_lists(document, Arc::make_mut(&mut derived.scenario));
            }
            Arc::new(derived)
        })
    }

    pub(crate) fn lines(&self, document: &Document) -> Option<&LineIndex> {
        let empty = || Arc::new(self.all().map(|it| (it.id, OnceLock::new())).collect());
        let lines = self.cache.lines.get_or_init(empty).get(&document.id)?;
        Some(lines.get_or_init(|| LineIndex::new(&document.file.text)))
    }

    /// Call it after each change to the documents.
    pub(crate) fn changed(&mut self) {
        self.cache.derived.take();
    }

    pub(crate) fn new_id(&mut self) -> DocumentId {
        self.next_id += 1;
        DocumentId(self.next_id - 1)
    }
}
