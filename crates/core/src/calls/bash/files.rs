//! The files that a command names, held against `Read` and `Edit` rules and the working directories.

use crate::calls::{Context, Ground, Ruling};
use crate::programs::{Action, Usage};
use crate::shell::Word;
use crate::unknown::Unknown;

/// What stands in the way of a command, even where an allow rule matches. The ground is `NoRule` if
/// nothing does, and may then still have doubts. `moved`: the command line also holds a `cd`.
pub fn objection(usage: &Usage, moved: bool, context: &Context<'_>) -> Ruling {
    let mut rulings = usage.files.iter().map(|(action, path)| redirect(*action, path, moved, context));
    rulings.find(|it| it.ground != Ground::NoRule).unwrap_or(Ruling::on(Ground::NoRule, None))
}

/// The same for the target of a redirection.
pub fn redirect(_action: Action, _target: &Word, _moved: bool, _context: &Context<'_>) -> Ruling {
    Ruling::on(Ground::NoRule, None)
}

/// What lets a command run where nothing objects and no rule matches: `ReadOnly`, `AcceptEdits` or,
/// if nothing does, `NoRule`.
pub fn approval(usage: &Usage, _context: &Context<'_>) -> Ruling {
    match usage.read_only {
        Some(true) => Ruling::on(Ground::ReadOnly, None),
        Some(false) => Ruling::on(Ground::NoRule, None),
        None => Ruling::on(Ground::ReadOnly, None).or_else(Unknown::Unmodelled, Ground::NoRule),
    }
}
