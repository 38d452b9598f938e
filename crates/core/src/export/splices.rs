//! Works out what changed since the import, as changes to each file's text.
//!
//! A server or a hook is never added or removed, because a scenario does not hold its command.

use super::literal_edit::{self, Item, quoted};
use super::subagent_edit;
use crate::import::align::{align, pairs};
use crate::import::read::rule_path;
use crate::import::span::Splice;
use crate::import::syntax::{Node, literal, shell};
use crate::import::{FileId, Imported, Kind, Project, Span, Spot, table};
use crate::scenario::{Layer, List, Rules, Scenario, Source};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// The entries that a file should hold, each with the span that it has now.
type Wanted<'a> = Vec<(Option<Span>, &'a str)>;

struct Editor<'a> {
    project: &'a Project,
    scenario: &'a Scenario,
    trees: BTreeMap<FileId, Option<Node<'a>>>,
    /// Keys that a file lacks.
    additions: BTreeMap<FileId, Map<String, Value>>,
    splices: BTreeMap<FileId, Vec<Splice>>,
}

pub fn for_edits(project: &Project, scenario: &Scenario) -> BTreeMap<FileId, Vec<Splice>> {
    let mut editor = Editor {
        project,
        scenario,
        trees: BTreeMap::new(),
        additions: BTreeMap::new(),
        splices: BTreeMap::new(),
    };
    Rules::order().for_each(|(list, layer)| editor.rules(layer, list));
    editor.servers();
    editor.hooks();
    editor.subagents();
    editor.aliases();
    if scenario.mode != project.base.mode {
        let old = project.base.mode.as_str();
        for old in [old].into_iter().chain((old == "default").then_some("manual")) {
            editor.replace(table::MODE, 0, old, scenario.mode.as_str());
        }
    }
    for (id, additions) in std::mem::take(&mut editor.additions) {
        editor.edit_tree(id, |text, root, splices| {
            literal_edit::insert(text, root, &additions, splices)
        });
    }
    editor.splices.retain(|_, splices| !splices.is_empty());
    editor.splices
}

fn is_shell(kind: Kind) -> bool {
    matches!(kind, Kind::Command | Kind::Workflow)
}

/// `new` in the style of `written`, provided that `written` spells just `old`.
fn respelled(kind: Kind, written: &str, old: &str, new: &str) -> Option<String> {
    if is_shell(kind) {
        let words = shell::commands(written, Span::new(0, written.len()), true).ok()?.concat();
        matches!(words.as_slice(), [word] if word.value == old).then_some(())?;
        let fits_double_quotes =
            written.starts_with('"') && !new.contains(['"', '$', '`', '\\', '!']);
        return Some(if fits_double_quotes { format!("\"{new}\"") } else { shell::quote(new) });
    }
    let spells_old = written == old || literal::parse_all(written).ok()?.root.text() == Some(old);
    (spells_old && !matches!(kind, Kind::ToolNames | Kind::Subagent)).then(|| quoted(new, written))
}

impl<'a> Editor<'a> {
    fn edit_tree(&mut self, id: FileId, edit: impl FnOnce(&'a str, &Node<'a>, &mut Vec<Splice>)) {
        let Some(imported) = self.project.file(id).filter(|it| !is_shell(it.kind)) else { return };
        let text = &*imported.file.text;
        let parse = || {
            Some(literal::parse(text, Span::new(imported.root, text.len()), |_, _| true).ok()?.root)
        };
        if let Some(root) = self.trees.entry(id).or_insert_with(parse) {
            edit(text, root, self.splices.entry(id).or_default());
        }
    }

    fn spot(&self, key: &str, index: usize) -> Option<(&'a Imported, Span)> {
        let Spot { file, span } = *self.project.spots(key).get(index)?;
        Some((self.project.file(file)?, span))
    }

    fn replace(&mut self, key: &str, index: usize, old: &str, new: &str) {
        let Some((imported, span)) = self.spot(key, index).filter(|_| old != new) else { return };
        let text = &imported.file.text;
        let Some(mut written) = respelled(imported.kind, span.slice(text), old, new) else {
            return;
        };
        // In `{ weather }`, the key is also a variable.
        if key == table::SERVERS
            && imported.kind == Kind::SdkOptions
            && !span.after(text).trim_start().starts_with(':')
        {
            written = format!("{written}: {old}");
        }
        self.splices.entry(imported.id).or_default().push((span, written));
    }

    /// Makes the list at `path` hold `wanted`.
    fn set_list(
        &mut self,
        id: FileId,
        path: impl FnOnce(&Node<'a>) -> Vec<String>,
        wanted: &Wanted<'_>,
    ) {
        let mut lacking = Vec::new();
        self.edit_tree(id, |text, root, splices| {
            let path = path(root);
            match path.iter().try_fold(root, |node, key| node.get(key)) {
                Some(list) => splices.extend(literal_edit::rewrite_list(text, list, wanted)),
                None => lacking = path,
            }
        });
        self.add(id, &lacking, wanted.iter().map(|(_, value)| *value).collect());
    }

    fn add(&mut self, id: FileId, path: &[String], value: Value) {
        let Some((last, parents)) = path.split_last() else { return };
        let parent = parents.iter().try_fold(self.additions.entry(id).or_default(), |map, key| {
            map.entry(key).or_insert_with(|| Map::new().into()).as_object_mut()
        });
        if let Some(parent) = parent {
            parent.insert(last.clone(), value);
        }
    }

    /// The file that takes a layer's new entries.
    fn home(&self, layer: Layer) -> Option<FileId> {
        let takes = |it: &&Imported| match it.kind {
            Kind::Settings | Kind::SdkOptions => it.layer == Some(layer),
            Kind::Command | Kind::Workflow => {
                layer == Layer::Cli
                    && self.project.spots(table::FLAGS_END).iter().any(|end| end.file == it.id)
            }
            kind => kind == Kind::Scenario,
        };
        let is_ignored = |it: &&Imported| it.faults.iter().any(|fault| fault.voids_file);
        let files = self.project.files.iter().filter(|it| it.in_use).filter(takes);
        files.min_by_key(|it| (it.kind == Kind::Scenario, is_ignored(it))).map(|it| it.id)
    }

    /// For each file whose share of a list has changed, what that share should be.
    fn shares(
        &self,
        key: &str,
        old: &'a [String],
        new: &'a [String],
        home: Option<FileId>,
    ) -> BTreeMap<FileId, Wanted<'a>> {
        let spots = self.project.spots(key);
        let (mut given, mut wanted) =
            (BTreeMap::<_, Wanted<'_>>::new(), BTreeMap::<_, Wanted<'_>>::new());
        for (spot, value) in spots.iter().zip(old) {
            given.entry(spot.file).or_default().push((Some(spot.span), value));
            wanted.entry(spot.file).or_default();
        }
        for (origin, value) in align(old, new).into_iter().zip(new) {
            let spot = origin.and_then(|index| spots.get(index));
            if let Some(file) = spot.map(|it| it.file).or(home) {
                wanted.entry(file).or_default().push((spot.map(|it| it.span), value));
            }
        }
        wanted.retain(|file, wanted| given.get(file) != Some(wanted));
        wanted
    }

    fn rules(&mut self, layer: Layer, list: List) {
        let key = table::rules(layer, list);
        let (old, new) =
            (self.project.base.rules.list(layer, list), self.scenario.rules.list(layer, list));
        for (id, wanted) in self.shares(&key, old, new, self.home(layer)) {
            match self.project.file(id) {
                Some(imported) if !is_shell(imported.kind) => {
                    self.set_list(id, |root| rule_path(imported, root, layer, list), &wanted)
                }
                Some(imported) if layer == Layer::Cli => self.set_flag(imported, list, &wanted),
                _ => {}
            }
        }
    }

    fn set_flag(&mut self, imported: &Imported, list: List, wanted: &Wanted<'_>) {
        let (text, project) = (&*imported.file.text, self.project);
        let splices = self.splices.entry(imported.id).or_default();
        let added: Vec<&str> =
            wanted.iter().filter(|(span, _)| span.is_none()).map(|(_, value)| *value).collect();
        let kept: BTreeMap<Span, &str> =
            wanted.iter().filter_map(|(span, value)| Some(((*span)?, *value))).collect();
        let mut added = Some(added.join(",")).filter(|it| !it.is_empty());
        let given = project
            .spots(&table::rules(Layer::Cli, list))
            .iter()
            .zip(project.base.rules.list(Layer::Cli, list));
        for (Spot { span, .. }, old) in given.filter(|(spot, _)| spot.file == imported.id).rev() {
            if respelled(imported.kind, span.slice(text), old, "").is_none() {
                continue;
            }
            let new: Vec<String> =
                kept.get(span).map(|it| (*it).to_owned()).into_iter().chain(added.take()).collect();
            let before = span.before(text).trim_end_matches(' ');
            // A flag that lost its last value would take the next word instead.
            if new.is_empty()
                && !before
                    .rsplit(char::is_whitespace)
                    .next()
                    .is_some_and(|word| word.starts_with('-') || word.is_empty())
            {
                splices.push((Span::new(before.len(), span.end), String::new()));
            } else if new.join(",") != *old {
                splices.extend(
                    respelled(imported.kind, span.slice(text), old, &new.join(","))
                        .map(|it| (*span, it)),
                );
            }
        }
        if let Some((added, end)) =
            added.zip(project.spots(table::FLAGS_END).iter().find(|it| it.file == imported.id))
        {
            splices.push((
                end.span,
                format!(" --{} {}", table::option_name(list), shell::quote(&added)),
            ));
        }
    }

    fn servers(&mut self) {
        let (base, scenario) = (&self.project.base, self.scenario);
        let mut renamed = BTreeMap::new();
        for (index, old, new) in
            pairs(&base.servers, &scenario.servers).filter(|(_, old, new)| old.name != new.name)
        {
            self.replace(table::SERVERS, index, &old.name, &new.name);
            renamed.extend(
                (old.source == Source::Project).then_some((old.name.as_str(), new.name.as_str())),
            );
        }
        for key in table::NAME_LISTS {
            for (index, old, new) in pairs(table::texts(base, key), table::texts(scenario, key)) {
                self.replace(key, index, old, new);
            }
        }
        // An approval goes by name, and has no place in a scenario.
        for imported in self
            .project
            .files
            .iter()
            .filter(|it| it.in_use && it.kind == Kind::Settings && !renamed.is_empty())
        {
            self.edit_tree(imported.id, |_, root, splices| {
                let names = root.strings_of("enabledMcpjsonServers");
                splices.extend(
                    names.filter_map(|it| {
                        Some((it.span, quoted(renamed.get(it.value.as_str())?, "")))
                    }),
                );
            });
        }
    }

    fn hooks(&mut self) {
        for (index, old, new) in pairs(&self.project.base.hooks, &self.scenario.hooks) {
            for (key, old, new) in [
                (table::HOOKS, &old.matcher, &new.matcher),
                (table::CONDITIONS, &old.condition, &new.condition),
            ] {
                if let Some(old) = old {
                    self.replace(key, index, old, new.as_deref().unwrap_or_default());
                }
            }
        }
    }

    fn subagents(&mut self) {
        for (index, old, new) in pairs(&self.project.base.subagents, &self.scenario.subagents) {
            let Some((imported, _)) = self.spot(table::SUBAGENTS, index) else { continue };
            for key in table::SUBAGENT_LISTS {
                let [given, wanted] = [old, new].map(|it| table::subagent_entries(it, key));
                if given != wanted && imported.kind == Kind::Subagent {
                    let splice =
                        subagent_edit::set_list(&imported.file.text, imported.root, key, wanted);
                    self.splices.entry(imported.id).or_default().extend(splice);
                    continue;
                }
                let shares = self.shares(
                    &table::subagent_list(&old.name, key),
                    given.unwrap_or_default(),
                    wanted.unwrap_or_default(),
                    Some(imported.id),
                );
                for (id, wanted) in shares.into_iter().filter(|_| wanted.is_some()) {
                    self.edit_tree(id, |text, root, splices| {
                        let saved = root
                            .items_of("subagents")
                            .iter()
                            .find(|it| it.text_of("name") == Some(&old.name));
                        let list = saved
                            .or_else(|| root.get("agents")?.get(&old.name))
                            .and_then(|it| it.get(key));
                        splices.extend(
                            list.and_then(|list| literal_edit::rewrite_list(text, list, &wanted)),
                        );
                    });
                }
            }
        }
    }

    fn aliases(&mut self) {
        let (old, new) = (&self.project.base.tool_aliases, &self.scenario.tool_aliases);
        let takes_aliases =
            |it: &&Imported| it.in_use && matches!(it.kind, Kind::SdkOptions | Kind::Scenario);
        let Some(id) =
            self.project.files.iter().rfind(takes_aliases).map(|it| it.id).filter(|_| old != new)
        else {
            return;
        };
        let added = new.iter().filter(|(name, _)| !old.contains_key(*name));
        let mut is_written = false;
        self.edit_tree(id, |text, root, splices| {
            let members = root.get("toolAliases").map_or(&[][..], Node::written_members);
            let spans: Vec<Span> =
                members.iter().map(|it| Span::new(it.key_span.start, it.node.span.end)).collect();
            let Some(last) = spans.last() else { return };
            let kept = members.iter().zip(0..).filter_map(|(member, at)| {
                let written = member.node.span.slice(text);
                let value = match member.node.text() {
                    Some(target) if new.get(&*member.key)? != target => {
                        quoted(new.get(&*member.key)?, written)
                    }
                    _ => written.to_owned(),
                };
                Some(Item {
                    origin: Some(at),
                    written: [
                        Span::new(member.key_span.start, member.node.span.start).slice(text),
                        &value,
                    ]
                    .concat(),
                })
            });
            let added = added.clone().map(|(name, target)| Item {
                origin: None,
                written: format!("{}: {}", quoted(name, ""), quoted(target, "")),
            });
            let items: Vec<Item> = kept.chain(added).collect();
            let emptied = root
                .get("toolAliases")
                .filter(|_| items.is_empty())
                .map(|it| (it.span, "{}".to_owned()));
            splices.extend(emptied.or_else(|| {
                literal_edit::rewrite(text, &spans, &items, &literal_edit::separator(*last, text))
            }));
            is_written = true;
        });
        for (name, target) in added.filter(|_| !is_written) {
            self.add(id, &["toolAliases".to_owned(), name.clone()], target.as_str().into());
        }
    }
}
