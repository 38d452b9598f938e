//! Which commands can be made to run any code.

use super::table::Table;
use crate::shell::basename;

pub(super) static TABLE: Table = Table::new(include_str!("../../data/code-runners.txt"));

/// Commands that run any code in the place of `x`.
pub fn code_runners() -> impl Iterator<Item = String> {
    let runners = TABLE.rows().iter().filter(|(_, row)| row.column(0) == "yes");
    runners.map(|(command, row)| format!("{command} {}", row.column(1)))
}

/// Whether the words that may follow `prefix` can make it run any code. `None`: not known.
///
/// ```
/// use rulescope_core::programs::runs_any_code;
///
/// for prefix in ["python3", "/usr/bin/python3.12 -c", "docker", "uv run", "sudo bash"] {
///     assert_eq!(runs_any_code(prefix), Some(true), "{prefix}");
/// }
/// assert_eq!(runs_any_code("git status --short"), Some(false));
/// assert_eq!(runs_any_code("python3 manage.py test"), None);
/// assert_eq!(runs_any_code("./cat"), None);
/// ```
pub fn runs_any_code(prefix: &str) -> Option<bool> {
    let words: Vec<&str> = prefix.split_whitespace().collect();
    let mut starts = (1..=words.len().min(3)).filter_map(|count| words.get(..count));
    if starts.any(|start| TABLE.get(&start.join(" ")).is_some_and(|row| row.column(0) == "no")) {
        return Some(false);
    }
    // A runner that is given a runner, such as `uv run python`, still runs anything.
    let mut rest = words.as_slice();
    for _ in 0..4 {
        let (program, arguments) = rest.split_first()?;
        let program = basename(program);
        let program = if program.starts_with("python3.") { "python3" } else { program };
        let typed = [program].into_iter().chain(arguments.iter().copied());
        let mut taken = 0;
        for (command, row) in TABLE.rows().iter().filter(|(_, row)| row.column(0) == "yes") {
            let sample = command.split(' ').chain(row.column(1).split(' '));
            let fixed = sample.take_while(|word| *word != "x").zip(typed.clone());
            let shared = fixed.take_while(|(expected, word)| expected == word).count();
            if shared == rest.len() {
                return Some(true);
            }
            if row.column(1) == "x" && shared == command.split(' ').count() {
                taken = taken.max(shared);
            }
        }
        rest = rest.get(taken..).filter(|_| taken > 0)?;
    }
    None
}
