use crate::scenario;
use rulescope_analysis::replay::{History, PastCall, replay};
use rulescope_core::scenario::Call;
use serde_json::json;

#[test]
fn no_proposal_opens_a_way_round_an_ask_rule() {
    let calls = [
        ("Bash", "git commit -m a"),
        ("Bash", "git commit -m b"),
        ("Edit", "/home/me/project/src/ui/a.ts"),
        ("Read", "/home/me/notes/plan.md"),
    ];
    let calls = calls.map(|(tool, text)| PastCall {
        call: Call::of(tool, text),
        count: 2,
        ..PastCall::default()
    });
    let history = History { calls: calls.into(), ..History::default() };
    let (commit, edit, read) = ("Bash(git commit -m *)", "Edit(./src/ui/**)", "Read(~/notes/**)");
    for (ask, expected) in [
        ("Edit(/docs/**)", &[commit, edit, read][..]),
        ("Bash(git push * --force)", &[commit, edit, read]),
        ("Bash(git * --amend)", &[edit, read]),
        ("Edit(src/ui/generated/**)", &[commit, read]),
        ("Edit(/src/*/keys.ts)", &[commit, read]),
        ("Edit(.env)", &[commit, read]),
        ("Read(~/notes/diary.md)", &[commit, edit]),
    ] {
        let scenario = scenario(&json!({"servers": [], "rules": {"project": {"ask": [ask]}}}));
        let proposals = replay(&scenario, &history).proposals;
        assert_eq!(Vec::from_iter(proposals.iter().map(|it| &it.rule)), expected, "{ask}");
    }
}
