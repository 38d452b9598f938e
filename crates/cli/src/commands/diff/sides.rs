//! From the command line to the project before the change, and after it.

use super::git::Git;
use super::tree::Tree;
use crate::Result;
use crate::args::Options;
use crate::input;
use crate::terminal::visible;
use rulescope_analysis::compare::Doubt;
use rulescope_project::Project;
use std::path::Path;

pub struct Sides {
    pub before: Project,
    pub after: Project,
    /// Changes to files that cannot be read from git.
    pub doubts: Vec<Doubt>,
    pub notices: Vec<String>,
}

pub fn read(before: &Path, after: Option<&Path>, options: &Options) -> Result<Sides> {
    if before == Path::new("-") && after == Some(before) {
        return Err("standard input can stand for only one side".to_owned());
    }
    let names = || [before].into_iter().chain(after);
    let git = match names().any(|name| as_revision(name).is_some()) {
        true => Git::here(),
        false => Err(String::new()),
    };
    let commit = |name| git.as_ref().ok()?.commit(as_revision(name)?);
    let is_path = |name: &&Path| as_revision(name).is_none() || name.symlink_metadata().is_ok();
    if let Some(name) = names().filter(is_path).find(|name| commit(name).is_some()) {
        let name = shown(name);
        return Err(format!(
            "`{name}` is both a path and a revision. Write `./{name}` for the path, or `{name}~0` for the revision"
        ));
    }
    match (names().find(is_path), names().find(|name| !is_path(name)), after) {
        (Some(_), None, Some(after)) => {
            let read = |path: &Path| input::read(&[path.to_owned()], options);
            let (doubts, notices) = Default::default();
            Ok(Sides { before: read(before)?, after: read(after)?, doubts, notices })
        }
        (Some(path), None, None) => {
            Err(format!("`{}` is a path, so give a second one to compare it with", shown(path)))
        }
        (Some(path), Some(revision), _) if commit(revision).is_some() => Err(format!(
            "`{}` is a path and `{}` a revision. Give the revision alone to compare it with the work tree",
            shown(path),
            shown(revision)
        )),
        (Some(_), Some(other), _) => Err(format!("{}: there is no such path", shown(other))),
        (None, ..) => {
            let git = git.map_err(|cause| {
                format!("`{}` is no path, and revisions need a repository ({cause})", shown(before))
            })?;
            let (before, after) = commits(&git, &before.to_string_lossy(), after)?;
            of_revisions(&git, &before, after.as_deref(), options)
        }
    }
}

/// `None` for a name that can only be a path.
fn as_revision(name: &Path) -> Option<&str> {
    let is_path = |text: &str| text.is_empty() || text.starts_with(['-', '.']) || name.has_root();
    name.to_str().filter(|text| !is_path(text))
}

fn shown(name: &Path) -> String {
    visible(&name.to_string_lossy()).into_owned()
}

/// The second is `None` for the work tree. `A...B` starts where the two parted.
fn commits(git: &Git, first: &str, second: Option<&Path>) -> Result<(String, Option<String>)> {
    let failure = |cause: String| match git.is_shallow() {
        true => format!(
            "{cause}. The clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
        ),
        false => cause,
    };
    let commit = |name: &str| {
        let unknown =
            || format!("`{}` is neither a path nor a revision that git knows", visible(name));
        git.commit(name).ok_or_else(|| failure(unknown()))
    };
    let range = |dots| first.split_once(dots).filter(|_| second.is_none());
    let second = second.map(Path::to_string_lossy).unwrap_or_default();
    let (from, to) = range("...").or(range("..")).unwrap_or((first, &second));
    let (mut before, after) = (commit(from)?, (!to.is_empty()).then(|| commit(to)).transpose()?);
    if range("...").is_some() {
        let end = after.clone().map_or_else(|| commit("HEAD"), Ok)?;
        let unrelated =
            || format!("the two sides of `{}` have no commit in common", visible(first));
        before = git.merge_base(&before, &end).ok_or_else(|| failure(unrelated()))?;
    }
    Ok((before, after))
}

fn of_revisions(git: &Git, before: &str, after: Option<&str>, options: &Options) -> Result<Sides> {
    let mut old = Tree::of_commit(git, before)?;
    let mut new = after.map_or_else(|| Tree::of_work_tree(git), |it| Tree::of_commit(git, it))?;
    let project = |tree: &mut Tree<'_>, name: &str| {
        let in_side = |causes: String| {
            causes.lines().map(|cause| format!("{name} the change: {cause}\n")).collect::<String>()
        };
        input::from_files(tree.files()?, &git.root, options).map_err(in_side)
    };
    let (before, after) = (project(&mut old, "before")?, project(&mut new, "after")?);

    let is_changed = |path: &&String| old.unseen.get(*path) != new.unseen.get(*path);
    let only_old = old.unseen.keys().filter(|path| !new.unseen.contains_key(*path));
    let changed = new.unseen.keys().chain(only_old).filter(is_changed);
    let unseen = new.unseen.keys().filter(|path| !is_changed(path)).map(|path| {
        format!(
            "{}: not compared, since it leads out of the repository's own files.",
            visible(path)
        )
    });
    let untracked = after.documents().filter(|it| it.in_use && new.untracked.contains(&it.name));
    let untracked =
        untracked.map(|it| format!("{}: not tracked, and counted as new.", visible(&it.name)));
    let (doubts, notices) =
        (changed.cloned().map(Doubt::Unread).collect(), unseen.chain(untracked).collect());
    Ok(Sides { before, after, doubts, notices })
}
