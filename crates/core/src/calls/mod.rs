//! Calls of built-in tools, held against rules and against each tool's own checks.

mod auto_mode;
pub mod bash;
mod condition;
mod context;
mod file_tools;
mod files;
mod named;
mod protected;
mod rules;
mod ruling;
mod subject;
mod web;

pub use condition::condition_holds;
pub use context::Context;
pub use files::FileRules;
pub use rules::CallRules;
pub use ruling::{Ground, Part, Ruling};
pub use subject::{Subject, ToolKind};
pub use web::Url;
