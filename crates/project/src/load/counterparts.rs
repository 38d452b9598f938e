//! Whether a new file stands beside an earlier one, or takes its place.

use crate::content::ListKey;
use crate::document::Document;
use crate::entries::{DocumentId, Entries};
use crate::file::{File, Origin};
use crate::kind::Kind;
use crate::project::Project;
use crate::question::{Choice, Question};
use rulescope_core::message;
use rulescope_core::scenario::Edit;
use rulescope_core::words::Arg;
use std::sync::Arc;

const BESIDE: &str = "none";

fn key(document: &Document) -> String {
    format!("replaces:{}", document.id)
}

/// Whether the two could be one file, before and after a change.
fn could_be_one(new: &Document, old: &Document) -> bool {
    let name = |it: &Document| it.content.subagents.values().next().map(|it| it.name.clone());
    let is_placed_alike =
        new.is_layer_guessed() || old.is_layer_guessed() || new.layer() == old.layer();
    match new.kind() {
        kind if kind != old.kind() || new.role.plugin != old.role.plugin => false,
        Kind::Subagent | Kind::Skill => is_placed_alike && name(new) == name(old),
        _ => is_placed_alike,
    }
}

impl Project {
    /// Notes which earlier documents each new one may be meant to replace. If it is `meant` to
    /// replace one and there is just one, it does. Says whether anything changed.
    pub(super) fn find_counterparts(
        &mut self,
        first_new: DocumentId,
        is_meant: bool,
        placed: &[DocumentId],
    ) -> bool {
        let is_loose = |it: &&Document| it.id >= first_new && !placed.contains(&it.id);
        let matches = self.in_use().filter(is_loose).map(|new| {
            let is_unplaced = new.kind() == Kind::Settings
                && new.is_layer_guessed()
                && new.file.origin == Origin::Named;
            let is_namesake = |old: &Document| {
                is_unplaced || (new.file.path.is_some() && new.file.path == old.file.path)
            };
            let earlier = self.in_use().filter(|old| old.id < first_new && !old.is_new());
            let counterparts =
                earlier.filter(|old| could_be_one(new, old) && (is_meant || is_namesake(old)));
            (new.id, counterparts.map(|old| old.id).collect::<Vec<_>>())
        });
        let matches: Vec<_> =
            matches.filter(|(_, counterparts)| !counterparts.is_empty()).collect();
        for (new, counterparts) in &matches {
            let is_only_claim =
                |old| matches.iter().filter(|(_, it)| it.contains(old)).count() == 1;
            match counterparts.as_slice() {
                [old] if is_meant && is_only_claim(old) => self.replace(*old, *new),
                _ => self.change(*new, |document| document.counterparts.clone_from(counterparts)),
            }
        }
        !matches.is_empty()
    }

    /// The new text takes the old one's path and layer.
    fn replace(&mut self, old: DocumentId, new: DocumentId) {
        let Some(at) = self.all().position(|it| it.id == new) else { return };
        let File { text, encoding, .. } = self.documents.remove(at).file.clone();
        if let Some(old) = self.documents.iter_mut().find(|it| it.id == old) {
            let layer = old.file.layer.or(old.layer().filter(|_| old.is_layer_guessed()));
            let (name, file) =
                (old.name.clone(), File { text, encoding, layer, ..old.file.clone() });
            *old = Arc::new(Document { id: new, name, file, ..Document::default() });
        }
    }

    pub(super) fn choose_counterpart(&mut self, asked: &str, answer: &str) {
        let Some(new) = self.all().find(|it| key(it) == asked) else { return };
        let old = self.counterparts_of(new).map(|it| it.id).find(|id| id.to_string() == answer);
        match (new.id, old) {
            (new, Some(old)) => self.replace(old, new),
            (new, None) => self.change(new, |document| document.counterparts.clear()),
        }
    }

    pub(crate) fn counterparts_of<'p>(
        &'p self,
        document: &'p Document,
    ) -> impl Iterator<Item = &'p Document> + use<'p> {
        document.counterparts.iter().filter_map(|id| self.document(*id)).filter(|it| it.in_use)
    }

    pub(super) fn ask_about_counterparts(&mut self) {
        let questions = self.in_use().filter_map(|new| {
            let choices = self.counterparts_of(new).map(|old| Choice {
                value: old.id.to_string(),
                label: message!("import.replaces.earlier", name = Arg::plain(old.short_name())),
            });
            let beside =
                Choice { value: BESIDE.to_owned(), label: message!("import.replaces.none") };
            let question = Question {
                key: key(new),
                text: message!("import.ask.replaces", name = Arg::plain(new.short_name())),
                choices: [beside].into_iter().chain(choices).collect(),
                chosen: None,
                is_answered: false,
            };
            (question.choices.len() > 1).then_some((new.id, question))
        });
        for (id, question) in questions.collect::<Vec<_>>() {
            self.change(id, |document| {
                document.about.questions.retain(|it| it.key != question.key);
                document.about.questions.push(question);
            });
        }
    }

    /// A real file takes the place of one that edits made for it. Gives the entries that it lacks.
    pub(super) fn take_over_new_files(&mut self, first_new: DocumentId) -> Vec<Edit> {
        let made = self
            .all()
            .filter(|it| it.is_new() && it.is_configuration() && !it.kind().is_markdown());
        let pairs = made.filter_map(|made| {
            let is_it = |it: &&Document| {
                it.id >= first_new && (it.kind(), it.layer()) == (made.kind(), made.layer())
            };
            let real = self.in_use().find(is_it)?;
            Some((made.id, real.id, lacking(made, real)))
        });
        let mut edits = Vec::new();
        for (made, real, lacking) in pairs.collect::<Vec<_>>() {
            self.documents.retain(|it| it.id != made);
            self.change(real, |real| real.took_over = Some(made));
            edits.extend(lacking);
        }
        edits
    }
}

fn lacking(made: &Document, real: &Document) -> Vec<Edit> {
    let (made, real) = (&made.content, &real.content);
    let servers =
        made.servers.values().filter(|it| real.servers.values().all(|own| own.name != it.name));
    let hooks = made.hooks.values().filter(|it| real.hooks.values().all(|own| own.hook != it.hook));
    let texts = ListKey::shared().flat_map(|(key, list)| {
        let texts =
            made.list(key).values().filter(move |it| real.list(key).values().all(|own| own != *it));
        texts.map(move |text| Edit::InsertText(list.item(usize::MAX), text.clone()))
    });
    let hooks = hooks.map(|it| Edit::AddHook(it.hook.clone()));
    servers.cloned().map(Edit::AddServer).chain(hooks).chain(texts).collect()
}
