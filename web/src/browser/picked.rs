//! What was dropped, chosen or pasted, before it is read.

use crate::worker::Bytes;
use js_sys::{Array, Promise, Uint8Array};
use rulescope_core::message;
use rulescope_core::words::Message;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Event};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[derive(Clone)]
    pub type Picked;
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &Picked) -> String;
    /// The folder that it was found in.
    #[wasm_bindgen(method, getter)]
    pub fn root(this: &Picked) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn file(this: &Picked) -> Blob;

    #[wasm_bindgen(js_name = pickedFiles)]
    fn picked_files(event: &Event) -> Promise;
    #[wasm_bindgen(js_name = pickedText)]
    pub fn picked_text(text: &str) -> Picked;
}

/// The files of a drop or of a file input. Call it during the event, and await it later.
pub fn picked_in(event: &Event) -> impl Future<Output = Vec<Picked>> + use<> {
    let listing = JsFuture::from(picked_files(event));
    async {
        let listed = listing.await.map(Array::unchecked_from_js).unwrap_or_default();
        listed.into_iter().map(JsCast::unchecked_into).collect()
    }
}

impl Picked {
    /// In bytes. A transcript can be past what 32 bits hold.
    pub fn size(&self) -> u64 {
        self.file().size() as u64
    }

    /// At most `length` bytes.
    pub async fn slice(&self, start: u64, length: usize) -> Result<Bytes, Message> {
        let unreadable = |_| message!("page.unreadable", name = self.path());
        let (start, end) = (start as f64, (start + length as u64) as f64);
        let slice = self.file().slice_with_f64_and_f64(start, end).map_err(unreadable)?;
        let buffer = JsFuture::from(slice.array_buffer()).await.map_err(unreadable)?;
        Ok(Bytes(Uint8Array::new(&buffer)))
    }
}
