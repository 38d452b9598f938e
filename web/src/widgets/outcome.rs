//! A verdict, what it depends on, what decided it, and the steps that led there.

use super::icons::{Icon, icon};
use super::marks::code;
use crate::words::{Language, use_words};
use rulescope_core::naming::{ANY_TOOL, Standing};
use rulescope_core::scenario::{Input, Verdict};
use rulescope_core::verdicts::timeline::ToolState;
use rulescope_core::verdicts::trace::{self, Evidence, Topic, rule_label, verdict_label};
use rulescope_core::verdicts::{Decider, Outcome, PartOutcome, Row, Unknown};
use rulescope_core::words::Message;
use rulescope_core::{Evaluation, message};
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    /// Only a rule names the tool.
    NameIsRight,
    Unknown(Unknown),
    WinsCollision,
    /// No mode is set, so a terminal leaves the call to the classifier.
    Terminal,
}

impl Condition {
    pub fn label(self, words: Language) -> &'static str {
        match self {
            Self::NameIsRight => words.word("page.if-name"),
            Self::Unknown(Unknown::Hook) => words.word("page.if-hook"),
            Self::Unknown(Unknown::Annotations) => words.word("page.if-annotations"),
            Self::Unknown(Unknown::Race) => words.word("page.if-race"),
            Self::Unknown(Unknown::Approval) => words.word("page.if-approval"),
            Self::Unknown(Unknown::Masked) => words.word("page.if-masked"),
            Self::Unknown(Unknown::Unmodelled) => words.word("page.if-unmodelled"),
            Self::Unknown(Unknown::Version) => words.word("page.if-version"),
            Self::Unknown(Unknown::Disk) => words.word("page.if-disk"),
            Self::Unknown(Unknown::Sandbox) => words.word("page.if-sandbox"),
            Self::Terminal => words.word("page.if-terminal"),
            Self::WinsCollision => words.word("page.answers"),
        }
    }

    pub fn of(evaluation: &Evaluation<'_>, row: &Row<'_>) -> impl Iterator<Item = Self> {
        let Row { tool, outcome, .. } = row;
        let is_guessed = tool.is_inferred() && (tool.raw != ANY_TOOL || tool.server.is_none());
        let name = (is_guessed && outcome.verdict != Verdict::Absent).then_some(Self::NameIsRight);
        let wins = (row.standing == Standing::Wins).then_some(Self::WinsCollision);
        let terminal = evaluation.judge.differs_in_a_terminal(outcome).then_some(Self::Terminal);
        let unknowns = outcome.depends_on.iter().map(Self::Unknown);
        name.into_iter().chain(unknowns).chain(terminal).chain(wins)
    }
}

/// An outcome as plain data, so that it is drawn again only when it changes.
#[derive(Clone, PartialEq)]
pub struct Judgement {
    pub state: ToolState,
    pub conditions: Vec<Condition>,
    /// The first matching rule, and where it stands.
    rule: Option<(String, Message)>,
    decider: Decider,
    hooks: usize,
}

impl Judgement {
    pub fn of(evaluation: &Evaluation<'_>, row: &Row<'_>) -> Self {
        Self::new(evaluation, &row.outcome, Condition::of(evaluation, row).collect())
    }

    pub fn of_call(evaluation: &Evaluation<'_>, outcome: &Outcome) -> Self {
        Self::new(evaluation, outcome, outcome.depends_on.iter().map(Condition::Unknown).collect())
    }

    pub fn of_part(evaluation: &Evaluation<'_>, part: &PartOutcome) -> Self {
        let &PartOutcome { verdict, rule, decider, depends_on, .. } = part;
        let outcome = Outcome {
            offered: true,
            verdict,
            rule,
            hooks: Default::default(),
            decider,
            depends_on,
        };
        Self::of_call(evaluation, &outcome)
    }

    fn new(evaluation: &Evaluation<'_>, outcome: &Outcome, conditions: Vec<Condition>) -> Self {
        let rule = outcome.rule.and_then(|id| evaluation.judge.rules.get(id));
        Self {
            state: outcome.into(),
            conditions,
            rule: rule.map(|rule| (rule.text.to_owned(), rule_label(rule))),
            decider: outcome.decider,
            hooks: outcome.hooks.fired.len(),
        }
    }

    /// Whether this part of a command decides the whole.
    pub fn decides(&self, whole: &Self) -> bool {
        (self.state.verdict, self.decider) == (whole.state.verdict, whole.decider)
    }

    /// A command's first matching rule may be that of a part which decides nothing.
    pub fn with_rule_of(self, part: &Self) -> Self {
        Self { rule: part.rule.clone(), ..self }
    }

    pub fn has_hooks(&self) -> bool {
        self.hooks > 0
    }
}

#[derive(PartialEq, Properties)]
pub struct BadgeProps {
    pub state: ToolState,
}

/// Each verdict has a word and a shape as well as a colour.
#[component]
pub fn VerdictBadge(BadgeProps { state }: &BadgeProps) -> Html {
    let words = use_words();
    let shape = match state.verdict {
        Verdict::Allow => Icon::Check,
        Verdict::Classifier => Icon::Spark,
        Verdict::Ask => Icon::Question,
        Verdict::Deny => Icon::Blocked,
        Verdict::Absent => Icon::Dash,
    };
    html! {
        <span class={classes!("verdict", state.verdict.as_str())}>
            {icon(shape)}{words.say(&verdict_label(state.verdict, state.offered))}
        </span>
    }
}

#[derive(PartialEq, Properties)]
pub struct JudgementProps {
    pub judgement: Judgement,
}

/// A verdict with all that it depends on.
#[component]
pub fn Qualified(JudgementProps { judgement }: &JudgementProps) -> Html {
    let words = use_words();
    html! {
        <div class="qualified">
            <VerdictBadge state={judgement.state} />
            for condition in &judgement.conditions {
                <span class="condition">{condition.label(words)}</span>
            }
        </div>
    }
}

#[component]
pub fn FirstRule(JudgementProps { judgement }: &JudgementProps) -> Html {
    let words = use_words();
    let decider = match judgement.decider {
        Decider::Rule => None,
        Decider::NoRule => Some(words.word("page.by-no-rule")),
        Decider::NotLoaded => Some(words.word("page.by-not-loaded")),
        Decider::NotOffered => Some(words.word("page.by-not-offered")),
        Decider::Collision => Some(words.word("page.by-collision")),
        Decider::Subagent => Some(words.word("page.by-subagent")),
        Decider::Hook | Decider::PromptHook => Some(words.word("page.by-hook")),
        Decider::Interactive => Some(words.word("page.by-tool")),
        Decider::ReadOnly => Some(words.word("page.by-read-only")),
        Decider::WorkingDirectory => Some(words.word("page.by-working-directory")),
        Decider::PreApproved => Some(words.word("page.by-pre-approved")),
        Decider::OutsideDirectories => Some(words.word("page.by-outside")),
        Decider::ProtectedPath => Some(words.word("page.by-protected")),
        Decider::SafetyCheck => Some(words.word("page.by-check")),
        Decider::Organization => Some(words.word("page.by-organization")),
        Decider::Lookalike => Some(words.word("page.by-name")),
        Decider::PlanMode | Decider::BypassMode | Decider::AutoMode | Decider::AcceptEditsMode => {
            Some(words.word("page.by-mode"))
        }
    };
    html! {
        <div class="first-rule">
            if let Some((text, label)) = &judgement.rule {
                <span class="rule-text" title={text.clone()}>{code(text)}</span>
                <span class="hint">{words.say(label)}</span>
            }
            if let Some(decider) = decider {
                <span class={if judgement.rule.is_some() { "tag" } else { "hint" }}>{decider}</span>
            }
            if judgement.hooks > 0 {
                <span class="tag">{words.say(&message!("page.hook-count", count = judgement.hooks))}</span>
            }
        </div>
    }
}

pub fn trace(
    words: Language,
    evaluation: &Evaluation<'_>,
    row: &Row<'_>,
    input: Option<&Input>,
) -> Html {
    html! {
        <ol class="trace">
            for step in trace::trace(evaluation, row, input) {
                <li class={classes!("step-line", matches!(step.topic, Topic::Sight | Topic::Call).then_some("decisive"))}>
                    <span class="topic">{words.say(&step.topic.label())}</span>
                    <span>{words.say(&step.message)}</span>
                    <span class={classes!("evidence", (step.evidence != Evidence::Recorded).then_some("tag caution"))}>
                        {words.say(&step.evidence.label())}
                    </span>
                </li>
            }
        </ol>
    }
}
