//! The calls of the transcripts that were dropped. They never leave the worker as a whole.

use rulescope_analysis::replay::History;
use rulescope_core::words::Message;
use rulescope_project::transcript::{self, Format, Reader};
use std::cell::RefCell;

thread_local! {
    static READER: RefCell<Reader> = RefCell::default();
    static HISTORY: RefCell<Option<History>> = RefCell::default();
}

/// From a file's first bytes: whether it holds calls, and whether it may hold a configuration.
pub fn sort(head: &[u8]) -> (bool, bool) {
    let format = transcript::recognise(head);
    (format.is_some(), format != Some(Format::Transcript))
}

/// A file's first slice comes with its path. Says whether there is room for more.
pub fn feed(path: Option<String>, slice: &[u8]) -> bool {
    READER.with_borrow_mut(|reader| {
        path.into_iter().for_each(|path| reader.start_file(&path));
        reader.feed(slice);
        !reader.is_full()
    })
}

/// The reader stays, so that later files add to these. Says whether there is any call.
pub fn finish(notes: Vec<Message>) -> bool {
    HISTORY.take();
    let mut history = READER.with_borrow(Reader::clone).history();
    history.notes.extend(notes);
    let has_calls = !history.calls.is_empty();
    HISTORY.set(Some(history));
    has_calls
}

pub fn forget() {
    READER.take();
    HISTORY.take();
}

/// `None` if there is none, as in a worker that was started again.
pub fn with_history<T>(work: impl FnOnce(&History) -> T) -> Option<T> {
    HISTORY.with_borrow(|history| history.as_ref().map(work))
}
