//! Calls of `Bash`.

mod check;
mod files;
mod index;
mod moves;
mod rules;
mod trial;
mod view;
mod weight;

pub use check::Check;
pub use rules::CommandRules;

use crate::scenario::Folders;
use crate::shell::{self, Word};
use crate::specifiers::CommandPattern;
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
        view.check().is_none().then(|| SimpleCommand { span: command.span.clone(), text, words })
    };
    line.obstacles.is_empty().then(|| line.commands.iter().map(simple).collect())?
}

/// Whether a hook's `if`, such as `Bash(git *)`, lets it fire. `None`: not known.
pub fn condition_holds(pattern: &CommandPattern, command: &str) -> Option<bool> {
    pattern.matches(command).then_some(true)
}
