//! Any bytes as a transcript: read whole and in slices, replayed and compared.
#![no_main]

use rulescope_analysis::replay::{called_tools, past_changes, replay};
use rulescope_core::Scenario;
use rulescope_project::transcript::{Reader, recognise};

const SCENARIO: &str = r#"{"servers": [{"name": "tracker"}], "rules": {"local": {
    "allow": ["Bash(git add *)", "Edit(/src/**)"], "deny": ["mcp__tracker__drop(id:7*)"]}}}"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    recognise(bytes);
    let [whole, sliced] = [usize::MAX, 1 + bytes.len() % 7].map(|size| {
        let mut reader = Reader::default();
        reader.start_file("projects/-home-me-project/a.jsonl");
        bytes.chunks(size).for_each(|slice| reader.feed(slice));
        reader.history()
    });
    assert_eq!(whole, sliced);

    let scenario = Scenario::parse(SCENARIO).expect("the scenario is valid");
    let result = replay(&scenario, &whole);
    assert!(result.counts.total() <= whole.total());
    for proposal in result.proposals {
        let after = scenario.edited(&proposal.fix.edits).expect("a proposal can be added");
        assert!(past_changes(&scenario, &after, &whole).gained >= proposal.count);
    }
    called_tools(&scenario, &whole);
    whole.calls.iter().for_each(|past| drop(past.moved_to(&scenario.folders)));
});
