//! The rules of one list, by their first word.

use crate::scenario::RuleId;
use crate::specifiers::{CommandForm, CommandPattern, single_spaced};
use rustc_hash::FxHashMap;

#[derive(Debug, Default)]
pub struct Index {
    rules: Vec<(RuleId, CommandPattern)>,
    by_program: FxHashMap<String, Vec<usize>>,
    /// Those whose first word holds a star.
    others: Vec<usize>,
}

impl Index {
    pub fn add(&mut self, id: RuleId, pattern: &CommandPattern) {
        match pattern.program() {
            Some(program) => self.by_program.entry(program.to_owned()).or_default(),
            None => &mut self.others,
        }
        .push(self.rules.len());
        self.rules.push((id, pattern.clone()));
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Whether a line holds all the words with which some rule starts.
    pub fn could_match(&self, line: &str) -> bool {
        self.rules.iter().any(|(_, it)| it.head().split(' ').all(|word| line.contains(word)))
    }

    /// The first rule that matches a text. One that ends in a star also matches after `xargs`.
    pub fn first(&self, text: &str) -> Option<RuleId> {
        let fed = text.strip_prefix("xargs ").and_then(|rest| {
            let rest = single_spaced(rest.trim_start());
            self.find(&rest, &|it| {
                it.form() != CommandForm::Exact
                    && it.text().ends_with('*')
                    && it.matches_single_spaced(&rest)
            })
        });
        self.first_direct(text).into_iter().chain(fed).min()
    }

    pub fn first_direct(&self, text: &str) -> Option<RuleId> {
        let spaced = single_spaced(text);
        self.find(&spaced, &|it| match it.form() {
            CommandForm::Exact => it.text() == text,
            _ => it.matches_single_spaced(&spaced),
        })
    }

    pub fn exact(&self, text: &str) -> Option<RuleId> {
        self.find(text, &|it| it.form() == CommandForm::Exact && it.text() == text)
    }

    /// The first rule that names this very text, alone or before `:*`.
    pub fn closest(&self, text: &str) -> Option<RuleId> {
        self.find(text, &|it| match it.form() {
            CommandForm::Exact => it.text() == text,
            _ => it.text().strip_suffix(":*") == Some(text),
        })
    }

    fn find(&self, text: &str, matches: &dyn Fn(&CommandPattern) -> bool) -> Option<RuleId> {
        let program = text.split([' ', '\t']).next().unwrap_or(text);
        let lists = self.by_program.get(program).into_iter().chain([&self.others]);
        let first = |list: &Vec<usize>| {
            list.iter().filter_map(|at| self.rules.get(*at)).find(|it| matches(&it.1))
        };
        lists.filter_map(first).map(|(id, _)| *id).min()
    }
}
