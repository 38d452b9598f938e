//! Moves a key of a settings file to where it counts.

use super::literal::{Patch, parse};
use crate::document::{Destination, Document, Fault};
use crate::kind::Kind;
use crate::syntax::Node;
use rulescope_core::message;
use rulescope_core::words::{Arg, Message};
use rustc_hash::FxHashSet;
use serde_json::Value;

/// The objects at the top that a key can move out of, or into.
const SECTIONS: [&str; 2] = ["permissions", "hooks"];

/// The new text, and what was done. `None` where the key belongs in another file, or where its
/// place already has another value.
pub fn moved(document: &Document, fault: &Fault) -> Option<(String, Message)> {
    let (text, start) = (&*document.file.text, document.about.root);
    let root = parse(text, start, None).filter(|_| may_move(document, fault))?;
    let sections = SECTIONS.into_iter().filter_map(|key| Some((Some(key), root.get(key)?)));
    let (section, holder, member) =
        sections.chain([(None, &root)]).find_map(|(section, holder)| {
            let member = holder.written_members().iter().find(|it| it.key_span == fault.span)?;
            Some((section, holder, member))
        })?;
    let (key, name) = (Arg::plain(&*member.key), Arg::plain(document.short_name()));
    let (path, title): (Vec<&str>, _) = match fault.destination.as_ref()? {
        Destination::Setting(place) => (
            place.split('.').collect(),
            message!("import.move", key, place = Arg::plain(place), name),
        ),
        Destination::Twin => (
            section.into_iter().chain([&*member.key]).collect(),
            message!("import.merge", key, name),
        ),
    };
    let mut patch = Patch::new(text);
    match path.split_last()? {
        (last, parent) if parent == section.as_slice() && !holder.has(last) => {
            patch.rename(member.key_span, last)
        }
        _ => {
            patch.remove_members(&root, &[member.key_span]);
            merge(&member.node, &path, &root, &mut patch)?;
        }
    }
    Some((patch.finish(start, None), title))
}

/// The text without the key. It means the same to Claude Code.
pub fn dropped(document: &Document, fault: &Fault) -> Option<String> {
    let (text, start) = (&*document.file.text, document.about.root);
    let mut patch = Patch::new(text);
    patch.remove_members(&parse(text, start, None)?, &[fault.span]);
    Some(patch.finish(start, None))
}

pub fn may_move(document: &Document, fault: &Fault) -> bool {
    let is_here = |destination: &Destination| match destination {
        Destination::Setting(place) => SECTIONS.iter().any(|it| place.starts_with(it)),
        Destination::Twin => true,
    };
    document.kind() == Kind::Settings
        && !document.is_ignored()
        && fault.destination.as_ref().is_some_and(is_here)
}

/// Adds all that `node` holds to what `root` has at `path`.
fn merge(node: &Node<'_>, path: &[&str], root: &Node<'_>, patch: &mut Patch<'_>) -> Option<()> {
    let text = patch.text;
    let value = |node: &Node<'_>| serde_json::from_str::<Value>(node.span.slice(text)).ok();
    match path.iter().try_fold(root, |it, key| it.get(key)) {
        None => patch.add(path, value(node)?),
        Some(there) if there.is_object() && node.is_object() => {
            for member in node.members() {
                merge(&member.node, &[path, &[&member.key]].concat(), root, patch)?;
            }
        }
        Some(there) if there.is_list() && node.is_list() => {
            let known: FxHashSet<&str> = there.items().iter().filter_map(Node::text).collect();
            for item in
                node.items().iter().filter(|it| it.text().is_none_or(|it| !known.contains(it)))
            {
                patch.append(path, value(item)?, None);
            }
        }
        Some(there) => (value(there) == value(node)).then_some(())?,
    }
    Some(())
}
