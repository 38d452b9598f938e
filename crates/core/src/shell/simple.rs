//! Reads one simple command: its variables, words and redirections.

use super::skeleton::Skeleton;
use super::word::{Place, Reader, takes_message};
use super::{Obstacle, Simple, builtins, suspects, variables};
use std::ops::Range;

const OPERATORS: [&str; 11] = ["&>>", "<<<", "&>", ">>", ">&", ">|", "<&", "<>", "<<", ">", "<"];

pub struct Statement {
    /// `None` where it only sets a variable.
    pub command: Option<Simple>,
    pub end: usize,
}

impl Statement {
    pub fn read(start: usize, skeleton: &Skeleton, reader: &mut Reader<'_>) -> Self {
        let mut command = Simple { span: start..start, text: start..start, ..Simple::default() };
        let mut is_redirected = false;
        loop {
            let span = skeleton.word(command.span.end);
            let written = reader.line.slice(span.clone());
            let operator = operator_at(span.end, skeleton)
                .filter(|_| written.bytes().all(|it| it.is_ascii_digit()));
            if let Some(operator) = operator {
                let target = skeleton.word(span.end + operator.len());
                command.span.end = target.end;
                // Claude Code's parser trips over `a && b > file <<'END'`.
                let before =
                    || skeleton.text.get(..start - skeleton.start).unwrap_or_default().trim_end();
                if is_redirected
                    && reader.line.slice(span.end..target.end).starts_with("<<")
                    && (before().ends_with("&&") || before().ends_with('|'))
                {
                    reader.meet(span.start, Obstacle::HereDocument);
                }
                is_redirected |= operator != "<<<" && !command.words.is_empty();
                redirect(span, operator, target, &mut command, reader);
                continue;
            }
            if span.is_empty() {
                break;
            }
            if is_redirected {
                reader.meet(span.start, Obstacle::Redirection);
            }
            let is_assignment = command.words.len() == command.assignments
                && variables::assigned(written).is_some();
            let program = command.words.get(command.assignments);
            let place = match command.words.last().map(|it| it.text.as_str()) {
                _ if is_assignment => Place::Assignment,
                _ if program.is_some_and(|it| builtins::is_declaration(&it.text)) => {
                    Place::Declared
                }
                Some(flag) if takes_message(flag) => Place::Message,
                _ => Place::Argument,
            };
            let (word, has_variable) = reader.word(span.clone(), place);
            command.assignments += usize::from(is_assignment);
            command.is_requoted |= has_variable;
            (command.span.end, command.text.end) = (span.end, span.end);
            command.words.push(word);
            command.spans.push(span);
        }
        command.is_requoted |= reader.line.slice(command.text.clone()).contains('\n');
        let end = command.span.end;
        // Claude Code takes a comment for one more target.
        if is_redirected
            && reader.line.slice(end..skeleton.end()).trim_start_matches(' ').starts_with('#')
        {
            reader.meet(start, Obstacle::Redirection);
        }
        let is_setting = command.assignments > 0 && command.words.len() == command.assignments;
        builtins::note(&command, reader);
        let is_setting = is_setting && command.outputs.is_empty();
        Self { command: (!is_setting).then_some(command), end }
    }
}

fn operator_at(at: usize, skeleton: &Skeleton) -> Option<&'static str> {
    let rest =
        skeleton.text.get(at - skeleton.start..).filter(|it| it.starts_with(['<', '>', '&']))?;
    OPERATORS.into_iter().find(|it| rest.starts_with(it))
}

fn redirect(
    descriptor: Range<usize>,
    operator: &str,
    target: Range<usize>,
    command: &mut Simple,
    reader: &mut Reader<'_>,
) {
    let (at, written) = (descriptor.start, reader.line.slice(target.clone()));
    let is_here_document = operator == "<" && written.starts_with('<');
    let is_copy = operator.ends_with('&') && written.bytes().all(|it| it.is_ascii_digit());
    let is_common = match operator {
        ">" | ">>" | ">&" => {
            matches!(reader.line.slice(descriptor), "" | "1" | "2") && (operator != ">&" || is_copy)
        }
        _ => operator == "<" && descriptor.is_empty() && !is_here_document,
    };
    reader.line.is_elaborate |= !is_common;
    if operator != "<<<" {
        reader.line.asides.push(at..target.end);
    }
    if is_here_document || is_copy {
        return;
    }
    let (word, has_variable) = reader.word(target.clone(), Place::Argument);
    match operator {
        "<<<" if suspects::holds_comment(&word.text) => reader.meet(at, Obstacle::Redirection),
        "<<<" if has_variable => {}
        "<<<" => command.text.end = target.end,
        "<>" | "<&" | "<<" => reader.meet(at, Obstacle::Redirection),
        ">&" if written == "-" => reader.meet(at, Obstacle::Redirection),
        _ if word.text.starts_with("/dev/tcp/") || word.text.starts_with("/dev/udp/") => {
            // Not even an exact rule is known to get past it.
            reader.line.is_unrecorded = true;
            reader.meet(at, Obstacle::Redirection);
        }
        "<" => command.inputs.push(word),
        _ => command.outputs.push(word),
    }
}
