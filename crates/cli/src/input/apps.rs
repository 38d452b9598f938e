//! Finds Agent SDK apps among a folder's source files.

use super::disk;
use rulescope_project::{File, is_sdk_app, may_be_app};
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

/// Up to this many source files are always all read.
const FEW: usize = 200;
const PACKAGES: [&str; 4] =
    ["claude-agent-sdk", "claude_agent_sdk", "claude-code-sdk", "@anthropic-ai/claude-code"];

/// Which apps must be found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Apps {
    All,
    /// Beside a project they are only counted, which is not worth reading a large repository for.
    Likely,
}

/// The source files in one folder.
pub struct Sources {
    pub folder: PathBuf,
    pub names: Vec<OsString>,
}

/// Whether a file of this name lists a package's dependencies.
pub fn is_manifest(name: &str) -> bool {
    matches!(name, "package.json" | "deno.json" | "pyproject.toml" | "Pipfile" | "setup.cfg")
        || (name.starts_with("requirements") && name.ends_with(".txt"))
}

impl Apps {
    /// `others` are the other files that were found in `root`.
    pub fn among(self, sources: Vec<Sources>, others: &[PathBuf], root: &Path) -> Vec<File> {
        let own = [".claude/settings.json", ".claude/settings.local.json", ".mcp.json"];
        let reads_all = self == Self::All
            || sources.iter().map(|it| it.names.len()).sum::<usize>() <= FEW
            || !own.iter().any(|it| others.contains(&root.join(it)));
        let users = if reads_all { HashSet::new() } else { users_of_the_sdk(others) };
        let mut paths = Vec::new();
        for Sources { folder, mut names } in sources {
            let inner = folder.strip_prefix(root).unwrap_or(&folder);
            if !(reads_all || is_telling(inner) || folder.ancestors().any(|it| users.contains(it)))
            {
                names.retain(|name| is_telling(Path::new(name)));
            }
            names.retain(|name| may_be_app(&inner.join(name).to_string_lossy()));
            paths.extend(names.iter().map(|name| folder.join(name)));
        }
        let mut apps = read_apps(&paths);
        apps.sort_by(|one, other| one.path.cmp(&other.path));
        apps
    }
}

fn is_telling(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    ["claude", "agent"]
        .iter()
        .any(|word| bytes.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes())))
}

/// The folders of the packages that depend on it.
fn users_of_the_sdk(paths: &[PathBuf]) -> HashSet<&Path> {
    let manifests = paths
        .iter()
        .filter(|it| it.file_name().is_some_and(|it| is_manifest(&it.to_string_lossy())));
    let names_it = |text: String| PACKAGES.iter().any(|package| text.contains(package));
    manifests.filter(|it| start_of(it).is_some_and(names_it)).filter_map(|it| it.parent()).collect()
}

/// A large repository has many thousands of source files, so several threads read them.
fn read_apps(paths: &[PathBuf]) -> Vec<File> {
    let search = |paths: &[PathBuf]| -> Vec<File> {
        let apps = paths.iter().filter(|it| start_of(it).is_some_and(|text| is_sdk_app(&text)));
        apps.filter_map(|it| disk::read_found(it)).collect()
    };
    if paths.len() <= FEW {
        return search(paths);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let shares = paths.chunks(paths.len().div_ceil(threads).max(FEW));
        let running: Vec<_> = shares.map(|share| scope.spawn(move || search(share))).collect();
        running
            .into_iter()
            .flat_map(|it| it.join().unwrap_or_else(|it| resume_unwind(it)))
            .collect()
    })
}

fn start_of(path: &Path) -> Option<String> {
    // What is longer was not written by hand.
    const MOST_BYTES: u64 = 1 << 20;
    let (file, mut text) =
        (path.is_file().then(|| fs::File::open(path))?, String::with_capacity(1 << 15));
    file.and_then(|it| it.take(MOST_BYTES).read_to_string(&mut text)).ok().map(|_| text)
}
