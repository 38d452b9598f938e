//! The user's files with the edits applied, or the scenario in another form.

use super::masked::Masked;
use crate::context::{use_dispatch, use_judged};
use crate::sharing::{Ticked, revealed};
use crate::state::Action;
use crate::widgets::{Copyable, Download, Hint, Note, Pending, code, notes};
use crate::words::use_words;
use crate::worker::export::{ChangedFiles, Format, Snippet};
use crate::worker::{Answer, jobs, use_answer};
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::words::{Arg, visible};
use rulescope_project::{Change, ChangedFile};
use std::rc::Rc;
use yew::prelude::*;

const DIFF_LINES_SHOWN: usize = 2_000;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Files,
    Snippet(Format),
    Report,
}

#[component]
pub fn Export() -> Html {
    let (words, judged) = (use_words(), use_judged());
    let has_files = judged.work.project.has_files();
    let chosen =
        use_state(|| if has_files { Form::Files } else { Form::Snippet(Format::Settings) });
    let ticked = use_state(Ticked::new);
    let forms = [
        (Form::Files, words.word("page.export-files")),
        (Form::Snippet(Format::Settings), words.word("page.export-settings")),
        (Form::Snippet(Format::Flags), words.word("page.export-flags")),
        (Form::Snippet(Format::Sdk), words.word("page.export-sdk")),
        (Form::Snippet(Format::Scenario), words.word("page.export-scenario")),
        (Form::Report, words.word("page.export-markdown")),
    ];
    html! {
        <div class="stack">
            <div class="segmented" role="group" aria-label={words.word("page.export")}>
                for (form, label) in forms.into_iter().skip(usize::from(!has_files)) {
                    <button aria-pressed={(form == *chosen).to_string()} onclick={let chosen = chosen.setter(); move |_| chosen.set(form)}>{label}</button>
                }
            </div>
            if let Some(error) = &judged.error {
                <Note severity={Severity::Error} message={error.message()} />
            } else if *chosen == Form::Files {
                <OwnFiles />
            } else {
                <ForOthers form={*chosen} ticked={Ticked::clone(&ticked)} />
                <Masked {ticked} />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct OthersProps {
    form: Form,
    ticked: Ticked,
}

#[component]
fn ForOthers(OthersProps { form, ticked }: &OthersProps) -> Html {
    let (words, judged) = (use_words(), use_judged());
    let (work, revealed) = (&judged.work, revealed(&judged.work, ticked));
    let format = if let Form::Snippet(format) = form { Some(*format) } else { None };
    let snippet = use_answer(
        format.map(|it| jobs::ExportSnippet(work.published(words.words), revealed.clone(), it)),
    );
    let report = use_answer(
        format
            .is_none()
            .then(|| jobs::ExportReport(work.project.clone(), revealed, words.catalogue.into())),
    );
    let Answer { value, is_busy } = if format.is_some() { snippet } else { report };
    // The text from before may hold what has just been unticked.
    let answer = value.as_deref().filter(|_| !is_busy).map(|Snippet { name, text, notes: notices }| {
        html! {
            <div class="stack">
                <div>{notes(Severity::Note, notices)}</div>
                <Copyable id="exported" label={name.clone()} text={text.clone()} rows=12 />
                <div><Download label={words.word("page.download")} name={name.clone()} content={Rc::from(text.as_bytes())} /></div>
            </div>
        }
    });
    html!(<Pending {is_busy} {answer} />)
}

#[component]
fn OwnFiles() -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let project = &judged.work.project;
    let Answer { value, is_busy } = use_answer(Some(jobs::ExportFiles(project.clone())));
    let answer = value.as_deref().map(|ChangedFiles { export, archive }| {
        let all = export.files.iter().map(|file| file.id).collect();
        let new = export.files.iter().filter(|file| file.change == Change::New);
        let paths = Some(Vec::from_iter(new.map(|file| &file.path))).filter(|it| !it.is_empty());
        let replaces = paths.map(|it| message!("page.would-replace", paths = Arg::names(it)));
        html! {
            <div class="stack loose">
                if export.files.is_empty() { <Note message={message!("page.no-file-changed")} /> }
                <div>{notes(Severity::Warning, &export.notes)}{notes(Severity::Warning, &replaces)}</div>
                if let Some(archive) = archive {
                    <div class="offer-head">
                        <Hint message={message!("page.archive-what")} />
                        <Download
                            label={words.word("page.download-all")}
                            name="rulescope-changes.zip"
                            content={Rc::from(&**archive)}
                            is_primary=true
                            onsave={dispatch.on(Action::Exported(all))}
                        />
                    </div>
                }
                for file in &export.files {
                    <ChangedFileCard key={file.id.to_string()} file={file.clone()} is_exported={project.unexported().all(|it| it.id != file.id)} />
                }
            </div>
        }
    });
    html!(<Pending {is_busy} {answer} />)
}

#[derive(PartialEq, Properties)]
struct FileProps {
    file: ChangedFile,
    is_exported: bool,
}

#[component]
fn ChangedFileCard(FileProps { file, is_exported }: &FileProps) -> Html {
    let (words, dispatch) = (use_words(), use_dispatch());
    let (path, exported) = (&file.path, Action::Exported(vec![file.id]));
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    let class = |line: &str| match line.get(..1) {
        Some("+") if !line.starts_with("+++") => Some("added"),
        Some("-") if !line.starts_with("---") => Some("removed"),
        _ => None,
    };
    html! {
        <section class="stack" data-path={path.clone()}>
            <div class="offer-head">
                <h3>
                    {code(path)}{" "}
                    if file.change == Change::New { <span class="tag good">{words.word("page.file-new")}</span>{" "} }
                    if file.change == Change::Deleted { <span class="tag bad">{words.word("page.file-deleted")}</span>{" "} }
                    if *is_exported { <span class="tag">{words.word("page.file-exported")}</span> }
                </h3>
                if file.change == Change::Deleted {
                    <button class="button" onclick={dispatch.on(exported)}>{words.word("page.have-deleted")}</button>
                } else {
                    <Download label={words.word("page.download")} name={name.to_owned()} content={Rc::from(file.file.to_bytes())} onsave={dispatch.on(exported)} />
                }
            </div>
            <Hint message={match file.change {
                Change::Deleted => message!("page.delete-it", path),
                _ if name.starts_with('.') => message!("page.belongs-dotted", path),
                _ => message!("page.belongs", path),
            }} />
            <pre class="diff" tabindex="0" role="group" aria-label={path.clone()}>
                for line in file.diff.lines().take(DIFF_LINES_SHOWN) {
                    <span class={classes!(class(line))}>{&*visible(&line.replace('\t', "    "))}</span>
                }
            </pre>
        </section>
    }
}
