//! From the command line to a project.

mod apps;
mod discover;
pub mod disk;
pub mod paths;
mod repository;
mod search;

use crate::Result;
use crate::args::{ClaudeFlags, Options, Sources};
use crate::terminal::{self, counted, plain, words};
use apps::Apps;
use discover::Home;
use rulescope_analysis::mask::Mask;
use rulescope_core::Scenario;
use rulescope_core::scenario::{Layer, Place, Setting};
use rulescope_core::words::Message;
use rulescope_project::{
    Document, File, Kind, Location, Origin, PROJECT_PATH, Project, Request, may_be_app, wanted,
};
use std::collections::{BTreeMap, BTreeSet, HashSet};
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
    pub fn of(Sources { paths, options }: &Sources) -> Result<Self> {
        Self::at(paths, options)
    }

    pub fn at(paths: &[PathBuf], options: &Options) -> Result<Self> {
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

    pub fn is_one_scenario(&self) -> bool {
        self.project.documents().map(Document::kind).eq([Kind::Scenario])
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
            let (text, key) = (self.words(&question.text), plain(&question.key));
            format!("{text} Assumed: {chosen}. Say with `--answer {key}=…`.")
        });
        let not_read = self.not_read(|option| format!("`{}`", plain(option)));
        self.project.notices().map(|it| self.words(it)).chain(open).chain(not_read).collect()
    }

    /// The same, and then each file's own.
    pub fn all_notices(&self) -> Vec<String> {
        let of_files = self.files().flat_map(|document| {
            let name = plain(&document.name);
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
    let home = Home::find();
    let mut files = match paths {
        [] => discover::everything(&home, apps)?,
        _ if options.with_project => with_project(paths, &home, apps)?,
        _ => named(paths, &home, apps)?,
    };
    add_wanted(&mut files)?;
    from_files(files, &discover::start(paths), options)
}

/// `~/.claude`, or `CLAUDE_CONFIG_DIR`.
pub fn config_folder() -> Option<PathBuf> {
    Home::find().config
}

/// The real path of the folder in which a session on these paths starts.
pub fn start_folder(paths: &[PathBuf]) -> PathBuf {
    let start = discover::start(paths);
    repository::real(&start).unwrap_or(start)
}

/// The project that these files make, for a session that starts in this folder.
pub fn from_files(mut files: Vec<File>, start: &Path, options: &Options) -> Result<Project> {
    add_flags(&options.claude, &mut files)?;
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
    // A nested project may have an entry of its own.
    let nested = Path::new(project.start());
    let own_key = (project.start() != disk::name(start) && nested.is_dir()).then(|| key(nested));
    if let Some(value) = own_key.filter(|it| *it != first_key) {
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
        Some(format!("{}: {}", plain(&document.name), words(&error)))
    });
    let errors: Vec<String> = errors.collect();
    if errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
}

/// The files at these paths.
fn named(paths: &[PathBuf], home: &Home, apps: Apps) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for path in paths {
        if path == Path::new("-") {
            files.push(disk::read_standard_input()?);
        } else if path.is_dir() {
            files.extend(search::project(path, usize::MAX, apps)?);
        } else {
            files.push(disk::read(path)?);
        }
    }
    Ok(files.into_iter().map(|file| home.marking_own(file)).collect())
}

/// The paths by the folder of their project. Standard input counts as the current folder's.
pub fn by_project(paths: &[PathBuf]) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let mut projects: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for path in paths {
        projects.entry(discover::project_of(path)).or_default().push(path.clone());
    }
    projects
}

/// The files at these paths, with the rest of the project that they belong to.
fn with_project(paths: &[PathBuf], home: &Home, apps: Apps) -> Result<Vec<File>> {
    let mut projects = by_project(paths).into_keys();
    let project = projects.next().unwrap_or_else(|| ".".into());
    if let Some(other) = projects.next() {
        let cause = "with `--with-project`, only `check` takes the files of a second project";
        return Err(disk::failure(&other, cause));
    }
    let mut files = discover::project(&project, apps)?;
    let single: Vec<PathBuf> = paths.iter().filter(|path| !path.is_dir()).cloned().collect();
    for file in named(&single, home, apps)? {
        // A workflow or an app is read only if it is named.
        let is_run =
            file.path.as_deref().is_some_and(|it| may_be_app(it) || it.contains(".github"));
        files.retain(|found| !is_run || found.path != file.path);
        if files.iter().all(|found| found.path != file.path) {
            files.push(file);
        }
    }
    Ok(files)
}

/// Adds the files that plugins name. Of a manifest that is named alone, only that is read.
fn add_wanted(files: &mut Vec<File>) -> Result<()> {
    let mut known: HashSet<_> = files.iter().map(|file| file.path.clone()).collect();
    for File { path, origin, layer, .. } in wanted(files) {
        if let Some(path) = path.filter(|_| origin != Origin::Named) {
            let found = search::wanted(Path::new(&path))?.into_iter();
            let new = found.filter(|file| known.insert(file.path.clone()));
            files.extend(new.map(|file| File { origin: origin.clone(), layer, ..file }));
        }
    }
    Ok(())
}

/// Adds the flags as a file of their own, and the files that they name.
fn add_flags(flags: &ClaudeFlags, files: &mut Vec<File>) -> Result<()> {
    let (inline, paths): (Vec<String>, Vec<String>) =
        flags.mcp_config.iter().cloned().partition(|it| it.trim_start().starts_with('{'));
    for path in paths {
        files.push(disk::read(Path::new(&path))?.in_layer(Layer::Cli));
    }
    let mut command = Vec::new();
    for (flag, values) in [
        ("--allowedTools", flags.allowed_tools.as_slice()),
        ("--disallowedTools", &flags.disallowed_tools),
        ("--permission-mode", flags.permission_mode.as_slice()),
        ("--mcp-config", &inline),
    ] {
        command.extend((!values.is_empty()).then(|| flag.to_owned()));
        command.extend_from_slice(values);
    }
    files.extend((!command.is_empty()).then(|| File::flags(&command)));
    Ok(())
}
