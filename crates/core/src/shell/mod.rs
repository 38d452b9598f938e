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
pub(crate) use line::{Line, Simple};
pub use obstacle::Obstacle;
pub(crate) use tree::parse;

/// Whether `name` is one of the words of `list`.
pub(crate) fn is_among(list: &str, name: &str) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_whitespace);
    let is_whole = |(at, _): (usize, &str)| {
        is_edge(list.as_bytes().get(at.wrapping_sub(1)))
            && is_edge(list.as_bytes().get(at + name.len()))
    };
    !name.is_empty()
        && list.contains(name)
        && !name.contains(' ')
        && list.match_indices(name).any(is_whole)
}
