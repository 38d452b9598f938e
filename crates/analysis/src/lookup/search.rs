//! From a name or a prompt's heading to the tools that it stands for.

use super::answer::answers;
use super::found::{Found, Split};
use super::heading::{Fit, Heading};
use rulescope_core::naming::{ANY_TOOL, Key, Part, builtins, is_kept, split, splits};
use rulescope_core::scenario::{Input, ServerId};
use rulescope_core::verdicts::{Evaluation, Row};

pub struct Search<'a, 's> {
    pub evaluation: &'a Evaluation<'s>,
    pub input: Option<&'a Input>,
}

impl<'s> Search<'_, 's> {
    pub fn by_name(&self, name: &str) -> Found<'s> {
        let evaluation = self.evaluation;
        let rows = self.rows(name);
        let is_name = !name.is_empty() && name.chars().all(is_kept);
        if !rows.is_empty() {
            self.tools(name, rows)
        } else if builtins::is_known(name) {
            let offered = evaluation.builtins.contains(&builtins::current_name(name));
            Found::Builtin { name: name.to_owned(), offered }
        } else if is_name && self.splits(name).iter().any(|split| !split.servers.is_empty()) {
            Found::NoSuchTool { name: name.to_owned() }
        } else {
            Found::NotAName { normalised: self.normalised(name) }
        }
    }

    /// The tools of this name, listed or not.
    pub fn rows(&self, name: &str) -> Vec<Row<'s>> {
        let is_named = |row: &&Row<'s>| row.tool.shown() == name || *row.tool.key == *name;
        let listed: Vec<_> = self.evaluation.tools.iter().filter(is_named).cloned().collect();
        let is_name = !name.is_empty() && name.chars().all(is_kept) && !builtins::is_known(name);
        if listed.is_empty() && is_name { self.unlisted(name, &self.splits(name)) } else { listed }
    }

    fn splits(&self, name: &str) -> Vec<Split> {
        let split = |(segment, tool): (&str, &str)| Split {
            segment: segment.to_owned(),
            tool: tool.to_owned(),
            servers: self.evaluation.segments.servers(segment).to_vec(),
        };
        splits(name).filter(|(_, tool)| !tool.is_empty()).map(split).collect()
    }

    /// The tool as it would be on each server that may have it.
    fn unlisted(&self, name: &str, splits: &[Split]) -> Vec<Row<'s>> {
        let evaluation = self.evaluation;
        if splits.is_empty() {
            let unprefixed = evaluation.others.iter().filter(|row| row.tool.unprefixed);
            self.on_open(unprefixed.filter_map(|row| row.tool.server), name)
        } else if splits.iter().all(|split| split.servers.is_empty()) {
            splits
                .iter()
                .map(|it| evaluation.probe_assumed(&Part::of(&it.segment), &it.tool))
                .collect()
        } else {
            splits
                .iter()
                .flat_map(|it| self.on_open(it.servers.iter().copied(), &it.tool))
                .collect()
        }
    }

    fn on_open(&self, servers: impl Iterator<Item = ServerId>, tool: &str) -> Vec<Row<'s>> {
        servers
            .filter(|id| self.is_open(*id))
            .filter_map(|id| self.evaluation.probe(id, tool))
            .collect()
    }

    fn is_open(&self, server: ServerId) -> bool {
        self.evaluation.scenario.servers.get(server).is_some_and(|it| !it.is_complete())
    }

    fn normalised(&self, text: &str) -> Option<String> {
        let name = Part::of(text);
        let is_name = matches!(split(&name), Some((_, Some(tool))) if !tool.is_empty());
        let listed = self.evaluation.tools.iter().find(|row| row.tool.raw == text);
        let whole = (is_name && !text.contains(ANY_TOOL)).then(|| name.to_string());
        whole.or(listed.map(|row| row.tool.shown().to_owned()))
    }

    pub fn by_heading(&self, heading: &Heading<'_>) -> Found<'s> {
        let evaluation = self.evaluation;
        let (segment, servers) = (Part::of(heading.server), heading.servers(evaluation));
        let on_server = evaluation.tools.iter().chain(&evaluation.assumed).filter(|row| {
            row.tool.key.segment() == &*segment
                && row.tool.server.is_none_or(|id| servers.contains(&id))
                && !(row.tool.is_inferred() && row.tool.raw.contains(ANY_TOOL))
        });
        if !heading.is_title {
            let key = Key::new(&segment, &Part::of(heading.tool));
            let mut rows: Vec<_> = on_server.filter(|row| row.tool.key == key).cloned().collect();
            if servers.is_empty() {
                rows = vec![evaluation.probe_assumed(&segment, key.tool())];
            } else if rows.is_empty() {
                rows = self.on_open(servers.iter().copied(), key.tool());
            }
            return match rows.is_empty() {
                true => Found::NoSuchTool { name: key.to_string() },
                false => self.tools(&key, rows),
            };
        }

        let mut ranked = heading.ranked(on_server, evaluation.scenario);
        // A name that only a rule gives may be mistyped, so it is never taken for granted.
        ranked.retain(|(fit, row)| !row.tool.is_inferred() || *fit == Fit::Exact);
        let is_open = servers.is_empty() || servers.iter().any(|id| self.is_open(*id));
        let exact = ranked.iter().take_while(|(fit, _)| *fit == Fit::Exact).map(|(_, row)| *row);
        let exact: Vec<&Row<'s>> = exact.filter(|row| !row.tool.is_inferred()).collect();
        let (server, title) = (heading.server.to_owned(), heading.tool.to_owned());
        match (exact.first(), ranked.first()) {
            (Some(row), _) if exact.iter().all(|other| other.tool.key == row.tool.key) => {
                self.tools(row.tool.shown(), exact.iter().copied().cloned().collect())
            }
            (_, Some((fit, _))) if !is_open || *fit > Fit::None => {
                let mut candidates: Vec<String> =
                    ranked.iter().map(|(_, row)| row.tool.shown().to_owned()).collect();
                candidates.dedup();
                Found::WhichTool { server, title, candidates }
            }
            _ => {
                let prefix = Key::standing_for(&segment, "").to_string();
                Found::NameNotKnown { server, title, prefix }
            }
        }
    }

    fn tools(&self, name: &str, rows: Vec<Row<'s>>) -> Found<'s> {
        let answers = answers(self.evaluation, rows, self.input);
        Found::Tools { name: name.to_owned(), splits: self.splits(name), answers }
    }
}
