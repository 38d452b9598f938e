//! Reads the files that are in use.

use super::layout::Layout;
use super::{flag_files, listings};
use crate::content::Content;
use crate::derive::Gates;
use crate::document::{About, Document, Fault, FlagFile, Role};
use crate::file::NoText;
use crate::kind::Kind;
use crate::paths;
use crate::project::{Project, Survey};
use crate::read::{Listing, Reader};
use crate::span::Span;
use rulescope_core::message;
use rulescope_core::scenario::Layer;
use rulescope_core::version::Version;
use rulescope_core::words::{Arg, Message};
use std::sync::Arc;

impl Project {
    pub(crate) fn reader(&self) -> Reader<'_> {
        let version = self.survey.version.unwrap_or(Version::NEWEST);
        let folder = self.root.as_deref().map_or("", paths::name);
        Reader { version, answers: &self.answers, folder }
    }

    pub(super) fn read_files(&mut self) {
        self.cache = Default::default();
        self.read_as(self.scenario().judged_version());
        // One of the files may name the version.
        if self.needs_refresh() {
            self.read_as(self.scenario().judged_version());
        }
    }

    fn read_as(&mut self, version: Version) {
        self.set_descriptions_aside();
        self.survey = Arc::new(Survey { version: Some(version), ..Survey::default() });
        let mut documents = std::mem::take(&mut self.documents);
        let root = self.root.as_deref().unwrap_or_default();
        let layout = Layout::of(&documents, root, &self.repositories, self.set_up.as_deref());
        let mut pass = Pass {
            documents: &mut documents,
            layout: &layout,
            reader: self.reader(),
            listings: Vec::new(),
            rank: 0,
        };
        let mut survey = pass.read_all(self.set_up.as_deref().unwrap_or_default());
        let listings = pass.listings;
        let Layout { set_ups, start, only_apps, notices, .. } = layout;
        let count = self.unsearched;
        survey.notices.extend(notices);
        survey.notices.extend((count > 0).then(|| message!("folders.unsearched", count)));
        self.survey =
            Arc::new(Survey { version: Some(version), set_ups, start, only_apps, ..survey });
        self.documents = documents;

        let linked = self.linked(&listings);
        *self = if linked.scenario().validate().is_ok() {
            linked
        } else {
            self.within_limits(&listings)
        };
        self.ask_about_counterparts();
    }

    fn linked(&self, listings: &[(usize, Listing)]) -> Self {
        let mut linked = self.clone();
        linked.attach_descriptions();
        listings::attach(&mut linked, listings);
        linked.find_mentions();
        linked.changed();
        linked
    }

    /// Refuses each file that is past a limit alone, and then the last of those that are together.
    fn within_limits(&mut self, listings: &[(usize, Listing)]) -> Self {
        let is_imported = |it: &Document| it.in_use && !it.is_new() && !it.content.has_edits();
        for document in self.documents.iter_mut().filter(|it| is_imported(it)) {
            if let Err(error) = document.content.to_scenario().validate() {
                refuse(document, error.cause);
            }
        }
        let Err(error) = self.linked(listings).scenario().validate() else {
            return self.linked(listings);
        };
        let keeping = |count: usize| {
            let mut trial = self.clone();
            let refused = trial.documents.iter_mut().filter(|it| is_imported(it)).skip(count);
            refused.for_each(|document| refuse(document, error.cause.clone()));
            trial.linked(listings)
        };
        let counts: Vec<usize> = (0..self.in_use().count()).collect();
        let fitting = counts.partition_point(|count| keeping(*count).scenario().validate().is_ok());
        // With none fitting, it is what the user typed that is too much.
        keeping(fitting.checked_sub(1).unwrap_or(usize::MAX))
    }
}

fn refuse(document: &mut Arc<Document>, error: Message) {
    let document = Arc::make_mut(document);
    (document.in_use, document.content) = (false, Content::new(document.id));
    document.about = About { kind: document.kind(), error: Some(error), ..About::default() };
}

pub(super) struct Pass<'a> {
    pub documents: &'a mut [Arc<Document>],
    pub layout: &'a Layout,
    reader: Reader<'a>,
    /// Each with its document's position.
    listings: Vec<(usize, Listing)>,
    /// The [`Role::rank`] of the last plugin's files. Its manifest has the next.
    pub rank: usize,
}

/// Whether the content says more than the text. A scenario reads the same whatever the others say.
fn keeps_content(document: &Document) -> bool {
    document.content.has_edits()
        || (document.kind() == Kind::Scenario && document.error().is_none())
}

impl Pass<'_> {
    fn read_all(&mut self, set_up: &str) -> Survey {
        for (document, place) in self.documents.iter_mut().zip(&self.layout.places) {
            if !keeps_content(document) {
                let about = About { kind: place.kind, ..About::default() };
                let document = Arc::make_mut(document);
                (document.about, document.content) = (about, Content::new(document.id));
            }
            Arc::make_mut(document).in_use = false;
        }
        for (at, place) in self.layout.places.iter().enumerate().filter(|(_, it)| it.is_chosen) {
            let is_elsewhere = |it: &Arc<Document>| {
                it.kind() != Kind::Scenario
                    && !it.is_personal()
                    && it.made_for.as_ref().is_some_and(|own| own != set_up)
            };
            if !self.documents.get(at).is_some_and(is_elsewhere) {
                self.read(
                    at,
                    Role {
                        kind: paths::kind_of(&place.path),
                        standing: place.standing,
                        guess: place.guess,
                        ..Role::default()
                    },
                );
            }
        }
        self.read_flag_files();
        let mut survey = Survey::default();
        let gates = Gates::of(self.in_use());
        let is_left_out =
            |it: &Document| it.in_use && it.layer().is_some_and(|layer| !gates.reads(layer));
        if self.in_use().any(is_left_out) {
            survey.notices.push(message!("import.left-out", key = Arg::plain("settingSources")));
        }
        for document in self.documents.iter_mut().filter(|it| is_left_out(it)) {
            Arc::make_mut(document).in_use = false;
        }
        self.read_plugins(|layer| gates.reads(layer), &mut survey);
        survey
    }

    /// Reads the files that the chosen run names. One such as `.mcp.json` stays the project's.
    fn read_flag_files(&mut self) {
        for at in 0..self.documents.len() {
            let Some(run) = self.documents.get(at).filter(|it| it.in_use).cloned() else {
                continue;
            };
            for FlagFile { path, kind, notice } in &run.about.flag_files {
                let path = flag_files::resolved(&run.file, path);
                let found = self
                    .layout
                    .places
                    .iter()
                    .position(|it| it.is_flag_file && Some(&it.path) == path.as_ref());
                if let Some(found) = found
                    && let Ok([run, named]) = self.documents.get_disjoint_mut([at, found])
                {
                    Arc::make_mut(run).about.notices.retain(|it| it != notice);
                    Arc::make_mut(named).file.layer = Some(Layer::Cli);
                    self.read(found, Role { kind: *kind, ..Role::default() });
                }
            }
        }
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Document> {
        self.documents.iter().map(Arc::as_ref).filter(|it| it.in_use)
    }

    pub fn read(&mut self, at: usize, role: Role) {
        let Some(document) = self.documents.get_mut(at).map(Arc::make_mut) else { return };
        (document.role, document.in_use) = (role, true);
        if keeps_content(document) {
            return;
        }
        let reading = self.reader.read(document, &document.file);
        (document.content, document.about) = (reading.content, reading.about);
        self.listings.extend(reading.listing.map(|listing| (at, listing)));
        report_no_text(document);
        document.in_use = document.error().is_none();
    }
}

fn report_no_text(Document { file, about, name, .. }: &mut Document) {
    match &file.no_text {
        Some(NoText::Unreadable(cause)) => {
            about.error = Some(message!("folders.unreadable", cause = Arg::plain(cause)));
        }
        Some(NoText::BrokenLink) => {
            let message = message!("folders.broken-link", name = Arg::plain(&*name));
            about.faults = vec![Fault::voiding("broken-link", Span::at(0), message)];
            (about.is_ignored, about.repair, about.notices) = (true, None, Vec::new());
        }
        _ => {}
    }
}
