//! `rulescope explain`.

mod calls;
mod json;
mod places;
mod tools;

use crate::args::{PlainFormat, Sources};
use crate::input::{self, Input};
use crate::terminal::{FAINT, heading, note, paint, paragraphs, say, visible, words};
use crate::{Output, Result};
use rulescope_analysis::findings::Code;
use rulescope_analysis::lookup::{CallKind, Found, Lookup, look_up_with};
use rulescope_analysis::mask::Mask;
use rulescope_core::scenario::{self, Call};
use rulescope_core::{Evaluation, Scenario, spelling};

/// Of tools that share one name.
const MOST_TRACES: usize = 20;

#[derive(clap::Args)]
pub struct Explain {
    /// A tool's name, a call, a command, a path, a URL, a permission prompt or a finding's code
    #[arg(value_name = "WHAT")]
    pub name: String,
    /// The call's input, as a JSON object
    #[arg(long, value_name = "JSON")]
    pub input: Option<String>,
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    pub format: PlainFormat,
    #[command(flatten)]
    pub sources: Sources,
}

pub fn run(args: &Explain) -> Result<Output> {
    let is_json = args.format == PlainFormat::Json;
    if let Some(code) = Code::parse(&args.name) {
        return Ok(Output::passing(if is_json { json::of_code(code) } else { explained(code) }));
    }
    if let Some(code) = Code::ALL.iter().find(|code| is_slip_for(&args.name, code.as_str())) {
        return Err(format!("no finding has that code. Did you mean `{}`?", code.as_str()));
    }
    let call = args.input.as_deref().map(|text| {
        rulescope_core::json::parse(text).and_then(|it| rulescope_core::json::read(&it))
    });
    let call: Option<scenario::Input> = call.transpose().map_err(|it| format!("--input: {it}"))?;
    let project = input::read(&args.sources.paths, &args.sources.options)?;
    let scenario = project.scenario().clone();
    let evaluation = Evaluation::new(&scenario);
    let lookup = look_up_with(&evaluation, &args.name, call);
    let input = Input { mask: mask(args, &scenario, &lookup.found), project };
    match &lookup.found {
        Found::BadInput(error) => Err(error.to_string()),
        Found::NotAName { normalised } => Err(not_a_name(normalised.as_deref())),
        found if is_json => Ok(Output::passing(json::of_lookup(&input, &evaluation, found))),
        _ => Ok(Output::passing(text(&input, &evaluation, &lookup))),
    }
}

/// Any other word would be taken for a command.
fn is_slip_for(typed: &str, code: &str) -> bool {
    spelling::is_one_slip(typed, code) || (typed.contains('-') && code.starts_with(typed))
}

/// What the user asked about is theirs to see, whether or not the files have it.
fn mask(args: &Explain, scenario: &Scenario, found: &Found<'_>) -> Mask {
    let mut asked = Scenario::default();
    if let Found::Tools { name, .. } = found {
        asked.calls.push(Call { name: name.clone(), ..Call::default() });
    }
    let mask = args.sources.options.mask([scenario, &asked]);
    let Found::Calls { answers, .. } = found else { return mask };
    answers.iter().filter_map(|it| it.call.text()).fold(mask, Mask::showing)
}

fn text(input: &Input, evaluation: &Evaluation<'_>, lookup: &Lookup<'_>) -> String {
    let mut blocks = vec![Vec::from_iter(lookup.found.message().as_ref().map(say))];
    let mut notes = Vec::new();
    match &lookup.found {
        Found::Tools { answers, .. } => {
            for answer in answers.iter().take(MOST_TRACES) {
                let steps = tools::steps(input, evaluation, answer, lookup.input.as_ref());
                blocks.extend([steps, tools::advice(input, answer)]);
            }
            let more = answers.len().checked_sub(MOST_TRACES).filter(|more| *more > 0);
            blocks.extend(more.map(|more| vec![format!("Not shown: {more} more with this name.")]));
        }
        Found::Calls { kind, answers } => {
            blocks.extend(answers.iter().flat_map(|it| calls::blocks(input, evaluation, it)));
            let (version, mode) = (evaluation.judge.version, evaluation.judge.mode.as_str());
            notes.push(paint(FAINT, &format!("Claude Code {version} · {mode} mode")));
            let is_guess = matches!(kind, CallKind::Path | CallKind::Prompt);
            notes.extend(is_guess.then(|| paint(FAINT, &words(&kind.label()))));
            notes.extend(masking_note(input, &blocks.concat().concat()));
        }
        Found::WhichTool { candidates, .. } => {
            let commands =
                candidates.iter().map(|it| format!("  rulescope explain {}", visible(it)));
            blocks.push(commands.collect());
        }
        _ => {}
    }
    notes.extend(input.notices().iter().map(|notice| note(notice)));
    paragraphs(blocks.into_iter().chain([notes]))
}

/// Where the answer names a folder that the user does not have.
fn masking_note(input: &Input, answer: &str) -> Option<String> {
    let folders = &input.scenario().folders;
    [(&folders.project, "project"), (&folders.home, "home")].into_iter().find_map(|(real, what)| {
        let shown = input.mask.text(real);
        (shown != *real && answer.contains(&*shown)).then(|| {
            note(&format!(
                "`{}` stands for your {what} folder. `--reveal` shows it.",
                visible(&shown)
            ))
        })
    })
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

fn not_a_name(normalised: Option<&str>) -> String {
    let hint = match normalised {
        Some(name) => format!("Claude Code would spell it `{name}`."),
        None => "A name reads `mcp__server__tool`, and a call `Bash(git push)`.".to_owned(),
    };
    format!("that is neither a tool's name, a call nor a finding's code. {hint}")
}
