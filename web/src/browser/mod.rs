//! Effects on the browser: the address, the focus, files, the window's events and the host page.

pub mod address;
mod entries;
mod files;
mod focus;
mod frame;
mod history;
mod picked;
pub mod transcripts;
mod window;

pub use entries::arrival;
pub use files::{import_files, import_text, save};
pub use focus::{field_id, use_reveal};
pub use frame::{use_frame_height, use_host};
pub use history::use_history;
pub use window::{RULE_FIELD, use_first_use, use_window_events};
