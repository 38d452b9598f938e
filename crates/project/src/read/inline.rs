//! Settings, servers and subagents that stand inside a flag, an action's input or an SDK option.

use super::{Context, Reading, servers, settings, subagent};
use crate::document::{Fault, FlagFile};
use crate::kind::Kind;
use crate::paths;
use crate::syntax::shell::Word;
use crate::syntax::{Member, Node, Value, literal};
use crate::unjudged::{Notes, Unjudged};
use rulescope_analysis::findings::Severity::{Error, Warning};
use rulescope_core::Result;
use rulescope_core::message;
use rulescope_core::scenario::{Layer, Source};
use rulescope_core::words::Arg;

/// The keys of `managedSettings` that count in a verdict. Claude Code drops the mode and the hooks.
const MANAGED_KEYS: &[&str] = &[
    "permissions",
    "disableAutoMode",
    "sandbox",
    "allowedMcpServers",
    "deniedMcpServers",
    "allowManagedHooksOnly",
    "allowManagedMcpServersOnly",
    "allowManagedPermissionRulesOnly",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Json {
    Servers,
    Subagents,
    /// `--settings` has no layer of its own, and acts most like local settings.
    Settings,
    /// The GitHub action writes its `settings` to the user's file.
    UserSettings,
}

/// `word` holds JSON or a file's path. `key` is the flag, the input or the option.
pub fn read(
    context: &Context<'_>,
    json: Json,
    key: &str,
    word: &Word,
    reading: &mut Reading,
) -> Result<()> {
    let refused = || Err(message!("import.error.flag", flag = Arg::plain(key)).into());
    if !word.value.trim_start().starts_with('{') {
        let (flag, name) = (Arg::plain(key), file_name(&word.value));
        let notice = message!("import.flag-file", flag, name);
        reading.about.notices.push(notice.clone());
        let kind = if json == Json::Servers { Kind::Servers } else { Kind::Settings };
        let file = FlagFile { path: word.value.trim().to_owned(), kind, notice };
        reading.about.flag_files.extend((json != Json::Subagents).then_some(file));
        reading.note(key, word.value.trim(), word.span);
        return Ok(());
    }
    let literal::Literal { root, flaws, .. } = literal::parse_all(&word.value)?;
    if !flaws.is_empty() && word.value.contains('$') {
        reading.not_literal.push(key.to_owned());
        reading.note(key, Vec::from_iter(word.value.split_whitespace()), word.span);
        return Ok(());
    } else if !flaws.is_empty() {
        return refused();
    }
    let mut notes = Notes::new(&word.value);
    reading.word = Some(word.span);
    match (json, root.get("mcpServers")) {
        (Json::Servers, None) => return refused(),
        (Json::Servers, Some(map)) => {
            servers::read(map, Source::Cli, None, reading);
            notes.package(&root);
        }
        (Json::Subagents, _) => {
            subagent::read_definitions(&root, reading);
            notes.subagents(&root);
        }
        (Json::Settings | Json::UserSettings, _) => {
            let layer = if json == Json::Settings { Layer::Local } else { Layer::User };
            if read_settings(context, key, &root, layer, reading) {
                notes.settings(&root);
            }
        }
    }
    reading.word = None;
    reading
        .about
        .unjudged
        .extend(notes.found.into_iter().map(|it| Unjudged { span: word.span, ..it }));
    Ok(())
}

/// Any part of a URL may be a secret, and so may a word of a prompt that strayed here.
fn file_name(value: &str) -> Arg {
    let is_file = value.ends_with(".json") && !value.contains("://") && !value.contains(' ');
    Arg::plain(if is_file { paths::name(value) } else { "…" })
}

/// Lays settings over those that were read before, and says whether Claude Code would take them.
pub fn read_settings(
    context: &Context<'_>,
    key: &str,
    root: &Node<'_>,
    layer: Layer,
    reading: &mut Reading,
) -> bool {
    let (before, mode) = (reading.content.clone(), reading.content.mode.take());
    settings::read(context, root, layer, reading);
    // Claude Code starts all the same, without any of them.
    if let Some(void) = std::mem::take(&mut reading.voids).first() {
        let message =
            message!("apps.settings-ignored", key = Arg::plain(key), cause = void.message());
        let span = reading.word.unwrap_or(void.span);
        reading.about.faults.push(Fault::voiding(void.cause.as_str(), span, message));
        reading.content = before;
        return false;
    }
    if layer == Layer::User {
        reading.content.switches.users_mode = reading.content.mode.as_ref().map(|it| it.id);
    }
    // A flag's own mode stands in no JSON, and outranks that of any settings.
    let is_flag = mode.as_ref().is_some_and(|it| it.word.is_none());
    if is_flag || reading.content.mode.is_none() {
        reading.content.mode = mode;
    }
    true
}

/// A bad value in `managedSettings` is dropped alone.
pub fn read_managed(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    let kept = root.members().into_iter().filter(|it| MANAGED_KEYS.contains(&&*it.key));
    let mut kept: Vec<Member<'_>> = kept.cloned().collect();
    for permissions in kept.iter_mut().filter(|it| it.key == "permissions") {
        reading.misplaced_keys(&permissions.node, &[("defaultMode", Warning, "permissionMode")]);
        if let Value::Object(members) = &mut permissions.node.value {
            members.retain(|it| it.key != "defaultMode");
        }
    }
    let dropped =
        [("hooks", Error, "settings.hooks"), ("disabledMcpjsonServers", Error, "deniedMcpServers")];
    reading.misplaced_keys(root, &dropped);
    read_settings(
        context,
        "managedSettings",
        &Node { span: root.span, value: Value::Object(kept) },
        Layer::Managed,
        reading,
    );
    reading.content.switches.managed_hooks_only |= root.flag_of("disableAllHooks") == Some(true);
}
