//! The paths by which output names files.

use super::disk;
use super::repository::{Repository, real};
use rulescope_project::{Document, Origin, Project};
use std::path::{Component, Path, PathBuf};

/// A folder that paths are relative to.
pub struct Base {
    current: PathBuf,
    folder: PathBuf,
}

impl Base {
    pub fn current() -> Self {
        Self::new("")
    }

    /// The first folder that was searched, or else the current one.
    pub fn of(project: &Project) -> Self {
        let root = project.documents().find_map(|document| match &document.file.origin {
            Origin::Found { root } if document.in_use => Some(root.as_str()),
            _ => None,
        });
        Self::new(root.unwrap_or_default())
    }

    fn new(folder: &str) -> Self {
        let current = std::env::current_dir().unwrap_or_default();
        Self { folder: normalised(&current.join(folder)), current }
    }

    /// What to call the folder, unless it is the current one.
    pub fn title(&self) -> Option<String> {
        let inner = self.folder.strip_prefix(&self.current).ok().map(disk::name);
        let name = inner.or_else(|| disk::in_home(&self.folder));
        Some(name.unwrap_or_else(|| disk::name(&self.folder))).filter(|it| !it.is_empty())
    }

    /// A file from far away, such as the user's own settings, keeps its name.
    pub fn name(&self, document: &Document) -> String {
        let relative = |path: &Path| {
            let whole = normalised(&self.current.join(path));
            let reach = if path.is_relative() { usize::MAX } else { 1 };
            self.folder.ancestors().take(reach).enumerate().find_map(|(steps, above)| {
                Some("../".repeat(steps) + &disk::name(whole.strip_prefix(above).ok()?))
            })
        };
        let name = document.file.path.as_deref().and_then(|path| relative(Path::new(path)));
        name.unwrap_or_else(|| document.name.clone())
    }
}

fn normalised(path: &Path) -> PathBuf {
    let mut steps = PathBuf::new();
    for step in path.components() {
        if step != Component::ParentDir || !steps.pop() {
            steps.push(step);
        }
    }
    steps
}

/// The path from the root of the repository, which is how GitHub knows a file. The current
/// folder's repository comes first, since the file's own may be a submodule.
pub fn in_repository(path: &str) -> Option<String> {
    let (file, here) = (real(Path::new(path))?, Path::new("."));
    let roots = [here, &file].into_iter().filter_map(Repository::around).map(|it| it.root);
    let inner = roots.chain(real(here)).find_map(|root| file.strip_prefix(root).ok())?;
    Some(disk::name(inner).replace(std::path::MAIN_SEPARATOR, "/"))
}

/// The same, or else the whole path.
pub fn for_scanning(path: &str) -> String {
    let whole = || Some(disk::name(&real(Path::new(path))?));
    in_repository(path).or_else(whole).unwrap_or_else(|| path.to_owned())
}
