//! Files in and out.

use super::picked::{Picked, picked_in, picked_text};
use super::transcripts;
use crate::context::Dispatch;
use crate::state::{Action, Side};
use crate::worker::import::RawFile;
use crate::worker::{self, Bytes, jobs};
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use rulescope_core::limits::Limit;
use rulescope_core::message;
use rulescope_core::words::Message;
use rulescope_project::{File, NoText, is_relevant, is_sdk_app, is_skipped_folder, may_be_app};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::{Event, HtmlAnchorElement};

impl Picked {
    fn is_searched(&self) -> bool {
        let path = self.path();
        let mut folders = path.match_indices('/').skip(1).filter_map(|(at, _)| path.get(..at));
        !folders.any(is_skipped_folder)
    }

    fn is_useful(&self) -> bool {
        self.root().is_none() || (is_relevant(&self.path()) && self.is_searched())
    }

    fn may_be_app(&self) -> bool {
        self.path().split_once('/').is_some_and(|(_, inner)| may_be_app(inner))
    }

    /// A drop lists `.git` itself, and a file input the files in it.
    fn repository(&self) -> Option<File> {
        let path = self.path();
        let path =
            Some(path.strip_suffix("/HEAD").unwrap_or(&path)).filter(|it| it.ends_with("/.git"))?;
        Some(File::without_text(path, NoText::Repository { main: None }).found_in(&self.root()?))
    }

    async fn bytes(&self) -> Result<Bytes, Message> {
        // Enough to find out that a file is past the limit.
        self.slice(0, Limit::FileBytes.max() + 4).await
    }
}

/// The configuration among what was picked. Transcripts go their own way.
async fn read_all(picked: Vec<Picked>, dispatch: &Dispatch) -> Result<Vec<File>, Message> {
    let (rest, has_transcripts) = transcripts::take_from(picked, dispatch).await?;
    let (useful, others): (Vec<Picked>, Vec<Picked>) =
        rest.into_iter().partition(Picked::is_useful);
    let (apps, unsearched) = find_apps(&others).await;
    let (mut files, wanted) = decode(useful.iter().chain(apps)).await?;
    if files.is_empty() {
        return has_transcripts.then_some(files).ok_or(message!("page.nothing-found"));
    }
    // A plugin's manifest can name files of any name, and folders of Markdown.
    let is_wanted = |picked: &&Picked| {
        let path = picked.path();
        let mut rests = wanted.iter().filter_map(|wanted| path.strip_prefix(wanted));
        rests.any(|rest| rest.is_empty() || (rest.starts_with('/') && rest.ends_with(".md")))
    };
    if !wanted.is_empty() {
        files.extend(decode(others.iter().filter(is_wanted)).await?.0);
    }
    files.extend(others.iter().filter_map(Picked::repository));
    files.extend((unsearched > 0).then(|| File::without_text("", NoText::Unsearched(unsearched))));
    Ok(files)
}

/// The files as text, and the further paths that they name.
async fn decode(
    picked: impl Iterator<Item = &Picked>,
) -> Result<(Vec<File>, Vec<String>), Message> {
    let mut raw = Vec::new();
    for picked in picked {
        raw.push(RawFile {
            path: picked.path(),
            root: picked.root(),
            bytes: picked.bytes().await?,
        });
    }
    worker::ask(jobs::Decode(raw)).await
}

/// The SDK apps among the likeliest source files, and the number of the rest.
async fn find_apps(others: &[Picked]) -> (Vec<&Picked>, usize) {
    // A browser takes about a millisecond for each file.
    const MOST_SOURCES: usize = 1000;
    let mut sources: Vec<&Picked> = others.iter().filter(|it| it.may_be_app()).collect();
    sources.sort_by_cached_key(|picked| {
        let path = picked.path().to_lowercase();
        let inner = path.split_once('/').map_or("", |(_, inner)| inner);
        (!["claude", "agent"].iter().any(|word| inner.contains(word)), inner.matches('/').count())
    });
    let mut apps = Vec::new();
    for picked in sources.iter().take(MOST_SOURCES) {
        if picked.bytes().await.is_ok_and(|it| is_sdk_app(&String::from_utf8_lossy(&it.0.to_vec())))
        {
            apps.push(*picked);
        }
    }
    (apps, sources.len().saturating_sub(MOST_SOURCES))
}

/// Takes the files of a drop, or of a change of a file input.
pub fn import_files(event: &Event, side: Side, dispatch: &Dispatch) {
    let (listing, dispatch) = (picked_in(event), dispatch.clone());
    dispatch.send(Action::StartReading);
    spawn_local(async move {
        if start_on_files(listing.await, side, dispatch.clone()).await.is_err() {
            dispatch.send(Action::Fail(message!("page.worker-failed")));
        }
    });
}

#[wasm_split(deferred, fallible)]
fn start_on_files(
    picked: Vec<Picked>,
    side: Side,
    dispatch: Dispatch,
) -> Result<(), SplitLoaderError> {
    spawn_local(async move {
        let files = read_all(picked, &dispatch).await;
        dispatch.send(files.map_or_else(Action::Fail, |files| Action::AddFiles(side, files)));
    });
    Ok(())
}

pub fn import_text(text: String, dispatch: &Dispatch) {
    let dispatch = dispatch.clone();
    dispatch.send(Action::StartReading);
    spawn_local(async move {
        // Without the code the import fails too, and keeps the text.
        if start_on_text(text.clone(), dispatch.clone()).await.is_err() {
            dispatch.send(Action::Paste(text));
        }
    });
}

#[wasm_split(deferred, fallible)]
fn start_on_text(text: String, dispatch: Dispatch) -> Result<(), SplitLoaderError> {
    spawn_local(async move {
        let taken = transcripts::take_from(vec![picked_text(&text)], &dispatch).await;
        dispatch.send(if taken.is_ok_and(|(_, is_transcript)| is_transcript) {
            Action::AddFiles(Side::After, Vec::new())
        } else {
            Action::Paste(text)
        });
    });
    Ok(())
}

pub fn save(name: &str, content: &[u8]) {
    let url = ObjectUrl::from(Blob::new_with_options(content, Some("application/octet-stream")));
    if let Ok(link) = gloo::utils::document().create_element("a") {
        let link: HtmlAnchorElement = link.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The browser may ask where to save before it reads.
    Timeout::new(60_000, move || drop(url)).forget();
}
