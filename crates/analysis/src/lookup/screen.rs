//! A built-in tool's permission prompt, or its line in a transcript, as copied from a terminal.

use super::question::{is_frame, without_frame};
use super::typed::call_in;
use rulescope_core::scenario::Call;

/// A prompt's heading, and the tool that it asks about.
const HEADINGS: &[(&str, &str)] = &[
    ("Bash command", "Bash"),
    ("Read file", "Read"),
    ("Edit file", "Edit"),
    ("Create file", "Write"),
    ("Overwrite file", "Write"),
    ("Fetch", "WebFetch"),
];

/// The names that a transcript shows for two tools.
const SHOWN_NAMES: &[(&str, &str)] = &[("Update(", "Edit("), ("Fetch(", "WebFetch(")];

/// The margins of a command in a prompt, in columns.
const MARGINS: usize = 8;

/// Of several calls, the last one is being asked about.
pub fn call_on_screen(text: &str) -> Option<Call> {
    let lines: Vec<&str> = text.lines().collect();
    let is_prompt =
        lines.iter().any(|it| is_rule(it) || without_frame(it).starts_with("Do you want to"));
    let is_transcript = text.trim_start().starts_with(is_frame);
    let rule = lines.iter().map(|line| line.trim()).find(|line| line.starts_with(['─', '╌']));
    let width = rule.map_or(usize::MAX, |rule| rule.chars().count().saturating_sub(MARGINS));
    for (index, line) in lines.iter().enumerate().rev() {
        let (bare, below) = (without_frame(line), lines.get(index + 1..)?);
        // A here-document in a command may hold any line.
        let is_quoted =
            !is_transcript && line.trim_start().starts_with('│') && !line.trim_end().ends_with('│');
        match HEADINGS.iter().find(|(heading, _)| *heading == bare) {
            _ if bare.contains("(MCP)") && !is_quoted => return None,
            Some((_, tool)) if (is_prompt || index == 0) && !is_quoted => {
                return in_prompt(tool, below, width);
            }
            _ => {}
        }
    }
    is_transcript.then(|| in_transcript(&lines))?
}

fn is_rule(line: &str) -> bool {
    line.trim_start().starts_with('╌')
}

fn in_prompt(tool: &str, below: &[&str], width: usize) -> Option<Call> {
    let bare = below.iter().map(|line| without_frame(line));
    let mut bare = bare.filter(|line| !line.is_empty() && !is_rule(line));
    let text = match tool {
        "Bash" => unwrapped(&command_lines(below), width),
        "Read" => bare.find_map(|it| it.strip_prefix("Read(")?.strip_suffix(')'))?.to_owned(),
        "WebFetch" => {
            let words = bare.flat_map(str::split_whitespace);
            words.map(|it| it.trim_matches(['"', ','])).find(|it| it.contains("://"))?.to_owned()
        }
        _ => bare.next()?.to_owned(),
    };
    (!text.is_empty()).then(|| Call::of(tool, &text))
}

/// Newer prompts put the command between two dashed lines, and older ones put it first. Both draw
/// a bar beside a command of several lines.
fn command_lines<'t>(below: &[&'t str]) -> Vec<&'t str> {
    let start = below.iter().position(|line| is_rule(line)).map_or(0, |rule| rule + 1);
    let lines = below.iter().skip(start).skip_while(|line| without_frame(line).is_empty());
    let mut lines = lines.map(|line| without_box(line));
    let barred = lines.clone().map_while(|line| line.strip_prefix('│'));
    let barred: Vec<&str> = barred.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    if barred.is_empty() { lines.next().into_iter().collect() } else { barred }
}

fn without_box(line: &str) -> &str {
    let inner = line.trim().strip_prefix('│').and_then(|rest| rest.strip_suffix('│'));
    inner.unwrap_or(line).trim()
}

/// The terminal breaks a line only where the next word has no room.
fn unwrapped(lines: &[&str], width: usize) -> String {
    let (mut command, mut last) = (String::new(), None::<&str>);
    for line in lines {
        let next_word = line.split_whitespace().next().unwrap_or_default().chars().count();
        command.push_str(match last {
            None => "",
            Some(last) if last.chars().count() + next_word < width || last.ends_with('\\') => "\n",
            Some(last) if line.starts_with(' ') || last_word(last) + next_word > width => "",
            Some(_) => " ",
        });
        command.push_str(line);
        last = Some(line);
    }
    command
}

fn last_word(text: &str) -> usize {
    text.chars().rev().take_while(|it| !it.is_whitespace()).count()
}

/// `● Bash(npm test)`, or in newer versions `⎿  $ npm test`.
fn in_transcript(lines: &[&str]) -> Option<Call> {
    let start = |line: &&str| {
        let line = line.trim_start();
        line.starts_with(['⏺', '●'])
            || (line.starts_with('⎿') && without_frame(line).starts_with("$ "))
    };
    let lines = lines.get(lines.iter().rposition(start).unwrap_or(0)..)?;
    let rest = lines
        .iter()
        .skip(1)
        .take_while(|it| !it.trim().is_empty() && !it.trim_start().starts_with(is_frame));
    let text = lines
        .first()
        .into_iter()
        .chain(rest)
        .map(|it| without_frame(it))
        .collect::<Vec<_>>()
        .join("\n");
    if let Some(command) = text.strip_prefix("$ ") {
        return Some(Call::of("Bash", command));
    }
    let renamed = SHOWN_NAMES
        .iter()
        .find_map(|(shown, name)| Some([name, text.strip_prefix(shown)?].concat()));
    call_in(&renamed.unwrap_or(text))?.ok()
}
