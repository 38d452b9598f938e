//! The rules that were meant for a call of a built-in tool, and miss it.

use super::cause::{Cause, CauseKind};
use super::relevance::could_match;
use crate::findings::{Proposal, find_all};
use crate::guards::{first_to_match, scope_of};
use rulescope_core::calls::Url;
use rulescope_core::naming::{PREFIX, builtins};
use rulescope_core::rules::syntax::name_and_content;
use rulescope_core::rules::{Form, Rule};
use rulescope_core::scenario::{Call, List, Place, RuleId, RulePlace, Scenario, is_masked};
use rulescope_core::specifiers::{Access, Anchor, CommandForm, Specifier, Unused};
use rulescope_core::verdicts::Evaluation;
use rulescope_core::verdicts::trace::why_skipped;
use rulescope_core::words::Message;
use rulescope_core::{message, spelling};

const MOST_MENDED: usize = 200;

/// A rule, and what its author may have meant by it.
struct Reading {
    id: RuleId,
    text: String,
    /// What a finding says is wrong with it.
    fault: Option<Message>,
}

/// Searches one list. `parts` are the positions and texts of the parts of a command in question.
pub fn near_rule(
    evaluation: &Evaluation<'_>,
    list: List,
    call: &Call,
    parts: &[(usize, &str)],
) -> Option<Cause> {
    let judge = &evaluation.judge;
    let of_list = judge.rules.all().iter_enumerated().filter(|(_, rule)| {
        rule.place.list == list && !rule.text.starts_with(PREFIX) && !is_masked(rule.text)
    });
    let (skipped, in_force): (Vec<_>, Vec<_>) = of_list.partition(|(_, it)| !it.is_in_force());
    let reading = |id: RuleId, text: String| Reading { id, text, fault: None };
    let as_written = skipped.iter().filter(|(id, _)| could_match(judge, *id, call.into()));
    let as_written = as_written.map(|(id, rule)| reading(*id, rule.text.to_owned()));
    let loosened = in_force.iter().filter_map(|(id, rule)| {
        let specifier = judge.call_rules().specifier(*id)?;
        Some(reading(*id, loosened(rule, specifier, call, parts)?))
    });
    let positions: Vec<usize> = parts.iter().map(|(position, _)| *position).collect();
    let first = |mut readings: Vec<Reading>| {
        let placed =
            readings.iter().filter_map(|it| Some((judge.rules.get(it.id)?.place, &*it.text)));
        let placed: Vec<_> = placed.collect();
        (!placed.is_empty()).then_some(())?;
        let position = first_to_match(judge.scenario, &placed, call, &positions)?;
        Some(readings.swap_remove(position))
    };
    let Reading { id, fault, .. } = first(as_written.collect())
        .or_else(|| first(loosened.collect()))
        .or_else(|| first(mended(evaluation, &[&in_force[..], &skipped].concat())))?;

    let rule = judge.rules.get(id)?;
    let (place, text, list) = (Some(rule.place.into()), rule.text, list.as_str());
    if let Some(why) = why_skipped(rule).filter(|_| fault.is_none()) {
        let message = message!("why.would-match", list, rule = text, why);
        return Some(Cause::new(CauseKind::SkippedRule, place, message));
    }
    let why = fault.or_else(|| {
        let scope = scope_of(evaluation, id)?;
        Some(scope.anchor.unwrap_or(scope.covers))
    })?;
    let message = message!("why.comes-close", list, rule = text, why);
    Some(Cause::new(CauseKind::MistypedRule, place, message))
}

/// The rule as people commonly take it to read.
fn loosened(
    rule: &Rule<'_>,
    specifier: &Specifier,
    call: &Call,
    parts: &[(usize, &str)],
) -> Option<String> {
    let content = name_and_content(rule.text).1?;
    Some(match specifier {
        Specifier::Command(pattern) if pattern.form() != CommandForm::Wildcard => {
            let written = Some(pattern.head().trim_end()).filter(|it| !it.is_empty())?;

            let meant = parts.iter().find_map(|(_, part)| meant_start(written, part))?;
            format!("Bash({meant}*)")
        }
        Specifier::Path(_, pattern) if pattern.anchor == Anchor::Settings => {
            format!("{}(/{content})", rule.name)
        }
        Specifier::Unused(Unused::PathOnOtherTool(Access::Read)) => format!("Read({content})"),
        Specifier::Unused(Unused::PathOnOtherTool(Access::Edit)) => format!("Edit({content})"),
        Specifier::Unused(Unused::NoSuchTool) => {
            let is_meant = |it: &&str| it.eq_ignore_ascii_case(rule.name.trim());
            format!("{}({content})", builtins::all().find(is_meant)?)
        }
        Specifier::Domain(_) | Specifier::Unused(Unused::NoDomain) => {
            let written = content.trim_start_matches("domain:");
            let written = Url::parse(written).map_or_else(|| written.to_lowercase(), |it| it.host);
            let site = written.trim_start_matches("*.").trim_start_matches("www.");
            let asked = Url::parse(call.text()?)?.host;
            let below = asked.strip_suffix(site)?;
            (below.is_empty() || below.ends_with('.'))
                .then(|| format!("WebFetch(domain:{asked})"))?
        }
        _ => return None,
    })
}

/// The start of a command that the fixed text of a rule was written for: the same text, the same
/// but for one slip, or the same two words with options between them.
fn meant_start<'c>(written: &str, command: &'c str) -> Option<&'c str> {
    let start = |end: usize| command.get(..end);
    if let Some(rest) = command.strip_prefix(written) {
        // `git` is not meant for `gitk`.
        return start(written.len()).filter(|_| !rest.starts_with(char::is_alphanumeric));
    }
    let ends = command.match_indices(' ').map(|(offset, _)| offset).chain([command.len()]);
    let as_many_words = ends.clone().nth(written.matches(' ').count()).and_then(start)?;
    if written.len() >= 7
        && written.len().abs_diff(as_many_words.len()) <= 1
        && (spelling::is_one_slip(written, as_many_words)
            || written.eq_ignore_ascii_case(as_many_words))
    {
        return Some(as_many_words);
    }
    let (program, subcommand) = written.split_once(' ')?;
    command.strip_prefix(program)?.strip_prefix(" -")?;
    let mut starts = ends.take(8).filter_map(start);
    starts.find(|it| it.strip_suffix(subcommand).is_some_and(|rest| rest.ends_with(' ')))
}

/// What the findings would write for the rules that name no call at all, such as `Read, Edit`.
fn mended(evaluation: &Evaluation<'_>, rules: &[(RuleId, &Rule<'_>)]) -> Vec<Reading> {
    let judge = &evaluation.judge;
    let (version, folders) = (judge.scenario.version, judge.scenario.folders.clone());
    let mut alone = Scenario { version, folders, ..Scenario::default() };
    let mut origins = Vec::new();
    for (id, rule) in rules {
        let is_unused = matches!(judge.call_rules().specifier(*id), Some(Specifier::Unused(_)));
        if is_unused || (rule.form == Form::Whole && !builtins::is_known(rule.name)) {
            let list = alone.rules.list_mut(rule.place.layer, rule.place.list);
            origins.push((
                Place::from(RulePlace::new(rule.place.list, rule.place.layer, list.len())),
                *id,
            ));
            list.push(rule.text.to_owned());
        }
        if origins.len() == MOST_MENDED {
            break;
        }
    }
    let mut readings = Vec::new();
    for finding in if origins.is_empty() { Vec::new() } else { find_all(&Evaluation::new(&alone)) }
    {
        let Some(&(_, id)) = origins.iter().find(|(place, _)| *place == finding.at) else {
            continue;
        };
        for proposal in finding.proposals {
            if let Proposal::Rewrite { texts, .. } | Proposal::AddBeside(texts) = proposal {
                let fault = Some(&finding.message);
                readings.extend(texts.into_iter().map(|text| Reading {
                    id,
                    text,
                    fault: fault.cloned(),
                }));
            }
        }
    }
    readings
}
