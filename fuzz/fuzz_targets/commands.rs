//! Any text as a command. It gets a verdict, and its parts are in order and lie where they say.
#![no_main]

use rulescope_core::calls::bash::{condition_holds, simple_commands};
use rulescope_core::scenario::{Call, Layer, List};
use rulescope_core::specifiers::CommandPattern;
use rulescope_core::{Scenario, verdicts::Judge};

libfuzzer_sys::fuzz_target!(|command: &str| {
    let mut scenario = Scenario::default();
    scenario.rules.list_mut(Layer::User, List::Allow).push("Bash(a *)".into());
    scenario
        .rules
        .list_mut(Layer::User, List::Deny)
        .extend(["Bash(b * c)".into(), "Read(d)".into()]);
    let judged = Judge::new(&scenario).builtin_call((&Call::of("Bash", command)).into()).unwrap();
    assert!(judged.parts.is_sorted_by_key(|it| it.span.start));
    for part in &judged.parts {
        assert_eq!(command.get(part.span.clone()), Some(part.text.as_str()));
    }
    simple_commands(command);
    let pattern = CommandPattern::parse(command);
    assert_eq!(pattern.covers(&pattern), Some(true));
    assert!(pattern.witness().is_none_or(|it| pattern.matches(&it)));
    assert!(pattern.near_miss().is_none_or(|it| !pattern.matches(&it)));
    condition_holds(&pattern, command);
});
