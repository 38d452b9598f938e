//! The inputs: files, servers, rules, hooks, subagents and options.

mod files;
mod hooks;
mod lists;
mod options;
mod rules;
mod servers;
mod subagents;

pub use files::files;
pub use options::{mode, no_prefix, version, view_as};
pub use rules::rules;
pub use servers::servers;

use crate::html::{El, div};
use crate::jobs::Listed;
use crate::page::Page;
use crate::state::{Action, Ui};
use crate::widgets::note;
use crate::words::word;
use rulescope_core::scenario::Place;

/// What most set-ups do without.
pub fn advanced(page: &Page<'_>) -> El {
    let scenario = page.scenario;
    let count = scenario.subagents.len();
    let subagents =
        || page.fold("subagents", word("page.subagents"), count, subagents::subagents).into();
    let count = options::in_use(scenario);
    let options = || page.fold("options", word("page.options"), count, options::options).into();
    div("card folds")
        .child(page.fold("hooks", word("page.hooks"), scenario.hooks.len(), hooks::hooks))
        .html(page.kept.part("subagents", &subagents))
        .html(page.kept.part("options", &options))
}

/// The first finding, under the input that causes it. An embed has room only for the list.
fn remarks(page: &Page<'_>, found: &[&Listed]) -> El {
    let shown = found.first().filter(|_| !page.is_embed).and_then(|it| it.found());
    div("remarks at-input").maybe(shown.map(|it| note(it.finding.severity, &it.finding.message)))
}

/// Brings the input at a JSON Pointer into sight, and focuses it.
pub fn go_to(pointer: &str) -> Action {
    let pointer = pointer.to_owned();
    Action::ui(move |ui: &mut Ui| {
        if let Some(place) = Place::from_pointer(&pointer) {
            ui.layer = place.layer;
            ui.reveal = Some((rules::field_id(place.layer, place.list), Some(place.index)));
            return;
        }
        let mut steps = pointer.split('/').skip(1);
        let (section, index) = (steps.next().unwrap_or_default(), steps.next().unwrap_or_default());
        ui.open(section);
        ui.focus(&match section {
            "servers" | "hooks" | "subagents" => [section, "-", index].concat(),
            "version" | "expect" => section.to_owned(),
            _ => "files".to_owned(),
        });
    })
}

/// The item of a windowed list that is about to get the focus.
fn needed(page: &Page<'_>, section: &str) -> Option<usize> {
    let (id, _) = page.ui.reveal.as_ref()?;
    id.strip_prefix(section)?.strip_prefix('-')?.parse().ok()
}
