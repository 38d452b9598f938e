//! What a typed or pasted text asks about.

use super::arguments;
use rulescope_core::Result;
use rulescope_core::naming::{PREFIX, is_kept};
use rulescope_core::scenario::Input;

const MARK: &str = "(MCP)";

pub struct Question {
    pub subject: Subject,
    pub input: Result<Option<Input>>,
    pub is_pasted: bool,
}

pub enum Subject {
    Name(String),
    /// `plugin:kit:db - query`, or in newer versions `plugin:kit:db — Query`.
    Heading(String),
}

pub fn read(text: &str) -> Question {
    let lines: Vec<&str> = text.lines().map(without_frame).collect();
    let has_frame = text.trim_start().starts_with(is_frame);
    let bare = lines.join("\n");
    let bare = bare.trim().trim_matches(['"', '`', '\'']);
    let (name, rest) = bare.split_at(bare.find(['(', '{']).unwrap_or(bare.len()));
    let name = name.trim().trim_matches(['"', '`', '\'']);
    // The input of a typed call may hold anything, even a prompt's line.
    let is_call = !name.is_empty() && name.chars().all(is_kept) && !rest.starts_with(MARK);
    let typed = || {
        let input = match has_frame {
            true => Ok(printed(rest.lines().next().unwrap_or_default())),
            false => arguments::parse(rest),
        };
        Question { subject: Subject::Name(name.to_owned()), input, is_pasted: has_frame }
    };
    if is_call && !has_frame {
        return typed();
    }
    let pasted = prompt(&lines).or_else(|| sentence(bare).filter(|_| !is_call));
    pasted.map_or_else(typed, |(subject, input)| Question {
        subject,
        input: Ok(input),
        is_pasted: true,
    })
}

/// The bullets and borders that the terminal draws.
pub fn is_frame(character: char) -> bool {
    matches!(character, '⏺' | '●' | '⎿' | '│' | '┃' | '❯' | '\u{fe0e}' | '\u{fe0f}')
}

pub fn without_frame(line: &str) -> &str {
    line.trim_matches(|it: char| it.is_whitespace() || is_frame(it))
}

/// The terminal cuts long arguments short. That is no mistake of the user's.
fn printed(text: &str) -> Option<Input> {
    arguments::parse(text).ok().flatten()
}

/// A permission prompt, or a call in a transcript. Of several, the last one is being asked about.
fn prompt(lines: &[&str]) -> Option<(Subject, Option<Input>)> {
    let Some(marked) = lines.iter().rposition(|line| line.contains(MARK)) else {
        let heading = lines.iter().find_map(|line| heading_of_details(line))?;
        return Some((Subject::Heading(heading.to_owned()), None));
    };
    let line = unwrapped(lines, marked);
    let (before, after) = line.split_once(MARK)?;
    let before = before.trim().trim_start_matches("Tool use").trim_start();
    if let Some(heading) = before.strip_suffix(" Tool:") {
        return Some((
            Subject::Heading(heading.to_owned()),
            between_rules(lines.get(marked + 1..)?),
        ));
    }
    // A server's name and a title may have parentheses too, but after a space.
    let opening = before.match_indices('(').map(|(offset, _)| before.split_at(offset));
    let (heading, arguments) =
        opening.into_iter().find(|(heading, _)| !heading.ends_with(' ')).unwrap_or((before, after));
    let subject = if heading.starts_with(PREFIX) { Subject::Name } else { Subject::Heading };
    Some((subject(heading.to_owned()), printed(arguments)))
}

/// The lines that repeat a prompt's heading further down.
fn heading_of_details(line: &str) -> Option<&str> {
    let named = line.strip_prefix("This tool: ");
    let about = || line.trim_start_matches("About the ").strip_suffix(" Tool:");
    let offer = || Some(line.split_once("ask again for ")?.1.split_once(" commands in ")?.0);
    named.or_else(about).or_else(offer).filter(|it| it.contains(" — ") || it.contains(" - "))
}

/// A line with those around it over which its parentheses run.
fn unwrapped(lines: &[&str], marked: usize) -> String {
    let balance =
        |line: &&str| line.matches('(').count() as isize - line.matches(')').count() as isize;
    let (mut start, mut end) = (marked, marked);
    let mut open = lines.get(marked).map_or(0, balance);
    while open < 0 && start > 0 {
        start -= 1;
        open += lines.get(start).map_or(0, balance);
    }
    while open > 0 && end + 1 < lines.len() {
        end += 1;
        open += lines.get(end).map_or(0, balance);
    }
    let whole = if open == 0 { start..=end } else { marked..=marked };
    lines.get(whole).unwrap_or_default().join(" ")
}

/// A newer prompt lists the arguments between two dashed lines.
fn between_rules(lines: &[&str]) -> Option<Input> {
    let is_rule = |line: &&str| line.starts_with(['╌', '─']);
    let (_, rest) = lines.split_first().filter(|(first, _)| is_rule(first))?;
    arguments::from_pairs(rest.iter().copied().take_while(|line| !is_rule(line)), "\n")
}

/// "Claude requested permissions to use mcp__db__query, but you haven't granted it yet."
fn sentence(text: &str) -> Option<(Subject, Option<Input>)> {
    // A command may mention a tool too, but it does not start like a sentence.
    let is_prose = text
        .split(' ')
        .next()
        .is_some_and(|it| it.starts_with(char::is_uppercase) && !it.contains('='));
    let named =
        || text.find(PREFIX).filter(|offset| *offset > 0 && is_prose).and_then(|it| text.get(it..));
    let rest = text.split_once("ermissions to use ").or(text.split_once("ermission to use "));
    let rest = rest.map(|(_, rest)| rest).or_else(named)?;
    let (name, rest) = rest.split_at(rest.find(|it| !is_kept(it)).unwrap_or(rest.len()));
    Some((Subject::Name(name.to_owned()), printed(rest.lines().next().unwrap_or_default())))
}
