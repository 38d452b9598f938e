//! Work that the page hands to its worker, and the answers in the shape that the page shows.

mod bytes;
mod client;
pub(crate) mod compare;
pub(crate) mod export;
mod fixes;
pub(crate) mod hosts;
pub(crate) mod import;
pub(crate) mod jobs;
pub(crate) mod offers;
mod protocol;
pub(crate) mod replay;
mod transcripts;

pub(crate) use bytes::Bytes;
pub(crate) use client::{Answer, PAUSE, ask, preload, start, use_answer, use_answer_after};
pub use protocol::register;
