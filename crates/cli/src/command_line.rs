//! The subcommands, and their help.

use crate::commands::{
    check::Check, diff::Diff, explain::Explain, fix::Fix, link::Link, names::Names, replay::Replay,
};
use clap::{Parser, Subcommand};

/// Shows what your Claude Code permission rules really do.
///
/// It only reads files. It never starts a server or a hook.
#[derive(Parser)]
#[command(
    name = "rulescope",
    version,
    after_help = "\
Examples:
  rulescope check                          Audit this project with your own settings
  rulescope explain mcp__github__get_me    Why does this tool prompt?
  rulescope explain 'git push -f'          And this command?
  rulescope diff origin/main               What does a change open up?
  rulescope fix --write                    Apply the safe fixes

The npm package adds `npx rulescope open [PATH...]`, which opens the project in the playground.

Exit status: 0 if all is well, 1 if `check` or `diff` fails, 2 on bad usage or unreadable input."
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

// Only the arguments of the subcommand that is called are built.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Show each tool's verdict, and find mistakes in the rules
    #[command(after_help = "\
Examples:
  rulescope check                          This project and your own settings
  rulescope check . --fail-on warning      Only what the repository holds, as in CI
  rulescope check --format concise         One line for each finding
  rulescope check .mcp.json --allowedTools mcp__github 'mcp__db__get_*'
  claude mcp list | rulescope check . -    Add what a command prints")]
    Check(Check),
    /// Show how a tool or a call gets its verdict, or what a finding's code means
    #[command(after_help = "\
Examples:
  rulescope explain 'npm test && git push'
  rulescope explain 'Bash(git push -f)'
  rulescope explain ./.env
  rulescope explain https://example.com/docs
  rulescope explain mcp__github__get_issue
  rulescope explain 'plugin:kit:db - query (MCP)'
  rulescope explain mcp__db__query --input '{\"table\": \"users\"}'
  rulescope explain rule-matches-nothing")]
    Explain(Explain),
    /// Show who gains and who loses access. Fails unless nothing gains
    #[command(after_help = "\
Examples:
  rulescope diff origin/main
  rulescope diff origin/main...HEAD --format markdown --fail-on large
  rulescope diff old/settings.json new/settings.json")]
    Diff(Diff),
    /// Judge the calls in your transcripts by today's rules
    #[command(after_help = "\
Examples:
  rulescope replay
  rulescope replay . --transcripts run.jsonl --format json
  rulescope replay --add 'Bash(npm test)' --unsafe --write")]
    Replay(Replay),
    /// Print the fixes as a diff, or apply them
    #[command(after_help = "\
Examples:
  rulescope fix                            Show the safe fixes
  rulescope fix --write                    Apply them
  rulescope fix --unsafe                   Also show those that may give more access")]
    Fix(Fix),
    /// Print a link that opens these files in the playground
    #[command(after_help = "\
Example:
  rulescope link . --base https://example.org/rulescope/")]
    Link(Link),
    /// Show how other agents name the same tools
    #[command(after_help = "\
Example:
  rulescope names --host codex --host gemini")]
    Names(Names),
    /// Print a completion script for a shell
    #[command(after_help = "\
Example:
  source <(rulescope completions bash)")]
    Completions { shell: clap_complete::Shell },
}
