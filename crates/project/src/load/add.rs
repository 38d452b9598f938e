//! What stays and what goes when files are imported.

use super::layout::BARE_FOLDER;
use super::places::{drop_strays, project_root};
use crate::document::Document;
use crate::entries::DocumentId;
use crate::file::{File, NoText, Origin};
use crate::kind::Kind;
use crate::paths;
use crate::project::Project;
use rulescope_core::scenario::{Edit, Setting};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

impl Project {
    /// `before` is the project with its edits not yet written.
    pub(super) fn add(
        mut self,
        mut files: Vec<File>,
        before: &Self,
        finds_counterparts: bool,
    ) -> Self {
        let first_new = DocumentId(self.next_id);
        if before.is_typed_only() {
            self.documents.retain(|document| !document.is_new());
        }
        self.enter_folder(&files);
        files.retain(|file| !self.take_folder_fact(file));
        let replaced = self.place(files);
        self.read_files();

        let placed: Vec<DocumentId> = replaced.iter().map(|(id, _)| *id).collect();
        let mut is_changed = self.keep_where_unreadable(replaced);
        is_changed |= self.find_counterparts(first_new, finds_counterparts, &placed);
        let mut edits = self.take_over_new_files(first_new);
        if before.is_typed_only() {
            if self.all().all(|it| it.id < first_new || it.error().is_some()) {
                self.documents.extend(before.documents.iter().filter(|it| it.is_new()).cloned());
                is_changed = true;
            } else {
                edits.extend(self.edits_to_carry_over(before));
            }
        }
        is_changed |= self.all().any(|it| it.id >= first_new && it.took_over.is_some());
        if is_changed || !edits.is_empty() {
            self.read_files();
            // One that the files now refuse must not take the others with it.
            if self.edit(&edits).is_err() {
                edits.chunks(1).for_each(|edit| _ = self.edit(edit));
            }
            return self.read(super::Request::Refresh);
        }
        self
    }

    /// Takes in what a search says about the folder. False for an ordinary file.
    fn take_folder_fact(&mut self, file: &File) -> bool {
        match &file.no_text {
            Some(NoText::Repository { main }) => {
                let root = paths::parent(&paths::of(file)).to_owned();
                let main = main.as_deref().map_or(root.clone(), paths::tidy);
                self.repositories.insert(root, main);
            }
            Some(NoText::Unsearched(count)) => self.unsearched = *count,
            _ => return false,
        }
        true
    }

    /// The edits that survive when files replace a link: the chosen version, and all that was typed
    /// if the files only list names.
    fn edits_to_carry_over(&mut self, before: &Self) -> Vec<Edit> {
        let only_names = self.is_typed_only();
        let stays = |it: &Setting| {
            matches!(it, Setting::Version(_)) || (only_names && matches!(it, Setting::Mode(_)))
        };
        let chosen = std::mem::take(&mut self.chosen).into_iter().filter(stays).map(Edit::Set);
        chosen.chain(if only_names { before.typed() } else { Vec::new() }).collect()
    }

    /// Another project takes the place of this one. The user's and managed files stay.
    fn enter_folder(&mut self, files: &[File]) {
        let Some(root) = files.iter().find_map(project_root) else { return };
        let is_bare = |file: &File| file.origin == Origin::Found { root: BARE_FOLDER.to_owned() };
        let root = match files.iter().filter(|it| !is_bare(it)).find_map(project_root) {
            Some(root) => root,
            None if self.root.is_some() => return,
            None => root,
        };
        if self.root.as_ref() == Some(&root) {
            return;
        }
        let had_project = self.root.as_ref().is_some_and(|it| !it.is_empty());
        self.documents.retain(|document| match (document.kind(), document.layer()) {
            _ if document.is_new() => !had_project && !document.is_configuration(),
            _ if document.is_personal() || is_bare(&document.file) => true,
            // Its layer is only a guess, and it may well be the user's own.
            (Kind::Settings, _) if document.is_layer_guessed() => {
                document.file.origin == Origin::Named
            }
            _ => {
                !had_project && document.file.origin == Origin::Named && document.layer().is_none()
            }
        });
        if had_project {
            (self.descriptions, self.chosen) = Default::default();
            self.answers.clear();
        }
        (self.root, self.set_up) = (Some(root), None);
        (self.repositories, self.unsearched) = Default::default();
    }

    /// Gives each document that a new file has replaced, with the new one's id.
    fn place(&mut self, files: Vec<File>) -> Vec<(DocumentId, Arc<Document>)> {
        let mut earlier: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, document) in self.all().enumerate().filter(|(_, it)| !it.is_new()) {
            earlier.entry(paths::of(&document.file)).or_default().push(at);
        }
        let first_new = DocumentId(self.next_id);
        let (mut seen, mut replaced) = (FxHashSet::default(), Vec::new());
        let mut renewed: Vec<Origin> = Vec::new();
        for mut file in files {
            let path = paths::of(&file);
            // Two files called `settings.json` may be dropped together, from different folders.
            let is_project_file = paths::is_project_file(&file);
            if !seen.insert((path.clone(), file.text.clone(), file.layer, is_project_file)) {
                continue;
            }
            let (id, candidates) = (self.new_id(), earlier.entry(path.clone()).or_default());
            let is_replaced =
                |at: &usize| self.documents.get(*at).is_some_and(|it| replaces(&file, &path, it));
            let old = candidates.iter().position(is_replaced).map(|it| candidates.remove(it));
            match old.and_then(|at| self.documents.get_mut(at)) {
                Some(old) => {
                    if file.origin == old.file.origin && !renewed.contains(&file.origin) {
                        renewed.push(file.origin.clone());
                    }
                    file.layer = file.layer.or(old.file.layer);
                    let new = Document { id, file, name: old.name.clone(), ..Document::default() };
                    replaced.push((id, std::mem::replace(old, Arc::new(new))));
                }
                None => {
                    let name = file
                        .name
                        .clone()
                        .or(file.path.clone())
                        .unwrap_or_else(|| self.name_for_pasted());
                    self.documents.push(Arc::new(Document {
                        id,
                        file,
                        name,
                        ..Document::default()
                    }));
                }
            }
        }
        // A folder that comes again is as it is on disk: without the files that it lost or never had.
        renewed.retain(|origin| matches!(origin, Origin::Found { .. }));
        let is_project = renewed.iter().any(|it| matches!(it, Origin::Found { root } if Some(&paths::tidy(root)) == self.root.as_ref()));
        self.documents.retain(|it| {
            let is_made = is_project && it.is_new() && it.is_configuration();
            it.id >= first_new || !(is_made || renewed.contains(&it.file.origin))
        });
        drop_strays(&mut self.documents);
        replaced
    }

    /// A file that cannot be read does not wipe what its earlier version gave.
    fn keep_where_unreadable(&mut self, mut replaced: Vec<(DocumentId, Arc<Document>)>) -> bool {
        let is_unreadable = |id| self.document(id).is_some_and(|it| it.error().is_some());
        replaced.retain(|(id, old)| is_unreadable(*id) && old.error().is_none());
        self.documents.extend(replaced.iter().map(|(_, old)| old.clone()));
        !replaced.is_empty()
    }

    fn name_for_pasted(&self) -> String {
        let numbers = self.all().filter_map(|it| it.name.strip_prefix('#')?.parse::<usize>().ok());
        format!("#{}", numbers.max().unwrap_or(0).saturating_add(1))
    }
}

/// A path settles it, but any project and the user all have a `settings.json`. That, and a pasted
/// text, has to look like the earlier one.
fn replaces(file: &File, path: &str, earlier: &Document) -> bool {
    let is_set_apart =
        earlier.file.layer.is_some() && earlier.file.layer != file.layer && !path.contains('/');
    let is_in_doubt = matches!(path, "" | "settings.json" | ".claude/settings.json")
        && file.layer.is_none()
        && !matches!(&file.origin, Origin::Found { root } if root != BARE_FOLDER);
    let as_it_came = earlier.as_it_came();
    !(is_in_doubt || is_set_apart)
        || resembles(&file.text, &as_it_came.text)
        || resembles(&file.text, &earlier.file.text)
}

/// Whether two texts share most of their telling lines.
fn resembles(left: &str, right: &str) -> bool {
    let [left_lines, right_lines] = [left, right].map(|text| {
        let lines = text.lines().take(50_000).map(|line| line.trim().trim_end_matches(','));
        lines
            .filter(|line| line.len() > 8 && !line.ends_with(['{', '[']))
            .collect::<FxHashSet<&str>>()
    });
    let shared = left_lines.intersection(&right_lines).count();
    left.trim() == right.trim()
        || (shared >= 4 && shared * 10 >= left_lines.len().max(right_lines.len()) * 8)
}
