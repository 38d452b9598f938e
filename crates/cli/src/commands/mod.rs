//! One module for each subcommand.

pub mod check;
pub mod diff;
pub mod explain;
pub mod fix;
pub mod link;
pub mod names;
mod write;

use crate::Result;

fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).map(|text| text + "\n").map_err(|error| error.to_string())
}
