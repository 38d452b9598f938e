//! Which names stand for one value throughout a file. Scopes are not told apart, so a name that
//! two functions bind is no constant.

use super::{Class, Source};
use rulescope_core::is_among;
use std::ops::Range;

/// Methods and functions that leave a list or an object as it is.
const READERS: &str = "ClaudeSDKClient dumps every filter includes join keys len length list log map \
    print slice some sorted stringify";

impl<'t> Source<'t> {
    /// `self.TOOLS` is the constant of its class.
    pub(super) fn name(&self, at: usize) -> &'t str {
        let own = self.at(at).strip_prefix("self.").filter(|it| !it.contains(char::is_lowercase));
        own.unwrap_or(self.at(at))
    }

    pub(super) fn find_constants(&mut self) {
        for at in self.positions() {
            if self.is_name(at) {
                self.mentions.entry(self.name(at)).or_default().push(at);
            }
        }
        let constants = self.mentions.iter().filter_map(|(name, mentions)| {
            let mut others = mentions.iter().filter(|at| !self.is_read(**at));
            let only = others.next().filter(|_| others.next().is_none())?;
            Some((*name, self.bound_at(*only)?))
        });
        self.constants = constants.collect();
        let definitions = self.mentions.iter().filter_map(|(name, mentions)| {
            let mut all = mentions.iter().filter(|at| !self.is_only_used(**at));
            Some((*name, [*all.clone().next()?, *all.next_back()?]))
        });
        self.definitions = definitions.collect();
    }

    fn is_only_used(&self, at: usize) -> bool {
        let is_defined = matches!(self.before(at), "def" | "function" | "class" | "*");
        (matches!(self.at(at + 1), "." | "(") && !is_defined) || self.is_imported(at)
    }

    /// Whether the rest of the file has no say in what this token means, as with an import.
    pub fn is_foreign(&self, position: usize, code: &Range<usize>) -> bool {
        match self.at(position) {
            name if matches!(name.split('.').next(), Some("this" | "self")) => false,
            "async" | "await" | "const" | "else" | "false" | "if" | "new" | "return" | "true" => {
                true
            }
            name if self.is_name(position) => {
                self.definitions.get(name).is_none_or(|all| all.iter().all(|at| code.contains(at)))
            }
            _ => *self.class(position) != Class::Template,
        }
    }

    /// The name that is given the value which starts here.
    pub fn name_given_to(&self, value: usize) -> Option<&str> {
        // A type may stand between them.
        let mut earlier = (value.saturating_sub(16)..value).rev();
        earlier
            .find(|at| self.bound_at(*at).is_some_and(|it| it.start == value))
            .map(|at| self.at(at))
    }

    /// Where a name is neither read nor given a whole new value.
    pub fn changes_of(&self, name: &str) -> impl Iterator<Item = usize> {
        let mentions = self.mentions.get(name).into_iter().flatten().copied();
        mentions.filter(|at| !self.is_read(*at) && self.bound_at(*at).is_none())
    }

    /// Whether these braces or brackets take a value apart, or list a function's parameters.
    pub fn is_pattern(&self, opening: usize) -> bool {
        let after = self.after(opening);
        matches!(self.before(opening), "const" | "let" | "var" | "import")
            || self.at(after) == "="
            || self.parent(opening).is_some_and(|it| self.is_parameters(it))
    }

    fn is_parameters(&self, opening: usize) -> bool {
        self.at(opening) == "("
            && match self.is_python() {
                true => self.before(opening.wrapping_sub(1)) == "def",
                false => matches!(self.at(self.after(opening)), "=>" | "{" | ":"),
            }
    }

    fn parent(&self, position: usize) -> Option<usize> {
        self.tokens.get(position)?.parent
    }

    fn is_name(&self, at: usize) -> bool {
        let is_key = self.parent(at).is_some_and(|it| match self.at(it) {
            "{" => self.at(at + 1) == ":" && matches!(self.before(at), "{" | ","),
            _ => self.is_python() && self.at(at + 1) == "=" && !self.is_parameters(it),
        });
        *self.class(at) == Class::Word && self.before(at) != "." && !is_key
    }

    fn is_imported(&self, at: usize) -> bool {
        let at = self.parent(at).unwrap_or(at);
        let line = (at.saturating_sub(64)..=at)
            .rfind(|it| self.tokens.get(*it).is_some_and(|it| it.starts_line));
        line.is_some_and(|first| matches!(self.at(first), "import" | "from"))
    }

    fn is_read(&self, at: usize) -> bool {
        let (before, after) = (self.before(at), self.at(at + 1));
        if after == "." {
            return is_among(READERS, self.at(at + 2));
        }
        let is_whole = matches!(after, "," | ")" | "]" | "}" | "as");
        let is_handed_on = |parent: usize| match self.at(parent) {
            "(" if matches!(before, "(" | ",") => is_among(READERS, self.before(parent)),
            "(" => matches!(before, "=" | "*" | "**" | "...") && !self.is_parameters(parent),
            _ => !self.is_pattern(parent),
        };
        matches!(before, "in" | "of" | "typeof" | "+")
            || after == "+"
            || (is_whole && self.parent(at).is_some_and(is_handed_on))
    }

    /// The value that the name here is given. For a decorated function, that is its decorator.
    fn bound_at(&self, at: usize) -> Option<Range<usize>> {
        let token = self.tokens.get(at)?;
        if self.is_python() && self.before(at) == "def" {
            let end = at - 1 - usize::from(self.before(at - 1) == "async");
            let start = self.parent(end.checked_sub(1)?)?.checked_sub(1)?;
            return matches!(self.before(start), "@" | ".").then_some(start..end);
        }
        let is_declared = match self.is_python() {
            true => token.starts_line && token.parent.is_none(),
            false => matches!(self.before(at), "const" | "let" | "var"),
        };
        if !is_declared || !matches!(self.at(at + 1), "=" | ":") {
            return None;
        }
        let is_in_line = |it: &usize| {
            self.tokens.get(*it).is_some_and(|it| !it.starts_line) && self.at(*it) != ";"
        };
        let sign = self
            .outermost(at + 1..usize::MAX)
            .take(16)
            .take_while(is_in_line)
            .find(|it| self.at(*it) == "=")?;
        Some(sign + 1..self.end_of_value(sign + 1))
    }
}
