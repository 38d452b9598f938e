//! A masked scenario holds none of the user's folders, and no wrong verdict on a call.

use crate::{mask, scenario, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rulescope_analysis::mask::Mask;
use rulescope_analysis::snippets::settings_snippet;
use rulescope_core::scenario::{Call, Folders};
use rulescope_core::verdicts::{Judge, Unknown};
use rulescope_core::{Scenario, message, words::Words};
use serde_json::json;

const FOLDERS: &[[&str; 2]] = &[
    ["/home/me", "/home/me/project"],
    ["/home/alice", "/home/alice/shop"],
    ["/Users/alice", "/Users/alice/src/apple"],
    ["/home/alice", "/srv/shop"],
    ["/home/alice", "/home/alice/SRC"],
    ["/home/alice", "/home/alice/.claude/shop"],
    ["/home/alice", "/home/alice"],
];
/// `H` is the home folder, and `P` the project.
const PATTERNS: &[&str] = &[
    "**",
    ".env",
    "src/**",
    "/src/**",
    "shop/**",
    "//**",
    "//home/**",
    "//Users/**",
    "//home/me/**",
    "/H/**",
    "/P/src/**",
    "/P*/**",
    "~/**",
    "~/src/**",
    "~/shop/**",
    "~/project/**",
    "~/src/app*/**",
    "//**/src/**",
];
const PATHS: &[&str] = &[
    ".env",
    "src/main.rs",
    "shop/.env",
    "P/.env",
    "P/src/main.rs",
    "H/.ssh/id_rsa",
    "Px/.env",
    "~/src/.env",
    "~/shop/.env",
    "~/project/.env",
    "../shop/.env",
    "../project/.env",
    "/home/me/project/.env",
    "/srv/data/.env",
    "/srv/till/.env",
];

fn any_scenario() -> impl Strategy<Value = Scenario> {
    let kinds = select(&["Read(@)", "Edit(@)", "Bash(cat @)", "Bash(touch *)"][..]);
    let rule = (
        kinds,
        select(PATTERNS),
        select(&["allow", "ask", "deny"][..]),
        select(&["user", "project"][..]),
    );
    let more = select(&["/srv/data", "/srv/till", "H", "../shop", "~/src"][..]);
    (select(FOLDERS), vec(rule, 0..4), vec(more, 0..2), any::<bool>()).prop_map(
        |([home, project], rules, more, accepts)| {
            let placed = |text: &str| text.replace('P', project).replace('H', home);
            let calls = PATHS.iter().map(|path| placed(path)).flat_map(|path| {
                let [read, write] =
                    ["cat", "touch"].map(|it| Call::of("Bash", &format!("{it} {path}")));
                [Call::of("Read", &path), Call::of("Edit", &path), read, write]
            });
            let mut value = json!({
                "servers": [], "folders": {"home": home, "project": project},
                "additionalDirectories": Vec::from_iter(more.into_iter().map(placed)),
                "mode": if accepts { "acceptEdits" } else { "default" },
            });
            for (kind, pattern, list, layer) in rules {
                value["rules"][layer][list] = json!([kind.replace('@', &placed(pattern))]);
            }
            Scenario { calls: calls.collect(), ..scenario(&value) }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_masked_call_has_the_full_verdict_or_depends_on_masked(mut full in any_scenario(), from in 0..60_usize, ticked in 0..6_usize) {
        full.calls = full.calls.split_off(from).into_iter().take(6).collect();
        let ticked = full.rules.entries().nth(ticked).map(|(_, text)| text.to_owned());
        let masked = Mask::new(&full, &ticked.clone().into_iter().collect()).scenario(&full);
        prop_assert!(ticked.is_some() || !["alice", "shop", "till"].iter().any(|it| masked.to_json().contains(it)));
        let (before, after) = (Judge::new(&full), Judge::new(&masked));
        for (old, new) in full.calls.iter().zip(&masked.calls) {
            let was = before.builtin_call(old.into()).unwrap().outcome;
            let is = after.builtin_call(new.into()).unwrap().outcome;
            prop_assert!(
                was.verdict == is.verdict || is.depends_on.contains(Unknown::Masked),
                "{:?} is {:?} in {} and {:?} in {}", old.text(), was.verdict, full.to_json(), is.verdict, masked.to_json()
            );
        }
    }
}

#[test]
fn real_folders_get_stand_ins_that_keep_verdicts_sure() {
    let full = scenario(&json!({
        "servers": [], "folders": {"home": "/home/alice", "project": "/home/alice/shop"},
        "rules": {"user": {"deny": ["Read(//home/alice/shop/.env)"]}},
        "calls": [Call::of("Read", "/home/alice/shop/.env")],
    }));
    let (mask, masked) = (mask(&full), mask(&full).scenario(&full));
    assert_eq!(masked.folders, Folders::default());
    assert_eq!(masked.rules.user.deny, ["Read(//home/me/project/.env)"]);
    let outcome = Judge::new(&masked).builtin_call((&masked.calls[0]).into()).unwrap().outcome;
    assert_eq!((outcome.verdict.as_str(), outcome.depends_on.is_empty()), ("deny", true));
    let said = mask.message(&message!("scope.example", matches = "/home/alice/.ssh/config"));
    assert_eq!(Words::english().text(&said), "It matches `/home/me/.ssh/config`.");
    // Neither the real rule nor one for a folder that does not exist is handed on.
    assert!(!settings_snippet(&full, None, &mask).text.contains("Read"));
}

#[test]
fn everyday_calls_stay_whole() {
    let commands = [
        "cd web && npm test 2>&1 | tail -20",
        "git -C . push origin main",
        "git log --oneline -5; git diff --stat HEAD",
        "find . -name '*.ts' -type f 2>/dev/null",
        "cargo clippy --workspace > /tmp/out.txt",
        "cat /home/me/project/src/index.ts",
    ];
    let full =
        Scenario { calls: commands.map(|it| Call::of("Bash", it)).to_vec(), ..Scenario::default() };
    assert_eq!(Vec::from_iter(mask(&full).hidden()), []);
}
