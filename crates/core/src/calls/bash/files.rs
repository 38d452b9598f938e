//! The files that a command names, held against `Read` and `Edit` rules and the working directories.

use super::Check;
use super::weight::{FREE, REMOVAL, checked, free, heaviest, perhaps};
use crate::calls::protected::{is_ambiguous, is_claudes_own, is_protected};
use crate::calls::{Context, Ground, Ruling};
use crate::programs::{Action, Hazard, Since, Usage};
use crate::scenario::{Folders, List, Mode};
use crate::shell::Word;
use crate::specifiers::Access;
use crate::unknown::Unknown;

const WILDCARDS: [char; 3] = ['*', '?', '['];

fn asks(hazard: Hazard) -> Ruling {
    checked(Check::Program(hazard))
}

/// What stands in the way of a command, even where an allow rule matches. `moved`: the command
/// line also holds a `cd` whose end Claude Code does not follow.
pub fn objection(usage: &Usage, moved: bool, context: &Context<'_>) -> Ruling {
    let ruling = objection_of(usage, moved, true, context);
    let (history, is_oldest) = (usage.history, Since::V299.is_after(context.version));
    if history.checked.is_after(context.version)
        || is_oldest
            && (moved && !usage.paths.writes || usage.paths.named.iter().any(|it| is_stream(&it.1)))
    {
        return or_earlier(free(), ruling);
    }
    let differs = history.denied.is_after(context.version);
    if !differs && !is_oldest {
        return ruling;
    }
    // The oldest versions stop at the first objection, even if a deny rule would follow.
    let mut lenient = objection_of(usage, moved, false, context);
    if !differs && lenient.ground == FREE {
        return ruling;
    }
    let resolve = |word: &Word| context.folders.resolve(context.folder, &word.text);
    let mut sources = usage.paths.named.iter().filter(|it| it.0 == Action::Copy);
    if sources.any(|it| context.files.first(List::Deny, Access::Edit, &resolve(&it.1)).is_some()) {
        lenient = lenient.or_else(Unknown::Version, Ground::Rule(List::Deny));
    }
    or_earlier(lenient, ruling)
}

/// `earlier` holds for some version before this one, and `later` for some version after it.
fn or_earlier(mut earlier: Ruling, later: Ruling) -> Ruling {
    earlier.doubts.extend(later.doubts);
    if earlier.ground == later.ground {
        earlier
    } else {
        earlier.or_else(Unknown::Version, later.ground)
    }
}

fn is_stream(word: &Word) -> bool {
    matches!(word.text.as_str(), "/dev/stdout" | "/dev/stderr")
}

fn objection_of(usage: &Usage, moved: bool, denies: bool, context: &Context<'_>) -> Ruling {
    let guards_reads = || context.files.guards_reads(List::Deny);
    let reads_nearby =
        || usage.paths.named.iter().any(|it| it.0 == Action::Read && is_relative(&it.1));
    let is_lost = moved && (usage.paths.writes || reads_nearby() && guards_reads());
    let hazards = [
        usage.hazard,
        usage.paths.are_hidden.then_some(Hazard::UncheckedFiles),
        is_lost.then_some(Hazard::AfterCd),
    ];
    let paths = usage.paths.named.iter().map(|(action, word)| {
        let ruling = path(*action, word, denies, context);
        if usage.paths.are_hidden { behind_flags(ruling, *action, word, context) } else { ruling }
    });
    let removed = usage.paths.named.iter().filter(|it| it.0 == Action::Remove);
    let removals = removed.map(|it| removal(&it.1, moved, context));
    heaviest(hazards.into_iter().flatten().map(asks).chain(paths).chain(removals))
}

/// With flags, `cp` and `mv` meet only deny rules. Any of their paths may then count as written.
fn behind_flags(ruling: Ruling, action: Action, word: &Word, context: &Context<'_>) -> Ruling {
    let path = context.folders.resolve(context.folder, &word.text);
    let may_be_denied = match action {
        Action::Copy => context.files.first(List::Deny, Access::Edit, &path).is_some(),
        _ => word.text.starts_with('-') && context.files.denies_some_path(),
    };
    match ruling.ground {
        Ground::Rule(_) => ruling,
        _ if may_be_denied => perhaps(Ground::Rule(List::Deny)),
        _ => free(),
    }
}

/// The same for the target of a redirection.
pub fn redirect(action: Action, target: &Word, moved: bool, context: &Context<'_>) -> Ruling {
    if target.text == "/dev/null" {
        return free();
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
    let mut ruling = path(action, target, true, context);
    if ruling.ground == FREE && action != Action::Read && context.mode != Mode::AcceptEdits {
        let file = context.folders.resolve(context.folder, &target.text);
        if context.files.first(List::Allow, Access::Edit, &file).is_none() {
            (ruling.ground, ruling.path) =
                (Ground::Check(Check::Program(Hazard::WritesFile)), Some(file));
        }
    }
    let ruling = heaviest(hazard.map(asks).into_iter().chain([ruling]));
    match hazard {
        _ if !Since::V299.is_after(context.version) => ruling,
        _ if action == Action::Read || is_stream(target) => or_earlier(free(), ruling),
        Some(hazard) => or_earlier(asks(hazard), ruling),
        None => ruling,
    }
}

/// What lets a command run where nothing objects and no rule matches: `ReadOnly`, `AcceptEdits` or,
/// if nothing does, `NoRule`.
pub fn approval(usage: &Usage, context: &Context<'_>) -> Ruling {
    let accepts_edits = context.mode == Mode::AcceptEdits;
    let on = |ground| Ruling::on(ground, None);
    let unsure = |ground, unknown| on(ground).or_else(unknown, Ground::NoRule);
    let (history, version) = (usage.history, context.version);
    match (usage.read_only, usage.is_edit) {
        (Some(true), _) => on(Ground::ReadOnly),
        (_, Some(true)) if accepts_edits => on(Ground::AcceptEdits),
        (None, _) => unsure(Ground::ReadOnly, Unknown::Unmodelled),
        (_, None) if accepts_edits => unsure(Ground::AcceptEdits, Unknown::Unmodelled),
        _ if history.read_only.is_after(version) => unsure(Ground::ReadOnly, Unknown::Version),
        _ if accepts_edits && history.is_edit.is_after(version) => {
            unsure(Ground::AcceptEdits, Unknown::Version)
        }
        _ => on(Ground::NoRule),
    }
}

fn is_relative(word: &Word) -> bool {
    !word.text.starts_with(['/', '~'])
}

/// A `..` after a folder, which could be a link.
fn climbs_back(path: &str) -> bool {
    path.split('/').skip_while(|it| matches!(*it, "" | "." | "..")).any(|it| it == "..")
}

/// Without `denies`, deny rules are left out.
fn path(action: Action, word: &Word, denies: bool, context: &Context<'_>) -> Ruling {
    let (files, mut text) = (context.files, word.text.as_str());
    let only_reads = action.only_reads();
    let names_a_user = text.starts_with('~') && text != "~" && !text.starts_with("~/");
    if word.expands || names_a_user || text.contains(['$', '`']) {
        return asks(Hazard::UncheckedFiles);
    }
    let has_wildcard =
        text.contains(['*', '?', '{', '}']) || text.contains('[') && text.contains(']');
    if !only_reads && has_wildcard {
        // What is read as well is still held against deny rules.
        let reads = !matches!(action, Action::Write | Action::Replace | Action::Remove);
        let read = reads.then(|| path(Action::Read, word, denies, context));
        let denied = read.filter(|it| it.ground == Ground::Rule(List::Deny));
        return denied.unwrap_or_else(|| asks(Hazard::UncheckedFiles));
    }
    if climbs_back(text) {
        let ruling = asks(Hazard::UncheckedFiles);
        // With a wildcard before it, Claude Code has been seen to ask in every mode.
        return if text.contains(WILDCARDS) {
            ruling.or_else(Unknown::Unmodelled, REMOVAL)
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
        Action::Write | Action::Replace | Action::Remove => &[Access::Edit],
        Action::Change | Action::Move => &[Access::Edit, Access::Read],
    };
    let denial = denied_by
        .iter()
        .filter(|_| denies)
        .find_map(|access| files.first(List::Deny, *access, &path));
    let is_protected = match only_reads {
        true => Some(false),
        false => is_protected(&path, context.version).filter(|it| *it || !is_ambiguous(text)),
    };
    let access = if only_reads { Access::Read } else { Access::Edit };
    let ground = if denial.is_some() {
        Ground::Rule(List::Deny)
    } else if is_protected == Some(true) {
        Ground::ProtectedPath
    } else if files.is_in_working_directories(&path)
        || files.first(List::Allow, access, &path).is_some()
    {
        FREE
    } else {
        Ground::OutsideDirectories
    };
    if denial.is_none() && is_claudes_own(&path, context.folders) {
        return perhaps(ground);
    }
    let doubts = is_protected.is_none().then_some((Unknown::Unmodelled, Ground::ProtectedPath));
    let path = (ground != FREE).then_some(path);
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
        || [context.folders.home.as_str(), &context.folders.project, context.folder]
            .iter()
            .any(|it| Folders::below(&path, it).is_some());
    if word.expands {
        perhaps(REMOVAL)
    } else if is_vague || is_vital {
        Ruling { path: Some(path), ..asks(Hazard::DangerousRemoval) }
    } else {
        free()
    }
}
