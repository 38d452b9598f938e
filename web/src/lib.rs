//! The Rulescope playground.
//!
//! One reducer holds the inputs, and the rest is derived from them. The build cuts the code at each
//! `#[wasm_split]`: what only such a function reaches is left out of the first download.

pub mod app;
mod browser;
mod context;
mod deferred;
mod dialogs;
mod editors;
mod layout;
pub mod rescue;
mod sharing;
mod state;
mod views;
mod widgets;
pub mod words;
pub mod worker;
