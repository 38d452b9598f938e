//! The Rulescope playground.
//!
//! It is built into two modules. `app` is the first screen: it holds the inputs in one reducer
//! and derives the rest from the core's evaluation. `workbench` runs [`jobs`] in a worker, and
//! is fetched when the visitor first touches the page.

mod address;
pub mod app;
mod browser;
mod dialogs;
mod editors;
mod html;
mod imports;
pub mod jobs;
mod kept;
mod layout;
mod listeners;
mod page;
mod state;
pub mod unsaved;
mod views;
mod widgets;
pub mod words;
