//! The files that a command names, held against `Read` and `Edit` rules and the working directories.

use super::Check;
use crate::calls::{Context, Ground, Ruling};
use crate::programs::{Action, Hazard, Usage};
use crate::scenario::{Folders, List, Mode};
use crate::shell::Word;
use crate::specifiers::Access;
use crate::unknown::Unknown;

const WILDCARDS: [char; 3] = ['*', '?', '['];

fn unopposed() -> Ruling {
    Ruling::on(Ground::NoRule, None)
}

fn ground_of(hazard: Hazard) -> Ground {
    Ground::Check(Check::Program(hazard))
}

fn asks(hazard: Hazard) -> Ruling {
    Ruling::on(ground_of(hazard), None)
}

/// The ruling that is hardest to get past, with the doubts that could make it harder still.
fn strictest(rulings: impl Iterator<Item = Ruling>) -> Ruling {
    let rank = |ground| match ground {
        Ground::Rule(_) => 4,
        Ground::Check(check) if check.is_insistent() => 3,
        Ground::ProtectedPath => 2,
        Ground::NoRule => 0,
        _ => 1,
    };
    let (mut strictest, mut doubts) = (unopposed(), Vec::new());
    for mut ruling in rulings {
        for doubt in ruling.doubts.drain(..) {
            if !doubts.contains(&doubt) {
                doubts.push(doubt);
            }
        }
        if rank(ruling.ground) > rank(strictest.ground) {
            strictest = ruling;
        }
    }
    doubts.retain(|(_, ground)| rank(*ground) > rank(strictest.ground));
    Ruling { doubts, ..strictest }
}

/// What stands in the way of a command, even where an allow rule matches. The ground is `NoRule` if
/// nothing does, and may then still have doubts. `moved`: the command line also holds a `cd` whose
/// end Claude Code does not follow.
pub fn objection(usage: &Usage, moved: bool, context: &Context<'_>) -> Ruling {
    let hazards =
        usage.hazard.into_iter().chain(usage.hides_files.then_some(Hazard::UncheckedFiles));
    let paths = usage.files.iter().map(|(action, word)| {
        let lost = match action {
            _ if !moved => false,
            Action::Enter => false,
            Action::Read => {
                is_relative(word)
                    && context.files.patterns(List::Deny, Access::Read).next().is_some()
            }
            _ => true,
        };
        let removal = (*action == Action::Remove).then(|| removal(word, moved, context));
        let found = [path(*action, word, context)].into_iter().chain(removal);
        strictest(found.chain(lost.then(|| asks(Hazard::AfterCd))))
    });
    strictest(hazards.map(asks).chain(paths))
}

/// The same for the target of a redirection.
pub fn redirect(action: Action, target: &Word, moved: bool, context: &Context<'_>) -> Ruling {
    if target.text == "/dev/null" {
        return unopposed();
    }
    let hazard = if action == Action::Read {
        let lost = (moved && is_relative(target)).then_some(Hazard::AfterCd);
        lost.or(target.is_glob.then_some(Hazard::UncheckedFiles))
    } else if moved {
        Some(Hazard::AfterCd)
    } else if target.text.starts_with('~') {
        Some(Hazard::UncheckedFiles)
    } else {
        None
    };
    let mut ruling = path(action, target, context);
    if ruling.ground == Ground::NoRule
        && action != Action::Read
        && context.mode != Mode::AcceptEdits
    {
        let file = context.folders.resolve(context.folder, &target.text);
        if context.files.first(List::Allow, Access::Edit, &file).is_none() {
            (ruling.ground, ruling.path) = (ground_of(Hazard::WritesFile), Some(file));
        }
    }
    strictest(hazard.map(asks).into_iter().chain([ruling]))
}

/// What lets a command run where nothing objects and no rule matches: `ReadOnly`, `AcceptEdits` or,
/// if nothing does, `NoRule`.
pub fn approval(usage: &Usage, context: &Context<'_>) -> Ruling {
    let is_edit = if context.mode == Mode::AcceptEdits { usage.is_edit } else { Some(false) };
    let on = |ground| Ruling::on(ground, None);
    match (usage.read_only, is_edit) {
        (Some(true), _) => on(Ground::ReadOnly),
        (_, Some(true)) => on(Ground::AcceptEdits),
        (None, _) => on(Ground::ReadOnly).or_else(Unknown::Unmodelled, Ground::NoRule),
        (_, None) => on(Ground::AcceptEdits).or_else(Unknown::Unmodelled, Ground::NoRule),
        (Some(false), Some(false)) => unopposed(),
    }
}

fn is_relative(word: &Word) -> bool {
    !word.text.starts_with(['/', '~'])
}

/// A `..` after a folder, which could be a link.
fn climbs_back(path: &str) -> bool {
    path.split('/').skip_while(|it| matches!(*it, "" | "." | "..")).any(|it| it == "..")
}

fn path(action: Action, word: &Word, context: &Context<'_>) -> Ruling {
    let (files, mut text) = (context.files, word.text.as_str());
    let only_reads = matches!(action, Action::Read | Action::Enter);
    let names_a_user = text.starts_with('~') && text != "~" && !text.starts_with("~/");
    if word.expands
        || names_a_user
        || text.contains(['$', '`'])
        || !only_reads && text.contains(['*', '?', '[', '{', '}'])
    {
        return asks(Hazard::UncheckedFiles);
    }
    if climbs_back(text) {
        let ruling = asks(Hazard::UncheckedFiles);
        // With a wildcard before it, Claude Code has been seen to ask in every mode.
        let insists = ground_of(Hazard::DangerousRemoval);
        return if text.contains(WILDCARDS) {
            ruling.or_else(Unknown::Unmodelled, insists)
        } else {
            ruling
        };
    }
    if let Some((fixed, _)) = text.split_once(WILDCARDS) {
        text = fixed.trim_end_matches(|it| it != '/');
    } else if only_reads && matches!(text, "/dev/stdin" | "/dev/fd/0") {
        text = "-";
    }
    let path = context.folders.resolve(context.folder, text);
    let denied_by: &[Access] = match action {
        Action::Read | Action::Enter | Action::Copy => &[Access::Read],
        Action::Write | Action::Remove => &[Access::Edit],
        Action::Change | Action::Move => &[Access::Edit, Access::Read],
    };
    let denial = denied_by.iter().find_map(|access| files.first(List::Deny, *access, &path));
    let is_protected = if only_reads { Some(false) } else { files.protection(&path) };
    let takes_settings =
        action == Action::Move && Folders::below(&path, &context.folders.home).is_some();
    let access = if only_reads { Access::Read } else { Access::Edit };
    let ground = if denial.is_some() {
        Ground::Rule(List::Deny)
    } else if is_protected == Some(true) || takes_settings {
        Ground::ProtectedPath
    } else if files.is_in_working_directories(&path)
        || files.first(List::Allow, access, &path).is_some()
    {
        Ground::NoRule
    } else {
        Ground::OutsideDirectories
    };
    let doubts = is_protected.is_none().then_some((Unknown::Unmodelled, Ground::ProtectedPath));
    let path = (ground != Ground::NoRule).then_some(path);
    Ruling { ground, rule: denial, doubts: doubts.into_iter().collect(), path }
}

/// `folder/*` counts as the folder itself.
fn removal(word: &Word, moved: bool, context: &Context<'_>) -> Ruling {
    let is_stars = |name: &str| !name.is_empty() && name.bytes().all(|it| it == b'*');
    let levels = word.text.trim_end_matches('/').rsplit('/').take_while(|it| is_stars(it)).count();
    let base = if levels == 0 { &word.text } else { word.text.trim_end_matches(['*', '/']) };
    let base = if base.is_empty() && word.text.starts_with('/') { "/" } else { base };
    let path = context.folders.resolve(context.folder, base);
    let is_vague = levels > 1
        || levels == 1
            && (word.text.ends_with('/') || base.contains("..") || moved && is_relative(word));
    let is_vital = path.matches('/').count() == 1
        || [&context.folders.home, &context.folders.project]
            .iter()
            .any(|it| Folders::below(&path, it).is_some());
    if word.expands {
        unopposed().or_else(Unknown::Unmodelled, ground_of(Hazard::DangerousRemoval))
    } else if is_vague || is_vital {
        Ruling { path: Some(path), ..asks(Hazard::DangerousRemoval) }
    } else {
        unopposed()
    }
}
