//! The inputs: files, servers, rules, hooks, subagents and options.

mod files;
mod folders;
mod folds;
mod hooks;
mod options;
mod pickers;
mod remark;
mod rule_list;
mod rules;
mod servers;
mod subagents;
mod syntax;

pub use files::{Files, Questions};
pub use folds::Folds;
pub use pickers::{ModePicker, NoPrefixSwitch, VersionPicker, ViewAsPicker};
pub use rules::Rules;
pub use servers::Servers;
