//! Files, as rules and the working directories see them. Every path here is absolute.

use crate::rules::Rule;
use crate::scenario::{Folders, List, RuleId, Scenario};
use crate::specifiers::{Access, PathPattern};

#[derive(Debug)]
pub struct FileRules {
    rules: Vec<(RuleId, List, Access, PathPattern)>,
    working_directories: Vec<String>,
}

impl FileRules {
    pub fn new(scenario: &Scenario) -> Self {
        let folders = &scenario.folders;
        let all = [&folders.project].into_iter().chain(&scenario.additional_directories);
        let working_directories = all.map(|it| folders.resolve(&folders.project, it)).collect();
        Self { rules: Vec::new(), working_directories }
    }

    pub fn add(&mut self, id: RuleId, rule: &Rule<'_>, access: Access, pattern: &PathPattern) {
        self.rules.push((id, rule.place.list, access, pattern.clone()));
    }

    /// The first `Read(…)` or `Edit(…)` rule of a list that matches.
    pub fn first(&self, list: List, access: Access, path: &str) -> Option<RuleId> {
        let mut rules = self.rules.iter();
        rules.find(|it| (it.1, it.2) == (list, access) && it.3.matches(path)).map(|it| it.0)
    }

    /// Every rule of a list, with its pattern.
    pub fn patterns(
        &self,
        list: List,
        access: Access,
    ) -> impl Iterator<Item = (RuleId, &PathPattern)> {
        self.rules.iter().filter(move |it| (it.1, it.2) == (list, access)).map(|it| (it.0, &it.3))
    }

    pub fn is_in_working_directories(&self, path: &str) -> bool {
        self.working_directories.iter().any(|folder| Folders::below(folder, path).is_some())
    }

    /// Whether a write asks, whatever the allow rules say.
    pub fn is_protected(&self, path: &str) -> bool {
        path.split('/').any(|name| matches!(name, ".git" | ".claude"))
    }
}
