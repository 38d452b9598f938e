//! Works out which MCP tools a set of Claude Code permission rules really reaches.
//!
//! ```text
//! scenario ─ naming ─▶ tools ─ rules ─▶ verdicts
//! ```
//!
//! ```
//! use rulescope_core::{Evaluation, Scenario, scenario::Verdict};
//!
//! let scenario = Scenario::parse(r#"{
//!     "servers": [{"name": "git.hub", "tools": ["search"]}],
//!     "rules": {"user": {"allow": ["mcp__git_hub"]}}
//! }"#)?;
//! let row = &Evaluation::new(&scenario).tools[0];
//! assert_eq!((row.tool.shown(), row.outcome.verdict), ("mcp__git_hub__search", Verdict::Allow));
//! # Ok::<(), rulescope_core::Error>(())
//! ```

pub mod calls;
mod error;
pub mod json;
pub mod limits;
pub mod naming;
pub mod programs;
pub mod rules;
pub mod scenario;
pub mod shell;
pub mod specifiers;
pub mod spelling;
mod text;
mod unknown;
pub mod verdicts;
pub mod version;
pub mod words;

pub use error::{Error, Result};
pub use scenario::Scenario;
pub use text::is_among;
pub use verdicts::Evaluation;
