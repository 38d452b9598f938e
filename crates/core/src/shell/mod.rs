//! A command line, cut into the simple commands that it runs, as Claude Code reads it.
//!
//! ```text
//! text ─ skeleton ─▶ rable ─ tree ─▶ simple ─ word ─▶ Line
//! ```

mod builtins;
mod line;
mod obstacle;
mod quoting;
mod simple;
mod skeleton;
pub(crate) mod suspects;
mod tree;
pub(crate) mod variables;
mod word;
pub(crate) mod wrappers;

pub use builtins::is_declaration;
pub use line::Word;
pub(crate) use line::{Line, Simple, basename};
pub use obstacle::Obstacle;
pub(crate) use tree::parse;
