//! A set of texts that is quick to ask, and sometimes says yes to a text that it does not hold.

const SLOTS: usize = 1 << 15;

/// A count for each hash of a text's length and last four bytes.
#[derive(Debug)]
pub struct Sketch(Box<[u8; SLOTS]>);

#[inline(always)]
fn slot(text: &[u8]) -> usize {
    let last = text.last_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
    let mixed = last.wrapping_add((text.len() as u32).wrapping_sub(4) << 7);
    (mixed.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SLOTS.ilog2())) as usize
}

impl Sketch {
    pub fn new() -> Self {
        Self(Box::new([0; SLOTS]))
    }

    pub fn add(&mut self, text: &[u8]) {
        if let Some(count) = self.0.get_mut(slot(text)) {
            *count = count.saturating_add(1);
        }
    }

    /// How often the text may have been added, up to 255. Zero is certain.
    #[inline(always)]
    pub fn count(&self, text: &[u8]) -> u8 {
        self.0.get(slot(text)).copied().unwrap_or(0)
    }
}
