//! Drafts that change one rule, subagent entry or hook.

use super::Draft;
use crate::findings::{secrets, without_repeats};
use rulescope_core::naming::{ANY_TOOL, Key, NamedTool, PREFIX, SEPARATOR};
use rulescope_core::rules::syntax::{name_and_content, rules_in};
use rulescope_core::rules::{glob, name_matches};
use rulescope_core::scenario::{Edit, Hook, Item, List, Place, ServerId, Subagent, TextList};
use rulescope_core::words::Arg;
use rulescope_core::{Evaluation, Scenario, message};

/// A rule or a subagent's entry, which may be one of several in its item.
pub struct EntryEditor<'a> {
    evaluation: &'a Evaluation<'a>,
    item: Item,
    entry: &'a str,
    part: Option<usize>,
    text: &'a str,
}

impl<'a> EntryEditor<'a> {
    pub fn new(evaluation: &'a Evaluation<'a>, at: &Place, part: Option<usize>) -> Option<Self> {
        let Place::Item(item) = *at else { return None };
        let entry = evaluation.scenario.text(item)?;
        let text = part.map_or(Some(entry), |part| rules_in(entry, true).nth(part))?;
        Some(Self { evaluation, item, entry, part, text })
    }

    /// The rest of a cli entry stays.
    fn replaced_by(&self, texts: &[String]) -> Vec<Edit> {
        let mut parts: Vec<&str> = rules_in(self.entry, true).collect();
        if let Some(part) = self.part.filter(|_| parts.len() > 1) {
            parts.splice(part..=part, texts.iter().map(String::as_str));
            return vec![Edit::SetText(self.item, joined_like(self.entry, &parts))];
        }
        let Some((first, others)) = texts.split_first() else {
            return vec![Edit::RemoveText(self.item)];
        };
        let others = others.iter().map(|text| insert_after(self.item, text));
        [Edit::SetText(self.item, first.clone())].into_iter().chain(others).collect()
    }

    pub fn rewrite(&self, texts: &[String]) -> Option<Draft> {
        texts.first()?;
        let title = message!("fix.rewrite", names = Arg::names(texts));
        Some(Draft::new(title, self.replaced_by(texts)).needing_consent_if(self.item.list.grants()))
    }

    pub fn add_beside(&self, texts: &[String]) -> Draft {
        let edits = texts.iter().map(|text| insert_after(self.item, text)).collect();
        Draft::new(message!("fix.add", names = Arg::names(texts)), edits)
    }

    pub fn ask_first(&self, texts: &[String]) -> Option<Draft> {
        let TextList::Rules(layer, _) = self.item.list else { return None };
        let list = TextList::Rules(layer, List::Ask);
        let end = list.item(self.evaluation.scenario.texts(list).len());
        let edits = texts.iter().map(|text| Edit::InsertText(end, text.clone())).collect();
        Some(Draft::new(message!("fix.ask", names = Arg::names(texts)), edits))
    }

    pub fn remove(&self) -> Draft {
        Draft::new(
            message!("fix.remove", rule = &*secrets::hidden(self.text)),
            self.replaced_by(&[]),
        )
    }

    pub fn spell_out(&self, globs: &[String]) -> Option<Draft> {
        let mut names = Vec::new();
        for pattern in globs {
            match pattern.contains('*') {
                true => names.extend(
                    self.evaluation.servers.keys().flat_map(|id| self.on_server(id, pattern)),
                ),
                false => names.push(pattern.clone()),
            }
        }
        self.rewrite(&without_repeats(names))
    }

    /// What a glob stands for on one server, in words that the target's list takes.
    fn on_server(&self, id: ServerId, pattern: &str) -> Vec<String> {
        let evaluation = self.evaluation;
        let loaded = evaluation.servers.get(id).filter(|named| named.not_loaded.is_none());
        let Some((named, server)) = loaded.zip(evaluation.scenario.servers.get(id)) else {
            return Vec::new();
        };
        let keys = listed_tools(evaluation, id).map(|tool| &*tool.key);
        let takes_globs = match self.item.list {
            TextList::Subagent(id, _) => {
                evaluation.scenario.subagents.get(id).is_some_and(Subagent::is_skill)
            }
            _ => true,
        };
        if let Some(tool) = pattern.strip_prefix("mcp__*__").filter(|_| takes_globs) {
            let name = [PREFIX, &named.segment, SEPARATOR, tool].concat();
            let fits = !server.is_complete() || keys.clone().any(|key| glob::matches(&name, key));
            return Vec::from_iter(fits.then_some(name));
        }
        let all = Key::standing_for(&named.segment, ANY_TOOL);
        match glob::matches(pattern, &all) {
            true => vec![all.to_string()],
            false => keys.filter(|key| glob::matches(pattern, key)).map(str::to_owned).collect(),
        }
    }

    /// It grants nothing that the rule did not, so it needs no consent.
    pub fn narrow(&self, segment: &str) -> Option<Draft> {
        let (evaluation, mut names) = (self.evaluation, Vec::new());
        let name = name_and_content(self.text).0;
        for &id in evaluation.segments.servers(segment) {
            evaluation.scenario.servers.get(id).filter(|server| server.is_complete())?;
            let keys = listed_tools(evaluation, id).map(|tool| &tool.key);
            let reached =
                keys.filter(|key| name_matches(name, List::Allow, key, evaluation.judge.version));
            names.extend(reached.map(|key| key.to_string()));
        }
        Some(Draft { needs_consent: false, ..self.rewrite(&without_repeats(names))? })
    }
}

fn listed_tools<'a>(
    evaluation: &'a Evaluation<'a>,
    id: ServerId,
) -> impl Iterator<Item = &'a NamedTool<'a>> + Clone {
    evaluation.tools_of(id).iter().map(|row| &row.tool).filter(|tool| !tool.is_inferred())
}

pub fn insert_after(item: Item, text: &str) -> Edit {
    Edit::InsertText(item.list.item(item.index + 1), text.to_owned())
}

pub fn joined_like(cli_entry: &str, parts: &[&str]) -> String {
    let joint = [", ", ","].into_iter().find(|joint| cli_entry.contains(joint));
    parts.join(joint.unwrap_or(" "))
}

pub fn rewrite_hook(scenario: &Scenario, at: &Place, text: &str) -> Option<Draft> {
    let (Place::Matcher(id) | Place::Condition(id)) = *at else { return None };
    let mut hook = scenario.hooks.get(id)?.clone();
    let field = if *at == Place::Matcher(id) { &mut hook.matcher } else { &mut hook.condition };
    *field = Some(text.to_owned());
    // A hook whose answer is not known may allow what it now meets, or have denied what it met.
    let needs_consent =
        matches!(hook.event(), Hook::BEFORE_CALL | Hook::ON_PROMPT) && hook.decision.is_none();
    let title = message!("fix.rewrite", names = Arg::names([text]));
    let draft = Draft::new(title, vec![Edit::SetHook(id, hook)]);
    Some(Draft { needs_consent, risk: Some(message!("risk.hook")), ..draft })
}
