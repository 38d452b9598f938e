//! What the worker can be asked. A job holds the files only if it needs them.

use super::bytes::Bytes;
use super::compare::{self, Section};
use super::export::{self, ChangedFiles, Format, Snippet};
use super::fixes::{self, Fixed};
use super::hosts::{self, HostColumn};
use super::import::{self, RawFile};
use super::offers::{self, Offer, Wish};
use super::replay::{Replayed, replayed};
use super::transcripts::{self, with_history};
use crate::state::{Refusal, Revision};
use rulescope_analysis::findings::{self, Finding, Review};
use rulescope_analysis::replay::called_tools;
use rulescope_core::scenario::Edit;
use rulescope_core::words::Message;
use rulescope_core::{Evaluation, Scenario};
use rulescope_project::{File, Project};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

/// A request that knows the type of its answer.
pub trait Job: Clone + PartialEq + 'static {
    type Answer;

    fn request(self) -> Request;
    fn answer(reply: Reply) -> Option<Self::Answer>;
}

/// Declares each job: its name, what it holds, its answer, and how the worker finds that.
macro_rules! jobs {
    ($($name:ident($($field:ident: $type:ty),*) -> $answer:ty = $work:expr;)+) => {
        $(
            #[derive(Clone, PartialEq, Serialize, Deserialize)]
            pub struct $name($(pub $type),*);

            impl Job for $name {
                type Answer = $answer;

                fn request(self) -> Request {
                    Request::$name(Box::new(self))
                }

                fn answer(reply: Reply) -> Option<$answer> {
                    if let Reply::$name(answer) = reply { Some(*answer) } else { None }
                }
            }
        )+

        #[derive(Serialize, Deserialize)]
        pub enum Request {
            $($name(Box<$name>),)+
        }

        #[derive(Serialize, Deserialize)]
        pub enum Reply {
            $($name(Box<$answer>),)+
        }

        impl Request {
            pub fn reply(self) -> Reply {
                match self {
                    $(Self::$name(job) => {
                        let $name($($field),*) = *job;
                        Reply::$name(Box::new($work))
                    })+
                }
            }
        }
    };
}

jobs! {
    Findings(scenario: Arc<Scenario>) -> Review = findings::review(&Evaluation::new(&scenario));
    Offers(scenario: Arc<Scenario>, wish: Wish) -> Vec<Offer> = offers::offers(&scenario, wish);
    SourceOf(tools: Vec<String>) -> Option<Message> = offers::source_of(&tools);
    Hosts(scenario: Arc<Scenario>) -> Vec<HostColumn> = hosts::columns(&scenario);
    FixSafely(project: Project, finding: Option<Finding>) -> Fixed =
        fixes::apply_safe(&project, finding.as_ref());
    Compare(before: Project, after: Project, calls: Option<Revision>) -> Vec<Section> =
        compare::sections(&before, &after, calls.is_some());
    SortFile(head: Bytes) -> (bool, bool) = transcripts::sort(&head.0.to_vec());
    Feed(path: Option<String>, slice: Bytes) -> bool = transcripts::feed(path, &slice.0.to_vec());
    FinishFeeding(notes: Vec<Message>) -> bool = transcripts::finish(notes);
    ForgetCalls() -> () = transcripts::forget();
    Replay(scenario: Arc<Scenario>, _calls: Revision) -> Option<Rc<Replayed>> =
        with_history(|history| Rc::new(replayed(&scenario, history)));
    CalledTools(scenario: Arc<Scenario>, _calls: Revision) -> Vec<Edit> =
        with_history(|history| called_tools(&scenario, history)).unwrap_or_default();
    Decode(files: Vec<RawFile>) -> (Vec<File>, Vec<String>) = import::decode(files);
    Read(project: Project, request: rulescope_project::Request) -> Result<Project, Refusal> =
        import::read(&project, request);
    ExportFiles(project: Project) -> ChangedFiles = export::files(&project);
    ExportSnippet(scenario: Scenario, revealed: BTreeSet<String>, format: Format) -> Snippet =
        export::snippet(&scenario, &revealed, format);
    ExportReport(project: Project, revealed: BTreeSet<String>, catalogue: String) -> Snippet =
        export::report(&project, &revealed, catalogue);
}
