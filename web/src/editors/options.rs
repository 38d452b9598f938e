//! The version, the mode, SDK options and policy.

use super::lists;
use crate::html::{El, div};
use crate::page::Page;
use crate::state::Action;
use crate::widgets::{Options, labelled, options_of};
use crate::words::word;
use rulescope_core::Scenario;
use rulescope_core::scenario::Mode;
use rulescope_core::version::Version;
use std::rc::Rc;

pub fn version(page: &Page<'_>) -> El {
    let chosen = page.scenario.version.unwrap_or(Version::NEWEST);
    let outside = Some(chosen).filter(|version| *version != version.modelled());
    let versions = outside.into_iter().chain(Version::all().rev());
    let options: Options = versions.map(|it| (it.to_string(), it.to_string())).collect();
    let choose = Box::new(|text: String| Action::set(move |it| it.version = Version::parse(&text)));
    labelled("Claude Code", page.select(options, &chosen.to_string(), choose).attr("id", "version"))
}

pub fn mode(page: &Page<'_>) -> El {
    let modes: Vec<_> = Mode::ALL.iter().map(|it| (it.as_str(), it.as_str())).collect();
    let choose = Box::new(|text: String| {
        Action::set(move |it| it.mode = Mode::parse(&text).unwrap_or_default())
    });
    labelled(
        word("page.mode"),
        page.select(options_of(&modes), page.scenario.mode.as_str(), choose),
    )
}

pub fn view_as(page: &Page<'_>) -> Option<El> {
    let subagents = &page.scenario.subagents;
    let mut names = vec![("", word("page.main-agent"))];
    names.extend(subagents.iter().map(|it| (it.name.as_str(), it.name.as_str())));
    let choose = Box::new(|name: String| {
        Action::set(move |it| it.run_as = Some(name.clone()).filter(|it| !it.is_empty()))
    });
    let chosen = page.scenario.run_as.as_deref().unwrap_or_default();
    (!subagents.is_empty())
        .then(|| labelled(word("page.view-as"), page.select(options_of(&names), chosen, choose)))
}

fn switch(page: &Page<'_>, label: &'static str, is_on: bool, flip: fn(&mut Scenario)) -> El {
    page.checkbox(label, is_on, Action::set(flip))
}

pub fn no_prefix(page: &Page<'_>) -> El {
    switch(page, word("page.no-prefix"), page.scenario.no_prefix, |it| it.no_prefix ^= true)
}

pub(super) fn in_use(scenario: &Scenario) -> usize {
    let used = [
        !scenario.trusted,
        scenario.managed_rules_only,
        scenario.no_prefix,
        scenario.builtin_tools.is_some(),
        !scenario.tool_aliases.is_empty(),
        !scenario.denied_servers.is_empty(),
        !scenario.disabled_project_servers.is_empty(),
        !scenario.ignored_files.is_empty(),
    ];
    used.into_iter().filter(|is_used| *is_used).count()
}

pub(super) fn options(page: &Page<'_>) -> El {
    let scenario = page.scenario;
    let names = |id: &'static str,
                 label: &'static str,
                 items: &[String],
                 apply: fn(&mut Scenario, Vec<String>)| {
        let tidy = lists::to_commas(&mut items.iter().map(String::as_str));
        labelled(
            label,
            page.editor(
                "input",
                id,
                &tidy,
                Rc::new(move |it, text| apply(it, lists::from_commas(text))),
            ),
        )
    };
    let builtins = scenario.builtin_tools.as_ref().map(|picked| {
        names("builtins", word("page.builtins-kept"), picked, |it, names| {
            it.builtin_tools = Some(names)
        })
    });
    let pick_builtins: fn(&mut Scenario) =
        |it| it.builtin_tools = it.builtin_tools.take().xor(Some(Vec::new()));
    let aliases: Vec<String> =
        scenario.tool_aliases.iter().map(|(from, to)| [from, " = ", to].concat()).collect();
    let aliases = page.editor(
        "textarea",
        "aliases",
        &lists::to_lines(&aliases),
        Rc::new(|scenario, text| {
            scenario.tool_aliases.clear();
            for line in lists::from_lines(text) {
                let (from, to) = line.split_once(['=', ':']).unwrap_or((&line, ""));
                scenario.tool_aliases.insert(from.trim().to_owned(), to.trim().to_owned());
            }
        }),
    );
    // With the files at hand, the repair is offered there.
    let has_ignored = !scenario.ignored_files.is_empty() && page.state.document.project.is_none();
    let ignored = has_ignored
        .then(|| switch(page, word("page.files-ignored"), true, |it| it.ignored_files.clear()));
    div("stack")
        .child(switch(page, word("page.trusted"), scenario.trusted, |it| it.trusted ^= true))
        .child(switch(page, word("page.managed-only"), scenario.managed_rules_only, |it| {
            it.managed_rules_only ^= true
        }))
        .child(no_prefix(page))
        .maybe(ignored)
        .child(switch(
            page,
            word("page.pick-builtins"),
            scenario.builtin_tools.is_some(),
            pick_builtins,
        ))
        .maybe(builtins)
        .child(labelled(word("page.aliases"), aliases.attr("placeholder", "Bash = mcp__box__bash")))
        .child(names(
            "denied",
            word("page.denied-servers"),
            &scenario.denied_servers,
            |it, names| it.denied_servers = names,
        ))
        .child(names(
            "disabled",
            word("page.disabled-servers"),
            &scenario.disabled_project_servers,
            |it, names| {
                it.disabled_project_servers = names;
            },
        ))
}
