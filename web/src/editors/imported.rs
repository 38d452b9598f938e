//! What was taken from each file, and what the files leave open.

use crate::context::{use_dispatch, use_judged, use_ui};
use crate::state::{Action, Section, Side};
use crate::widgets::{Note, RemoveButton, Select, Windowed, code, notes, options};
use crate::words::use_words;
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::scenario::Layer;
use rulescope_core::words::Message;
use rulescope_project::{Document, DocumentId, Project, Request};
use yew::prelude::*;

pub fn shown_documents(project: &Project) -> impl Iterator<Item = &Document> {
    project.documents().filter(|it| it.in_use || it.error().is_some())
}

#[component]
pub fn ImportedFiles() -> Html {
    let (judged, ui) = (use_judged(), use_ui());
    let project = &judged.work.project;
    let is_open = ui.folds.get(&Section::Files) == Some(&true);
    let (ids, files): (Vec<_>, _) =
        (shown_documents(project).map(|it| it.id).collect(), project.clone());
    let count = ids.len();
    let item = move |index: usize| {
        html! {
            if let Some(document) = ids.get(index).and_then(|id| files.document(*id)) {
                <FileCard key={index} ..FileProps::of(document) />
            }
        }
    };
    html! {
        <>
            <Questions side={Side::After} project={project.clone()} shows_all={is_open} />
            if is_open {
                <div class="imported">
                    <Windowed class="file-list" {count} height=64 {item} />
                    {notes(Severity::Note, project.notices())}
                </div>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct QuestionsProps {
    pub side: Side,
    pub project: Project,
    /// Also those that have been answered.
    pub shows_all: bool,
}

/// What the files leave open.
#[component]
pub fn Questions(QuestionsProps { side, project, shows_all }: &QuestionsProps) -> Html {
    let (words, dispatch, side) = (use_words(), use_dispatch(), *side);
    let option = |value: &str, label| (value.to_owned().into(), words.text(label).into());
    let choose = (AttrValue::default(), words.word("page.choose").into());
    let set_ups = project.set_ups();
    html! {
        <>
            if !set_ups.is_empty() {
                <div class="question set-ups">
                    <Select
                        label={words.word("page.set-up")}
                        options={set_ups.iter().map(|it| option(&it.id, &it.title)).collect::<Vec<_>>()}
                        value={set_ups.iter().find(|it| it.is_chosen).map(|it| it.id.clone()).unwrap_or_default()}
                        onchange={dispatch.with(move |id| Action::Import(side, Request::Choose(id)))}
                    />
                </div>
            }
            for question in project.questions().into_iter().filter(|it| *shows_all || !it.is_answered) {
                <div class="question">
                    // What is only assumed is not shown as chosen, so that choosing it is an answer.
                    <Select
                        label={words.text(&question.text)}
                        options={(!question.is_answered).then(|| choose.clone()).into_iter()
                            .chain(question.choices.iter().map(|it| option(&it.value, &it.label)))
                            .collect::<Vec<_>>()}
                        value={question.chosen.clone().filter(|_| question.is_answered).unwrap_or_default()}
                        onchange={let key = question.key.clone();
                            dispatch.with(move |value| Action::Import(side, Request::Answer { key: key.clone(), value }))}
                    />
                    if let Some(assumed) = question.choices.iter().find(|it| !question.is_answered && Some(&it.value) == question.chosen.as_ref()) {
                        <p class="hint">{words.say(&message!("page.assumed-answer", answer = assumed.label.clone()))}</p>
                    }
                </div>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FileProps {
    id: DocumentId,
    name: String,
    /// Its kind, then what was taken.
    taken: Vec<Message>,
    notices: Vec<Message>,
    error: Option<Message>,
    layer: Option<Layer>,
    layers: &'static [Layer],
    is_layer_guessed: bool,
    is_new: bool,
    is_ignored: bool,
}

impl FileProps {
    fn of(document: &Document) -> Self {
        Self {
            id: document.id,
            name: document.short_name().to_owned(),
            taken: [document.kind().message()].into_iter().chain(document.taken()).collect(),
            notices: document.notices().to_vec(),
            error: document.error().cloned(),
            layer: document.layer(),
            layers: document.layers(),
            is_layer_guessed: document.is_layer_guessed(),
            is_new: document.is_new(),
            is_ignored: document.is_ignored(),
        }
    }
}

#[component]
fn FileCard(file: &FileProps) -> Html {
    let (words, dispatch) = (use_words(), use_dispatch());
    let (id, name) = (file.id, &file.name);
    // A guess is an option of its own, so that choosing the same layer confirms it.
    let layer = file.layer.filter(|_| !file.layers.is_empty()).map(|layer| {
        let chosen = format!("{}{}", layer.as_str(), if file.is_layer_guessed { "?" } else { "" });
        let guess = file.is_layer_guessed.then(|| chosen.clone());
        (chosen, options(guess.into_iter().chain(file.layers.iter().map(|it| it.as_str().into()))))
    });
    let set_layer = dispatch.with(move |word: String| {
        Action::Import(Side::After, Request::SetLayer(id, Layer::parse(&word).unwrap_or_default()))
    });
    html! {
        <div class="file">
            <div class="row">
                {code(name)}
                if file.is_new { <span class="tag good">{words.word("page.file-new")}</span> }
                if let Some((value, options)) = layer {
                    <Select is_bare=true label={words.text(&message!("page.layer-of", name))} {value} {options} onchange={set_layer} />
                }
                <RemoveButton label={words.text(&message!("page.remove", name))} action={Action::Import(Side::After, Request::Remove(id))} />
            </div>
            <p class="hint dotted">for part in &file.taken { <span>{words.say(part)}</span> }</p>
            if file.is_ignored {
                <Note severity={Severity::Error} message={message!("page.file-ignored")} />
            }
            {notes(Severity::Error, &file.error)}
            if !file.notices.is_empty() {
                <details>
                    <summary>{words.say(&message!("page.file-notes", count = file.notices.len()))}</summary>
                    {notes(Severity::Note, &file.notices)}
                </details>
            }
        </div>
    }
}
