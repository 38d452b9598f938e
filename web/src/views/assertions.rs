//! Saved assertions, each passing or failing as the rules change.

use crate::html::{El, code, div, el, span};
use crate::page::Page;
use crate::state::Action;
use crate::widgets::Icon;
use crate::words::{text, word};
use rulescope_core::{json, message};

pub fn assertions(page: &Page<'_>) -> Option<El> {
    let expected: Vec<_> = page.scenario.expect.iter().collect();
    let failed = page.findings_at("/expect");
    let lines = page.windowed("div", "expect", expected.len(), 44, None, &|index| {
        let Some(&(name, &wanted)) = expected.get(index) else { return Vec::new() };
        let pointer = ["/expect", &json::pointer_step(name)].concat();
        let result = match failed.iter().any(|it| it.at == pointer) {
            true => span("tag bad").text(word("page.fails")),
            false => span("tag good").text(word("page.holds")),
        };
        let (label, key) = (text(&message!("page.remove", name)), name.clone());
        let remove = Action::set(move |it| {
            it.expect.remove(&key);
        });
        let wanted = code(&["= ", wanted.as_str()].concat());
        let end = div("row").child(wanted).child(result).child(page.icon_button(
            Icon::Close,
            &label,
            remove.focusing("summary"),
        ));
        vec![div("change").child(code(name)).child(end)]
    });
    let card = el("section", "card").attr("id", "expect").state("aria-busy", page.findings.is_busy);
    (!expected.is_empty()).then(|| {
        card.child(el("h2", "").text(word("page.assertions"))).child(div("changes").children(lines))
    })
}
