//! A report for a pull request or a wiki. Users' text stays text in it.

use crate::findings::{Finding, Review, Severity};
use crate::lookup::{as_outcome, call_form, rows_called, why_call, why_part};
use crate::mask::Mask;
use crate::report::{Summary, accepted, first_rule, notices};
use rulescope_core::calls::Subject;
use rulescope_core::message;
use rulescope_core::naming::ANY_TOOL;
use rulescope_core::scenario::{Call, Place};
use rulescope_core::verdicts::trace::{rule_label, unknown, verdict_label, who_answers};
use rulescope_core::verdicts::{Decider, Evaluation, Outcome, Row};
use rulescope_core::words::{Message, Words, visible};

/// Takes the full scenario's evaluation and findings, and masks what it quotes from them.
/// `locate` gives the file and line of a place.
pub fn markdown(
    evaluation: &Evaluation<'_>,
    review: &Review,
    locate: &dyn Fn(&Place) -> Option<String>,
    mask: &Mask,
    words: &Words,
) -> String {
    let say = |message: &Message| sentence(&mask.message(message), words);
    let (scenario, summary) = (evaluation.scenario, Summary::of(evaluation));
    let title = scenario.title.as_deref().map_or_else(|| say(&message!("export.title")), escaped);
    let counts = summary.parts().into_iter().map(|(_, part)| part);
    let counts: Vec<String> = [summary.total()]
        .into_iter()
        .chain(counts)
        .chain([summary.rules()])
        .map(|it| say(&it))
        .collect();
    let judged = message!(
        "export.judged",
        version = evaluation.judge.version,
        mode = evaluation.judge.mode.as_str()
    );
    let mut blocks = vec![format!("# {title}"), say(&judged), counts.join(" · ")];
    blocks.extend(scenario.viewed().map(|it| {
        say(&match it.is_skill() {
            true => message!("export.with-skill", name = &it.name),
            false => message!("export.run-as", name = &it.name),
        })
    }));
    let notices = notices(evaluation).into_iter().chain(accepted(review.accepted));
    blocks.extend(notices.map(|notice| format!("> {}", say(&notice))));

    let mut section = |heading: Message, lines: Vec<String>| {
        if !lines.is_empty() {
            blocks.extend([format!("## {}", say(&heading)), lines.join("\n")]);
        }
    };
    let findings = review.findings.iter();
    let findings = findings.map(|it| finding_line(&mask.finding(it), locate(&it.at), words));
    section(message!("export.findings"), findings.collect());
    let collisions = evaluation.collisions.iter().enumerate();
    let collisions = collisions.map(|(index, it)| {
        format!("- {}: {}", code(&it.name), say(&who_answers(evaluation, index)))
    });
    section(message!("export.collisions"), collisions.collect());
    let rows = evaluation
        .tools
        .iter()
        .map(|row| (row, false))
        .chain(evaluation.assumed.iter().map(|row| (row, false)));
    let rows = rows.chain(evaluation.others.iter().map(|row| (row, true)));
    let tools = rows.map(|(row, is_other)| cells(evaluation, row, is_other, mask, words));
    section(message!("export.tools"), table(message!("export.name"), tools.collect(), words));
    let calls = scenario.calls.iter().flat_map(|call| call_cells(evaluation, call, mask, words));
    section(message!("export.calls"), table(message!("export.call"), calls.collect(), words));
    blocks.join("\n\n") + "\n"
}

fn finding_line(finding: &Finding, place: Option<String>, words: &Words) -> String {
    let severity = match finding.severity {
        Severity::Error => message!("export.error"),
        Severity::Warning => message!("export.warning"),
        Severity::Note => message!("export.note"),
    };
    let said: Vec<String> = [&finding.message]
        .into_iter()
        .chain(&finding.remedy)
        .map(|it| sentence(it, words))
        .collect();
    let place = place.map_or(String::new(), |it| format!(" ({})", code(&it)));
    format!(
        "- **{}** {}{place}: {}",
        sentence(&severity, words),
        code(finding.code.as_str()),
        said.join(" ")
    )
}

fn cells(
    evaluation: &Evaluation<'_>,
    row: &Row<'_>,
    is_other: bool,
    mask: &Mask,
    words: &Words,
) -> [String; 4] {
    let Row { tool, outcome, .. } = row;
    let is_guessed = tool.server.is_none() || (tool.is_inferred() && tool.raw != ANY_TOOL);
    let kind = if is_other {
        Some(message!("export.other"))
    } else {
        is_guessed.then(|| message!("export.guessed"))
    };
    judged_cells(evaluation, code(tool.shown()), outcome, kind, mask, words)
}

/// A row for each tool that could answer the call, and one for each part of a chain of commands.
fn call_cells(
    evaluation: &Evaluation<'_>,
    call: &Call,
    mask: &Mask,
    words: &Words,
) -> Vec<[String; 4]> {
    let cells = |name: String, outcome: &Outcome, note| {
        judged_cells(evaluation, name, outcome, note, mask, words)
    };
    let name = code(&call_form(&mask.call(call)));
    let Some(judged) = evaluation.judge.builtin_call(call.into()) else {
        let rows = rows_called(evaluation, call);
        return rows.iter().map(|row| cells(name.clone(), &row.outcome, None)).collect();
    };
    let command = Subject::from(call).text().unwrap_or_default();
    let is_chain = judged.parts.len() > 1;
    // The other columns say all that there is to say about a rule.
    let note = |decider, why: Message| {
        (!matches!(decider, Decider::Rule | Decider::NoRule)).then(|| mask.message(&why))
    };
    let parts = judged.parts.iter().filter(|_| is_chain).map(|part| {
        let outcome = as_outcome(part);
        cells(
            format!("↳ {}", code(&mask.part(command, &part.text))),
            &outcome,
            note(part.decider, why_part(evaluation, part)),
        )
    });
    let whole = Outcome { rule: first_rule(evaluation, &judged), ..judged.outcome.clone() };
    [cells(name, &whole, note(judged.outcome.decider, why_call(evaluation, &judged)))]
        .into_iter()
        .chain(parts)
        .collect()
}

fn judged_cells(
    evaluation: &Evaluation<'_>,
    name: String,
    outcome: &Outcome,
    note: Option<Message>,
    mask: &Mask,
    words: &Words,
) -> [String; 4] {
    let rule = outcome.rule.and_then(|id| evaluation.judge.rules.get(id));
    let rule = rule.map(|rule| {
        format!("{} ({})", code(&mask.rule(rule.text)), sentence(&rule_label(rule), words))
    });
    let notes = note.into_iter().chain(outcome.depends_on.iter().map(unknown));
    let notes: Vec<String> = notes.map(|note| sentence(&note, words)).collect();
    let verdict = sentence(&verdict_label(outcome.verdict, outcome.offered), words);
    [name, verdict, rule.unwrap_or_default(), notes.join(" ")]
}

/// No lines where there are no rows.
fn table(first: Message, rows: Vec<[String; 4]>, words: &Words) -> Vec<String> {
    let headings =
        [first, message!("export.verdict"), message!("export.rule"), message!("export.note")];
    let head = [headings.map(|it| sentence(&it, words)), ["---"; 4].map(str::to_owned)];
    head.iter().filter(|_| !rows.is_empty()).chain(&rows).map(table_line).collect()
}

/// In a table, a pipe ends a cell even inside code.
fn table_line(cells: &[String; 4]) -> String {
    format!("| {} |", cells.each_ref().map(|cell| cell.replace('|', "\\|")).join(" | "))
}

pub fn sentence(message: &Message, words: &Words) -> String {
    words
        .pieces(message)
        .iter()
        .map(|piece| if piece.code { code(&piece.text) } else { escaped(&piece.text) })
        .collect()
}

pub fn code(text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) =
        ("`".repeat(longest + 1), if longest > 0 || text.is_empty() { " " } else { "" });
    // Some renderers take `\|` for an escaped backslash and the end of a cell.
    [&fence, pad, &visible(text).replace("\\|", "\\\u{2060}|"), pad, &fence].concat()
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in visible(text).chars() {
        escaped.extend("\\`*_[]<>&#~$@".contains(character).then_some('\\'));
        escaped.push(character);
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
