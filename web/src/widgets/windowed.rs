//! Long lists draw only the chunks of rows that are near the screen.

use crate::html::{El, el};
use crate::page::Page;

/// A list this tall, in pixels, is drawn whole, so that the browser can search all of it.
const ALWAYS_WHOLE: usize = 5_000;
const CHUNK_HEIGHT: usize = 600;

impl Page<'_> {
    /// Chunks of `count` items of about `height` pixels each, as `tbody` or `div` elements.
    /// The chunk with the item `needed` is drawn wherever it is.
    #[inline(never)]
    pub fn windowed(
        &self,
        tag: &'static str,
        list: &str,
        count: usize,
        height: usize,
        needed: Option<usize>,
        draw: &dyn Fn(usize) -> Vec<El>,
    ) -> Vec<El> {
        let is_whole = count * height <= ALWAYS_WHOLE;
        let size = (CHUNK_HEIGHT / height).max(1).max(count / 400);
        let mut chunks = Vec::new();
        for start in (0..count).step_by(size) {
            let (items, id) = (start..count.min(start + size), format!("{list}:{start}"));
            let seen = self.ui.chunks.get(&id).copied();
            let is_near = seen.map_or(start < 2 * size, |(is_near, _)| is_near);
            let mut chunk = el(tag, "chunk").key(&id);
            if !is_whole {
                chunk = chunk.set("data-chunk", &id);
            }
            chunks.push(if is_whole || is_near || needed.is_some_and(|it| items.contains(&it)) {
                chunk.children(items.flat_map(draw))
            } else {
                let height = seen.map_or(items.len() * height, |(_, height)| height);
                chunk.set("style", &format!("display:block;height:{height}px"))
            });
        }
        chunks
    }
}
