//! What commands, workflows and apps share: each may start Claude Code several times.

use super::{Context, Reading};
use crate::entries::DocumentId;
use crate::question::{Choice, Question};
use rulescope_core::Result;
use rulescope_core::message;

/// A check reads the files once for each run.
const MOST_RUNS: usize = 200;

/// The key of the question that chooses among a document's runs.
pub fn run_key(document: DocumentId) -> String {
    format!("run:{document}")
}

/// The run that the user chose, or else the first.
pub fn choose<'r, T>(
    context: &Context<'_>,
    runs: &'r [T],
    reading: &mut Reading,
) -> Result<Option<&'r T>> {
    if runs.len() > MOST_RUNS {
        return Err(message!("apps.error.runs", max = MOST_RUNS).into());
    }
    let (key, numbers) = (run_key(context.id), 1..=runs.len());
    let answer = context.answers.get(&key).and_then(|number| number.parse::<usize>().ok());
    let number = answer.filter(|number| numbers.contains(number));
    if runs.len() > 1 {
        let choice = |number: usize| Choice {
            value: number.to_string(),
            label: message!("import.choice", text = number),
        };
        reading.about.questions.push(Question {
            key,
            text: message!("import.ask.run", count = runs.len()),
            choices: numbers.map(choice).collect(),
            chosen: Some(number.unwrap_or(1).to_string()),
            is_answered: number.is_some(),
        });
    }
    Ok(runs.get(number.unwrap_or(1) - 1))
}
