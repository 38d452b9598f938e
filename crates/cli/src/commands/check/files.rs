//! The files that were read, and the notes about them.

use crate::input::{Input, paths::Base};
use crate::terminal::{Cell, Table, counted, heading, note, visible, words};
use rulescope_project::{Document, Kind, PARTS};
use std::collections::BTreeMap;
use std::path::Path;

/// More files of subagents or skills than this in one folder take one line.
const MOST_SUBAGENT_FILES: usize = 3;

pub fn lines(input: &Input, base: &Base, all: bool) -> Vec<String> {
    let files = Vec::from_iter(input.files().map(|document| (document, base.name(document))));
    let mut sizes: BTreeMap<&Path, usize> = BTreeMap::new();
    for folder in files.iter().filter_map(|(document, name)| agents_folder(document, name)) {
        *sizes.entry(folder).or_default() += 1;
    }
    sizes.retain(|_, size| !all && *size > MOST_SUBAGENT_FILES);
    let mut table = Table::default();
    for (document, name) in &files {
        let (name, taken) = match agents_folder(document, name)
            .and_then(|it| Some((it, sizes.get_mut(it)?)))
        {
            Some((_, 0)) => continue,
            Some((folder, size)) => {
                let noun =
                    if document.kind() == Kind::Skill { "skill file" } else { "subagent file" };
                (format!("{}/", folder.display()), counted(std::mem::take(size), noun))
            }
            None => (name.clone(), Vec::from_iter(document.taken().iter().map(words)).join(", ")),
        };
        let guessed = if document.is_layer_guessed() { " (guessed)" } else { "" };
        let layer = document.layer().map_or(String::new(), |it| [it.as_str(), guessed].concat());
        table.add([Cell::normal(&name), Cell::faint(&layer), Cell::faint(&taken)]);
    }
    let folder = base.title().map_or(String::new(), |title| format!(" in {}", visible(&title)));
    let title = heading(&format!("Read {}{folder}", counted(files.len(), "file")));
    [title].into_iter().chain(table.lines()).collect()
}

fn agents_folder<'n>(document: &Document, name: &'n str) -> Option<&'n Path> {
    let mut folders = Path::new(name).ancestors().filter(|_| document.kind().is_markdown());
    folders.find(|folder| PARTS.iter().any(|part| folder.ends_with(part)))
}

/// A notice that several files share is given once.
pub fn notes(input: &Input, base: &Base) -> Vec<String> {
    let mut shared: BTreeMap<String, (usize, &Document, usize)> = BTreeMap::new();
    for (position, document) in input.files().enumerate() {
        for notice in document.notices() {
            shared.entry(input.say(notice)).or_insert((position, document, 0)).2 += 1;
        }
    }
    let mut shared = Vec::from_iter(shared);
    shared.sort_by_key(|(_, (position, ..))| *position);
    let lines = shared.into_iter().map(|(text, (_, document, count))| {
        let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        note(&format!("{}{more}: {text}", visible(&base.name(document))))
    });
    lines.collect()
}
