//! The files of a commit or of the work tree, picked in the same way.

use super::git::{Blobs, Git, Listed, Object};
use crate::Result;
use crate::input::disk;
use crate::terminal::visible;
use rulescope_project::{
    File, NoText, PARTS, is_relevant, is_sdk_app, is_skipped_folder, may_be_app, wanted,
};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

/// How many links are followed in one path, and how many files all links may bring.
const MOST_HOPS: usize = 40;
const MOST_LINKED: usize = 100_000;

#[derive(Clone)]
enum Entry {
    Blob(String),
    /// At this path in the work tree.
    Disk(String),
    Link(String),
    /// With its commit.
    Submodule(String),
}

pub struct Tree<'g> {
    git: &'g Git,
    blobs: Blobs,
    entries: BTreeMap<String, Entry>,
    /// The links and submodules that stand for files which git does not have, with where they lead.
    pub unseen: BTreeMap<String, String>,
    pub untracked: HashSet<String>,
}

impl<'g> Tree<'g> {
    pub fn of_commit(git: &'g Git, commit: &str) -> Result<Self> {
        let mut tree = Self::empty(git)?;
        git.files_of(commit)?.into_iter().try_for_each(|it| tree.add_committed(it))?;
        Ok(tree)
    }

    /// What `git add --all` would commit, but for personal settings.
    pub fn of_work_tree(git: &'g Git) -> Result<Self> {
        let mut tree = Self::empty(git)?;
        for listed in git.tracked()? {
            let on_disk = tree.on_disk(&listed.path);
            // Where the system has no links, git writes one as a plain file.
            let is_plain_link = listed.kind == Object::Link && cfg!(windows);
            match on_disk {
                Some(entry) if !is_plain_link => _ = tree.entries.insert(listed.path, entry),
                None if !listed.is_sparse && listed.kind != Object::Submodule => {}
                _ => tree.add_committed(listed)?,
            }
        }
        for path in git.untracked()? {
            if let Some(entry) = tree.on_disk(&path).filter(|_| !is_personal(&path)) {
                tree.untracked.insert(path.clone());
                tree.entries.insert(path, entry);
            }
        }
        Ok(tree)
    }

    fn empty(git: &'g Git) -> Result<Self> {
        let (entries, unseen, untracked) = Default::default();
        Ok(Self { git, blobs: git.blobs()?, entries, unseen, untracked })
    }

    fn add_committed(&mut self, Listed { path, kind, id, .. }: Listed) -> Result<()> {
        let entry = match kind {
            Object::File => Entry::Blob(id),
            Object::Link => {
                Entry::Link(String::from_utf8_lossy(&self.blobs.read(&id, &path)?).into())
            }
            Object::Submodule => Entry::Submodule(id),
        };
        self.entries.insert(path, entry);
        Ok(())
    }

    fn on_disk(&self, path: &str) -> Option<Entry> {
        let full = self.git.root.join(path);
        match full.symlink_metadata() {
            Ok(it) if it.is_symlink() => {
                Some(Entry::Link(fs::read_link(full).ok()?.to_string_lossy().replace('\\', "/")))
            }
            Ok(it) if it.is_dir() => None,
            Err(error) if disk::is_missing(&error) => None,
            _ => Some(Entry::Disk(path.to_owned())),
        }
    }

    /// The files that a search of a checkout would find.
    pub fn files(&mut self) -> Result<Vec<File>> {
        let all = self.with_links_followed()?;
        let mut files = vec![File::without_text(".git", NoText::Repository { main: None })];
        for (path, entry) in all.iter().filter(|(path, _)| !is_skipped(path)) {
            if may_be_app(path) {
                files.extend(self.read(path, entry)?.filter(|it| is_sdk_app(&it.text)));
            } else if is_relevant(path) {
                files.extend(self.read(path, entry)?);
            }
        }
        let mut files: Vec<File> = files.into_iter().map(|it| it.found_in("")).collect();
        let mut known: HashSet<_> = files.iter().filter_map(|it| it.path.clone()).collect();
        for File { path, origin, layer, .. } in wanted(&files) {
            let path = path.unwrap_or_default();
            let inner = below(&all, &path).filter(|(path, _)| path.ends_with(".md"));
            for (path, entry) in all.get_key_value(&path).into_iter().chain(inner) {
                if known.insert(path.clone()) {
                    let file = self.read(path, entry)?;
                    files.extend(file.map(|it| File { origin: origin.clone(), layer, ..it }));
                }
            }
        }
        Ok(files)
    }

    fn read(&mut self, path: &str, entry: &Entry) -> Result<Option<File>> {
        Ok(match entry {
            Entry::Blob(id) => Some(File::from_bytes(path, &self.blobs.read(id, path)?)),
            Entry::Disk(real) => disk::read_found(&self.git.root.join(real)).map(|file| File {
                path: Some(path.to_owned()),
                name: None,
                ..file
            }),
            Entry::Link(place) | Entry::Submodule(place) => {
                self.unseen.insert(path.to_owned(), place.clone());
                None
            }
        })
    }

    /// Each file under every path that leads to it. The links that are left lead out of the tree.
    fn with_links_followed(&mut self) -> Result<BTreeMap<String, Entry>> {
        let mut all = BTreeMap::new();
        let own = self.entries.iter().map(|(path, entry)| (path.clone(), path, entry));
        let (mut waiting, mut linked): (Vec<_>, _) = (own.collect(), 0);
        while let Some((path, real, entry)) = waiting.pop() {
            let entry = match entry {
                Entry::Link(_) => match self.resolve(real) {
                    Ok(target)
                        if target.is_empty() || below(&self.entries, &target).next().is_some() =>
                    {
                        let leads_back = Path::new(real).starts_with(&target);
                        if !is_claudes(&path) || leads_back || is_skipped(&path) {
                            continue;
                        }
                        for (real, entry) in below(&self.entries, &target) {
                            let rest = real.strip_prefix(&target).unwrap_or_default();
                            waiting.push(([&path, rest].concat(), real, entry));
                            linked += 1 + path.len() / 100;
                        }
                        if linked > MOST_LINKED {
                            return Err(format!("{}: links lead to too many files", visible(real)));
                        }
                        continue;
                    }
                    Ok(target) => self.entries.get(&target).cloned().unwrap_or(Entry::Link(target)),
                    Err(place) => Entry::Link(place),
                },
                other => other.clone(),
            };
            if let Entry::Link(place) | Entry::Submodule(place) = &entry
                && is_claudes(&path)
                && !is_skipped(&path)
            {
                self.unseen.insert(path.clone(), place.clone());
            }
            all.insert(path, entry);
        }
        Ok(all)
    }

    /// The path without links in it, or else the place outside the tree to which it leads.
    fn resolve(&self, path: &str) -> Result<String> {
        let (mut done, mut left): (Vec<&str>, Vec<&str>) = (Vec::new(), path.rsplit('/').collect());
        let outside = |start: &str, left: &[&str]| {
            Err(left.iter().rev().fold(start.to_owned(), |path, step| path + "/" + step))
        };
        let mut hops = 0;
        while let Some(step) = left.pop() {
            match step {
                "" | "." => continue,
                ".." if done.pop().is_some() => continue,
                ".." => return outside(step, &left),
                _ => done.push(step),
            }
            match self.entries.get(&done.join("/")) {
                Some(Entry::Link(target)) if hops < MOST_HOPS && !Path::new(target).has_root() => {
                    hops += 1;
                    done.pop();
                    left.extend(target.rsplit('/'));
                }
                Some(Entry::Link(place) | Entry::Submodule(place)) => return outside(place, &left),
                _ => {}
            }
        }
        Ok(done.join("/"))
    }
}

fn below<'e>(
    entries: &'e BTreeMap<String, Entry>,
    folder: &str,
) -> impl Iterator<Item = (&'e String, &'e Entry)> + use<'e> {
    // `0` follows `/`.
    entries.range(format!("{folder}/")..format!("{folder}0"))
}

fn is_skipped(path: &str) -> bool {
    path.match_indices('/').filter_map(|(at, _)| path.get(..at)).any(is_skipped_folder)
}

/// Whether a folder at this path may hold Claude Code's files.
fn is_claudes(path: &str) -> bool {
    path.split('/').any(|it| it.starts_with(".claude") || it == "hooks" || PARTS.contains(&it))
}

/// Claude Code has git ignore it, but in a place that another machine may lack.
fn is_personal(path: &str) -> bool {
    Path::new(path).ends_with("settings.local.json")
}
