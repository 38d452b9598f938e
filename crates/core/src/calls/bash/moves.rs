//! What `cd` does to the other commands of a line.

use super::Check;
use super::view::View;
use crate::calls::Context;
use crate::shell::Line;

#[derive(Debug, Default)]
pub struct Moves {
    count: usize,
    /// Where the first one leads, unless that is where the shell already is.
    pub target: Option<String>,
    /// Claude Code follows it: the line starts with a `cd` to an absolute path, and `&&`.
    pub is_followed: bool,
    /// Its position.
    pub at: usize,
}

impl Moves {
    pub fn of<'a>(line: &Line<'_>, views: impl Iterator<Item = &'a View<'a>>, context: &Context<'_>) -> Self {
        let mut moves = Self::default();
        for view in views.filter(|it| is_move(it)) {
            moves.count += 1;
            let path = view.words.get(1).map_or("~", |it| it.text.as_str());
            let target = context.folders.resolve(context.folder, path);
            let is_direct =
                view.program() == "cd" && !path.starts_with('~') && !path.contains("..");
            if moves.target.is_none() && !(is_direct && target == context.folder) {
                let rest = line.slice(view.command.span.end..line.source.len());
                moves.is_followed =
                    is_direct && (path.starts_with('/') || path.starts_with("./")) && rest.trim_start().starts_with("&&");
                (moves.target, moves.at) = (Some(target), view.command.span.start);
            }
        }
        moves
    }

    pub fn check(&self, view: &View<'_>) -> Option<Check> {
        let is_git = view.program() == "git"
            || (view.program() == "xargs" && view.words.iter().any(|it| it.text == "git"));
        if self.count > 1 && is_move(view) {
            return Some(Check::SeveralMoves);
        }
        (self.target.is_some() && is_git).then_some(Check::MoveAndGit)
    }
}

fn is_move(view: &View<'_>) -> bool {
    matches!(view.program(), "cd" | "pushd" | "popd")
}

/// Whether it is a `cd` to the current folder, written just so. No rule or check sees that.
pub fn is_idle(view: &View<'_>, context: &Context<'_>) -> bool {
    let command = view.command;
    view.program() == "cd"
        && command.span == command.text
        && command.words.len() == 2
        && view.allowed_text().strip_prefix("cd ") == Some(context.folder)
}
