//! The calls that were made, each distinct one once.

use rulescope_core::scenario::{Call, Folders};
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The calls of one project, subagent and skill stand together.
    pub calls: Vec<PastCall>,
    /// How many transcripts were read.
    pub files: usize,
    /// The versions of Claude Code that made the calls.
    pub versions: Vec<String>,
    /// What could not be read.
    pub notes: Vec<Message>,
}

impl History {
    pub fn total(&self) -> usize {
        self.calls.iter().map(|past| past.count).sum()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PastCall {
    pub call: Call,
    /// The folder in which its session started. It stands for the project that is judged.
    pub project: Option<Arc<str>>,
    /// The shell's folder at the time.
    pub folder: Option<Arc<str>>,
    /// The subagent that made it, and the skill that was in use, with its slash.
    pub agent: Option<Arc<str>>,
    pub skill: Option<Arc<str>>,
    /// How often it was made.
    pub count: usize,
}

impl PastCall {
    /// The same call in other folders, to be tried or saved in a scenario.
    pub fn moved_to(&self, folders: &Folders) -> Call {
        let mut call = self.call.clone();
        if let Some(text) = self.call.text() {
            call.input.extend(Call::of(&call.name, &self.moved_text(text, folders)).input.to_map());
        }
        call
    }

    pub(super) fn moved_text(&self, text: &str, folders: &Folders) -> String {
        let old = self.folders_for(folders);
        let moves = [(&old.project, &folders.project), (&old.home, &folders.home)];
        let is_in_name = |it: char| it.is_alphanumeric() || "-_.".contains(it);
        let (mut moved, mut rest) = (String::new(), text);
        while let Some(next) = rest.chars().next() {
            let found = moves.iter().find_map(|(from, to)| Some((rest.strip_prefix(*from)?, to)));
            match found.filter(|(after, _)| !after.starts_with(is_in_name)) {
                Some((after, to)) if !moved.ends_with(is_in_name) && after.len() < rest.len() => {
                    moved.push_str(to);
                    rest = after;
                }
                _ => {
                    moved.push(next);
                    rest = rest.get(next.len_utf8()..).unwrap_or_default();
                }
            }
        }
        moved
    }

    /// The folders in which it was made, as far as they are known.
    pub(super) fn folders_for(&self, today: &Folders) -> Folders {
        let mut folders = today.clone();
        if let Some(project) = self.project.as_deref().filter(|it| *it != today.project) {
            project.clone_into(&mut folders.project);
            if Folders::below(&today.home, project).is_none() {
                home_above(project).unwrap_or(&today.home).clone_into(&mut folders.home);
            }
        }
        folders
    }
}

/// A transcript does not name the home folder, but most projects are in it.
fn home_above(project: &str) -> Option<&str> {
    let names: Vec<&str> = project.split('/').take(4).collect();
    let depth = match names.as_slice() {
        ["", "root", ..] => 2,
        ["", "home" | "Users", _, ..] => 3,
        ["", drive, "Users", _] if drive.len() == 1 => 4,
        _ => return None,
    };
    project.get(..names.iter().take(depth).map(|name| name.len() + 1).sum::<usize>() - 1)
}

/// Beside the command, path, URL or name. The others hold prose or a file's content.
const KEPT_PARAMETERS: &[&str] =
    &["dangerouslyDisableSandbox", "glob", "isolation", "model", "run_in_background", "timeout"];

/// Whether a history keeps this parameter of a built-in tool.
pub fn keeps_parameter(tool: &str, parameter: &str) -> bool {
    Call::main_parameter(tool) == Some(parameter)
        || KEPT_PARAMETERS.contains(&parameter)
        || (tool, parameter) == ("Glob", "pattern")
}
