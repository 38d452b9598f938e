//! A call of a built-in tool, and what kind of tool that is.

use crate::naming::builtins;
use crate::scenario::{Call, Input};
use crate::specifiers::Access;

#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// As it was called, since an alias takes the calls of one spelling only.
    pub tool: &'a str,
    pub input: &'a Input,
    /// The shell's current folder. `None`: the project.
    pub folder: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Command,
    File(Access),
    Fetch,
    Agent,
    Skill,
    /// It never needs approval.
    Free,
    /// It needs none, but in `auto` mode the classifier sees it.
    Watched,
    /// It asks, unless a rule allows it.
    Guarded,
    /// It always asks.
    Interactive,
    NotRecorded,
}

impl ToolKind {
    pub fn of(tool: &str) -> Self {
        match tool {
            "Bash" | "Monitor" => Self::Command,
            "Read" | "Grep" | "Glob" => Self::File(Access::Read),
            "Edit" | "Write" | "NotebookEdit" => Self::File(Access::Edit),
            "WebFetch" => Self::Fetch,
            "Agent" => Self::Agent,
            "Skill" => Self::Skill,
            "EnterPlanMode" | "TodoWrite" | "ToolSearch" | "CronList" | "TaskCreate"
            | "TaskGet" | "TaskList" | "TaskUpdate" => Self::Free,
            "CronCreate" | "SendMessage" => Self::Watched,
            "WebSearch" => Self::Guarded,
            "AskUserQuestion" | "ExitPlanMode" => Self::Interactive,
            _ => Self::NotRecorded,
        }
    }
}

impl<'a> From<&'a Call> for Subject<'a> {
    fn from(call: &'a Call) -> Self {
        Self { tool: &call.name, input: &call.input, folder: None }
    }
}

impl<'a> Subject<'a> {
    /// Its command, path, URL or name.
    pub fn text(self) -> Option<&'a str> {
        self.input.get(Call::main_parameter(builtins::current_name(self.tool))?)?.as_str()
    }

    pub fn kind(self) -> ToolKind {
        ToolKind::of(builtins::current_name(self.tool))
    }
}
