//! A bad value does not void managed settings. Claude Code drops it, or takes its strictest choice.

use super::schema::{PERMISSIONS, SETTINGS, Type, fits, mismatches};
use super::{Context, Reading, hook_faults};
use crate::span::Span;
use crate::syntax::{Member, Node, Value};
use rulescope_analysis::findings::Severity::{Error, Warning};
use rulescope_core::message;
use rulescope_core::version::Change;

/// The settings that bear on verdicts and have a strictest choice.
const STRICTEST: &[(&str, Value<'static>)] = &[
    ("allowManagedHooksOnly", Value::Bool(true)),
    ("allowManagedMcpServersOnly", Value::Bool(true)),
    ("allowManagedPermissionRulesOnly", Value::Bool(true)),
    ("blockReadsOutsideWorkingDirectories", Value::Bool(true)),
    ("blockWritesOutsideWorkingDirectories", Value::Bool(true)),
    ("denyInsteadOfPrompting", Value::Bool(true)),
    ("disableAutoMode", text("disable")),
    ("disableBypassPermissionsMode", text("disable")),
];

const fn text(word: &'static str) -> Value<'static> {
    Value::Text(std::borrow::Cow::Borrowed(word))
}

/// The settings as Claude Code takes them. Each difference is reported.
pub fn salvage<'t>(context: &Context<'_>, root: &Node<'t>, reading: &mut Reading) -> Node<'t> {
    let mut salvage = Salvage { context, reading };
    let kept = |member: &Member<'t>| {
        let value = match (&*member.key, &member.node) {
            ("permissions", node) => salvage.permissions(node),
            ("hooks", node) => salvage.hooks(node),
            ("allowedMcpServers", node) if !node.is_list() && !node.is_opaque() => {
                salvage.reading.misplaced(
                    Error,
                    node.span,
                    message!("settings.managed.no-servers"),
                );
                Some(Value::List(Vec::new()))
            }
            _ => salvage.setting(member, &SETTINGS),
        };
        value.map(|value| with_value(member, value))
    };
    let members = root.members().into_iter().filter_map(kept).collect();
    Node { span: root.span, value: Value::Object(members) }
}

struct Salvage<'a> {
    context: &'a Context<'a>,
    reading: &'a mut Reading,
}

impl Salvage<'_> {
    fn setting<'t>(&mut self, member: &Member<'t>, parent: &Type) -> Option<Value<'t>> {
        let Member { key, node, .. } = member;
        let holds = parent.field(key).map_or(&Type::Any, |field| field.holds);
        // One name in the place of a list is forgiven only in other files.
        let is_server_list = key.ends_with("McpjsonServers");
        let holds = if is_server_list { &Type::List(&Type::Text) } else { holds };
        let found = mismatches(node, holds, key);
        let Some(first) = found.first() else { return Some(node.value.clone()) };
        let cause = self.context.with_doubt(first.message(), true);
        self.reading.about.depends_on_version = true;
        let severity = if ["deny", "ask"].contains(&&**key) { Error } else { Warning };
        self.reading.misplaced(
            severity,
            first.node.span,
            message!("settings.managed.value", cause),
        );

        let strictest = STRICTEST.iter().find(|it| it.0 == key).map(|it| it.1.clone());
        let quoted = node.text().and_then(|it| it.parse().ok()).map(Value::Bool);
        match (&**key, &node.value, quoted) {
            (_, Value::Null | Value::Bool(false), _) | ("disableAllHooks", ..) => None,
            ("defaultMode", ..) => Some(text("default")),
            ("enabledPlugins", Value::Object(plugins), _) => {
                let is_sound = |it: &&Member<'_>| it.node.is_list() || fits(&it.node, &Type::Flag);
                Some(Value::Object(plugins.iter().filter(is_sound).cloned().collect()))
            }
            (.., Some(flag)) if fits(&Node { value: flag.clone(), ..Node::default() }, holds) => {
                Some(flag)
            }
            (.., Some(Value::Bool(false))) => None,
            _ => strictest,
        }
    }

    fn permissions<'t>(&mut self, permissions: &Node<'t>) -> Option<Value<'t>> {
        let found = mismatches(permissions, &PERMISSIONS, "permissions");
        if let Some(first) = found.first()
            && (!self.reading.has(self.context, Change::BrokenManagedListVoidsAllow)
                || !permissions.is_object())
        {
            let cause = self.context.with_doubt(first.message(), first.has_changed());
            let message = message!("settings.managed.no-rules", cause);
            self.reading.misplaced(Error, first.node.span, message);
            let is_locked = self.context.version.has(Change::BrokenManagedListVoidsAllow)
                && !permissions.is_null();
            return is_locked.then(|| locked(permissions.span));
        }
        let is_broken = |list: &&Node<'_>| match &list.value {
            Value::Null | Value::Opaque => false,
            Value::List(rules) => {
                !rules.is_empty() && !rules.iter().any(|it| fits(it, &Type::Text))
            }
            _ => true,
        };
        let broken = ["deny", "ask"].iter().filter_map(|it| permissions.get(it)).find(is_broken);
        let broken =
            broken.filter(|_| self.reading.has(self.context, Change::BrokenManagedListVoidsAllow));
        let kept = |member: &Member<'t>| {
            let value = match (broken, &*member.key, member.node.text()) {
                (Some(_), "allow", _) => None,
                (Some(_), "defaultMode", Some("acceptEdits" | "auto" | "bypassPermissions")) => {
                    Some(text("default"))
                }
                _ => self.setting(member, &PERMISSIONS),
            };
            value.map(|value| with_value(member, value))
        };
        let members = permissions.members().into_iter().filter_map(kept).collect();
        if let Some(list) = broken.filter(|_| permissions.has_any(&["allow", "defaultMode"])) {
            self.reading.misplaced(Error, list.span, message!("settings.managed.no-allow"));
        }
        Some(Value::Object(members))
    }

    fn hooks<'t>(&mut self, events: &Node<'t>) -> Option<Value<'t>> {
        let earlier = self.reading.voids.len();
        hook_faults::check(self.context, events, self.reading);
        let Some(void) = self.reading.voids.drain(earlier..).next() else {
            return Some(events.value.clone());
        };
        let message = message!("settings.managed.no-hooks", cause = void.message());
        self.reading.misplaced(Error, void.span, message);
        None
    }
}

/// What Claude Code takes for `permissions` that is no object.
fn locked(span: Span) -> Value<'static> {
    let locks = STRICTEST.iter().filter(|(key, _)| PERMISSIONS.field(key).is_some());
    let member = |(key, value): &(&'static str, Value<'static>)| Member {
        key: (*key).into(),
        key_span: span,
        node: Node { span, value: value.clone() },
    };
    Value::Object(locks.map(member).collect())
}

fn with_value<'t>(Member { key, key_span, node }: &Member<'t>, value: Value<'t>) -> Member<'t> {
    Member { key: key.clone(), key_span: *key_span, node: Node { span: node.span, value } }
}
