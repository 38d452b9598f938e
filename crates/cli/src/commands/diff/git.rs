//! Asks `git` for revisions and files. It only reads, and runs no hook or filter.

use crate::Result;
use crate::terminal::visible;
use rulescope_core::limits::Limit;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Git {
    /// The top folder of the work tree.
    pub root: PathBuf,
}

/// One line of a listing.
pub struct Listed {
    /// From the top folder, with forward slashes.
    pub path: String,
    pub kind: Object,
    pub id: String,
    /// A sparse checkout leaves it out of the work tree.
    pub is_sparse: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Object {
    File,
    Link,
    Submodule,
}

impl Git {
    /// The repository that the current folder is in.
    pub fn here() -> Result<Self> {
        let root = Self { root: ".".into() }.run(&["rev-parse", "--show-toplevel"])?;
        Ok(Self { root: root.trim_end_matches(['\r', '\n']).into() })
    }

    /// The id of the commit that a revision names.
    pub fn commit(&self, revision: &str) -> Option<String> {
        let commit = format!("{revision}^{{commit}}");
        let id =
            self.run(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).ok()?;
        Some(id.trim().to_owned()).filter(|id| id.bytes().all(|it| it.is_ascii_hexdigit()))
    }

    pub fn merge_base(&self, one: &str, other: &str) -> Option<String> {
        self.run(&["merge-base", one, other]).ok().map(|id| id.trim().to_owned())
    }

    pub fn is_shallow(&self) -> bool {
        self.run(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it.trim() == "true")
    }

    pub fn files_of(&self, commit: &str) -> Result<Vec<Listed>> {
        let listing = self.run(&["ls-tree", "-r", "-z", "--full-tree", commit])?;
        let lines = listing.split('\0').filter_map(|line| {
            let (fields, path) = line.split_once('\t')?;
            let [mode, _, id] = *fields.split(' ').collect::<Vec<_>>() else { return None };
            Some(Listed::new(path, mode, id, false))
        });
        Ok(lines.collect())
    }

    pub fn tracked(&self) -> Result<Vec<Listed>> {
        let listing = self.run(&["ls-files", "-z", "-t", "--stage"])?;
        let lines = listing.split('\0').filter_map(|line| {
            let (fields, path) = line.split_once('\t')?;
            let [tag, mode, id, _] = *fields.split(' ').collect::<Vec<_>>() else { return None };
            Some(Listed::new(path, mode, id, tag == "S"))
        });
        Ok(lines.collect())
    }

    /// The files that are neither tracked nor ignored.
    pub fn untracked(&self) -> Result<Vec<String>> {
        let listing = self.run(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        Ok(listing.split_terminator('\0').map(|it| it.trim_end_matches('/').to_owned()).collect())
    }

    pub fn blobs(&self) -> Result<Blobs> {
        let mut command = self.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(cannot_run)?;
        let answers = BufReader::new(child.stdout.take().ok_or("git gave no output")?);
        Ok(Blobs { child, answers })
    }

    fn run(&self, args: &[&str]) -> Result<String> {
        let output = self.command(args).output().map_err(cannot_run)?;
        let said = String::from_utf8_lossy(&output.stderr);
        let cause = said.lines().next().unwrap_or_default().trim_start_matches("fatal: ");
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            false => Err(format!("git says: {}", visible(cause))),
        }
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        // Listing files would otherwise start the monitor that the repository's config names.
        command.arg("-C").arg(&self.root).args(["-c", "core.fsmonitor=false"]).args(args);
        command.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("LC_ALL", "C")]);
        command
    }
}

fn cannot_run(error: io::Error) -> String {
    format!("`git` cannot be run: {error}")
}

impl Listed {
    fn new(path: &str, mode: &str, id: &str, is_sparse: bool) -> Self {
        let kind = match mode {
            "120000" => Object::Link,
            "160000" => Object::Submodule,
            _ => Object::File,
        };
        Self { path: path.to_owned(), kind, id: id.to_owned(), is_sparse }
    }
}

/// The contents of files as they were committed, through one process.
pub struct Blobs {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Blobs {
    /// Of a file that is past the limit, it gives enough to find that out.
    pub fn read(&mut self, id: &str, path: &str) -> Result<Vec<u8>> {
        self.ask(id).ok_or_else(|| {
            let cause = "git does not have this file's text. In a partial clone, fetch it first";
            format!("{}: {cause}, as `git diff REVISION` does", visible(path))
        })
    }

    fn ask(&mut self, id: &str) -> Option<Vec<u8>> {
        self.child.stdin.as_mut()?.write_all(format!("{id}\n").as_bytes()).ok()?;
        let (mut header, mut bytes) = (String::new(), Vec::new());
        self.answers.read_line(&mut header).ok()?;
        let size: u64 = header.trim_end().rsplit(' ').next()?.parse().ok()?;
        let kept = size.min(Limit::FileBytes.max() as u64 + 4);
        self.answers.by_ref().take(kept).read_to_end(&mut bytes).ok()?;
        // A line feed follows each text.
        let rest = size - kept + 1;
        let skipped = io::copy(&mut self.answers.by_ref().take(rest), &mut io::sink()).ok()?;
        (skipped == rest).then_some(bytes)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}
