//! The allow rules that `auto` mode sets aside, so that the classifier sees their calls.

use crate::shell::basename;
use crate::specifiers::{CommandForm, CommandPattern};
use crate::version::Version;

/// Set aside in every recorded version.
#[rustfmt::skip]
const RUNNERS: &[&str] = &[
    "python", "python2", "python3", "node", "deno", "tsx", "ruby", "perl", "php", "lua", "npx",
    "bunx", "bash", "sh", "zsh", "fish", "eval", "exec", "env", "xargs", "sudo", "ssh", "npm run",
    "pnpm run", "yarn run", "bun run",
];

/// Set aside in 2.1.358, and not in 2.1.240.
#[rustfmt::skip]
const NEWER_RUNNERS: &[&str] = &[
    "pypy", "nodejs", "bun", "pnpx", "dash", "ksh", "csh", "tcsh", "pwsh", "powershell", "cmd",
    "doas", "su", "osascript", "expect", "tclsh", "timeout", "nohup", "nice", "time", "command",
    "source", "watch", "parallel", "busybox", "claude", "codex", "tmux", "screen", "npm exec",
    "pnpm exec", "pnpm dlx", "yarn dlx", "bun x", "deno run", "deno eval",
];

/// `None`: not known, as for a rule that goes on after such a program.
pub(super) fn sets_aside(pattern: &CommandPattern, version: Version) -> Option<bool> {
    let head = pattern.head().trim().to_lowercase();
    let is_in = |runners: &[&str]| runners.contains(&&*head);
    if pattern.form() == CommandForm::Prefix
        && (is_in(RUNNERS) || (is_in(NEWER_RUNNERS) && version == Version::NEWEST))
    {
        return Some(true);
    }
    let program = basename(pattern.program()?).to_lowercase();
    let program = program.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
    let is_near = |runner: &str| match head.strip_prefix(runner) {
        // A script's name is narrow enough.
        Some(rest) if runner.ends_with(" run") => {
            !rest.trim_start().starts_with(char::is_alphanumeric)
        }
        Some(_) if runner.contains(' ') => true,
        _ => runner == program,
    };
    (!RUNNERS.iter().chain(NEWER_RUNNERS).copied().any(is_near)).then_some(false)
}
