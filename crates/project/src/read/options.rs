//! Agent SDK options. What is literal is taken, and what is not is named.

use super::code::{Code, has_code};
use super::inline::{self, Json};
use super::unjudged::note;
use super::{Context, Reading, call_settings, hooks, sdk_servers, subagent, switches};
use crate::content::ListKey;
use crate::kind::Kind;
use crate::syntax::{Member, Node, Value};
use crate::unjudged::Notes;
use crate::unjudged::keys::{HARMLESS_OPTIONS, HARMLESS_VARIABLES};
use rulescope_analysis::findings::Severity::{Error, Warning};
use rulescope_analysis::snippets::NO_PREFIX;
use rulescope_core::Result;
use rulescope_core::is_among;
use rulescope_core::scenario::{Hook, HookLayer, Layer, List};
use std::collections::BTreeSet;

/// Keys that no file of Claude Code's has at its top.
pub const OWN_KEYS: &[&str] = &[
    "allowedTools",
    "disallowedTools",
    "permissionMode",
    "toolAliases",
    "settingSources",
    "managedSettings",
];
/// In JSON and in TypeScript these do nothing.
pub const PYTHON_KEYS: &[&str] =
    &["allowed_tools", "disallowed_tools", "permission_mode", "mcp_servers"];
/// The other options that are read.
const READ: &str = "mcpServers agents hooks env tools settings strictMcpConfig agent permissionPrompts \
    additionalDirectories ...";
/// Options that change verdicts in ways that a scenario cannot hold.
const NOT_JUDGED: &str = "canUseTool permissionPromptToolName plugins extraArgs";

pub fn read<'t>(
    context: &Context<'_>,
    root: &Node<'t>,
    code: &Code<'t>,
    reading: &mut Reading,
) -> Result<()> {
    (reading.about.kind, reading.about.layer, reading.about.root) =
        (Kind::SdkOptions, Some(Layer::Cli), root.span.start);
    if !root.is_object() {
        reading.not_literal.push("options".to_owned());
        reading.note("options", code.described(root.span), root.span);
    }
    reading.repeated_keys(root, &[("allowedTools", Warning), ("disallowedTools", Error)]);
    let mut members = root.members();
    members.retain(|it| !is_among(HARMLESS_OPTIONS, &it.key));
    for member in members {
        // As the file spells it, which in Python is with underscores.
        let name = match member.key_span.slice(context.text()).trim_matches(['"', '\'']) {
            name if name.contains('_') => name,
            _ => &member.key,
        };
        let is_read = OWN_KEYS.contains(&&*member.key) || is_among(READ, &member.key);
        if is_read && hides_something(member) {
            reading.not_literal.push(name.to_owned());
        }
        let mut option = Given { context, code, name, member, notes: Notes::new(context.text()) };
        if !option.read(root, reading)? {
            let matters = is_among(NOT_JUDGED, &member.key) || PYTHON_KEYS.contains(&&*member.key);
            if !member.node.is_empty() && (matters || (is_read && !has_code(&member.node))) {
                reading.say_not_judged(name);
            }
            option.note(&member.node, reading);
        }
        reading.about.unjudged.extend(option.notes.found);
    }
    reading.content.switches.no_prefix =
        switches::no_prefix(root, None).or(reading.content.switches.no_prefix);
    Ok(())
}

/// One option, as it is being read.
struct Given<'a, 't> {
    context: &'a Context<'a>,
    code: &'a Code<'t>,
    name: &'a str,
    member: &'a Member<'t>,
    notes: Notes<'a>,
}

impl<'t> Given<'_, 't> {
    /// Says whether the option was taken, and all that is not judged in it was noted.
    fn read(&mut self, root: &Node<'t>, reading: &mut Reading) -> Result<bool> {
        let (Self { context, code, name, .. }, Member { key, key_span, node }) =
            (&*self, self.member);
        let (context, code, name) = (*context, *code, *name);
        match (&**key, &node.value) {
            ("allowedTools", Value::List(_)) => self.rules(List::Allow, reading),
            ("disallowedTools", Value::List(_)) => self.rules(List::Deny, reading),
            ("tools", Value::List(_)) if !has_code(node) => {
                reading.pick_builtins(node.span, root.strings_of(key))
            }
            ("tools", _) if node.text_of("preset") == Some("claude_code") => {}
            ("permissionMode", Value::Text(mode)) if reading.set_mode(mode, node.span) => {
                reading.note_mode(name, *key_span)
            }
            ("toolAliases", Value::Object(_)) => self.aliases(reading),
            ("mcpServers", Value::Object(_)) => sdk_servers::read(node, code, reading)?,
            ("mcpServers", Value::Text(text)) => {
                inline::read(context, Json::Servers, name, &node.at(text.to_string()), reading)?
            }
            ("settings", Value::Text(text)) => {
                inline::read(context, Json::Settings, name, &node.at(text.to_string()), reading)?
            }
            ("settings" | "managedSettings", Value::Object(_)) => self.settings(reading),
            ("hooks", Value::Object(_)) => {
                hooks::read(node, HookLayer::Cli, reading);
                self.notes.hooks(&code.spelt_out(node));
            }
            ("agents", Value::Object(_)) => {
                subagent::read_definitions(node, reading);
                self.agents(reading);
            }
            ("env", Value::Object(_)) => self.environment(reading),
            ("agent", Value::Text(agent)) => {
                reading.content.rest.main_agent = Some(agent.to_string());
                self.note(node, reading);
            }
            // They are noted all the same: skills load from them too.
            ("additionalDirectories", Value::List(_)) => {
                call_settings::read_directories(root, reading);
                self.note(node, reading);
            }
            ("sandbox", _) => {
                call_settings::read_sandbox(node, reading);
                self.note(node, reading);
            }
            ("permissionPrompts", Value::Text(who)) if who == "host" => {}
            ("permissionPrompts", Value::Text(who)) if who == "none" => {
                reading.content.rest.deny_instead_of_prompting = true;
                reading.note_limit(name, *key_span);
            }
            ("strictMcpConfig", Value::Bool(false)) => {}
            ("strictMcpConfig", Value::Bool(true)) => {
                reading.content.switches.strict_servers = true;
                reading.note_limit(name, *key_span);
            }
            ("settingSources", Value::List(_)) if !has_code(node) => {
                let layers: BTreeSet<Layer> =
                    root.strings_of(key).filter_map(|it| Layer::parse(&it.value)).collect();
                // The files of a layer that comes or goes may not be among those that are compared.
                reading.note(name, &layers, *key_span);
                reading.content.switches.setting_sources = Some(layers.into_iter().collect());
            }
            (Member::COMPUTED, _) => {
                // A spread overrules the keys before it.
                let members = root
                    .written_members()
                    .iter()
                    .filter(|it| it.key_span <= *key_span && !is_among(HARMLESS_OPTIONS, &it.key));
                let order = members.map(|it| {
                    if it.key == *key { code.described(it.node.span) } else { it.key.to_string() }
                });
                reading.note(name, Vec::from_iter(order), *key_span);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn note(&self, node: &Node<'t>, reading: &mut Reading) {
        reading.note(self.name, self.notes.value(&self.code.spelt_out(node)), self.member.key_span);
    }

    fn rules(&self, list: List, reading: &mut Reading) {
        let items = self.member.node.items();
        reading.add_texts(ListKey::Rules(Layer::Cli, list), items.iter().filter_map(Node::string));
        items.iter().filter(|it| it.text().is_none()).for_each(|it| self.note(it, reading));
    }

    fn aliases(&self, reading: &mut Reading) {
        for Member { key, node, .. } in self.member.node.members() {
            if let Some(target) = node.text() {
                let entry = reading.entry((key.to_string(), target.to_owned()), node.span);
                reading.content.aliases.push(entry);
            }
        }
        if has_code(&self.member.node) {
            self.note(&self.member.node, reading);
        }
    }

    fn settings(&mut self, reading: &mut Reading) {
        let Member { key, node, .. } = self.member;
        if key == "managedSettings" {
            inline::read_managed(self.context, node, reading);
        } else if !inline::read_settings(self.context, key, node, Layer::Local, reading) {
            return;
        }
        self.notes.settings(&self.code.spelt_out(node));
        self.notes.found.iter_mut().for_each(|it| it.key = format!("{key}.{}", it.key));
        if has_code(node) {
            self.note(node, reading);
        }
    }

    /// Code in a key that is otherwise judged is not.
    fn agents(&mut self, reading: &mut Reading) {
        self.notes.subagents(&self.code.spelt_out(&self.member.node));
        for definition in self.member.node.children() {
            let judged =
                ["tools", "disallowedTools", "permissionMode"].map(|key| definition.get(key));
            if judged.into_iter().flatten().any(has_code) {
                self.note(definition, reading);
            }
        }
    }

    fn environment(&self, reading: &mut Reading) {
        let variables = self.code.spelt_out(&self.member.node);
        let variables =
            variables.written_members().iter().filter(|it| !is_among(HARMLESS_VARIABLES, &it.key));
        let notes =
            variables.map(|it| note("env.", &it.key, self.notes.value(&it.node), it.key_span));
        reading.about.unjudged.extend(notes);
    }
}

/// Whether code stands where it could change what is taken.
fn hides_something(Member { key, node, .. }: &Member<'_>) -> bool {
    let hides_matcher =
        |groups: &Node<'_>| groups.is_opaque() || groups.items().iter().any(Node::is_partly_opaque);
    node.is_opaque()
        || match &**key {
            "mcpServers" | "agents" => node.has(Member::COMPUTED),
            "hooks" => {
                node.has(Member::COMPUTED)
                    || Hook::TOOL_EVENTS.iter().filter_map(|it| node.get(it)).any(hides_matcher)
            }
            "env" => node.get(NO_PREFIX).is_some_and(Node::is_opaque),
            _ => has_code(node),
        }
}
