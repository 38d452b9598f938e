//! Names, globs and the shape of a rule, as plain text. Other modules export them.

pub mod glob;
mod list;
pub mod masked;
pub mod names;
pub mod syntax;

pub use list::is_among;
