//! How older versions of Claude Code read a command.

use crate::version::Version;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Deny and ask rules reach into a line that Claude Code cannot follow, and into subshells.
    LooksInside,
    /// They see words without their quotes, and past the flags of `xargs`.
    Unquotes,
    /// They are held against a whole pipeline.
    JoinsPipes,
    /// They see a program without its folder.
    DropsFolders,
    /// They see a command without the words that are just a variable.
    DropsVariables,
    /// A command runs with no rule only in a plainly written line.
    WantsPlainLines,
}

/// Each habit, with the last version recorded without it and the first recorded with it.
const HABITS: [(Habit, &str, &str); 6] = [
    (Habit::LooksInside, "2.1.240", "2.1.299"),
    (Habit::Unquotes, "2.1.240", "2.1.299"),
    (Habit::JoinsPipes, "2.1.240", "2.1.299"),
    (Habit::DropsFolders, "2.1.299", "2.1.324"),
    (Habit::DropsVariables, "2.1.299", "2.1.324"),
    (Habit::WantsPlainLines, "2.1.324", "2.1.358"),
];

/// A set of habits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Era(u16);

impl Era {
    pub const NEWEST: Self = Self(u16::MAX);

    /// The habits that a version has for certain, and all that it may have.
    pub fn bounds(version: Version) -> (Self, Self) {
        let (mut least, mut most) = (Self::NEWEST, Self::NEWEST);
        let known = Some(version.modelled());
        for (habit, without, with) in HABITS.into_iter().filter(|_| version < Version::NEWEST) {
            least.0 &= !(u16::from(known < Version::parse(with)) << habit as u8);
            most.0 &= !(u16::from(known <= Version::parse(without)) << habit as u8);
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
