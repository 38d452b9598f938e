//! Claude Code's files as a scenario, and the scenario's edits as those files.
//!
//! ```text
//! files ─ read ─▶ documents ─ derive ─▶ scenario
//!   ▲                │  ▲                  │
//!   └──── write ─────┘  └────── edit ──────┘
//! ```
//!
//! ```
//! use rulescope_core::scenario::{Edit, Layer, List, TextList};
//! use rulescope_project::{File, Project, Request};
//!
//! let settings = File::pasted(r#"{"permissions": {"deny": [ "mcp__db" ]}}"#);
//! let mut project = Project::default().read(Request::Add(vec![settings]));
//! assert_eq!(project.scenario().rules.project.deny, ["mcp__db"]);
//!
//! let first = TextList::Rules(Layer::Project, List::Deny).item(0);
//! assert!(project.edit(&[Edit::SetText(first, "mcp__db__drop".into())]).is_ok());
//! let exported = &project.export().files[0].file;
//! assert_eq!(&*exported.text, r#"{"permissions": {"deny": [ "mcp__db__drop" ]}}"#);
//! ```

mod check;
mod content;
mod derive;
pub mod diff;
mod document;
mod edit;
mod entries;
mod export;
mod file;
mod fix;
mod folders;
mod kind;
mod load;
mod locate;
mod markdown;
mod paths;
mod project;
mod question;
mod read;
mod redact;
mod runs;
pub mod sarif;
mod span;
mod syntax;
pub mod transcript;
mod typed;
mod unified;
mod unjudged;
mod write;

pub use diff::diff;
pub use document::Document;
pub use entries::{DocumentId, EntryId};
pub use export::{Change, ChangedFile, Export};
pub use file::{Encoding, File, NoText, Origin};
pub use fix::{Fixed, TextFix, fix};
pub use kind::Kind;
pub use load::{Request, wanted};
pub use locate::Location;
pub use markdown::markdown;
pub use paths::{PARTS, is_relevant, is_skipped_folder, may_be_app, may_be_relevant, up};
pub use project::Project;
pub use question::{Choice, PROJECT_PATH, Question, SetUp};
pub use read::{installed_plugins, is_sdk_app, known_marketplaces, offered_plugins};
pub use redact::{Excerpt, Excerpts};
pub use span::Span;
