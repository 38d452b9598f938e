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

/// Each habit, with the last patch of 2.1 recorded without it and the first recorded with it.
const HABITS: [(Habit, u32, u32); 6] = [
    (Habit::LooksInside, 240, 299),
    (Habit::Unquotes, 240, 299),
    (Habit::JoinsPipes, 240, 299),
    (Habit::DropsFolders, 299, 324),
    (Habit::DropsVariables, 299, 324),
    (Habit::WantsPlainLines, 324, 358),
];

/// A set of habits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Era(u16);

impl Era {
    pub const NEWEST: Self = Self(u16::MAX);

    /// The habits that a version has for certain, and all that it may have.
    pub fn bounds(version: Version) -> (Self, Self) {
        let (mut least, mut most) = (Self::NEWEST, Self::NEWEST);
        let patch = version.modelled().patch();
        for (habit, without, with) in HABITS {
            least.0 &= !(u16::from(patch < with) << habit as u8);
            most.0 &= !(u16::from(patch <= without) << habit as u8);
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
