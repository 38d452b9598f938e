//! Every input of the page, changed by one reducer. Nothing here touches the browser.

mod action;
mod controls;
mod editing;
mod history;
mod imports;
mod opening;
mod reducer;
mod store;
#[cfg(test)]
mod tests;
mod transcripts;
mod typed;
mod ui;
mod undo;
mod work;

pub use action::{Action, Arrival, Import, Refusal, Side};
pub use controls::{Control, Controls};
pub use history::EntryKey;
pub use store::State;
pub use transcripts::{Revision, Transcripts};
pub use typed::Typed;
pub use ui::{Dialog, Pointed, Reveal, Section, Target, Ui, View};
pub use work::Work;
