//! Every fix at once. Like fixes are checked as a batch, which is halved only if it fails.

use super::verify::{FindingCounts, opens};
use super::{Applied, Draft, FixAll, Safety, draft};
use crate::compare::Opens;
use crate::findings::{Code, Finding, Proposal, find_all, worst_first};
use rulescope_core::scenario::{Edit, Item, List, Place, Setting, TextList};
use rulescope_core::{Evaluation, Scenario};
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem::{Discriminant, discriminant};

/// One fix can bring another finding to light, or stand in the way of its fix.
const MOST_ROUNDS: usize = 40;
/// Bytes of scenario that may be checked again because a batch failed.
const RETRY_BYTES: usize = 8 << 20;
/// The edits of one round. The rest wait for the next.
const MOST_EDITS: usize = 50_000;
/// A failed batch of this size is always halved.
const MOST_SEARCHED: usize = 8;

/// Applies the best safe fix of each finding, or with `allow_unsafe` its best fix. It never
/// picks a fix that gives up what a rule was meant to do.
pub fn fix_all(scenario: &Scenario, allow_unsafe: bool) -> FixAll {
    let mut fixer =
        Fixer { all: FixAll::default(), allow_unsafe, retries: 0, refused: FxHashMap::default() };
    let mut current = scenario.clone();
    // How many rounds had edits when the run last started afresh.
    let mut fresh_at = None;
    for _ in 0..MOST_ROUNDS {
        let evaluation = Evaluation::new(&current);
        let findings = find_all(&evaluation);
        let (counts, findings) = (FindingCounts::of(&findings), worst_first(findings));
        let mut batches =
            fresh_at.map(|_| fixer.batches(&evaluation, &findings)).unwrap_or_default();
        // What failed before an edit may work after it. So the run ends only where a new one
        // would change nothing.
        if batches.is_empty() && fresh_at != Some(fixer.all.rounds.len()) {
            fresh_at = Some(fixer.all.rounds.len());
            fixer.refused.clear();
            fixer.all.obstacle = None;
            fixer.retries = RETRY_BYTES / current.to_json().len().max(8 << 10);
            batches = fixer.batches(&evaluation, &findings);
        }
        if batches.is_empty() {
            break;
        }
        let mut round =
            Round { base: &current, edits: Vec::new(), latest: current.clone(), counts };
        batches.into_iter().for_each(|batch| fixer.try_batch(&mut round, batch));
        fixer.all.rounds.extend(Some(round.edits).filter(|edits| !edits.is_empty()));
        current = round.latest;
    }
    fixer.all
}

struct Fixer {
    all: FixAll,
    allow_unsafe: bool,
    retries: usize,
    /// What failed, and whether that was only for being unsafe.
    refused: FxHashMap<Attempt, bool>,
}

/// Places hold for a whole round, because its edits all start from `base`.
struct Round<'s> {
    base: &'s Scenario,
    edits: Vec<Edit>,
    latest: Scenario,
    counts: FindingCounts,
}

struct PendingFix<'f> {
    finding: &'f Finding,
    attempt: Attempt,
    draft: Draft,
}

/// A proposal and what it acts on, in terms that hold when other edits move that.
#[derive(PartialEq, Eq, Hash)]
enum Attempt {
    OnText(TextList, String, Proposal),
    At(Place, Proposal),
}

impl Attempt {
    fn new(scenario: &Scenario, at: &Place, proposal: Proposal) -> Self {
        match *at {
            Place::Item(item) => Self::OnText(
                item.list,
                scenario.text(item).unwrap_or_default().to_owned(),
                proposal,
            ),
            _ => Self::At(at.clone(), proposal),
        }
    }
}

/// Fixes that agree in all this tend to pass or fail together.
#[derive(PartialEq)]
struct BatchKey {
    code: Code,
    proposal: Discriminant<Proposal>,
    list: Option<List>,
    needs_consent: bool,
    has_fallback: bool,
}

fn has_fallback(finding: &Finding) -> bool {
    finding.proposals.iter().any(|proposal| matches!(proposal, Proposal::AddBeside(_)))
}

/// What an edit overwrites. Two fixes of one round may not share that.
fn overwritten(edit: &Edit) -> Option<Place> {
    Some(match edit {
        Edit::SetText(item, _) | Edit::RemoveText(item) => Place::Item(*item),
        Edit::RenameServer(id, _) => Place::Server(*id),
        Edit::SetHook(id, _) => Place::Matcher(*id),
        Edit::SetAlias(alias, _) => Place::Alias(alias.clone()),
        Edit::Set(Setting::Calls(_)) => Place::Call(0),
        Edit::Set(Setting::Expectation(name, _)) => Place::Expectation(name.clone()),
        _ => return None,
    })
}

impl Fixer {
    fn batches<'f>(
        &mut self,
        evaluation: &Evaluation<'_>,
        findings: &'f [Finding],
    ) -> Vec<Vec<PendingFix<'f>>> {
        let mut batches: Vec<(BatchKey, Vec<PendingFix<'f>>)> = Vec::new();
        let mut new_names = FxHashSet::default();
        let (mut touched, mut edits) = (FxHashSet::default(), 0);
        self.all.withheld = 0;
        for finding in findings {
            let Some((proposal, attempt, draft)) = self.choose(evaluation, finding) else {
                continue;
            };
            let places = draft.edits.iter().filter_map(overwritten);
            // Two renames that pick one name would only give a new collision.
            let mut names = draft.edits.iter().filter_map(|edit| match edit {
                Edit::RenameServer(_, name) => Some(name.clone()),
                _ => None,
            });
            if places.clone().any(|place| touched.contains(&place))
                || names.any(|name| !new_names.insert(name))
            {
                continue;
            }
            touched.extend(places);
            edits += draft.edits.len();
            let key = BatchKey {
                code: finding.code,
                proposal,
                list: match finding.at {
                    Place::Item(Item { list: TextList::Rules(_, list), .. }) => Some(list),
                    _ => None,
                },
                needs_consent: draft.needs_consent,
                has_fallback: has_fallback(finding),
            };
            let candidate = PendingFix { finding, attempt, draft };
            match batches.iter_mut().find(|(known, _)| *known == key) {
                Some((_, batch)) => batch.push(candidate),
                None => batches.push((key, vec![candidate])),
            }
            if edits > MOST_EDITS {
                break;
            }
        }
        batches.into_iter().map(|(_, batch)| batch).collect()
    }

    fn choose(
        &mut self,
        evaluation: &Evaluation<'_>,
        finding: &Finding,
    ) -> Option<(Discriminant<Proposal>, Attempt, Draft)> {
        let mut is_withheld = false;
        for proposal in &finding.proposals {
            let attempt = Attempt::new(evaluation.scenario, &finding.at, proposal.clone());
            match (proposal, self.refused.get(&attempt)) {
                _ if proposal.is_a_choice() => {}
                (_, Some(is_unsafe)) => is_withheld |= is_unsafe,
                // Drafting one takes a pass over every rule.
                (Proposal::RenameServers(_), _) if !self.allow_unsafe => is_withheld = true,
                // It may copy every rule too. At a limit, the rest wait until the run starts afresh.
                (Proposal::RenameServers(_), _) if self.all.obstacle.is_some() => {}
                _ => match draft(evaluation, &finding.at, proposal) {
                    Some(draft) if draft.needs_consent && !self.allow_unsafe => is_withheld = true,
                    Some(draft) => return Some((discriminant(proposal), attempt, draft)),
                    None => {}
                },
            }
        }
        self.all.withheld += usize::from(is_withheld);
        None
    }

    fn try_batch(&mut self, round: &mut Round<'_>, mut batch: Vec<PendingFix<'_>>) {
        let opens = match self.apply(round, &batch) {
            Ok(safety) => return self.keep(batch, safety),
            Err(opens) => opens,
        };
        let is_unsafe = opens.is_some();
        // A comparison that ran out of work is the slowest kind, and so will its halves be.
        if opens == Some(Opens::Undecided) && batch.len() > MOST_SEARCHED {
            self.retries /= 16;
        }
        // Where each fix has a safe twin, it is quicker to take those than to search.
        let gives_way = is_unsafe
            && batch.len() > MOST_SEARCHED
            && batch.iter().all(|it| has_fallback(it.finding));
        if batch.len() > 1 && self.retries >= 2 && !gives_way {
            self.retries -= 2;
            let second = batch.split_off(batch.len() / 2);
            batch.shrink_to_fit();
            self.try_batch(round, batch);
            self.try_batch(round, second);
        } else if is_unsafe || round.edits.is_empty() {
            // Otherwise an earlier fix may have been in the way, and the next round drafts it anew.
            self.refused.extend(batch.into_iter().map(|it| (it.attempt, is_unsafe)));
        }
    }

    /// The error is `None` where the batch does not work, or else what it opens.
    fn apply(
        &mut self,
        round: &mut Round<'_>,
        batch: &[PendingFix<'_>],
    ) -> Result<Safety, Option<Opens>> {
        let added = batch.iter().flat_map(|it| &it.draft.edits);
        let edits = inserting_once(round.edits.iter().chain(added));
        let after = round.base.edited(&edits).map_err(|error| {
            self.all.obstacle = Some(error.cause);
            None
        })?;
        let counts = FindingCounts::of(&find_all(&Evaluation::new(&after)));
        if !batch
            .first()
            .is_some_and(|it| counts.mends(&round.counts, it.finding.code, batch.len()))
        {
            return Err(None);
        }
        let opens = opens(&round.latest, &after, batch.iter().any(|it| it.draft.needs_consent));
        let safety = Safety::from(opens);
        if safety == Safety::Unsafe && !self.allow_unsafe {
            return Err(Some(opens));
        }
        (round.edits, round.latest, round.counts) = (edits, after, counts);
        Ok(safety)
    }

    fn keep(&mut self, batch: Vec<PendingFix<'_>>, safety: Safety) {
        for PendingFix { draft, .. } in batch {
            self.all.leftovers.extend(draft.leftovers);
            self.all.applied.push(Applied { title: draft.title, safety });
        }
    }
}

/// A rule that several fixes add to one list is added once.
pub fn inserting_once<'e>(edits: impl Iterator<Item = &'e Edit>) -> Vec<Edit> {
    let mut inserted = FxHashSet::default();
    let is_new = |edit: &&'e Edit| match edit {
        Edit::InsertText(item, text) => inserted.insert((item.list, text)),
        _ => true,
    };
    edits.filter(is_new).cloned().collect()
}
