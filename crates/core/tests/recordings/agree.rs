//! Holds a report against what the real Claude Code did.

use serde_json::{Value, json};

const WATCHED_BUILTINS: [&str; 6] = ["Agent", "Bash", "Edit", "Read", "WebFetch", "Write"];

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn origin(row: &Value) -> Value {
    json!([row["server"], row["tool"]])
}

/// `report` is for `scenario`, whose `calls` must be the observed ones.
pub fn disagreements(scenario: &Value, report: &Value, observed: &Value) -> Vec<String> {
    let mut found = Vec::new();
    let tools = items(&report["tools"]);
    let offered: Vec<&Value> = tools.iter().filter(|row| row["offered"] == true).collect();
    for (name, served_by) in observed["offered"].as_object().into_iter().flatten() {
        if !offered.iter().any(|row| row["name"] == *name && origin(row) == *served_by) {
            found.push(format!("{name} from {served_by} was offered"));
        }
    }
    let may_have_lost = |name: &Value| {
        items(&report["collisions"]).iter().any(|collision| {
            let mut members = tools
                .iter()
                .enumerate()
                .filter(|(index, _)| items(&collision["tools"]).contains(&json!(index)));
            collision["name"] == *name
                && collision["winner"] == "race"
                && members.any(|(_, row)| row["offered"] == false)
        })
    };
    for name in offered.iter().map(|row| &row["name"]) {
        if observed["offered"][name.as_str().unwrap_or_default()].is_null() && !may_have_lost(name)
        {
            found.push(format!("{name} was not offered"));
        }
    }
    for name in WATCHED_BUILTINS.map(Value::from) {
        let was_offered = items(&observed["builtins"]).contains(&name);
        if was_offered != items(&report["builtins"]).contains(&name) {
            found.push(format!("built-in {name} offered: {was_offered}"));
        }
    }
    for (call, judged) in items(&observed["calls"]).iter().zip(items(&report["calls"])) {
        let name = call["name"].as_str().unwrap_or_default();
        let target = scenario["toolAliases"][name].as_str().unwrap_or(name);
        let served_by = &observed["offered"][target];
        if served_by.is_null() && items(&report["builtins"]).contains(&json!(target)) {
            continue;
        }
        let absent = json!({"verdict": "absent", "hooks": []});
        let outcome = items(&judged["outcomes"])
            .iter()
            .find(|it| origin(it) == *served_by)
            .unwrap_or(&absent);
        let ask_rule = json!({"layer": outcome["rule"]["layer"], "text": outcome["rule"]["text"]});
        for (field, ours) in
            [("verdict", &outcome["verdict"]), ("hooks", &outcome["hooks"]), ("askRule", &ask_rule)]
        {
            if !call[field].is_null() && call[field] != *ours {
                found.push(format!(
                    "{name} {}: {field} was {}, not {ours}",
                    call["input"], call[field]
                ));
            }
        }
    }
    found
}
