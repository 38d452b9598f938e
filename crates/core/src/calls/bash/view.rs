//! A simple command, as each kind of rule and check sees it.

use super::Check;
use super::era::{Era, Habit};
use super::xargs::Fed;
use crate::shell::wrappers::{self, Layer, Sight};
use crate::shell::{Line, Obstacle, Simple, Word, basename, is_declaration, suspects, variables};
use crate::text::is_among;
use std::borrow::Cow;
use std::iter::successors;

/// They run their arguments, or change how the shell runs later commands.
const STARTERS: &str = ". alias bind chrt complete coproc emulate enable eval exec flock hash ionice let \
    ltrace mapfile nocorrect nsenter readarray script setopt setsid shopt source strace taskset trap \
    unsetopt unshare watch zmodload";

/// No ordinary command has more wrappers.
const MAX_LAYERS: usize = 12;

pub struct View<'a> {
    pub line: &'a Line<'a>,
    pub command: &'a Simple,
    /// Where the program stands for allow rules.
    allowed_from: usize,
    /// The program and arguments that Claude Code's own checks look at.
    pub words: &'a [Word],
    /// The least sight among the wrappers before `words`.
    pub sight: Sight,
    /// A wrapper has an argument that Claude Code does not follow.
    is_odd: bool,
    /// What makes Claude Code ask about the whole line, unless a rule names that line exactly.
    pub check: Option<Check>,
}

impl<'a> View<'a> {
    pub fn new(line: &'a Line<'a>, command: &'a Simple) -> Self {
        let assignments = command.spans.iter().take(command.assignments);
        let harmless =
            assignments.take_while(|it| variables::is_harmless(line.slice((*it).clone()))).count();
        let words = command.words.get(command.assignments..).unwrap_or_default();
        let mut view = Self {
            line,
            command,
            allowed_from: harmless,
            words,
            sight: Sight::ReadOnly,
            is_odd: false,
            check: None,
        };
        while let Some(layer) = wrappers::layer(view.name(), view.words) {
            view.is_odd = layer.is_odd;
            if layer.sight == Sight::Guards || layer.is_odd {
                break;
            }
            view.sight = view.sight.min(if view.program().contains('/') {
                Sight::Checks
            } else {
                layer.sight
            });
            view.words = view.words.get(layer.length..).unwrap_or_default();
            if view.sight >= Sight::Allow && harmless == command.assignments {
                view.allowed_from = command.words.len() - view.words.len();
            }
        }
        view.check = view.find_check();
        view
    }

    pub fn program(&self) -> &'a str {
        self.words.first().map_or("", |it| &it.text)
    }

    /// The program without its folder.
    pub fn name(&self) -> &'a str {
        basename(self.program())
    }

    /// Whether it has one that an allow rule does not look past.
    pub fn has_variables_in_front(&self) -> bool {
        self.allowed_from < self.command.assignments
    }

    /// Without the variables and wrappers that an allow rule looks past.
    pub fn allowed_words(&self) -> &'a [Word] {
        self.command.words.get(self.allowed_from..).unwrap_or_default()
    }

    pub fn allowed_text(&self) -> Cow<'a, str> {
        self.line.text_from(self.command, self.allowed_from)
    }

    /// An allow rule may match any of these.
    pub fn allowed_texts(&self) -> impl Iterator<Item = Cow<'a, str>> {
        let whole = (self.allowed_from > 0).then(|| self.line.text_from(self.command, 0));
        whole.into_iter().chain([self.allowed_text()])
    }

    /// A deny or ask rule may match any of these.
    pub fn guarded_texts(&self, era: Era) -> Vec<Cow<'a, str>> {
        let (line, command) = (self.line, self.command);
        let mut texts: Vec<_> = self.allowed_texts().collect();
        // Only for sed do they also see the quotes as they were written.
        if self.program() == "sed" {
            texts.push(line.slice(command.text.clone()).into());
            let is_in_sight = self.sight >= Sight::Allow;
            texts.extend(self.wrapped_texts().last().filter(|_| is_in_sight).map(Cow::from));
        }
        let (mut at, mut is_inside) = (command.assignments, false);
        if at > 0 {
            texts.push(line.text_from(command, at));
        }
        for _ in 0..MAX_LAYERS {
            let words = command.words.get(at..).unwrap_or_default();
            let Some(program) = words.first().map(|it| it.text.as_str()) else { break };
            let layer = wrappers::layer(basename(program), words);
            let is_clear = layer.is_some_and(|it| it.sight >= Sight::Allow);
            // The wrappers that allow rules look through come off all at once.
            if !(is_inside && is_clear) && (era.has(Habit::Unquotes) || at > 0) {
                let name = basename(program).trim_end_matches(".exe");
                let short = (name != program && era.has(Habit::DropsFolders)).then_some(name);
                let thin = (command.is_requoted || words.iter().any(|it| it.expands))
                    && era.has(Habit::DropsVariables)
                    && line.has(Obstacle::is_opaque);
                for name in [program].into_iter().chain(short) {
                    for drops in [false].into_iter().chain(thin.then_some(true)) {
                        let text = self.joined(name, at + 1, drops);
                        if texts.last().is_none_or(|it| *it != text) {
                            texts.push(text.into());
                        }
                    }
                }
            }
            is_inside = is_clear;
            at += match layer {
                Some(layer) if era.has(Habit::Unquotes) || program != "xargs" => layer.length,
                _ if variables::assigned(program).is_some() => 1,
                _ => break,
            };
        }
        texts
    }

    /// Unquoted, with one space between words. `drops`: without those that are just a variable,
    /// and only up to an unquoted substitution.
    fn joined(&self, program: &str, from: usize, drops: bool) -> String {
        let mut text = String::with_capacity(self.command.text.len());
        text.push_str(program);
        for (word, span) in self.command.words.iter().zip(&self.command.spans).skip(from) {
            let written = || self.line.slice(span.clone());
            if drops && word.expands && holds_bare_substitution(written()) {
                break;
            }
            if !(drops && is_lone_variable(written())) {
                text.extend([" ", &word.text]);
            }
        }
        text.truncate(text.trim_end().len());
        text
    }

    /// Whether what deny and ask rules see of it is not recorded.
    pub fn is_hazy(&self) -> bool {
        let is_split = self.line.obstacles.iter().any(|(at, it)| {
            *it == Obstacle::Redirection && self.command.spans.iter().any(|it| it.start == *at)
        });
        is_split
            || self.is_screened()
            || (is_declaration(self.program()) && self.line.has(Obstacle::is_opaque))
            || (self.is_odd && self.program() != "env")
            || self.command.words.len() - self.words.len() > MAX_LAYERS
    }

    /// Where each wrapper stands among the words, each variable after one, and then the program.
    fn layers(&self) -> impl Iterator<Item = (usize, &'a str, Option<Layer>)> {
        let words = &self.command.words;
        let layer_at = move |at: usize| {
            let program = words.get(at)?.text.as_str();
            Some((at, program, wrappers::layer(basename(program), words.get(at..)?)))
        };
        successors(layer_at(self.command.assignments), move |(at, program, layer)| {
            let variable = || variables::assigned(program).map(|_| 1);
            layer_at(at + layer.map(|it| it.length).or_else(variable)?)
        })
    }

    /// Behind `nice` or `stdbuf`, deny and ask rules may not see through `sudo`, `env` or a folder.
    fn is_screened(&self) -> bool {
        let screened = self.layers().skip_while(|it| !matches!(basename(it.1), "nice" | "stdbuf"));
        screened.skip(1).any(|(_, program, layer)| {
            program.contains('/') || layer.is_some_and(|it| it.sight < Sight::Allow)
        })
    }

    /// What follows the variables in front, each wrapper and a program's folder, with its quotes. On
    /// some lines, deny and ask rules see this too.
    pub fn wrapped_texts(&self) -> impl Iterator<Item = &'a str> {
        let (line, command) = (self.line, self.command);
        let layers = self.layers().take(MAX_LAYERS + 1);
        let spans = layers.filter_map(|(at, ..)| Some((at, command.spans.get(at)?)));
        let starts = spans.flat_map(|(at, span)| {
            let name = line.slice(span.clone()).rfind('/').map(|slash| span.start + slash + 1);
            (at > 0).then_some(span.start).into_iter().chain(name)
        });
        starts.map(|start| line.slice(start..command.text.end))
    }

    /// Whether it hands an `rm` to another program, where Claude Code may still look for one.
    pub fn may_hide_removal(&self, is_opaque: bool) -> bool {
        let is_shell = matches!(self.name(), "sh" | "bash" | "zsh" | "dash");
        let removes = |it: &Word| {
            it.text.split([' ', ';', '&', '|', '(', '\n']).any(|it| basename(it) == "rm")
        };
        (is_shell || (is_opaque && self.program() == "sudo")) && self.words.iter().any(removes)
    }

    fn find_check(&self) -> Option<Check> {
        let first = self.words.first()?;
        let any = |test: fn(&str) -> bool| self.command.words.iter().any(|it| test(&it.text));
        let is_test = matches!(self.program(), "[" | "[[");
        let lines = [
            (self.is_odd || is_among(STARTERS, self.name()), Check::StartsCommands),
            (Fed::of(self.words, false).is_some_and(Fed::is_unchecked), Check::StartsCommands),
            (self.program() == "jobs" && any(|it| it == "-x"), Check::StartsCommands),
            (
                first.expands
                    || (first.is_glob && !is_test)
                    || first.text.starts_with('-')
                    || first.text.is_empty(),
                Check::NoProgram,
            ),
            (any(suspects::holds_comment), Check::QuotedComment),
            (any(suspects::names_environment), Check::Environment),
        ];
        lines.into_iter().find(|(applies, _)| *applies).map(|(_, check)| check)
    }
}

fn is_lone_variable(written: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    match written.as_bytes() {
        [b'$', b'{', .., b'}'] | [b'$', b'\'', .., b'\''] | [b'<' | b'>', b'(', .., b')'] => true,
        _ => written.strip_prefix('$').is_some_and(is_name),
    }
}

fn holds_bare_substitution(written: &str) -> bool {
    written.split('"').step_by(2).any(|it| it.contains('`') || it.contains("$("))
}
