//! Searches folders.

use super::apps::{Apps, Sources, is_manifest};
use super::disk::{self, failure, is_missing};
use super::repository::Repository;
use crate::Result;
use rulescope_project::{File, PARTS, is_relevant, is_skipped_folder, may_be_app, may_be_relevant};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The files in a folder that may be Claude Code's, its SDK apps and its repositories, as far as
/// `depth` folders down. A folder that is not there has none.
pub fn project(folder: &Path, depth: usize, apps: Apps) -> Result<Vec<File>> {
    let own_name = folder.file_name().map_or(PathBuf::new(), PathBuf::from);
    let Found { paths, sources } = walk(folder, &own_name, depth)?;
    let mut files = Vec::new();
    for path in &paths {
        if path.ends_with(".git") {
            files.extend(path.parent().and_then(Repository::at).map(|it| it.marker(folder)));
        } else if is_relevant(&path.to_string_lossy()) {
            files.extend(disk::read_found(path));
        }
    }
    files.extend(apps.among(sources, &paths, folder));
    let root = disk::name(folder);
    Ok(files.into_iter().map(|file| file.found_in(&root)).collect())
}

/// The subagents, slash commands and skills of a `.claude` folder or a plugin, and the plugins
/// among the skills.
pub fn parts(folder: &Path) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for part in PARTS {
        let root = folder.join(part);
        let paths = walk(&root, &Path::new(".claude").join(part), usize::MAX)?.paths;
        let relevant = paths.iter().filter(|path| is_relevant(&path.to_string_lossy()));
        let found = relevant.filter_map(|path| disk::read_found(path));
        files.extend(found.map(|file| file.found_in(&disk::name(&root))));
    }
    Ok(files)
}

/// A file that a manifest names, or the Markdown in such a folder.
pub fn wanted(path: &Path) -> Result<Vec<File>> {
    let mut paths = walk(path, Path::new(".claude/skills"), usize::MAX)?.paths;
    paths.retain(|path| path.extension().is_some_and(|it| it == "md"));
    paths.push(path.to_owned());
    Ok(paths.iter().filter_map(|path| disk::read_found(path)).collect())
}

struct Found {
    /// The files whose name may be of interest, and each `.git`, in order.
    paths: Vec<PathBuf>,
    sources: Vec<Sources>,
}

/// `root` is treated as if it were at `known_as`.
fn walk(root: &Path, known_as: &Path, depth: usize) -> Result<Found> {
    let (mut paths, mut sources) = (Vec::new(), Vec::new());
    let mut folders = vec![(root.to_owned(), known_as.to_owned(), 0)];
    let mut followed = HashSet::new();
    while let Some((folder, known_as, level)) = folders.pop() {
        let is_claudes = known_as.iter().any(|step| step == ".claude");
        let entries = match fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(error) if !is_missing(&error) && (is_claudes || level == 0) => {
                return Err(failure(&folder, error));
            }
            Err(_) => continue,
        };
        let mut source_names = Vec::new();
        for entry in entries {
            let entry = entry.map_err(|error| failure(&folder, error))?;
            let kind = entry.file_type().map_err(|error| failure(&entry.path(), error))?;
            let name = entry.file_name();
            // Nearly every entry is a plain file, and its name is enough to tell what it is.
            if !kind.is_dir() && may_be_app(&name.to_string_lossy()) {
                source_names.push(name);
                continue;
            } else if kind.is_file() && !is_of_interest(&name.to_string_lossy()) {
                continue;
            }
            let path = entry.path();
            // People link these from their dotfiles. Any other link may lead anywhere.
            let is_followed = kind.is_symlink()
                && (is_claudes || path.ends_with(".claude") || is_in_plugins_part(&path))
                && path.is_dir()
                && !leads_back(&path)
                && (level <= 1 || path.canonicalize().is_ok_and(|it| followed.insert(it)));
            if kind.is_dir() || is_followed {
                let inner = known_as.join(name);
                let is_near = level < depth || is_claudes;
                if is_near && !is_skipped_folder(&inner.to_string_lossy()) {
                    folders.push((path, inner, level + 1));
                } else if path.ends_with(".git") {
                    paths.push(path);
                }
            } else if path.ends_with(".claude") && !path.exists() {
                paths.push(path.join("settings.json"));
            } else {
                paths.push(path);
            }
        }
        sources.push(Sources { folder, names: source_names });
    }
    paths.sort();
    Ok(Found { paths, sources })
}

fn is_of_interest(name: &str) -> bool {
    may_be_relevant(name) || is_manifest(name) || name == ".git"
}

fn is_in_plugins_part(path: &Path) -> bool {
    let mut parts = path.ancestors().filter(|it| PARTS.iter().any(|part| it.ends_with(part)));
    parts.any(|it| it.with_file_name(".claude-plugin").exists())
}

/// Whether a link leads to a folder that it is in.
fn leads_back(link: &Path) -> bool {
    let [target, folder] = [Some(link), link.parent()].map(|it| it?.canonicalize().ok());
    target.zip(folder).is_some_and(|(target, folder)| folder.starts_with(target))
}
