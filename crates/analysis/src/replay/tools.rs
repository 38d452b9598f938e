//! A call shows that its server has the tool.

use super::history::History;
use rulescope_core::naming::{Part, Segments, is_pattern, load_servers};
use rulescope_core::scenario::{Edit, Scenario, ServerId, TiVec, Tool, ToolsFrom};
use rustc_hash::FxHashSet;

/// Adds the MCP tools that were called to their servers' lists. A complete list stays as it is,
/// since it is newer than the calls.
pub fn called_tools(scenario: &Scenario, history: &History) -> Vec<Edit> {
    let named = load_servers(scenario);
    let segments = Segments::new(&named);
    let mut seen: FxHashSet<String> = FxHashSet::default();
    for (server, named) in scenario.servers.iter().zip(&named) {
        let key = |tool: &Tool| format!("mcp__{}__{}", &*named.segment, &*Part::of(&tool.name));
        seen.extend(server.listed_tools().iter().map(key));
    }
    let mut added: TiVec<ServerId, Vec<Tool>> = vec![Vec::new(); named.len()].into();
    for name in history.calls.iter().map(|past| &past.call.name) {
        let spelled = segments.spelled_by(name);
        let Some((servers, Some(tool))) = spelled.first() else { continue };
        let is_loaded = |id: &&ServerId| named.get(**id).is_some_and(|it| it.not_loaded.is_none());
        let is_name = !tool.is_empty() && is_pattern(tool) && !tool.contains('*');
        // Where two servers could own the name, giving it to both would make up a collision.
        if let [id] = servers.iter().filter(is_loaded).collect::<Vec<_>>().as_slice()
            && is_name
            && seen.insert(name.clone())
        {
            added.get_mut(**id).into_iter().for_each(|tools| tools.push(Tool::named(*tool)));
        }
    }
    let servers = scenario.servers.iter_enumerated().zip(added);
    let open = servers.filter(|((_, server), added)| !server.is_complete() && !added.is_empty());
    let edits = open.map(|((id, server), added)| {
        let mut server = server.clone();
        server.tools.get_or_insert_default().extend(added);
        server.tools_from = server.tools_from.filter(|it| *it != ToolsFrom::Complete);
        server.tools_from.get_or_insert(ToolsFrom::Partial);
        Edit::SetServer(id, server)
    });
    edits.collect()
}
