//! Claude Code's own tools, from its public tools reference.

/// Offered in every recorded session, unless something removes them.
const USUAL: &[&str] = &[
    "Agent",
    "AskUserQuestion",
    "Bash",
    "CronCreate",
    "CronDelete",
    "CronList",
    "Edit",
    "EnterPlanMode",
    "EnterWorktree",
    "ExitPlanMode",
    "ExitWorktree",
    "NotebookEdit",
    "Read",
    "ReportFindings",
    "ScheduleWakeup",
    "SendMessage",
    "Skill",
    "TaskStop",
    "WebFetch",
    "WebSearch",
    "Workflow",
    "Write",
];

/// Offered only on some platforms, plans or versions, or when `builtinTools` names them.
const OCCASIONAL: &[&str] = &[
    "Artifact",
    "EndConversation",
    "Glob",
    "Grep",
    "LSP",
    "ListAgents",
    "ListMcpResourcesTool",
    "Monitor",
    "PowerShell",
    "PushNotification",
    "ReadMcpResourceTool",
    "RemoteTrigger",
    "SendFeedback",
    "SendUserFile",
    "ShareOnboardingGuide",
    "SubagentHandback",
    "TaskCreate",
    "TaskGet",
    "TaskList",
    "TaskOutput",
    "TaskUpdate",
    "TodoWrite",
    "ToolSearch",
    "WaitForMcpServers",
];

/// Offered together once `allowedTools` names one of them, or `Bash` is denied.
pub const SEARCH: &[&str] = &["Glob", "Grep"];

/// Offered together once `allowedTools` names one of them.
pub const TASK_LIST: &[&str] = &["TaskCreate", "TaskGet", "TaskList", "TaskUpdate", OLD_TASK_LIST];

/// Only an environment variable brings it back.
pub const OLD_TASK_LIST: &str = "TodoWrite";

/// No other tool gets this name, even while the built-in is off.
pub const TOOL_SEARCH: &str = "ToolSearch";

/// Never handed on to a subagent.
pub const MAIN_AGENT_ONLY: &[&str] = &[
    "AskUserQuestion",
    "EnterPlanMode",
    "ExitPlanMode",
    "ScheduleWakeup",
    "TaskOutput",
    "Workflow",
];

/// Older names that still work, with today's name.
const RENAMED: &[(&str, &str)] = &[
    ("Task", "Agent"),
    ("KillShell", "TaskStop"),
    ("KillBash", "TaskStop"),
    ("BashOutput", "TaskOutput"),
    ("AgentOutputTool", "TaskOutput"),
];

/// Tools that are gone, but that many files still name.
const RETIRED: &[&str] = &["LS", "MultiEdit", "NotebookRead", "SlashCommand", "TodoRead"];

pub fn all() -> impl Iterator<Item = &'static str> {
    USUAL.iter().chain(OCCASIONAL).copied()
}

pub fn is_usual(name: &str) -> bool {
    USUAL.contains(&name)
}

/// Today's name for a built-in tool. Any other name stays as it is.
pub fn current_name(name: &str) -> &str {
    RENAMED.iter().find(|(older, _)| *older == name).map_or(name, |(_, current)| current)
}

pub fn older_names(name: &str) -> impl Iterator<Item = &'static str> {
    RENAMED.iter().filter(move |(_, current)| *current == name).map(|(older, _)| *older)
}

/// Whether this is, or once was, the name of a built-in tool.
pub fn is_known(name: &str) -> bool {
    let name = current_name(name);
    all().any(|known| known == name) || RETIRED.contains(&name)
}
