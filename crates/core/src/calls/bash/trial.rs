//! One line, held against the rules and Claude Code's own checks.

use super::index::Index;
use super::moves::{self, Moves};
use super::view::View;
use super::weight::{self, Weight};
use super::{Check, files};
use crate::calls::{Context, Ground, Part, Ruling};
use crate::programs::{Action, Hazard, Usage};
use crate::scenario::{List, RuleId};
use crate::shell::wrappers::Sight;
use crate::shell::{Line, Obstacle};
use crate::unknown::Unknown;

#[derive(Debug, Default)]
pub struct Lists {
    pub deny: Index,
    pub ask: Index,
    pub allow: Index,
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub lists: &'a Lists,
    pub line: &'a Line<'a>,
    /// The first rule on the whole tool.
    pub whole: Option<(RuleId, List)>,
    pub context: &'a Context<'a>,
    /// As the oldest recorded version does it.
    pub is_early: bool,
}

fn checked(check: Check) -> Ruling {
    Ruling::on(Ground::Check(check), None)
}

fn by_rule(list: List, id: RuleId) -> Ruling {
    Ruling::on(Ground::Rule(list), Some(id))
}

fn free() -> Ruling {
    Ruling::on(Ground::ReadOnly, None)
}

impl<'a> Trial<'a> {
    pub fn run(self) -> (Ruling, Vec<Part>) {
        let line = self.line;
        let all = line.commands.iter().map(|it| View::new(line, it));
        let (idle, views): (Vec<_>, Vec<_>) = all.partition(|it| {
            !self.is_opaque() && moves::is_idle(line.slice(it.command.span.clone()), self.context)
        });
        let moves = Moves::of(line, &views, self.context);
        let rulings = views
            .iter()
            .map(|view| (view, self.part(view, &moves)))
            .chain(idle.iter().map(|view| (view, free())));
        let part = |(view, ruling): (&View<'_>, _)| {
            let span = view.command.span.clone();
            Part { text: line.slice(span.clone()).to_owned(), span, ruling }
        };
        let mut parts: Vec<Part> = Vec::with_capacity(line.commands.len());
        for part in rulings.map(part) {
            let at = parts.partition_point(|it| it.span.start < part.span.start);
            parts.insert(at, part);
        }
        let mut ruling = self.line_ruling(&mut parts);
        for ruling in parts.iter_mut().map(|it| &mut it.ruling).chain([&mut ruling]) {
            self.apply_whole(ruling);
        }
        (ruling, parts)
    }

    fn is_opaque(self) -> bool {
        self.line.obstacles.iter().any(|(_, it)| it.is_opaque())
    }

    fn guards(self) -> impl Iterator<Item = (List, &'a Index)> {
        [(List::Deny, &self.lists.deny), (List::Ask, &self.lists.ask)]
            .into_iter()
            .filter(|it| !it.1.is_empty())
    }

    fn part(self, view: &View<'_>, moves: &Moves) -> Ruling {
        let usage = Usage::of(view.words);
        let mut ruling = self.approval(view, &usage);
        let allowing = ruling.rule;
        for check in view.check().into_iter().chain(moves.check(view)) {
            weight::add(&mut ruling, &checked(check));
        }
        weight::add(&mut ruling, &self.files(view, &usage, moves));
        ruling.rule = ruling.rule.or(allowing);
        let is_hidden = self.is_early
            && self.line.obstacles.iter().any(|it| it.1.is_opaque() || it.1 == Obstacle::Subshell);
        if self.guards().next().is_some() && !is_hidden {
            let texts = view.guarded_texts(!self.is_early);
            for (list, index) in self.guards() {
                let Some(id) = texts.iter().filter_map(|it| index.first(it)).min() else {
                    continue;
                };
                let guard = match view.is_hazy() {
                    true => free().or_else(Unknown::Unmodelled, Ground::Rule(list)),
                    false => by_rule(list, id),
                };
                weight::add(&mut ruling, &guard);
                ruling.rule = ruling.rule.or(Some(id));
            }
        }
        ruling
    }

    /// What lets a command run, if nothing objects.
    fn approval(self, view: &View<'_>, usage: &Usage) -> Ruling {
        let (line, allow) = (self.line, &self.lists.allow);
        let span = &view.command.span;
        let is_segment = || {
            let (before, after) =
                (line.slice(0..span.start).trim_end(), line.slice(span.end..line.source.len()));
            let is_pipe = |at| line.pipes.contains(&at);
            (before.is_empty() || is_pipe(before.len() - 1))
                && (after.trim().is_empty()
                    || is_pipe(line.source.len() - after.trim_start().len()))
        };
        let segment = (*span != view.command.text && is_segment())
            .then(|| allow.exact(line.slice(span.clone())));
        if let Some(id) =
            view.allowed_texts().filter_map(|it| allow.first(&it)).chain(segment.flatten()).min()
        {
            return by_rule(List::Allow, id);
        }
        let mut ruling = files::approval(usage, self.context);
        weight::map(&mut ruling, |ground| match ground {
            Ground::ReadOnly if view.sight < Sight::ReadOnly && !self.is_early => Ground::NoRule,
            _ if view.sight < Sight::Allow => Ground::NoRule,
            Ground::ReadOnly | Ground::AcceptEdits if line.is_elaborate && !self.is_early => {
                Ground::Check(Check::NotPlain)
            }
            _ => ground,
        });
        ruling
    }

    fn files(self, view: &View<'_>, usage: &Usage, moves: &Moves) -> Ruling {
        let command = view.command;
        let from = |folder: &str, moved: bool| {
            let context = Context { folder, ..*self.context };
            let inputs =
                command.inputs.iter().map(|it| files::redirect(Action::Read, it, moved, &context));
            let outputs = command
                .outputs
                .iter()
                .map(|it| files::redirect(Action::Write, it, moved, &context));
            let mut all = free();
            for mut ruling in
                [files::objection(usage, moved, &context)].into_iter().chain(inputs).chain(outputs)
            {
                weight::map(
                    &mut ruling,
                    |it| if it == Ground::NoRule { Ground::ReadOnly } else { it },
                );
                weight::add(&mut all, &ruling);
            }
            all
        };
        let only = |ruling: &mut Ruling, keeps: fn(Ground) -> bool| {
            weight::map(ruling, |it| if keeps(it) { it } else { Ground::ReadOnly });
        };
        let target = moves.target.as_deref().filter(|_| command.span.start > moves.at);
        let mut ruling = match target {
            Some(target) if moves.is_followed => from(target, false),
            _ => from(self.context.folder, moves.target.is_some()),
        };
        if let Some(target) = target.filter(|_| !moves.is_followed) {
            let mut there = from(target, true);
            only(&mut there, |it| Weight::of(it) >= Weight::Insistent);
            weight::add(&mut ruling, &there);
        }
        if self.is_opaque() {
            only(&mut ruling, |it| matches!(it, Ground::Check(check) if check.is_insistent()));
        }
        ruling
    }

    fn line_ruling(self, parts: &mut [Part]) -> Ruling {
        let line = self.line;
        let is_unparsed = line.obstacles.iter().any(|it| it.1 == Obstacle::Unparsed);
        let mut ruling = free();
        if parts.is_empty() && line.settings > 1 {
            ruling.ground = Ground::NoRule;
        }
        for (at, obstacle) in &line.obstacles {
            let check = Check::Syntax(*obstacle);
            let found = match obstacle {
                Obstacle::Unparsed => free().or_else(Unknown::Unmodelled, Ground::Check(check)),
                _ => checked(check),
            };
            weight::add(&mut ruling, &found);
            if let Some(part) = parts.iter_mut().rfind(|it| it.span.contains(at)) {
                let rule = part.ruling.rule;
                weight::add(&mut part.ruling, &found);
                part.ruling.rule = part.ruling.rule.or(rule);
            }
        }
        parts.iter().for_each(|part| weight::add(&mut ruling, &part.ruling));
        if let Some(id) = self.lists.allow.exact(line.source.trim()) {
            self.apply_exact(id, parts, &mut ruling);
        }
        if line.is_unrecorded {
            weight::add(
                &mut ruling,
                &free()
                    .or_else(Unknown::Unmodelled, Ground::Check(Check::Syntax(Obstacle::Unparsed))),
            );
        }
        if line.background.is_some() && Weight::of(ruling.ground) <= Weight::Allowed {
            let is_sure = ruling.doubts.is_empty() || self.whole.is_none();
            let found = if is_sure {
                checked(Check::Background)
            } else {
                free().or_else(Unknown::Unmodelled, Ground::Check(Check::Background))
            };
            weight::add(&mut ruling, &found);
            if let Some(part) = parts.iter_mut().find(|it| Some(it.span.start) == line.background) {
                weight::add(&mut part.ruling, &found);
            }
        }
        let is_one = self.is_opaque() || (!line.pipes.is_empty() && !self.is_early);
        let bare = (is_one && self.guards().next().is_some()).then(|| line.bare());
        for (list, index) in self.guards() {
            let exact = (list == List::Deny || self.is_opaque())
                .then(|| index.exact(line.source.trim()))
                .flatten();
            if let Some(id) = bare.as_deref().and_then(|it| index.first(it)).or(exact) {
                weight::add(&mut ruling, &by_rule(list, id));
            }
            let could_match = |head: &str| head.split(' ').all(|word| line.source.contains(word));
            if is_unparsed && index.patterns().any(|it| could_match(it.head())) {
                weight::add(&mut ruling, &free().or_else(Unknown::Unmodelled, Ground::Rule(list)));
            }
        }
        ruling
    }

    /// An exact rule for the whole line gets past most checks on how it is written.
    fn apply_exact(self, id: RuleId, parts: &mut [Part], ruling: &mut Ruling) {
        let is_early_check = |ground| match ground {
            Ground::Check(Check::Syntax(obstacle)) => {
                !matches!(obstacle, Obstacle::Subshell | Obstacle::NestedPipe)
            }
            Ground::Check(check) => matches!(
                check,
                Check::StartsCommands
                    | Check::NoProgram
                    | Check::QuotedComment
                    | Check::Environment
                    | Check::Program(Hazard::RunsCommands)
            ),
            _ => false,
        };
        let skips_checks = is_early_check(ruling.ground)
            || parts.iter().any(|it| is_early_check(it.ruling.ground));
        let held =
            parts.iter().filter(|it| Weight::of(it.ruling.ground) >= Weight::Unapproved).count();
        let yields = |ground| match (ground, Weight::of(ground)) {
            (_, Weight::Insistent | Weight::Denied) => false,
            _ if skips_checks => true,
            _ if !self.line.pipes.is_empty() => false,
            (Ground::Check(Check::Syntax(_) | Check::SeveralMoves | Check::MoveAndGit), _) => false,
            (_, Weight::Objection) => held > 1,
            (_, weight) => weight < Weight::Objection,
        };
        if yields(ruling.ground) {
            for ruling in parts
                .iter_mut()
                .map(|it| &mut it.ruling)
                .filter(|it| Weight::of(it.ground) > Weight::Allowed)
                .chain([ruling])
            {
                weight::map(ruling, |it| if yields(it) { Ground::Rule(List::Allow) } else { it });
                (ruling.rule, ruling.path) = (Some(id), None);
            }
        }
    }

    fn apply_whole(self, ruling: &mut Ruling) {
        match self.whole {
            Some((id, List::Allow)) => {
                let yields =
                    |ground| (Weight::Unapproved..=Weight::Objection).contains(&Weight::of(ground));
                if yields(ruling.ground) {
                    (ruling.rule, ruling.path) = (Some(id), None);
                }
                weight::map(ruling, |it| if yields(it) { Ground::Rule(List::Allow) } else { it });
                ruling.rule = ruling.rule.or(Some(id));
            }
            Some((id, list)) => weight::add(ruling, &by_rule(list, id)),
            None => {}
        }
    }
}
