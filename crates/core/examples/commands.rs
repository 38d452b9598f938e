//! Times the judging of ordinary commands against 600 rules, and prints commands a second.
//!
//! `cargo run --release -p rulescope-core --example commands`

use rulescope_core::scenario::{Call, Layer, List};
use rulescope_core::{Scenario, verdicts::Judge};
use std::hint::black_box;
use std::time::{Duration, Instant};

const PROGRAMS: &str = "git npm cargo docker gh kubectl go make python3 pnpm \
    terraform aws yarn uv pip helm dotnet bundle mvn gradle";
const SUBCOMMANDS: &str = "add apply build check clean commit config create delete deploy describe \
    diff exec fetch format get init install lint list login logs publish pull push remove run test update";
const COMMANDS: [&str; 12] = [
    "git status",
    "ls -la src",
    "npm run build",
    "cargo test -p core -- --nocapture",
    "cd web && npm test 2>&1 | tail -20",
    "git add -A && git commit -m \"Fix the parser\"",
    "grep -rn \"fn main\" src --include=*.rs | head",
    "cat package.json",
    "docker compose up -d",
    "CI=true timeout 60 pnpm test",
    "python3 -c \"import sys; print(sys.version)\"",
    "git push --force origin main",
];

fn main() {
    let mut scenario = Scenario::default();
    for program in PROGRAMS.split_whitespace() {
        for (index, subcommand) in SUBCOMMANDS.split_whitespace().enumerate() {
            let (list, ending) = match index % 8 {
                0 => (List::Deny, " *"),
                1 => (List::Ask, ":*"),
                2 => (List::Allow, ""),
                _ => (List::Allow, " *"),
            };
            let rule = format!("Bash({program} {subcommand}{ending})");
            scenario.rules.list_mut(Layer::Project, list).push(rule);
        }
        let rule = format!("Bash({program} * --force*)");
        scenario.rules.list_mut(Layer::Project, List::Deny).push(rule);
    }
    let (judge, calls) = (Judge::new(&scenario), COMMANDS.map(|it| Call::of("Bash", it)));
    let round = || {
        let start = Instant::now();
        for call in calls.iter().cycle().take(100 * calls.len()) {
            black_box(judge.builtin_call(call.into()));
        }
        start.elapsed()
    };
    let mut rounds: Vec<Duration> = (0..101).map(|_| round()).collect();
    rounds.sort();
    let median = rounds.get(rounds.len() / 2).copied().unwrap_or_default();
    println!("{:.0}", (100 * calls.len()) as f64 / median.as_secs_f64());
}
