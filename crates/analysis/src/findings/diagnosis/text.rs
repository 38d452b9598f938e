//! Text that no tool's name can match, whatever the servers are.

use super::builtins::misspelt_builtin;
use super::{Diagnosis, KnownTools, Miss};
use crate::findings::matchers::as_globs;
use rulescope_core::message;
use rulescope_core::naming::{PREFIX, Part, SEPARATOR, builtins, is_kept, is_pattern, split};
use rulescope_core::rules::syntax::rules_in;
use rulescope_core::rules::{glob, whole_server};
use rulescope_core::scenario::Source;
use rulescope_core::words::{Message, is_invisible};
use std::borrow::Cow;

/// More servers than this with one tool name, and it is anyone's guess which was meant.
const MOST_GUESSES: usize = 8;

fn trimmed(text: &str) -> &str {
    text.trim_matches(|it: char| it.is_whitespace() || is_invisible(it) || "\"'`“”,".contains(it))
}

/// With the ASCII character for each of its full-width forms.
pub fn half_width(text: &str) -> Cow<'_, str> {
    let narrow = |wide: char| match wide {
        '！'..='～' => char::from_u32(u32::from(wide) - 0xfee0).unwrap_or(wide),
        _ => wide,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// What follows a prefix that was meant to be `mcp__`.
fn after_prefix(text: &str) -> Option<&str> {
    let (prefix, rest) = text.split_at_checked(3)?;
    let is_prefix = prefix.eq_ignore_ascii_case("mcp") && !rest.starts_with(char::is_alphanumeric);
    is_prefix.then(|| rest.trim_start_matches(['_', '-', ':', '.', '/', ' ']))
}

/// Whether the text was meant for MCP tools, going by how it starts.
pub fn concerns_mcp(text: &str) -> bool {
    let text = half_width(text);
    let text = trimmed(&text).trim_start_matches(['^', '(', '/', '!']);
    after_prefix(text).is_some() || text.starts_with('*') || text.starts_with(".*")
}

fn leading_name(text: &str) -> &str {
    text.split(|it| !is_kept(it)).next().unwrap_or_default()
}

impl KnownTools<'_> {
    pub(super) fn malformed(&self, text: &str) -> Option<Diagnosis> {
        // A supplied server's name may be empty.
        let names_server = || split(text).is_some() || !self.spelled(text).is_empty();
        if is_pattern(text) && (names_server() || glob::can_start_with(text, PREFIX)) {
            return None;
        }
        if self.has(text) || builtins::is_known(text) {
            return Some(Diagnosis::Sound);
        }
        let diagnosis = self.tool_alone(text).or_else(|| as_list(text)).or_else(|| {
            if concerns_mcp(text) { self.repaired(text) } else { self.without_prefix(text) }
        });
        let is_explained = matches!(&diagnosis, Some(Diagnosis::Miss(miss)) if miss.meant.iter().any(|name| self.names_supplied(name)));
        let in_prefix = (!is_explained).then(|| self.mistyped_prefix(trimmed(text))).flatten();
        Some(in_prefix.or(diagnosis).unwrap_or(Diagnosis::Sound))
    }

    /// Whether an entry that gets cut at spaces was one name, as `mcp__Google Drive__search` is.
    pub fn is_one_name(&self, entry: &str) -> bool {
        let mut parts = rules_in(entry, true);
        entry.rfind(PREFIX) == Some(0)
            && !entry.contains([',', '('])
            && parts.next().is_some_and(|first| self.spelled(first).is_empty())
            && parts.next().is_some_and(|second| !builtins::is_known(second))
    }

    /// A listed tool's own name, without its server.
    fn tool_alone(&self, text: &str) -> Option<Diagnosis> {
        let scenario = self.evaluation.scenario;
        if scenario.tool_aliases.contains_key(text) || !text.contains(char::is_alphanumeric) {
            return scenario.tool_aliases.get(text).map(|_| Diagnosis::Sound);
        }
        let part = Part::of(trimmed(text));
        let is_unprefixed = self.with_tool(&part).any(|row| row.tool.unprefixed);
        let rows = self.with_tool(&part).filter(|row| row.tool.unprefixed == is_unprefixed);
        let mut keys: Vec<String> =
            rows.take(MOST_GUESSES + 1).map(|row| String::from(&*row.tool.key)).collect();
        keys.first()?;
        if keys.len() > MOST_GUESSES {
            keys.clear();
        }
        let cause = if is_unprefixed { message!("miss.no-prefix") } else { message!("miss.bare") };
        Some(Miss::certain(cause, keys))
    }

    /// Anything else without the prefix may be a built-in tool that we have not heard of.
    fn without_prefix(&self, text: &str) -> Option<Diagnosis> {
        let name = trimmed(text);
        let leading = leading_name(name);
        if builtins::is_known(leading) {
            return builtin_slip(text, name, leading);
        }
        if !name.starts_with(char::is_alphanumeric) {
            return None;
        }
        let dotted = [PREFIX, &name.replacen('.', SEPARATOR, 1)].concat();
        let whole = match self.has(&dotted) {
            true => dotted,
            false => [PREFIX, &normalised(&with_separator(name))].concat(),
        };
        let on_any = ["mcp__*__", name].concat();
        let is_glob = is_pattern(name)
            && name.contains('*')
            && !name.starts_with(|it: char| it.is_ascii_uppercase());
        let meant = if leading.contains(SEPARATOR) || !self.spelled(&whole).is_empty() {
            self.corrected(whole)
        } else if is_glob && self.may_match(&on_any) {
            vec![on_any]
        } else {
            return self.on_unlisted_sdk_server(name).or_else(|| misspelt_builtin(name));
        };
        let scenario = self.evaluation.scenario;
        let cause =
            if scenario.no_prefix { message!("miss.no-prefix") } else { message!("miss.bare") };
        Some(Miss::certain(cause, meant))
    }

    /// Built-in names start with a capital, so under `noPrefix` any other is an SDK tool's.
    fn on_unlisted_sdk_server(&self, name: &str) -> Option<Diagnosis> {
        let mut meant = Vec::new();
        for row in self.evaluation.others.iter().take_while(|_| self.evaluation.scenario.no_prefix)
        {
            if row.tool.source == Source::Sdk && meant.len() < 2 {
                meant.push([row.tool.key.own(), SEPARATOR, name].concat());
            }
        }
        let is_meant = is_pattern(name)
            && name.starts_with(|it: char| it.is_ascii_lowercase())
            && !meant.is_empty();
        meant.truncate(if meant.len() == 1 { 1 } else { 0 });
        is_meant.then(|| Miss::certain(message!("miss.no-prefix"), meant))
    }

    /// Mends one thing after another, and gives the first as the cause.
    fn repaired(&self, text: &str) -> Option<Diagnosis> {
        let mut cause = None;
        let mut name = text.to_owned();
        let mut step = |name: &mut String, next: String, why: Message| {
            if *name != next {
                *name = next;
                cause.get_or_insert(why);
            }
        };
        step(&mut name, trimmed(text).replace(is_invisible, ""), message!("miss.stray"));
        if let Some(next) = self.with_real_names(&name) {
            step(&mut name, next, message!("miss.not-normalised"));
        }
        let next = half_width(&name).into_owned();
        step(&mut name, next, message!("miss.full-width"));
        if let Some(next) = self.without_colon_star(&name) {
            step(&mut name, next, message!("miss.colon-star"));
        }
        if name.matches('(').count() != name.matches(')').count() {
            return Some(Miss::certain(message!("miss.unclosed"), Vec::new()));
        }
        if name.ends_with(')') && name.starts_with(PREFIX) && name != text {
            return Some(Miss::certain(cause?, vec![name]));
        }
        if name.contains(".*") || name.contains(['|', '[', '\\', '^', '$', '+', '?', '{', '(', '!'])
        {
            let cause = cause.unwrap_or(message!("miss.regex"));
            return Some(Miss::certain(cause, self.as_rules(&name).unwrap_or_default()));
        }
        if !name.starts_with(PREFIX)
            && !glob::can_start_with(&name, PREFIX)
            && let Some(next) = after_prefix(&name).map(|rest| [PREFIX, rest].concat())
        {
            step(&mut name, next, message!("miss.prefix"));
        }
        let without_strays = name.replace([' ', '.'], "");
        if let Some(next) = name.strip_prefix(PREFIX).map(with_separator) {
            step(&mut name, [PREFIX, &normalised(&next)].concat(), message!("miss.not-normalised"));
        }
        let is_usable = is_pattern(&name) && (split(&name).is_some() || name.contains('*'));
        let mut meant = if is_usable { self.corrected(name) } else { Vec::new() };
        // In `mcp__forge__ delete_*`, the space is a slip and stands for no `_`.
        let has_slip = is_pattern(&without_strays) && !without_strays.ends_with(SEPARATOR);
        if is_usable && has_slip && !self.matches_any(&meant) {
            let other = self.corrected(without_strays);
            meant = if self.matches_any(&other) { other } else { meant };
        }
        let cause = cause.unwrap_or(match text.starts_with(PREFIX) {
            true => message!("miss.no-server"),
            false => message!("miss.not-normalised"),
        });
        // In `mcp_a_b` there is no telling where an unknown server's name ends.
        meant.retain(|it| {
            text.contains(SEPARATOR) || split(it).is_some_and(|(_, tool)| tool.is_some()) || {
                !self.spelled(it).is_empty() || it.contains('*')
            }
        });
        Some(Miss::certain(cause, meant))
    }

    /// A supplied server or tool, written as it was typed in its own configuration.
    fn with_real_names(&self, name: &str) -> Option<String> {
        let (server, _) = split(name)?;
        let rest = name.get(PREFIX.len() + server.len()..)?;
        let segment = Part::of(server);
        if self.evaluation.segments.servers(&segment).is_empty() || server.contains('*') {
            return None;
        }
        let whole = [PREFIX, &segment, &Part::of(rest)].concat();
        let is_tool = self.has(&whole) && !rest.contains('*');
        Some(if is_tool { whole } else { [PREFIX, &segment, rest].concat() })
    }

    fn without_colon_star(&self, name: &str) -> Option<String> {
        let stem = name.strip_suffix(":*")?;
        let is_server = stem == "mcp" || split(stem).is_some_and(|(_, tool)| tool.is_none());
        let end = match () {
            () if stem.ends_with('*') || self.has(stem) => "",
            () if is_server => "__*",
            () => "*",
        };
        Some([stem, end].concat())
    }

    /// The rules that say what a regular expression or a shell's braces were meant to.
    pub fn as_rules(&self, regex: &str) -> Option<Vec<String>> {
        let regex = regex.replace('{', "(").replace('}', ")").replace(',', "|");
        let mut rules = Vec::new();
        for glob in as_globs(&regex)? {
            let glob = glob.replace(['^', '$'], "");
            let stem = glob.trim_end_matches(['*', '_']);
            let is_server = whole_server(stem).is_some() && !self.spelled(stem).is_empty();
            match () {
                () if !is_pattern(&glob) || !concerns_mcp(&glob) => return None,
                () if is_server => rules.push([stem, "__*"].concat()),
                () => rules.append(&mut self.corrected(glob)),
            }
        }
        Some(rules)
    }
}

/// Several rules in one entry. Only the cli layer cuts those apart.
fn as_list(text: &str) -> Option<Diagnosis> {
    rules_in(text, true).nth(1)?;
    let parts: Vec<String> = rules_in(text, true).map(str::to_owned).collect();
    let is_rule = |part: &String| {
        part.starts_with(PREFIX) || builtins::is_known(part.split('(').next().unwrap_or_default())
    };
    if !parts.first().is_some_and(is_rule) || text.contains('{') {
        return None;
    }
    let is_whole = parts.iter().all(is_rule);
    let is_list = is_whole || (text.contains(',') && text.contains(PREFIX));
    is_list.then(|| Miss::certain(message!("miss.list"), if is_whole { parts } else { Vec::new() }))
}

/// A list whose last rule ends in `)` reads as one rule with a specifier.
pub fn whole_list(text: &str) -> Option<Diagnosis> {
    as_list(text).filter(|it| matches!(it, Diagnosis::Miss(miss) if !miss.meant.is_empty()))
}

/// Around a built-in's name or its parentheses.
fn builtin_slip(text: &str, name: &str, tool: &str) -> Option<Diagnosis> {
    if name != text && (name == tool || name.ends_with(')')) {
        return Some(Miss::certain(message!("miss.stray"), vec![name.to_owned()]));
    }
    let is_open = name.get(tool.len()..)?.starts_with('(');
    is_open.then(|| Miss::certain(message!("miss.unclosed"), Vec::new()))
}

/// `github:search` and `github/search` as `github__search`.
fn with_separator(name: &str) -> String {
    match name.split_once([':', '/']) {
        Some((server, tool)) if !name.contains(SEPARATOR) && server != "plugin" => {
            [server, SEPARATOR, tool].concat()
        }
        _ => name.to_owned(),
    }
}

/// Normalises each part of a name, and keeps its stars.
fn normalised(name: &str) -> String {
    let mut text = String::new();
    for (position, part) in name.split(SEPARATOR).enumerate() {
        text.push_str(if position > 0 { SEPARATOR } else { "" });
        for (position, literal) in part.split('*').enumerate() {
            text.extend([if position > 0 { "*" } else { "" }, &Part::of(literal)]);
        }
    }
    text
}
