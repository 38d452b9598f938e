//! Claude Code's guard on the file that holds its sign-in tokens.

use super::Check;
use super::view::View;
use super::weight::{checked, free, perhaps};
use crate::calls::{Context, Ground, Ruling, protected};
use crate::programs::{Action, Since, Usage};
use crate::scenario::Folders;
use crate::shell::Word;
use crate::unknown::Unknown;

const SIGN_IN: Ground = Ground::Check(Check::SignIn);
/// No ordinary `cp` has more.
const MOST_SOURCES: usize = 32;

/// It looks at the paths as they are written, so a wildcard or a variable gets past it.
pub fn objection(view: &View<'_>, usage: &Usage, context: &Context<'_>) -> Ruling {
    if usage.read_only == Some(true) && view.command.outputs.is_empty() {
        return free();
    }
    let (tokens, paths) = (protected::sign_in_tokens(context.folders), &usage.paths);
    let resolve = |word: &Word| context.folders.resolve(context.folder, &word.text).to_lowercase();
    let names = |word: &Word| Folders::below(&tokens, &resolve(word)).is_some();
    let holds = |word: &Word| Folders::below(&resolve(word), &tokens).is_some();
    let sources = paths.named.iter().filter(|it| it.0 == Action::Copy).take(MOST_SOURCES);
    let is_copied = |word: &Word| sources.clone().any(|it| resolve(&it.1) == resolve(word));
    let reaches = |(action, word): &(Action, Word)| match action {
        Action::Read | Action::Enter => Some(false),
        _ if names(word) => Some(true),
        _ if !holds(word) || view.name() == "rmdir" => Some(false),
        Action::Replace if is_copied(word) => None,
        Action::Remove | Action::Move | Action::Replace => Some(true),
        // A flag, such as `-T`, may put a source in the place of the target.
        _ => (!paths.are_hidden).then_some(false),
    };
    // A link's source starts from where the link is, so any place in the home is near enough.
    let is_near = |word: &Word| {
        let path = context.folders.resolve(context.folder, &word.text);
        let is_in = |folder| Folders::below(folder, &path).is_some();
        holds(word)
            || word.text.contains("..")
            || is_in(&context.folders.home) && !is_in(&context.folders.project)
    };
    if paths.named.iter().any(|it| reaches(it) == Some(true))
        || view.command.outputs.iter().any(names)
    {
        return match Since::V358.is_after(context.version) {
            true => free().or_else(Unknown::Version, SIGN_IN),
            false => checked(Check::SignIn),
        };
    }
    let may_reach = paths.named.iter().any(|it| reaches(it).is_none())
        || view.words.iter().any(names)
        || matches!(view.name(), "ln" | "link") && view.words.iter().any(is_near);
    if may_reach { perhaps(SIGN_IN) } else { free() }
}
