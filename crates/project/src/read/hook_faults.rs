//! Malformed hooks. One that could guard a call voids its file, and any other is dropped alone.

use super::schema::{HOOK_EVENT, HOOK_GROUP, HOOK_HANDLER, Mismatch, Type, fits, mismatches};
use super::{Context, Reading, Void};
use crate::span::Span;
use crate::syntax::literal::Cause;
use crate::syntax::{Member, Node};
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::scenario::Hook;
use rulescope_core::version::Change;
use rulescope_core::words::Arg;

static GROUPS: Type = Type::List(&HOOK_GROUP);
const GUARDS: &[&str] = &[Hook::BEFORE_CALL, Hook::ON_PROMPT, "PreSkillShellCommand"];
/// How many lists and objects deep Claude Code looks for a stray hook.
const SEARCH_DEPTH: usize = 4;
/// Maps with the user's own keys, where it does not look.
const NOT_SEARCHED: &[&str] = &[
    "additionalMarketplaces",
    "enabledPlugins",
    "env",
    "extraKnownMarketplaces",
    "managedMcpServers",
    "mcpServers",
    "modelSettings",
    "pluginConfigs",
    "skillOverrides",
];

/// Finds the faults in the value of `hooks`.
pub fn check(context: &Context<'_>, events: &Node<'_>, reading: &mut Reading) {
    let is_one_group = has_handlers(events) && !events.has_any(HOOK_EVENT.words());
    if is_one_group || events.items().iter().any(Node::is_object) {
        return void_as_stray(context, Some(events.span), reading);
    }
    for Member { key, node, .. } in events.members() {
        let is_known = is_event(key);
        void_as_stray(context, stray(node, SEARCH_DEPTH, is_known || node.is_list()), reading);
        if is_known && !node.is_null() && !node.is_opaque() {
            check_event(context, key, node, reading);
        }
    }
}

/// Finds a guard that stands anywhere in a file but under `hooks`.
pub fn check_outside(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    let mut others = root.members().into_iter().filter(|it| it.key != "hooks");
    let found = others.find_map(|it| stray_in(it, SEARCH_DEPTH, false));
    void_as_stray(context, found, reading);
}

fn check_event(context: &Context<'_>, event: &str, groups: &Node<'_>, reading: &mut Reading) {
    let is_guard = GUARDS.contains(&event);
    let path = format!("hooks.{event}");
    let mut found = mismatches(groups, &GROUPS, &path);
    for handler in groups.items().iter().flat_map(|it| it.items_of("hooks")) {
        found.extend(mismatches(handler, &HOOK_HANDLER, &format!("{path}[].hooks[]")));
    }
    for mismatch in found {
        let is_void = match reading.has(context, Change::GuardHooksMustBeSound) {
            true => is_guard,
            false => groups.is_list(),
        };
        if is_void {
            let mut void = Void::of(context, Cause::BadHook, &mismatch);
            // An event that an older version does not know is dropped, whatever it holds.
            if !Hook::TOOL_EVENTS.contains(&event) {
                void.why = Some(context.with_doubt(mismatch.message(), true));
            }
            if let Some(group) = as_group(context.text(), groups, &mismatch) {
                void.splice = Some((mismatch.node.span, group));
            }
            reading.voids.push(void);
        } else {
            let (key, cause) = (Arg::plain(event), mismatch.message());
            let message = message!("settings.hook-dropped", key, cause);
            reading.misplaced(Severity::Warning, mismatch.node.span, message);
        }
    }
}

/// A handler that stands in the place of a group, inside a group.
fn as_group(text: &str, groups: &Node<'_>, Mismatch { node, .. }: &Mismatch<'_>) -> Option<String> {
    groups.items().binary_search_by_key(&node.span, |it| it.span).ok()?;
    let matcher = node.get("matcher").map(|it| format!("\"matcher\": {}, ", it.span.slice(text)));
    fits(node, &HOOK_HANDLER).then(|| {
        format!("{{ {}\"hooks\": [{}] }}", matcher.unwrap_or_default(), node.span.slice(text))
    })
}

fn void_as_stray(context: &Context<'_>, found: Option<Span>, reading: &mut Reading) {
    if let Some(span) = found
        && reading.has(context, Change::GuardHooksMustBeSound)
    {
        let why = Some(message!("settings.stray-hook"));
        reading.voids.push(Void { cause: Cause::BadHook, span, why, splice: None });
    }
}

/// A guard's event, or a group of handlers that is under no event and so may be meant for one.
fn stray(node: &Node<'_>, depth: usize, is_in_event: bool) -> Option<Span> {
    let depth = depth.checked_sub(1).filter(|_| node.is_list() || node.is_object())?;
    if has_handlers(node) && !is_in_event {
        return node.member("hooks").map(|it| it.key_span);
    }
    let in_list = node.items().iter().find_map(|it| stray(it, depth, is_in_event));
    in_list.or_else(|| node.members().into_iter().find_map(|it| stray_in(it, depth, is_in_event)))
}

fn stray_in(member: &Member<'_>, depth: usize, is_in_event: bool) -> Option<Span> {
    let Member { key, key_span, node } = member;
    let is_blank =
        node.is_null() || node.is_opaque() || (node.is_list() && node.items().is_empty());
    if GUARDS.contains(&&**key) && !is_blank {
        return Some(*key_span);
    }
    let is_in_event = is_event(key) || (is_in_event && key == "hooks");
    stray(node, depth, is_in_event).filter(|_| !NOT_SEARCHED.contains(&&**key))
}

fn is_event(key: &str) -> bool {
    HOOK_EVENT.words().contains(&key)
}

fn has_handlers(node: &Node<'_>) -> bool {
    !node.items_of("hooks").is_empty()
}
