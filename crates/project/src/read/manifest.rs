//! Where a plugin's manifest says that its parts are, and whether it is sound.

use crate::document::PluginPart;
use crate::kind::Kind;
use crate::paths::{self, SKILL_FILE, below};
use crate::span::Span;
use crate::syntax::{Member, Node, Value, literal};

/// What a plugin can bring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Servers,
    Hooks,
    Agents,
    Commands,
    Skills,
}

impl Part {
    pub const ALL: [Self; 5] =
        [Self::Servers, Self::Hooks, Self::Agents, Self::Commands, Self::Skills];

    pub fn key(self) -> &'static str {
        match self {
            Self::Servers => "mcpServers",
            Self::Hooks => "hooks",
            Self::Agents => "agents",
            Self::Commands => "commands",
            Self::Skills => "skills",
        }
    }

    pub fn usual_path(self) -> &'static str {
        match self {
            Self::Servers => ".mcp.json",
            Self::Hooks => "hooks/hooks.json",
            _ => self.key(),
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Servers => Kind::Servers,
            Self::Hooks => Kind::Hooks,
            Self::Agents => Kind::Subagent,
            Self::Commands | Self::Skills => Kind::Skill,
        }
    }

    /// Whether naming `path` for this part takes in `file`.
    pub fn takes(self, path: &str, file: &str) -> bool {
        match self {
            Self::Servers | Self::Hooks => path == file,
            Self::Agents | Self::Commands => {
                file.ends_with(".md") && (path == file || below(file, path).is_some())
            }
            Self::Skills => below(file, path)
                .is_some_and(|it| it.split_once('/').map_or(it, |it| it.1) == SKILL_FILE),
        }
    }

    fn accepts(self, item: &Node<'_>) -> bool {
        let Some(path) = item.text() else {
            return item.is_object()
                && match self {
                    Self::Servers => true,
                    Self::Hooks => {
                        let mut events = item
                            .written_members()
                            .iter()
                            .filter(|it| it.key.starts_with(char::is_uppercase));
                        !item.has("hooks") && events.all(|it| it.node.is_list())
                    }
                    Self::Commands => {
                        item.children().all(|it| it.has("source") != it.has("content"))
                    }
                    Self::Agents | Self::Skills => false,
                };
        };
        match self {
            Self::Servers if path.ends_with(".mcpb") || path.ends_with(".dxt") => true,
            Self::Servers | Self::Hooks => path.starts_with("./") && path.ends_with(".json"),
            Self::Agents => path.starts_with("./") && path.ends_with(".md"),
            Self::Commands => path.starts_with("./"),
            Self::Skills => path.starts_with("./") || path == ".",
        }
    }
}

/// The key whose value keeps the whole plugin from loading.
pub fn flaw<'n>(manifest: &'n Node<'_>) -> Option<(&'n str, Span)> {
    let is_sound = |Member { key, node, .. }: &Member<'_>| {
        let mut items = node.one_or_many().iter();
        match (&**key, Part::ALL.into_iter().find(|it| it.key() == key)) {
            (_, Some(part)) => items.all(|item| part.accepts(item)),
            ("name", _) => node.text().is_some_and(|it| !it.is_empty() && !it.contains(' ')),
            ("version", _) => node.text().is_some(),
            ("defaultEnabled", _) => matches!(node.value, Value::Bool(_)),
            ("outputStyles" | "lspServers", _) => {
                items.filter_map(Node::text).all(|it| it.starts_with("./"))
            }
            ("userConfig", _) => node.children().all(Node::is_object),
            _ => true,
        }
    };
    let unsound = manifest.members().into_iter().find(|it| !is_sound(it));
    let nameless = (!manifest.has("name")).then(|| ("name", Span::at(manifest.span.start)));
    unsound.map(|it| (&*it.key, it.node.span)).or(nameless)
}

#[derive(Clone, Default)]
pub struct Manifest {
    pub name: Option<String>,
    /// Whether it waits for `enabledPlugins` even in a `skills` folder.
    pub starts_disabled: bool,
    /// The files and folders that it names within the plugin.
    pub paths: Vec<(Part, String)>,
    /// The commands that it gives a name of their own, each with its file.
    pub commands: Vec<(String, PluginPart)>,
    /// The parts whose usual folder is not read.
    pub replaced: Vec<Part>,
}

/// A path that stays within its folder, tidied.
pub fn inner_path(path: &str) -> Option<String> {
    let is_inside = !path.starts_with('/')
        && !path.contains(':')
        && !path.split(['/', '\\']).any(|it| it == "..");
    is_inside.then(|| paths::tidy(path))
}

/// The entries of `commands`, where that is a map.
pub fn commands<'n, 't>(root: &'n Node<'t>) -> impl Iterator<Item = &'n Member<'t>> {
    root.one_or_many_of(Part::Commands.key()).iter().flat_map(Node::members)
}

fn renamed(Member { key, node, .. }: &Member<'_>) -> Option<(String, PluginPart)> {
    let allowed = || node.strings_of("allowedTools").map(|it| it.value).collect();
    let part =
        PluginPart { path: key.to_string(), allowed_tools: node.has("allowedTools").then(allowed) };
    Some((inner_path(node.text_of("source")?)?, part))
}

impl Manifest {
    pub fn parse(text: &str) -> Self {
        let root = literal::value_at(text, 0);
        let replaced = [Part::Agents, Part::Commands].into_iter().filter(|it| root.has(it.key()));
        Self { replaced: replaced.collect(), ..Self::of(&root) }
    }

    pub(super) fn of(root: &Node<'_>) -> Self {
        let mut paths = Vec::new();
        for part in Part::ALL {
            for item in root.one_or_many_of(part.key()) {
                let sources = item.children().filter(|_| part == Part::Commands);
                let named =
                    item.text().into_iter().chain(sources.filter_map(|it| it.text_of("source")));
                paths.extend(named.filter_map(inner_path).map(|it| (part, it)));
            }
        }
        let name = root.text_of("name").map(str::to_owned);
        Self {
            name,
            starts_disabled: root.flag_of("defaultEnabled") == Some(false),
            paths,
            commands: commands(root).filter_map(renamed).collect(),
            replaced: Vec::new(),
        }
    }
}
