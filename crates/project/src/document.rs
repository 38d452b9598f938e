//! One imported file or pasted text, a file that an edit made, or what was typed.

use crate::content::{Content, ListKey};
use crate::entries::{DocumentId, Entries, EntryId};
use crate::file::{File, Origin};
use crate::kind::Kind;
use crate::question::Question;
use crate::span::{Span, Splice};
use crate::syntax::source::Language;
use crate::unjudged::Unjudged;
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::rules::syntax::rules_in;
use rulescope_core::scenario::{Layer, Place, SubagentKind};
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub id: DocumentId,
    /// The path, or `#1` for the first pasted text.
    pub name: String,
    /// The text that `content` was read from.
    pub file: File,
    /// False for a file of another set-up, or of a plugin that is not enabled.
    pub in_use: bool,
    pub(crate) role: Role,
    pub(crate) content: Content,
    pub(crate) about: About,
    /// The file as it came, once edits or a repair have been written into `file`.
    pub(crate) original: Option<File>,
    pub(crate) progress: Progress,
    /// For a file that an edit made, the set-up that it belongs to.
    pub(crate) made_for: Option<String>,
    /// Earlier documents that this one may have been meant to replace.
    pub(crate) counterparts: Vec<DocumentId>,
    /// The new file whose entries this one has taken.
    pub(crate) took_over: Option<DocumentId>,
}

/// What the other files say about how to read this one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Role {
    /// What its path, or the manifest that names it, says it is.
    pub kind: Kind,
    pub plugin: Option<String>,
    /// Plugins' files come after all others, in this order.
    pub rank: usize,
    /// Below 0 for a file of a folder above the starting one. Of two that disagree, the higher wins.
    pub standing: isize,
    /// The events for which a marketplace's entry replaces the hooks of this plugin's file.
    pub replaced_events: Vec<String>,
    /// For a marketplace, its entries that are in use.
    pub listed: Vec<Listed>,
    /// For a subagent or a skill of a plugin.
    pub part: Option<PluginPart>,
    /// The likeliest layer, where the path misleads or says nothing.
    pub guess: Option<Layer>,
}

/// A marketplace's entry, and the plugin that it stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub entry: String,
    pub plugin: String,
    pub has_manifest: bool,
}

/// What a plugin's layout says of one Markdown file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PluginPart {
    /// The path that it is named by: the one below its part's folder, or its key in the manifest.
    pub path: String,
    /// The manifest's `allowedTools`, which replaces the file's own list.
    pub allowed_tools: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Progress {
    #[default]
    Untouched,
    Edited,
    Exported,
}

/// What reading found out, beside the content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct About {
    pub kind: Kind,
    pub layer: Option<Layer>,
    pub is_layer_guessed: bool,
    pub is_ignored: bool,
    /// Whether a fault in it keeps its whole plugin from loading.
    pub stops_plugin: bool,
    pub depends_on_version: bool,
    pub notices: Vec<Message>,
    pub questions: Vec<Question>,
    pub error: Option<Message>,
    pub faults: Vec<Fault>,
    pub repair: Option<Repair>,
    pub unjudged: Vec<Unjudged>,
    pub flag_files: Vec<FlagFile>,
    /// The servers and the tools that a list of names holds.
    pub listed: (usize, usize),
    /// The names of the servers whose tools a project's `rulescope.json` lists.
    pub described: Vec<String>,
    /// A hash of each server's command or URL.
    pub addresses: BTreeMap<EntryId, u64>,
    /// Where the object that was read starts.
    pub root: usize,
    /// For options in an app's source code.
    pub language: Option<Language>,
    /// Where a flag can be added to a command.
    pub flags_end: Option<usize>,
    /// Where the values stand that are no entries.
    pub spans: Vec<(Place, Span)>,
}

/// A file of settings or servers that a run names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FlagFile {
    /// As it is written.
    pub path: String,
    pub kind: Kind,
    /// The notice that asks for it, until it is found.
    pub notice: Message,
}

/// A finding about a file's text, for which a scenario has no place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fault {
    /// Why the whole file is ignored. `None` where one setting is misplaced.
    pub cause: Option<String>,
    pub severity: Severity,
    pub span: Span,
    pub message: Message,
    /// Where the key at `span` would count.
    pub destination: Option<Destination>,
}

impl Fault {
    /// One that makes Claude Code ignore a whole file, or a run's settings.
    pub fn voiding(cause: &str, span: Span, message: Message) -> Self {
        let (cause, severity) = (Some(cause.to_owned()), Severity::Error);
        Self { cause, severity, span, message, destination: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Destination {
    /// As a message names it, such as `permissions.deny`.
    Setting(String),
    /// The later key of the same name.
    Twin,
}

/// The change that makes an ignored file count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repair {
    /// What it brings back.
    pub effect: Message,
    pub splices: Vec<Splice>,
}

impl Document {
    pub fn kind(&self) -> Kind {
        self.about.kind
    }

    pub fn layer(&self) -> Option<Layer> {
        self.about.layer
    }

    pub fn is_layer_guessed(&self) -> bool {
        self.about.is_layer_guessed
    }

    /// The layers that the user may choose among.
    pub fn layers(&self) -> &'static [Layer] {
        match self.kind() {
            _ if self.layer().is_none() || self.is_new() => &[],
            Kind::Settings => &[Layer::User, Layer::Project, Layer::Local, Layer::Managed],
            Kind::Servers => &[Layer::User, Layer::Project, Layer::Local, Layer::Cli],
            Kind::Subagent | Kind::Skill => &[Layer::User, Layer::Project],
            Kind::SdkOptions => Layer::ALL,
            _ => &[],
        }
    }

    /// Whether an edit made it, so that it is not on the user's disk.
    pub fn is_new(&self) -> bool {
        self.made_for.is_some()
    }

    /// Whether Claude Code drops the whole file.
    pub fn is_ignored(&self) -> bool {
        self.about.is_ignored
    }

    pub fn notices(&self) -> &[Message] {
        &self.about.notices
    }

    /// Why nothing could be taken.
    pub fn error(&self) -> Option<&Message> {
        self.about.error.as_ref()
    }

    /// What a repair would bring back, where one is on offer.
    pub fn repair(&self) -> Option<&Message> {
        self.about.repair.as_ref().map(|repair| &repair.effect)
    }

    /// Its path within the folder that it was found in.
    pub fn short_name(&self) -> &str {
        match &self.file.origin {
            Origin::Found { root } if root != ".claude" => {
                self.name.strip_prefix(root).map_or(&self.name, |it| it.trim_start_matches('/'))
            }
            _ => &self.name,
        }
    }

    /// Such as "3 servers".
    pub fn taken(&self) -> Vec<Message> {
        let (content, (servers, tools)) = (&self.content, self.about.listed);
        let own = content.servers.values().filter(|_| self.kind() != Kind::ToolNames);
        let (servers, tools) = own.fold((servers, tools), |(servers, tools), server| {
            (servers + 1, tools + server.listed_tools().len())
        });
        let rules = content.lists.iter().map(|(key, texts)| match key {
            ListKey::Rules(layer, _) => {
                texts.values().flat_map(|entry| rules_in(entry, *layer == Layer::Cli)).count()
            }
            _ => 0,
        });
        let rules: usize = rules.sum();
        let hooks = content.hooks.live().count();
        let [subagents, skills] = [SubagentKind::Subagent, SubagentKind::Skill]
            .map(|kind| content.subagents.values().filter(|it| it.kind == kind).count());
        let counts = [
            (servers, message!("import.taken.servers", count = servers)),
            (tools, message!("import.taken.tools", count = tools)),
            (rules, message!("import.taken.rules", count = rules)),
            (hooks, message!("import.taken.hooks", count = hooks)),
            (subagents, message!("import.taken.subagents", count = subagents)),
            (skills, message!("import.taken.skills", count = skills)),
        ];
        let mode = content.mode().map(|mode| message!("import.taken.mode", mode = mode.as_str()));
        counts.into_iter().filter(|(count, _)| *count > 0).map(|(_, it)| it).chain(mode).collect()
    }

    pub(crate) fn as_it_came(&self) -> &File {
        self.original.as_ref().unwrap_or(&self.file)
    }

    /// Whether it is one of Claude Code's own files, or code or a command that starts Claude Code.
    pub(crate) fn is_configuration(&self) -> bool {
        !matches!(self.kind(), Kind::Unknown | Kind::Scenario | Kind::ToolNames)
    }

    /// Whether it holds what was typed, or came in a link, and has no place in another document.
    pub(crate) fn is_typed(&self) -> bool {
        self.is_new() && self.kind() == Kind::Scenario
    }

    /// Whether it holds for every project.
    pub(crate) fn is_personal(&self) -> bool {
        matches!(self.layer().or(self.file.layer), Some(Layer::User | Layer::Managed))
            || self.kind() == Kind::UserConfig
            || matches!(self.file.origin, Origin::Installed { .. })
    }

    /// The file of a subagent or a skill goes with it.
    pub(crate) fn is_deleted(&self) -> bool {
        self.kind().is_markdown() && self.content.subagents.iter().any(|it| !it.is_live())
    }
}
