//! Tools that only a rule names. They are worked out at each evaluation and never stored.

use super::{ANY_TOOL, Host, NamedServer, NamedTool, PREFIX, Part, is_pattern, split, splits};
use crate::scenario::Scenario;
use rustc_hash::{FxHashMap, FxHashSet};

/// The supplied servers, by segment.
#[derive(Debug, Default)]
pub struct Segments(FxHashMap<String, Vec<usize>>);

impl Segments {
    pub fn new(servers: &[NamedServer]) -> Self {
        let mut segments = Self::default();
        for (index, server) in servers.iter().enumerate() {
            segments.0.entry(String::from(&*server.segment)).or_default().push(index);
        }
        segments
    }

    pub fn servers(&self, segment: &str) -> &[usize] {
        self.0.get(segment).map_or(&[], Vec::as_slice)
    }

    /// The supplied servers that a rule or a name spells, with its tool part. The longest
    /// segment comes first, being the likeliest to be meant.
    pub fn spelled_by<'t>(&self, text: &'t str) -> Vec<(&[usize], Option<&'t str>)> {
        let whole = text.strip_prefix(PREFIX).map(|segment| (segment, None));
        let readings = splits(text).map(|(segment, tool)| (segment, Some(tool))).chain(whole);
        let mut spelled: Vec<_> = readings
            .map(|(segment, tool)| (self.servers(segment), tool))
            .filter(|(servers, _)| !servers.is_empty())
            .collect();
        spelled.reverse();
        spelled
    }
}

/// Every server's tools, listed ones first, and apart from them the tools of assumed servers.
pub fn name_tools<'s>(
    scenario: &'s Scenario,
    servers: &[NamedServer],
    segments: &Segments,
    rule_names: &mut dyn Iterator<Item = &'s str>,
) -> (Vec<NamedTool<'s>>, Vec<NamedTool<'s>>) {
    let host = |index: usize| servers.get(index).map(|named| Host { scenario, index, named });
    let mut by_server: Vec<Vec<NamedTool<'s>>> = Vec::with_capacity(servers.len());
    for (index, server) in scenario.servers.iter().enumerate() {
        let tools = server.listed_tools().iter().enumerate();
        let named = tools.filter_map(|(at, tool)| Some(NamedTool::listed(host(index)?, at, tool)));
        by_server.push(named.collect());
    }

    let mut seen: FxHashSet<&str> = by_server.iter().flatten().map(|tool| &*tool.key).collect();
    let mut seen_whole: FxHashSet<&str> = FxHashSet::default();
    let is_open = |index: &usize| scenario.servers.get(*index).is_some_and(|it| !it.is_complete());
    let (mut inferred, mut assumed) = (Vec::new(), Vec::new());
    for name in rule_names {
        if !is_pattern(name) || !seen.insert(name) {
            continue;
        }
        let spelled = segments.spelled_by(name);
        let open = spelled.iter().find(|(on, tool)| tool.is_none() || on.iter().any(is_open));
        if let Some((on, Some(tool))) = open
            && !tool.is_empty()
            && !tool.contains('*')
        {
            let hosts = on.iter().copied().filter(is_open).filter_map(host);
            inferred.extend(hosts.map(|on| NamedTool::unlisted(on, (*tool).into())));
        } else if spelled.is_empty()
            && let Some((segment, tool)) = split(name)
            && !segment.contains('*')
            && let tool = tool.unwrap_or(ANY_TOOL)
            && !tool.is_empty()
            && (tool != ANY_TOOL || seen_whole.insert(segment))
        {
            let version = scenario.judged_version();
            assumed.push(NamedTool::assumed(&Part::of(segment), tool.into(), version));
        }
    }
    for tool in inferred {
        if let Some(tools) = tool.server.and_then(|index| by_server.get_mut(index)) {
            tools.push(tool);
        }
    }
    (by_server.into_iter().flatten().collect(), assumed)
}
