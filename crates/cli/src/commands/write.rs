//! Writes changed files back, each in one step.

use crate::Result;
use crate::input::disk::failure;
use atomic_write_file::AtomicWriteFile;
use rulescope_project::{Change, ChangedFile, File, Origin, Project};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// No file is replaced until all of them are ready.
pub fn all(as_read: &Project, changed: &[ChangedFile]) -> Result<()> {
    let mut ready = Vec::new();
    for ChangedFile { id, name, file, change, .. } in changed {
        let old = as_read.document(*id).map(|document| &document.file);
        let staged = match (file.path.as_deref(), old) {
            (Some(path), _) if *change == Change::New => stage_new(Path::new(path), file),
            (None, _) | (_, None) => Err(io::Error::other("this is not a file")),
            _ if matches!(file.origin, Origin::Installed { .. }) => {
                Err(io::Error::other("it belongs to an installed plugin, so name your own files"))
            }
            (Some(path), Some(old)) => stage(Path::new(path), old, file),
        };
        let refusal = |error| failure(Path::new(name), format!("{error}. Nothing was written."));
        ready.push(staged.map_err(refusal)?);
    }
    for (draft, target) in ready {
        draft.commit().map_err(|error| failure(&target, error))?;
    }
    Ok(())
}

/// The draft is made beside the real file, so that a link to that stays a link. On Linux it has no
/// name until it takes the file's place, so a command that is killed leaves no copy behind.
fn stage(path: &Path, old: &File, new: &File) -> io::Result<(AtomicWriteFile, PathBuf)> {
    let target = path.canonicalize()?;
    if fs::metadata(&target)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut draft = AtomicWriteFile::open(&target)?;
    draft.write_all(&new.to_bytes())?;
    if fs::read(&target)? != old.to_bytes() {
        return Err(io::Error::other("it changed after it was read"));
    }
    Ok((draft, target))
}

fn stage_new(path: &Path, new: &File) -> io::Result<(AtomicWriteFile, PathBuf)> {
    if path.symlink_metadata().is_ok() {
        return Err(io::Error::other("it was not among the files that were read, so name it too"));
    } else if path.starts_with("~") {
        return Err(io::Error::other("it is not among the files that were read"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut draft = AtomicWriteFile::open(path)?;
    draft.write_all(&new.to_bytes())?;
    Ok((draft, path.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_after_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        fs::write(&path, "theirs").unwrap();
        let error = stage(&path, &File::pasted("as read"), &File::pasted("ours")).unwrap_err();
        assert_eq!(error.to_string(), "it changed after it was read");
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_draft_is_not_in_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        fs::write(&path, "old").unwrap();
        let (draft, _) = stage(&path, &File::pasted("old"), &File::pasted("new")).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        draft.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
