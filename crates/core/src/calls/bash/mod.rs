//! Calls of `Bash`.

mod check;
mod era;
mod files;
mod index;
mod line;
mod moves;
mod part;
mod rules;
mod sign_in;
mod trial;
mod view;
mod weight;
mod xargs;

pub use check::Check;
pub use rules::CommandRules;

use crate::scenario::Folders;
use crate::shell::{self, Obstacle, Simple, Word};
use crate::specifiers::{CommandForm, CommandPattern};
use crate::text::masked::{ELLIPSIS, is_masked};
use era::{Era, Habit};
use std::ops::Range;
use view::View;

/// One command of a line, as allow rules see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimpleCommand {
    /// The same as its part's.
    pub span: Range<usize>,
    /// What an exact rule must say.
    pub text: String,
    /// Without the variables and wrappers that an allow rule looks past.
    pub words: Vec<Word>,
}

/// `None` where Claude Code holds no part of the line against allow rules. An exact rule for the
/// whole line may still do.
///
/// ```
/// use rulescope_core::calls::bash::simple_commands;
/// let commands = simple_commands("CI=1 timeout 60 npm test 2>&1 | tail -5").unwrap();
/// assert_eq!([&commands[0].text, &commands[1].text], ["npm test", "tail -5"]);
/// assert_eq!(simple_commands("npm test $FLAGS"), None);
/// ```
pub fn simple_commands(command: &str) -> Option<Vec<SimpleCommand>> {
    let home = Folders::default().home;
    let line = shell::parse(command, &home);
    let simple = |command| {
        let view = View::new(&line, command);
        let (text, words) = (view.allowed_text().into_owned(), view.allowed_words().to_vec());
        view.check.is_none().then(|| SimpleCommand { span: command.span.clone(), text, words })
    };
    line.obstacles.is_empty().then(|| line.commands.iter().map(simple).collect())?
}

/// Whether a hook's `if`, such as `Bash(git *)`, lets it fire. `None`: not known.
pub fn condition_holds(pattern: &CommandPattern, command: &str) -> Option<bool> {
    let home = Folders::default().home;
    let line = shell::parse(command, &home);
    let era = Era::NEWEST.without(Habit::DropsFolders);
    let matches =
        |it: &Simple| View::new(&line, it).guarded_texts(era).iter().any(|it| pattern.matches(it));
    // Beside other commands, a `cd` to the current folder is dropped, and that folder is not known.
    let may_be_idle =
        |it: &Simple| line.commands.len() > 1 && line.slice(it.span.clone()).starts_with("cd /");
    let mut matched = line.commands.iter().filter(|it| matches(it)).peekable();
    if matched.peek().is_some() {
        return matched.any(|it| !may_be_idle(it)).then_some(true);
    }
    if is_masked(pattern.text()) || command.ends_with(ELLIPSIS) {
        return None;
    }
    if line.is_unrecorded || line.has(|it| matches!(it, Obstacle::Unparsed | Obstacle::Assignment))
    {
        return None;
    }
    // A line that Claude Code cannot follow fires every hook. But where only variables and
    // substitutions are in the way, it may still tell that a program does not run.
    let names_a_program = pattern.form() == CommandForm::Prefix && !pattern.head().contains(' ');
    let is_lucid = !line
        .has(|it| it.is_opaque() && !matches!(it, Obstacle::Variable | Obstacle::Substitution));
    match line.has(Obstacle::is_opaque) {
        true if names_a_program && is_lucid => None,
        is_opaque => Some(is_opaque),
    }
}
