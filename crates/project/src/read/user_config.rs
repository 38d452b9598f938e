//! `~/.claude.json`: the user's servers, and one project's local servers and trust.

use super::{Context, Reading, server_policy, servers};
use crate::content::ListKey;
use crate::paths;
use crate::question::PROJECT_PATH;
use crate::question::{Choice, Question};
use crate::syntax::{Member, Node};
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::scenario::Source;

const TRUSTED: &str = "hasTrustDialogAccepted";

/// The file grows to many megabytes of history and caches, which are not kept.
pub fn is_needed(depth: usize, key: &str) -> bool {
    match depth {
        1 => matches!(key, "mcpServers" | "projects"),
        3 => !matches!(key, "history" | "exampleFiles") && !key.starts_with("last"),
        _ => true,
    }
}

pub fn read(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    if let Some(map) = root.get("mcpServers") {
        servers::read(map, Source::User, None, reading);
    }
    let projects = root.members_of("projects");
    let project = choose(context, &projects, reading);
    // Trust in a folder does not cover those in it. Without an entry, there is none.
    let is_open = project.is_none()
        && !context.answers.contains_key(PROJECT_PATH)
        && (context.folder.is_empty()
            || projects.is_empty()
            || projects.iter().any(|it| is_called(it, context.folder)));
    if !is_open && project.is_none_or(|it| it.node.flag_of(TRUSTED) != Some(true)) {
        reading.content.switches.trusted = Some(false);
        reading.about.notices.push(message!("import.untrusted"));
    }
    let Some(project) = project else { return };
    let entry = &project.node;
    if let Some(map) = entry.get("mcpServers") {
        servers::read(map, Source::Local, None, reading);
    }
    server_policy::read_approvals(entry, reading);
    reading.content.switches.project_key = Some(project.key.to_string());
    reading.add_texts(ListKey::DeniedServers, entry.strings_of("disabledMcpServers"));
    reading.misplaced_keys(entry, &[("allowedTools", Severity::Warning, "settings.local.json")]);
}

fn is_called(project: &Member<'_>, folder: &str) -> bool {
    paths::name(&paths::tidy(&project.key)) == folder
}

fn choose<'p, 't>(
    context: &Context<'_>,
    projects: &[&'p Member<'t>],
    reading: &mut Reading,
) -> Option<&'p Member<'t>> {
    let answer = context.answers.get(PROJECT_PATH).map(|path| paths::tidy(path));
    let folder = Some(context.folder).filter(|folder| !folder.is_empty());
    let fits = |project: &&Member<'_>| match (&answer, folder) {
        (Some(answer), _) => paths::tidy(&project.key) == *answer,
        (None, Some(folder)) => is_called(project, folder),
        (None, None) => true,
    };
    let mut fitting = projects.iter().copied().filter(fits);
    let chosen = fitting.next().filter(|_| answer.is_some() || fitting.next().is_none());
    if !projects.is_empty() {
        reading.about.questions.push(Question {
            key: PROJECT_PATH.to_owned(),
            text: message!("import.ask.project"),
            choices: projects.iter().map(|project| Choice::of(&*project.key)).collect(),
            chosen: chosen.map(|project| project.key.to_string()),
            is_answered: answer.is_some(),
        });
    }
    chosen
}
