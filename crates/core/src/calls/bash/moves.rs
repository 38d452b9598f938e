//! What `cd` does to the other commands of a line.

use super::Check;
use super::view::View;
use super::weight::{free, perhaps};
use crate::calls::{Context, Ground, Ruling};
use crate::shell::Line;

/// No ordinary line has more.
const MAX_MOVES: usize = 16;

#[derive(Debug, Default)]
pub struct Moves {
    /// Where each ends in the line, and where it leads.
    steps: Vec<(usize, String)>,
    /// The position of one that comes after another, with no pipe between them.
    repeated: Option<usize>,
    /// One of them leaves the current folder.
    leaves: bool,
    /// Claude Code knows in which folder the commands after it run.
    pub is_followed: bool,
    /// It may know that for reads, however the commands are joined, if the folder exists.
    pub is_traceable: bool,
}

impl Moves {
    pub fn of<'a>(
        line: &Line<'_>,
        views: impl Iterator<Item = &'a View<'a>>,
        context: &Context<'_>,
    ) -> Self {
        let mut moves = Self::default();
        let all =
            views.enumerate().filter(|(_, it)| matches!(it.program(), "cd" | "pushd" | "popd"));
        for (index, view) in all.take(MAX_MOVES) {
            let span = &view.command.span;
            let path = view.words.get(1).map_or("~", |it| it.text.as_str());
            let (end, folder) =
                moves.steps.last().map_or((None, context.folder), |(end, it)| (Some(*end), it));
            let target = context.folders.resolve(folder, path);
            if end.is_some_and(|end| !line.pipes.iter().any(|it| (end..span.start).contains(it))) {
                moves.repeated = Some(span.start);
            }
            let is_direct =
                view.program() == "cd" && !path.starts_with('~') && !path.contains("..");
            moves.leaves |=
                !is_direct || target != context.folder || !view.command.outputs.is_empty();
            moves.is_traceable = index == 0
                && is_direct
                && (path.starts_with('/') || path.starts_with("./"))
                && context.files.is_in_working_directories(&target);
            moves.is_followed = moves.is_traceable
                && *span == view.command.text
                && !view.command.is_requoted
                && is_one_chain(line);
            moves.steps.push((span.end, target));
        }
        moves
    }

    /// The folder in which the command at a position runs, if a move comes before it.
    pub fn folder_at(&self, at: usize) -> Option<&str> {
        self.steps.iter().rfind(|(end, _)| *end <= at).map(|(_, folder)| folder.as_str())
    }

    /// Whether Claude Code cannot tell where a relative path leads.
    pub fn is_lost(&self, line: &Line<'_>) -> bool {
        !self.is_followed && (self.leaves || (!self.steps.is_empty() && !line.pipes.is_empty()))
    }

    pub fn check(&self, view: &View<'_>) -> Option<Check> {
        if self.repeated == Some(view.command.span.start) {
            return Some(Check::SeveralMoves);
        }
        let is_git = || match view.program() {
            "xargs" => view.words.iter().any(|it| it.text == "git"),
            program => program == "git",
        };
        (self.leaves && is_git()).then_some(Check::MoveAndGit)
    }
}

/// Only `&&` joins its commands. Claude Code goes by the text, so `2>&1` or a quoted `;` spoils it.
fn is_one_chain(line: &Line<'_>) -> bool {
    line.pipes.is_empty()
        && !line.source.split("&&").any(|it| it.contains([';', '\n', '&']) || it.contains("||"))
}

/// Whether it is a `cd` to the current folder, written just so. No rule or check sees that.
pub fn is_idle(view: &View<'_>, context: &Context<'_>) -> bool {
    let command = view.command;
    let after = view.line.slice(command.text.end..command.span.end).trim_start();
    view.line.slice(command.text.clone()).starts_with("cd")
        && (after.is_empty() || (after.starts_with("<<") && command.outputs.is_empty()))
        && command.words.len() == 2
        && view.allowed_text().strip_prefix("cd ") == Some(context.folder)
}

/// Claude Code may ask about an idle `cd` that has a comment or a here-document.
pub fn idle_ruling(view: &View<'_>) -> Ruling {
    let rest = view.line.slice(view.command.text.end..view.line.source.len());
    match rest.trim_start().starts_with(['#', '<']) {
        true => perhaps(Ground::NoRule),
        false => free(),
    }
}
