use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Severity, without_repeats};
use rulescope_core::calls::Ground;
use rulescope_core::message;
use rulescope_core::programs::{code_runners, runs_any_code};
use rulescope_core::rules::Rule;
use rulescope_core::scenario::{Call, List, RuleId};
use rulescope_core::specifiers::{CommandForm, Specifier};
use rulescope_core::words::Arg;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

pub const EXPLANATION: Explanation = Explanation {
    summary: "Allow rules let any code run with no prompt.",
    details: "`Bash`, `Bash(python3 *)` and `Bash(npx *)` approve a program that runs whatever it is \
        given. Deny and ask rules see only that program's command line, so its code gets past them \
        all. So does a rule whose `*` admits a flag that runs code, as in `git -c` or `rg --pre`. You may well want that, so a set-up gets one note, which lists the rules.\n\n\
        Allow the commands that you need, such as `Bash(python3 -m pytest *)`, or switch on the \
        sandbox, which binds what a program does. No fix chooses for you.",
    example: r#"{"servers": [], "rules": {"project": {"allow": ["Bash(python3 *)"], "deny": ["Read(.env)"]}}}"#,
};

/// Commands that run any code, by their first word.
type Samples = FxHashMap<String, Vec<String>>;

struct Runner<'a> {
    id: RuleId,
    text: &'a str,
    /// A command that shows how, where the program is not there to run code.
    example: Option<String>,
}

pub fn check(context: &mut CheckContext<'_>) {
    let samples = OnceCell::new();
    let allows = context.unsettled(List::Allow);
    let mut runners: Vec<_> = allows.filter_map(|it| runner(context, it, &samples)).collect();
    let has_any = !runners.is_empty();
    runners.retain(|it| !context.acceptances.has_rule(Code::AllowRunsAnything, it.text));
    // The plainest come first, since only a few are named.
    let (plain, subtle): (Vec<_>, _) = runners.iter().partition(|it| it.example.is_none());
    let runners = [plain, subtle].concat();
    let Some((first, others)) = runners.split_first() else {
        context.accepted += usize::from(has_any);
        return;
    };
    let texts = without_repeats(runners.iter().map(|it| it.text.to_owned()).collect());
    let mut message =
        message!("finding.runs-anything", count = texts.len(), rules = Arg::names(&texts));
    if let Some(Runner { text, example: Some(example), .. }) =
        runners.iter().take(5).find(|it| it.example.is_some())
    {
        message = message!(
            "finding.for-example",
            first = message,
            rule = *text,
            command = Arg::plain(example)
        );
    }
    let finding = context
        .on_rule(Code::AllowRunsAnything, Severity::Note, first.id, message)
        .with_remedy(message!("remedy.runs-anything"))
        .related_to(others.iter().map(|it| context.rule_place(it.id)));
    context.report(finding);
}

fn runner<'a>(
    context: &CheckContext<'a>,
    (id, rule): (RuleId, &Rule<'a>),
    samples: &OnceCell<Samples>,
) -> Option<Runner<'a>> {
    let plain = Runner { id, text: rule.text, example: None };
    let Some(Specifier::Command(pattern)) = context.specifier(id) else {
        return rule.matches_builtin("Bash").then_some(plain);
    };
    let head = pattern.head().trim_end();
    if head.is_empty() {
        return Some(plain);
    }
    let samples = samples.get_or_init(by_program);
    let (program, rest) = head.split_once(' ').unwrap_or((head, ""));
    let own = samples.get(program).into_iter().flatten();
    let mut matching = own.filter(|it| pattern.matches(it)).peekable();
    if pattern.form() == CommandForm::Exact {
        return None;
    } else if matching.peek().is_none() {
        // As in `uv run python *`, `/bin/sh *` or `gh * list`. Asking the table takes longer.
        let may_run = (pattern.form() == CommandForm::Wildcard && samples.contains_key(program))
            || program.contains(['/', '.'])
            || rest.split(' ').any(|word| samples.contains_key(word));
        return (may_run && runs_any_code(head)?).then_some(plain);
    }
    // Claude Code stops some of them itself, such as `find -exec`.
    let gets_through = |command: &&String| {
        let judged = context.evaluation.judge.builtin_call((&Call::of("Bash", command)).into());
        judged.is_some_and(|it| {
            matches!(it.ground, Ground::Rule(_))
                || (it.ground == Ground::NoRule && !rule.is_in_force())
        })
    };
    let sample = matching.find(gets_through)?;
    let rest = sample.strip_prefix(head).unwrap_or(sample).trim_start();
    let is_plain = matches!(rest, "x" | "-c x" | "-e x" | "-r x");
    Some(Runner { example: (!is_plain).then(|| sample.clone()), ..plain })
}

fn by_program() -> Samples {
    let mut samples = Samples::default();
    for command in code_runners() {
        let program = command.split(' ').next().unwrap_or_default().to_owned();
        samples.entry(program).or_default().push(command);
    }
    samples
}
