//! The document that takes a new entry. Where there is none, a file is made.

use super::{Done, Editor, refuse_unless};
use crate::content::Content;
use crate::document::{About, Document, Role};
use crate::file::File;
use crate::kind::Kind;
use crate::paths::{self, SKILL_FILE};
use crate::project::Project;
use rulescope_core::naming::Part;
use rulescope_core::scenario::{HookLayer, Layer, Source};
use std::sync::Arc;

/// What stands where only the user knows the value, such as a new server's command.
pub const TO_COMPLETE: &str = "REPLACE_ME";

#[derive(Clone, Copy)]
pub enum Home {
    Rules(Layer),
    Hook(HookLayer),
    Server(Source),
    Subagent,
    Skill,
    Alias,
    /// For what none of Claude Code's files can hold.
    Scenario,
}

impl Home {
    fn is(self, document: &Document) -> bool {
        let layer = document.layer();
        match (self, document.kind()) {
            (Self::Rules(own), Kind::Settings | Kind::SdkOptions) => layer == Some(own),
            (Self::Rules(Layer::Cli), _) => document.about.flags_end.is_some(),
            (Self::Hook(own), Kind::Settings) => layer == own.settings(),
            (Self::Server(own), Kind::Servers | Kind::SdkOptions) => {
                layer.is_some_and(|layer| layer.as_str() == own.as_str())
            }
            (Self::Server(Source::User), Kind::UserConfig) => true,
            (Self::Server(Source::Local), Kind::UserConfig) => {
                document.content.switches.project_key.is_some()
            }
            (Self::Alias, Kind::SdkOptions) | (Self::Scenario, Kind::Scenario) => true,
            _ => false,
        }
    }

    /// The kind, layer, path and first text of a new file. A relative path is the project's.
    pub fn new_file(self) -> Option<(Kind, Layer, &'static str, String)> {
        let json = |kind, layer, path| Some((kind, layer, path, "{}\n".to_owned()));
        let settings = |layer, path| json(Kind::Settings, layer, path);
        let markdown = |kind, path| {
            Some((kind, Layer::Project, path, format!("---\ndescription: {TO_COMPLETE}\n---\n")))
        };
        match self {
            Self::Rules(layer @ Layer::User) => settings(layer, "~/.claude/settings.json"),
            Self::Rules(layer @ Layer::Project) => settings(layer, ".claude/settings.json"),
            Self::Rules(layer @ Layer::Local) => settings(layer, paths::LOCAL_SETTINGS),
            Self::Rules(layer @ Layer::Managed) => settings(layer, "managed-settings.json"),
            Self::Rules(Layer::Cli) => {
                Some((Kind::Command, Layer::Cli, "claude.sh", "claude\n".into()))
            }
            Self::Hook(layer) => {
                Self::Rules(layer.settings().filter(|it| *it != Layer::Cli)?).new_file()
            }
            Self::Server(Source::Project) => json(Kind::Servers, Layer::Project, ".mcp.json"),
            Self::Server(Source::User) => json(Kind::UserConfig, Layer::User, "~/.claude.json"),
            Self::Subagent => markdown(Kind::Subagent, ".claude/agents/agent.md"),
            Self::Skill => markdown(Kind::Skill, ".claude/skills/skill/SKILL.md"),
            Self::Server(_) | Self::Alias | Self::Scenario => None,
        }
    }
}

impl Editor {
    /// The document's position.
    pub(super) fn home(&mut self, home: Home) -> Done<usize> {
        let project = &mut self.project;
        let found = project
            .all()
            .enumerate()
            .filter(|(_, it)| it.in_use && it.role.standing >= 0 && home.is(it));
        if let Some((at, _)) = found.min_by_key(|(_, it)| (it.is_ignored(), it.is_new())) {
            return Ok(at);
        }
        let has_configuration = project.in_use().any(Document::is_configuration);
        match (home, home.new_file().filter(|_| has_configuration)) {
            (Home::Scenario, _) => Ok(project.make_scenario_file()),
            (_, None) => self.home(Home::Scenario),
            (_, Some((kind, layer, path, text))) => {
                refuse_unless(self.before.gates.reads(layer))?;
                let path = match layer {
                    Layer::Project | Layer::Local => paths::join(&project.folder(), path),
                    _ => path.to_owned(),
                };
                let layer =
                    Some(layer).filter(|_| !matches!(kind, Kind::UserConfig | Kind::Command));
                let flags_end = (kind == Kind::Command).then(|| text.trim_end().len());
                let file = File { path: Some(path), text: text.into(), layer, ..File::default() };
                Ok(project.make(file, About { kind, layer, flags_end, ..About::default() }))
            }
        }
    }

    /// The file of a new subagent or skill is named after it.
    pub(super) fn name_subagent_file(&mut self, at: usize, name: &str) -> Done {
        let document = self.document_mut(at)?;
        if document.is_new() && document.kind().is_markdown() {
            let (folder, name) =
                (paths::parent(&document.name), Part::of(name.trim_start_matches('/')));
            document.name = match document.kind() {
                Kind::Skill => format!("{}/{}/{SKILL_FILE}", paths::parent(folder), &*name),
                _ => format!("{folder}/{}.md", &*name),
            };
            document.file.path = Some(document.name.clone());
        }
        Ok(())
    }
}

impl Project {
    pub(crate) fn make_scenario_file(&mut self) -> usize {
        let file = File { path: Some(paths::PROJECT_FILE.to_owned()), ..File::default() };
        self.make(file, About { kind: Kind::Scenario, ..About::default() })
    }

    fn make(&mut self, file: File, about: About) -> usize {
        let id = self.new_id();
        self.documents.push(Arc::new(Document {
            id,
            name: file.path.clone().unwrap_or_default(),
            role: Role {
                kind: paths::kind_of(file.path.as_deref().unwrap_or_default()),
                ..Role::default()
            },
            file,
            in_use: true,
            content: Content::new(id),
            about,
            made_for: Some(self.set_up.clone().unwrap_or_default()),
            ..Document::default()
        }));
        self.documents.len() - 1
    }

    /// The folder of the project that is judged.
    fn folder(&self) -> String {
        let own = self
            .in_use()
            .filter(|it| !it.is_personal() && it.role.plugin.is_none() && it.role.standing == 0);
        let mut folders = own.filter_map(|document| {
            let path = paths::tidy(document.file.path.as_deref()?);
            let beside = (paths::name(&path) == ".mcp.json").then(|| paths::parent(&path));
            paths::before(&path, ".claude/").or(beside).map(str::to_owned)
        });
        folders.next().or(self.root.clone()).unwrap_or_default()
    }
}
