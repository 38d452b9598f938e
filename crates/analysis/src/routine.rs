//! The commands for which a rule may be proposed. None deletes or publishes anything, and none can
//! be made to run a program of the caller's choice.

/// With any arguments.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "docker compose logs", "docker compose ps", "docker images", "docker logs", "docker ps",
    "gh issue list", "gh issue view", "gh pr checks", "gh pr diff", "gh pr list", "gh pr status",
    "gh pr view", "gh release list", "gh release view", "gh repo view", "gh run list", "gh run view",
    "gh run watch", "gh search", "git add", "git blame", "git commit", "git describe", "git diff",
    "git log", "git ls-files", "git merge-base", "git rev-parse", "git show", "git status",
    "git worktree list", "ls", "lsof", "mkdir", "npm ls", "npm outdated", "npm view", "pgrep",
    "pip list", "pip show", "sleep", "touch", "wc", "which",
];

/// Each starts one of the project's own tasks, and has flags that could start anything else.
#[rustfmt::skip]
const TASK_RUNNERS: &[&str] = &[
    "bun run", "cargo", "deno", "deno task", "dotnet", "go", "gradle", "./gradlew", "just", "make",
    "mix", "mvn", "npm", "npm run", "pnpm", "pnpm run", "swift", "yarn", "yarn run",
];
/// Their flags end at `--`, and what follows goes to the task.
const PASSING_ON: &[&str] = &["cargo test", "npm"];
#[rustfmt::skip]
const TASKS: &[&str] = &[
    "build", "check", "clippy", "compile", "fmt", "format", "lint", "test", "type-check", "typecheck", "vet",
];
#[rustfmt::skip]
const CHECKERS: &[&str] = &[
    "bun test", "eslint", "mypy", "npx eslint", "npx jest", "npx tsc", "npx vitest run", "pytest",
    "python -m pytest", "python3 -m pytest", "ruff check", "tsc", "uv run pytest",
];

#[rustfmt::skip]
const TASK_FLAGS: &[&str] = &[
    "--", "--all", "--all-features", "--all-targets", "--check", "--lib", "--noEmit", "--quiet",
    "--release", "--silent", "--tests", "--verbose", "--workspace", "-q", "-v",
];

/// Beside the task runners, these are named with their second word.
#[rustfmt::skip]
const WITH_SUBCOMMANDS: &[&str] = &[
    "aws", "brew", "bun", "docker", "docker compose", "gcloud", "gh", "gh issue", "gh pr", "gh run",
    "git", "kubectl", "npx", "pip", "terraform", "uv", "uv run",
];

pub enum Routine<'c> {
    /// This start of the command may be allowed with any further arguments.
    Start(&'c str),
    /// Only the command as it stands may be allowed.
    Exactly,
}

pub fn routine(command: &str) -> Option<Routine<'_>> {
    let plain = plain_start(command);
    if let Some(start) = starts(plain, ' ').take(3).find(|it| HARMLESS.contains(it)) {
        return Some(Routine::Start(start));
    }
    let task = starts(plain, ' ').take(3).find(|it| is_task(it))?;
    let passes_on = starts(task, ' ').any(|it| PASSING_ON.contains(&it));
    let open = starts(plain, ' ').find(|it| passes_on && it.ends_with(" --"));
    // For the other runners, a further word is a further task, such as `deploy`.
    let takes_names =
        CHECKERS.contains(&task) || task.starts_with("cargo ") || task.starts_with("go ");
    let mut words = open.unwrap_or(plain).get(task.len()..)?.split(' ').skip(1);
    let is_usual =
        |word: &str| TASK_FLAGS.contains(&word) || (takes_names && !word.starts_with('-'));
    words.all(is_usual).then_some(())?;
    open.map(Routine::Start).or((plain == command).then_some(Routine::Exactly))
}

fn is_task(start: &str) -> bool {
    let is_usual = |task: &str| {
        TASKS.contains(&task) || task.starts_with("test:") || task.starts_with("lint:")
    };
    CHECKERS.contains(&start)
        || start
            .rsplit_once(' ')
            .is_some_and(|(runner, task)| TASK_RUNNERS.contains(&runner) && is_usual(task))
}

/// A command as people name it: `git push`, `npm run build` or `python3`.
pub fn command_name(command: &str) -> Option<&str> {
    let mut name = None;
    for start in starts(plain_start(command), ' ').filter(|it| !it.is_empty()) {
        if name.is_some() && start.rsplit(' ').next().is_some_and(|it| it.starts_with('-')) {
            break;
        }
        name = Some(start);
        if !TASK_RUNNERS.contains(&start) && !WITH_SUBCOMMANDS.contains(&start) {
            break;
        }
    }
    name
}

/// It needs no quotes in a command, and no escapes in a rule.
pub fn is_plain_word(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "-_./:@=,+".contains(it))
}

pub fn plain_start(command: &str) -> &str {
    let length: usize =
        command.split(' ').take_while(|it| is_plain_word(it)).map(|it| it.len() + 1).sum();
    command.get(..length.saturating_sub(1)).unwrap_or_default()
}

/// The first word, the first two, and so on.
pub fn starts(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let ends = text.match_indices(separator).map(|(end, _)| end).chain([text.len()]);
    ends.filter_map(|end| text.get(..end))
}

#[cfg(test)]
mod tests {
    use rulescope_core::programs::runs_any_code;

    #[test]
    fn what_takes_any_arguments_is_known_to_run_no_code() {
        for start in super::HARMLESS {
            assert_eq!(runs_any_code(start), Some(false), "{start}");
        }
    }
}
