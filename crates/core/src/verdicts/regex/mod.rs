//! JavaScript regular expressions without flags, run on a budget of steps.
//!
//! A matcher can arrive in a link, and neither the browser's engine nor a library with
//! JavaScript's syntax can be stopped. The tests hold this one against `regress`.

mod parse;
mod run;

use std::cell::Cell;

#[derive(Debug)]
pub struct Regex {
    pattern: Alternatives,
    groups: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unusable {
    /// JavaScript would throw a `SyntaxError`.
    Invalid,
    /// Valid perhaps, but nested too deeply or with syntax that depends on the runtime.
    Undecided,
}

type Alternatives = Vec<Vec<Node>>;

#[derive(Debug)]
enum Node {
    Unit(u16),
    Class { ranges: Vec<(u16, u16)>, negated: bool },
    Start,
    End,
    Boundary { negated: bool },
    Group { inner: Alternatives, capture: Option<usize> },
    Look { inner: Alternatives, behind: bool, negated: bool },
    Reference(usize),
    Repeat { node: Box<Node>, min: usize, max: usize, greedy: bool, captures: (usize, usize) },
}

impl Regex {
    pub fn new(source: &str) -> Result<Self, Unusable> {
        parse::parse(source)
    }

    /// As `RegExp.prototype.test`. Takes its steps from `budget`, and gives `None` if they run out.
    pub fn test(&self, text: &str, budget: &Cell<usize>) -> Option<bool> {
        run::test(self, text, budget)
    }

    /// For each alternative, ASCII text that a match must contain. A space parts the runs.
    pub fn literals(&self) -> impl Iterator<Item = String> {
        let literal = |node: &Node| match node {
            Node::Unit(unit @ 0..0x80) => char::from(*unit as u8),
            _ => ' ',
        };
        self.pattern.iter().map(move |sequence| sequence.iter().map(literal).collect())
    }
}
