//! Skills and slash commands. Any Markdown file in their place is one, whatever its front matter.

use super::markdown::{self, entries, report_unread};
use super::{Context, Reading, manifest};
use crate::content::Agent;
use crate::kind::Kind;
use crate::paths::{self, SKILL_FILE};
use crate::span::Span;
use crate::syntax::front_matter::{FrontMatter, typed};
use crate::syntax::{At, Member, Node};
use rulescope_analysis::findings::Severity::{Error, Warning};
use rulescope_core::scenario::{HookLayer, SubagentKind, SubagentList};
use rulescope_core::{Result, message};

const OWN_KEYS: &str = "allowed-tools disallowed-tools argument-hint disable-model-invocation \
    user-invocable when_to_use context license";

/// For a text whose path does not tell it from a subagent.
pub fn is_skill(text: &str, start: usize) -> Result<bool> {
    let root = markdown::front_matter(text, start)?.unwrap_or_default();
    Ok(OWN_KEYS.split(' ').any(|key| root.has(key)) && !root.has_any(&["tools", "permissionMode"]))
}

/// The key under which a skill's file has this list, or would have it.
pub fn list_key(root: &Node<'_>, list: SubagentList) -> &'static str {
    let has_usual = root.get("disallowed-tools").is_some_and(|it| !it.is_null());
    match list {
        SubagentList::DisallowedTools if !has_usual && root.has(list.key()) => list.key(),
        SubagentList::DisallowedTools => "disallowed-tools",
        _ => "allowed-tools",
    }
}

pub fn read(context: &Context<'_>, body: Span, reading: &mut Reading) -> Result<()> {
    let text = context.text();
    let root = match markdown::open(context, Kind::Skill, body, reading)? {
        FrontMatter::Keys(root) => root,
        FrontMatter::Invalid(line) => markdown::lost(body.slice(text), line, reading),
        FrontMatter::Absent => markdown::lost(text, Span::at(body.start), reading),
    };
    let name = name(context, &root);
    let skill = skill(&name, &root, context.plugin());
    let layer = reading.about.layer.and_then(|it| HookLayer::parse(it.as_str()));
    let mut distrusts = None;
    if context.plugin().is_some() && paths::name(context.path) != SKILL_FILE {
        report_unread(&root, &["hooks"], |key| message!("import.not-in-plugin", key), reading);
    } else {
        let layer = layer.unwrap_or(HookLayer::Plugin);
        distrusts = markdown::read_hooks(context, &typed(&root, text), &name, layer, reading);
    }
    if let Some(span) = distrusts {
        reading.misplaced(Error, span, message!("import.skill-bad-hook"));
    }
    if skill.fork.is_some() {
        report_unread(&root, &["hooks"], |_| message!("import.forked-hooks"), reading);
    }
    let span = Span::at(body.start);
    let given = context.role.part.as_ref().and_then(|it| it.allowed_tools.as_ref());
    reading.add_subagent(At { value: skill, span }, |list| match (list, given) {
        (SubagentList::AllowedTools, _) if distrusts.is_some() => None,
        (SubagentList::AllowedTools, Some(given)) => {
            Some(given.iter().map(|it| At { value: it.clone(), span }).collect())
        }
        _ => root.get(list_key(&root, list)).map(|it| entries(it, text)),
    });
    report_misplaced(&root, reading);
    Ok(())
}

/// The commands whose text stands in a plugin's manifest.
pub fn read_inline(manifest: &Node<'_>, plugin: &str, reading: &mut Reading) {
    for Member { key, key_span, node } in manifest::commands(manifest) {
        let Some(At { value: text, span }) = node.get("content").and_then(Node::string) else {
            continue;
        };
        let root = markdown::front_matter(&text, 0).ok().flatten().unwrap_or_default();
        let value = skill(&format!("/{plugin}:{key}"), &root, Some(plugin));
        reading.add_subagent(At { value, span: *key_span }, |list| {
            if list == SubagentList::AllowedTools && node.has(list.key()) {
                return Some(node.strings_of(list.key()).collect());
            }
            let written = entries(root.get(list_key(&root, list))?, &text);
            Some(written.into_iter().map(|it| At { span, ..it }).collect())
        });
    }
}

fn skill(name: &str, root: &Node<'_>, plugin: Option<&str>) -> Agent {
    let fork = (root.text_of("context") == Some("fork"))
        .then(|| root.text_of("agent").unwrap_or("general-purpose").to_owned());
    Agent {
        kind: SubagentKind::Skill,
        fork,
        plugin: plugin.map(str::to_owned),
        ..Agent::named(name)
    }
}

/// What starts it: `/x` for `skills/x/SKILL.md`, and `/kit:sub:x` for a plugin's `commands/sub/x.md`.
fn name(context: &Context<'_>, root: &Node<'_>) -> String {
    let mut steps = markdown::steps(context);
    if matches!(steps.last(), Some(&("SKILL" | ""))) {
        steps.pop();
    }
    if steps.is_empty() {
        let folder = Some(paths::name(paths::parent(context.path))).filter(|it| !it.is_empty());
        steps.push(root.text_of("name").or(folder).unwrap_or("skill"));
    }
    format!("/{}", [context.plugin().as_slice(), &steps].concat().join(":"))
}

fn report_misplaced(root: &Node<'_>, reading: &mut Reading) {
    let (allowed, disallowed) = ("allowed-tools", "disallowed-tools");
    let keys = [
        ("allowedTools", Warning, allowed),
        ("allowed_tools", Warning, allowed),
        ("disallowed_tools", Error, disallowed),
    ];
    reading.misplaced_keys(root, &keys);
    if list_key(root, SubagentList::DisallowedTools) == disallowed {
        reading.misplaced_keys(root, &[("disallowedTools", Error, disallowed)]);
    }
    reading.repeated_keys(root, &[(allowed, Warning), (disallowed, Error)]);
    let unread = ["tools", "permissionMode", "mcpServers"];
    report_unread(root, &unread, |key| message!("import.not-in-skill", key), reading);
}
