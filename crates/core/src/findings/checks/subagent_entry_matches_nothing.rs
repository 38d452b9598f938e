use crate::findings::context::{Context, quote};
use crate::findings::finding::pointer;
use crate::findings::fixes::{Draft, entries};
use crate::findings::matchers::is_plain;
use crate::findings::misses::{Diagnosis, Miss, concerns_mcp};
use crate::findings::{Explanation, Finding, Severity};
use crate::naming::{ANY_TOOL, PREFIX};
use crate::rules::whole_server;
use crate::verdicts::subagent::{entry_name, excludes, includes};
use crate::words::Message;
use crate::{Scenario, message};
use rustc_hash::FxHashSet;

pub const CODE: &str = "subagent-entry-matches-nothing";

pub const EXPLANATION: Explanation = Explanation {
    code: CODE,
    summary: "An entry in a subagent's `tools` or `disallowedTools` matches no tool.",
    details: "These lists take a tool's exact name, `mcp__server` or `mcp__server__*`, and no other \
        glob. `*` works only in `tools`, and `mcp__*` only in `disallowedTools`. Under `noPrefix`, \
        `tools` needs an SDK tool's bare name. Every cause of `rule-matches-nothing` applies too. \
        This is an error in `disallowedTools`, where the subagent keeps a tool that it should not \
        have, and a warning in `tools`.\n\n\
        The fix writes the name that was meant, or the listed tools that a glob fits.",
    example: r#"{"servers": [{"name": "github", "tools": ["get_issue", "delete_repo"]}], "subagents": [{"name": "reader", "tools": ["Read", "mcp__github__get_*"]}]}"#,
};

pub fn check(context: &mut Context<'_>) {
    for (index, subagent) in context.scenario.subagents.iter().enumerate() {
        let tools = subagent.tools.as_deref().unwrap_or_default();
        for (field, entries) in
            [("/tools", tools), ("/disallowedTools", &subagent.disallowed_tools)]
        {
            let (is_tools, list) = (field == "/tools", pointer("/subagents", index, field));
            let present: FxHashSet<&str> = entries.iter().map(String::as_str).collect();
            for (position, entry) in entries.iter().enumerate() {
                let at = || pointer(&list, position, "");
                let miss = match diagnose(context, entry, is_tools, &|it| present.contains(it)) {
                    Diagnosis::Miss(miss) => miss,
                    Diagnosis::Unsupplied(segment) => {
                        context.unsupplied.push((segment, at()));
                        continue;
                    }
                    _ => continue,
                };
                let (agent, entry, cause) = (&subagent.name, quote(entry), miss.cause);
                let (severity, message) = match is_tools {
                    true => (Severity::Warning, message!("finding.entry", agent, entry, cause)),
                    false => {
                        (Severity::Error, message!("finding.entry-disallowed", agent, entry, cause))
                    }
                };
                let mut finding = Finding::new(CODE, severity, at(), message);
                finding.may_match = miss.may_match;
                let is_usable = !miss.meant.iter().any(|name| is_partial_glob(name, is_tools));
                context.report(if is_usable && !miss.meant.is_empty() {
                    finding.meaning(miss.meant)
                } else {
                    let is_fixable = miss.meant.iter().any(|glob| context.known.may_match(glob));
                    (finding.meant, finding.fixable) = (miss.meant, is_fixable);
                    finding.with_remedy(message!("remedy.entry"))
                });
            }
        }
    }
}

fn is_partial_glob(name: &str, is_tools: bool) -> bool {
    let stem = name.strip_suffix("__*").filter(|stem| stem.starts_with(PREFIX));
    entry_name(stem.unwrap_or(name)).contains('*') && name != if is_tools { "*" } else { "mcp__*" }
}

fn diagnose(
    context: &Context<'_>,
    entry: &str,
    is_tools: bool,
    is_present: &dyn Fn(&str) -> bool,
) -> Diagnosis {
    let (known, name) = (context.known, entry_name(entry));
    let certain = |cause: Message, meant: &str| Miss::certain(cause, vec![meant.to_owned()]);
    if known.is_shown(name) {
        return Diagnosis::Sound;
    }
    if is_plain(name) && concerns_mcp(name) && is_partial_glob(name, is_tools) {
        return match name {
            "*" => certain(message!("entry.star"), "mcp__*"),
            "mcp__*" => certain(message!("entry.all-servers"), name),
            _ => certain(message!("entry.glob"), name),
        };
    }
    let stem = name.strip_suffix("__*").unwrap_or(name);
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

pub fn fixes(scenario: &Scenario, finding: &Finding) -> Vec<Draft> {
    let is_tools = finding.at.contains("/tools/");
    let mut names = Vec::new();
    for meant in &finding.meant {
        match is_partial_glob(meant, is_tools) || entries::text(scenario, finding) == Some(meant) {
            true => names.append(&mut entries::exact_entries(scenario, meant)),
            false => names.push(meant.clone()),
        }
    }
    let added = finding.may_match.then(|| entries::add_beside(finding)).flatten();
    entries::rewrite(scenario, finding, &names).into_iter().chain(added).collect()
}
