//! Arguments that several commands share.

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use rulescope_core::scenario::Mode;
use rulescope_core::version::Version;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlainFormat {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Sources {
    /// Project folders, config files or a scenario. `-` is standard input
    /// [default: this project and your own settings]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Judge as this version of Claude Code [default: the newest that is modelled]
    #[arg(long, value_name = "VERSION", value_parser = version)]
    pub claude_version: Option<Version>,
    /// Read this nested project, plugin, workflow or SDK app of the folder
    #[arg(long, value_name = "PATH")]
    pub set_up: Option<String>,
    /// Also read the rest of the project that the named files belong to, as a commit hook needs
    #[arg(long)]
    pub with_project: bool,
    /// Judge as this subagent, or with this skill or slash command in use
    #[arg(long, value_name = "NAME")]
    pub run_as: Option<String>,
    /// Answer a question that the files leave open
    #[arg(long, value_name = "KEY=VALUE", value_parser = answer)]
    pub answer: Vec<(String, String)>,
    /// Show rules, matchers and inputs whole. One such as `Bash(curl …)` may hold a secret
    #[arg(long)]
    pub reveal: bool,
    #[command(flatten)]
    pub claude: ClaudeFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Claude Code's own flags")]
pub struct ClaudeFlags {
    /// Allow rules, apart by commas or spaces
    #[arg(long = "allowedTools", alias = "allowed-tools", value_name = "RULES", num_args = 1..)]
    pub allowed_tools: Vec<String>,
    /// Deny rules, apart by commas or spaces
    #[arg(long = "disallowedTools", alias = "disallowed-tools", value_name = "RULES", num_args = 1..)]
    pub disallowed_tools: Vec<String>,
    /// The permission mode
    #[arg(long, value_name = "MODE", value_parser = modes())]
    pub permission_mode: Option<String>,
    /// More servers, as files or JSON
    #[arg(long, value_name = "CONFIGS", num_args = 1..)]
    pub mcp_config: Vec<String>,
}

fn version(text: &str) -> Result<Version, String> {
    Version::parse(text).ok_or_else(|| format!("write a version such as {}", Version::NEWEST))
}

fn answer(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

fn modes() -> PossibleValuesParser {
    PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.as_str()).chain(["manual"]))
}
