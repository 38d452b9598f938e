//! Calls of the tools that read, search and edit files.

use super::protected::{
    is_ambiguous, is_claudes_own, is_for_sign_in, is_odd_on_windows, is_protected,
};
use super::{Context, Ground, Ruling, Subject};
use crate::scenario::{List, Mode, RuleId};
use crate::specifiers::Access;
use crate::unknown::Unknown;
use crate::version::{Change, Version};

/// The file or folder that a call is about, as it is written.
fn written_path(subject: Subject<'_>, version: Version) -> String {
    let path = subject.text().unwrap_or(".").trim();
    let pattern =
        subject.input.get("pattern").and_then(|it| it.as_str()).filter(|_| subject.tool == "Glob");
    // A search starts in the folder that its pattern spells out.
    let fixed = pattern.and_then(|it| it.split(['*', '?', '[', '{']).next()?.rsplit_once('/'));
    match fixed {
        Some((folder, _)) if folder.is_empty() || folder.starts_with('/') => [folder, "/"].concat(),
        Some((folder, _)) if version.has(Change::GlobIsJudgedByItsPattern) => {
            [path, "/", folder].concat()
        }
        _ => path.to_owned(),
    }
}

/// `whole` is the first rule on the tool itself.
pub(super) fn judge(
    subject: Subject<'_>,
    access: Access,
    whole: Option<(RuleId, List)>,
    context: &Context<'_>,
) -> Ruling {
    let written = written_path(subject, context.version);
    let path = context.folders.resolve(context.folder, &written);
    let mut ruling = match access {
        Access::Read => read(&path, whole, context),
        Access::Edit => edit(&path, whole, context),
    };
    if !matches!(ruling.ground, Ground::Rule(List::Deny | List::Ask)) {
        if is_claudes_own(&path, context.folders) {
            let usual = std::mem::replace(&mut ruling.ground, Ground::PreApproved);
            ruling = ruling.or_else(Unknown::Unmodelled, usual);
            if access == Access::Edit {
                ruling = ruling.or_else(Unknown::Unmodelled, Ground::Rule(List::Deny));
            }
        }
        if access == Access::Edit && is_odd_on_windows(&written) {
            ruling = Ruling::on(Ground::ProtectedPath, ruling.rule);
        } else if is_ambiguous(&written) {
            ruling = ruling.or_else(Unknown::Unmodelled, Ground::ProtectedPath);
        }
    }
    if access == Access::Edit && is_for_sign_in(&path, context.folders) {
        ruling = ruling.or_else(Unknown::Unmodelled, Ground::Rule(List::Deny));
    }
    Ruling { path: Some(path), ..ruling }
}

fn first_rule(
    access: Access,
    path: &str,
    whole: Option<(RuleId, List)>,
    context: &Context<'_>,
) -> Option<(RuleId, List)> {
    let first = |list: &List| Some((context.files.first(*list, access, path)?, *list));
    List::ALL.iter().find_map(first).into_iter().chain(whole).min()
}

fn read(path: &str, whole: Option<(RuleId, List)>, context: &Context<'_>) -> Ruling {
    if let Some((id, list)) = first_rule(Access::Read, path, whole, context) {
        return Ruling::on(Ground::Rule(list), Some(id));
    }
    if context.files.is_in_working_directories(path) {
        return Ruling::on(Ground::WorkingDirectory, None);
    }
    let unapproved =
        if context.mode == Mode::Auto { Ground::PreApproved } else { Ground::OutsideDirectories };
    // What may be edited may be read.
    let mut editing = edit(path, None, context);
    editing.doubts.iter_mut().for_each(|(_, ground)| *ground = unapproved);
    if editing.ground == Ground::Rule(List::Allow) { editing } else { Ruling::on(unapproved, None) }
}

fn edit(path: &str, whole: Option<(RuleId, List)>, context: &Context<'_>) -> Ruling {
    let Context { files, mode, .. } = context;
    let unreadable = files.first(List::Deny, Access::Read, path).map(|id| (id, List::Deny));
    let first = first_rule(Access::Edit, path, whole, context).into_iter().chain(unreadable).min();
    let accepts =
        matches!(mode, Mode::AcceptEdits | Mode::Auto) && files.is_in_working_directories(path);
    let (rule, list) = first.unzip();
    let ground = if list.is_none() && accepts { Ground::AcceptEdits } else { list.into() };
    match is_protected(path, context.version) {
        _ if matches!(list, Some(List::Deny | List::Ask)) => Ruling::on(ground, rule),
        Some(true) => Ruling::on(Ground::ProtectedPath, rule),
        Some(false) => Ruling::on(ground, rule),
        None => Ruling::on(ground, rule).or_else(Unknown::Unmodelled, Ground::ProtectedPath),
    }
}
