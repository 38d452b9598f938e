//! A hook's `if`, on a call of a built-in tool.

use super::{Subject, bash};
use crate::naming::builtins;
use crate::rules::{glob, syntax::name_and_content};
use crate::scenario::{Layer, List, RulePlace, Scenario, is_masked};
use crate::specifiers::{CommandPattern, PathPattern};

/// `None`: not known. It names one tool exactly, so `Edit(…)` does not cover `Write` here.
pub fn condition_holds(condition: &str, subject: Subject<'_>, scenario: &Scenario) -> Option<bool> {
    let (name, content) = name_and_content(condition);
    if builtins::current_name(name) != subject.tool {
        return Some(condition.is_empty());
    }
    let Some(content) = content.filter(|it| !matches!(*it, "" | "*")) else { return Some(true) };
    let text = subject.text().unwrap_or_default();
    if is_masked(content) || is_masked(text) {
        return None;
    }
    match subject.tool {
        "Bash" => bash::condition_holds(&CommandPattern::parse(content), text),
        "Read" | "Edit" | "Write" | "NotebookEdit" => {
            let folders = &scenario.folders;
            let path = folders.resolve(subject.folder.unwrap_or(&folders.project), text);
            let pattern = PathPattern::parse(
                content,
                RulePlace::new(List::Allow, Layer::Project, 0),
                scenario,
            );
            let holds =
                (!pattern.is_negated && pattern.matches(&path)) || glob::matches(content, &path);
            pattern.is_known().then_some(holds)
        }
        "Grep" | "Glob" => Some(glob::matches(content, subject.input.get("pattern")?.as_str()?)),
        "WebFetch" | "Agent" | "Skill" => Some(false),
        _ => None,
    }
}
