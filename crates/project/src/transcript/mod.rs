//! Reads the tool calls out of Claude Code's transcripts and `stream-json` output, in slices of
//! any size. Prompts and results are never kept.
//!
//! ```
//! let line = br#"{"type":"assistant","cwd":"/work/app","message":{"content":[{"type":"tool_use","id":"a","name":"Bash","input":{"command":"ls"}}]}}"#;
//! let mut reader = rulescope_project::transcript::Reader::default();
//! reader.start_file("session.jsonl");
//! line.chunks(7).for_each(|bytes| reader.feed(bytes));
//! assert_eq!(reader.history().calls[0].call.text(), Some("ls"));
//! ```

mod call;
mod folders;
mod reader;
mod recognise;
mod record;
mod records;
mod tally;

pub use folders::is_folder_of;
pub use reader::Reader;
pub use recognise::{Format, HEAD_BYTES, is_transcript_path, recognise, refuse_as_configuration};
