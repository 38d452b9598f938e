//! Keys of settings that Claude Code passes over: misplaced, misspelt, repeated or made up.

use super::Reading;
use super::schema::{PERMISSIONS, SETTINGS, Type};
use crate::syntax::{Member, Node};
use rulescope_analysis::findings::Severity::{self, Error, Warning};
use rulescope_core::message;
use rulescope_core::scenario::{Hook, Layer};
use std::collections::BTreeSet;

pub const MANAGED_KEYS: &[&str] =
    &["allowManagedHooksOnly", "allowManagedPermissionRulesOnly", "allowManagedMcpServersOnly"];

/// Each key that does nothing, and where it belongs. A restriction that fails is an error.
const TOOL_LISTS: &[(&str, Severity, &str)] = &[
    ("allowedTools", Warning, "permissions.allow"),
    ("disallowedTools", Error, "permissions.deny"),
];
const AT_THE_TOP: &[(&str, Severity, &str)] = &[
    ("allow", Warning, "permissions.allow"),
    ("ask", Error, "permissions.ask"),
    ("deny", Error, "permissions.deny"),
    ("defaultMode", Warning, "permissions.defaultMode"),
    ("additionalDirectories", Warning, "permissions.additionalDirectories"),
    ("denyInsteadOfPrompting", Error, "permissions.denyInsteadOfPrompting"),
    ("disableBypassPermissionsMode", Error, "permissions.disableBypassPermissionsMode"),
    ("mcpServers", Warning, ".mcp.json"),
    (Hook::BEFORE_CALL, Error, "hooks.PreToolUse"),
];
/// How the name of a key starts if it is meant to forbid something.
const FORBIDDING: &[&str] = &["block", "denied", "deny", "disallow", "forbid", "ignorePatterns"];

pub fn report(root: &Node<'_>, layer: Layer, reading: &mut Reading) {
    reading.misplaced_keys(root, TOOL_LISTS);
    reading.misplaced_keys(root, AT_THE_TOP);
    for key in MANAGED_KEYS.iter().filter(|_| layer != Layer::Managed) {
        reading.misplaced_keys(root, &[(key, Warning, "managed-settings.json")]);
    }
    reading.repeated_keys(root, &[("permissions", Error), ("hooks", Warning)]);
    // `hooks` is too short to tell a slip from another word.
    reading.misspelt_keys(root, "", &[("permissions", Error)]);
    if let Some(permissions) = root.get("permissions") {
        report_in_permissions(permissions, reading);
    }
    if let Some(events) = root.get("hooks") {
        let known: Vec<_> = Hook::TOOL_EVENTS.iter().map(|event| (*event, Warning)).collect();
        reading.repeated_keys(events, &known);
        reading.misspelt_keys(events, "hooks.", &known);
    }
    // Claude Code keeps notes of its own at the top, so most unknown keys there are no mistake.
    for member in unknown(root, &SETTINGS, reading).into_iter().filter(|it| forbids(it)) {
        let message = message!("settings.protects-nothing", key = &*member.key);
        reading.misplaced(Warning, member.key_span, message);
    }
}

pub fn report_in_permissions(permissions: &Node<'_>, reading: &mut Reading) {
    let lists = [("allow", Warning), ("ask", Error), ("deny", Error), ("defaultMode", Warning)];
    reading.misplaced_keys(permissions, TOOL_LISTS);
    reading.repeated_keys(permissions, &lists);
    reading.misspelt_keys(permissions, "permissions.", &lists);
    for member in unknown(permissions, &PERMISSIONS, reading) {
        let key = &*member.key;
        let (severity, message) = match forbids(member) {
            true => (Error, message!("settings.protects-nothing", key)),
            false => (Warning, message!("settings.made-up", key)),
        };
        reading.misplaced(severity, member.key_span, message);
    }
}

/// The members that say something under a key that Claude Code does not know, and that have no
/// report yet. People write comments as keys, since JSON has none.
fn unknown<'n>(node: &'n Node<'n>, known: &Type, reading: &Reading) -> Vec<&'n Member<'n>> {
    let reported: BTreeSet<_> = reading.about.faults.iter().map(|it| it.span).collect();
    let is_unknown = |Member { key, key_span, node }: &Member<'_>| {
        let is_comment = !key.starts_with(char::is_alphabetic)
            || ["comment", "description", "note"].iter().any(|it| key.starts_with(it));
        known.field(key).is_none()
            && !node.is_empty()
            && !is_comment
            && !reported.contains(key_span)
    };
    node.members().into_iter().filter(|it| is_unknown(it)).collect()
}

fn forbids(Member { key, node, .. }: &Member<'_>) -> bool {
    FORBIDDING.iter().any(|it| key.starts_with(it))
        || node.text() == Some("deny")
        || node.written_members().iter().any(forbids)
}
