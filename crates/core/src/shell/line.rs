//! What is read from a command line.

use super::Obstacle;
use std::borrow::Cow;
use std::ops::Range;

/// One word of a simple command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// Without its quotes and escapes.
    pub text: String,
    /// It holds a variable or a substitution, so its value is not known.
    pub expands: bool,
    /// It holds `*`, `?` or `[` outside quotes.
    pub is_glob: bool,
    /// It is written with quotes or escapes.
    pub is_quoted: bool,
}

/// The last name in a path, such as a program without its folder.
pub fn basename(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A program with its arguments. Every span is in bytes of the line.
#[derive(Debug, Default)]
pub struct Simple {
    /// With its redirections.
    pub span: Range<usize>,
    /// The variables in front, then the program and its arguments.
    pub words: Vec<Word>,
    pub spans: Vec<Range<usize>>,
    /// How many of the words are variables in front.
    pub assignments: usize,
    /// What rules see: without the redirections that follow.
    pub text: Range<usize>,
    /// It holds a line break or a variable, so rules see its words quoted afresh.
    pub is_requoted: bool,
    pub inputs: Vec<Word>,
    pub outputs: Vec<Word>,
}

#[derive(Debug, Default)]
pub struct Line<'s> {
    pub source: &'s str,
    /// A substitution's come before the command that holds it.
    pub commands: Vec<Simple>,
    /// Each with its position.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// It holds something of which there is no recording.
    pub is_unrecorded: bool,
    /// Claude Code may be unable to rule out that it removes something vital.
    pub may_hide_removal: bool,
    /// Such a line asks until the session has run its first command.
    pub sets_variables: bool,
    /// It has more than words, quotes, `&&`, `||`, `;`, `|` and the commonest redirections.
    pub is_elaborate: bool,
    /// The position of a `&`.
    pub background: Option<usize>,
    pub pipes: Vec<usize>,
    /// Redirections, comments and here-documents.
    pub asides: Vec<Range<usize>>,
    /// How many statements only set a variable.
    pub settings: usize,
}

impl<'s> Line<'s> {
    pub fn has(&self, test: impl Fn(Obstacle) -> bool) -> bool {
        self.obstacles.iter().any(|(_, it)| test(*it))
    }

    pub fn slice(&self, span: Range<usize>) -> &'s str {
        self.source.get(span).unwrap_or_default()
    }

    /// The text that rules see of a command, from one of its words on.
    pub fn text_from(&self, command: &Simple, index: usize) -> Cow<'s, str> {
        let (Some(word), Some(span)) = (command.words.get(index), command.spans.get(index)) else {
            return Cow::Borrowed(self.slice(command.text.clone()));
        };
        if command.is_requoted {
            let words = command.words.iter().zip(&command.spans).enumerate().skip(index);
            let texts = words.map(|(at, (word, span))| match at < command.assignments {
                true => Cow::Borrowed(self.slice(span.clone())),
                false => quoted(&word.text),
            });
            return Cow::Owned(texts.collect::<Vec<_>>().join(" "));
        }
        let start = if index == 0 { command.text.start } else { span.start };
        match index < command.assignments || self.slice(span.clone()) == word.text {
            true => Cow::Borrowed(self.slice(start..command.text.end)),
            false => Cow::Owned([&word.text, self.slice(span.end..command.text.end)].concat()),
        }
    }

    /// The whole line without its asides, and with a space on each side of a pipe.
    pub fn bare(&self) -> String {
        let pipes = self.pipes.iter().map(|at| (*at, at + 1));
        let mut cuts: Vec<_> =
            self.asides.iter().map(|it| (it.start, it.end)).chain(pipes).collect();
        cuts.sort_unstable();
        let (mut bare, mut done) = (String::with_capacity(self.source.len() + 8), 0);
        for (start, end) in cuts {
            bare.push_str(self.slice(done..start).trim_end_matches([' ', '\t']));
            if start >= done && self.slice(start..end) == "|" {
                bare.push_str(" | ");
            }
            done = done.max(end);
        }
        bare.push_str(self.slice(done..self.source.len()));
        crate::specifiers::single_spaced(bare.trim()).into_owned()
    }
}

fn quoted(text: &str) -> Cow<'_, str> {
    let is_special = |it: char| it.is_whitespace() || "\"'\\$`;|&<>(){}~#".contains(it);
    match text.is_empty() || text.contains(is_special) {
        true => Cow::Owned(format!("'{}'", text.replace('\'', r"'\''"))),
        false => Cow::Borrowed(text),
    }
}
