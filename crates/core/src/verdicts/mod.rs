//! What happens to each tool, and why.

mod answers;
mod builtin_call;
mod decide;
mod evaluation;
pub mod hooks;
mod judge;
mod offer;
pub mod regex;
mod sdk_collisions;
pub mod subagent;
pub mod timeline;
pub mod trace;
pub mod usage;
mod weigh;

pub use crate::unknown::{Unknown, Unknowns};
pub use builtin_call::{CallOutcome, PartOutcome};
pub use decide::Decider;
pub use evaluation::{Evaluation, Row};
pub use judge::{Judge, Outcome};
