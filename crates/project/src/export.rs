//! The files that the user's edits have changed, made or done away with.

use crate::document::{Document, Progress};
use crate::edit::{Home, TO_COMPLETE};
use crate::entries::{DocumentId, Entries};
use crate::file::{Encoding, File, Origin};
use crate::kind::Kind;
use crate::paths::{self, SKILL_FILE};
use crate::project::Project;
use crate::unified::unified;
use crate::write;
use rulescope_core::Scenario;
use rulescope_core::message;
use rulescope_core::naming::Part;
use rulescope_core::scenario::{Layer, Source};
use rulescope_core::words::{Arg, Message};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Export {
    pub files: Vec<ChangedFile>,
    /// What the user has to complete, and the edits that could not be written.
    pub notes: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedFile {
    pub id: DocumentId,
    pub name: String,
    /// Where it belongs: in the project's folder, or under `~`.
    pub path: String,
    /// With the new text.
    pub file: File,
    pub change: Change,
    pub diff: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Edited,
    New,
    Deleted,
}

impl Project {
    pub fn export(&self) -> Export {
        let mut export = Export::default();
        for document in self.all().filter(|it| it.progress != Progress::Untouched || it.is_new()) {
            let Some(file) = self.exported(document, &mut export.notes) else { continue };
            let (old, name) = (document.as_it_came(), Arg::plain(document.short_name()));
            if (&file.text, file.encoding) == (&old.text, old.encoding) {
                continue;
            } else if file.encoding == Encoding::Damaged {
                export.notes.push(message!("export.damaged", name));
                continue;
            }
            let change = match (document.is_deleted(), document.is_new()) {
                (true, _) => Change::Deleted,
                (_, true) => Change::New,
                _ => Change::Edited,
            };
            let path = unique(self.path_of(document), &export.files);
            if file.text.contains(TO_COMPLETE) {
                let (name, word) = (Arg::plain(&path), Arg::plain(TO_COMPLETE));
                export.notes.push(message!("export.to-complete", name, word));
            }
            let texts = [if document.is_new() { "" } else { &old.text }, &file.text];
            let diff = unified(&path, texts, texts);
            export.files.push(ChangedFile {
                id: document.id,
                name: document.name.clone(),
                path,
                file,
                change,
                diff,
            });
        }
        export
    }

    fn exported(&self, document: &Document, notes: &mut Vec<Message>) -> Option<File> {
        let with = |text: String| File { text: text.into(), ..document.file.clone() };
        if document.kind() == Kind::Scenario {
            let described = self.described_in(document);
            let is_needed =
                !document.is_new() || described != Default::default() || self.needs(document);
            return (is_needed && document.error().is_none())
                .then(|| with(write::scenario_file(document, described, self.reader())));
        } else if document.is_deleted() {
            return Some(with(String::new()));
        } else if !document.content.has_edits() {
            return Some(document.file.clone());
        }
        let written = write::configuration(document, self.reader());
        if !written.unwritten.is_empty() {
            let (name, names) = (Arg::plain(document.short_name()), Arg::names(&written.unwritten));
            notes.push(message!("export.unwritten", name, names));
        }
        Some(written.file)
    }

    /// Whether the document makes a difference, other than to how the files are looked at.
    fn needs(&self, document: &Document) -> bool {
        let mut without = self.clone();
        without.documents.retain(|it| it.id != document.id);
        without.changed();
        let (with, without) = (self.scenario(), Scenario::clone(without.scenario()));
        **with != Scenario { version: with.version, run_as: with.run_as.clone(), ..without }
    }

    fn path_of(&self, document: &Document) -> String {
        let (path, layer) = (paths::of(&document.file), document.layer());
        let in_project = self.root.as_deref().and_then(|root| paths::below(&path, root));
        let usual = |home: Home| home.new_file().map(|(_, _, path, _)| path.to_owned());
        let home = if layer == Some(Layer::User) { "~/" } else { "" };
        let is_loose = !path.contains('/') && document.file.origin == Origin::Named;
        let usual = match document.kind() {
            _ if path.starts_with(".claude/") => Some([home, &path].concat()),
            _ if !is_loose => in_project.map(str::to_owned),
            Kind::Settings => layer.and_then(|layer| usual(Home::Rules(layer))),
            Kind::UserConfig => usual(Home::Server(Source::User)),
            Kind::Servers if path.is_empty() && layer == Some(Layer::Project) => {
                usual(Home::Server(Source::Project))
            }
            Kind::Subagent => {
                let name = document
                    .content
                    .subagents
                    .values()
                    .next()
                    .map(|it| format!("{}.md", &*Part::of(&it.name)));
                Some(path.clone())
                    .filter(|it| !it.is_empty())
                    .or(name)
                    .map(|it| format!("{home}.claude/agents/{it}"))
            }
            Kind::Skill if path.is_empty() || path == SKILL_FILE => {
                let skill = document.content.subagents.first();
                let name = skill.map(|it| Part::of(it.value.name.trim_start_matches('/')));
                name.map(|it| format!("{home}.claude/skills/{}/{SKILL_FILE}", &*it))
            }
            _ => None,
        };
        usual.unwrap_or_else(|| match document.kind() {
            _ if !path.is_empty() => path,
            Kind::Command => "claude.sh".to_owned(),
            Kind::Workflow => "workflow.yml".to_owned(),
            Kind::SdkOptions => "options.ts".to_owned(),
            _ => format!("pasted-{}.json", document.name.trim_start_matches('#')),
        })
    }
}

/// Two documents may belong in one place, and neither may overwrite the other in an archive.
fn unique(path: String, earlier: &[ChangedFile]) -> String {
    let numbered = (2..).map(|number| format!("{path}.{number}"));
    [path.clone()]
        .into_iter()
        .chain(numbered)
        .find(|it| earlier.iter().all(|file| file.path != *it))
        .unwrap_or_default()
}
