//! A call as a history keeps it: under today's name, and without prose or a file's content.

use crate::paths::portable;
use rulescope_analysis::replay::keeps_parameter;
use rulescope_core::naming::builtins;
use rulescope_core::scenario::{Call, ELLIPSIS};
use serde_json::{Map, Value};

/// A longer value of an MCP tool's parameter is masked, so a rule on it gives an unsure verdict.
const LONGEST_VALUE: usize = 256;

/// Retired tools, each with its main parameter and the tool that has its job today.
const SUCCESSORS: &[(&str, &str, &str)] = &[
    ("MultiEdit", "file_path", "Edit"),
    ("NotebookRead", "notebook_path", "Read"),
    ("LS", "path", "Glob"),
    ("SlashCommand", "command", "Skill"),
    ("TodoRead", "", "TodoWrite"),
    ("exit_plan_mode", "", "ExitPlanMode"),
];

pub fn reduced(name: &str, input: Value) -> Call {
    let mut input = if let Value::Object(input) = input { input } else { Map::new() };
    if let Some((_, parameter, successor)) = SUCCESSORS.iter().find(|it| it.0 == name) {
        let text = input.get(*parameter).and_then(Value::as_str).unwrap_or_default();
        let skill = || text.trim_start_matches('/').split(' ').next().unwrap_or_default();
        let call = Call::of(successor, if *successor == "Skill" { skill() } else { text });
        return reduced(successor, call.input.into());
    }
    let name = builtins::current_name(name);
    if builtins::is_known(name) {
        input.retain(|parameter, _| keeps_parameter(name, parameter));
        let parameter = Call::main_parameter(name).filter(|it| it.ends_with("path"));
        if let Some(Value::String(path)) = parameter.and_then(|it| input.get_mut(it)) {
            *path = portable(std::mem::take(path));
        }
    } else {
        input.values_mut().for_each(shorten);
    }
    Call { name: name.to_owned(), input: input.into(), expect: None }
}

fn shorten(value: &mut Value) {
    let is_nested = |item: &Value| item.is_array() || item.is_object();
    let length = |item: &Value| item.as_str().map_or(8, |text| text.len() + 1);
    *value = match &*value {
        // Every pattern fits a nested value, whatever it holds.
        Value::Object(_) => Map::new().into(),
        Value::Array(items) if items.iter().any(is_nested) => Map::new().into(),
        Value::Array(items) if items.iter().map(length).sum::<usize>() > LONGEST_VALUE => {
            ELLIPSIS.to_string().into()
        }
        text if length(text) > LONGEST_VALUE => ELLIPSIS.to_string().into(),
        _ => return,
    };
}
