//! Rules tried on their own, away from all else that could decide a call.

use rulescope_core::scenario::{Call, RulePlace, Scenario};
use rulescope_core::verdicts::Judge;

/// The position of the first of these rules that matches the call, or one of its `parts`. Each is
/// read as it would be in its place, but is in force.
pub fn first_to_match(
    scenario: &Scenario,
    rules: &[(RulePlace, &str)],
    call: &Call,
    parts: &[usize],
) -> Option<usize> {
    let mut alone = Scenario {
        version: scenario.version,
        folders: scenario.folders.clone(),
        builtin_tools: Some(vec![call.name.clone()]),
        ..Scenario::default()
    };
    let mut places = Vec::new();
    for (place, text) in rules {
        let list = alone.rules.list_mut(place.layer, place.list);
        places.push(RulePlace::new(place.list, place.layer, list.len()));
        list.push((*text).to_owned());
    }
    let judge = Judge::new(&alone);
    let judged = judge.builtin_call(call.into())?;
    let of_part = parts.iter().find_map(|index| judged.parts.get(*index)?.rule);
    let id = if parts.is_empty() { judged.outcome.rule } else { of_part };
    let place = judge.rules.get(id?)?.place;
    places.iter().position(|it| *it == place)
}
