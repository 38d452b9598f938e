//! The page's end of the worker. One job runs at a time, so typing never builds a queue.

use super::jobs::Job;
use super::protocol::{Bridge, spawn};
use futures::channel::oneshot;
use futures::future::{Either, select};
use futures::lock::Mutex;
use gloo::events::EventListener;
use gloo::net::http::Request;
use gloo::timers::future::TimeoutFuture;
use rulescope_core::message;
use rulescope_core::words::Message;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ErrorEvent, Url};
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static OWN_SCRIPT: String;
}

/// A job that follows an edit waits this many milliseconds for the next key.
pub const PAUSE: u32 = 130;

struct Connection {
    bridge: Bridge,
    stopped: oneshot::Receiver<()>,
    _errors: EventListener,
}

thread_local! {
    static CONNECTION: Rc<Mutex<Option<Connection>>> = Rc::default();
}

/// Gloo reports no failure, so this looks for the script first, and then hears the worker's errors
/// where the browser passes them on: at the window, and without their value.
async fn connect() -> Option<Connection> {
    let script = OWN_SCRIPT.with(|own| Url::new_with_base("start-worker.js", own)).ok()?.href();
    Request::get(&script)
        .send()
        .await
        .ok()
        .filter(|response| response.ok())?
        .binary()
        .await
        .ok()?;
    let (stop, stopped) = oneshot::channel();
    let mut stop = Some(stop);
    let _errors = EventListener::new(&gloo::utils::window(), "error", move |event| {
        if event.dyn_ref::<ErrorEvent>().is_some_and(|it| it.filename().contains("worker")) {
            stop.take();
        }
    });
    let bridge = spawn(&script).await.ok()?;
    Some(Connection { bridge, stopped, _errors })
}

async fn connected(slot: &mut Option<Connection>) -> Option<&mut Connection> {
    if slot.as_mut().is_none_or(|it| it.stopped.try_recv().is_err()) {
        *slot = connect().await;
    }
    slot.as_mut()
}

async fn send<J: Job>(slot: &mut Option<Connection>, job: J) -> Option<J::Answer> {
    let Connection { bridge, stopped, .. } = connected(slot).await?;
    match select(bridge(job.request()), stopped).await {
        Either::Left((reply, _)) => J::answer(reply),
        Either::Right(_) => None,
    }
}

pub fn preload() {
    spawn_local(async {
        connected(&mut *CONNECTION.with(Rc::clone).lock().await).await;
    });
}

/// Fails if the worker did not load, or has stopped.
pub async fn ask<J: Job>(job: J) -> Result<J::Answer, Message> {
    let answer = send(&mut *CONNECTION.with(Rc::clone).lock().await, job).await;
    answer.ok_or_else(|| message!("page.worker-failed"))
}

/// Runs a job after a pause, unless what this returns has been dropped by the time its turn comes.
pub fn start<J: Job>(job: J, pause: u32, then: impl FnOnce(Option<J::Answer>) + 'static) -> Rc<()> {
    let wanted = Rc::new(());
    let watch = Rc::downgrade(&wanted);
    spawn_local(async move {
        TimeoutFuture::new(pause).await;
        let connection = CONNECTION.with(Rc::clone);
        let mut slot = connection.lock().await;
        if watch.strong_count() > 0 {
            let answer = send(&mut slot, job).await;
            if watch.strong_count() > 0 {
                then(answer);
            }
        }
    });
    wanted
}

pub struct Answer<T> {
    /// While `is_busy`, the answer to the job before. Otherwise `None` means that it failed.
    pub value: Option<Rc<T>>,
    pub is_busy: bool,
}

#[hook]
pub fn use_answer<J>(job: Option<J>) -> Answer<J::Answer>
where
    J: Job,
{
    use_answer_after(PAUSE, job)
}

#[hook]
pub fn use_answer_after<J>(pause: u32, job: Option<J>) -> Answer<J::Answer>
where
    J: Job,
{
    let done = use_state(|| None::<(J, Option<Rc<J::Answer>>)>);
    let (setter, pause) = (done.setter(), if done.is_some() { pause } else { 0 });
    let is_busy = job.is_some() && done.as_ref().map(|(job, _)| job) != job.as_ref();
    let value = done.as_ref().filter(|_| job.is_some()).and_then(|(_, value)| value.clone());
    use_effect_with(job, move |job| {
        let running = job.clone().map(|job| {
            start(job.clone(), pause, move |answer| setter.set(Some((job, answer.map(Rc::new)))))
        });
        move || drop(running)
    });
    Answer { value, is_busy }
}
