//! What both ends of the worker agree on.

use super::bytes::with_attachments;
use super::jobs::{Reply, Request};
use futures::future::LocalBoxFuture;
use gloo::worker::oneshot::oneshot;
use gloo::worker::{Codec, Registrable, Spawnable};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

#[oneshot]
pub async fn Worker(request: Request) -> Reply {
    request.reply()
}

/// A scenario leaves out what is absent, which only a format that names its keys can carry.
pub struct Json;

impl Codec for Json {
    fn encode<I: Serialize>(input: I) -> JsValue {
        let attachments = Array::new();
        let text = with_attachments(&attachments, || serde_json::to_string(&input));
        Array::of2(&text.ok().unwrap_throw().into(), &attachments).into()
    }

    fn decode<O: for<'de> Deserialize<'de>>(input: JsValue) -> O {
        let message: Array = input.unchecked_into();
        let text = message.get(0).as_string().unwrap_throw();
        let mut reader = serde_json::Deserializer::from_str(&text);
        // A call's input may already be nested as deeply as a scenario allows.
        reader.disable_recursion_limit();
        let attachments = message.get(1).unchecked_into();
        with_attachments(&attachments, || O::deserialize(&mut reader)).ok().unwrap_throw()
    }
}

/// Sends a request to a worker.
pub type Bridge = Box<dyn Fn(Request) -> LocalBoxFuture<'static, Reply>>;

#[wasm_split(deferred, fallible)]
pub fn spawn(script: &str) -> Result<Bridge, SplitLoaderError> {
    let bridge = Worker::spawner().encoding::<Json>().with_loader(true).spawn(script);
    Ok(Box::new(move |request| {
        let mut bridge = bridge.fork();
        Box::pin(async move { bridge.run(request).await })
    }))
}

#[wasm_split(worker, fallible)]
pub fn register() -> Result<(), SplitLoaderError> {
    Worker::registrar().encoding::<Json>().register();
    Ok(())
}
