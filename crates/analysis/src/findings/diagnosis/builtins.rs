//! A built-in tool's name, mistyped.

use super::{Diagnosis, Miss};
use rulescope_core::message;
use rulescope_core::naming::builtins;
use rulescope_core::spelling::{is_one_slip, squash};

/// What other agents call a tool, or what Claude Code shows for it.
const NICKNAMES: &[(&str, &str)] = &[
    ("Shell", "Bash"),
    ("Fetch", "WebFetch"),
    ("Update", "Edit"),
    ("View", "Read"),
    ("ReadFile", "Read"),
    ("EditFile", "Edit"),
    ("WriteFile", "Write"),
];

/// The built-in tool that was meant by a name which is none.
pub fn meant_builtin(typed: &str) -> Option<&'static str> {
    if typed.len() > 32 || builtins::is_known(typed) {
        return None;
    }
    let names = || builtins::all().flat_map(|name| builtins::older_names(name).chain([name]));
    let squashed = squash(typed).replace(' ', "");
    // In lower case, a short word such as `glab` or `head` is more likely a program.
    let may_slip = typed.len() > 5 || (typed.len() > 2 && typed.starts_with(char::is_uppercase));
    let is_near = |name: &&str| {
        let name = name.to_ascii_lowercase();
        may_slip && squashed.get(..1) == name.get(..1) && is_one_slip(&squashed, &name)
    };
    let nickname = || NICKNAMES.iter().find(|(nickname, _)| *nickname == typed).map(|it| it.1);
    let same = names().find(|name| name.eq_ignore_ascii_case(&squashed));
    same.or_else(nickname).or_else(|| names().find(is_near))
}

pub fn misspelt_builtin(typed: &str) -> Option<Diagnosis> {
    let meant = meant_builtin(typed)?;
    let cause = match () {
        () if typed.trim() == meant => message!("miss.stray"),
        () if typed.eq_ignore_ascii_case(meant) => message!("miss.case"),
        () => message!("miss.builtin", typed, meant),
    };
    Some(Miss::certain(cause, vec![meant.to_owned()]))
}
