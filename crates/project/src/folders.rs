//! The home and the project folder, at which paths are anchored.

use crate::document::Document;
use crate::paths;
use crate::project::Project;
use rulescope_core::scenario::Folders;

impl Project {
    /// Says where the user's home and the imported folder really are. Both paths are absolute.
    pub fn set_on_disk(&mut self, home: &str, folder: &str) {
        self.on_disk = Some(Folders { home: absolute(home), project: absolute(folder) });
        self.changed();
    }

    /// The same files in the place of another checkout, so that only the files differ.
    #[must_use]
    pub fn in_folders_of(&self, other: &Self) -> Self {
        let mut moved =
            Self { on_disk: Some(other.root_folders().unwrap_or_default()), ..self.clone() };
        moved.changed();
        moved
    }

    /// Those of the chosen set-up. A scenario file on its own means the same on every machine.
    pub(crate) fn folders(&self) -> Folders {
        let is_real = self.root.is_some() || self.in_use().any(Document::is_configuration);
        let mut folders = self.root_folders().filter(|_| is_real).unwrap_or_default();
        if let Some(nested) = self.nested_start().filter(|_| folders != Folders::default()) {
            folders.project = folders.resolve(&folders.project, nested);
        }
        folders
    }

    /// Where Claude Code starts, if that is a folder within the imported one.
    fn nested_start(&self) -> Option<&str> {
        let nested = paths::below(self.start(), self.root.as_deref()?);
        nested.filter(|it| !it.is_empty() && !it.ends_with(".json"))
    }

    /// As the caller says, or else as `~/.claude.json` does.
    fn root_folders(&self) -> Option<Folders> {
        self.on_disk.clone().or_else(|| {
            let key = self.in_use().find_map(|it| it.content.switches.project_key.as_deref())?;
            let key = absolute(key);
            // A nested project may have an entry of its own.
            let root = self.nested_start().and_then(|it| key.strip_suffix(&format!("/{it}")));
            let project = root.unwrap_or(&key).to_owned();
            let home = paths::folders(&key).chain([&*key]).find(|it| paths::is_home(it));
            Some(Folders { home: home.map_or(Folders::default().home, str::to_owned), project })
        })
    }
}

fn absolute(path: &str) -> String {
    let path = paths::portable(paths::tidy(path));
    if path.is_empty() { "/".to_owned() } else { path }
}
