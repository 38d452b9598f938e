//! `rulescope explain`.

use crate::args::Sources;
use crate::input::{self, Input};
use crate::terminal::{self, CODE, FAINT, heading, note, paint, paragraphs, plain, say, words};
use crate::{Output, Result};
use rulescope_analysis::findings::Code;
use rulescope_analysis::lookup::{Answer, Found, Lookup, look_up_with};
use rulescope_core::scenario::{self, Call, Place, Verdict};
use rulescope_core::verdicts::trace::{Evidence, trace, verdict_label};
use rulescope_core::{Evaluation, Scenario, json};

/// Of tools that share one name.
const MOST_TRACES: usize = 20;

/// Show how a tool gets its verdict, or what a finding's code means
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rulescope explain mcp__github__get_issue
  rulescope explain 'plugin:kit:db - query (MCP)'
  rulescope explain mcp__db__query --input '{\"table\": \"users\"}'
  rulescope explain rule-matches-nothing")]
pub struct Explain {
    /// A flattened name, the line of a permission prompt, or a finding's code
    pub name: String,
    /// The call's input, as a JSON object
    #[arg(long, value_name = "JSON")]
    pub input: Option<String>,
    #[command(flatten)]
    pub sources: Sources,
}

pub fn run(args: &Explain) -> Result<Output> {
    if let Some(code) = Code::parse(&args.name) {
        return Ok(Output::passing(explained(code)));
    }
    let call = args.input.as_deref().map(|text| json::parse(text).and_then(|it| json::read(&it)));
    let call: Option<scenario::Input> = call.transpose().map_err(|it| format!("--input: {it}"))?;
    let project = input::read(&args.sources.paths, &args.sources.options)?;
    let scenario = project.scenario().clone();
    let evaluation = Evaluation::new(&scenario);
    let Lookup { input: call, found, .. } = look_up_with(&evaluation, &args.name, call);
    // The name that was asked about is a name too, whether or not the files have it.
    let mut asked = Scenario::default();
    if let Found::Tools { name, .. } = &found {
        asked.calls.push(Call { name: name.clone(), ..Call::default() });
    }
    let input = Input { mask: args.sources.options.mask([&*scenario, &asked]), project };
    let mut blocks = vec![Vec::from_iter(found.message().as_ref().map(say))];
    match found {
        Found::Tools { answers, .. } => {
            for answer in answers.iter().take(MOST_TRACES) {
                blocks.extend([
                    steps(&input, &evaluation, answer, call.as_ref()),
                    advice(&input, answer),
                ]);
            }
            let more = answers.len().checked_sub(MOST_TRACES).filter(|more| *more > 0);
            blocks.extend(more.map(|more| vec![format!("Not shown: {more} more with this name.")]));
        }
        Found::WhichTool { candidates, .. } => {
            blocks.push(
                candidates.iter().map(|it| format!("  rulescope explain {}", plain(it))).collect(),
            );
        }
        Found::BadInput(error) => return Err(error.to_string()),
        Found::NotAName { normalised } => return Err(not_a_name(normalised)),
        Found::Calls { .. }
        | Found::NoSuchTool { .. }
        | Found::NameNotKnown { .. }
        | Found::Builtin { .. } => {}
    }
    blocks.push(input.notices().iter().map(|notice| note(notice)).collect());
    Ok(Output::passing(paragraphs(blocks)))
}

fn explained(code: Code) -> String {
    let explanation = code.explanation();
    let mut blocks = vec![
        vec![heading(code.as_str()), explanation.summary.to_owned()],
        vec![explanation.details.trim().to_owned()],
    ];
    if !explanation.example.is_empty() {
        let lines = explanation.example.trim().lines().map(|line| format!("  {line}"));
        blocks.push([heading("A scenario that has it")].into_iter().chain(lines).collect());
    }
    paragraphs(blocks)
}

/// It does not repeat the text, which may be a command with a secret in it.
fn not_a_name(normalised: Option<String>) -> String {
    let codes: Vec<&str> = Code::ALL.iter().map(|code| code.as_str()).collect();
    let hint = match normalised {
        Some(name) => format!("Claude Code would spell it `{name}`."),
        None => format!("A name reads `mcp__server__tool`. The codes are: {}.", codes.join(", ")),
    };
    format!("that is neither a tool's name nor a finding's code. {hint}")
}

fn aside(text: &str) -> String {
    paint(FAINT, &format!(" ({text})"))
}

fn file_and_line(input: &Input, place: Option<&Place>) -> String {
    let found = place.and_then(|place| input.project.locate(place));
    let found = found.and_then(|it| Some((input.project.document(it.document)?, it.line)));
    found.map_or(String::new(), |(document, line)| {
        aside(&format!("{}:{line}", plain(&document.name)))
    })
}

fn steps(
    input: &Input,
    evaluation: &Evaluation<'_>,
    answer: &Answer<'_>,
    call: Option<&scenario::Input>,
) -> Vec<String> {
    let (tool, outcome) = (&answer.row.tool, &answer.row.outcome);
    let verdict = words(&verdict_label(outcome.verdict, outcome.offered));
    let verdict = paint(terminal::verdict_style(outcome.verdict).bold(), &verdict);
    let caveat = if tool.is_inferred() { ", if this name is right" } else { "" };
    let mut lines = vec![format!("{}: {verdict}{caveat}", heading(&plain(tool.shown())))];
    for step in trace(evaluation, &answer.row, call) {
        let place = file_and_line(input, step.rule.map(Place::from).as_ref());
        let evidence =
            (step.evidence == Evidence::Documented).then(|| aside(&words(&step.evidence.label())));
        let topic = paint(FAINT, &format!("{:14}", words(&step.topic.label())));
        lines.push(format!(
            "  {topic}  {}{place}{}",
            input.say(&step.message),
            evidence.unwrap_or_default()
        ));
    }
    lines
}

fn advice(input: &Input, answer: &Answer<'_>) -> Vec<String> {
    let title = if answer.row.outcome.verdict == Verdict::Allow { "Asked anyway?" } else { "Why?" };
    let causes = answer
        .causes
        .iter()
        .map(|it| input.say(&it.message) + &file_and_line(input, it.place.as_ref()));
    let mut lines = vec![format!("{} {}", heading(title), causes.collect::<Vec<_>>().join("\n  "))];
    lines.extend(answer.not_supplied.iter().map(|gap| format!("  - {}", input.say(gap))));
    lines.extend(answer.rule.as_ref().map(|(rule, layer)| {
        let (rule, layer) = (paint(CODE, &format!("\"{rule}\"")), layer.as_str());
        format!("To let it run, add {rule} to `permissions.allow` in the {layer} settings.")
    }));
    lines
}
