//! How older versions of Claude Code read a command.

use crate::shell::{Line, Simple, Word};
use crate::text::is_among;
use crate::version::Version;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Deny and ask rules reach into a line that Claude Code cannot follow, and into subshells.
    LooksInside,
    /// They see words with single spaces and no quotes, and past the flags of `xargs`.
    Unquotes,
    /// They are held against a whole pipeline.
    JoinsPipes,
    /// They see a program without its folder.
    DropsFolders,
    /// They see a command without the words that are just a variable.
    DropsVariables,
    /// A line asks if it uses a variable that it sets.
    DistrustsOwnVariables,
    /// A command runs with no rule only in a plainly written line.
    WantsPlainLines,
}

/// Each habit, with the last version recorded without it and the first recorded with it.
const HABITS: [(Habit, Version, Version); 7] = [
    (Habit::LooksInside, Version(2, 1, 240), Version(2, 1, 299)),
    (Habit::Unquotes, Version(2, 1, 240), Version(2, 1, 324)),
    (Habit::JoinsPipes, Version(2, 1, 240), Version(2, 1, 299)),
    (Habit::DropsFolders, Version(2, 1, 299), Version(2, 1, 324)),
    (Habit::DropsVariables, Version(2, 1, 299), Version(2, 1, 324)),
    (Habit::DistrustsOwnVariables, Version(2, 1, 299), Version(2, 1, 324)),
    (Habit::WantsPlainLines, Version(2, 1, 324), Version(2, 1, 358)),
];

/// A set of habits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Era(u16);

impl Era {
    pub const NEWEST: Self = Self(u16::MAX);

    /// The habits that a version has for certain, and all that it may have.
    pub fn bounds(version: Version) -> (Self, Self) {
        let (mut least, mut most) = (Self::NEWEST, Self::NEWEST);
        let known = version.modelled();
        for (habit, without, with) in HABITS.into_iter().filter(|_| version < Version::NEWEST) {
            least.0 &= !(u16::from(known < with) << habit as u8);
            most.0 &= !(u16::from(known <= without) << habit as u8);
        }
        (least, most)
    }

    pub fn has(self, habit: Habit) -> bool {
        self.0 & (1 << habit as u8) != 0
    }

    #[must_use]
    pub fn without(self, habit: Habit) -> Self {
        Self(self.0 & !(1 << habit as u8))
    }
}

/// Recordings of older versions differ here and there on lines with these.
const CHANGEABLE: &str = "[ [[ cd popd pushd export xargs";

/// Whether the habits are all that sets older versions apart on a line.
pub fn is_steady(line: &Line<'_>) -> bool {
    let is_steady = |command: &Simple| {
        let is_written = |(word, span): (&Word, &Range<usize>)| {
            let names_a_user = word.text.starts_with('~') && !word.text.starts_with("~/");
            let is_escaped = line.slice(span.clone()).contains(['$', '\\']);
            !(word.expands || is_escaped || names_a_user || word.text == "--no-index")
        };
        command.assignments == 0
            && command.inputs.is_empty()
            && (line.pipes.is_empty() || command.outputs.iter().all(|it| it.text == "/dev/null"))
            && command.words.first().is_some_and(|it| !is_among(CHANGEABLE, &it.text))
            && command.spans.first().is_some_and(|it| it.start == command.span.start)
            && command.words.iter().zip(&command.spans).all(is_written)
    };
    line.obstacles.is_empty() && !line.source.contains(" #") && line.commands.iter().all(is_steady)
}
