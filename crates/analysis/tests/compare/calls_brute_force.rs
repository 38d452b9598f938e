//! "Nothing gains" against many commands, paths and URLs, on random edits to their rules.

use crate::scenario;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use rulescope_analysis::compare::{GainKind, Opens, compare};
use rulescope_core::Scenario;
use rulescope_core::calls::Ground;
use rulescope_core::scenario::{Call, List, Verdict};
use rulescope_core::verdicts::Judge;
use serde_json::{Value, json};

const COMMAND_RULES: &str = "Bash;Bash(t);Bash(t *);Bash(t:*);Bash(t*);Bash(t a);Bash(t a *);\
    Bash(t a:*);Bash(t a*);Bash(t * b);Bash(* b);Bash(*a*);Bash(t  a);Bash(t a b);Bash(t $X);\
    Bash(t a && u);Bash(t a && *);Bash(t * | u);Bash(t a | u);Bash(u);Bash(u *);Bash(sudo *);\
    Bash(xargs *);Bash(timeout 5 t a);Bash(X=1 t *);Bash(ls);Bash(ls *);Bash(cat *);Bash(cat a/b);\
    Bash(cat /srv/a);Bash(find *);Bash(find . -delete);Bash(git status);Bash(git *);Bash(t > b);\
    Bash(t a :*);Bash(u && cat /srv/a);Bash(t a 2>&1);Bash(timeout:*);Bash(timeout *);Bash(run_in_background:true);Read(a/**);Edit(b)";
const PATH_RULES: &str = "Read;Edit;Write;Bash;Bash(cat *);Grep;Read(a);Read(./a);Read(/a);Read(a/);\
    Read(a/*);Read(a/**);Read(**/a/**);Read(a/b);Read(b);Read(*);Read(**);Read(*.e);Read(b*);Read(!b);\
    Read(!a);Read(!*.e);Read(//srv/**);Read(//srv/a);Read(//**);Read(//**/b);Read(~/**);Read(A);\
    Edit(a);Edit(a/**);Edit(/a/**);Edit(b);Edit(**);Edit(!b);Edit(//srv/**);Edit(*.e);Write(a/**)";
const OTHER_RULES: &str = "*;WebFetch;WebFetch(domain:a.example);WebFetch(domain:A.example);\
    WebFetch(domain:*.a.example);WebFetch(domain:*);WebFetch(domain:b.a.example);WebFetch(domain:a.*);\
    WebFetch(a.example);Web*;WebSearch;Agent;Task;Agent(a);Task(a);Agent(b);Agent(model:x);Skill;\
    Skill(a);Skill(a *);Skill(a:*);Skill(b);TodoWrite;Glob;CronCreate";

const COMMANDS: &str = "t;t a;t  a;t b;t ab;t a b;t c b;ta;u;u b;t $X;t > b;t a && u;t a && u b;t a | u;\
    t a :;u && cat /srv/a;t a 2>&1 | u;ls;ls $X;ls /srv;cat a/b;cat /srv/a;find . -delete;find .;git status;git push";
const AROUND: &str =
    "@;sudo @;xargs @;timeout 5 @;X=1 @;CI=true @;(@);@ && u;cd a && @;@ > b;echo $(@)";
const PATHS: &str = "a b A b.e c a/b a/c a/a/b a/b.e a/b/c c/a c/a/b c/b b/a /srv/a /srv/b /srv/a/b \
    /home/me/b /home/me/.claude/a/b /tmp/b";

fn calls(rules: &str) -> Vec<Call> {
    let bash = |command: String| Call::of("Bash", &command);
    let with = |mut call: Call, key: &str, value: Value| {
        call.input.extend([(key.to_owned(), value)]);
        call
    };
    if rules == COMMAND_RULES {
        let all =
            COMMANDS.split(';').flat_map(|it| AROUND.split(';').map(move |to| to.replace('@', it)));
        let parameters = [("timeout", json!(5)), ("run_in_background", json!(true))];
        all.map(bash).chain(parameters.map(|(key, it)| with(bash("t".into()), key, it))).collect()
    } else if rules == PATH_RULES {
        let on = |path: &str| {
            let tools = ["Read", "Edit", "Write", "NotebookEdit"].map(|it| Call::of(it, path));
            tools
                .into_iter()
                .chain(["cat", "echo x >", "touch"].map(|it| bash(format!("{it} {path}"))))
        };
        PATHS.split(' ').flat_map(|path| on(path).collect::<Vec<_>>()).collect()
    } else {
        let hosts = ["a.example", "b.a.example", "c.b.a.example", "a.test", "docs.python.org"];
        let urls = hosts.map(|host| Call::of("WebFetch", &format!("https://{host}/")));
        let tools = ["Agent", "Skill", "WebSearch", "CronCreate", "Read"];
        let named =
            tools.into_iter().flat_map(|tool| ["a", "b", "a:b", "c"].map(|it| Call::of(tool, it)));
        urls.into_iter()
            .chain(named)
            .chain([with(Call::of("Agent", "c"), "model", json!("x"))])
            .collect()
    }
}

type Placed = (&'static str, &'static str, &'static str);

fn placed(rules: &'static str) -> impl Strategy<Value = Placed> {
    let layers = select(&["project", "project", "project", "user", "cli", "skill"][..]);
    let lists = select(&["allow", "allow", "deny", "deny", "ask"][..]);
    (layers, lists, select(rules.split(';').collect::<Vec<_>>()))
}

fn circumstances() -> impl Strategy<Value = Value> {
    let hook = |event, decision| json!({"hooks": [{"event": event, "decision": decision}]});
    let modes = ["acceptEdits", "plan", "dontAsk", "auto", "bypassPermissions"];
    let others = [
        json!({"additionalDirectories": ["/srv"]}),
        json!({"sandbox": true}),
        json!({"version": "2.1.240"}),
        json!({"denyInsteadOfPrompting": true}),
        hook("PreToolUse", "allow"),
        hook("PreToolUse", "ask"),
        hook("PermissionRequest", "allow"),
        json!({"hooks": [{"if": "Bash(t *)", "decision": "deny"}]}),
        json!({"mode": "auto", "hooks": hook("PermissionRequest", "allow")["hooks"]}),
    ];
    let all = modes.map(|mode| json!({"mode": mode})).into_iter().chain(others);
    prop_oneof![Just(json!({})), select(all.collect::<Vec<_>>())]
}

fn side(circumstances: &Value, rules: &[Placed]) -> Scenario {
    let mut short = circumstances.clone();
    // So that what MCP tools gain cannot stand in for a missed call.
    short["rules"] = json!({"managed": {"deny": ["mcp__*"]}});
    short["subagents"] = json!([{"name": "/k", "kind": "skill"}]);
    for (layer, list, text) in rules {
        let texts = match (*layer, *list) {
            ("skill", "allow") => &mut short["subagents"][0]["allowedTools"],
            ("skill", _) => &mut short["subagents"][0]["disallowedTools"],
            ("cli", "ask") => &mut short["rules"]["local"][list],
            _ => &mut short["rules"][layer][list],
        };
        *texts = texts.as_array().into_iter().flatten().cloned().chain([json!(text)]).collect();
    }
    scenario(&short)
}

/// Some rules, and the same after an edit or two.
fn pair() -> impl Strategy<Value = (&'static str, Scenario, Scenario)> {
    let kinds = select(&[COMMAND_RULES, COMMAND_RULES, PATH_RULES, PATH_RULES, OTHER_RULES][..]);
    kinds.prop_flat_map(|kind| {
        let rules = prop::collection::vec(placed(kind), 1..7);
        let edits = prop::collection::vec((0..8_usize, any::<Index>(), placed(kind)), 1..3);
        (rules, edits, circumstances(), circumstances()).prop_map(
            move |(old, edits, was, other)| {
                let (mut new, mut is) = (old.clone(), &was);
                for (edit, at, rule) in edits {
                    let at = at.index(new.len());
                    match edit {
                        0 => new[at].0 = rule.0,
                        1 => new[at].1 = rule.1,
                        2 if new.len() > 1 => _ = new.remove(at),
                        3 | 4 => new.insert(at + edit % 2, rule),
                        5 => is = &other,
                        _ => new[at].2 = rule.2,
                    }
                }
                (kind, side(&was, &old), side(is, &new))
            },
        )
    })
}

fn verdict(judge: &Judge<'_>, call: &Call) -> (Verdict, Ground) {
    let called = judge.builtin_call(call.into()).unwrap();
    (called.outcome.verdict, called.ground)
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_call_that_gains_is_missed((kind, mut before, mut after) in pair()) {
        let comparison = compare(&before, &after);
        for run_as in [None, Some("/k".to_owned())] {
            (before.run_as, after.run_as) = (run_as.clone(), run_as.clone());
            let sides = format!("{} → {}", before.to_json(), after.to_json());
            let (old, new) = (Judge::new(&before), Judge::new(&after));
            for gain in comparison.call_gains().filter(|it| it.within == run_as) {
                let verdicts = (verdict(&old, &gain.call).0, verdict(&new, &gain.call).0);
                prop_assert_eq!(verdicts, (gain.before, gain.after), "{}", sides);
            }
            if comparison.kinds.contains(&GainKind::Lifted) || !comparison.doubts.is_empty() {
                break;
            }
            let has_skill = [&before, &after].iter().any(|it| it.rule_entries().any(|it| it.0.skill.is_some()));
            for call in calls(kind).into_iter().filter(|_| run_as.is_none() || has_skill) {
                let ((was, ground), (is, _)) = (verdict(&old, &call), verdict(&new, &call));
                let is_lifted = matches!(ground, Ground::Rule(List::Deny | List::Ask));
                let must_hold = is_lifted || comparison.opens() == Opens::Nothing;
                prop_assert!(!must_hold || is.access() <= was.access(), "{:?} in {}", call, sides);
            }
        }
    }
}
