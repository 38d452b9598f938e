//! "Why am I asked?": from a name, a call, a command, a path, a URL or a pasted prompt to its
//! outcomes and their causes.
//!
//! ```
//! use rulescope_analysis::lookup::{CauseKind, Found, look_up};
//! use rulescope_core::{Evaluation, Scenario};
//!
//! let scenario = Scenario::parse(r#"{"servers": [], "rules": {"user": {"allow": ["mcp__*"]}}}"#)?;
//! let evaluation = Evaluation::new(&scenario);
//! let Found::Tools { name, answers, .. } = look_up(&evaluation, "⏺ db - query (MCP)").found else {
//!     unreachable!()
//! };
//! assert_eq!((&*name, answers[0].causes[0].kind), ("mcp__db__query", CauseKind::SkippedRule));
//! # Ok::<(), rulescope_core::Error>(())
//! ```

mod answer;
mod arguments;
mod call_answer;
mod cause;
mod found;
mod heading;
mod meant;
mod narrowest;
mod near_rules;
mod question;
mod relevance;
mod rule_text;
mod screen;
mod search;
mod typed;

pub use answer::Answer;
pub use call_answer::{CallAnswer, answer_call};
pub(crate) use call_answer::{as_outcome, why_call, why_part};
pub use cause::{Cause, CauseKind};
pub use found::{Found, Split};
pub use narrowest::Remedy;
pub(crate) use narrowest::layer_to_allow_in;
pub(crate) use rule_text::exact_rule;
pub use typed::{CallKind, call_form};

use heading::Heading;
use question::{Question, Subject};
use rulescope_core::limits::Limit;
use rulescope_core::naming::builtins;
use rulescope_core::scenario::{Call, Input};
use rulescope_core::verdicts::{Evaluation, Row};
use search::Search;

#[derive(Debug)]
pub struct Lookup<'s> {
    /// The text is a prompt or a transcript, so it comes from the user's own session.
    pub is_pasted: bool,
    pub input: Option<Input>,
    pub found: Found<'s>,
    /// The alias under which an MCP tool was asked for.
    alias: Option<String>,
}

impl Lookup<'_> {
    /// The call to save for MCP tools. An alias stays one, since the rules on it apply.
    pub fn call(&self) -> Option<Call> {
        let Found::Tools { name, .. } = &self.found else { return None };
        let name = self.alias.as_ref().unwrap_or(name).clone();
        Some(Call { name, input: self.input.clone().unwrap_or_default(), expect: None })
    }
}

/// The MCP tools that a call could go to, each with its outcome for the input, and no causes.
pub fn rows_called<'s>(evaluation: &Evaluation<'s>, call: &Call) -> Vec<Row<'s>> {
    let input = Some(&call.input);
    let mut rows = Search { evaluation, input }.rows(evaluation.target(&call.name));
    for row in &mut rows {
        row.outcome = evaluation.judge.outcome(&row.tool, row.standing, input);
    }
    rows
}

/// Takes whatever names a tool or a call, and works out which it is.
pub fn look_up<'s>(evaluation: &Evaluation<'s>, text: &str) -> Lookup<'s> {
    look_up_with(evaluation, text, None)
}

/// As [`look_up`], with an input that replaces any in the text. It adds to a built-in's own.
pub fn look_up_with<'s>(
    evaluation: &Evaluation<'s>,
    text: &str,
    input: Option<Input>,
) -> Lookup<'s> {
    let text = text.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    let text = typed::enclosed(text, '`').unwrap_or(text);
    let calls = |kind, calls| of_calls(evaluation, kind, calls, input.as_ref());
    match typed::call_in(text) {
        Some(Ok(call)) => return calls(CallKind::Call, vec![call]),
        Some(Err(error)) => {
            return Lookup { is_pasted: false, input, found: Found::BadInput(error), alias: None };
        }
        None => {}
    }
    if let Some(call) = screen::call_on_screen(text) {
        return calls(CallKind::Prompt, vec![call]);
    }
    let lookup = of_tool(evaluation, text, input.clone());
    let is_mcp = text
        .trim_start_matches(['"', '\''])
        .get(..4)
        .is_some_and(|it| it.eq_ignore_ascii_case("mcp_"));
    match &lookup.found {
        Found::Builtin { name, .. }
            if input.is_some() || Call::main_parameter(builtins::current_name(name)).is_none() =>
        {
            let call = Call { name: name.clone(), ..Call::default() };
            Lookup { is_pasted: lookup.is_pasted, ..calls(CallKind::Call, vec![call]) }
        }
        // A command may be far longer than a name.
        Found::BadInput(_) if Limit::NameLength.check_text(text).is_ok() => lookup,
        Found::NotAName { normalised: None } | Found::BadInput(_)
            if !(is_mcp || lookup.is_pasted || text.is_empty()) =>
        {
            let (kind, bare) = typed::bare(text);
            calls(kind, bare)
        }
        _ => lookup,
    }
}

fn of_calls<'s>(
    evaluation: &Evaluation<'s>,
    kind: CallKind,
    mut calls: Vec<Call>,
    more: Option<&Input>,
) -> Lookup<'s> {
    if let Some(more) = more {
        calls.iter_mut().for_each(|call| call.input.extend(more.to_map()));
    }
    let answers: Vec<_> = calls.iter().filter_map(|call| answer_call(evaluation, call)).collect();
    let Call { name, input, .. } = calls.into_iter().next().unwrap_or_default();
    let found = match answers.is_empty() {
        // An alias sends the call to an MCP tool.
        true => Search { evaluation, input: Some(&input) }.by_name(evaluation.target(&name)),
        false => Found::Calls { kind, answers },
    };
    Lookup { is_pasted: kind == CallKind::Prompt, input: Some(input), found, alias: Some(name) }
}

fn of_tool<'s>(evaluation: &Evaluation<'s>, text: &str, input: Option<Input>) -> Lookup<'s> {
    let Question { subject, input: own, is_pasted } = question::read(text);
    let (input, error) = match input.map_or(own, |given| Ok(Some(given))) {
        Ok(input) => (input, None),
        Err(error) => (None, Some(error)),
    };
    let search = Search { evaluation, input: input.as_ref() };
    let (Subject::Name(asked) | Subject::Heading(asked)) = &subject;
    let found = match (Limit::NameLength.check_text(asked), &subject) {
        (Err(error), _) => Found::BadInput(error),
        (_, Subject::Name(name)) => search.by_name(evaluation.target(name)),
        (_, Subject::Heading(text)) => Heading::parse(text, evaluation.scenario)
            .map_or(Found::NotAName { normalised: None }, |heading| search.by_heading(&heading)),
    };
    let found = match (found, error) {
        (Found::Tools { .. }, Some(error)) => Found::BadInput(error),
        (found, _) => found,
    };
    let alias = evaluation.scenario.tool_aliases.contains_key(asked).then(|| asked.clone());
    Lookup { is_pasted, input, found, alias }
}
