//! The calls that were made, each distinct one once.

use rulescope_core::scenario::Call;
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The calls of one project stand together, in the order in which they were first made.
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastCall {
    pub call: Call,
    /// The folder in which its session started. It stands for the project that is judged.
    pub project: Option<Arc<str>>,
    /// The shell's folder at the time.
    pub folder: Option<Arc<str>>,
    /// How often it was made.
    pub count: usize,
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
