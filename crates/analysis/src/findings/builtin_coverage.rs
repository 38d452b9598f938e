//! Which rules on built-in tools match every call that another rule does.

use super::name_index::NameIndex;
use rulescope_core::calls::Ground;
use rulescope_core::naming::builtins;
use rulescope_core::rules::Rule;
use rulescope_core::rules::syntax::name_and_content;
use rulescope_core::scenario::{Call, List, Mode, RuleId, Scenario, TiVec, Verdict, is_masked};
use rulescope_core::specifiers::{CommandForm, Specifier};
use rulescope_core::verdicts::Judge;

#[derive(Clone, Copy)]
struct Entry<'a> {
    id: RuleId,
    rule: &'a Rule<'a>,
    /// `None` for a rule on a whole tool.
    specifier: Option<&'a Specifier>,
}

/// Fills in, for each rule on a built-in tool, the first that leaves it no work: in an earlier
/// list, or beside it in its own. Says whether the search was whole.
pub fn add_covering(judge: &Judge<'_>, covering: &mut TiVec<RuleId, Option<RuleId>>) -> bool {
    let mut entries = Vec::new();
    for (id, rule) in judge.rules.all().iter_enumerated() {
        if rule.may_name_builtin() && rule.can_be_in_force() && !is_masked(rule.text) {
            entries.push(Entry { id, rule, specifier: judge.call_rules().specifier(id) });
        }
    }
    entries.retain(|it| !matches!(it.specifier, Some(Specifier::Unused(_))));
    let texts: Vec<String> = entries.iter().map(Entry::indexed).collect();
    let index = NameIndex::new(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    for neighbours in entries.chunk_by(|one, next| one.rule.place.is_beside(next.rule.place)) {
        // A later `!path` may take some of its paths out of a rule.
        let last_negation = neighbours.iter().rfind(|it| it.is_negated()).map(|it| it.id);
        let is_whole = |it: &&Entry<'_>| {
            last_negation < Some(it.id) || !matches!(it.specifier, Some(Specifier::Path(..)))
        };
        for wide in neighbours.iter().filter(is_whole) {
            index.find(&wide.required(), |position| {
                if let Some(narrow) = entries.get(position)
                    && let Some(first @ None) = covering.get_mut(narrow.id)
                    && wide.displaces(narrow, judge)
                {
                    *first = Some(wide.id);
                }
                false
            });
        }
    }
    !index.is_spent()
}

impl Entry<'_> {
    fn tool(&self) -> &str {
        builtins::current_name(self.rule.name)
    }

    fn content(&self) -> &str {
        name_and_content(self.rule.text).1.unwrap_or_default()
    }

    fn is_negated(&self) -> bool {
        matches!(self.specifier, Some(Specifier::Path(_, pattern)) if pattern.is_negated)
    }

    /// A text with each run of characters that all its calls have.
    fn indexed(&self) -> String {
        match self.specifier {
            Some(Specifier::Command(pattern)) => ["Bash*", &pattern.globs().join("*")].concat(),
            Some(Specifier::Path(_, it)) => format!("{}*{}/{}", self.tool(), it.base, it.pattern),
            _ => [self.tool(), "*", self.content()].concat(),
        }
    }

    /// A glob whose runs of characters are in the indexed text of each rule that this one covers.
    fn required(&self) -> String {
        let content = match self.specifier {
            Some(Specifier::Command(pattern)) => {
                pattern.globs().first().cloned().unwrap_or_default()
            }
            Some(Specifier::Path(_, it)) => {
                it.pattern.split('[').next().unwrap_or_default().replace(['/', '?', '\\'], "*")
            }
            Some(_) => self.content().replace([':', ' ', '.', '/'], "*"),
            None => String::new(),
        };
        [self.tool(), "*", &content].concat()
    }

    fn displaces(&self, narrow: &Self, judge: &Judge<'_>) -> bool {
        let (place, other) = (self.rule.place, narrow.rule.place);
        let is_rival = match place.is_beside(other) {
            true => self.id != narrow.id,
            // A skill's rule holds for no one else.
            false => {
                place.list < other.list && (place.skill.is_none() || place.skill == other.skill)
            }
        };
        // Of two rules that cover each other, the first stays.
        is_rival
            && builtins::is_known(narrow.tool())
            && !narrow.is_negated()
            && self.covers(narrow)
            && match place.list < other.list {
                true => !narrow.decides_its_own_command(judge),
                false => self.does_the_work_of(narrow, judge),
            }
            && (self.id < narrow.id || !narrow.covers(self))
    }

    fn covers(&self, narrow: &Self) -> bool {
        match (self.specifier, narrow.specifier) {
            _ if self.rule.text == narrow.rule.text => true,
            (None, _) => self.rule.matches_builtin(narrow.tool()),
            (Some(wide), Some(narrow)) => wide.covers(narrow) == Some(true),
            (Some(_), None) => false,
        }
    }

    /// An ask rule that spells out the whole command can come before a deny rule's wildcard.
    fn decides_its_own_command(&self, judge: &Judge<'_>) -> bool {
        let Some(Specifier::Command(pattern)) = self.specifier else { return false };
        let call = || judge.builtin_call((&Call::of("Bash", pattern.head())).into());
        self.rule.place.list == List::Ask
            && call().is_some_and(|it| it.ground == Ground::Rule(List::Ask))
    }

    /// Within one list, a narrower rule may do more than match.
    fn does_the_work_of(&self, narrow: &Self, judge: &Judge<'_>) -> bool {
        let is_allow = self.rule.place.list == List::Allow;
        match narrow.specifier {
            _ if self.rule.text == narrow.rule.text => true,
            // It binds more than its own tool. And on another machine, the anchors lie elsewhere.
            Some(Specifier::Path(_, narrow)) => match self.specifier {
                Some(Specifier::Path(_, wide)) => {
                    wide.base == narrow.base || (wide.base == "/" && wide.pattern.starts_with("**"))
                }
                _ => false,
            },
            // It also tells the sandbox which hosts a command may reach.
            Some(Specifier::Domain(_)) => self.specifier.is_some() || !judge.scenario.sandbox,
            // That mode sets broad allow rules aside.
            Some(Specifier::Command(_)) if is_allow && judge.mode == Mode::Auto => false,
            // An exact rule approves some commands that no wildcard can.
            Some(Specifier::Command(it)) if is_allow && it.form() == CommandForm::Exact => {
                self.approves_alone(narrow, judge.scenario) == Some(true)
            }
            _ => true,
        }
    }

    fn approves_alone(&self, narrow: &Self, scenario: &Scenario) -> Option<bool> {
        let (version, folders) = (scenario.version, scenario.folders.clone());
        let mut alone = Scenario { version, folders, ..Scenario::default() };
        alone.rules.user.allow.push(self.rule.text.to_owned());
        let call = narrow.specifier?.witness()?;
        let outcome = Judge::new(&alone).builtin_call((&call).into())?.outcome;
        Some(outcome.verdict == Verdict::Allow && outcome.depends_on.is_empty())
    }
}
