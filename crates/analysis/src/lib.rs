//! What can be said about an evaluated scenario: findings, fixes, comparisons and reports.

pub mod catalogue;
pub mod compare;
pub mod findings;
pub mod fixes;
pub mod guards;
pub mod hosts;
pub mod link;
pub mod lookup;
pub mod mask;
pub mod presets;
pub mod replay;
pub mod report;
mod routine;
pub mod snippets;
