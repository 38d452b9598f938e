//! The flags of one run. Each is taken, or known to be harmless, or noted for a comparison.

use super::inline::{self, Json};
use super::reading::names_a_tool;
use super::script::{Script, values};
use super::unjudged::digest;
use super::{Context, Reading};
use crate::content::ListKey;
use crate::paths;
use crate::span::Span;
use crate::syntax::At;
use crate::syntax::shell::Word;
use crate::unjudged::keys::{HARMLESS_FLAGS, HARMLESS_SWITCHES};
use rulescope_core::Result;
use rulescope_core::is_among;
use rulescope_core::message;
use rulescope_core::rules::syntax::rules_in;
use rulescope_core::scenario::{Layer, List};
use std::collections::BTreeSet;

/// Flags that take the next word, even if it looks like a flag.
const SINGLES: &str =
    "--permission-mode --settings --setting-sources --agents --agent --permission-prompts";
/// Flags that take no word. Any other takes every word up to the next flag.
const SWITCHES: &str = "--dangerously-skip-permissions --allow-dangerously-skip-permissions \
    --strict-mcp-config --bare --safe-mode --restricted --continue -c";
/// Flags that change verdicts in ways that a scenario cannot hold.
const NOT_JUDGED: &str =
    "--bare --safe-mode --restricted --permission-prompt-tool --plugin-dir --plugin-url";

pub const SKIP_PERMISSIONS: &str = "--dangerously-skip-permissions";

pub fn is_in_checkout(word: &Word) -> bool {
    let mut paths = ["${{ github.workspace }}/", "$GITHUB_WORKSPACE/"]
        .into_iter()
        .filter_map(|it| word.value.strip_prefix(it));
    paths.any(|path| !path.contains('$') && path.ends_with(".json"))
}

pub struct Flags<'a> {
    context: &'a Context<'a>,
    /// The script's other words that name a JSON file.
    files: BTreeSet<&'a str>,
    /// Stands for the script's other words.
    rest: u64,
}

impl<'a> Flags<'a> {
    pub fn new(context: &'a Context<'a>, script: &'a Script) -> Self {
        let files = script.rest.iter().map(String::as_str).filter(|it| it.contains(".json"));
        Self { context, files: files.collect(), rest: digest(&script.rest) }
    }

    /// Each flag that is not harmless, with its values.
    pub fn split<'w>(
        &self,
        words: &'w [Word],
        reading: &mut Reading,
    ) -> Vec<(At<&'w str>, Vec<Word>)> {
        let words = words.iter().take_while(|word| word.value != "--");
        reading.about.flags_end = words.clone().map(|word| word.span.end).max();
        let (mut words, mut flags, mut has_prompt) = (words.peekable(), Vec::new(), false);
        while let Some(word) = words.next() {
            if !word.value.starts_with('-') {
                self.read_argument(word, std::mem::replace(&mut has_prompt, true), reading);
                continue;
            }
            let (flag, mut values) = match word.value.split_once('=') {
                Some((flag, value)) => {
                    let span = Span::new(
                        (word.span.start + flag.len() + 1).min(word.span.end),
                        word.span.end,
                    );
                    (flag, vec![At { value: value.to_owned(), span }])
                }
                None => (word.value.as_str(), Vec::new()),
            };
            if !values.is_empty() || is_among(SWITCHES, flag) || is_among(HARMLESS_SWITCHES, flag) {
            } else if is_among(SINGLES, flag) || is_among(HARMLESS_FLAGS, flag) {
                values.extend(words.next().cloned());
            } else {
                values.extend(std::iter::from_fn(|| {
                    words.next_if(|it| !it.value.starts_with('-')).cloned()
                }));
            }
            if !is_among(HARMLESS_FLAGS, flag) && !is_among(HARMLESS_SWITCHES, flag) {
                flags.push((word.at(flag), values));
            }
        }
        flags
    }

    /// A word that is no flag's value is the prompt, unless it is a variable that may hold more flags.
    fn read_argument(&self, word: &Word, follows_prompt: bool, reading: &mut Reading) {
        let written = word.span.slice(self.context.text());
        let before = word.span.before(self.context.text()).trim_end();
        let is_spread = written.contains("@]}") || written == "\"$@\"";
        let is_prompt = !follows_prompt && (before.ends_with(" -p") || before.ends_with("--print"));
        if is_spread || (!is_prompt && written.starts_with('$')) {
            reading.not_literal.push("$…".to_owned());
        }
        if is_spread || written.starts_with('$') || (follows_prompt && word.value.starts_with('$'))
        {
            reading.note("arguments", &word.value, word.span);
            self.note_inputs("arguments", word, reading);
        }
    }

    /// Where a value comes from a variable or a file that the script makes, all of the script counts.
    pub fn note_inputs(&self, key: &str, word: &Word, reading: &mut Reading) {
        let is_quoted = word.span.slice(self.context.text()).starts_with(['\'', '{']);
        let is_local = |after: &str| match after.strip_prefix("{{").map(str::trim_start) {
            Some(name) => !["secrets.", "github.", "vars."].iter().any(|it| name.starts_with(it)),
            None => !is_quoted,
        };
        let name = paths::name(word.value.trim());
        let is_written =
            || name.ends_with(".json") && self.files.iter().any(|it| it.contains(name));
        if word.value.split('$').skip(1).any(is_local) || is_written() {
            reading.note(key, self.rest, word.span);
        }
    }

    /// Whether a shell or a workflow would put something else in the word's place.
    fn is_code(&self, word: &Word) -> bool {
        let is_variable = || rules_in(&word.value, true).any(|it| it.starts_with('$'));
        !word.value.trim_start().starts_with('{')
            && (word.value.contains("${{")
                || (!word.span.slice(self.context.text()).starts_with('\'') && is_variable()))
    }

    pub fn read(
        &self,
        At { value: flag, span }: At<&str>,
        mut words: Vec<Word>,
        reading: &mut Reading,
    ) -> Result<()> {
        let list = match flag {
            "--allowedTools" | "--allowed-tools" => Some(List::Allow),
            "--disallowedTools" | "--disallowed-tools" => Some(List::Deny),
            _ => None,
        };
        words.iter().for_each(|word| self.note_inputs(flag, word, reading));
        let is_read = list.is_some()
            || is_among(SINGLES, flag)
            || is_among("--tools --mcp-config --add-dir", flag);
        if is_read && words.iter().any(|word| self.is_code(word) && !is_in_checkout(word)) {
            reading.not_literal.push(flag.to_owned());
            reading.note(flag, values(&words), span);
            if list.is_none() {
                return Ok(());
            }
            // The rest of a list of rules still counts.
            for word in words.iter_mut().filter(|word| self.is_code(word)) {
                let rules = rules_in(&word.value, true).filter(|rule| names_a_tool(rule));
                word.value = rules.filter(|rule| !rule.contains('$')).collect::<Vec<_>>().join(",");
            }
        }
        let first = words.first().map_or("", |word| word.value.as_str());
        let mut read_json = |json| {
            words.iter().try_for_each(|it| inline::read(self.context, json, flag, it, reading))
        };
        match (flag, list) {
            ("--mcp-config", _) => read_json(Json::Servers)?,
            ("--settings", _) => read_json(Json::Settings)?,
            ("--agents", _) => read_json(Json::Subagents)?,
            (_, Some(list)) => {
                let filled = words.into_iter().filter(|word| !word.value.trim().is_empty());
                reading.add_texts(ListKey::Rules(Layer::Cli, list), filled);
            }
            ("--tools", _) if first == "default" => {}
            ("--tools", _) => {
                let names = words
                    .iter()
                    .flat_map(|word| rules_in(&word.value, true).map(|it| word.at(it.to_owned())));
                reading
                    .pick_builtins(words.first().map_or(Span::at(span.end), |it| it.span), names);
            }
            ("--permission-mode", _) => {
                let mode = reading
                    .content
                    .mode
                    .as_ref()
                    .and_then(|it| it.span.filter(|_| it.word.is_none()));
                let is_skipping =
                    mode.is_some_and(|it| it.slice(self.context.text()) == SKIP_PERMISSIONS);
                if !is_skipping && !words.first().is_some_and(|it| reading.set_mode(first, it.span))
                {
                    return Err(message!("import.error.mode").into());
                }
                reading.note_mode(flag, span);
            }
            (SKIP_PERMISSIONS, _) => drop(reading.set_mode("bypassPermissions", span)),
            ("--agent", _) => {
                reading.content.rest.main_agent = Some(first.to_owned());
                reading.note(flag, first, span);
            }
            ("--add-dir", _) => {
                // Skills load from these too.
                reading.note(flag, values(&words), span);
                reading.content.switches.directories.extend(words.into_iter().map(|it| it.value));
            }
            ("--permission-prompts", _) if first == "none" => {
                reading.content.rest.deny_instead_of_prompting = true;
                reading.note_limit(flag, span);
            }
            ("--strict-mcp-config", _) => {
                reading.content.switches.strict_servers = true;
                reading.note_limit(flag, span);
            }
            ("--setting-sources", _) => {
                let layers: BTreeSet<Layer> =
                    first.split(',').filter_map(|it| Layer::parse(it.trim())).collect();
                // The files of a layer that comes or goes may not be among those that are compared.
                reading.note(flag, &layers, span);
                reading.content.switches.setting_sources = Some(layers.into_iter().collect());
            }
            _ => {
                if is_among(NOT_JUDGED, flag) {
                    reading.say_not_judged(flag);
                }
                reading.note(flag, values(&words), span);
            }
        }
        Ok(())
    }
}
