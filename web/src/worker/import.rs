//! Reading files into a project.

use super::bytes::Bytes;
use crate::state::Refusal;
use rulescope_analysis::lookup::{Found, look_up};
use rulescope_core::{Evaluation, Scenario, message};
use rulescope_project::{File, Project, Request};
use serde::{Deserialize, Serialize};

/// A file as it is on the disk. The tables of encodings are too large for the first screen.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RawFile {
    pub path: String,
    /// The folder that it was found in.
    pub root: Option<String>,
    pub bytes: Bytes,
}

/// The files as text, and the further paths that plugins' manifests among them name.
pub fn decode(raw: Vec<RawFile>) -> (Vec<File>, Vec<String>) {
    let decode = |RawFile { path, root, bytes }| {
        let file = File::from_bytes(&path, &bytes.0.to_vec());
        root.iter().fold(file, |file, root| file.found_in(root))
    };
    let files: Vec<File> = raw.into_iter().map(decode).collect();
    let wanted = rulescope_project::wanted(&files).into_iter().filter_map(|it| it.path).collect();
    (files, wanted)
}

/// Fails if nothing could be taken from what was handed over.
pub fn read(project: &Project, request: Request) -> Result<Project, Refusal> {
    let next = project.read(request);
    let added: Vec<_> = next.documents().filter(|it| project.document(it.id).is_none()).collect();
    let failure = added.first().and_then(|first| Some((first, first.error()?.clone())));
    match failure.filter(|_| added.iter().all(|document| document.error().is_some())) {
        Some((pasted, _)) if pasted.file.path.is_none() && is_prompt(&pasted.file.text) => {
            Err(Refusal::Prompt(pasted.file.text.to_string()))
        }
        Some((pasted, cause)) if pasted.file.path.is_none() => Err(Refusal::Failed(cause)),
        Some((file, cause)) => {
            Err(Refusal::Failed(message!("error.at", place = &file.name, cause)))
        }
        None => Ok(next),
    }
}

fn is_prompt(text: &str) -> bool {
    let scenario = Scenario::default();
    let lookup = look_up(&Evaluation::new(&scenario), text);
    lookup.is_pasted && !matches!(lookup.found, Found::NotAName { .. } | Found::BadInput(_))
}
