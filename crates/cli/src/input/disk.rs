//! Reads files.

use crate::Result;
use crate::terminal::visible;
use rulescope_core::limits::Limit;
use rulescope_project::transcript::{HEAD_BYTES, refuse_as_configuration};
use rulescope_project::{File, NoText};
use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

pub fn failure(path: &Path, cause: impl Display) -> String {
    format!("{}: {cause}", visible(&path.to_string_lossy()))
}

pub fn read(path: &Path) -> Result<File> {
    let file = fs::File::open(path).map_err(|error| failure(path, error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_from(path, file, usize::try_from(size).unwrap_or(usize::MAX))
}

pub fn read_standard_input() -> Result<File> {
    let file = read_from(Path::new("<stdin>"), io::stdin().lock(), 0)?;
    Ok(File { name: file.path, path: None, ..file })
}

fn read_from(path: &Path, source: impl Read, size: usize) -> Result<File> {
    let within_limit = |size| Limit::FileBytes.check(size).map_err(|error| failure(path, error));
    // Of a file that is past the limit, enough to say so if it is a transcript.
    let most = if within_limit(size).is_ok() { Limit::FileBytes.max() + 1 } else { HEAD_BYTES };
    let mut bytes = Vec::with_capacity(most.min(size + 1));
    source.take(most as u64).read_to_end(&mut bytes).map_err(|error| failure(path, error))?;
    if let Err(refusal) = within_limit(size.max(bytes.len())) {
        refuse_as_configuration(&bytes).map_err(|error| failure(path, error))?;
        return Err(refusal);
    }
    Ok(File { name: in_home(path), ..File::from_bytes(&name(path), &bytes) })
}

/// A report is for other people, and the home's path has the user's name in it.
pub fn in_home(path: &Path) -> Option<String> {
    let home = std::env::home_dir().filter(|it| it.parent().is_some())?;
    Some(name(&Path::new("~").join(path.strip_prefix(home).ok()?)))
}

/// A path without its `.` steps.
pub fn name(path: &Path) -> String {
    let steps = path.components().filter(|step| *step != Component::CurDir);
    steps.collect::<PathBuf>().to_string_lossy().into_owned()
}

/// The same for a file that may turn out to be unrelated, so that trouble counts only if it is used.
pub fn read_found(path: &Path) -> Option<File> {
    let no_text = |it| File { name: in_home(path), ..File::without_text(&name(path), it) };
    let read = |size: u64| {
        // Enough to find out that a file is past the limit.
        let most = Limit::FileBytes.max() as u64 + 4;
        let mut bytes = Vec::with_capacity(most.min(size + 1) as usize);
        fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(File { name: in_home(path), ..File::from_bytes(&name(path), &bytes) })
    };
    match fs::metadata(path).and_then(|it| it.is_file().then(|| read(it.len())).transpose()) {
        Ok(file) => file,
        Err(_) if is_broken_link(path) => Some(no_text(NoText::BrokenLink)),
        Err(error) if is_missing(&error) => None,
        Err(error) => Some(no_text(NoText::Unreadable(error.to_string()))),
    }
}

/// Whether it, or the folder that it is in, is a link to nothing.
fn is_broken_link(path: &Path) -> bool {
    path.ancestors().take(2).any(|it| it.is_symlink() && !it.exists())
}

pub fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}
