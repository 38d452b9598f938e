//! What a rule or a hook guards, in a word or two. The table has rows only for MCP tools that are
//! known, so a count of rows would call many a working guard idle.

mod guarded;
mod hooks;
mod rules;
mod scope;
mod trial;
mod unlisted;

pub use guarded::Guarded;
pub use hooks::of_hook;
pub use rules::of_rules;
pub use scope::{Scope, scope_of};
pub(crate) use trial::first_to_match;
