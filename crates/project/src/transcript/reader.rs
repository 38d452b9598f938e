//! From records to a history.

use super::call;
use super::folders::named_project;
use super::record::{self, Record};
use super::records::Records;
use super::tally::Tally;
use crate::paths::{self, portable};
use memchr::memmem::Finder;
use rulescope_analysis::replay::{History, PastCall};
use rulescope_core::limits::Limit;
use rulescope_core::message;
use rulescope_core::words::{Arg, Message};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Reading stops at either limit. Each project, and each subagent and skill in it, is judged apart.
const MOST_MEGABYTES: usize = 512;
const MOST_PROJECTS: usize = 2_000;
const MOST_VERSIONS: usize = 1_000;

/// Takes any number of files, one after the other.
#[derive(Clone, Default)]
pub struct Reader {
    records: Records,
    calls: CallReader,
}

impl Reader {
    /// Ends the file before. The path tells which folder was the project, and places a fault.
    pub fn start_file(&mut self, path: &str) {
        self.end_file();
        self.calls.files += 1;
        self.calls.path = path.to_owned();
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.records.feed(bytes, &mut |record, line| self.calls.read(record, line));
    }

    /// How many calls were read so far.
    pub fn calls(&self) -> usize {
        self.calls.tally.total
    }

    /// Whether a limit is met, so that more input would be ignored. The history's notes say so.
    pub fn is_full(&self) -> bool {
        self.calls.is_full()
    }

    /// The calls of all that was fed. To stop early, call it early.
    pub fn history(mut self) -> History {
        self.end_file();
        let full = message!("replay.full", size = MOST_MEGABYTES, projects = MOST_PROJECTS);
        let full = self.is_full().then_some(full);
        let CallReader { tally, started, files, mut versions, unread, .. } = self.calls;
        let unread = unread.map(|(count, place)| message!("replay.unread", count, place));
        let numbers =
            |it: &String| it.split('.').map(|it| it.parse().ok()).collect::<Vec<Option<u32>>>();
        versions.sort_by_key(numbers);
        let notes: Vec<Message> = unread.into_iter().chain(full).collect();
        History { calls: tally.finish(&started), files, versions, notes }
    }

    fn end_file(&mut self) {
        self.records.finish(&mut |record, line| self.calls.read(record, line));
        self.calls.sessions.clear();
    }
}

#[derive(Clone)]
struct CallReader {
    /// A line without one of these is not parsed.
    call_mark: Finder<'static>,
    init_mark: Finder<'static>,
    folder_mark: Finder<'static>,
    path: String,
    /// Of this file, by id.
    sessions: FxHashMap<Option<String>, Session>,
    texts: FxHashSet<Arc<str>>,
    /// The projects in which a main agent started.
    started: Vec<Arc<str>>,
    tally: Tally,
    files: usize,
    versions: Vec<String>,
    /// How many lines may hold a call and cannot be read, and where the first is.
    unread: Option<(usize, Arg)>,
}

#[derive(Clone)]
struct Session {
    project: Arc<str>,
    /// In `stream-json`, only the first message has the folder and the version.
    folder: Arc<str>,
    version: Option<String>,
}

impl Default for CallReader {
    fn default() -> Self {
        Self {
            call_mark: Finder::new("\"tool_use\""),
            init_mark: Finder::new("\"init\""),
            folder_mark: Finder::new("\"cwd\""),
            path: String::new(),
            sessions: FxHashMap::default(),
            texts: FxHashSet::default(),
            started: Vec::new(),
            tally: Tally::default(),
            files: 0,
            versions: Vec::new(),
            unread: None,
        }
    }
}

impl CallReader {
    fn is_full(&self) -> bool {
        let projects = self.tally.evaluations().max(self.started.len());
        self.tally.bytes > MOST_MEGABYTES << 20 || projects > MOST_PROJECTS
    }

    fn read(&mut self, line: Option<&str>, number: usize) {
        let Some(line) = line else { return self.fail(number) };
        let has = |mark: &Finder<'_>| mark.find(line.as_bytes()).is_some();
        let has_call = has(&self.call_mark);
        let may_start = || self.sessions.is_empty() || has(&self.init_mark);
        if self.is_full() || !(has_call || (may_start() && has(&self.folder_mark))) {
            return;
        }
        let (records, is_whole) = record::parse(line);
        for record in records {
            if !self.is_full() {
                self.take(record);
            }
        }
        if has_call && !is_whole {
            self.fail(number);
        }
    }

    fn fail(&mut self, line: usize) {
        let name = paths::name(&self.path);
        self.unread.get_or_insert_with(|| (0, Arg::plain(format!("{name}:{line}")))).0 += 1;
    }

    fn take(&mut self, record: Record) {
        let Record { kind, cwd, version, session, session_id, is_subagents, agent, skill, message } =
            record;
        let id = session.or(session_id);
        let cwd = cwd.filter(|it| !it.is_empty() && Limit::MatcherLength.check_text(it).is_ok());
        if let Some(cwd) = &cwd
            && !self.sessions.contains_key(&id)
        {
            let named = named_project(cwd, &self.path);
            let (project, folder) = (self.shared(named.unwrap_or(cwd)), self.shared(cwd));
            if (named.is_some() || is_subagents != Some(true)) && !self.started.contains(&project) {
                self.started.push(project.clone());
            }
            self.sessions.insert(id.clone(), Session { project, folder, version: version.clone() });
        }
        let blocks = message.filter(|_| kind == record::MODELS_TURN).map(|it| it.content);
        for block in blocks.into_iter().flatten().filter(|block| block.kind == "tool_use") {
            let folder = cwd.as_deref().map(|cwd| self.shared(cwd));
            let agent = agent.as_deref().map(|name| self.shared(name));
            let skill = skill.as_deref().map(|name| self.shared(&format!("/{name}")));
            let session = self.sessions.get(&id);
            let past = PastCall {
                call: call::reduced(&block.name, block.input),
                project: session.map(|it| it.project.clone()),
                folder: folder.or_else(|| session.map(|it| it.folder.clone())),
                agent,
                skill,
                count: 1,
            };
            if let Some(version) = version.as_ref().or(session.and_then(|it| it.version.as_ref()))
                && self.versions.len() < MOST_VERSIONS
                && is_version(version)
                && !self.versions.iter().rev().any(|known| known == version)
            {
                self.versions.push(version.clone());
            }
            self.tally.add(block.id.as_deref(), past);
        }
    }

    /// Each folder and name is held once.
    fn shared(&mut self, text: &str) -> Arc<str> {
        let text = portable(text.to_owned());
        if let Some(known) = self.texts.get(text.as_str()) {
            return known.clone();
        }
        self.tally.bytes += text.len();
        let text: Arc<str> = text.into();
        self.texts.insert(text.clone());
        text
    }
}

/// Versions are shown unmasked, so they must hold nothing else.
fn is_version(text: &str) -> bool {
    (1..16).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_digit() || it == b'.')
}
