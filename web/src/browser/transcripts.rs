//! Streams transcripts to the worker. Its other jobs get their turn between two slices.

use super::picked::Picked;
use crate::context::Dispatch;
use crate::state::{Action, Target, View};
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

/// Starts to read the transcripts, and gives what may hold a configuration. The output of
/// `claude -p` is both. Also says whether there was one that holds nothing else.
pub async fn take_from(
    all: Vec<Picked>,
    dispatch: &Dispatch,
) -> Result<(Vec<Picked>, bool), Message> {
    let (count, mut transcripts, mut others) = (all.len(), Vec::new(), Vec::new());
    for picked in all {
        let (may_have_calls, may_configure) = if picked.root().is_some() {
            let is_transcript = is_transcript_path(&picked.path());
            (is_transcript, !is_transcript)
        } else {
            worker::ask(jobs::SortFile(picked.slice(0, HEAD_BYTES).await?)).await?
        };
        transcripts.extend(may_have_calls.then(|| picked.clone()));
        others.extend(may_configure.then_some(picked));
    }
    let is_replay = others.len() < count;
    if is_replay {
        dispatch.send(Action::Reveal(Target::Tab(View::Calls)));
    }
    if !transcripts.is_empty() {
        dispatch.send(Action::ReplayProgress(0));
        spawn_local(read(transcripts, is_replay, dispatch.clone()));
    }
    Ok((others, is_replay))
}

async fn read(files: Vec<Picked>, is_replay: bool, dispatch: Dispatch) {
    let (turn, stops) = (TURN.with(Rc::clone), STOPS.get());
    let _turn = turn.lock().await;
    let has_calls = feed(&files, stops, &dispatch).await;
    // An `init` message alone is no history.
    dispatch.send(Action::EndReplay(has_calls.as_ref().is_ok_and(|has| *has || is_replay)));
    if let Err(why) = has_calls {
        dispatch.send(Action::Fail(why));
    }
}

/// Says whether the worker holds any call by now.
async fn feed(files: &[Picked], stops: usize, dispatch: &Dispatch) -> Result<bool, Message> {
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
        dispatch.send(Action::EndReplay(false));
        dispatch.send(Action::ShowView(View::Calls));
    });
}
