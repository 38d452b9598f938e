//! Git repositories and their worktrees, as Claude Code tells them.

use super::disk;
use rulescope_project::{File, NoText, up};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Its paths are absolute, and have no links in them.
pub struct Repository {
    pub root: PathBuf,
    /// The main checkout, or the bare repository of a worktree that has none.
    pub main: PathBuf,
    pub is_bare: bool,
}

impl Repository {
    /// Anything called `.git` makes a folder a repository's root.
    pub fn at(folder: &Path) -> Option<Self> {
        let root = folder.join(".git").exists().then(|| real(folder))??;
        let common = common_folder(&root).unwrap_or_else(|| root.join(".git"));
        let is_bare = !common.ends_with(".git");
        let main = if is_bare { &common } else { common.parent()? }.to_owned();
        Some(Self { root, main, is_bare })
    }

    pub fn around(folder: &Path) -> Option<Self> {
        real(folder)?.ancestors().find_map(Self::at)
    }

    /// Tells a project of it, in paths as they are seen from `start`.
    pub fn marker(&self, start: &Path) -> File {
        let main = (self.main != self.root).then(|| disk::name(&seen_from(start, &self.main)));
        let path = disk::name(&seen_from(start, &self.root).join(".git"));
        File::without_text(&path, NoText::Repository { main })
    }
}

/// The `.git` folder that a worktree shares. It counts only if it knows the worktree.
fn common_folder(root: &Path) -> Option<PathBuf> {
    let follow = |folder: &Path, name: &str, prefix: &str| {
        let (path, mut text) = (Some(folder.join(name)).filter(|it| it.is_file())?, String::new());
        fs::File::open(path).ok()?.take(1 << 16).read_to_string(&mut text).ok()?;
        real(&folder.join(text.strip_prefix(prefix)?.trim()))
    };
    let own = follow(root, ".git", "gitdir:")?;
    follow(&own, "commondir", "").filter(|_| follow(&own, "gitdir", "") == Some(root.join(".git")))
}

/// Absolute, and without links. The empty path is the current folder.
pub fn real(path: &Path) -> Option<PathBuf> {
    let real = fs::canonicalize(Path::new(".").join(path)).ok()?;
    // Windows puts this before a drive, and Claude Code does not.
    let plain = real.to_str().and_then(|it| it.strip_prefix(r"\\?\")).filter(|it| it.contains(':'));
    Some(plain.map_or_else(|| real.clone(), PathBuf::from))
}

/// A real path that is above or below `start`, written as `start` is.
pub fn seen_from(start: &Path, path: &Path) -> PathBuf {
    let Some(real_start) = real(start) else { return path.to_owned() };
    if let Ok(inner) = path.strip_prefix(&real_start) {
        return start.join(inner);
    }
    let steps = real_start.ancestors().position(|it| it == path).filter(|_| start.is_relative());
    let named = disk::name(start).replace('\\', "/");
    steps.map_or(path.to_owned(), |steps| (0..steps).fold(named, |it, _| up(&it)).into())
}
