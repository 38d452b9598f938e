//! How much a gain gives. It is small only if it is known to be.

use rulescope_core::message;
use rulescope_core::programs::{code_runners, runs_any_code};
use rulescope_core::scenario::Folders;
use rulescope_core::specifiers::{CommandForm, CommandPattern, Specifier};
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GainKind {
    Small,
    /// Anything that is not known to be small.
    Broad,
    /// A deny or ask rule no longer holds, or a tool comes back.
    Lifted,
    RunsAnything,
}

/// Commands that look at the project or check it, with whatever arguments.
const SMALL_COMMANDS: &str = "cargo build,cargo check,cargo clippy,cargo doc,cargo fmt,cargo test,\
    cat,dotnet build,dotnet test,du,echo,eslint,gh issue list,gh issue view,gh pr checks,gh pr diff,\
    gh pr list,gh pr status,gh pr view,gh run list,gh run view,git add,git blame,git commit,git diff,\
    git log,git ls-files,git rev-parse,git show,git status,go build,go test,go vet,grep,head,jest,jq,\
    ls,mkdir,mypy,prettier,pwd,pytest,ruff check,ruff format,stat,tail,tsc,vitest,wc,which";
/// One of these, and then one of the tasks, runs what the project itself has written down.
const TASK_RUNNERS: &str = "bun run,npm,npm run,pnpm,pnpm run,yarn,yarn run,make,just";
const TASKS: &str = "build check fmt format lint test type-check typecheck";
const SMALL_TOOLS: &str = "WebSearch";

impl GainKind {
    /// Of an allow rule. `specifier` is `None` for one on the whole tool.
    pub(super) fn of_allow(tool: &str, specifier: Option<&Specifier>, folders: &Folders) -> Self {
        let is_small = match specifier {
            None if matches!(tool, "Bash" | "PowerShell" | "Monitor") => return Self::RunsAnything,
            None => SMALL_TOOLS == tool,
            Some(Specifier::Command(pattern)) if runs_anything(pattern) => {
                return Self::RunsAnything;
            }
            Some(Specifier::Command(pattern)) => is_small(pattern),
            Some(Specifier::Path(_, path)) => {
                let whole =
                    [path.base.trim_end_matches('/'), "/", path.pattern.trim_start_matches('/')]
                        .concat();
                let inner = Folders::below(&folders.project, &whole).unwrap_or_default();
                inner.split_once('/').is_some_and(|it| is_plain_name(it.0))
            }
            Some(Specifier::Domain(domain)) => !domain.0.contains('*'),
            Some(_) => false,
        };
        if is_small { Self::Small } else { Self::Broad }
    }

    pub fn message(self) -> Message {
        match self {
            Self::Small => message!("compare.kind.small"),
            Self::Broad => message!("compare.kind.broad"),
            Self::Lifted => message!("compare.kind.lifted"),
            Self::RunsAnything => message!("compare.kind.runs-anything"),
        }
    }
}

fn is_small(pattern: &CommandPattern) -> bool {
    let after = |start: &str| match pattern.head().strip_prefix(start)? {
        "" => Some(""),
        rest => rest.strip_prefix(' '),
    };
    let is_task = |rest: &str| {
        let name = rest.split([' ', ':']).next().unwrap_or_default();
        TASKS.split(' ').any(|task| task == name)
    };
    let is_plain = |it: char| it.is_ascii_alphanumeric() || " -_.:/=@".contains(it);
    pattern.form() != CommandForm::Wildcard
        && pattern.head().chars().all(is_plain)
        && (SMALL_COMMANDS.split(',').any(|it| after(it).is_some())
            || TASK_RUNNERS.split(',').filter_map(after).any(is_task))
}

fn runs_anything(pattern: &CommandPattern) -> bool {
    let head = pattern.head().trim_end();
    pattern.form() != CommandForm::Exact
        && (head.is_empty()
            || runs_any_code(head) == Some(true)
            || (pattern.program().is_none() && code_runners().any(|it| pattern.matches(&it))))
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
}
