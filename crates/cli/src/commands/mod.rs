//! One module for each subcommand.

pub mod check;
pub mod diff;
pub mod explain;
pub mod fix;
pub mod link;
pub mod names;
pub mod replay;
mod write;

fn json(value: &impl serde::Serialize) -> String {
    rulescope_core::words::visible_json(value) + "\n"
}
