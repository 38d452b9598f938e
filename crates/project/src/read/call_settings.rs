//! Settings that bear only on calls of built-in tools.

use super::Reading;
use crate::syntax::{Node, Value};
use rulescope_core::message;
use rulescope_core::words::Arg;

/// The settings that are not modelled, each with the tools whose verdicts it may change.
const UNMODELLED: &[(&str, &str)] = &[
    ("permissions.blockReadsOutsideWorkingDirectories", "Read Grep Glob Bash"),
    ("permissions.blockFileToolReadsOutsideWorkingDirectories", "Read Grep Glob"),
    ("permissions.blockWritesOutsideWorkingDirectories", "Edit Write NotebookEdit"),
    ("permissions.webFetchAllowRulesSkipAsk", "WebFetch"),
    ("plansDirectory", "Read Edit Write NotebookEdit"),
    ("autoMemoryDirectory", "Read Edit Write NotebookEdit"),
    ("skillOverrides", "Skill"),
    ("disableBundledSkills", "Skill"),
];

pub fn read(root: &Node<'_>, reading: &mut Reading) {
    root.get("sandbox").into_iter().for_each(|it| read_sandbox(it, reading));
    let switches = &mut reading.content.switches;
    switches.plans_in_auto = switches.plans_in_auto.max(root.flag_of("useAutoModeDuringPlan"));
    switches.classifies_commands |= is_set(root, "autoMode.classifyAllShell");
    for (key, tools) in UNMODELLED.iter().filter(|(key, _)| is_set(root, key)) {
        reading.content.rest.unmodelled_tools.extend(tools.split(' ').map(str::to_owned));
        reading.about.notices.push(message!("import.not-judged", key = Arg::plain(*key)));
    }
}

fn is_set(root: &Node<'_>, path: &str) -> bool {
    path.split('.').try_fold(root, Node::get).is_some_and(|node| match &node.value {
        Value::Null | Value::Bool(false) => false,
        Value::Object(members) => !members.is_empty(),
        _ => true,
    })
}

/// From `permissions`, or from SDK options.
pub fn read_directories(holder: &Node<'_>, reading: &mut Reading) {
    let directories = holder.strings_of("additionalDirectories").map(|it| it.value);
    reading.content.switches.directories.extend(directories);
}

/// A run may set it twice, and code may give it any value. What lets more through is taken.
pub fn read_sandbox(sandbox: &Node<'_>, reading: &mut Reading) {
    let flag = |key| match sandbox.get(key).unwrap_or(sandbox).is_opaque() {
        true => Some(true),
        false => sandbox.flag_of(key),
    };
    let switches = &mut reading.content.switches;
    switches.sandbox = switches.sandbox.max(flag("enabled"));
    switches.sandbox_approves = switches.sandbox_approves.max(flag("autoAllowBashIfSandboxed"));
}
