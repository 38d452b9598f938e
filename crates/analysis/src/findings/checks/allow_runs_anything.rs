use crate::findings::context::CheckContext;
use crate::findings::{Code, Explanation, Severity, without_repeats};
use rulescope_core::message;
use rulescope_core::programs::runs_any_code;
use rulescope_core::scenario::List;
use rulescope_core::specifiers::{CommandForm, Specifier};
use rulescope_core::words::Arg;

pub const EXPLANATION: Explanation = Explanation {
    summary: "Allow rules let any code run with no prompt.",
    details: "`Bash`, `Bash(python3 *)` and `Bash(npx *)` approve a program that runs whatever it is \
        given. Deny and ask rules see only that program's command line, so its code gets past them \
        all. You may well want that, so a set-up gets one note, which lists the rules.\n\n\
        Allow the commands that you need, such as `Bash(python3 -m pytest *)`, or switch on the \
        sandbox, which binds what a program does. No fix chooses for you.",
    example: r#"{"servers": [], "rules": {"project": {"allow": ["Bash(python3 *)"], "deny": ["Read(.env)"]}}}"#,
};

pub fn check(context: &mut CheckContext<'_>) {
    let (mut ids, mut texts) = (Vec::new(), Vec::new());
    let mut has_accepted = false;
    for (id, rule) in context.unsettled(List::Allow) {
        let runs_anything = match context.specifier(id) {
            Some(Specifier::Command(it)) if it.form() == CommandForm::Exact => false,
            Some(Specifier::Command(it)) => {
                it.head().is_empty() || runs_any_code(it.head().trim_end()) == Some(true)
            }
            _ => rule.matches_builtin("Bash"),
        };
        if runs_anything && context.acceptances.has_rule(Code::AllowRunsAnything, rule.text) {
            has_accepted = true;
        } else if runs_anything {
            ids.push(id);
            texts.push(rule.text.to_owned());
        }
    }
    let Some((first, others)) = ids.split_first() else {
        context.accepted += usize::from(has_accepted);
        return;
    };
    let texts = without_repeats(texts);
    let message = message!("finding.runs-anything", count = texts.len(), rules = Arg::names(&texts));
    let finding = context
        .on_rule(Code::AllowRunsAnything, Severity::Note, *first, message)
        .with_remedy(message!("remedy.runs-anything"))
        .related_to(others.iter().map(|id| context.rule_place(*id)));
    context.report(finding);
}
