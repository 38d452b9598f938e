//! Names, globs and the shape of a rule, as plain text. Other modules export them.

pub mod glob;
mod list;
pub mod masked;
pub mod names;
pub mod syntax;

pub use list::is_among;

/// `split_once` for an ASCII character. On short texts it takes a third of the time.
pub(crate) fn split_at_byte(text: &str, byte: u8) -> Option<(&str, &str)> {
    let at = memchr::memchr(byte, text.as_bytes())?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}
