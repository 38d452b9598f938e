//! Why a rule on a built-in tool matches no call, and what was meant.

mod commands;
mod domains;
mod paths;
mod slip;
mod syntax;

pub use slip::{Cause, Slip};

use super::diagnosis::{half_width, meant_builtin};
use rulescope_core::naming::{PREFIX, builtins};
use rulescope_core::programs::runs_any_code;
use rulescope_core::rules::syntax::name_and_content;
use rulescope_core::rules::{Parameter, Rule};
use rulescope_core::scenario::{Call, RuleId, Scenario};
use rulescope_core::specifiers::{Access, Anchor, Specifier, Unused};
use rulescope_core::verdicts::Judge;

/// More rules than this make no fix that anyone would want.
const MOST_MEANT: usize = 16;
/// One mistake often hides another, as in `write($HOME/x)`.
const MOST_STEPS: usize = 4;

/// Whether it is a `!path` that has no rule before it to take paths out of.
fn is_idle_negation(judge: &Judge<'_>, id: RuleId) -> Option<()> {
    /// Past this many, such a rule is taken to be there.
    const MOST_SEARCHED: usize = 200;
    let (rules, specifiers) = (judge.rules.all(), judge.call_rules());
    let Specifier::Path(access, pattern) = specifiers.specifier(id)? else { return None };
    let place = rules.get(id).filter(|_| pattern.is_negated)?.place;
    let before = (0..id.0).rev().map(RuleId);
    let before = before.take_while(|it| rules.get(*it).is_some_and(|it| it.place.is_beside(place)));
    let is_open_to_it = |id| match specifiers.specifier(id) {
        Some(Specifier::Path(other, it)) => {
            other == access && it.anchor == Anchor::Current && !it.is_negated
        }
        _ => false,
    };
    let mut before = before.enumerate();
    let has_one = before.any(|(count, id)| count == MOST_SEARCHED || is_open_to_it(id));
    (!has_one || !pattern.can_match()).then_some(())
}

pub fn diagnose(judge: &Judge<'_>, id: RuleId) -> Option<Slip> {
    let (rule, scenario) = (judge.rules.get(id)?, judge.scenario);
    let Some(mut slip) = first_slip(rule, judge.call_rules().specifier(id), scenario) else {
        return is_idle_negation(judge, id).and(Slip::among(Cause::Negation, None));
    };
    for _ in 0..MOST_STEPS {
        let mut mended = Vec::new();
        for text in &slip.meant {
            let rule = Rule::parse(text, rule.place, scenario);
            match first_slip(&rule, Specifier::of(&rule, scenario).as_ref(), scenario) {
                None => mended.push(text.clone()),
                Some(next) if next.meant.is_empty() => return Slip::among(slip.cause, None),
                Some(mut next) => mended.append(&mut next.meant),
            }
        }
        if mended == slip.meant {
            return Some(slip);
        }
        slip.meant = if mended.len() > MOST_MEANT { Vec::new() } else { mended };
    }
    Slip::among(slip.cause, None)
}

fn first_slip(rule: &Rule<'_>, specifier: Option<&Specifier>, scenario: &Scenario) -> Option<Slip> {
    let tool = builtins::current_name(rule.name);
    if !builtins::is_known(tool) {
        let is_other = rule.name.starts_with(PREFIX) || scenario.tool_aliases.contains_key(tool);
        return if is_other { None } else { in_name(rule.text) };
    }
    let (content, specifier) = name_and_content(rule.text).1.zip(specifier)?;
    // The tool that stands in for this one has parameters of its own.
    let parameter = Parameter::parse(content);
    if parameter.is_some() && scenario.tool_aliases.contains_key(tool) {
        return None;
    }
    let Slip { cause, meant } = match specifier {
        Specifier::Unused(Unused::PathOnOtherTool(access)) => {
            let tool = if *access == Access::Read { "Read" } else { "Edit" };
            return Slip::new(Cause::PathOnOtherTool, format!("{tool}({content})"));
        }
        Specifier::Unused(_) if matches!(tool, "LS" | "NotebookRead") => {
            return Slip::new(Cause::PathOnOtherTool, format!("Read({content})"));
        }
        Specifier::Unused(Unused::ToolTakesNone) => Slip::among(Cause::TakesNone, None),
        Specifier::Unused(Unused::AskOnName) => Slip::among(Cause::AskOnName, None),
        _ if let Some(value) = main_parameter(tool, content) => {
            Slip::new(Cause::MainParameter, value)
        }
        Specifier::Parameter | Specifier::Unjudged => None,
        _ if tool == "WebFetch" => domains::slip(content),
        Specifier::Command(pattern) => commands::slip(content, pattern, rule.place.list),
        Specifier::Path(..) => paths::slip(content, rule.place, &scenario.folders),
        Specifier::Unused(_) if content.contains(":*") && tool == "Bash" => {
            Slip::new(Cause::ColonStarInside, commands::with_plain_stars(content))
        }
        Specifier::Unused(_) if content.contains(":*") => {
            Slip::new(Cause::ColonStarInPath, paths::without_colon_star(content))
        }
        Specifier::Unused(_) => Slip::among(Cause::Invalid, None),
        Specifier::Skill(it) if it.name.ends_with('*') && !it.is_prefix => {
            Slip::new(Cause::StarInName, [it.name.trim_end_matches('*'), " *"].concat())
        }
        Specifier::Agent(it) | Specifier::Skill(it) if it.name.contains('*') => {
            Slip::among(Cause::StarInName, None)
        }
        _ => syntax::as_list(content),
    }?;
    let whole = |content: String| match &*content {
        "*" => rule.name.to_owned(),
        _ => format!("{}({content})", rule.name),
    };
    Some(Slip { cause, meant: meant.into_iter().map(whole).collect() })
}

/// The `rm *` of `Bash(command:rm *)`. `Bash(command:*)` is about the program of that name.
fn main_parameter<'c>(tool: &str, content: &'c str) -> Option<&'c str> {
    let value = content.strip_prefix(Call::main_parameter(tool)?)?.strip_prefix(':')?.trim();
    (!value.is_empty() && (tool, value) != ("Bash", "*")).then_some(value)
}

/// A rule whose name is no built-in tool's.
fn in_name(text: &str) -> Option<Slip> {
    let narrow = half_width(text);
    let (name, rest) = narrow.split_at(narrow.find(['(', ':', '[', ' ']).unwrap_or(narrow.len()));
    let Some(tool) = meant_builtin(name).or(builtins::is_known(name).then_some(name)) else {
        return without_tool(text);
    };
    let cause = match () {
        () if name == tool => Cause::Shape,
        () if name.eq_ignore_ascii_case(tool) => Cause::ToolCase,
        () => Cause::ToolName,
    };
    if cause == Cause::Shape && text.trim() != text {
        return None;
    }
    let rest = rest.trim();
    let within = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
    let content = match within('(', ')').or(within('[', ']')) {
        Some(content) => content,
        // Stray spaces, open parentheses and lists are found as they are for any name.
        None if rest.starts_with('(') => return None,
        None if rest.contains(['(', ',']) || builtins::is_known(rest) => return None,
        None => rest.trim_start_matches([':', ' ']),
    };
    Slip::new(
        cause,
        if content.is_empty() { tool.to_owned() } else { format!("{tool}({content})") },
    )
}

/// A command or a path, written as if it were a tool: `git push *`, `npm(test)`, `./.env`.
fn without_tool(text: &str) -> Option<Slip> {
    let (name, content) = name_and_content(text);
    let program = name.split([' ', ':']).next()?;
    let command = match content {
        _ if ["./", "~/", ".env"].iter().any(|start| text.starts_with(start)) => {
            return Slip::among(Cause::NoTool, None);
        }
        None if program != text && runs_any_code(program).is_some() => text.to_owned(),
        Some(content) if runs_any_code(&name.to_ascii_lowercase()).is_some() => {
            format!("{} {content}", name.to_ascii_lowercase())
        }
        _ => return None,
    };
    Slip::new(Cause::NoTool, format!("Bash({command})"))
}
