//! Runs the built binary on temporary homes and projects.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

mod check;
mod commands;
mod diff;
mod discovery;
mod fix;
#[cfg(unix)]
mod folders;
mod masking;
mod replay;
mod sandbox;
mod sarif;
