//! Streams transcripts to the worker. Its other jobs get their turn between two slices.

use super::picked::Picked;
use crate::context::Dispatch;
use crate::state::Action;
use crate::worker::{self, jobs};
use futures::lock::Mutex;
use rulescope_core::message;
use rulescope_core::words::Message;
use rulescope_project::transcript::{HEAD_BYTES, is_transcript_path};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

const SLICE_BYTES: usize = 2 << 20;

thread_local! {
    /// The worker reads one file at a time, so a second drop waits for the first.
    static TURN: Rc<Mutex<()>> = Rc::default();
    /// How often the user has pressed Stop.
    static STOPS: Cell<usize> = const { Cell::new(0) };
}

/// The transcripts, and what may hold a configuration. The output of `claude -p` is both.
pub async fn sort(all: Vec<Picked>) -> Result<(Vec<Picked>, Vec<Picked>), Message> {
    let (mut transcripts, mut others) = (Vec::new(), Vec::new());
    for picked in all {
        let (has_calls, may_configure) = if picked.root().is_some() {
            let is_transcript = is_transcript_path(&picked.path());
            (is_transcript, !is_transcript)
        } else {
            worker::ask(jobs::SortFile(picked.slice(0, HEAD_BYTES).await?)).await?
        };
        transcripts.extend(has_calls.then(|| picked.clone()));
        others.extend(may_configure.then_some(picked));
    }
    Ok((transcripts, others))
}

pub fn read(files: Vec<Picked>, dispatch: &Dispatch) {
    if files.is_empty() {
        return;
    }
    let (dispatch, stops) = (dispatch.clone(), STOPS.get());
    dispatch.send(Action::StartReplay);
    spawn_local(async move {
        let turn = TURN.with(Rc::clone);
        let _turn = turn.lock().await;
        match feed(&files, stops, &dispatch).await {
            Ok(()) => dispatch.send(Action::EndReplay),
            Err(why) => {
                dispatch.send(Action::ForgetReplay);
                dispatch.send(Action::Fail(why));
            }
        }
    });
}

async fn feed(files: &[Picked], stops: usize, dispatch: &Dispatch) -> Result<(), Message> {
    let total = files.iter().map(Picked::size).sum::<u64>().max(1);
    let (mut done, mut shown, mut notes) = (0, None, Vec::new());
    'files: for file in files {
        for start in (0..file.size()).step_by(SLICE_BYTES) {
            let percent = ((done + start) * 100 / total) as usize;
            if STOPS.get() != stops {
                notes.push(message!("page.replay-stopped", percent));
                break 'files;
            }
            if shown.replace(percent) != Some(percent) {
                dispatch.send(Action::ReplayProgress(percent));
            }
            // A browser refuses a file that has changed since it was chosen, as a live session's does.
            let Ok(slice) = file.slice(start, SLICE_BYTES).await else {
                notes.push(message!("page.replay-unreadable", name = file.path()));
                break;
            };
            if !worker::ask(jobs::Feed((start == 0).then(|| file.path()), slice)).await? {
                break 'files;
            }
        }
        done += file.size();
    }
    worker::ask(jobs::FinishFeeding(notes)).await
}

/// What has been read so far is kept.
pub fn stop() {
    STOPS.set(STOPS.get() + 1);
}

pub fn forget(dispatch: &Dispatch) {
    let dispatch = dispatch.clone();
    spawn_local(async move {
        // A worker that has stopped holds nothing either.
        _ = worker::ask(jobs::ForgetCalls()).await;
        dispatch.send(Action::ForgetReplay);
    });
}
