//! The inputs: files, servers, rules, hooks, subagents and options.

mod files;
mod folders;
mod folds;
mod hooks;
mod imported;
mod options;
mod pickers;
mod remark;
mod rule_list;
mod rules;
mod servers;
mod subagents;
mod syntax;

pub use files::Files;
pub use folders::Folders;
pub use folds::Folds;
pub use hooks::Hooks;
pub use imported::{ImportedFiles, Questions};
pub use options::Options;
pub use pickers::{ModePicker, NoPrefixSwitch, VersionPicker, ViewAsPicker};
pub use rules::Rules;
pub use servers::{ServerOptions, Servers};
pub use subagents::Subagents;
