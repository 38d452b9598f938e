//! Keeps a trial to the few rules that could matter, since one runs at each key.

use rulescope_core::calls::{Subject, ToolKind};
use rulescope_core::naming::PREFIX;
use rulescope_core::scenario::{Layer, List, RuleId, Rules, Scenario, is_masked};
use rulescope_core::specifiers::Specifier;
use rulescope_core::verdicts::Judge;

/// The scenario without its MCP tools, its saved calls and most rules that cannot match the call.
pub fn bearing_on(judge: &Judge<'_>, subject: Subject<'_>) -> Scenario {
    let full = judge.scenario;
    // In these two layers, a rule can change how its neighbours are read.
    let mut rules = Rules {
        managed: full.rules.managed.clone(),
        cli: full.rules.cli.clone(),
        ..Rules::default()
    };
    for (id, rule) in judge.rules.all().iter_enumerated() {
        let place = rule.place;
        if matches!(place.layer, Layer::User | Layer::Project | Layer::Local)
            && could_match(judge, id, subject)
        {
            rules.list_mut(place.layer, place.list).push(rule.text.to_owned());
        }
    }
    Scenario {
        rules,
        unmodelled_tools: full.unmodelled_tools.clone(),
        builtin_tools: full.builtin_tools.clone(),
        tool_aliases: full.tool_aliases.clone(),
        hooks: full.hooks.clone(),
        ignored_files: full.ignored_files.clone(),
        subagents: full.subagents.clone(),
        main_agent: full.main_agent.clone(),
        run_as: full.run_as.clone(),
        folders: full.folders.clone(),
        additional_directories: full.additional_directories.clone(),
        schema: None,
        title: None,
        lesson: None,
        servers: Default::default(),
        disabled_project_servers: Vec::new(),
        denied_servers: Vec::new(),
        calls: Vec::new(),
        expect: Default::default(),
        accepted: Vec::new(),
        ..*full
    }
}

/// False only for a rule that cannot match the call, nor any of its parts.
pub fn could_match(judge: &Judge<'_>, id: RuleId, subject: Subject<'_>) -> bool {
    let Some(rule) = judge.rules.get(id).filter(|it| !it.text.starts_with(PREFIX)) else {
        return false;
    };
    let text = subject.text().unwrap_or_default();
    match judge.call_rules().specifier(id) {
        Some(Specifier::Command(_)) if subject.kind() != ToolKind::Command => false,
        // Deny and ask rules see through quotes and escapes within a word.
        Some(Specifier::Command(pattern))
            if rule.place.list == List::Allow && !is_masked(rule.text) =>
        {
            pattern.program().is_none_or(|program| text.contains(program))
        }
        Some(Specifier::Domain(_)) => subject.kind() == ToolKind::Fetch,
        _ => true,
    }
}
