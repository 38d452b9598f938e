//! The `Bash(…)` rules that are in force.

use super::era::{self, Era, Habit};
use super::trial::{Lists, Trial};
use super::weight::{self, Weight};
use crate::calls::{Context, Ground, Part, Ruling};
use crate::rules::Rule;
use crate::scenario::{List, RuleId};
use crate::shell;
use crate::specifiers::CommandPattern;
use crate::text::masked::{ELLIPSIS, is_masked};
use crate::unknown::Unknown;
use crate::version::Version;

#[derive(Debug, Default)]
pub struct CommandRules {
    lists: Lists,
    /// What can be read of each masked rule.
    masked: Vec<(List, String)>,
}

impl CommandRules {
    pub fn add(&mut self, id: RuleId, rule: &Rule<'_>, pattern: &CommandPattern) {
        let list = rule.place.list;
        if is_masked(pattern.text()) {
            let shown = pattern.text().split(ELLIPSIS).next().unwrap_or_default();
            self.masked.push((list, shown.to_owned()));
        }
        let index = match list {
            List::Deny => &mut self.lists.deny,
            List::Ask => &mut self.lists.ask,
            List::Allow => &mut self.lists.allow,
        };
        index.add(id, pattern);
    }

    /// Whether a deny rule matches this line of plain words, which therefore does not surely run.
    /// It is far quicker than judging the line.
    pub fn plainly_denies(&self, command: &str) -> bool {
        // No rule sees a `cd` to the current folder.
        !command.starts_with("cd ")
            && command.bytes().all(|it| it.is_ascii_alphanumeric() || b" -_./".contains(&it))
            && self.lists.deny.first_direct(command).is_some()
    }

    /// `whole` is the first rule on the whole tool, such as `Bash`.
    pub fn judge(
        &self,
        command: &str,
        whole: Option<(RuleId, List)>,
        context: &Context<'_>,
    ) -> (Ruling, Vec<Part>) {
        let line = shell::parse(command, &context.folders.home);
        let (least, era) = Era::bounds(context.version);
        let trial = Trial::new(&self.lists, &line, context, era);
        let (mut ruling, mut parts) = trial.run(whole);
        if least != era {
            let (early, early_parts) = Trial { era: least, ..trial }.run(whole);
            either(&mut ruling, early);
            parts
                .iter_mut()
                .zip(early_parts)
                .for_each(|(part, early)| either(&mut part.ruling, early.ruling));
        }
        if context.version < Version::NEWEST && !era::is_steady(&line) {
            let guards = trial.guards().filter(|(_, index)| index.could_match(command));
            let mut grounds = vec![Ground::ReadOnly];
            grounds.extend(guards.map(|(list, _)| Ground::Rule(list)));
            grounds.extend(whole.is_none().then_some(Ground::NoRule));
            let rules_hold =
                least.has(Habit::Unquotes) || whole.is_some_and(|it| it.1 != List::Allow);
            for ruling in parts.iter_mut().map(|it| &mut it.ruling).chain([&mut ruling]) {
                let weight = Weight::of(ruling.ground);
                if weight > Weight::Allowed && !(rules_hold && weight >= Weight::Asked) {
                    ruling.doubts.push((Unknown::Version, ruling.ground));
                    ruling.ground = Ground::ReadOnly;
                }
                ruling.doubts.extend(grounds.iter().map(|it| (Unknown::Version, *it)));
            }
        }
        self.doubt_masked(command, &mut ruling);
        parts.iter_mut().for_each(|part| self.doubt_masked(&part.text, &mut part.ruling));
        (ruling, parts)
    }

    fn doubt_masked(&self, command: &str, ruling: &mut Ruling) {
        let weight = Weight::of(ruling.ground);
        if command.ends_with(ELLIPSIS) {
            // The rest of the line may hold any command, or undo a match.
            let grounds = [
                Ground::ReadOnly,
                Ground::NoRule,
                Ground::Rule(List::Ask),
                Ground::Rule(List::Deny),
            ];
            ruling.doubts.extend(grounds.map(|ground| (Unknown::Masked, ground)));
        }
        if self.masked.is_empty() {
            return;
        }
        let bare = command.replace(['\'', '"', '\\'], "");
        for (list, shown) in &self.masked {
            let doubt = (Unknown::Masked, Ground::Rule(*list));
            let could_decide = match list {
                List::Allow => (Weight::Unapproved..=Weight::Objection).contains(&weight),
                _ => Weight::of(doubt.1) > weight,
            };
            let could_match =
                || shown.split([' ', '*', ':', '\'', '"', '\\']).all(|word| bare.contains(word));
            if could_decide && !ruling.doubts.contains(&doubt) && could_match() {
                ruling.doubts.push(doubt);
            }
        }
    }
}

/// Makes `ruling` the lighter of the two, and the other one a doubt about the version.
fn either(ruling: &mut Ruling, mut other: Ruling) {
    if Weight::of(other.ground) < Weight::of(ruling.ground) {
        std::mem::swap(ruling, &mut other);
    }
    let mut doubts = Ruling::on(ruling.ground, None).or_else(Unknown::Version, other.ground);
    doubts.doubts.append(&mut other.doubts);
    weight::add(ruling, &doubts);
}
