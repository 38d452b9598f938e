//! Fixes are built on request, and checked by evaluating again.

mod fix;

pub use fix::{Applied, Draft, Fix, FixAll, Leftover, Safety};

use super::Finding;
use crate::scenario::{Layer, List};
use crate::words::Message;
use crate::{Result, Scenario, message};

pub fn fixes(_scenario: &Scenario, _finding: &Finding) -> Vec<Fix> {
    Vec::new()
}

pub fn fix_all(_scenario: &Scenario, _allow_unsafe: bool) -> FixAll {
    FixAll::default()
}

pub fn rename_server(_scenario: &Scenario, _server: usize, _new_name: &str) -> Result<Fix> {
    Err(message!("error.wrong-shape").into())
}

pub fn set_verdict(
    _scenario: &Scenario,
    _row: usize,
    _list: List,
    _layer: Layer,
) -> std::result::Result<Fix, Message> {
    Err(message!("error.wrong-shape"))
}
