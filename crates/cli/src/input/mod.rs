//! From the command line to a project.

mod apps;
pub mod discover;
pub mod disk;
mod files;
pub mod paths;
pub mod repository;
mod search;

pub use files::by_project;

use crate::Result;
use crate::args::Options;
use crate::terminal::{self, counted, visible, words};
use apps::Apps;
use rulescope_analysis::mask::Mask;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Place, Setting};
use rulescope_core::words::Message;
use rulescope_project::{Document, File, Kind, Location, PROJECT_PATH, Project, Request};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Input {
    pub project: Project,
    /// Everything from the project goes through it on its way out.
    pub mask: Mask,
}

impl Options {
    pub fn mask<'s>(&self, scenarios: impl IntoIterator<Item = &'s Scenario>) -> Mask {
        if self.reveal { Mask::none() } else { Mask::over(scenarios, &BTreeSet::new()) }
    }
}

impl Input {
    pub fn read(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let apps = if options.set_up.is_some() { Apps::All } else { Apps::Likely };
        let project = read_with(paths, options, apps)?;
        Ok(Self { mask: options.mask([&**project.scenario()]), project })
    }

    pub fn scenario(&self) -> &Scenario {
        self.project.scenario()
    }

    pub fn files(&self) -> impl Iterator<Item = &Document> {
        self.project.documents().filter(|document| document.in_use)
    }

    /// The file of a place, and where in it.
    pub fn locate(&self, place: &Place) -> Option<(&Document, Location)> {
        let found = self.project.locate(place)?;
        Some((self.project.document(found.document)?, found))
    }

    pub fn words(&self, message: &Message) -> String {
        words(&self.mask.message(message))
    }

    pub fn say(&self, message: &Message) -> String {
        terminal::say(&self.mask.message(message))
    }

    /// What was assumed or left out in reading, about the files as a whole.
    pub fn notices(&self) -> Vec<String> {
        let open = self.project.questions().into_iter().filter(|question| !question.is_answered);
        let open = open.map(|question| {
            let chosen =
                question.choices.iter().find(|it| question.chosen.as_ref() == Some(&it.value));
            let chosen = chosen.map_or("none".to_owned(), |it| self.words(&it.label));
            let (text, key) = (self.words(&question.text), visible(&question.key));
            format!("{text} Assumed: {chosen}. Say with `--answer {key}=…`.")
        });
        let not_read = self.not_read(|option| format!("`{}`", visible(option)));
        self.project.notices().map(|it| self.words(it)).chain(open).chain(not_read).collect()
    }

    /// The same, and then each file's own.
    pub fn all_notices(&self) -> Vec<String> {
        let of_files = self.files().flat_map(|document| {
            let name = visible(&document.name);
            document.notices().iter().map(move |notice| format!("{name}: {}", self.words(notice)))
        });
        self.notices().into_iter().chain(of_files).collect()
    }

    /// `code` quotes an option for the format at hand.
    pub fn not_read(&self, code: fn(&str) -> String) -> impl Iterator<Item = String> {
        let nothing = self
            .files()
            .next()
            .is_none()
            .then(|| "No Claude Code configuration was found.".to_owned());
        let mut others =
            self.project.set_ups().iter().filter(|set_up| !set_up.is_chosen).peekable();
        let others =
            others.peek().map(|it| code(&format!("--set-up {}", it.name))).map(|example| {
                let others = counted(others.count(), "other set-up");
                let what =
                    if self.project.only_apps().is_empty() { "read" } else { "shown in full" };
                format!("Not {what}: {others} in the folder. Try {example}.")
            });
        nothing.into_iter().chain(others)
    }
}

/// With every set-up that the folders hold.
pub fn read(paths: &[PathBuf], options: &Options) -> Result<Project> {
    read_with(paths, options, Apps::All)
}

fn read_with(paths: &[PathBuf], options: &Options, apps: Apps) -> Result<Project> {
    from_files(files::gather(paths, options, apps)?, &discover::start(paths), options)
}

/// The project that these files make, for a session that starts in this folder.
pub fn from_files(mut files: Vec<File>, start: &Path, options: &Options) -> Result<Project> {
    files::add_flags(&options.claude, &mut files)?;
    let key = |start: &Path| discover::key(start).to_string_lossy().into_owned();
    let first_key = key(start);
    let mut project = Project::at(&first_key);
    if let Some((home, folder)) = std::env::home_dir().zip(repository::real(start)) {
        project.set_on_disk(&home.to_string_lossy(), &folder.to_string_lossy());
    }
    if options.claude_version.is_some() {
        project.overrule(Setting::Version(options.claude_version));
    }
    project = project.read(Request::Add(files));
    if let Some(wanted) = &options.set_up {
        project = project.read(Request::Choose(set_up(&project, wanted)?));
    }
    // A nested project may have an entry of its own in `~/.claude.json`.
    let nested = Path::new(project.start());
    if project.documents().any(|it| it.kind() == Kind::UserConfig)
        && project.start() != disk::name(start)
        && nested.is_dir()
        && let value = key(nested)
        && value != first_key
    {
        project = project.read(Request::Answer { key: PROJECT_PATH.to_owned(), value });
    }
    for (key, value) in options.answer.iter().cloned() {
        project = project.read(Request::Answer { key, value });
    }
    refuse_unreadable(&project, options)?;
    if let Some(name) = &options.run_as {
        // A skill's slash may be left out, since some shells take it for a path.
        let names = [name.clone(), format!("/{name}")];
        let known = names.into_iter().find(|it| project.scenario().subagent(it).is_some());
        project.overrule(Setting::RunAs(known.or(Some(name.clone()))));
        project.scenario().validate().map_err(|error| error.to_string())?;
    }
    Ok(project)
}

fn set_up(project: &Project, wanted: &str) -> Result<String> {
    let ids = || project.set_ups().iter().map(|set_up| set_up.id.as_str());
    let matching = ids().filter(|id| Path::new(id).ends_with(wanted.trim_start_matches("./")));
    matching.min_by_key(|id| id.len()).map(str::to_owned).ok_or_else(|| {
        let known = ids().chain(ids().next().is_none().then_some("no others"));
        format!(
            "there is no set-up `{wanted}`. The folder has: {}",
            known.collect::<Vec<_>>().join(", ")
        )
    })
}

pub fn refuse_unreadable(project: &Project, options: &Options) -> Result<()> {
    let errors = project.documents().filter_map(|document| {
        let error = document.error().map(|error| options.mask([]).message(error))?;
        Some(format!("{}: {}", visible(&document.name), words(&error)))
    });
    let errors: Vec<String> = errors.collect();
    if errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
}
