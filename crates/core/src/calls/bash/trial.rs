//! What one line is held against. `part.rs` judges each of its commands, and `line.rs` the whole.

use super::era::Era;
use super::index::Index;
use crate::calls::Context;
use crate::scenario::List;
use crate::shell::{Line, Obstacle};

#[derive(Debug, Default)]
pub struct Lists {
    pub deny: Index,
    pub ask: Index,
    pub allow: Index,
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub lists: &'a Lists,
    pub line: &'a Line<'a>,
    pub context: &'a Context<'a>,
    pub era: Era,
    /// Claude Code has given up on the line's words.
    pub is_opaque: bool,
}

impl<'a> Trial<'a> {
    pub fn new(lists: &'a Lists, line: &'a Line<'a>, context: &'a Context<'a>, era: Era) -> Self {
        Self { lists, line, context, era, is_opaque: line.has(Obstacle::is_opaque) }
    }

    /// The deny rules and the ask rules, where there are any.
    pub fn guards(self) -> impl Iterator<Item = (List, &'a Index)> {
        let both = [(List::Deny, &self.lists.deny), (List::Ask, &self.lists.ask)];
        both.into_iter().filter(|(_, index)| !index.is_empty())
    }
}
