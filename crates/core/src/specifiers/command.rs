//! The content of a `Bash(…)` rule.

use crate::text::glob;
use crate::text::syntax::{trim, unescape};
use std::borrow::Cow;

/// ```
/// use rulescope_core::specifiers::CommandPattern;
/// let pattern = CommandPattern::parse("npm run test:*");
/// assert!(pattern.matches("npm run test -- -u"));
/// assert!(!pattern.matches("npm run test:unit"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandPattern {
    text: String,
    form: CommandForm,
    globs: Vec<String>,
    has_literal_star: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandForm {
    /// `git status`: this text and no other.
    Exact,
    /// `git log:*`, or `git log *` with no other star: these words, alone or with more after them.
    Prefix,
    /// `git * main`: each star stands for any text.
    Wildcard,
}

/// Why a rule matches no ordinary command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandFlaw {
    /// `:*`
    EmptyPrefix,
    /// `git log :*` needs two spaces in a row, and those count as one.
    SpaceBeforeColonStar,
    /// In `git -C * show:*`, the first star is a plain character.
    StarBeforeColonStar,
    /// An exact rule or one with `:*` is not trimmed, and a command is.
    OuterSpace,
}

impl CommandPattern {
    /// In [`Self::globs`], a `*` that stands for itself.
    pub const LITERAL_STAR: &str = "\u{e000}";

    pub fn parse(content: &str) -> Self {
        let text = unescape(content);
        let literal = |text: &str| text.replace('*', Self::LITERAL_STAR);
        let with_more = |words: &str| vec![words.to_owned(), format!("{words} *")];
        let (form, globs) = match text.strip_suffix(":*") {
            Some(words) if !words.is_empty() && !words.contains('\n') => {
                (CommandForm::Prefix, with_more(&literal(&single_spaced(words))))
            }
            Some(_) => (CommandForm::Exact, vec![literal(&text)]),
            None => {
                let glob = without_escapes(&single_spaced(trim(&text)));
                match glob.strip_suffix(" *") {
                    Some(words) if !words.contains('*') => (CommandForm::Prefix, with_more(words)),
                    _ if glob.contains('*') => (CommandForm::Wildcard, vec![glob]),
                    _ => (CommandForm::Exact, vec![literal(&text)]),
                }
            }
        };
        let has_literal_star = globs.iter().any(|it| it.contains(Self::LITERAL_STAR));
        Self { text, form, globs, has_literal_star }
    }

    /// As written, without the escapes of parentheses.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn form(&self) -> CommandForm {
        self.form
    }

    /// Its meaning: it matches what one of these does, in which only `*` is special. Unless it is
    /// exact, a run of spaces in the command counts as one.
    pub fn globs(&self) -> &[String] {
        &self.globs
    }

    /// What every command that it matches starts with: `git log` for `git log:*`.
    pub fn head(&self) -> &str {
        let first = self.globs.first().map_or("", String::as_str);
        glob::split_at_star(first).map_or(first, |(head, _)| head)
    }

    /// The first word of every command that it matches, where that is fixed.
    pub fn program(&self) -> Option<&str> {
        let head = self.head();
        let whole = (self.form != CommandForm::Wildcard).then_some(head);
        let program = head.split_once([' ', '\t']).map(|(program, _)| program).or(whole)?;
        (!program.contains(Self::LITERAL_STAR)).then_some(program)
    }

    pub fn flaw(&self) -> Option<CommandFlaw> {
        match (self.text.strip_suffix(":*"), self.form) {
            (Some(""), _) => Some(CommandFlaw::EmptyPrefix),
            (Some(words), _) if words.ends_with([' ', '\t']) => {
                Some(CommandFlaw::SpaceBeforeColonStar)
            }
            (Some(_), _) if self.has_literal_star => Some(CommandFlaw::StarBeforeColonStar),
            (Some(_), _) | (_, CommandForm::Exact) if trim(&self.text) != self.text => {
                Some(CommandFlaw::OuterSpace)
            }
            _ => None,
        }
    }

    /// Whether it matches the text of one simple command.
    pub fn matches(&self, command: &str) -> bool {
        if self.form == CommandForm::Exact {
            return self.text == command;
        }
        self.matches_single_spaced(&single_spaced(command))
    }

    /// The same for a rule that is not exact, where the caller has made the spaces single.
    pub(crate) fn matches_single_spaced(&self, command: &str) -> bool {
        let command = match self.has_literal_star {
            true => Cow::Owned(command.replace('*', Self::LITERAL_STAR)),
            false => Cow::Borrowed(command),
        };
        self.globs.iter().any(|it| glob::matches(it, &command))
    }

    /// Whether it matches all that `other` does. `None`: not known.
    pub fn covers(&self, other: &Self) -> Option<bool> {
        if other.form == CommandForm::Exact {
            return Some(self.matches(&other.text));
        }
        // Only a star can match a character that no rule holds, and then it can match any text.
        let mut commands = other.globs.iter().map(|glob| filled(glob, "\u{e001}"));
        // With two spaces in a row, as in `sed :*`, a glob stands for no command.
        Some(commands.all(|it| self.matches(&it) || it.contains("  ")))
    }

    /// A command that it matches.
    pub fn witness(&self) -> Option<String> {
        let glob = self.globs.last()?;
        let filler = match glob.strip_suffix('*') {
            Some(head) if head.ends_with(' ') && !head.contains('*') => "--verbose",
            _ => "example",
        };
        let is_matched = |it: &String| trim(it) == it && self.matches(it);
        Some(filled(glob, filler)).filter(is_matched).filter(|_| self.flaw().is_none())
    }

    /// A command that looks as if it matched, and does not.
    pub fn near_miss(&self) -> Option<String> {
        let shortest = filled(self.globs.first()?, "example");
        let shortest = trim(&shortest);
        let (program, rest) = shortest.split_once(' ').unwrap_or((shortest, ""));
        let longer = format!("{shortest} --verbose");
        let option = if program == "git" { "-C ." } else { "--verbose" };
        let candidates = match self.form {
            _ if self.flaw().is_some() => vec![shortest.to_owned(), longer],
            CommandForm::Exact => vec![longer],
            CommandForm::Prefix if rest.starts_with("run ") => vec![format!("{shortest}:all")],
            CommandForm::Prefix if rest.is_empty() => vec![format!("{program}2")],
            CommandForm::Prefix => vec![format!("{program} {option} {rest}")],
            CommandForm::Wildcard => {
                let bare = single_spaced(trim(&filled(self.globs.first()?, ""))).into_owned();
                vec![longer, bare, format!("{program} {option} {rest}"), program.to_owned()]
            }
        };
        let mut candidates = candidates.iter().map(|it| trim(it));
        candidates.find(|it| !it.is_empty() && !self.matches(it)).map(str::to_owned)
    }
}

fn filled(glob: &str, filler: &str) -> String {
    glob.replace("**", "*").replace('*', filler).replace(CommandPattern::LITERAL_STAR, "*")
}

/// In a rule with a wildcard, `\*` is a star and `\\` a backslash.
fn without_escapes(text: &str) -> String {
    let pieces = text.split(r"\\").map(|it| it.replace(r"\*", CommandPattern::LITERAL_STAR));
    pieces.collect::<Vec<_>>().join(r"\")
}

/// With one space for each run of spaces and tabs.
pub(crate) fn single_spaced(text: &str) -> Cow<'_, str> {
    if !text.contains('\t') && !text.contains("  ") {
        return Cow::Borrowed(text);
    }
    let mut spaced = String::with_capacity(text.len());
    for character in text.chars().map(|it| if it == '\t' { ' ' } else { it }) {
        if character != ' ' || !spaced.ends_with(' ') {
            spaced.push(character);
        }
    }
    Cow::Owned(spaced)
}
