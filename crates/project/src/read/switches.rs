//! Settings that change how the rest is judged.

use super::{Context, Reading, servers};
use crate::kind::Kind;
use crate::syntax::{Member, Node, Value};
use rulescope_analysis::findings::Severity::{Error, Warning};
use rulescope_analysis::snippets::NO_PREFIX;
use rulescope_core::message;
use rulescope_core::scenario::{Layer, Source};
use rulescope_core::version::Change;
use rulescope_core::words::Arg;

/// A run may have several sets of settings, so each adds to those before it.
pub fn read(context: &Context<'_>, root: &Node<'_>, layer: Layer, reading: &mut Reading) {
    let is_managed = |key| layer == Layer::Managed && root.flag_of(key) == Some(true);
    let permissions = root.get("permissions");
    let switches = &mut reading.content.switches;
    switches.managed_rules_only = is_managed("allowManagedPermissionRulesOnly")
        .then_some(true)
        .or(switches.managed_rules_only);
    switches.managed_hooks_only |= is_managed("allowManagedHooksOnly");
    switches.managed_servers_only |= is_managed("allowManagedMcpServersOnly");
    switches.disables_hooks = root.flag_of("disableAllHooks").or(switches.disables_hooks);
    switches.disables_auto |= permissions
        .into_iter()
        .chain([root])
        .any(|it| it.text_of("disableAutoMode") == Some("disable"));
    switches.no_prefix = no_prefix(root, Some(context.text())).or(switches.no_prefix);
    for plugin in root.members_of("enabledPlugins") {
        switches
            .plugins
            .push((plugin.key.to_string(), matches!(plugin.node.value, Value::Bool(true))));
    }
    // An SDK app's `managedSettings` can name neither an agent nor servers.
    if reading.about.kind == Kind::Settings || layer != Layer::Managed {
        let agent = &mut reading.content.rest.main_agent;
        *agent = agent.take().or(root.text_of("agent").map(str::to_owned));
        read_provided_servers(context, root, layer, reading);
    }
    permissions.into_iter().for_each(|it| read_deny_instead(context, it, layer, reading));
}

pub fn no_prefix(node: &Node<'_>, text: Option<&str>) -> Option<bool> {
    let value = node.get("env")?.get(NO_PREFIX)?;
    value.text().or(text.map(|text| value.span.slice(text))).map(is_on)
}

/// Whether a variable with this value is switched on.
pub fn is_on(value: &str) -> bool {
    ["1", "true", "yes", "on"].iter().any(|it| it.eq_ignore_ascii_case(value.trim()))
}

fn read_deny_instead(
    context: &Context<'_>,
    permissions: &Node<'_>,
    layer: Layer,
    reading: &mut Reading,
) {
    const KEY: &str = "denyInsteadOfPrompting";
    let is_of_the_run =
        reading.about.kind != Kind::Settings || context.file.layer == Some(Layer::Cli);
    if permissions.flag_of(KEY) != Some(true) {
        return;
    }
    if is_of_the_run || matches!(layer, Layer::User | Layer::Managed) {
        reading.content.rest.deny_instead_of_prompting |=
            reading.has(context, Change::DenyInsteadOfPrompting);
    } else {
        reading.misplaced_keys(permissions, &[(KEY, Error, "~/.claude/settings.json")]);
    }
}

fn read_provided_servers(
    context: &Context<'_>,
    root: &Node<'_>,
    layer: Layer,
    reading: &mut Reading,
) {
    const KEY: &str = "managedMcpServers";
    let Some(map) = root.get(KEY) else { return };
    if layer != Layer::Managed {
        reading.misplaced_keys(root, &[(KEY, Warning, "managed-settings.json")]);
    } else if reading.has(context, Change::ManagedServersProvided) {
        let (sound, dropped): (Vec<_>, Vec<_>) =
            map.members().into_iter().partition(|it| may_be_provided(it, context.text()));
        servers::read_members(&sound, Source::Managed, None, reading);
        if !dropped.is_empty() {
            let names = Arg::plain_names(dropped.iter().map(|it| &it.key));
            reading.about.notices.push(message!("import.invalid-servers", names));
        }
    }
}

/// Managed settings can name no program to run, and nothing from the user's environment.
fn may_be_provided(Member { key, node, .. }: &Member<'_>, text: &str) -> bool {
    key.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
        && matches!(node.text_of("type"), Some("http" | "streamable-http" | "sse"))
        && node.text_of("url").is_some_and(|url| url.starts_with("https://"))
        && !node.has_any(&["command", "args", "env", "headersHelper"])
        && !node.span.slice(text).contains("${")
}
