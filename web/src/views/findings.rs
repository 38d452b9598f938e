//! The list of findings, each with the way to its input and to its fixes.

use crate::context::{use_dispatch, use_findings, use_judged, use_ui};
use crate::state::{Action, Side, Target};
use crate::widgets::{Deferred, Hint, Part, SeverityMark, Toggle, Windowed};
use crate::words::use_words;
use crate::worker::offers::Wish;
use crate::worker::{self, jobs};
use rulescope_analysis::findings::{Code, Finding, Severity};
use rulescope_core::message;
use rulescope_core::scenario::Place;
use rulescope_core::words::{Message, visible};
use rulescope_project::{DocumentId, Project, Request};
use std::ops::Range;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

const SHOWN_AT_FIRST: usize = 2;
const MOST_PLACES: usize = 12;

fn may_have_fix(project: &Project, finding: &Finding) -> bool {
    !finding.proposals.is_empty() || project.may_fix_text(&finding.at)
}

/// Findings that read alike share a row, unless each has a fix of its own.
fn rows(project: &Project, findings: &[Finding], most: usize) -> Vec<Range<usize>> {
    let is_alike = |one: &Finding, other: &Finding| {
        (one.severity, &one.message, &one.remedy) == (other.severity, &other.message, &other.remedy)
            && !(may_have_fix(project, one) || may_have_fix(project, other))
    };
    let runs = findings.chunk_by(is_alike).flat_map(|alike| alike.chunks(MOST_PLACES));
    let ranges = runs.scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end));
    ranges.take(most).collect()
}

#[component]
pub fn FindingList() -> Html {
    let (words, judged, findings, ui) = (use_words(), use_judged(), use_findings(), use_ui());
    let (is_open, shows_accepted) = (use_state(|| false), use_state(|| false));
    let refusal = use_state(|| None);
    let show_accepted = shows_accepted.setter();
    use_effect_with(ui.reveal.clone(), move |reveal| {
        if let Some(Target::Input(Place::Accepted(_))) = reveal.as_ref().map(|it| &it.target) {
            show_accepted.set(true);
        }
    });
    let (total, is_busy) = (findings.list.len(), findings.is_busy);
    // Notes wait behind anything worse.
    let serious = findings.list.partition_point(|it| it.severity != Severity::Note);
    let listed = findings.list.get(..serious).filter(|it| !*is_open && !it.is_empty());
    let most = if *is_open { total } else { SHOWN_AT_FIRST };
    let rows = rows(&judged.work.project, listed.unwrap_or(&findings.list), most);
    let (count, shows_all) = (rows.len(), !*is_open && rows.last().map_or(0, |it| it.end) == total);
    let offers_all = !ui.is_embed()
        && total > 1
        && findings.list.iter().any(|it| may_have_fix(&judged.work.project, it));
    let has_accepted = !ui.is_embed() && !judged.scenario().accepted.is_empty();
    let accepted = message!("page.accepted", count = findings.accepted);
    // It holds for the findings that it was given for.
    let refused = refusal
        .as_ref()
        .filter(|(of, _)| *of == findings)
        .map(|(_, why): &(_, Message)| why.clone());
    let onrefuse = {
        let findings = findings.clone();
        move |why| refusal.set(Some((findings.clone(), why)))
    };
    let item = move |index: usize| {
        let alike = rows.get(index).and_then(|row| findings.list.get(row.clone()));
        let Some(alike @ [finding, ..]) = alike else { return Html::default() };
        let project = &judged.work.project;
        let locate =
            |at| project.locate(at).and_then(|at| Some((project.document(at.document)?, at.line)));
        let (found, mut last_file) = (locate(&finding.at), None);
        let places = alike.iter().map(|Finding { at, .. }| {
            let line =
                locate(at).map(|(file, line)| match last_file.replace(file.id) == Some(file.id) {
                    true => format!(":{line}"),
                    false => format!("{}:{line}", visible(file.short_name())),
                });
            (at.clone(), line)
        });
        let places = Vec::from_iter(places);
        let is_about_file = finding.code == Code::SettingsFileIgnored;
        html! {
            <FindingItem
                key={format!("{index} {} {}", finding.code, finding.at)}
                finding={finding.clone()}
                {places}
                repair={found.filter(|(file, _)| is_about_file && file.repair().is_some()).map(|(file, _)| file.id)}
                has_fix={may_have_fix(project, finding)}
                {is_busy}
            />
        }
    };
    let toggle = if *is_open {
        message!("page.fewer")
    } else {
        message!("page.all-findings", count = total)
    };
    html! {
        <section class={classes!("findings", is_open.then_some("open"))} aria-label={words.word("page.findings")} aria-busy={is_busy.to_string()}>
            <Windowed class="finding-list" {count} height=70 {item} />
            if total > 0 || has_accepted {
                // A narrow screen starts with the beginning of one finding, so it needs the first button sooner.
                <div class={classes!("findings-foot", (shows_all && !offers_all && !has_accepted).then_some("if-narrow"))}>
                    if total > 0 {
                        <Toggle class={if shows_all { "link if-narrow" } else { "link" }} is_open={is_open.clone()}>{words.say(&toggle)}</Toggle>
                    }
                    if has_accepted {
                        <span id="accepted"><Toggle is_open={shows_accepted.clone()}>{words.say(&accepted)}</Toggle></span>
                    }
                    if offers_all { <FixButton disabled={is_busy} {onrefuse} /> }
                    <div role="status">if let Some(message) = refused { <Hint {message} /> }</div>
                    if *shows_accepted { <Deferred part={Part::AcceptedList} /> }
                </div>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct FixProps {
    /// `None` stands for every finding.
    #[prop_or_default]
    finding: Option<Finding>,
    disabled: bool,
    /// Hears why nothing was fixed.
    onrefuse: Callback<Message>,
}

/// Applies what is safe at once.
#[component]
fn FixButton(FixProps { finding, disabled, onrefuse }: &FixProps) -> Html {
    let (words, dispatch, judged) = (use_words(), use_dispatch(), use_judged());
    let is_busy = use_state(|| false);
    let label = if finding.is_some() { words.word("page.fix") } else { words.word("page.fix-all") };
    let (finding, onrefuse, busy) = (finding.clone(), onrefuse.clone(), is_busy.clone());
    let onclick = move |click: MouseEvent| {
        // The second click of a double click may land on the finding that has moved up.
        if *busy || click.detail() > 1 {
            return;
        }
        let (before, finding) = (judged.work.project.clone(), finding.clone());
        let (dispatch, onrefuse, busy) = (dispatch.clone(), onrefuse.clone(), busy.clone());
        busy.set(true);
        spawn_local(async move {
            match worker::ask(jobs::FixSafely(before.clone(), finding)).await {
                Ok((Some(after), done)) => {
                    dispatch.send(Action::Fixed(Box::new((before, after)), done))
                }
                Ok((None, why)) | Err(why) => onrefuse.emit(why),
            }
            busy.set(false);
        });
    };
    html! {
        <button class="button small" title={words.word("page.fix-means")} aria-busy={is_busy.to_string()} disabled={*disabled} {onclick}>{label}</button>
    }
}

#[derive(PartialEq, Properties)]
struct ItemProps {
    finding: Finding,
    /// Its own and those of the findings like it, each with its file and line if it has one.
    places: Vec<(Place, Option<String>)>,
    /// The file to repair, where that is the fix.
    repair: Option<DocumentId>,
    has_fix: bool,
    is_busy: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Fixes,
    Accept,
}

#[component]
fn FindingItem(ItemProps { finding, places, repair, has_fix, is_busy }: &ItemProps) -> Html {
    let (words, dispatch, ui) = (use_words(), use_dispatch(), use_ui());
    // With its message, since the next finding may take this one's place.
    let opened = use_state(|| None::<(Panel, Message)>);
    let open = opened.as_ref().filter(|(_, of)| *of == finding.message).map(|(panel, _)| *panel);
    let show = {
        let (opened, of) = (opened.setter(), finding.message.clone());
        Callback::from(move |panel: Option<Panel>| opened.set(panel.map(|it| (it, of.clone()))))
    };
    let toggle = |panel: Panel, label| {
        let onclick = show.reform(move |_| Some(panel).filter(|_| open != Some(panel)));
        html!(<button class="link" aria-expanded={(open == Some(panel)).to_string()} {onclick}>{label}</button>)
    };
    let is_fixable = repair.is_none() && *has_fix && !ui.is_embed();
    html! {
        <div class="finding" data-code={finding.code.as_str()} data-severity={finding.severity.as_str()}>
            <SeverityMark severity={finding.severity} />
            <div>
                <p>{words.say(&finding.message)}</p>
                if let Some(remedy) = finding.remedy.clone() { <Hint message={remedy} /> }
                if !ui.is_embed() {
                    <div class="where dotted">
                        for (place, line) in places {
                            <button class="link" onclick={dispatch.on(Action::Reveal(Target::Input(place.clone())))}>
                                {line.as_deref().unwrap_or(words.word("page.show-input"))}
                            </button>
                        }
                        <a class="link" href={format!("docs/findings.html#{}", finding.code)} target="_blank">{finding.code.as_str()}</a>
                        if is_fixable { {toggle(Panel::Fixes, words.word("page.show-fixes"))} }
                        {toggle(Panel::Accept, words.word("page.accept"))}
                    </div>
                }
            </div>
            if let Some(id) = repair {
                <button class="button small" onclick={dispatch.on(Action::Import(Side::After, Request::Repair(*id)))}>
                    {words.word("page.repair")}
                </button>
            } else if is_fixable {
                <FixButton finding={finding.clone()} disabled={*is_busy} onrefuse={show.reform(|_| Some(Panel::Fixes))} />
            }
            if open == Some(Panel::Fixes) && !is_busy { <Fixes finding={finding.clone()} /> }
            if open == Some(Panel::Accept) && !is_busy { <Deferred part={Part::Accept(finding.clone())} /> }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct FixesProps {
    finding: Finding,
}

#[component]
fn Fixes(FixesProps { finding }: &FixesProps) -> Html {
    let judged = use_judged();
    let wish = match finding.at {
        Place::Fault { .. } => Wish::FixText(judged.work.project.clone(), finding.at.clone()),
        _ => Wish::Fix(finding.clone()),
    };
    html!(<Deferred part={Part::Offers(wish)} />)
}
