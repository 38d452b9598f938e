//! A `claude …` command line.

use super::flags::{Flags, is_in_checkout};
use super::inline::{self, Json};
use super::run::choose;
use super::script::{Run, Script, values};
use super::unjudged::digest;
use super::{Context, Reading, mcp_add, switches};
use crate::kind::Kind;
use crate::span::Span;
use crate::syntax::shell;
use rulescope_analysis::snippets::NO_PREFIX;
use rulescope_core::Result;
use rulescope_core::is_among;
use rulescope_core::message;

/// First words with which `claude` starts no session, but may change later ones.
const SUBCOMMANDS: &str = "mcp plugin plugins config install update";

/// Reads the `claude` commands in `body`, and says whether there were any.
pub fn read(context: &Context<'_>, body: Span, reading: &mut Reading) -> Result<bool> {
    let script = if body.slice(context.text()).trim_start().starts_with("--") {
        let words = shell::commands(context.text(), body, true)?.concat();
        Script { runs: vec![Run { words, ..Run::default() }], ..Script::default() }
    } else {
        Script::of(context.text(), body)?
    };
    if !script.runs.is_empty() {
        reading.about.kind = Kind::Command;
        read_script(context, &script, reading)?;
    }
    Ok(!script.runs.is_empty())
}

/// Subcommands such as `claude mcp add` add up. Of several sessions one is taken.
pub fn read_script(context: &Context<'_>, script: &Script, reading: &mut Reading) -> Result<()> {
    let mut sessions = Vec::new();
    for run in &script.runs {
        match run.words.first() {
            Some(first) if is_among("--version -v --help -h doctor", &first.value) => {}
            Some(first) if is_among(SUBCOMMANDS, &first.value) => {
                if !mcp_add::read(&run.words, reading)? {
                    reading.note(&first.value, values(&run.words), first.span);
                }
            }
            _ => sessions.push(run),
        }
    }
    if let Some(first) = script.unread.first() {
        reading.say_unmodelled(message!("apps.unread-command", line = first.line(context.text())));
        let lines = script.unread.iter().flat_map(|it| it.slice(context.text()).split_whitespace());
        reading.note("claude", (digest(lines), digest(&script.rest)), *first);
    }
    let Some(run) = choose(context, &sessions, reading)? else { return Ok(()) };
    reading.about.notices.extend_from_slice(&run.notices);
    run.not_judged.iter().for_each(|key| reading.say_not_judged(key));
    reading.about.unjudged.extend(run.notes.iter().cloned().chain(run.note_variables()));
    let reader = Flags::new(context, script);
    let flags = reader.split(&run.words, reading);
    if let Some(settings) = &run.settings {
        let sources = flags.iter().rfind(|(flag, _)| flag.value == "--setting-sources");
        reader.note_inputs("settings", settings, reading);
        if settings.value.starts_with('$') && !is_in_checkout(settings) {
            reading.not_literal.push("settings".to_owned());
            reading.note("settings", &settings.value, settings.span);
        } else if sources.is_none_or(|(_, words)| {
            words.iter().any(|it| it.value.contains("user") || it.value.contains('$'))
        }) {
            inline::read(context, Json::UserSettings, "settings", settings, reading)?;
        }
    }
    for (flag, values) in flags {
        reader.read(flag, values, reading)?;
    }
    let mut variables = run.variables.iter().rev();
    let variable = variables.find_map(|it| it.value.strip_prefix(NO_PREFIX)?.strip_prefix('='));
    let no_prefix = &mut reading.content.switches.no_prefix;
    *no_prefix = no_prefix.or(variable.map(switches::is_on));
    Ok(())
}
