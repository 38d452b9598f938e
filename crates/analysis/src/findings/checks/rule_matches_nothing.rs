use super::rule_redundant;
use crate::findings::context::CheckContext;
use crate::findings::diagnosis::{Diagnosis, Miss, concerns_mcp, whole_list};
use crate::findings::repeats::Likeness;
use crate::findings::slips::{self, Slip};
use crate::findings::{Code, Explanation, Finding, Proposal, Severity};
use rulescope_core::message;
use rulescope_core::naming::{PREFIX, SEPARATOR, builtins, is_pattern};
use rulescope_core::rules::{Form, Ignored, Rule, whole_server};
use rulescope_core::scenario::{List, RuleId, is_masked};

pub const EXPLANATION: Explanation = Explanation {
    summary: "A rule matches no tool or no ordinary call, and Claude Code does not say so.",
    details: "A rule is compared as it is written. The finding names the cause:\n\n\
        | Cause | Written | Meant |\n|---|---|---|\n\
        | A typo | `mcp__githb` | `mcp__github` |\n\
        | A slip in the prefix | `mpc__github` | `mcp__github` |\n\
        | Letter case | `mcp__GitHub` | `mcp__github` |\n\
        | `-` for `_` | `mcp__db__drop-table` | `mcp__db__drop_table` |\n\
        | A name that is not normalised | `mcp__git.ea` | `mcp__git_ea` |\n\
        | No plugin prefix | `mcp__db` | `mcp__plugin_kit_db` |\n\
        | No connector prefix | `mcp__Gmail` | `mcp__claude_ai_Gmail` |\n\
        | Regex syntax | `mcp__db__.*` | `mcp__db__*` |\n\
        | `:*` | `mcp__db:*` | `mcp__db__*` |\n\
        | A stray space or invisible character | `\"mcp__db \"` | `mcp__db` |\n\
        | Full-width characters | `mcp＿＿db` | `mcp__db` |\n\
        | A list in one entry | `mcp__a, mcp__b` | two rules |\n\
        | A bare name, even under `noPrefix` | `query` | `mcp__db__query` |\n\
        | A parameter on a glob or a server | `mcp__db(table:users)` | `mcp__db__query(table:users)` |\n\
        | A tool that the server no longer has | `mcp__db__old` | |\n\n\
        On a built-in tool:\n\n\
        | Cause | Written | Meant |\n|---|---|---|\n\
        | The tool's name, mistyped or left out | `bash(rm *)`, `Bash (rm *)` | `Bash(rm *)` |\n\
        | A path on a tool that goes by `Read` or `Edit` rules | `Write(src/**)` | `Edit(src/**)` |\n\
        | The main parameter's name | `Bash(command:rm *)` | `Bash(rm *)` |\n\
        | A space before `:*` | `Bash(npm run :*)` | `Bash(npm run *)` |\n\
        | Another star before `:*` | `Bash(git -C * show:*)` | `Bash(git -C * show *)` |\n\
        | `:*` within a word | `Bash(dd if=:*)` | `Bash(dd if=*)` |\n\
        | Several commands | `Bash(cd * && make *)` | a rule for each |\n\
        | Regex syntax | `Bash(git push.*)` | `Bash(git push*)` |\n\
        | A variable | `Read($HOME/.aws/**)` | `Read(~/.aws/**)` |\n\
        | `..` | `Read(src/../.env)` | `Read(./.env)` |\n\
        | Braces, or a list | `Read(*.{pem,key})` | two rules |\n\
        | A Windows path | `Read(C:\\keys\\**)` | `Read(//c/keys/**)` |\n\
        | A `!` with nothing before it in its list | `Read(!.env.example)` | |\n\
        | A URL | `WebFetch(https://a.example/*)` | `WebFetch(domain:a.example)` |\n\n\
        This is an error for deny and ask, and a warning for allow. Beside a rule that does its work, such a rule is only a note, under `rule-redundant`. A tool is called missing only \
        where its server's list is complete, and a near miss of a tool from the catalogue, or its words shortened, reordered or partly left out, is a \
        warning, since the catalogue may be out of date. A deny or ask glob that fits no tool today is taken as \
        a precaution, unless it narrowly misses one.\n\n\
        The fix writes the name that was meant. A misspelt deny or ask rule still guards a \
        server that has that very name, so replacing it can be unsafe. The safe fix then adds the \
        right rule beside it.",
    example: r#"{"servers": [{"name": "github", "tools": ["delete_repo"]}], "rules": {"user": {"deny": ["mcp__githb__delete_repo"]}}}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    context.each_rule_like(&on_builtin);
    context.each_rule(|context, id, rule| {
        let whole_entry = cut_at_spaces(context, id, rule);
        let miss = match whole_entry {
            Some(entry) => context.known.diagnose(entry),
            None if !context.known.lists_tools() && context.is_first_for_its_tool(id) => {
                return None;
            }
            None => diagnose(context, rule),
        };
        let miss = match miss {
            Diagnosis::Miss(miss) => miss,
            Diagnosis::Precaution(cause) if rule.place.list == List::Allow => {
                Miss { cause, meant: Vec::new(), may_match: false }
            }
            Diagnosis::Unsupplied(segment) => {
                context.unsupplied.push((segment, rule.place.into()));
                return None;
            }
            _ => return None,
        };
        let finding = finding(context, id, rule, whole_entry, miss);
        if whole_entry.is_some() {
            let rules = context.rules.iter_enumerated().skip(id.0);
            rules.take_while(|it| it.1.place == rule.place).for_each(|(id, _)| context.settle(id));
        }
        Some(finding)
    });
}

fn on_builtin(
    context: &mut CheckContext<'_>,
    id: RuleId,
    rule: &Rule<'_>,
) -> Option<(Finding, Option<Likeness>)> {
    // A list, and an MCP tool's bare name, are told as they are for any rule.
    if concerns_mcp(rule.name) || whole_list(rule.text).is_some() {
        return None;
    }
    let Slip { cause, meant } = slips::diagnose(&context.evaluation.judge, id)?;
    if !builtins::is_known(rule.name) && context.known.with_tool(rule.name).next().is_some() {
        return None;
    }
    let (list, text, why) = (rule.place.list.as_str(), rule.text, cause.message());
    let message = message!("finding.matches-no-call", list, rule = text, cause = why.clone());
    let mut finding = context.dead_rule(Code::RuleMatchesNothing, id, message);
    // An exception that fails opens nothing.
    if text.contains("(!") {
        finding.severity = Severity::Warning;
    }
    Some((context.missing(finding, (id, rule), why, meant), Some(Likeness::Slip(cause))))
}

fn parentheses<'r>(rule: &Rule<'r>) -> &'r str {
    rule.text.get(rule.name.len()..).unwrap_or_default()
}

fn diagnose(context: &CheckContext<'_>, rule: &Rule<'_>) -> Diagnosis {
    if rule.name != rule.text
        && let Some(list) = whole_list(rule.text)
    {
        return list;
    }
    match rule.form {
        Form::Specifier if !concerns_mcp(rule.name) || rule.name.starts_with('*') => {
            Diagnosis::Sound
        }
        _ if rule.ignored == Some(Ignored::LowerCase) && is_pattern(rule.name) => {
            let meant = rule.name.strip_prefix("mcp").map(|rest| [PREFIX, rest].concat());
            Miss::certain(message!("skipped.lower-case"), meant.into_iter().collect())
        }
        Form::Parameter(_) if names_no_tool(rule) => {
            Miss::certain(message!("miss.parameter"), Vec::new())
        }
        _ => context.known.diagnose_beside(rule.name, |name| {
            context.is_written(rule.place, &[name, parentheses(rule)].concat())
        }),
    }
}

fn finding(
    context: &CheckContext<'_>,
    id: RuleId,
    rule: &Rule<'_>,
    whole_entry: Option<&str>,
    mut miss: Miss,
) -> Finding {
    let (text, part) = whole_entry.map_or((rule.text, context.part(id)), |entry| (entry, None));
    let is_guard = rule.place.list != List::Allow;
    if rule.form != Form::Whole && is_guard && whole_list(text).is_none() {
        miss.meant.iter_mut().for_each(|name| name.push_str(parentheses(rule)));
    }
    let (list, cause) = (rule.place.list.as_str(), miss.cause);
    if let [meant] = &miss.meant[..]
        && is_guard
        && is_well_formed(text)
        && context.is_written(rule.place, meant)
    {
        return rule_redundant::misspelt(context, id, rule, meant);
    }
    let message = match miss.may_match {
        true => message!("finding.near-miss", list, rule = text, cause),
        false => message!("finding.matches-nothing", list, rule = text, cause),
    };
    let mut finding = context
        .dead_rule(Code::RuleMatchesNothing, id, message)
        .with_remedy(message!("remedy.correct"));
    if miss.may_match && context.known.is_from_catalogue(rule.name) {
        finding.severity = Severity::Warning;
    }
    let Miss { meant: texts, may_match, .. } = miss;
    if texts.is_empty() {
        // The tool may have a new name, so only a person can say that the rule is not needed.
        return finding.proposing([Proposal::give_up(part)]);
    }
    let may_stay = is_guard && (may_match || is_well_formed(text));
    let beside = may_stay.then(|| Proposal::AddBeside(texts.clone()));
    finding
        .meaning(&texts)
        .proposing([Proposal::Rewrite { part, texts, may_match }])
        .proposing(beside)
}

/// Such a rule guards something, if only a server that has this very name.
fn is_well_formed(text: &str) -> bool {
    is_pattern(text) && text.starts_with(PREFIX) && !text.ends_with(SEPARATOR)
}

fn names_no_tool(rule: &Rule<'_>) -> bool {
    is_pattern(rule.name) && (rule.name.contains('*') || whole_server(rule.name).is_some())
}

/// The cli entry that starts with this rule, if it was one name before it was cut.
fn cut_at_spaces<'a>(context: &CheckContext<'a>, id: RuleId, rule: &Rule<'_>) -> Option<&'a str> {
    context.rules.get(RuleId(id.0 + 1)).filter(|next| next.place == rule.place)?;
    let entry = context.scenario.text(rule.place.into())?;
    let is_first = std::ptr::eq(entry.as_ptr(), rule.text.as_ptr());
    (is_first && !is_masked(entry) && context.known.is_one_name(entry)).then_some(entry)
}
