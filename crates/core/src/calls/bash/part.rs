//! The ruling on one simple command.

use super::era::Habit;
use super::moves::Moves;
use super::trial::Trial;
use super::view::View;
use super::weight::{self, REMOVAL, Weight, by_rule, checked, free, perhaps};
use super::xargs::Fed;
use super::{Check, files, sign_in};
use crate::calls::{Context, Ground, Ruling};
use crate::programs::{Action, Hazard, Usage};
use crate::scenario::{List, RuleId};
use crate::shell::wrappers::Sight;
use crate::shell::{Obstacle, Simple};
use crate::unknown::Unknown;

const AFTER_CD: Ground = Ground::Check(Check::Program(Hazard::AfterCd));

impl Trial<'_> {
    /// `is_checked`: a check has stopped the line before its parts were held against allow rules.
    pub fn part(self, view: &View<'_>, moves: &Moves, is_checked: bool) -> Ruling {
        let mut usage = Usage::of(view.words);
        let guards_reads = [List::Deny, List::Ask].map(|it| self.context.files.guards_reads(it));
        let fed = Fed::of(view.words, guards_reads.contains(&true));
        if let Some(fed) = fed {
            usage.read_only = Some(fed.only_reads());
        }
        // They only read, but no plain line has them.
        if matches!(view.program(), "[" | "[[") {
            usage.read_only = Some(true);
        }
        if view.sight < Sight::ReadOnly {
            usage.read_only = Some(false);
        }
        // Unlike the other commands that change files, it is approved only with nothing in front.
        if view.program() == "touch" && view.words.len() < view.command.words.len() {
            usage.is_edit = Some(false);
        }
        let mut ruling = self.approval(view, &usage, fed.is_none_or(Fed::keeps_rules));
        for check in view.check.into_iter().chain(moves.check(view)) {
            weight::add(&mut ruling, &checked(check));
        }
        weight::add(&mut ruling, &self.guard(view, is_checked));
        for (list, index) in self.guards() {
            if view.wrapped_texts().any(|it| index.first(it).is_some()) {
                weight::add(&mut ruling, &perhaps(Ground::Rule(list)));
            }
        }
        let mut files = self.files(view, &usage, moves);
        if is_checked {
            weight::doubt_guards(&mut files);
        }
        weight::add(&mut ruling, &files);
        if self.may_name_denied_file(view, &usage) {
            weight::add(&mut ruling, &perhaps(Ground::Rule(List::Deny)));
        }
        if view.may_hide_removal(self.is_opaque) {
            weight::add(&mut ruling, &perhaps(REMOVAL));
        }
        ruling
    }

    fn guard(self, view: &View<'_>, is_checked: bool) -> Ruling {
        let is_hidden = !self.era.has(Habit::LooksInside)
            && (self.is_opaque || self.line.has(|it| it == Obstacle::Subshell));
        if is_hidden || self.guards().next().is_none() {
            return free();
        }
        let texts = view.guarded_texts(self.era);
        let Some((list, id)) = self.guards().find_map(|(list, index)| {
            Some((list, texts.iter().filter_map(|it| index.first(it)).min()?))
        }) else {
            return free();
        };
        if view.is_hazy() {
            return Ruling { rule: Some(id), ..perhaps(Ground::Rule(list)) };
        }
        // A rule that names the very command comes before those that only match it.
        let closest = self.guards().filter(|_| list == List::Deny && !is_checked).find_map(
            |(list, index)| Some((list, texts.iter().filter_map(|it| index.closest(it)).min()?)),
        );
        match closest {
            Some((List::Ask, id)) if self.line.pipes.is_empty() => by_rule(List::Ask, id),
            Some((List::Ask, id)) => {
                by_rule(List::Ask, id).or_else(Unknown::Unmodelled, Ground::Rule(List::Deny))
            }
            _ => by_rule(list, id),
        }
    }

    /// What lets a command run, if nothing objects. `is_fed`: a rule may match after `xargs`.
    fn approval(self, view: &View<'_>, usage: &Usage, is_fed: bool) -> Ruling {
        let allow = &self.lists.allow;
        let first = |text: &str| if is_fed { allow.first(text) } else { allow.first_direct(text) };
        let allowing = view.allowed_texts().filter_map(|it| first(&it));
        if let Some(id) = allowing.chain(self.exact_for_segment(view)).min() {
            return by_rule(List::Allow, id);
        }
        let is_strict = self.era.has(Habit::WantsPlainLines);
        let mut ruling = files::approval(usage, self.context);
        weight::map(&mut ruling, |ground| match ground {
            _ if view.sight < Sight::Allow || view.has_variables_in_front() => Ground::NoRule,
            Ground::ReadOnly if view.sight < Sight::ReadOnly => Ground::NoRule,
            Ground::ReadOnly | Ground::AcceptEdits if self.line.is_elaborate && is_strict => {
                Ground::Check(Check::NotPlain)
            }
            _ => ground,
        });
        ruling
    }

    /// What stands between two pipes is judged like a line, so a rule may name its redirections.
    fn exact_for_segment(self, view: &View<'_>) -> Option<RuleId> {
        let (line, span) = (self.line, &view.command.span);
        let before = line.slice(0..span.start).trim_end();
        let after = line.slice(span.end..line.source.len()).trim_start();
        let is_pipe = |at| line.pipes.binary_search(&at).is_ok();
        let is_segment = *span != view.command.text
            && (before.is_empty() || is_pipe(before.len() - 1))
            && (after.is_empty() || is_pipe(line.source.len() - after.len()));
        is_segment.then(|| self.lists.allow.exact(line.slice(span.clone())))?
    }

    pub fn files(self, view: &View<'_>, usage: &Usage, moves: &Moves) -> Ruling {
        let command = view.command;
        let writes_aside = command.outputs.iter().any(|it| it.text != "/dev/null");
        let from = |folder: &str, moved: bool| {
            let context = Context { folder, ..*self.context };
            let mut own = files::objection(usage, moved, &context);
            weight::add(&mut own, &sign_in::objection(view, usage, &context));
            if writes_aside {
                weight::doubt_guards(&mut own);
            }
            let inputs = command.inputs.iter().map(|it| (Action::Read, it));
            let targets = inputs.chain(command.outputs.iter().map(|it| (Action::Write, it)));
            let redirects =
                targets.map(|(action, it)| files::redirect(action, it, moved, &context));
            let mut all = weight::heaviest(redirects.chain([own]));
            if moved && Weight::of(all.ground) > Weight::Objection {
                weight::doubt_guards(&mut all);
                weight::add(&mut all, &Ruling::on(AFTER_CD, None));
            }
            all
        };
        let folder = moves.folder_at(command.span.start);
        let mut ruling = match folder {
            Some(folder) if moves.is_followed => from(folder, false),
            _ => from(self.context.folder, moves.is_lost(self.line)),
        };
        if let Some(folder) = folder.filter(|_| !moves.is_followed) {
            let only_reads = !usage.paths.writes && !writes_aside;
            if ruling.ground == AFTER_CD && moves.is_traceable && only_reads {
                ruling = from(folder, false);
                weight::add(&mut ruling, &free().or_else(Unknown::Disk, AFTER_CD));
            }
            let mut there = from(folder, true);
            weight::retain(&mut there, |it| it == Ground::Rule(List::Deny));
            weight::add(&mut ruling, &there);
        }
        if !self.is_opaque {
            // Some programs may be given a quoted text with a variable in it, and some may not.
            let unchecked = Ground::Check(Check::Program(Hazard::UncheckedFiles));
            if (ruling.ground == unchecked || view.program() == "sed")
                && view.words.iter().any(|it| it.expands)
            {
                weight::retain(&mut ruling, |it| it != unchecked);
                weight::add(&mut ruling, &perhaps(unchecked));
            }
            if usage.paths.are_unusual {
                ruling = weight::doubted(ruling).or_else(Unknown::Unmodelled, unchecked);
            }
            // What is not recorded may make Claude Code give up on the line's words.
            let may_give_up =
                self.line.is_unrecorded || self.line.has(|it| it == Obstacle::Assignment);
            return if may_give_up { weight::doubted(ruling) } else { ruling };
        }
        let is_vague =
            view.words.iter().any(|it| it.expands) || self.line.has(|it| it == Obstacle::TooLong);
        let mut kept = match ruling.ground {
            REMOVAL if !is_vague => Ruling { doubts: Vec::new(), ..ruling.clone() },
            _ if usage.paths.named.iter().any(|(action, _)| *action == Action::Remove)
                && (is_vague || ruling.doubts.iter().any(|it| it.1 == REMOVAL)) =>
            {
                perhaps(REMOVAL)
            }
            _ => free(),
        };
        // Claude Code may follow such a line after all.
        if self.line.is_unrecorded {
            weight::add(&mut kept, &weight::doubted(ruling));
        }
        kept
    }

    /// Claude Code may put in the current folder for `$PWD` or `$(pwd)`, and then find a denied file.
    fn may_name_denied_file(self, view: &View<'_>, usage: &Usage) -> bool {
        let Simple { inputs, outputs, words, .. } = view.command;
        let is_unread =
            self.is_opaque || words.iter().chain(inputs).chain(outputs).any(|it| it.expands);
        is_unread
            && usage.paths.named.len() + inputs.len() + outputs.len() > 0
            && ["pwd", "PWD"].iter().any(|it| self.line.source.contains(it))
            && self.context.files.denies_some_path()
    }
}
