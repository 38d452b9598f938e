//! Where Claude Code keeps its files.

use super::apps::Apps;
use super::repository::{Repository, real, seen_from};
use super::{disk, search};
use crate::Result;
use rulescope_core::scenario::Layer;
use rulescope_project::{File, Origin, installed_plugins, known_marketplaces, offered_plugins};
use std::env;
use std::path::{Path, PathBuf};

const MANAGED: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else {
    "/etc/claude-code"
};

/// The user's own files.
pub struct Home {
    /// `~/.claude`, unless `CLAUDE_CONFIG_DIR` says otherwise.
    pub config: Option<PathBuf>,
    /// `~/.claude.json`, which moves into `CLAUDE_CONFIG_DIR`.
    state: Option<PathBuf>,
}

impl Home {
    pub fn find() -> Self {
        let moved = env::var_os("CLAUDE_CONFIG_DIR").filter(|it| !it.is_empty()).map(PathBuf::from);
        let home = env::home_dir();
        Self {
            state: moved.as_ref().or(home.as_ref()).map(|folder| folder.join(".claude.json")),
            config: moved.or(home.map(|home| home.join(".claude"))),
        }
    }

    /// Puts the user's settings in their layer, wherever the home is.
    pub fn marking_own(&self, file: File) -> File {
        let path = file.path.as_deref().map(Path::new).filter(|it| it.ends_with("settings.json"));
        match path.zip(self.config.as_ref()).is_some_and(|(path, own)| is_in(path, own)) {
            true => file.in_layer(Layer::User),
            false => file,
        }
    }

    fn files(&self, project: &Path) -> Result<Vec<File>> {
        let Some((config, state)) = self.config.as_ref().zip(self.state.as_ref()) else {
            return Ok(Vec::new());
        };
        let mut own = Vec::from_iter(disk::read_found(state));
        own.extend(disk::read_found(&config.join("settings.json")));
        own.extend(search::parts(config)?);
        let own = own.into_iter().map(|it| it.in_layer(Layer::User));
        Ok(own.chain(plugins(&config.join("plugins"), project)?).collect())
    }
}

/// The installed plugins, those that load from a local marketplace, and the marketplaces.
fn plugins(folder: &Path, project: &Path) -> Result<Vec<File>> {
    let text = |name| disk::read_found(&folder.join(name)).map(|it| it.text).unwrap_or_default();
    let mut plugins =
        installed_plugins(&text("installed_plugins.json"), &project.to_string_lossy());
    let mut files = Vec::new();
    for (root, is_local) in known_marketplaces(&text("known_marketplaces.json")) {
        let root = Path::new(&root);
        let Some(file) = disk::read_found(&root.join(".claude-plugin/marketplace.json")) else {
            continue;
        };
        for (id, source) in offered_plugins(&file.text).into_iter().filter(|_| is_local) {
            if plugins.iter().all(|(installed, _)| *installed != id) {
                plugins.push((id, disk::name(&root.join(source))));
            }
        }
        files.push(file.installed("", &disk::name(root)));
    }
    for (id, root) in plugins {
        let own = [
            ".claude-plugin/plugin.json",
            ".mcp.json",
            "hooks/hooks.json",
            "settings.json",
            "SKILL.md",
        ];
        let own = own.iter().filter_map(|it| disk::read_found(&Path::new(&root).join(it)));
        let all = search::parts(Path::new(&root))?.into_iter().chain(own);
        files.extend(all.map(|file| file.installed(&id, &root)));
    }
    Ok(files)
}

/// The files that Claude Code would read if it started here.
pub fn everything(home: &Home, apps: Apps) -> Result<Vec<File>> {
    let mut files = project(Path::new("."), apps)?;
    files.extend(home.files(&key(Path::new(".")))?);
    let managed = Path::new(MANAGED);
    let mut policy = Vec::from_iter(disk::read_found(&managed.join("managed-settings.json")));
    policy.extend(disk::read_found(&managed.join("managed-mcp.json")));
    policy.extend(search::project(&managed.join("managed-settings.d"), 0, apps)?);
    files.extend(policy.into_iter().map(|file| file.in_layer(Layer::Managed)));
    Ok(files)
}

/// The path by which `~/.claude.json` knows a session that starts in this folder.
pub fn key(start: &Path) -> PathBuf {
    Repository::around(start).map(|it| it.main).or_else(|| real(start)).unwrap_or_default()
}

/// The folder of the project that these paths stand for. The user's own files stand for none.
pub fn start(paths: &[PathBuf]) -> PathBuf {
    let home = env::home_dir().and_then(|it| real(&it));
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|it| it.is_dir());
    let of_files = files.into_iter().map(|it| project_of(it)).filter(|it| is_project(it));
    let mut projects = folders.into_iter().map(|it| project_of(it)).chain(of_files);
    projects.find(|it| real(it) != home).unwrap_or_else(|| ".".into())
}

fn is_project(folder: &Path) -> bool {
    let marks = [".claude", ".mcp.json", ".claude-plugin", ".git"];
    marks.iter().any(|mark| folder.join(mark).symlink_metadata().is_ok())
}

/// The folder of the project that a file belongs to, or the folder itself.
pub fn project_of(path: &Path) -> PathBuf {
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let folder = Path::new(".").join(folder);
    let holder = folder.ancestors().find(|it| it.ends_with(".claude")).and_then(Path::parent);
    let nearest = || folder.ancestors().find(|it| path.is_dir() || is_project(it));
    holder.or_else(nearest).unwrap_or(&folder).to_owned()
}

/// The files in this folder, and those around it that a session there reads or misses.
pub fn project(start: &Path, apps: Apps) -> Result<Vec<File>> {
    /// How far a folder is searched if nothing marks it as a project's.
    const DEPTH: usize = 3;
    let here = real(start).ok_or_else(|| disk::failure(start, "the folder cannot be found"))?;
    let home = env::home_dir().and_then(|it| real(&it));
    // Its `.claude` is the user's own, and the rest is far too much to search.
    let holds_home = |folder: &Path| home.as_ref().is_some_and(|it| it.starts_with(folder));
    let read = |folder: &Path, name: &str| disk::read_found(&seen_from(start, folder).join(name));
    let repository = Repository::around(start);
    let is_root = |folder: &Path| repository.as_ref().is_some_and(|it| it.root == folder);
    let is_home = |folder: &Path| home.as_deref() == Some(folder);

    let is_known = here.ancestors().take_while(|it| !is_home(it)).any(is_project);
    let mut files = match holds_home(&here) && (is_home(&here) || !is_known) {
        true => {
            let own = [".claude/settings.local.json", ".mcp.json"].map(|name| read(&here, name));
            own.into_iter().flatten().map(|it| it.found_in(&disk::name(start))).collect()
        }
        false => search::project(start, if is_known { usize::MAX } else { DEPTH }, apps)?,
    };

    let mut around = Vec::new();
    let mut folders = Vec::new();
    let mut is_near = !is_root(&here) && !is_home(&here);
    for folder in here.ancestors().skip(1) {
        around.extend(read(folder, ".mcp.json"));
        is_near &= !is_home(folder);
        folders.extend(is_near.then_some(folder));
        is_near &= !is_root(folder);
    }
    if let Some(repository @ Repository { main, is_bare, .. }) = &repository {
        around.push(repository.marker(start));
        let is_new = !(*is_bare || *main == here || is_home(main) || folders.contains(&&**main));
        folders.extend(is_new.then_some(&**main));
    }
    for folder in folders {
        let names = [".claude/settings.json", ".claude/settings.local.json"];
        around.extend(names.iter().filter_map(|name| read(folder, name)));
        around.extend(search::parts(&seen_from(start, folder).join(".claude"))?);
    }
    files.extend(around.into_iter().map(|file| File { origin: Origin::Outside, ..file }));
    Ok(files)
}

/// A link to a file counts where it stands.
fn is_in(file: &Path, folder: &Path) -> bool {
    real(folder).is_some_and(|folder| file.parent().and_then(real) == Some(folder))
}
