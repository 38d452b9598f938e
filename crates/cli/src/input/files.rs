//! The files that the command line stands for.

use super::apps::Apps;
use super::discover::{self, Home};
use super::{disk, search};
use crate::Result;
use crate::args::{ClaudeFlags, Options};
use rulescope_core::scenario::Layer;
use rulescope_project::{File, Origin, may_be_app, wanted};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

pub fn gather(paths: &[PathBuf], options: &Options, apps: Apps) -> Result<Vec<File>> {
    let home = Home::find();
    let mut files = match paths {
        [] => discover::everything(&home, apps)?,
        _ if options.with_project => with_project(paths, &home, apps)?,
        _ => named(paths, &home, apps)?,
    };
    add_wanted(&mut files)?;
    Ok(files)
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
pub fn add_flags(flags: &ClaudeFlags, files: &mut Vec<File>) -> Result<()> {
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
