//! The one evaluator: a scenario's tools, each with its outcome.

use super::subagent::ToolFilter;
use super::{Judge, Outcome, sdk_collisions};
use crate::naming::{
    ANY_TOOL, Collision, NamedServer, NamedTool, Part, Segments, Standing, ToolOwner,
    find_collisions, load_servers, name_tools,
};
use crate::rules::glob;
use crate::scenario::{Call, Input, RuleId, Scenario, ServerId, TiVec};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Row<'s> {
    pub tool: NamedTool<'s>,
    pub standing: Standing,
    /// An index into the evaluation's collisions.
    pub collision: Option<usize>,
    /// For a call without input.
    pub outcome: Outcome,
}

#[derive(Debug)]
pub struct Evaluation<'s> {
    pub scenario: &'s Scenario,
    pub judge: Judge<'s>,
    pub servers: TiVec<ServerId, NamedServer>,
    pub segments: Segments,
    /// The listed and inferred tools of the supplied servers.
    pub tools: Vec<Row<'s>>,
    /// For each server whose list is not complete, a tool that no rule singles out.
    pub others: Vec<Row<'s>>,
    /// Tools of servers that only a rule names.
    pub assumed: Vec<Row<'s>>,
    pub collisions: Vec<Collision>,
    /// The built-in tools still offered.
    pub builtins: Vec<&'static str>,
}

impl<'s> Evaluation<'s> {
    pub fn new(scenario: &'s Scenario) -> Self {
        let judge = Judge::new(scenario);
        let servers = load_servers(scenario);
        let segments = Segments::new(&servers);
        // Without a row of its own, a tool that the agent lists would pass for any other.
        let listed = judge.agent_lists.iter().flat_map(ToolFilter::names);
        let names =
            judge.rules.names().chain(listed.filter(|it| !segments.spelled_by(it).is_empty()));
        let (tools, assumed) = name_tools(scenario, &servers, &segments, names);
        let mut builtins = judge.builtins();
        let mut collisions = find_collisions(&tools, &segments, &builtins);
        collisions
            .iter_mut()
            .for_each(|collision| sdk_collisions::settle(collision, &tools, &judge));
        builtins.retain(|name| judge.keeps_builtin(name));

        let mut contests = Vec::new();
        for (number, collision) in collisions.iter().enumerate() {
            contests.resize(tools.len(), (Standing::Alone, None));
            for (index, standing) in collision.standings(&tools) {
                if let Some(contest) = contests.get_mut(index) {
                    *contest = (standing, Some(number));
                }
            }
        }
        let tools = tools.into_iter().enumerate().map(|(index, tool)| {
            let (standing, collision) = contests.get(index).copied().unwrap_or_default();
            Row { outcome: judge.outcome(&tool, standing, None), tool, standing, collision }
        });
        let tools = tools.collect();
        let mut evaluation = Self {
            scenario,
            judge,
            servers,
            segments,
            tools,
            others: Vec::new(),
            assumed: Vec::new(),
            collisions,
            builtins,
        };
        evaluation.assumed = assumed.into_iter().map(|tool| evaluation.alone(tool)).collect();
        let open = scenario.servers.iter_enumerated().filter(|(_, server)| !server.is_complete());
        evaluation.others =
            open.filter_map(|(index, _)| evaluation.probe(index, ANY_TOOL)).collect();
        evaluation
    }

    fn alone(&self, mut tool: NamedTool<'s>) -> Row<'s> {
        let mut named = self.judge.agent.into_iter().flat_map(|it| &it.mcp_servers);
        tool.is_owned |=
            tool.server.is_none() && named.any(|it| &*Part::of(it) == tool.key.segment());
        let outcome = self.judge.outcome(&tool, Standing::Alone, None);
        Row { tool, standing: Standing::Alone, collision: None, outcome }
    }

    /// Judges a tool that a supplied server might have. `tool` is normalised, and may hold `*`.
    pub fn probe(&self, server: ServerId, tool: &str) -> Option<Row<'s>> {
        let on =
            ToolOwner { scenario: self.scenario, index: server, named: self.servers.get(server)? };
        Some(self.alone(NamedTool::unlisted(on, Cow::Owned(tool.to_owned()))))
    }

    /// Judges a tool of a server that was not supplied.
    pub fn probe_assumed(&self, segment: &Part, tool: &str) -> Row<'s> {
        self.alone(NamedTool::assumed(segment, Cow::Owned(tool.to_owned()), self.judge.version))
    }

    /// The supplied servers' tools, then "any other tool" rows, then assumed tools.
    pub fn rows(&self) -> impl Iterator<Item = &Row<'s>> + Clone {
        self.tools.iter().chain(&self.others).chain(&self.assumed)
    }

    /// One supplied server's listed and inferred tools.
    pub fn tools_of(&self, server: ServerId) -> &[Row<'s>] {
        let start = self.tools.partition_point(|row| row.tool.server < Some(server));
        let end = self.tools.partition_point(|row| row.tool.server <= Some(server));
        self.tools.get(start..end).unwrap_or_default()
    }

    /// The row at this position among [`Self::rows`].
    pub fn row(&self, position: usize) -> Option<&Row<'s>> {
        self.rows().nth(position)
    }

    /// The shown name that a call of `name` goes to.
    pub fn target<'a>(&'a self, name: &'a str) -> &'a str {
        self.scenario.tool_aliases.get(name).map_or(name, String::as_str)
    }

    /// Each offered tool that could answer a call, with the outcome for the call's input.
    pub fn call(&self, call: &Call) -> Vec<(&Row<'s>, Outcome)> {
        let target = self.target(&call.name);
        let rows =
            self.tools.iter().filter(|row| row.outcome.offered && row.tool.shown() == target);
        let mut outcome = self.calling_with(&call.input);
        rows.map(|row| (row, outcome(row))).collect()
    }

    /// Judges rows for one input. The rules are searched once for all the tools with one key.
    pub(super) fn calling_with<'a>(
        &'a self,
        input: &'a Input,
    ) -> impl FnMut(&'a Row<'s>) -> Outcome {
        let mut by_key = FxHashMap::default();
        move |Row { tool, standing, .. }| {
            let search = || self.judge.matching(&tool.key, Some(input));
            let matching = by_key.entry((&*tool.key, tool.key.own())).or_insert_with(search);
            self.judge.outcome_given(tool, *standing, matching)
        }
    }

    /// For each of [`Self::exceptions`] that spells out the server, a row for the tools behind it.
    pub fn glob_rows(&self, other: &Row<'s>) -> Vec<Row<'s>> {
        let start = other.tool.key.strip_suffix(ANY_TOOL).unwrap_or_default();
        let rules = self.exceptions(other).filter_map(|id| self.judge.rules.get(id));
        let tools = rules.filter_map(|rule| rule.name.strip_prefix(start));
        tools.filter_map(|tool| self.probe(other.tool.server?, tool)).collect()
    }

    /// The ids of the globs that would be the first rule for some of the tools behind an
    /// "any other tool" row, and give them another list.
    pub fn exceptions<'a>(&'a self, other: &'a Row<'s>) -> impl Iterator<Item = RuleId> + 'a {
        let rules = &self.judge.rules;
        let list = other.outcome.rule.and_then(|id| rules.get(id)).map(|rule| rule.place.list);
        let is_present = other.outcome.verdict != crate::scenario::Verdict::Absent;
        let start = other.tool.key.strip_suffix(ANY_TOOL).unwrap_or_default();
        rules
            .globs()
            .take_while(move |(_, rule)| is_present && list.is_none_or(|it| rule.place.list < it))
            .filter(move |(_, rule)| {
                glob::can_start_with(rule.name, start)
                    && rule.is_in_force()
                    && rule.could_match_on(&other.tool.key, self.judge.version)
            })
            .map(|(id, _)| id)
    }
}
