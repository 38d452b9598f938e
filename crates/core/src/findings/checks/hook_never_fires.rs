use crate::findings::context::{Context, quote};
use crate::findings::finding::pointer;
use crate::findings::fixes::{Draft, entries};
use crate::findings::matchers::{as_globs, as_regex, branches, is_plain};
use crate::findings::misses::{Diagnosis, Miss, concerns_mcp};
use crate::findings::{Explanation, Finding, Severity};
use crate::naming::{PREFIX, SEPARATOR, builtins, is_kept};
use crate::rules::syntax::name_and_content;
use crate::rules::whole_server;
use crate::scenario::{Decision, Hook};
use crate::verdicts::hooks::{Matcher, Reading};
use crate::words::Message;
use crate::{Scenario, message};

pub const CODE: &str = "hook-never-fires";

pub const EXPLANATION: Explanation = Explanation {
    code: CODE,
    summary: "A hook, or one alternative in its matcher, fires for no tool.",
    details: "A matcher is not a permission rule. If it holds only letters, digits, `_`, `-`, spaces, \
        `,` and `|`, it is a list of exact names, so `mcp__memory` fires for nothing. Anything else \
        is a regular expression, in which `mcp__*__delete` and `Bash(git *)` do not mean what they \
        mean in a rule. An `if` must be an MCP tool's exact name. Under `noPrefix`, hooks see an SDK \
        tool's bare name. Every cause of `rule-matches-nothing` applies too.\n\n\
        Only hooks of tool events are judged. This is a warning, or an error for a hook that is \
        known to deny or ask. A sound pattern that fits none of its server's tools today is a \
        note.\n\nThe fix writes the matcher that was meant.",
    example: r#"{"servers": [{"name": "memory", "tools": ["read_graph"]}], "hooks": [{"matcher": "mcp__memory"}]}"#,
};

/// The text that does not fire, and why.
type Dead = (String, Diagnosis);

pub fn check(context: &mut Context<'_>) {
    let hooks = context.scenario.hooks.iter().enumerate();
    for (index, hook) in hooks.filter(|(_, hook)| hook.is_tool_event()) {
        let text = hook.matcher.as_deref().unwrap_or_default();
        let (at, matcher) = (pointer("/hooks", index, "/matcher"), Matcher::new(text));
        let dead = match &matcher.reading {
            Reading::Everything | Reading::Undecided => Vec::new(),
            _ if is_rule_syntax(text, &matcher) => vec![whole(message!("hook.rule-syntax"), None)],
            Reading::Invalid => vec![whole(message!("hook.invalid"), mended_invalid(text))],
            Reading::Names(names) => dead_names(context, names, &matcher),
            Reading::Regex(_) => dead_branches(context, text, &matcher),
        };
        report(context, hook, &at, dead);
        if let Some(condition) = hook.condition.as_deref().filter(|it| !it.is_empty()) {
            let dead =
                (condition.to_owned(), diagnose_condition(context, condition, text, &matcher));
            report(context, hook, &pointer("/hooks", index, "/if"), vec![dead]);
        }
    }
}

fn report(context: &mut Context<'_>, hook: &Hook, at: &str, dead: Vec<Dead>) {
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
                context.unsupplied.push((segment, at.to_owned()));
                continue;
            }
            _ => continue,
        };
        let event = hook.event();
        let message = match text.is_empty() {
            true => message!("finding.hook-dead", event, cause),
            false => message!("finding.hook-part-dead", event, part = quote(&text), cause),
        };
        context.report(Finding::new(CODE, severity, at.to_owned(), message).meaning_matcher(meant));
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

/// `*__delete` and `mcp__db__query(*)`.
fn mended_invalid(text: &str) -> Option<String> {
    let name = text.strip_suffix("(*)").unwrap_or(text);
    name.split('|').all(is_plain).then(|| as_regex(&name.replace("**", "*")))
}

/// Whether the matcher fires for what a name or a glob stands for.
fn fires_for(matcher: &Matcher<'_>, glob: &str) -> bool {
    matcher.matches(&glob.replace('*', "x")) != Some(false)
}

fn diagnose_exact(context: &Context<'_>, name: &str, matcher: &Matcher<'_>) -> Diagnosis {
    let known = context.known;
    if known.is_shown(name) || known.may_be_unprefixed(name) {
        return Diagnosis::Sound;
    }
    if let Some(bare) = known.unprefixed(name) {
        let meant = Some(bare.to_owned()).filter(|bare| !bare.starts_with('*'));
        return match &meant {
            Some(bare) if fires_for(matcher, bare) => Diagnosis::Sound,
            _ => Miss::certain(message!("miss.prefixed"), meant.into_iter().collect()),
        };
    }
    let is_server = |name: &str| {
        let is_spelled = known.spelled(name).first().is_some_and(|(_, tool)| tool.is_none());
        !name.contains('*') && !known.has(name) && (is_spelled || whole_server(name).is_some())
    };
    match known.diagnose_beside(name, &|meant| fires_for(matcher, meant)) {
        Diagnosis::Miss(mut miss) => {
            miss.meant.iter_mut().filter(|it| is_server(it)).for_each(|it| it.push_str("__*"));
            Diagnosis::Miss(miss)
        }
        _ if is_server(name) => {
            Miss::certain(message!("hook.server"), vec![[name, "__*"].concat()])
        }
        diagnosis => diagnosis,
    }
}

fn dead_names(context: &Context<'_>, names: &[&str], matcher: &Matcher<'_>) -> Vec<Dead> {
    let (mut dead, mut mended) = (Vec::new(), Vec::new());
    for name in names {
        let diagnosis = diagnose_exact(context, name, matcher);
        match &diagnosis {
            Diagnosis::Miss(miss) if !miss.meant.is_empty() => {
                mended.extend_from_slice(&miss.meant)
            }
            _ => mended.push(builtins::current_name(name).to_owned()),
        }
        dead.push(((*name).to_owned(), diagnosis));
    }
    let mut text = mended.join("|");
    if text.contains('*') {
        // As a regular expression, the other names would match longer ones too.
        let is_anchored = mended.iter().any(|name| !name.ends_with('*'));
        text = as_regex(&if is_anchored { ["^(", &text, ")$"].concat() } else { text });
    }
    with_matcher(dead, &text)
}

/// Each part's fix is the whole matcher, mended.
fn with_matcher(mut dead: Vec<Dead>, mended: &str) -> Vec<Dead> {
    let mut is_first = true;
    for (_, diagnosis) in &mut dead {
        if let Diagnosis::Miss(miss) = diagnosis {
            let is_mended = std::mem::take(&mut is_first) && !miss.meant.is_empty();
            miss.meant = if is_mended { vec![mended.to_owned()] } else { Vec::new() };
        }
    }
    dead
}

fn dead_branches(context: &Context<'_>, text: &str, matcher: &Matcher<'_>) -> Vec<Dead> {
    let (mut dead, mut mended) = (Vec::new(), Vec::new());
    for branch in branches(text) {
        let found = dead_in_branch(context, branch, matcher);
        let mut rewritten = branch.to_owned();
        for (glob, diagnosis) in &found {
            if let Diagnosis::Miss(miss) = diagnosis {
                rewritten = rewrite(&rewritten, glob, &miss.meant);
            }
        }
        mended.push(rewritten);
        let is_alone = found.len() == 1 && !branch.contains('(');
        let shown = |glob: String| match is_alone {
            true => branch.trim_start_matches('^').to_owned(),
            false => as_regex(&glob),
        };
        dead.extend(found.into_iter().map(|(glob, diagnosis)| (shown(glob), diagnosis)));
    }
    with_matcher(dead, &mended.join("|"))
}

/// Puts right the server or the tool in a branch with groups, and any other branch whole.
fn rewrite(branch: &str, glob: &str, meant: &[String]) -> String {
    match meant {
        [] => branch.to_owned(),
        [meant] if branch.contains('(') => {
            let (Some(wrong), Some(right)) =
                (glob.rsplit_once(SEPARATOR), meant.rsplit_once(SEPARATOR))
            else {
                return branch.to_owned();
            };
            let branch =
                branch.replacen(&[wrong.0, SEPARATOR].concat(), &[right.0, SEPARATOR].concat(), 1);
            branch.replacen(wrong.1.trim_matches('*'), right.1.trim_matches('*'), 1)
        }
        _ => {
            let anchor = |text: &'static str, is_there: bool| if is_there { text } else { "" };
            let start = anchor("^", branch.starts_with('^'));
            let end = anchor("$", !branch.ends_with(['*', '+']));
            let mended = meant
                .iter()
                .map(|name| [start, &as_regex(name), anchor(end, !name.ends_with('*'))].concat());
            mended.collect::<Vec<_>>().join("|")
        }
    }
}

fn dead_in_branch(context: &Context<'_>, branch: &str, matcher: &Matcher<'_>) -> Vec<Dead> {
    // In a regular expression, a star repeats the character before it.
    let bare = branch.trim_matches(['^', '$']);
    if bare.starts_with("mcp_") && is_plain(bare) && bare.trim_end_matches('*').contains('*') {
        let meant = vec![bare.to_owned()];
        return match fires_for(matcher, bare) {
            true => Vec::new(),
            false => vec![(bare.to_owned(), Miss::certain(message!("hook.glob"), meant))],
        };
    }
    let mut dead = Vec::new();
    for glob in as_globs(branch).unwrap_or_default() {
        let (is_start, is_end) = (glob.starts_with('^'), glob.ends_with('$'));
        let mut name = glob.trim_matches(['^', '$']).to_owned();
        let is_mcp = concerns_mcp(&name) && !name.starts_with('*');
        if !(is_mcp && name.contains(SEPARATOR) || is_start && is_end && is_plain(&name)) {
            continue;
        }
        // `mcp__db__*` as a regular expression ends in `_`, repeated.
        if bare.ends_with("__*")
            && let Some(stem) = name.strip_suffix("_*")
        {
            name = [stem, "__*"].concat();
        }
        let is_open = !is_end && !name.ends_with('*');
        let pattern = if is_open { [&name, "*"].concat() } else { name.clone() };
        let diagnosis = match diagnose_exact(context, &pattern, matcher) {
            Diagnosis::Precaution(_) if is_open => diagnose_exact(context, &name, matcher),
            diagnosis => diagnosis,
        };
        dead.push((name, diagnosis));
    }
    dead
}

fn diagnose_condition(
    context: &Context<'_>,
    condition: &str,
    text: &str,
    matcher: &Matcher<'_>,
) -> Diagnosis {
    let name = name_and_content(condition).0;
    let is_alias = |name: &str| context.scenario.tool_aliases.values().any(|target| target == name);
    if !name.starts_with(PREFIX) {
        let is_for_mcp = |branch: &&str| branch.trim_start_matches('^').starts_with(PREFIX);
        let is_apart = builtins::is_known(name)
            && !text.contains(',')
            && branches(text).iter().all(is_for_mcp);
        return if is_apart { whole(message!("hook.if-apart"), None).1 } else { Diagnosis::Sound };
    }
    if !condition.chars().all(is_kept) || whole_server(name).is_some() {
        return whole(message!("hook.if"), None).1;
    }
    match diagnose_exact(context, name, &Matcher::new("-")) {
        Diagnosis::Sound | Diagnosis::Unsupplied(_)
            if !fires_for(matcher, name) && !is_alias(name) =>
        {
            whole(message!("hook.if-apart"), None).1
        }
        diagnosis => diagnosis,
    }
}

pub fn fixes(scenario: &Scenario, finding: &Finding) -> Vec<Draft> {
    entries::rewrite_hook(scenario, finding).into_iter().collect()
}
