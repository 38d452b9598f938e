//! Which of two rulings prevails.

use super::Check;
use crate::calls::{Ground, Ruling};
use crate::programs::Hazard;
use crate::scenario::{List, RuleId};
use crate::unknown::Unknown;

/// The ground where nothing stands in the way.
pub const FREE: Ground = Ground::ReadOnly;
pub const REMOVAL: Ground = Ground::Check(Check::Program(Hazard::DangerousRemoval));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Free,
    Allowed,
    /// An allow rule would do.
    Unapproved,
    /// Only a rule on the whole tool would do.
    Objection,
    /// No allow rule would do.
    Firm,
    /// Nor would the classifier.
    Guarded,
    /// It asks in every mode.
    Insistent,
    Asked,
    Denied,
}

impl Weight {
    pub fn of(ground: Ground) -> Self {
        match ground {
            Ground::Rule(List::Deny) => Self::Denied,
            Ground::Rule(List::Ask) => Self::Asked,
            Ground::Check(check) if check.is_insistent() => Self::Insistent,
            Ground::Check(Check::SignIn) => Self::Guarded,
            Ground::ProtectedPath | Ground::Check(Check::Background) => Self::Firm,
            Ground::NoRule | Ground::Check(Check::NotPlain) => Self::Unapproved,
            Ground::OutsideDirectories | Ground::Check(_) => Self::Objection,
            Ground::Rule(List::Allow) | Ground::AcceptEdits => Self::Allowed,
            _ => Self::Free,
        }
    }
}

/// Makes `ruling` the heavier of the two, with the doubts that could still outweigh it.
pub fn add(ruling: &mut Ruling, other: &Ruling) {
    if Weight::of(other.ground) > Weight::of(ruling.ground) {
        (ruling.ground, ruling.rule) = (other.ground, other.rule.or(ruling.rule));
        ruling.path.clone_from(&other.path);
    }
    for doubt in &other.doubts {
        if !ruling.doubts.contains(doubt) {
            ruling.doubts.push(*doubt);
        }
    }
    let weight = Weight::of(ruling.ground);
    ruling.doubts.retain(|(_, ground)| Weight::of(*ground) > weight);
}

pub fn heaviest(rulings: impl Iterator<Item = Ruling>) -> Ruling {
    let mut heaviest = free();
    rulings.for_each(|it| add(&mut heaviest, &it));
    heaviest
}

/// Replaces the ground, and each that is in doubt.
pub fn map(ruling: &mut Ruling, change: impl Fn(Ground) -> Ground) {
    ruling.ground = change(ruling.ground);
    ruling.doubts.iter_mut().for_each(|(_, ground)| *ground = change(*ground));
}

/// Sets aside each ground that fails the test.
pub fn retain(ruling: &mut Ruling, keeps: impl Fn(Ground) -> bool) {
    map(ruling, |it| if keeps(it) { it } else { FREE });
}

/// A guard on a path is in doubt where an earlier objection may end Claude Code's checks.
pub fn doubt_guards(ruling: &mut Ruling) {
    if matches!(Weight::of(ruling.ground), Weight::Firm | Weight::Guarded) {
        *ruling = doubted(std::mem::replace(ruling, free()));
    }
}

pub fn free() -> Ruling {
    Ruling::on(FREE, None)
}

pub fn checked(check: Check) -> Ruling {
    Ruling::on(Ground::Check(check), None)
}

pub fn by_rule(list: List, id: RuleId) -> Ruling {
    Ruling::on(Ground::Rule(list), Some(id))
}

/// There is no recording that says whether this ground holds.
pub fn perhaps(ground: Ground) -> Ruling {
    free().or_else(Unknown::Unmodelled, ground)
}

/// The same for all that a ruling says.
pub fn doubted(ruling: Ruling) -> Ruling {
    let mut doubted = perhaps(ruling.ground);
    add(&mut doubted, &Ruling { doubts: ruling.doubts, ..free() });
    doubted
}
