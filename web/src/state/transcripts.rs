//! What the page knows of transcripts. Their calls stay in the worker, and so out of the work that
//! is stored, shared and exported.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transcripts {
    /// In percent, while some are being read.
    pub progress: Option<usize>,
    /// The tools that were called have not joined the lists of the project that is open.
    pub has_unlisted_tools: bool,
    readings: usize,
    is_held: bool,
}

/// Tells one state of the worker's calls from the next.
pub type Revision = usize;

impl Transcripts {
    /// `None` while the worker holds no calls.
    pub fn revision(self) -> Option<Revision> {
        self.is_held.then_some(self.readings)
    }

    pub(super) fn end_reading(&mut self, is_held: bool) {
        let readings = self.readings + 1;
        *self = Self { progress: None, has_unlisted_tools: true, readings, is_held };
    }
}
