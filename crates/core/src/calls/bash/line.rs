//! The ruling on a whole line, from those on its parts.

use super::Check;
use super::era::Habit;
use super::moves::{self, Moves};
use super::trial::Trial;
use super::view::View;
use super::weight::{self, REMOVAL, Weight, by_rule, checked, free, perhaps};
use crate::calls::{Ground, Part, Ruling};
use crate::programs::{Hazard, Usage};
use crate::scenario::{List, Mode, RuleId};
use crate::shell::Obstacle;

const UNPARSED: Ground = Ground::Check(Check::Syntax(Obstacle::Unparsed));

impl Trial<'_> {
    /// `whole` is the first rule on the whole tool, such as `Bash`.
    pub fn run(self, whole: Option<(RuleId, List)>) -> (Ruling, Vec<Part>) {
        let line = self.line;
        let views: Vec<_> = line.commands.iter().map(|it| View::new(line, it)).collect();
        let moves = Moves::of(line, views.iter().filter(|it| !self.is_idle(it)), self.context);
        let mut parts = self.parts(&views, &moves);
        let mut ruling = free();
        if parts.is_empty() && line.settings > 1 {
            ruling.ground = Ground::NoRule;
        }
        for (at, obstacle) in &line.obstacles {
            let found = match obstacle {
                Obstacle::OwnVariable if !self.era.has(Habit::DistrustsOwnVariables) => continue,
                Obstacle::Unparsed => perhaps(UNPARSED),
                _ => checked(Check::Syntax(*obstacle)),
            };
            blame(*at, &found, &mut ruling, &mut parts);
        }
        parts.iter().for_each(|part| weight::add(&mut ruling, &part.ruling));
        let is_too_long = line.has(|it| it == Obstacle::TooLong);
        if let Some(id) = self.lists.allow.exact(line.source.trim()).filter(|_| !is_too_long) {
            self.allow_exactly(id, &mut ruling, &mut parts);
            if ruling.ground == Ground::Rule(List::Allow) && !line.has(|it| !it.is_structural()) {
                self.recheck_files(&views, &moves, &mut ruling, &mut parts);
            }
        }
        let doubts = [
            (line.is_unrecorded, UNPARSED),
            (line.may_hide_removal, REMOVAL),
            (line.sets_variables, Ground::Check(Check::Syntax(Obstacle::Assignment))),
        ];
        for (_, ground) in doubts.into_iter().filter(|(applies, _)| *applies) {
            weight::add(&mut ruling, &perhaps(ground));
        }
        self.guard_line(views.iter().find(|it| self.is_idle(it)), &mut ruling);
        let is_approved = |it: &Ruling| {
            Weight::of(it.ground) <= Weight::Allowed || it.ground == Ground::Check(Check::NotPlain)
        };
        if let Some(at) = line.background
            && is_approved(&ruling)
            && parts.iter().all(|it| is_approved(&it.ruling))
        {
            // A rule on the whole tool lets it run just where nothing else would.
            let found = match ruling.doubts.is_empty() || whole.is_none() {
                true => checked(Check::Background),
                false => perhaps(Ground::Check(Check::Background)),
            };
            blame(at, &found, &mut ruling, &mut parts);
        }
        if let Some((id, list)) = whole {
            let rulings = parts.iter_mut().map(|it| &mut it.ruling).chain([&mut ruling]);
            rulings.for_each(|ruling| apply_whole(id, list, ruling));
        }
        // `auto` mode, which is judged as `acceptEdits`, may refuse this as it does a removal.
        if ruling.ground == Ground::Check(Check::NotPlain) && self.context.mode == Mode::AcceptEdits
        {
            weight::add(&mut ruling, &perhaps(REMOVAL));
        }
        (ruling, parts)
    }

    fn is_idle(self, view: &View<'_>) -> bool {
        !self.is_opaque && moves::is_idle(view, self.context)
    }

    fn parts(self, views: &[View<'_>], moves: &Moves) -> Vec<Part> {
        let line = self.line;
        let is_checked = !line.obstacles.is_empty() || views.iter().any(|it| it.check.is_some());
        let mut parts: Vec<Part> = Vec::with_capacity(views.len());
        for view in views {
            let ruling = match self.is_idle(view) {
                true => moves::idle_ruling(view),
                false => self.part(view, moves, is_checked),
            };
            let span = view.command.span.clone();
            let at = parts.partition_point(|it| it.span.start < span.start);
            parts.insert(at, Part { text: line.slice(span.clone()).to_owned(), span, ruling });
        }
        parts
    }

    /// Deny and ask rules against the line as one text. `idle`: a `cd` that they mostly do not see.
    fn guard_line(self, idle: Option<&View<'_>>, ruling: &mut Ruling) {
        let (line, source) = (self.line, self.line.source.trim());
        let is_pipeline = !line.pipes.is_empty() && self.era.has(Habit::JoinsPipes);
        // A pipeline is not looked at again once its parts are all approved, or one asks by a rule.
        let is_open =
            ruling.ground != Ground::Rule(List::Ask) && Weight::of(ruling.ground) > Weight::Allowed;
        let may_open = ruling.ground != Ground::Rule(List::Ask) && !ruling.doubts.is_empty();
        // Other lists of commands are looked at again after some objections to a path.
        let is_list = line.commands.len() > 1;
        let is_in_doubt = match is_pipeline {
            true => may_open,
            false => is_list && (may_open || Weight::of(ruling.ground) > Weight::Allowed),
        };
        let is_one = self.is_opaque || (is_pipeline && is_open);
        let bare = (is_one || is_in_doubt) && self.guards().next().is_some();
        let bare = bare.then(|| line.bare());
        let is_stopped = Weight::of(ruling.ground) >= Weight::Objection;
        let unexpanded = match line.commands.as_slice() {
            [only] if only.is_requoted => Some(line.slice(only.text.clone()).replace('"', "")),
            _ => None,
        };
        let is_split = !self.is_opaque && (idle.is_some() || source.contains([';', '\n']));
        let is_hazy =
            !is_one || is_split || line.is_unrecorded || line.has(|it| it == Obstacle::Redirection);
        for (list, index) in self.guards() {
            if is_stopped && idle.is_some_and(|it| index.first(&it.allowed_text()).is_some()) {
                weight::add(ruling, &perhaps(Ground::Rule(list)));
            }
            let exact = index.exact(source).or_else(|| index.exact(unexpanded.as_deref()?));
            if list == List::Ask && exact.is_some() && !self.is_opaque && is_stopped {
                weight::add(ruling, &perhaps(Ground::Rule(list)));
            }
            let exact = exact.filter(|_| list == List::Deny || self.is_opaque);
            match (exact, bare.as_deref().and_then(|it| index.first(it))) {
                (None, Some(_)) if is_hazy => weight::add(ruling, &perhaps(Ground::Rule(list))),
                (Some(id), _) | (_, Some(id)) => weight::add(ruling, &by_rule(list, id)),
                (None, None) => {}
            }
            if line.has(|it| matches!(it, Obstacle::Unparsed | Obstacle::TooLong))
                && index.could_match(source)
            {
                weight::add(ruling, &perhaps(Ground::Rule(list)));
            }
        }
    }

    /// An exact rule that gets past a check on a command's words leaves the checks on its files.
    fn recheck_files(
        self,
        views: &[View<'_>],
        moves: &Moves,
        ruling: &mut Ruling,
        parts: &mut [Part],
    ) {
        for view in views {
            let usage = Usage::of(view.words);
            if view.check.is_none() && usage.hazard != Some(Hazard::RunsCommands) {
                continue;
            }
            let found = self.files(view, &Usage { hazard: None, ..usage }, moves);
            let is_recorded = views.len() == 1 && found.ground == Ground::OutsideDirectories;
            let found = if is_recorded { found } else { weight::doubted(found) };
            blame(view.command.span.start, &found, ruling, parts);
        }
    }

    /// An exact rule for the whole line gets past most checks on how it is written.
    fn allow_exactly(self, id: RuleId, ruling: &mut Ruling, parts: &mut [Part]) {
        let grounds = || parts.iter().map(|it| it.ruling.ground);
        let skips_checks = self.line.has(|it| !it.is_structural())
            || (self.line.pipes.is_empty() && grounds().any(is_on_words));
        let held = grounds().filter(|it| Weight::of(*it) >= Weight::Unapproved).count();
        let yields = |ground| match (ground, Weight::of(ground)) {
            (REMOVAL, _) | (_, Weight::Denied) => false,
            (Ground::Rule(List::Ask), _) if parts.len() == 1 => false,
            _ if skips_checks => true,
            _ if !self.line.pipes.is_empty() => false,
            (Ground::Check(Check::Syntax(_) | Check::SeveralMoves | Check::MoveAndGit), _) => false,
            (_, Weight::Firm | Weight::Guarded) => false,
            // Where one part alone is in the way, Claude Code asks about it before it looks further.
            (_, Weight::Objection | Weight::Asked) => held > 1,
            _ => true,
        };
        if !yields(ruling.ground) || grounds().any(|it| it == REMOVAL) {
            return;
        }
        weight::map(ruling, |it| if yields(it) { Ground::Rule(List::Allow) } else { it });
        (ruling.rule, ruling.path) = (Some(id), None);
        for part in parts.iter_mut().filter(|it| Weight::of(it.ruling.ground) > Weight::Allowed) {
            part.ruling = by_rule(List::Allow, id);
        }
    }
}

/// Whether it is a check on a command's words, which comes before any rule but an exact one.
fn is_on_words(ground: Ground) -> bool {
    use Check::{Environment, NoProgram, Program, QuotedComment, StartsCommands};
    matches!(
        ground,
        Ground::Check(
            StartsCommands
                | NoProgram
                | QuotedComment
                | Environment
                | Program(Hazard::RunsCommands)
        )
    )
}

/// Adds what was found to the line, and to the innermost part at a position.
fn blame(at: usize, found: &Ruling, ruling: &mut Ruling, parts: &mut [Part]) {
    weight::add(ruling, found);
    let before = parts.partition_point(|it| it.span.start <= at);
    let mut nearest = parts.iter_mut().take(before).rev().take(64);
    if let Some(part) = nearest.find(|it| it.span.contains(&at)) {
        weight::add(&mut part.ruling, found);
    }
}

fn apply_whole(id: RuleId, list: List, ruling: &mut Ruling) {
    if list != List::Allow {
        return weight::add(ruling, &by_rule(list, id));
    }
    let yields = |ground| (Weight::Unapproved..=Weight::Objection).contains(&Weight::of(ground));
    if yields(ruling.ground) {
        (ruling.rule, ruling.path) = (None, None);
    }
    weight::map(ruling, |it| if yields(it) { Ground::Rule(List::Allow) } else { it });
    ruling.rule = ruling.rule.or(Some(id));
}
