//! What the files of subagents and of skills have in common.

use super::{Context, Reading, hook_faults, hooks};
use crate::file::Encoding;
use crate::kind::Kind;
use crate::paths;
use crate::span::Span;
use crate::syntax::front_matter::FrontMatter;
use crate::syntax::{At, Node};
use rulescope_analysis::findings::Severity;
use rulescope_core::rules::syntax::rules_in;
use rulescope_core::scenario::{HookLayer, Layer};
use rulescope_core::version::Change;
use rulescope_core::words::{Arg, Message};
use rulescope_core::{Result, message};

/// Notes the kind and the layer.
pub fn open<'t>(
    context: &'t Context<'_>,
    kind: Kind,
    body: Span,
    reading: &mut Reading,
) -> Result<FrontMatter<'t>> {
    (reading.about.kind, reading.about.root) = (kind, body.start);
    if context.plugin().is_none() {
        let known = context.known_layer();
        (reading.about.layer, reading.about.is_layer_guessed) =
            (known.or(context.role.guess).or(Some(Layer::Project)), known.is_none());
    }
    if !is_utf8(context) {
        return Ok(FrontMatter::Absent);
    }
    let text = context.text();
    let front_matter = FrontMatter::parse(text, body.start, || {
        reading.has(context, Change::CrlfFrontMatterMended)
    })?;
    if let FrontMatter::Keys(Node { span, .. }) = front_matter
        && !Span::at(span.end).before(text).ends_with('\n')
    {
        let cut_off = span.after(text).split("\n---").next().unwrap_or_default();
        if let Some(severity) = harm_of_losing(cut_off) {
            reading.misplaced(severity, Span::at(span.end), message!("import.front-matter-cut"));
        }
    }
    Ok(front_matter)
}

/// Lines that Claude Code does not read matter only if they are about tools.
fn harm_of_losing(lines: &str) -> Option<Severity> {
    let keys = || lines.split(['\n', '\r']).filter_map(|line| Some(line.split_once(':')?.0));
    match keys()
        .any(|key| matches!(key, "tools" | "disallowed-tools" | "disallowedTools" | "hooks"))
    {
        true => Some(Severity::Error),
        false => keys().any(|key| key == "allowed-tools").then_some(Severity::Warning),
    }
}

pub fn is_utf8(context: &Context<'_>) -> bool {
    !matches!(context.file.encoding, Encoding::Utf16Le | Encoding::Utf16Be)
}

/// Reports front matter of which Claude Code takes nothing, in a file that loads all the same.
pub fn lost(text: &str, at: Span, reading: &mut Reading) -> Node<'static> {
    if let Some(severity) = harm_of_losing(text).filter(|_| text.trim_start().starts_with("---")) {
        reading.misplaced(severity, at, message!("import.front-matter-lost"));
    }
    Node::default()
}

/// The keys of the front matter at `start`, if Claude Code can read them.
pub fn front_matter(text: &str, start: usize) -> Result<Option<Node<'_>>> {
    FrontMatter::parse(text, start, || true).map(FrontMatter::keys)
}

/// The steps of the file's path below `agents`, `commands` or `skills`, or else just its name.
pub fn steps<'c>(context: &Context<'c>) -> Vec<&'c str> {
    let path = context.path;
    let in_holder = || Some(paths::below(path, paths::holder(path)?.0)?.split_once('/')?.1);
    let inner = context
        .role
        .part
        .as_ref()
        .map(|it| &*it.path)
        .or_else(in_holder)
        .unwrap_or(paths::name(path));
    inner.strip_suffix(".md").unwrap_or(inner).split('/').collect()
}

/// One faulty hook loses them all. Says where it is, if it makes Claude Code distrust the file.
pub fn read_hooks(
    context: &Context<'_>,
    typed_root: &Node<'_>,
    owner: &str,
    layer: HookLayer,
    reading: &mut Reading,
) -> Option<Span> {
    let (events, mut trial) = (typed_root.get("hooks")?, Reading::default());
    hook_faults::check(context, events, &mut trial);
    reading.about.depends_on_version |= trial.about.depends_on_version;
    let Some(span) = trial.voids.first().map(|void| void.span) else {
        reading.about.notices.append(&mut trial.about.notices);
        reading.about.faults.append(&mut trial.about.faults);
        reading.owned_by(owner, |reading| hooks::read(events, layer, reading));
        return None;
    };
    if reading.has(context, Change::GuardHooksMustBeSound) {
        return Some(span);
    }
    reading.misplaced(Severity::Error, span, message!("import.own-hooks-lost"));
    None
}

/// Reports each of `keys` that says something, since it does nothing in this file.
pub fn report_unread(
    root: &Node<'_>,
    keys: &[&str],
    why: fn(Arg) -> Message,
    reading: &mut Reading,
) {
    let says_something = |it: &Node<'_>| it.text().is_some() || it.children().next().is_some();
    for member in keys.iter().filter_map(|it| root.member(it)).filter(|it| says_something(&it.node))
    {
        reading.misplaced(Severity::Warning, member.key_span, why(Arg::plain(&*member.key)));
    }
}

/// The entries of a comma string or a list. Each has its own span where it is written as it is.
pub fn entries(list: &Node<'_>, text: &str) -> Vec<At<String>> {
    let mut entries = Vec::new();
    for item in list.one_or_many() {
        let (value, mut rest) = (item.text().unwrap_or_default(), item.span.slice(text));
        for entry in rules_in(value, true) {
            let (span, after) = match rest.split_once(entry) {
                _ if entry == value && list.is_list() => (item.span, ""),
                Some((_, after)) => {
                    let end = Span::of(after, text).start;
                    (Span::new(end - entry.len(), end), after)
                }
                None => (item.span, ""),
            };
            rest = after;
            entries.push(At { value: entry.to_owned(), span });
        }
    }
    entries
}
