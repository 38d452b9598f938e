//! The tools of widely used MCP servers, as each package listed them or as public pages do.

mod addresses;
mod read_only;

pub use read_only::allow_read_only;

use rulescope_core::scenario::{Server, Tool, ToolsFrom};
use rulescope_core::words::{Arg, Message};
use rulescope_core::{json, message};
use serde::Deserialize;

// One entry on each line, so that a look-up parses only the entry that it needs.
const RECORDED: &str = include_str!("../../data/catalogue.json");
const DOCUMENTED: &str = include_str!("../../data/catalogue-documented.json");

/// Reference packages that are no longer maintained.
const RETIRED: &[&str] = &["github-reference", "postgres", "puppeteer", "slack-reference"];

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// The name that the server usually goes by.
    pub id: String,
    /// What was recorded. Both are empty where there is a `page`.
    pub package: String,
    pub version: String,
    /// Where the tools of a server that cannot be recorded are listed.
    pub page: Option<String>,
    pub tools: Vec<Tool>,
}

impl Entry {
    pub fn server(&self) -> Server {
        Server {
            name: self.id.clone(),
            tools_from: Some(ToolsFrom::Catalogue),
            tools: Some(self.tools.clone()),
            ..Server::default()
        }
    }

    /// Where the list comes from, as a sentence.
    pub fn label(&self) -> Message {
        let package = Arg::plain(format!("{} {}", self.package, self.version));
        match &self.page {
            Some(page) => message!("catalogue.documented", page = Arg::plain(page)),
            None if RETIRED.contains(&&*self.id) => message!("catalogue.retired", package),
            None => message!("catalogue.recorded", package),
        }
    }
}

pub fn entries() -> Vec<Entry> {
    lines().filter_map(parse).collect()
}

/// The entry for the package, image or URL that a server's command and arguments name.
///
/// ```
/// use rulescope_analysis::catalogue::for_command;
/// assert_eq!(for_command(&["npx", "-y", "@playwright/mcp@latest"]).unwrap().id, "playwright");
/// assert_eq!(for_command(&["https://mcp.linear.app/mcp"]).unwrap().id, "linear");
/// assert_eq!(for_command(&["node", "my-playwright/mcp.js"]), None);
/// ```
pub fn for_command(command: &[&str]) -> Option<Entry> {
    let start = format!(r#"{{"id":"{}","#, addresses::id_of(command)?);
    parse(lines().find(|line| line.starts_with(&start))?)
}

fn lines() -> impl Iterator<Item = &'static str> {
    DOCUMENTED.lines().chain(RECORDED.lines())
}

fn parse(line: &str) -> Option<Entry> {
    json::read(&json::parse(line.trim_end_matches(',')).ok()?).ok()
}
