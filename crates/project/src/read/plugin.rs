//! A plugin's manifest, and the marketplace entry that may stand in for it.

use super::manifest::{self, Part};
use super::marketplace::Offer;
use super::schema::{SERVER, mismatches};
use super::{Context, Reading, Void, hooks, servers, skill};
use crate::document::Listed;
use crate::paths::{self, MARKETPLACE};
use crate::syntax::Node;
use crate::syntax::literal::Cause;
use rulescope_analysis::findings::Severity;
use rulescope_core::message;
use rulescope_core::scenario::{HookLayer, Source};
use rulescope_core::words::Arg;

pub fn read_manifest(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    match paths::name(context.path) {
        name if name == paths::name(MARKETPLACE) => read_marketplace(context, root, reading),
        "settings.json" => read_settings(root, reading),
        _ => {
            let plugin = context.plugin().or(root.text_of("name")).or(Some("plugin"));
            if let Some((key, span)) = manifest::flaw(root) {
                let why = Some(message!("folders.bad-manifest", key = Arg::plain(key)));
                reading.voids.push(Void { cause: Cause::WrongType, span, why, splice: None });
            }
            // Elsewhere only the one server is skipped.
            for entry in inline(root, Part::Servers).flat_map(Node::children) {
                let found = mismatches(entry, &SERVER, "mcpServers.*");
                reading
                    .voids
                    .extend(found.iter().map(|it| Void::of(context, Cause::WrongType, it)));
            }
            inline(root, Part::Hooks)
                .for_each(|events| hooks::read_in_manifest(context, events, reading));
            read_servers(root, plugin, reading);
            skill::read_inline(root, plugin.unwrap_or_default(), reading);
            root.get("settings").into_iter().for_each(|it| read_settings(it, reading));
            name_unjudged(root, reading);
            reading.about.stops_plugin = !reading.voids.is_empty();
        }
    }
}

/// Of a plugin's settings, only the main agent counts.
fn read_settings(settings: &Node<'_>, reading: &mut Reading) {
    reading.content.rest.main_agent = settings.text_of("agent").map(str::to_owned);
    reading
        .misplaced_keys(settings, &[("permissions", Severity::Warning, ".claude/settings.json")]);
}

/// The entries of a marketplace that are in use.
pub fn listed_entries<'n, 't>(
    root: &'n Node<'t>,
    listed: &'n [Listed],
) -> impl Iterator<Item = (&'n Listed, &'n Node<'t>)> {
    listed.iter().filter_map(|listed| {
        let mut entries = root.items_of("plugins").iter();
        Some((listed, entries.find(|it| it.text_of("name") == Some(&listed.entry))?))
    })
}

fn read_marketplace(context: &Context<'_>, root: &Node<'_>, reading: &mut Reading) {
    for (Listed { plugin, has_manifest, .. }, entry) in listed_entries(root, &context.role.listed) {
        let name = Arg::plain(plugin);
        if let Some((key, span)) = manifest::flaw(entry) {
            let message = message!("folders.bad-entry", name, key = Arg::plain(key));
            reading.misplaced(Severity::Error, span, message);
        } else if *has_manifest && Offer::stands_alone(entry) {
            reading.misplaced(Severity::Error, entry.span, message!("folders.two-manifests", name));
        } else {
            if *has_manifest {
                reading.misplaced_keys(entry, &[("mcpServers", Severity::Warning, "plugin.json")]);
            } else {
                read_servers(entry, Some(plugin), reading);
            }
            inline(entry, Part::Hooks).for_each(|it| hooks::read(it, HookLayer::Plugin, reading));
            skill::read_inline(entry, plugin, reading);
            name_unjudged(entry, reading);
        }
    }
}

fn inline<'n, 't>(root: &'n Node<'t>, part: Part) -> impl Iterator<Item = &'n Node<'t>> {
    root.one_or_many_of(part.key()).iter().filter(|it| it.is_object())
}

fn read_servers(root: &Node<'_>, plugin: Option<&str>, reading: &mut Reading) {
    inline(root, Part::Servers).for_each(|map| servers::read(map, Source::Plugin, plugin, reading));
}

fn name_unjudged(root: &Node<'_>, reading: &mut Reading) {
    // A plugin does not load without those that it depends on.
    if !root.items_of("dependencies").is_empty() {
        reading.say_not_judged("dependencies");
    }
}
