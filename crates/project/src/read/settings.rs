//! Settings files.

use super::reading::names_a_tool;
use super::schema::{CHANGED, Mismatch, PERMISSIONS, SETTINGS, Type, mismatches};
use super::slips::{self, MANAGED_KEYS};
use super::{
    Context, Reading, Void, call_settings, hook_faults, hooks, managed, server_policy, switches,
};
use crate::content::ListKey;
use crate::document::Document;
use crate::kind::Kind;
use crate::paths;
use crate::syntax::Node;
use crate::syntax::literal::Cause;
use rulescope_analysis::snippets::option_name;
use rulescope_core::message;
use rulescope_core::scenario::{HookLayer, Layer, List, Mode};
use rulescope_core::version::Version;
use rulescope_core::words::Arg;

pub const KEYS: &[&str] = &[
    "hooks",
    "enabledPlugins",
    "enableAllProjectMcpServers",
    "enabledMcpjsonServers",
    "disabledMcpjsonServers",
    "allowedMcpServers",
    "deniedMcpServers",
    "disableAllHooks",
    "allowManagedHooksOnly",
    "allowManagedPermissionRulesOnly",
    "allowManagedMcpServersOnly",
    "env",
    "model",
    "sandbox",
];
pub const PERMISSION_KEYS: &[&str] = &["allow", "ask", "deny", "defaultMode"];

pub fn read_file(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    let known = context.known_layer();
    // `--settings` has no layer of its own, and acts most like local settings.
    let layer = known.map(|it| if it == Layer::Cli { Layer::Local } else { it });
    let layer = layer.unwrap_or_else(|| likeliest_layer(context, root));
    (reading.about.layer, reading.about.is_layer_guessed) = (Some(layer), known.is_none());
    if is_permissions_alone(context.path, root) {
        check_types(context, root, &PERMISSIONS, reading);
        slips::report_in_permissions(root, reading);
        return read_permissions(root, layer, reading);
    }
    read(context, root, layer, reading);
}

/// Whether this is the inside of `permissions`, pasted without it.
pub fn is_permissions_alone(path: &str, root: &Node<'_>) -> bool {
    paths::kind_of(path) == Kind::Unknown
        && !root.has("permissions")
        && root.has_any(PERMISSION_KEYS)
}

/// The keys under which a file holds a list of rules.
pub fn rule_path(
    document: &Document,
    root: &Node<'_>,
    layer: Layer,
    list: List,
) -> Vec<&'static str> {
    match document.kind() {
        Kind::SdkOptions if layer == Layer::Cli => vec![option_name(list)],
        Kind::SdkOptions if layer == Layer::Managed => {
            vec!["managedSettings", "permissions", list.as_str()]
        }
        Kind::SdkOptions => vec!["settings", "permissions", list.as_str()],
        Kind::Settings if is_permissions_alone(&paths::tidy(&document.name), root) => {
            vec![list.as_str()]
        }
        _ => vec!["permissions", list.as_str()],
    }
}

fn likeliest_layer(&Context { path, role, .. }: &Context<'_>, root: &Node<'_>) -> Layer {
    let mode = root.get("permissions").unwrap_or(root).text_of("defaultMode").and_then(Mode::parse);
    if root.has_any(MANAGED_KEYS) || paths::name(path).contains("managed") {
        Layer::Managed
    } else if paths::name(path).contains("local") {
        Layer::Local
    } else if matches!(mode, Some(Mode::Auto | Mode::BypassPermissions))
        || paths::name(paths::parent(path)).contains("claude")
        || root.has_any(&["theme", "autoUpdatesChannel", "feedbackSurveyState"])
    {
        Layer::User
    } else {
        role.guess.unwrap_or(Layer::Project)
    }
}

pub fn read(context: &Context<'_>, written: &Node<'_>, layer: Layer, reading: &mut Reading) {
    let salvaged = (layer == Layer::Managed).then(|| managed::salvage(context, written, reading));
    let root = salvaged.as_ref().unwrap_or(written);
    if salvaged.is_none() {
        check_types(context, root, &SETTINGS, reading);
        hook_faults::check_outside(context, root, reading);
        root.get("hooks").into_iter().for_each(|it| hook_faults::check(context, it, reading));
    }
    if let Some(permissions) = root.get("permissions") {
        read_permissions(permissions, layer, reading);
    }
    if let Some(events) = root.get("hooks") {
        hooks::read(events, HookLayer::parse(layer.as_str()).unwrap_or_default(), reading);
    }
    server_policy::read(context, root, reading);
    switches::read(context, root, layer, reading);
    call_settings::read(root, reading);
    slips::report(written, layer, reading);
}

/// Types are checked as the newest version checks them. Where an older one may differ, it is said.
fn check_types(
    context: &Context<'_>,
    root: &Node<'_>,
    expected: &'static Type,
    reading: &mut Reading,
) {
    let found = mismatches(root, expected, "");
    reading.voids.extend(found.iter().map(|it| Void::of(context, Cause::WrongType, it)));
    let has_changed = |key: &&str| {
        // `ServerListsForgiven` tells how these were read.
        !key.ends_with("McpjsonServers")
            && (CHANGED.contains(key) || root.get(key).is_some_and(Node::is_null))
    };
    let known = root.members().into_iter().filter_map(|it| expected.field(&it.key));
    let changed: Vec<&str> = known.map(|it| it.key).filter(has_changed).collect();
    reading.about.depends_on_version |= found.iter().any(Mismatch::has_changed);
    if !changed.is_empty() && context.version < Version::NEWEST {
        let (version, keys) = (context.version, Arg::plain_names(changed));
        reading.about.notices.push(message!("settings.older-keys", version, keys));
    }
}

fn read_permissions(permissions: &Node<'_>, layer: Layer, reading: &mut Reading) {
    for list in List::ALL {
        // After a broken string, what reads as an entry may be a piece of its command.
        let mut is_broken = false;
        let entries = permissions.items_of(list.as_str()).iter().filter(|it| {
            is_broken |= it.is_opaque();
            !is_broken || it.text().is_some_and(names_a_tool)
        });
        reading.add_texts(ListKey::Rules(layer, *list), entries.filter_map(Node::string));
        let count =
            permissions.items_of(list.as_str()).iter().filter(|it| it.text().is_none()).count();
        if count > 0 {
            reading.about.notices.push(message!("import.not-text", key = list.as_str(), count));
        }
    }
    if let Some(mode) = permissions.get("defaultMode").and_then(Node::string) {
        reading.set_mode(&mode.value, mode.span);
    }
    call_settings::read_directories(permissions, reading);
    reading.content.switches.disables_bypass |= permissions.has("disableBypassPermissionsMode");
}
