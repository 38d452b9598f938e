//! What findings claim about rules on built-in tools, held against the evaluator on a fixed set of
//! calls.

use crate::cases::suggested;
use crate::{findings, fixed, scenario, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use rulescope_analysis::findings::{Code, Finding};
use rulescope_analysis::fixes::{Safety, fixes};
use rulescope_core::Scenario;
use rulescope_core::programs::code_runners;
use rulescope_core::scenario::{Call, Edit, Item, Place, Verdict};
use rulescope_core::verdicts::{Judge, Outcome};
use rulescope_core::version::Version;
use rulescope_core::words::Arg;
use serde_json::json;
use std::cell::RefCell;
use std::collections::BTreeSet;

const RULES: &str = "Bash;Read;Edit;WebFetch;bash(git *);Bash(git *);Bash(git:*);Bash(git);\
    Bash(git push *);Bash(git push*);Bash(git push);Bash(git push --force *);Bash(git push -f:*);\
    Bash(git * main);Bash(git :*);Bash(git * main:*);Bash(git push.*);Bash(command:git *);\
    Bash(rm *);Bash(rm -rf *);Bash(python3 *);Bash(eval *);Bash(git * && rm *);\
    Bash(TOKEN=made-up-0000 rm *);Read(.env);Read(.env*);Read(!.env.local);Read(src/**);\
    Read(/src/**);Read(//etc/**);Read(/etc/**);Read(~/**);Read($HOME/**);Read(*.{ts,rs});\
    Edit(src/**);Edit(src/*.ts);Edit(**);Edit(.git/**);Write(src/**);Edit(../x);\
    WebFetch(domain:a.example);WebFetch(domain:*.a.example);WebFetch(domain:w.a.example);\
    WebFetch(https://a.example/*)";
const COMMANDS: &str = "git;git push;git push origin main;git push -f;git push --force;git pull;\
    git -C . push;rm a;rm -rf a;rm -fr a;python3 -c x;eval x;git pull && rm a;cat .env";
const PATHS: &str = ".env .env.local src/a.ts sub/src/a.rs .git/config ../x /etc/hosts etc/hosts";

fn calls() -> Vec<Call> {
    let paths =
        PATHS.split(' ').map(|it| Scenario::default().folders.resolve("/home/me/project", it));
    let files = paths.flat_map(|path| ["Read", "Edit", "Write"].map(|tool| Call::of(tool, &path)));
    let urls = ["https://a.example/x", "https://w.a.example/"].map(|it| Call::of("WebFetch", it));
    COMMANDS.split(';').map(|it| Call::of("Bash", it)).chain(files).chain(urls).collect()
}

fn any_scenario() -> impl Strategy<Value = Scenario> {
    let list = |most| vec(select(Vec::from_iter(RULES.split(';'))), 0..most);
    let lists = || {
        (list(4), list(2), list(3))
            .prop_map(|(allow, ask, deny)| json!({"allow": allow, "ask": ask, "deny": deny}))
    };
    let saved = (select(calls()), select(Verdict::ALL));
    (lists(), lists(), saved).prop_map(|(user, project, (call, expect))| {
        let calls = [Call { expect: Some(expect), ..call }];
        scenario(
            json!({"servers": [], "rules": {"user": user, "project": project}, "calls": calls}),
        )
    })
}

fn outcomes(scenario: &Scenario, calls: &[Call]) -> Vec<Outcome> {
    let judge = Judge::new(scenario);
    calls.iter().map(|call| judge.builtin_call(call.into()).unwrap().outcome).collect()
}

fn verdicts(scenario: &Scenario, calls: &[Call]) -> Vec<Verdict> {
    outcomes(scenario, calls).iter().map(|it| it.verdict).collect()
}

/// With no rule but `text`, in the list of `item`.
fn alone(item: Item, text: &str) -> Scenario {
    Scenario::default().edited(&[Edit::InsertText(item, text.to_owned())]).unwrap()
}

fn matched(item: Item, text: &str) -> Vec<Call> {
    let outcomes = outcomes(&alone(item, text), &calls());
    calls().into_iter().zip(outcomes).filter(|it| it.1.rule.is_some()).map(|it| it.0).collect()
}

fn is_true(scenario: &Scenario, finding: &Finding) -> bool {
    let Place::Item(item) = finding.at else {
        let outcome = &outcomes(scenario, &scenario.calls)[0];
        let in_oldest = Scenario { version: Some(Version::OLDEST), ..scenario.clone() };
        return match finding.code {
            Code::ExpectationFailed => {
                Some(outcome.verdict) != scenario.calls[0].expect || !outcome.depends_on.is_empty()
            }
            Code::ChangesWithVersion => verdicts(&in_oldest, &scenario.calls) != [outcome.verdict],
            _ => false,
        };
    };
    let text = scenario.text(item).unwrap();
    let without = scenario.edited(&[Edit::RemoveText(item)]).unwrap();
    let is_idle = |calls: &[Call]| verdicts(scenario, calls) == verdicts(&without, calls);
    match finding.code {
        Code::RuleMatchesNothing => matched(item, text).is_empty() && is_idle(&calls()),
        // The twin of a misanchored rule does not guard what that one does by accident.
        Code::RuleRedundant if finding.related.is_empty() && text.contains("(/") => {
            let meant = text.replace("(/", "(//");
            is_idle(&matched(item, &meant))
        }
        Code::RuleRedundant => is_idle(&calls()),
        Code::RuleShadowed => {
            is_idle(&Vec::from_iter(calls().into_iter().filter(|it| text.starts_with(&it.name))))
        }
        Code::PathMisanchored => {
            let written = matched(item, text);
            matched(item, &suggested(finding)[0]).iter().any(|call| !written.contains(call))
        }
        Code::DenyBypassed => {
            let Some(Arg::Text(command)) = finding.message.arg("command") else { return false };
            let outcome = &outcomes(scenario, &[Call::of("Bash", command)])[0];
            let program = command.split(' ').next().unwrap();
            outcome.verdict == Verdict::Allow
                && outcome.depends_on.is_empty()
                && text.contains(program)
        }
        Code::AllowOverridden => {
            let is_its_own = |call: &Call| {
                call.text().is_some_and(|it| it.contains(".git/") || it.starts_with("eval"))
            };
            let own = Vec::from_iter(
                calls().into_iter().filter(is_its_own).filter(|it| text.starts_with(&it.name)),
            );
            (text.contains(".git") || text.contains("eval"))
                && !verdicts(scenario, &own).contains(&Verdict::Allow)
        }
        Code::AllowRunsAnything => {
            let runners = code_runners().flat_map(|it| [format!("{it} main"), it]);
            let runners = runners.map(|it| Call::of("Bash", &it));
            verdicts(&alone(item, text), &Vec::from_iter(runners)).contains(&Verdict::Allow)
        }
        Code::SecretInRule => text.contains("made-up"),
        _ => false,
    }
}

#[test]
fn findings_on_builtin_rules_are_true() {
    let seen = RefCell::new(BTreeSet::new());
    let result = TestRunner::new(seeded(250)).run(&any_scenario(), |scenario| {
        for finding in findings(&scenario) {
            let (code, at) = (finding.code, &finding.at);
            prop_assert!(is_true(&scenario, &finding), "{code} at {at} in {}", scenario.to_json());
            seen.borrow_mut().insert(code);
        }
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
    assert!(seen.borrow().len() >= 9, "each code must come up: {seen:?}");
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn safe_fixes_of_builtin_rules_open_nothing(before in any_scenario()) {
        let offered = findings(&before).into_iter().flat_map(|finding| fixes(&before, &finding));
        let safe = offered.filter(|fix| fix.safety == Safety::Safe).map(|fix| before.edited(&fix.edits).unwrap());
        let old = verdicts(&before, &calls());
        for after in safe.chain([fixed(&before, false)]) {
            let gains = old.iter().zip(verdicts(&after, &calls())).any(|(old, new)| new.access() > old.access());
            prop_assert!(!gains, "{} from {}", after.to_json(), before.to_json());
        }
    }
}
