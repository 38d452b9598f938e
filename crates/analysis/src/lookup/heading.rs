//! The heading of a prompt: a server's name, then a tool's name or only its title.

use rulescope_core::naming::{Part, full_name};
use rulescope_core::scenario::{Scenario, ServerId};
use rulescope_core::verdicts::{Evaluation, Row};
use std::cmp::Reverse;

const TITLE_DASH: &str = " — ";
const NAME_DASH: &str = " - ";

pub struct Heading<'t> {
    pub server: &'t str,
    pub tool: &'t str,
    /// Newer prompts always show a title, and older ones where the tool has one.
    pub is_title: bool,
}

impl<'t> Heading<'t> {
    pub fn parse(text: &'t str, scenario: &Scenario) -> Option<Self> {
        let dash = if text.contains(TITLE_DASH) { TITLE_DASH } else { NAME_DASH };
        // A server's own name may hold the dash.
        let supplied = scenario.servers.iter().map(full_name).filter_map(|name| {
            Some((text.get(..name.len())?, text.strip_prefix(&*name)?.strip_prefix(dash)?))
        });
        let (server, tool) = supplied
            .max_by_key(|(server, _)| server.len())
            .or_else(|| text.split_once(dash))
            .or_else(|| text.rsplit_once(':'))?;
        let tool = tool.trim();
        let is_word = tool.starts_with(char::is_uppercase) && !tool.contains(['_', '-', '.']);
        Some(Self { server, tool, is_title: dash == TITLE_DASH || tool.contains(' ') || is_word })
    }

    /// The supplied servers of this very name, or else those that normalise like it.
    pub fn servers(&self, evaluation: &Evaluation<'_>) -> Vec<ServerId> {
        let mut servers = evaluation.segments.servers(&Part::of(self.server)).to_vec();
        let is_named = |id: &ServerId| {
            evaluation.scenario.servers.get(*id).is_some_and(|it| full_name(it) == self.server)
        };
        if servers.iter().any(is_named) {
            servers.retain(is_named);
        }
        servers
    }

    /// The rows, each with how well it fits the title, the likeliest first.
    pub fn ranked<'r, 's>(
        &self,
        rows: impl Iterator<Item = &'r Row<'s>>,
        scenario: &Scenario,
    ) -> Vec<(Fit, &'r Row<'s>)> {
        let mut ranked: Vec<_> = rows.map(|row| (self.fit(row, scenario), row)).collect();
        ranked.sort_by_key(|(fit, _)| Reverse(*fit));
        ranked
    }

    fn fit(&self, row: &Row<'_>, scenario: &Scenario) -> Fit {
        let own_title = own_title(row, scenario);
        let (wanted, name) = (words(self.tool), words(&row.tool.raw));
        let is_alike =
            row.tool.raw == self.tool || (!name.is_empty() && name.concat() == wanted.concat());
        if own_title.map_or(is_alike, |title| title == self.tool) {
            return Fit::Exact;
        }
        let has = [name, words(own_title.unwrap_or_default())].concat();
        // `repo` stands for "repository", but `a` does not stand for "add".
        let is_like = |one: &String, other: &String| {
            one == other
                || (one.len().min(other.len()) >= 3
                    && (one.starts_with(other) || other.starts_with(one)))
        };
        match wanted.iter().filter(|word| has.iter().any(|it| is_like(word, it))).count() {
            0 => Fit::None,
            shared => Fit::Words(shared, Reverse(has.len())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// How many of the title's words the tool has, and how many words it has in all.
    Words(usize, Reverse<usize>),
    /// The tool has this title, or has none and its name reads the same.
    Exact,
}

fn own_title<'s>(row: &Row<'_>, scenario: &'s Scenario) -> Option<&'s str> {
    let server = scenario.servers.get(row.tool.server?)?;
    server.listed_tools().get(row.tool.position?)?.annotations.as_ref()?.get("title")?.as_str()
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
