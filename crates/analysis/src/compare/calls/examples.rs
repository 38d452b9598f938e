//! Calls that are worth trying. They are only guesses, until the evaluator has judged them.

use super::cover::CallRule;
use crate::compare::patterns::{Budget, overlap};
use rulescope_core::scenario::{Call, Folders};
use rulescope_core::specifiers::{Access, CommandForm, CommandPattern, Specifier};

const WORD: &str = "example";
const OUTSIDE: &str = "/tmp/example";
const MOST_PATHS: usize = 12;

/// Those after the first are for commands that run with no rule, until they have such arguments.
const ARGUMENTS: [&str; 6] =
    [WORD, "", "--example", "example example", "$HOME", "--output=example"];

/// Calls that a rule matches, the plainest first.
pub fn of_rule(rule: &CallRule<'_>, folders: &Folders) -> Vec<Call> {
    let mut calls = match rule.specifier {
        None if rule.tool == "Read" => [of_tool("Read"), of_tool("Edit")].concat(),
        None => of_tool(rule.tool),
        Some(Specifier::Command(pattern)) => commands(pattern),
        Some(Specifier::Path(access, pattern)) => {
            let endings = ["", "/example", ".example"];
            let paths = endings.iter().flat_map(|end| pattern.examples().map(move |it| it + end));
            let paths = paths.filter(|path| pattern.matches(path)).take(MOST_PATHS);
            paths.flat_map(|path| on_path(*access, &path, folders)).collect()
        }
        Some(Specifier::Skill(it)) if it.is_prefix => {
            vec![Call::of(rule.tool, &it.name), Call::of(rule.tool, &[&it.name, WORD].concat())]
        }
        Some(other) => Vec::from_iter(other.witness()),
    };
    if let Some(parameter) = rule.parameter {
        let text = parameter.pattern.replace('*', "1");
        let value = text.parse().unwrap_or(serde_json::Value::String(text));
        calls.extend(of_tool(rule.tool).into_iter().map(|mut call| {
            call.input.extend([(parameter.name.to_owned(), value.clone())]);
            call
        }));
    }
    calls
}

/// Calls that no rule is likely to single out.
pub fn of_tool(tool: &str) -> Vec<Call> {
    let texts: &[&str] = match tool {
        "Bash" => &[WORD, "touch example", "pwd", "(example)"],
        "Read" | "Edit" | "Write" | "NotebookEdit" | "Grep" | "Glob" => &["./example", OUTSIDE],
        "WebFetch" => &["https://example.com/", "https://github.com/", "https://docs.python.org/"],
        _ => &[WORD],
    };
    texts.iter().map(|text| Call::of(tool, text)).collect()
}

/// By the tools and by commands, since a path rule binds them all.
pub fn on_path(access: Access, path: &str, folders: &Folders) -> Vec<Call> {
    // So that a report does not hold the user's name.
    let below = |folder, start| Some([start, Folders::below(folder, path)?].concat());
    let path = below(&folders.project, "./").or(below(&folders.home, "~/")).unwrap_or(path.into());
    let (tools, command) = match access {
        Access::Read => (["Read", "Edit", "Grep"], "cat"),
        Access::Edit => (["Edit", "Write", "NotebookEdit"], "echo example >"),
    };
    let command = Call::of("Bash", &format!("{command} {path}"));
    tools.map(|tool| Call::of(tool, &path)).into_iter().chain([command]).collect()
}

fn commands(pattern: &CommandPattern) -> Vec<Call> {
    let glob = pattern.globs().last().map_or("", String::as_str);
    let arguments = if pattern.form() == CommandForm::Exact { &[""] } else { &ARGUMENTS[..] };
    let mut commands: Vec<String> = arguments.iter().map(|it| filled(glob, it)).collect();
    // What allow and deny rules see through is not the same as what runs with no rule.
    let plain = filled(glob, "");
    commands.extend(["timeout 5", "xargs", "CI=true"].map(|start| format!("{start} {plain}")));
    commands.iter().filter(|it| !it.is_empty()).map(|it| Call::of("Bash", it)).collect()
}

/// Calls that both rules may match.
pub fn of_both(one: &CallRule<'_>, other: &CallRule<'_>, budget: &Budget) -> Vec<Call> {
    let (Some(Specifier::Command(one)), Some(Specifier::Command(other))) =
        (one.specifier, other.specifier)
    else {
        return Vec::new();
    };
    let pairs = one.globs().iter().flat_map(|one| other.globs().iter().map(move |it| (one, it)));
    let globs = pairs.flat_map(|(one, other)| overlap(one, other, budget).into_iter().take(2));
    globs.map(|glob| Call::of("Bash", &filled(&glob, WORD))).collect()
}

fn filled(glob: &str, filler: &str) -> String {
    glob.replace('*', filler).replace(CommandPattern::LITERAL_STAR, "*").trim().to_owned()
}
