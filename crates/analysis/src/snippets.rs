//! A scenario's rules in the forms that Claude Code takes. A rule that would mean something else
//! there is left out, and so is one that is masked.

use crate::link;
use crate::mask::Mask;
use rulescope_core::message;
use rulescope_core::rules::syntax::{name_and_content, rules_in};
use rulescope_core::rules::{Rule, RuleSet};
use rulescope_core::scenario::{Layer, List, Lists, Mode, RulePlace, Rules, Scenario, is_masked};
use rulescope_core::words::{Arg, Message, visible_json};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snippet {
    pub text: String,
    /// What was left out.
    pub notices: Vec<Message>,
}

pub const NO_PREFIX: &str = "CLAUDE_AGENT_SDK_MCP_NO_PREFIX";

/// The flag and the SDK option that fill a list of the cli layer.
pub fn option_name(list: List) -> &'static str {
    if list == List::Allow { "allowedTools" } else { "disallowedTools" }
}

/// One word for a POSIX shell.
pub fn shell_word(word: &str) -> String {
    // No argument can hold a NUL.
    shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned()
}

/// Sorts rules into the settings layer `user` and the layer `cli`, as `target` says.
fn moved(
    scenario: &Scenario,
    only: Option<Layer>,
    mask: &Mask,
    target: impl Fn(RulePlace) -> Layer,
) -> (Rules, Vec<Message>) {
    let (mut rules, mut masked, mut left_out) = (Rules::default(), Vec::new(), Vec::new());
    let mut seen = FxHashSet::default();
    let all = RuleSet::new(scenario);
    let layered = all.all().iter().filter(|it| it.place.skill.is_none());
    for rule in layered.filter(|it| only.is_none_or(|layer| layer == it.place.layer)) {
        let place = RulePlace { layer: target(rule.place), ..rule.place };
        let is_whole =
            matches!(name_and_content(rule.text).1, Some("" | "*")) && rule.ignored.is_none();
        let text = if is_whole && rule.place.layer == Layer::Cli { rule.name } else { rule.text };
        let means_the_same = Rule::parse(text, place, scenario).ignored == rule.ignored
            && rules_in(text, place.layer == Layer::Cli).eq([text])
            && (place.layer != Layer::Cli || !name_and_content(text).0.contains('('))
            && !text.starts_with('-');
        let form = mask.rule(rule.text);
        if is_masked(&form) || form != rule.text {
            masked.push(form);
        } else if !means_the_same || (only.is_none() && rule.dormant.is_some()) {
            left_out.push(text);
        } else if seen.insert((place.list, text)) {
            rules.list_mut(place.layer, place.list).push(text.to_owned());
        }
    }
    let masked = listed(masked).map(|names| message!("export.masked", names));
    let left_out = listed(left_out).map(|names| message!("export.left-out", names));
    (rules, masked.into_iter().chain(left_out).collect())
}

fn listed<T: AsRef<str>>(names: Vec<T>) -> Option<Arg> {
    (!names.is_empty()).then(|| Arg::names(names))
}

/// What flags and SDK options have in common.
struct Run {
    lists: Lists,
    settings: Option<Value>,
    tools: Option<Vec<String>>,
    aliases: BTreeMap<String, String>,
    notices: Vec<Message>,
}

impl Run {
    /// Flags have no ask list, and a deny rule follows an alias only from settings.
    fn new(scenario: &Scenario, mask: &Mask) -> Self {
        let has_aliases = !scenario.tool_aliases.is_empty();
        let (rules, mut notices) = moved(scenario, None, mask, |place| match place.list {
            List::Ask => Layer::User,
            List::Deny if place.layer != Layer::Cli && has_aliases => Layer::User,
            _ => Layer::Cli,
        });
        let Scenario { builtin_tools, mut tool_aliases, .. } = mask.scenario(scenario);
        let mut masked = Vec::new();
        let tools = builtin_tools.map(|entries| {
            let names = entries.iter().flat_map(|entry| rules_in(entry, true)).map(str::to_owned);
            let whole;
            (masked, whole) = names.partition(|name| is_masked(name));
            whole
        });
        let aliases =
            tool_aliases.extract_if(.., |name, target| is_masked(name) || is_masked(target));
        masked.extend(aliases.map(|(name, _)| name));
        notices.extend(listed(masked).map(|names| message!("export.masked-entries", names)));
        let servers = scenario.denied_servers.iter().chain(&scenario.disabled_project_servers);
        notices.extend(
            listed(servers.collect()).map(|names| message!("export.servers-left-out", names)),
        );
        let settings =
            (rules.user != Lists::default()).then(|| json!({ "permissions": rules.user }));
        Self { lists: rules.cli, settings, tools, aliases: tool_aliases, notices }
    }
}

fn named_lists(lists: &Lists) -> impl Iterator<Item = (&'static str, &Vec<String>)> {
    let lists = [(List::Allow, &lists.allow), (List::Deny, &lists.deny)].into_iter();
    lists.filter(|(_, rules)| !rules.is_empty()).map(|(list, rules)| (option_name(list), rules))
}

/// A settings file with one layer's rules. With no layer: all rules that are in force, the mode,
/// and the servers that are denied or disabled.
pub fn settings_snippet(scenario: &Scenario, layer: Option<Layer>, mask: &Mask) -> Snippet {
    let (rules, notices) = moved(scenario, layer, mask, |_| Layer::User);
    let (mut settings, mut permissions) = (Map::new(), json!(rules.user));
    if let Some(permissions) = permissions.as_object_mut().filter(|_| layer.is_none()) {
        if scenario.mode != Mode::Default {
            permissions.insert("defaultMode".to_owned(), scenario.mode.as_str().into());
        }
        let denied = scenario.denied_servers.iter().map(|name| json!({ "serverName": name }));
        let disabled = scenario.disabled_project_servers.iter().map(|name| json!(name));
        let lists: [(&str, Vec<Value>); 2] = [
            ("deniedMcpServers", denied.collect()),
            ("disabledMcpjsonServers", disabled.collect()),
        ];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        settings.extend(lists.map(|(key, list)| (key.to_owned(), list.into())));
    }
    settings.insert("permissions".to_owned(), permissions);
    Snippet { text: visible_json(&settings) + "\n", notices }
}

/// A command for a POSIX shell.
pub fn cli_flags(scenario: &Scenario, mask: &Mask) -> Snippet {
    let Run { lists, settings, tools, aliases: _, notices } = Run::new(scenario, mask);
    let mut lines = vec!["claude".to_owned()];
    for (flag, rules) in named_lists(&lists) {
        let words: Vec<String> = rules.iter().map(|rule| shell_word(rule)).collect();
        lines.push(format!("--{flag} {}", words.join(" ")));
    }
    lines.extend(tools.map(|tools| format!("--tools={}", shell_word(&tools.join(",")))));
    lines.extend(settings.map(|it| format!("--settings {}", shell_word(&it.to_string()))));
    if scenario.mode != Mode::Default {
        lines.push(format!("--permission-mode {}", scenario.mode.as_str()));
    }
    Snippet { text: lines.join(" \\\n  ") + "\n", notices }
}

/// An object literal for the TypeScript SDK.
pub fn sdk_options(scenario: &Scenario, mask: &Mask) -> Snippet {
    let Run { lists, settings, tools, aliases, notices } = Run::new(scenario, mask);
    let mut options: Vec<(&str, String)> = Vec::new();
    let mut set =
        |key, value: Value| options.push((key, visible_json(&value).replace('\n', "\n  ")));
    named_lists(&lists).for_each(|(key, rules)| set(key, json!(rules)));
    tools.into_iter().for_each(|tools| set("tools", json!(tools)));
    settings.into_iter().for_each(|settings| set("settings", settings));
    if !aliases.is_empty() {
        set("toolAliases", json!(aliases));
    }
    if scenario.mode == Mode::BypassPermissions {
        set("allowDangerouslySkipPermissions", json!(true));
    }
    set("permissionMode", json!(scenario.mode));
    if scenario.no_prefix {
        options.push(("env", format!("{{ ...process.env, {NO_PREFIX}: \"1\" }}")));
    }
    let lines: String =
        options.iter().flat_map(|(key, value)| ["  ", key, ": ", value, ",\n"]).collect();
    Snippet { text: format!("{{\n{lines}}}\n"), notices }
}

/// The masked scenario, with its version pinned.
pub fn scenario_file(scenario: &Scenario, mask: &Mask) -> String {
    visible_json(&link::shared(scenario, mask)) + "\n"
}
