//! Positions in a list, looked up by a text. One table type serves all, which keeps the page small.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Most texts have one position, which needs no allocation.
#[derive(Debug, Default)]
pub struct Buckets<'t>(FxHashMap<&'t [u8], SmallVec<[usize; 1]>>);

impl<'t> Buckets<'t> {
    pub fn reserve(&mut self, texts: usize) {
        self.0.reserve(texts);
    }

    /// Says whether the text is new.
    pub fn add(&mut self, text: &'t [u8], position: usize) -> bool {
        let bucket = self.0.entry(text).or_default();
        bucket.push(position);
        bucket.len() == 1
    }

    /// In the order in which they were added.
    #[inline]
    pub fn get(&self, text: &[u8]) -> &[usize] {
        self.0.get(text).map_or(&[], SmallVec::as_slice)
    }
}
