//! The browser's services, as `assets/browser.js` provides them.

use js_sys::{Function, JsString, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlInputElement};

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    #[wasm_bindgen(js_name = fetchWords)]
    pub fn fetch_words(language: &str) -> Promise;
    #[wasm_bindgen(js_name = writeFragment)]
    pub fn write_fragment(fragment: &str, is_new_entry: bool);
    #[wasm_bindgen(js_name = queryValue)]
    pub fn query_value(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = setQueryValue)]
    pub fn set_query_value(name: &str, value: &str);
    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> String;
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
    pub fn save(name: &str, content: &JsValue);
    /// The same JSON, laid out for reading.
    pub fn indented(json: &str) -> String;
    /// Gives raw DEFLATE in base64url.
    pub fn deflate(text: &str) -> Promise;
    /// Gives the text, or `undefined` if it has more than `limit` bytes.
    pub fn inflate(data: &str, limit: usize) -> Promise;
    pub fn copy(text: &str) -> Promise;
    pub fn reveal(id: &str, line: Option<usize>);
    #[wasm_bindgen(js_name = caretLine)]
    pub fn caret_line(field: &HtmlInputElement) -> usize;
    #[wasm_bindgen(js_name = watchChunks)]
    pub fn watch_chunks(report: &Function);
    #[wasm_bindgen(js_name = joinHost)]
    pub fn join_host();
    #[wasm_bindgen(js_name = openWorkbench)]
    pub fn open_workbench();
    pub fn work(job: &str, scenario: &str, project: &JsString, files: &JsValue) -> Promise;
    #[wasm_bindgen(js_name = pickedFiles)]
    pub fn picked_files(event: &Event) -> Promise;
}

/// The input, text area or select that an event came from. All three have a `value`.
pub fn field(event: &Event) -> HtmlInputElement {
    JsValue::from(event.target()).unchecked_into()
}

/// Calls `then` with the promise's value, or with `None` if it is rejected.
pub fn when_settled(promise: Promise, then: Box<dyn FnOnce(Option<JsValue>)>) {
    wasm_bindgen_futures::spawn_local(async move {
        then(wasm_bindgen_futures::JsFuture::from(promise).await.ok());
    });
}
