//! Bytes travel beside a message's JSON, since turning megabytes into text would hold up the page.

use js_sys::{Array, Object, Uint8Array};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::RefCell;
use wasm_bindgen::JsCast;

/// In the JSON it is an index among the message's attachments.
#[derive(Clone)]
pub struct Bytes(pub Uint8Array);

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        Object::is(&self.0, &other.0)
    }
}

thread_local! {
    static ATTACHMENTS: RefCell<Array> = RefCell::default();
}

/// Writes or reads the JSON of the message that has these attachments.
pub fn with_attachments<T>(attachments: &Array, code: impl FnOnce() -> T) -> T {
    ATTACHMENTS.set(attachments.clone());
    let result = code();
    ATTACHMENTS.take();
    result
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ATTACHMENTS.with_borrow(|all| all.push(&self.0) - 1).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = u32::deserialize(deserializer)?;
        Ok(Self(ATTACHMENTS.with_borrow(|all| all.get(index)).unchecked_into()))
    }
}
