//! What the shell's own commands and assignments do to the rest of a line.

use super::word::{Reader, Value};
use super::{Obstacle, Simple, Word, variables};
use crate::text::is_among;

/// Their arguments name variables.
const DECLARATIONS: &str = "declare export local readonly typeset unset";
const PLAIN_OPTIONS: &str = "errexit errtrace nounset pipefail xtrace";
/// A longer value counts as unknown, so that values cannot double each other.
const MAX_VALUE: usize = 512;

pub fn is_declaration(program: &str) -> bool {
    is_among(DECLARATIONS, program)
}

pub fn note(command: &Simple, reader: &mut Reader<'_>) {
    let at = command.span.start;
    let (assignments, rest) = command.words.split_at(command.assignments);
    let (program, arguments) = rest.split_first().map_or(("", rest), |(it, rest)| (&it.text, rest));
    let is_setting = rest.is_empty() && !assignments.is_empty();
    let is_declaration = is_declaration(program);
    let has = |test: fn(&str) -> bool| arguments.iter().any(|it| test(&it.text));
    reader.line.is_elaborate |= !assignments.is_empty() || is_declaration || program == "time";
    reader.line.settings += usize::from(is_setting);
    let is_followed = match program {
        "[" => {
            !has(|it| it == "-a" || it == "-o")
                && command.span == command.text
                && !arguments.iter().any(|it| it.is_glob)
        }
        "[[" => command.span == command.text,
        "set" => {
            let mut options =
                arguments.iter().map(|it| it.text.as_str()).take_while(|it| *it != "--");
            reader.line.is_unrecorded |= !options.all(is_plain_option);
            true
        }
        _ => {
            reader.line.is_unrecorded |= has(|it| it == "=");
            let is_vague_test = program == "test" && arguments.iter().any(|it| it.is_glob);
            !(is_vague_test || program.starts_with("((") || (is_setting && assignments.len() > 1))
        }
    };
    if !is_followed {
        // Claude Code asks about such a test, yet follows some of the line.
        reader.line.is_unrecorded |= matches!(program, "[" | "[[" | "test");
        reader.meet(at, Obstacle::Construct);
    }
    if assignments.iter().any(|it| it.text.starts_with("IFS=")) {
        reader.meet(at, Obstacle::Assignment);
    }
    let lasting = if is_declaration || program == "read" { arguments } else { &[] };
    for word in if is_setting { assignments } else { lasting } {
        assign(program, word, at, reader);
    }
}

fn is_plain_option(option: &str) -> bool {
    let letters = option.strip_prefix(['-', '+']);
    letters.map_or(is_among(PLAIN_OPTIONS, option), |it| it.chars().all(|it| "Eeoux".contains(it)))
}

fn assign(program: &str, word: &Word, at: usize, reader: &mut Reader<'_>) {
    let (name, value) = word.text.split_once('=').unwrap_or((&word.text, ""));
    let is_steering = match program {
        "" | "read" | "unset" => variables::is_steering(name),
        _ => {
            let has_type =
                name.starts_with('-') && program != "export" && name.contains(['a', 'A', 'i', 'n']);
            let is_name = name.starts_with('-')
                || name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
            reader.line.is_unrecorded |= !is_name;
            name == "IFS" || word.expands || value.starts_with('~') || has_type
        }
    };
    if is_steering {
        reader.meet(at, Obstacle::Assignment);
    }
    let value = match value {
        _ if word.expands || program == "read" => Value::Runtime,
        _ if value.len() > MAX_VALUE => Value::Unknown,
        _ => Value::Own(value.to_owned()),
    };
    reader.variables.push((name.to_owned(), value));
}
