//! Finds the `claude` commands in a shell script.

use super::unjudged::note;
use crate::span::Span;
use crate::syntax::shell::{self, Word};
use crate::unjudged::Unjudged;
use crate::unjudged::keys::HARMLESS_VARIABLES;
use rulescope_core::Result;
use rulescope_core::is_among;
use rulescope_core::words::Message;

/// One start of Claude Code.
#[derive(Default)]
pub struct Run {
    /// The words after `claude`.
    pub words: Vec<Word>,
    /// Each as `NAME=value`. Of two with one name, the last counts.
    pub variables: Vec<Word>,
    /// The GitHub action's `settings`.
    pub settings: Option<Word>,
    pub notes: Vec<Unjudged>,
    pub notices: Vec<Message>,
    /// Inputs that may change verdicts.
    pub not_judged: Vec<String>,
}

#[derive(Default)]
pub struct Script {
    pub runs: Vec<Run>,
    /// All other words. They may set the variables, and write the files, that a run uses.
    pub rest: Vec<String>,
    /// Lines that seem to start Claude Code in a way that is not understood.
    pub unread: Vec<Span>,
}

impl Run {
    pub fn note_variables(&self) -> impl Iterator<Item = Unjudged> {
        self.variables.iter().enumerate().filter_map(|(at, word)| {
            let (name, value) = word.value.split_once('=')?;
            let mut later = self.variables.iter().skip(at + 1).take(256);
            let counts = !later.any(|it| it.value.split('=').next() == Some(name));
            (counts && !is_among(HARMLESS_VARIABLES, name))
                .then(|| note("env.", name, value, word.span))
        })
    }
}

fn is_claude(word: &str) -> bool {
    // A path, `$(claude`, or cmd's prompt may stand before it.
    let name = word.rsplit(['/', '\\', '(', '>']).next().unwrap_or(word);
    matches!(name, "claude" | "claude.exe" | "claude.cmd")
        || word.starts_with("@anthropic-ai/claude-code")
}

fn is_assignment(word: &Word) -> bool {
    let name = word.value.split_once('=').map_or("", |it| it.0);
    !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}

/// Whether a line has `claude` before a flag, or a flag that only Claude Code has.
pub fn seems_to_run_claude(line: &str) -> bool {
    let words = line.split(|it: char| it.is_whitespace() || "\"'`".contains(it));
    let mut after = words.clone().skip_while(|it| !is_claude(it) || it.starts_with('@'));
    let is_own =
        |it: &str| is_among("--allowedTools --disallowedTools --dangerously-skip-permissions", it);
    !line.trim_start().starts_with('#')
        && (after.any(|it| it == "-p" || it == "--print") || words.into_iter().any(is_own))
}

impl Script {
    pub fn of(text: &str, script: Span) -> Result<Self> {
        if !script.slice(text).contains("claude") {
            return Ok(Self::default());
        }
        // What stands before the first command may be prose, with quotes that never close.
        let lines = || script.slice(text).lines().map(|line| (line, Span::of(line, text)));
        let first = lines()
            .find(|(line, _)| line.split_whitespace().any(is_claude))
            .map_or(script.end, |it| it.1.start);
        let mut commands = match shell::commands(text, script, false) {
            Ok(all) if all.iter().flatten().any(|it| is_claude(&it.value)) => all,
            _ => shell::commands(text, Span::new(first, script.end), false)?,
        };
        join_redirected(&mut commands, text);
        let (mut found, mut exported, mut moves, mut taken) =
            (Self::default(), Vec::new(), Vec::new(), Vec::new());
        for mut words in commands {
            let name = words.first().map_or("", |it| &it.value);
            let Some(at) = position_of_claude(&words) else {
                found.rest.extend(words.iter().map(|it| it.value.clone()));
                if name == "export" {
                    exported.extend(words.into_iter().filter(is_assignment));
                } else if is_among("cd pushd source . unset", name) {
                    moves.extend(words.first().map(|it| note("", name, values(&words), it.span)));
                }
                continue;
            };
            taken.extend(
                words
                    .get(at)
                    .zip(words.last())
                    .map(|(first, last)| Span::new(first.span.start, last.span.end)),
            );
            let mut run =
                Run { words: words.split_off(at + 1), notes: moves.clone(), ..Run::default() };
            close_substitution(&mut run.words, text);
            let program = words.pop().filter(|it| it.value.starts_with('@'));
            run.notes.extend(program.map(|it| note("", "claude-code", &it.value, it.span)));
            let own = words.into_iter().filter(|it| is_assignment(it) && !it.value.contains("=$("));
            run.variables = exported.iter().cloned().chain(own).collect();
            found.runs.push(run);
            rulescope_core::limits::Limit::Values
                .check(found.runs.len() * (exported.len() + moves.len()))?;
        }
        let is_taken = |line: Span| {
            let next = taken.partition_point(|it| it.end <= line.start);
            taken.get(next).is_some_and(|it| it.start < line.end)
        };
        found.unread = lines()
            .filter(|(line, span)| seems_to_run_claude(line) && !is_taken(*span))
            .map(|it| it.1)
            .collect();
        // A here-document's text is among no command's words.
        if script.slice(text).contains("<<") {
            let others = lines().filter(|(_, span)| !is_taken(*span));
            found.rest.extend(others.flat_map(|it| it.0.split_whitespace()).map(str::to_owned));
        }
        Ok(found)
    }
}

pub fn values(words: &[Word]) -> Vec<&str> {
    words.iter().map(|it| it.value.as_str()).collect()
}

/// Flags may follow `< prompt.txt` or `2>&1`. A shell's prompt ends in `>` too.
fn join_redirected(commands: &mut Vec<Vec<Word>>, text: &str) {
    commands.dedup_by(|next, command| {
        let Some((last, target)) = command.last().zip(next.first()) else { return false };
        let gap = Span::new(last.span.end, target.span.start).slice(text);
        let is_redirect =
            gap.contains(['<', '>']) && !gap.contains(['|', ';']) && !gap.contains("&&");
        let is_joined = is_redirect
            && !is_claude(&target.value)
            && gap.trim_end().ends_with(['<', '>', '&'])
            && !gap.trim_end_matches(' ').ends_with('\n');
        if is_joined {
            command.pop_if(|it| it.value.len() == 1 && it.span.after(text).starts_with('>'));
            // The target stays out of a run's words, but tells other commands apart.
            let is_run = command.iter().take(64).any(|it| is_claude(&it.value));
            command.extend(next.drain(usize::from(is_run)..));
        }
        is_joined
    });
}

fn position_of_claude(words: &[Word]) -> Option<usize> {
    let is_launcher = |it: &Word| {
        it.value.contains('=')
            || !it.value.starts_with(char::is_alphanumeric)
            || is_among("npx bunx env exec sudo time PS if then else do", &it.value)
    };
    let at = words.iter().position(|word| is_claude(&word.value))?;
    // Behind a prompt or a wrapper such as `timeout 60`, a flag tells it from prose.
    let is_run = words
        .get(at + 1)
        .is_some_and(|it| it.value == "mcp" || it.value == "-p" || it.value.starts_with("--"));
    let is_wrapped = is_run && !is_among("echo printf grep npm", &words.first()?.value);
    (words.iter().take(at).all(is_launcher) || is_wrapped).then_some(at)
}

/// Takes the `)` of `$(claude …)` off the last word.
fn close_substitution(run: &mut Vec<Word>, text: &str) {
    if let Some(last) = run.last_mut().filter(|word| word.span.slice(text).ends_with(')'))
        && last.value.matches(')').count() > last.value.matches('(').count()
    {
        last.value.pop();
        last.span.end -= 1;
    }
    run.pop_if(|it| it.span.start == it.span.end);
}
