//! Asks the workbench, and remembers each answer until its question changes.

use super::{Job, Listed};
use crate::browser;
use crate::state::{Document, Project};
use js_sys::{Array, JsString};
use rulescope_core::json;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use yew::Callback;

/// The answer, and the whole reply for what may follow it.
type Reply = (Value, Array);

/// Calls `then` with the reply, or with `None` if the workbench failed.
pub fn send(job: &str, document: &Document, files: &JsValue, then: Box<dyn FnOnce(Option<Reply>)>) {
    let none = JsString::from("");
    let project = document.project.as_ref().map_or(&none, |project| &project.json);
    let promise = browser::work(job, &document.scenario.to_json(), project, files);
    browser::when_settled(
        promise,
        Box::new(|reply| {
            then(reply.and_then(|reply| {
                let reply: Array = reply.unchecked_into();
                let answer = serde_json::from_str(&reply.get(0).as_string()?).ok()?;
                Some((answer, reply))
            }));
        }),
    );
}

impl Job {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

pub struct Answer<T> {
    /// Perhaps for an earlier scenario, while `is_busy`.
    pub value: Option<Rc<T>>,
    pub is_busy: bool,
}

struct Slot {
    name: &'static str,
    job: String,
    document: Document,
    is_waiting: bool,
    value: Option<Rc<dyn Any>>,
}

type Reader = fn(&Value, Array) -> Option<Rc<dyn Any>>;

/// One job at a time runs for each part of the page, so typing never builds a queue.
pub struct Jobs {
    slots: Rc<RefCell<Vec<Slot>>>,
    redraw: Callback<()>,
}

impl Jobs {
    pub fn new(redraw: Callback<()>) -> Self {
        Self { slots: Rc::default(), redraw }
    }

    /// While `may_start` is false, an answer that is out of date stays so.
    pub fn ask<T: DeserializeOwned + 'static>(
        &self,
        name: &'static str,
        job: &Job,
        document: &Document,
        may_start: bool,
    ) -> Answer<T> {
        let read: Reader = |value, _| Some(Rc::new(json::read::<T>(value).ok()?));
        let (value, is_busy) = self.look_up(name, job.to_json(), document, may_start, read);
        Answer { value: value.and_then(|value| value.downcast().ok()), is_busy }
    }

    pub fn findings(&self, document: &Document, may_start: bool) -> Answer<Vec<Listed>> {
        let read: Reader = |index, reply| Some(Rc::new(Listed::read_all(index, reply)?));
        let (value, is_busy) =
            self.look_up("findings", Job::Findings.to_json(), document, may_start, read);
        Answer { value: value.and_then(|value| value.downcast().ok()), is_busy }
    }

    pub fn forget(&self) {
        self.slots
            .borrow_mut()
            .iter_mut()
            .for_each(|slot| (slot.value, slot.job) = (None, String::new()));
    }

    fn look_up(
        &self,
        name: &'static str,
        job: String,
        document: &Document,
        may_start: bool,
        read: Reader,
    ) -> (Option<Rc<dyn Any>>, bool) {
        let mut slots = self.slots.borrow_mut();
        let index = slots.iter().position(|slot| slot.name == name).unwrap_or_else(|| {
            let (job, document) = (String::new(), Document::default());
            slots.push(Slot { name, job, document, is_waiting: false, value: None });
            slots.len() - 1
        });
        let Some(slot) = slots.get_mut(index) else { return (None, false) };
        let project = |document: &Document| document.project.as_ref().map(Rc::<Project>::as_ptr);
        let is_current = slot.job == job
            && Rc::ptr_eq(&slot.document.scenario, &document.scenario)
            && project(&slot.document) == project(document);
        if slot.job != job {
            slot.value = None;
        }
        if !is_current && !slot.is_waiting && may_start {
            (slot.job, slot.document, slot.is_waiting) = (job, document.clone(), true);
            let (slots, redraw) = (self.slots.clone(), self.redraw.clone());
            send(
                &slot.job,
                document,
                &JsValue::UNDEFINED,
                Box::new(move |reply| {
                    if let Some(slot) = slots.borrow_mut().get_mut(index) {
                        (slot.value, slot.is_waiting) =
                            (reply.and_then(|(it, reply)| read(&it, reply)), false);
                    }
                    redraw.emit(());
                }),
            );
        }
        (slot.value.clone(), slot.is_waiting || !is_current)
    }
}
