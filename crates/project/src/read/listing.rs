//! What Claude Code and servers print: the real names of servers and tools.

use super::tool_words::look_like_tools;
use super::{Context, Reading};
use crate::kind::Kind;
use crate::question::{Choice, Question};
use crate::span::Span;
use crate::syntax::{At, Node};
use rulescope_core::Result;
use rulescope_core::limits::Limit;
use rulescope_core::message;
use rulescope_core::naming::{PREFIX, builtins, is_kept, splits};
use rulescope_core::scenario::{Server, Source, Tool};
use rulescope_core::version::Version;
use serde_json::{Map, Value};

const LONGEST_LINE: usize = 1 << 16;

#[derive(Default)]
pub struct Listing {
    /// Each with whether its source is known.
    pub servers: Vec<At<(Server, bool)>>,
    pub flattened: Vec<At<String>>,
    /// The tools of one server that is not named.
    pub tools: Vec<Tool>,
    pub is_complete: bool,
}

fn finish(listing: Listing, reading: &mut Reading) -> bool {
    reading.about.listed = (listing.servers.len(), listing.tools.len() + listing.flattened.len());
    (reading.about.kind, reading.listing) = (Kind::ToolNames, Some(listing));
    true
}

impl Listing {
    fn validate_size(&self) -> Result<()> {
        Limit::Servers.check(self.servers.len())?;
        Limit::Tools.check(self.flattened.len() + self.tools.len())
    }

    pub fn validate(&self) -> Result<()> {
        self.validate_size()?;
        self.flattened.iter().try_for_each(|name| Limit::NameLength.check_text(&name.value))
    }
}

fn is_flattened(name: &str) -> bool {
    splits(name).any(|(server, tool)| !server.is_empty() && !tool.is_empty())
        && name.chars().all(is_kept)
}

/// A server by the name that Claude Code prints for it.
fn printed_server(name: &str, source: Option<Source>) -> (Server, bool) {
    let in_plugin = name.strip_prefix("plugin:").and_then(|it| it.split_once(':'));
    let (name, source, plugin) = match (in_plugin, name.strip_prefix("claude.ai ")) {
        (Some((plugin, name)), _) => (name, Some(Source::Plugin), Some(plugin.to_owned())),
        (None, Some(name)) => (name, Some(Source::Connector), None),
        (None, None) => (name, source.filter(|it| *it != Source::Plugin), None),
    };
    let (name, has_source, source) =
        (name.to_owned(), source.is_some(), source.unwrap_or_default());
    (Server { name, source, plugin, ..Server::default() }, has_source)
}

pub fn is_init(node: &Node<'_>) -> bool {
    node.text_of("subtype") == Some("init")
}

pub fn read_init(init: &Node<'_>, reading: &mut Reading) {
    let is_cut = |key| {
        init.get(key).is_none_or(|it| {
            !it.is_list() || it.children().any(|it| it.is_opaque() || it.is_list())
        })
    };
    let mut listing = Listing { is_complete: !is_cut("tools"), ..Listing::default() };
    if is_cut("tools") || is_cut("mcp_servers") {
        reading.about.notices.push(message!("import.cut"));
    }
    listing.flattened = init.strings_of("tools").filter(|it| is_flattened(&it.value)).collect();
    for entry in init.items_of("mcp_servers") {
        if let Some(At { value, span }) = entry.get("name").and_then(Node::string) {
            let source = entry.text_of("source").and_then(Source::parse);
            listing.servers.push(At { value: printed_server(&value, source), span });
        }
    }
    if let Some(mode) = init.get("permissionMode").and_then(Node::string) {
        reading.set_mode(&mode.value, mode.span);
    }
    reading.content.rest.version = init.text_of("claude_code_version").and_then(Version::parse);
    finish(listing, reading);
}

/// A line without the colour codes of a terminal, or the typography of a web page.
fn as_printed(line: &str) -> String {
    let mut runs = line.split("\u{1b}[");
    let first = runs.next();
    let plain = first.into_iter().chain(runs.map(|run| run.split_once('m').map_or(run, |it| it.1)));
    plain.collect::<String>().replace('\u{a0}', " ").replace(['–', '—'], "-")
}

/// The output of `claude mcp list` or `/context`. Says whether it was either.
pub fn read_output(text: &str, body: Span, reading: &mut Reading) -> Result<bool> {
    let (content, mut listing) = (body.slice(text), Listing::default());
    for written in
        content.split(['\n', '\r']).take(Limit::Values.max()).filter(|it| it.len() < LONGEST_LINE)
    {
        let line = as_printed(written);
        let line = line.trim();
        let span = |name: &str| Span::of(written.matches(name).next().unwrap_or(written), text);
        let is_status =
            |status: &str| status.starts_with(['✔', '✓', '√', '✘', '✗', '×', '⏸', '⚠', '!']);
        if let Some((name, rest)) = line.split_once(": ")
            && let Some(status) = rest.split(" - ").skip(1).find(|it| is_status(it))
        {
            let is_pending = status.contains("Pending approval");
            let mut value = printed_server(name, is_pending.then_some(Source::Project));
            value.0.approved = is_pending.then_some(false);
            listing.servers.push(At { value, span: span(name) });
        } else if line.starts_with(['|', '├', '└', '│']) {
            // The table's own column of servers cuts names in the wrong place.
            let name = line.split(|it| !is_kept(it)).find(|word| !word.is_empty());
            let name = name.filter(|name| is_flattened(name));
            listing.flattened.extend(name.map(|it| At { value: it.to_owned(), span: span(it) }));
        }
    }
    if listing.servers.is_empty() && listing.flattened.is_empty() {
        return if content.contains("/context all") {
            Err(message!("import.error.context").into())
        } else {
            Ok(false)
        };
    }
    // Only the whole output has every tool, and the heading shows that it is whole.
    listing.is_complete = content.contains("Context usage") || content.contains("Context Usage");
    Ok(finish(listing, reading))
}

/// A `tools/list` result, with or without its JSON-RPC envelope. Says whether it was one.
pub fn read_json(root: &Node<'_>, reading: &mut Reading) -> bool {
    let result = root.get("result").unwrap_or(root);
    let list = result.get("tools").unwrap_or(result);
    if !list.is_list() || !(result.has("tools") || list.items().iter().any(|it| it.has("name"))) {
        return false;
    }
    let is_whole =
        result.get("nextCursor").is_none_or(Node::is_null) && !list.children().any(Node::is_opaque);
    let mut listing = Listing { is_complete: is_whole, ..Listing::default() };
    for entry in list.items() {
        match (entry.string(), entry.text_of("name")) {
            (Some(name), _) => listing.add_name(name),
            (None, Some(name)) => listing.tools.push(Tool {
                name: name.to_owned(),
                annotations: Some(hints(entry.get("annotations"), &HINTS)),
                meta: Some(hints(entry.get("_meta"), &[Tool::INTERACTIVE]))
                    .filter(|it| !it.is_empty()),
                organization: None,
            }),
            (None, None) => {}
        }
    }
    finish(listing, reading)
}

const HINTS: [&str; 5] =
    ["title", Tool::READ_ONLY, "destructiveHint", "idempotentHint", "openWorldHint"];

fn hints(node: Option<&Node<'_>>, keys: &[&str]) -> Map<String, Value> {
    let hint = |key: &str| match key {
        "title" => node?.text_of(key).map(Value::from),
        _ => node?.flag_of(key).map(Value::from),
    };
    keys.iter().filter_map(|key| Some(((*key).to_owned(), hint(key)?))).collect()
}

impl Listing {
    fn add_name(&mut self, name: At<String>) {
        if is_flattened(&name.value) {
            self.flattened.push(name);
        } else if !builtins::is_known(&name.value) && !name.value.starts_with(PREFIX) {
            self.tools.push(Tool::named(name.value));
        }
    }
}

/// Names between commas or on lines, perhaps quoted or bulleted. Says whether that is all there is.
pub fn read_names(text: &str, body: Span, reading: &mut Reading) -> bool {
    let mut listing = Listing::default();
    let is_around = |it: char| it.is_whitespace() || "\"'`[]•".contains(it);
    let cells = body.slice(text).split(['\n', '\r', ',', ';', '\t', '、']);
    let cells = cells.map(|cell| {
        cell.trim_start().trim_start_matches("- ").trim_start_matches("* ").trim_matches(is_around)
    });
    for cell in cells.filter(|cell| !cell.is_empty()).take(Limit::Values.max()) {
        let has_many = cell.starts_with(PREFIX);
        for name in cell
            .split(|it| has_many && it == ' ')
            .filter(|it| !it.is_empty())
            .take(Limit::Tools.max() + 1)
        {
            let is_name =
                name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '-' | '.'));
            if !is_name || (name.starts_with(PREFIX) && !is_flattened(name)) {
                return false;
            }
            listing.add_name(At { value: name.to_owned(), span: Span::of(name, text) });
        }
        if listing.validate_size().is_err() {
            break;
        }
    }
    // One word alone may be anything, a token too.
    (!listing.flattened.is_empty() || listing.tools.len() > 1) && finish(listing, reading)
}

/// Names are shown to other people, so bare words count as names only if they look the part.
pub fn ask_unless_tools(context: &Context<'_>, reading: &mut Reading) {
    let Some(listing) = &mut reading.listing else { return };
    let bare = listing.tools.iter().filter(|tool| tool.annotations.is_none());
    if look_like_tools(&bare.map(|tool| tool.name.as_str()).collect::<Vec<_>>()) {
        return;
    }
    let key = format!("names:{}", context.id);
    let answer = context.answers.get(&key);
    let is_confirmed = answer.is_some_and(|answer| answer == "yes");
    let choices = [("no", message!("import.names.no")), ("yes", message!("import.names.yes"))];
    reading.about.questions.push(Question {
        key,
        text: message!("import.ask.names", count = listing.tools.len()),
        choices: choices.map(|(value, label)| Choice { value: value.to_owned(), label }).into(),
        chosen: Some(if is_confirmed { "yes" } else { "no" }.to_owned()),
        is_answered: answer.is_some(),
    });
    if !is_confirmed {
        listing.tools.clear();
        reading.about.listed.1 = listing.flattened.len();
    }
}
