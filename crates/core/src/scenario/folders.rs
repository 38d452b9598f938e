//! The two folders that paths are anchored at.

use serde::{Deserialize, Serialize};

/// Absolute paths, with forward slashes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Folders {
    pub home: String,
    pub project: String,
}

impl Default for Folders {
    fn default() -> Self {
        Self { home: "/home/me".to_owned(), project: "/home/me/project".to_owned() }
    }
}

impl Folders {
    /// The absolute form of `path` as seen from `folder`, with `~`, `.` and `..` worked out.
    ///
    /// ```
    /// let folders = rulescope_core::scenario::Folders::default();
    /// assert_eq!(folders.resolve(&folders.project, "src/../.env"), "/home/me/project/.env");
    /// assert_eq!(folders.resolve("/srv", "~/.ssh/"), "/home/me/.ssh");
    /// ```
    pub fn resolve(&self, folder: &str, path: &str) -> String {
        let (start, rest) = match path.strip_prefix('~') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => (self.home.as_str(), rest),
            _ if path.starts_with('/') => ("", path),
            _ => (folder, path),
        };
        let mut resolved = String::with_capacity(start.len() + rest.len() + 1);
        for name in start.split('/').chain(rest.split('/')) {
            match name {
                "" | "." => {}
                ".." => resolved.truncate(resolved.rfind('/').unwrap_or(0)),
                _ => resolved.extend(["/", name]),
            }
        }
        if resolved.is_empty() { "/".to_owned() } else { resolved }
    }

    /// What is left of an absolute `path` below `folder`. It is empty for the folder itself.
    pub fn below<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
        let rest = path.strip_prefix(folder.trim_end_matches('/'))?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }
}
