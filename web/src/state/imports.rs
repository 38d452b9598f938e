//! Imports run one after another, each on the result of the one before.

use super::action::{Import, Refusal, Side};
use super::work::Work;
use rulescope_core::words::Message;
use rulescope_project::{File, Project, Request};
use std::collections::VecDeque;
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Imports {
    waiting: VecDeque<(Side, Rc<Request>)>,
    pub(super) is_reading: bool,
    /// The Before side of Compare.
    pub pinned: Option<Project>,
}

/// What an import means for the user's work.
pub enum Outcome {
    Unchanged,
    /// The same files, as another version reads them.
    Refreshed(Project),
    Read(Project),
    Prompt(String),
    PasteRefused(String, Message),
    Failed(Message),
}

impl Imports {
    /// While two sides are compared, a file replaces its counterpart.
    pub(super) fn add(&mut self, side: Side, files: Vec<File>) {
        self.is_reading = false;
        let is_compared = side == Side::Before || self.pinned.is_some();
        self.queue(side, if is_compared { Request::Replace(files) } else { Request::Add(files) });
    }

    pub(super) fn queue(&mut self, side: Side, request: Request) {
        self.waiting.push_back((side, Rc::new(request)));
    }

    pub fn is_busy(&self, work: &Work) -> bool {
        self.is_reading || !self.waiting.is_empty() || work.project.needs_refresh()
    }

    /// What the worker should be doing. It changes if the user types on meanwhile.
    pub fn next(&self, work: &Work) -> Option<Import> {
        let (side, request) = match self.waiting.front() {
            Some((side, request)) => (*side, Request::clone(request)),
            None if work.project.needs_refresh() => (Side::After, Request::Refresh),
            None => return None,
        };
        let pinned = self.pinned.as_ref().filter(|_| side == Side::Before);
        Some(Import { side, project: pinned.unwrap_or(&work.project).clone(), request })
    }

    pub(super) fn finish(
        &mut self,
        work: &Work,
        import: Import,
        result: Result<Project, Refusal>,
    ) -> Outcome {
        if self.next(work).as_ref() != Some(&import) {
            return Outcome::Unchanged;
        }
        self.waiting.pop_front();
        match (result, import.side, import.request) {
            (Ok(project), Side::Before, _) => {
                self.pinned = Some(project.clone());
                // An example is nothing to compare with, so After starts from the same files.
                if work.example().is_some() { Outcome::Read(project) } else { Outcome::Unchanged }
            }
            (Ok(project), _, Request::Refresh) => Outcome::Refreshed(project),
            (Ok(project), ..) => Outcome::Read(project),
            (Err(Refusal::Prompt(text)), ..) => Outcome::Prompt(text),
            (Err(Refusal::Failed(why)), _, Request::Add(files) | Request::Replace(files)) => {
                match &*files {
                    [pasted] if pasted.path.is_none() => {
                        Outcome::PasteRefused(pasted.text.to_string(), why)
                    }
                    _ => Outcome::Failed(why),
                }
            }
            (Err(Refusal::Failed(why)), ..) => Outcome::Failed(why),
        }
    }
}
