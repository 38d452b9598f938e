use crate::findings::context::CheckContext;
use crate::findings::diagnosis::hooks::{
    Dead, dead_branches, dead_names, diagnose_exact, fires_for,
};
use crate::findings::diagnosis::{Diagnosis, Miss, misspelt_builtin};
use crate::findings::matchers::{as_regex, branches};
use crate::findings::{Code, Explanation, Finding, Proposal, Severity};
use rulescope_core::message;
use rulescope_core::naming::{PREFIX, builtins, is_pattern};
use rulescope_core::rules::syntax::name_and_content;
use rulescope_core::rules::{Parameter, whole_server};
use rulescope_core::scenario::{Decision, Hook, Place};
use rulescope_core::verdicts::hooks::{Matcher, MatcherKind, condition_holds};
use rulescope_core::words::Message;

pub const EXPLANATION: Explanation = Explanation {
    summary: "A hook, or one alternative in its matcher, fires for no tool.",
    details: "A matcher is not a permission rule. If it holds only letters, digits, `_`, `-`, spaces, \
        `,` and `|`, it is a list of exact names, so `mcp__memory` fires for nothing. Anything else \
        is a regular expression, in which `mcp__*__delete` and `Bash(git *)` do not mean what they \
        mean in a rule. An `if` must be an MCP tool's exact name. Under `noPrefix`, hooks see an SDK \
        tool's bare name. Every cause of `rule-matches-nothing` in a name applies too, as in `bash` for `Bash`.\n\n\
        Only hooks of tool events are judged. This is a warning, or an error for a hook that is \
        known to deny or ask. A sound pattern that fits none of its server's tools today is a \
        note.\n\nThe fix writes the matcher that was meant.",
    example: r#"{"servers": [{"name": "memory", "tools": ["read_graph"]}], "hooks": [{"matcher": "mcp__memory"}]}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    let hooks = context.scenario.hooks.iter_enumerated();
    for (index, hook) in hooks.filter(|(_, hook)| hook.is_tool_event() && !hook.is_masked()) {
        let text = hook.matcher.as_deref().unwrap_or_default();
        let (at, matcher) = (Place::Matcher(index), Matcher::new(text));
        let dead = match &matcher.kind {
            MatcherKind::Everything | MatcherKind::Undecided => Vec::new(),
            _ if is_rule_syntax(text, &matcher) => vec![whole(message!("hook.rule-syntax"), None)],
            _ if has_parameter(text) => vec![whole(message!("hook.parameter"), None)],
            _ if between_slashes(text).is_some() => {
                vec![whole(message!("hook.slashes"), between_slashes(text).map(str::to_owned))]
            }
            MatcherKind::Invalid => vec![whole(message!("hook.invalid"), mended_invalid(text))],
            MatcherKind::Names(names) => dead_names(context.known, names, &matcher),
            MatcherKind::Regex(_) => dead_branches(context.known, text, &matcher),
        };
        report(context, hook, &at, dead);
        if let Some(condition) = hook.condition.as_deref().filter(|it| !it.is_empty()) {
            let dead =
                (condition.to_owned(), diagnose_condition(context, condition, text, &matcher));
            report(context, hook, &Place::Condition(index), vec![dead]);
        }
    }
}

fn report(context: &mut CheckContext<'_>, hook: &Hook, at: &Place, dead: Vec<Dead>) {
    let is_guard = matches!(hook.decision, Some(Decision::Deny | Decision::Ask));
    let mut has_note = false;
    for (text, diagnosis) in dead {
        let (severity, cause, meant) = match diagnosis {
            Diagnosis::Miss(miss) if is_guard => (Severity::Error, miss.cause, miss.meant),
            Diagnosis::Miss(miss) => (Severity::Warning, miss.cause, miss.meant),
            Diagnosis::Precaution(cause) if !std::mem::replace(&mut has_note, true) => {
                (Severity::Note, cause, Vec::new())
            }
            Diagnosis::Unsupplied(segment) => {
                context.unsupplied.push((segment, at.clone()));
                continue;
            }
            _ => continue,
        };
        let event = hook.event();
        let message = match text.is_empty() {
            true => message!("finding.hook-dead", event, cause),
            false => message!("finding.hook-part-dead", event, part = &text, cause),
        };
        let finding =
            Finding::new(Code::HookNeverFires, severity, at.clone(), message).meaning(&meant);
        context.report(finding.proposing(meant.into_iter().next().map(Proposal::RewriteHook)));
    }
}

fn whole(cause: Message, meant: Option<String>) -> Dead {
    (String::new(), Miss::certain(cause, meant.into_iter().collect()))
}

/// `Bash(git push*)`, which is not `Task(Create|Update)`.
fn is_rule_syntax(text: &str, matcher: &Matcher<'_>) -> bool {
    let (name, content) = name_and_content(text);
    content.is_some()
        && builtins::is_known(name)
        && branches(text).len() == 1
        && !fires_for(matcher, name)
        && !builtins::all().any(|name| fires_for(matcher, name))
}

/// `/mcp__.*/`, as JavaScript writes a regular expression.
fn between_slashes(text: &str) -> Option<&str> {
    text.strip_prefix('/')?.strip_suffix('/').filter(|inner| branches(inner).len() == 1)
}

/// `mcp__db__query(table:users)`. No name holds a colon.
fn has_parameter(text: &str) -> bool {
    let (name, content) = name_and_content(text);
    let parameter = content.filter(|it| !it.contains('|')).and_then(Parameter::parse);
    name.starts_with(PREFIX) && is_pattern(name) && parameter.is_some_and(|it| is_pattern(it.name))
}

/// `*__delete` and `mcp__db__query(*)`.
fn mended_invalid(text: &str) -> Option<String> {
    let name = text.strip_suffix("(*)").unwrap_or(text);
    name.split('|').all(is_pattern).then(|| as_regex(&name.replace("**", "*")))
}

fn diagnose_condition(
    context: &CheckContext<'_>,
    condition: &str,
    text: &str,
    matcher: &Matcher<'_>,
) -> Diagnosis {
    let name = name_and_content(condition).0;
    let is_alias = |name: &str| context.scenario.tool_aliases.values().any(|target| target == name);
    if let Some(Diagnosis::Miss(mut miss)) = misspelt_builtin(name)
        && !context.known.is_shown(name)
    {
        miss.meant.iter_mut().for_each(|it| *it = condition.replacen(name, it, 1));
        return Diagnosis::Miss(miss);
    }
    if !name.starts_with(PREFIX) {
        let is_for_mcp = |branch: &&str| branch.trim_start_matches('^').starts_with(PREFIX);
        let is_apart = builtins::is_known(name)
            && !text.contains(',')
            && branches(text).iter().all(is_for_mcp);
        return if is_apart { whole(message!("hook.if-apart"), None).1 } else { Diagnosis::Sound };
    }
    if name.contains('*') || !condition_holds(condition, name) || whole_server(name).is_some() {
        return whole(message!("hook.if"), None).1;
    }
    match diagnose_exact(context.known, name, &Matcher::new("-")) {
        Diagnosis::Miss(mut miss) => {
            miss.meant.truncate(1);
            Diagnosis::Miss(miss)
        }
        Diagnosis::Sound | Diagnosis::Unsupplied(_)
            if !fires_for(matcher, name) && !is_alias(name) =>
        {
            whole(message!("hook.if-apart"), None).1
        }
        diagnosis => diagnosis,
    }
}
