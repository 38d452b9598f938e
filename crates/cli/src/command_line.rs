//! The subcommands, and their help.

use crate::args::{Check, Fix, Link, Names};
use crate::commands::{diff::Diff, explain::Explain, replay::Replay};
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

#[derive(Subcommand)]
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
    Explain(Explain),
    Diff(Diff),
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
    Completions {
        shell: clap_complete::Shell,
    },
}
