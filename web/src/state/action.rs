//! Everything that can happen to the state.

use super::history::EntryKey;
use super::typed::Typed;
use super::ui::{Dialog, Pointed, Section, Target, View};
use super::work::Work;
use rulescope_analysis::link::{Focus, Link};
use rulescope_analysis::presets::Preset;
use rulescope_core::scenario::{Call, Edit, Layer, SubagentKind, Verdict};
use rulescope_core::words::Message;
use rulescope_project::{DocumentId, File, Project, Request};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// One step to undo.
    Edit(Edit),
    /// All that is typed in one visit to a field is one step.
    Type(Typed),
    EnterField,
    AddServer,
    AddHook,
    AddSubagent(SubagentKind),
    /// An edit that takes away the control that made it.
    Remove(Edit),
    /// A fix, with what to say about it.
    Apply(Vec<Edit>, Message),
    /// The project that the worker was given, the one with its fixes, and what to say about them.
    Fixed(Box<(Project, Project)>, Message),
    /// Takes the entry at this index off the list of accepted findings.
    BringBack(usize),
    SaveCall(Call),
    /// The verdict that the call at this index must keep.
    Expect(usize, Option<Verdict>),
    RemoveCall(usize),
    Undo,
    Redo,

    New,
    OpenExample(&'static Preset),
    /// The browser has gone to an entry of its history.
    Arrive(Box<Arrival>),

    /// Files were handed over, and are being fetched from the disk.
    StartReading,
    AddFiles(Side, Vec<File>),
    Paste(String),
    Import(Side, Request),
    /// The worker's answer to `Imports::next`.
    Imported(Box<Import>, Result<Project, Refusal>),
    /// Takes the work that `Dialog::Replace` asks about.
    Replace,
    /// Whether to add what had been typed to the files that replaced it.
    KeepTyped(bool),
    Exported(Vec<DocumentId>),
    /// How many percent of the transcripts have been read.
    ReplayProgress(usize),
    /// Whether the worker now holds a history.
    EndReplay(bool),
    /// The edits that put the called tools on their servers' lists.
    ListCalledTools(Vec<Edit>),
    Pin,
    Unpin,

    ShowView(View),
    ShowDialog(Option<Dialog>),
    ShowLayer(Layer),
    Fold(Section, bool),
    Select(Focus),
    Point(Pointed),
    Reveal(Target),
    Fail(Message),
    DismissStatus,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub entry: EntryKey,
    /// What the address holds.
    pub link: Result<Link, Message>,
    /// What the tab stored for this entry.
    pub stored: Option<Work>,
}

/// A side of Compare. `After` is the project that the rest of the page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

/// A request, and the project that it is made of.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub side: Side,
    pub project: Project,
    pub request: Request,
}

/// Why an import gave no project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    /// What was pasted is a prompt of Claude Code's, for the Try box.
    Prompt(String),
    Failed(Message),
}
