//! Finds transcripts, and streams them through the reader.

use crate::Result;
use crate::input::discover::{self, Home};
use crate::input::disk::{failure, is_missing};
use crate::input::repository::real;
use rulescope_analysis::replay::History;
use rulescope_project::transcript::{
    HEAD_BYTES, Reader, is_folder_of, is_transcript_path, recognise,
};
use std::fs;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Whether a path that should be a project's is a transcript, or a folder of them.
pub fn is_one(path: &Path) -> bool {
    let is_named_so = |entry: fs::DirEntry| is_transcript_path(&entry.path().to_string_lossy());
    match fs::read_dir(path) {
        Ok(entries) => !path.join(".claude").exists() && entries.flatten().any(is_named_so),
        Err(_) => {
            let head =
                path.is_file().then(|| fs::File::open(path).and_then(|mut it| head(&mut it)));
            head.and_then(|it| recognise(&it.ok()?)).is_some()
        }
    }
}

fn head(source: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
}

/// The folders in which Claude Code keeps the project's sessions.
pub fn own(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    const REMEDY: &str = "Name some with `--transcripts PATH`.";
    let config =
        Home::find().config.ok_or(format!("there is no home folder with transcripts. {REMEDY}"))?;
    let (projects, start) = (config.join("projects"), discover::start(paths));
    let start = real(&start).unwrap_or(start);
    let mut folders = match entries(&projects) {
        Err(error) if !is_missing(&error) => return Err(failure(&projects, error)),
        found => found.unwrap_or_default(),
    };
    let start = start.to_string_lossy();
    folders
        .retain(|it| it.file_name().is_some_and(|it| is_folder_of(&it.to_string_lossy(), &start)));
    if folders.is_empty() {
        return Err(failure(&projects, format!("it has no transcripts of {start}. {REMEDY}")));
    }
    Ok(folders)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort_unstable();
    Ok(paths)
}

/// Links to folders are not followed, since they may lead in a circle.
fn find(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    for path in entries(folder).map_err(|error| failure(folder, error))? {
        if path.is_dir() && !path.is_symlink() {
            find(&path, found)?;
        } else if path.extension().is_some_and(|it| it == "jsonl") && path.is_file() {
            found.push(path);
        }
    }
    Ok(())
}

pub fn read(paths: &[PathBuf]) -> Result<History> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() { find(path, &mut files)? } else { files.push(path.clone()) }
    }
    if let (Some(folder), []) = (paths.first(), files.as_slice()) {
        return Err(failure(folder, "it holds no transcripts, whose names end in `.jsonl`"));
    }
    let size = files.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum();
    let (mut reader, mut progress) = (Reader::default(), Progress::new(size));
    for path in &files {
        let is_transcript =
            feed(path, &mut reader, &mut progress).map_err(|it| failure(path, it))?;
        if !is_transcript && paths.contains(path) {
            return Err(failure(path, "this is neither a transcript nor `stream-json` output"));
        }
    }
    Ok(reader.history())
}

/// Says whether the file could be a transcript.
fn feed(path: &Path, reader: &mut Reader, progress: &mut Progress) -> io::Result<bool> {
    let mut source: Box<dyn Read> = if path == Path::new("-") {
        reader.start_file("<stdin>");
        Box::new(io::stdin().lock())
    } else {
        reader.start_file(&std::path::absolute(path)?.to_string_lossy());
        Box::new(fs::File::open(path)?)
    };
    let (mut bytes, calls_before) = (head(&mut source)?, reader.calls());
    let looks_right = bytes.trim_ascii().is_empty() || recognise(&bytes).is_some();
    while !bytes.is_empty() && !reader.is_full() {
        reader.feed(&bytes);
        progress.advance(bytes.len(), reader.calls());
        bytes.clear();
        source.by_ref().take(1 << 18).read_to_end(&mut bytes)?;
    }
    Ok(looks_right || reader.calls() > calls_before)
}

/// One line on a terminal's standard error, once reading takes long enough to notice.
struct Progress {
    size: u64,
    done: u64,
    /// `None` where there is no terminal.
    next: Option<Instant>,
    width: usize,
}

impl Progress {
    const PAUSE: Duration = Duration::from_millis(150);

    fn new(size: u64) -> Self {
        let next = io::stderr().is_terminal().then(|| Instant::now() + Self::PAUSE);
        Self { size, done: 0, next, width: 0 }
    }

    fn advance(&mut self, bytes: usize, calls: usize) {
        self.done += bytes as u64;
        if self.next.is_some_and(|next| next <= Instant::now()) {
            self.next = Some(Instant::now() + Self::PAUSE);
            let of = if self.size >= self.done {
                format!(" of {}", self.size >> 20)
            } else {
                String::new()
            };
            let line = format!("Read {}{of} MB, {calls} calls. Ctrl-C stops.", self.done >> 20);
            self.width = self.width.max(line.len());
            _ = write!(io::stderr(), "\r{line:0$}", self.width);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            _ = write!(io::stderr(), "\r{:1$}\r", "", self.width);
        }
    }
}
