use crate::findings::context::CheckContext;
use crate::findings::diagnosis::{Diagnosis, Miss, concerns_mcp};
use crate::findings::{Code, Explanation, Finding, Proposal, Severity};
use rulescope_core::message;
use rulescope_core::naming::{ANY_TOOL, PREFIX, builtins, is_kept, is_pattern};
use rulescope_core::rules::syntax::rules_in;
use rulescope_core::rules::whole_server;
use rulescope_core::scenario::{Item, Place, TextList, is_masked};
use rulescope_core::verdicts::subagent::{entry_name, excludes, includes};
use rulescope_core::words::Message;
use rustc_hash::FxHashSet;

pub const EXPLANATION: Explanation = Explanation {
    summary: "An entry in a subagent's `tools` or `disallowedTools` matches no tool.",
    details: "These lists take a tool's exact name, `mcp__server` or `mcp__server__*`, and no other \
        glob. `mcp__*` works only in `disallowedTools`, where a bare `*` voids the whole list. Under `noPrefix`, \
        `tools` needs an SDK tool's bare name. Every cause of `rule-matches-nothing` in a name applies too, as in `write` for `Write`. \
        This is an error in `disallowedTools`, where the subagent keeps a tool that it should not \
        have, and a warning in `tools`.\n\n\
        The fix writes the name that was meant, or the listed tools that a glob fits.",
    example: r#"{"servers": [{"name": "github", "tools": ["get_issue", "delete_repo"]}], "subagents": [{"name": "reader", "tools": ["Read", "mcp__github__get_*"]}]}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    // A skill's entries are rules, and are checked with the others.
    let subagents = context.scenario.subagents.iter_enumerated();
    for (index, subagent) in subagents.filter(|(_, it)| !it.is_skill()) {
        for list in subagent.kind.lists() {
            check_list(context, &subagent.name, TextList::Subagent(index, list));
        }
    }
}

fn check_list(context: &mut CheckContext<'_>, agent: &str, list: TextList) {
    let (entries, is_tools) = (context.scenario.texts(list), list.grants());
    let present: FxHashSet<&str> = entries.iter().flat_map(|it| rules_in(it, true)).collect();
    for (position, entry) in entries.iter().enumerate() {
        // Entries are cut like those of the cli layer.
        let is_cut = !context.known.is_one_name(entry);
        for (part, text) in rules_in(entry, is_cut).enumerate().filter(|(_, text)| !is_masked(text))
        {
            match diagnose(context, text, is_tools, |it| present.contains(it)) {
                // Beside its right spelling, a misspelt guard does no harm.
                Diagnosis::Miss(Miss { meant, .. })
                    if !is_tools
                        && is_exact(text)
                        && matches!(&meant[..], [name] if present.contains(&**name)) => {}
                Diagnosis::Miss(miss) => {
                    let part = is_cut.then_some(part);
                    context.report(finding(context, list.item(position), part, agent, text, miss));
                }
                Diagnosis::Unsupplied(segment) => {
                    context.unsupplied.push((segment, Place::Item(list.item(position))));
                }
                _ => {}
            }
        }
    }
}

fn finding(
    context: &CheckContext<'_>,
    item: Item,
    part: Option<usize>,
    agent: &str,
    entry: &str,
    Miss { cause, mut meant, may_match }: Miss,
) -> Finding {
    let is_tools = item.list.grants();
    let (severity, message) = match is_tools {
        true => (Severity::Warning, message!("finding.entry", agent, entry, cause)),
        false if may_match && context.known.is_from_catalogue(entry_name(entry)) => {
            (Severity::Warning, message!("finding.entry-disallowed", agent, entry, cause))
        }
        false => (Severity::Error, message!("finding.entry-disallowed", agent, entry, cause)),
    };
    let finding =
        Finding::new(Code::SubagentEntryMatchesNothing, severity, Place::Item(item), message)
            .with_remedy(message!("remedy.entry"));
    let is_glob =
        |name: &String| name.contains('*') && (name == entry || is_partial_glob(name, is_tools));
    if meant.is_empty() || meant.iter().any(is_glob) {
        let fits = meant.iter().any(|glob| context.known.may_match(glob));
        return finding.proposing(fits.then_some(Proposal::SpellOut { part, globs: meant }));
    }
    for name in meant.iter_mut().filter(|it| builtins::is_known(it)) {
        name.extend(entry.strip_prefix(entry_name(entry)));
    }
    let may_stay = !is_tools && (may_match || is_exact(entry));
    let beside = may_stay.then(|| Proposal::AddBeside(meant.clone()));
    finding
        .meaning(&meant)
        .proposing([Proposal::Rewrite { part, texts: meant, may_match }])
        .proposing(beside)
}

fn is_exact(text: &str) -> bool {
    text.starts_with(PREFIX) && text.chars().all(is_kept)
}

fn is_partial_glob(name: &str, is_tools: bool) -> bool {
    let stem = name.strip_suffix("__*").filter(|stem| stem.starts_with(PREFIX)).unwrap_or(name);
    entry_name(stem).contains('*')
        && stem != if is_tools { "*" } else { "mcp__*" }
        && (is_tools || name != "mcp__*")
}

fn diagnose(
    context: &CheckContext<'_>,
    entry: &str,
    is_tools: bool,
    is_present: impl Fn(&str) -> bool,
) -> Diagnosis {
    let (known, name) = (context.known, entry_name(entry));
    let certain = |cause: Message, meant: &str| Miss::certain(cause, vec![meant.to_owned()]);
    if known.is_shown(name)
        || (known.has(name) && known.unprefixed(name).is_none() && !name.contains('*'))
    {
        return Diagnosis::Sound;
    }
    if is_pattern(name) && concerns_mcp(name) && is_partial_glob(name, is_tools) {
        return match name {
            "*" => certain(message!("entry.star"), "mcp__*"),
            "mcp__*" | "mcp__*__*" => certain(message!("entry.all-servers"), name),
            _ => certain(message!("entry.glob"), name),
        };
    }
    let stem = name.strip_suffix("__*").unwrap_or(name);
    if stem == "mcp" || stem == "mcp__*" {
        return Diagnosis::Sound;
    }
    let servers = context.evaluation.segments.servers(stem.strip_prefix(PREFIX).unwrap_or("*"));
    if let Some(row) = servers.first().and_then(|it| context.evaluation.probe(*it, ANY_TOOL)) {
        let matches = if is_tools { includes } else { excludes };
        return match matches(name, &row.tool, context.version) {
            true => Diagnosis::Sound,
            false if stem == name => certain(message!("entry.own-server"), &row.tool.key),
            false => Miss::certain(message!("entry.own-server"), Vec::new()),
        };
    }
    let is_tool = whole_server(name).is_none();
    if is_tools
        && is_tool
        && let Some(bare) = known.unprefixed(name).filter(|it| !is_present(it))
    {
        return certain(message!("miss.prefixed"), bare);
    }
    if known.may_be_unprefixed(name) {
        return Diagnosis::Sound;
    }
    match known.diagnose_beside(name, is_present) {
        // `mcp__a__b__*` for the tools `b__…` of a server `a`.
        Diagnosis::Sound | Diagnosis::Precaution(_)
            if is_tool && stem != name && concerns_mcp(name) =>
        {
            certain(message!("entry.glob"), name)
        }
        diagnosis => diagnosis,
    }
}
