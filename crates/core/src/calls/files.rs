//! Files, as rules and the working directories see them. Every path here is absolute.

use crate::rules::Rule;
use crate::scenario::{Folders, List, RuleId, RulePlace, Scenario};
use crate::specifiers::{Access, Anchor, PathPattern};
use crate::version::{Change, Version};
use rustc_hash::FxHashMap;

#[derive(Debug)]
struct FileRule {
    id: RuleId,
    place: RulePlace,
    access: Access,
    pattern: PathPattern,
}

#[derive(Debug)]
pub struct FileRules {
    /// In the order in which they are searched.
    rules: Vec<FileRule>,
    /// Indices into the rules, by a name that a matching path must hold. `""`: any name.
    by_name: FxHashMap<String, Vec<usize>>,
    /// The lists that have a rule on reading, with a path or without.
    on_reading: Vec<List>,
    working_directories: Vec<String>,
    version: Version,
}

impl FileRules {
    pub fn new(scenario: &Scenario) -> Self {
        let project = [scenario.folders.resolve("/", &scenario.folders.project)];
        Self {
            rules: Vec::new(),
            by_name: FxHashMap::default(),
            on_reading: Vec::new(),
            working_directories: project.into_iter().chain(scenario.other_directories()).collect(),
            version: scenario.judged_version(),
        }
    }

    pub fn add(&mut self, id: RuleId, rule: &Rule<'_>, access: Access, pattern: &PathPattern) {
        let name = pattern.literal_name().unwrap_or_default().to_owned();
        let alike = self.by_name.entry(name).or_default();
        let is_same = |it: &FileRule| {
            (it.place.list, it.access, &it.pattern) == (rule.place.list, access, pattern)
        };
        // A repeat could not undo a negation then.
        if !self.version.has(Change::NegationsStayInTheirFile)
            && alike.iter().filter_map(|index| self.rules.get(*index)).any(is_same)
        {
            return;
        }
        alike.push(self.rules.len());
        self.rules.push(FileRule { id, place: rule.place, access, pattern: pattern.clone() });
    }

    /// The first `Read(…)` or `Edit(…)` rule of a list that matches.
    pub fn first(&self, list: List, access: Access, path: &str) -> Option<RuleId> {
        if self.rules.is_empty() {
            return None;
        }
        // The empty name before the first slash finds the rules that need no name.
        let lower = path.to_lowercase();
        let candidates = || {
            let indices = lower.split('/').filter_map(|name| self.by_name.get(name)).flatten();
            let rules = indices.filter_map(|index| self.rules.get(*index));
            rules.filter(|rule| (rule.place.list, rule.access) == (list, access))
        };
        let negations: Vec<&FileRule> = candidates().filter(|it| it.pattern.is_negated).collect();
        let matching = candidates().filter(|rule| !rule.pattern.is_negated).filter(|rule| {
            let later = negations.iter().filter(|negation| self.can_negate(negation, rule));
            rule.pattern.matches_unless(path, &later.map(|it| &it.pattern).collect::<Vec<_>>())
        });
        matching.map(|rule| rule.id).min()
    }

    fn can_negate(&self, negation: &FileRule, rule: &FileRule) -> bool {
        let is_in_reach = negation.place.is_beside(rule.place)
            || !self.version.has(Change::NegationsStayInTheirFile);
        is_in_reach && negation.id > rule.id && rule.pattern.anchor == Anchor::Current
    }

    /// Notes a rule on `Read`. Any such rule makes Claude Code wary of reads that it cannot follow.
    pub fn note_reading(&mut self, list: List) {
        self.on_reading.extend((!self.guards_reads(list)).then_some(list));
    }

    pub fn guards_reads(&self, list: List) -> bool {
        self.on_reading.contains(&list)
    }

    pub fn denies_some_path(&self) -> bool {
        self.rules.iter().any(|it| it.place.list == List::Deny)
    }

    pub fn is_in_working_directories(&self, path: &str) -> bool {
        self.working_directories.iter().any(|folder| Folders::below(folder, path).is_some())
    }
}
