//! What a path says about a file.

use crate::file::{File, Origin};
use crate::kind::Kind;
use rulescope_core::is_among;
use rulescope_core::scenario::Layer;

/// The folders of subagents, slash commands and skills, in a `.claude` folder or a plugin.
pub const PARTS: [&str; 3] = ["agents", "commands", "skills"];

pub const LOCAL_SETTINGS: &str = ".claude/settings.local.json";
pub const PROJECT_FILE: &str = "rulescope.json";
pub const SKILL_FILE: &str = "SKILL.md";
pub const MANIFEST: &str = ".claude-plugin/plugin.json";
pub const MARKETPLACE: &str = ".claude-plugin/marketplace.json";

/// Folders that hold what tools have made.
const GENERATED: [&str; 5] = ["build", "dist", "target", "vendor", "worktrees"];
/// The same, with names that nobody would give a group of subagents or commands.
const FOREIGN: &str = ".cache .git .gradle .hg .next .svn .terraform .tox .venv .worktrees Pods \
    __pycache__ node_modules site-packages venv";

/// Whether a file in a folder is worth reading. Give the path with the folder's own name.
pub fn is_relevant(path: &str) -> bool {
    let path = tidy(path);
    match kind_of(&path) {
        Kind::Unknown => name(&path) == PROJECT_FILE,
        Kind::Settings if layer_of(&path) == Some(Layer::Managed) => true,
        Kind::Settings if name(parent(&path)).contains("claude") => true,
        // It may be a plugin's.
        Kind::Settings => name(&path) == "settings.json" && !name(parent(&path)).starts_with('.'),
        Kind::Manifest => name(parent(&path)) == ".claude-plugin",
        Kind::Hooks => name(parent(&path)) == "hooks",
        Kind::Workflow => before(&path, ".github/workflows/").is_some(),
        _ => true,
    }
}

/// Whether a file of this name [is relevant](is_relevant) in any folder. It is far quicker to ask.
pub fn may_be_relevant(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, it)| matches!(it, "json" | "md" | "yml" | "yaml"))
}

/// Whether it is a `rulescope.json` that a search found. The user has not asked for it by name.
pub fn is_project_file(file: &File) -> bool {
    matches!(file.origin, Origin::Found { .. })
        && file.path.as_deref().map(name) == Some(PROJECT_FILE)
}

/// Whether a folder holds only other people's or generated files. Give the path below the folder
/// that is searched, with that folder's own name.
pub fn is_skipped_folder(path: &str) -> bool {
    let path = tidy(path);
    let steps = || parent(&path).split('/').rev();
    let part = steps()
        .take_while(|it| *it != ".claude")
        .last()
        .filter(|_| steps().any(|it| it == ".claude"));
    match part {
        Some("agents") => false,
        Some("commands") => name(&path) == "node_modules",
        Some("skills") if name(parent(&path)) == "skills" => false,
        // They may be a plugin's.
        _ if steps().any(|step| PARTS.contains(&step)) => is_among(FOREIGN, name(&path)),
        _ => is_among(FOREIGN, name(&path)) || GENERATED.contains(&name(&path)),
    }
}

/// Whether a file is source code of the user's own, whose text may show it to be an SDK app. Give
/// the path below the folder that is searched.
pub fn may_be_app(path: &str) -> bool {
    let mut steps = path.split(['/', '\\']);
    is_source(path) && !steps.any(|step| GENERATED.contains(&step) || is_among(FOREIGN, step))
}

pub fn is_source(path: &str) -> bool {
    let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
    matches!(extension, "py" | "ts" | "tsx" | "mts" | "cts" | "js" | "jsx" | "mjs" | "cjs")
        && !(stem.ends_with(".d") || stem.ends_with(".min"))
}

/// A file's tidied path. A pasted text has none.
pub fn of(file: &File) -> String {
    file.path.as_deref().map(tidy).unwrap_or_default()
}

/// With forward slashes, and without `.` steps.
pub fn tidy(path: &str) -> String {
    let steps = path.split(['/', '\\']).enumerate();
    let steps = steps.filter(|(at, step)| *step != "." && (*at == 0 || !step.is_empty()));
    steps.map(|(_, step)| step).collect::<Vec<_>>().join("/")
}

/// A Windows path as rules spell it: `C:\Users\me` is `/c/Users/me`.
pub fn portable(path: String) -> String {
    match path.split_at_checked(1).and_then(|(drive, rest)| Some((drive, rest.strip_prefix(':')?)))
    {
        Some((drive, rest)) if rest.is_empty() || rest.starts_with(['/', '\\']) => {
            format!("/{}{}", drive.to_ascii_lowercase(), rest.replace('\\', "/"))
        }
        _ => path,
    }
}

/// The last step, whether the path is tidied or not.
pub fn name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The folder above a tidied one. A relative path goes on into `..`.
pub fn up(folder: &str) -> String {
    match name(folder) {
        _ if folder.is_empty() => "..".to_owned(),
        ".." => [folder, "/.."].concat(),
        _ => parent(folder).to_owned(),
    }
}

pub fn join(folder: &str, path: &str) -> String {
    if folder.is_empty() { tidy(path) } else { tidy(&format!("{folder}/{path}")) }
}

/// The part of `path` below `folder`.
pub fn below<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

/// The folder that holds the last `steps/` of a path.
pub fn before<'p>(path: &'p str, steps: &str) -> Option<&'p str> {
    let mut cuts = path.rmatch_indices('/').map(|(at, _)| path.split_at(at));
    let nested = cuts.find(|(_, rest)| rest.get(1..).is_some_and(|it| it.starts_with(steps)));
    nested.map(|(folder, _)| folder).or(path.starts_with(steps).then_some(""))
}

/// The kind of a file whose name Claude Code fixes.
pub fn kind_of(path: &str) -> Kind {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    match name(path) {
        ".mcp.json" | "managed-mcp.json" | "claude_desktop_config.json" => Kind::Servers,
        ".claude.json" => Kind::UserConfig,
        "settings.json" | "settings.local.json" | "managed-settings.json" => Kind::Settings,
        "plugin.json" | "marketplace.json" => Kind::Manifest,
        "hooks.json" => Kind::Hooks,
        _ if extension == "json" && name(parent(path)) == "managed-settings.d" => Kind::Settings,
        _ if extension == "md" => match holder(path) {
            Some((_, kind)) => kind,
            None if name(path) == SKILL_FILE => Kind::Skill,
            None => Kind::Unknown,
        },
        _ if matches!(extension, "yml" | "yaml") => Kind::Workflow,
        _ => Kind::Unknown,
    }
}

/// What a Markdown file at this path in a `.claude` folder or a plugin is to Claude Code.
pub fn part_kind(inner: &str) -> Option<Kind> {
    match inner.split_once('/').filter(|_| inner.ends_with(".md"))? {
        ("agents", _) => Some(Kind::Subagent),
        ("commands", _) => Some(Kind::Skill),
        ("skills", rest) => (rest.split_once('/')?.1 == SKILL_FILE).then_some(Kind::Skill),
        _ => None,
    }
}

/// The folder whose `agents`, `commands` or `skills` a file is in, and what that makes the file.
pub fn holder(path: &str) -> Option<(&str, Kind)> {
    let holders = || folders(path).filter_map(|it| Some((it, part_kind(below(path, it)?)?)));
    holders().find(|(folder, _)| name(folder) == ".claude").or_else(|| holders().next())
}

/// The folders that a path is in, the nearest first.
pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(path)), |it| (!it.is_empty()).then(|| parent(it)))
}

/// The layer, where the path settles it.
pub fn layer_of(path: &str) -> Option<Layer> {
    match name(path) {
        "settings.local.json" => Some(Layer::Local),
        ".mcp.json" => Some(Layer::Project),
        ".claude.json" | "claude_desktop_config.json" => Some(Layer::User),
        "managed-settings.json" | "managed-mcp.json" => Some(Layer::Managed),
        _ if name(parent(path)) == "managed-settings.d" => Some(Layer::Managed),
        _ => before(path, ".claude/")
            .map(|it| if is_home(it) { Layer::User } else { Layer::Project }),
    }
}

pub fn is_home(folder: &str) -> bool {
    let homes = parent(folder);
    let on_drive = homes.split_once(':').map_or(homes, |(_, rest)| rest);
    matches!(folder, "~" | "/root")
        || matches!(on_drive, "/home" | "/Users" | "/c/Users" | "/mnt/c/Users")
}
