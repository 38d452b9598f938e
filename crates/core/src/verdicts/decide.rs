//! The verdict table, for a call of a tool that the model can see.

use crate::calls::{Ground, bash::Check};
use crate::scenario::{Decision, List, Mode, Verdict};
use crate::version::{Change, Version};
use serde::Serialize;

/// What had the last word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decider {
    NotLoaded,
    Collision,
    Subagent,
    Rule,
    Hook,
    Interactive,
    Organization,
    /// The server is named like a connector, and is not one.
    Lookalike,
    PlanMode,
    BypassMode,
    AutoMode,
    /// A `PermissionRequest` hook answered the prompt.
    PromptHook,
    NoRule,
    /// A command that runs with no rule.
    ReadOnly,
    WorkingDirectory,
    AcceptEditsMode,
    PreApproved,
    OutsideDirectories,
    ProtectedPath,
    /// One of Claude Code's own checks on a command.
    SafetyCheck,
    /// The session does not have this built-in tool.
    NotOffered,
}

/// All that the table looks at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    pub version: Version,
    pub mode: Mode,
    /// Plan mode binds the call. It can bind a subagent that is in another mode.
    pub plans: bool,
    /// A prompt that no hook answers is a refusal.
    pub nobody_answers: bool,
    /// What the rules and the tool's own checks say.
    pub ground: Ground,
    pub hook: Decision,
    pub prompt_hook: Decision,
    pub read_only: bool,
    /// Plan mode leaves a command to its rules, and only stops a hook from approving it.
    pub is_command: bool,
    pub interactive: bool,
    /// No rule or hook can approve the tool, since its server poses as a connector.
    pub lookalike: bool,
    pub organization_asks: bool,
}

impl Facts {
    pub fn decide(self) -> (Verdict, Decider) {
        match (self.before_prompt(), self.prompt_hook) {
            ((Verdict::Ask, _), Decision::Deny) => (Verdict::Deny, Decider::PromptHook),
            ((Verdict::Ask, _), Decision::Allow) if !self.interactive && !self.lookalike => {
                (Verdict::Allow, Decider::PromptHook)
            }
            ((Verdict::Ask, decider), _) if self.nobody_answers => (Verdict::Deny, decider),
            (decided, _) => decided,
        }
    }

    fn before_prompt(self) -> (Verdict, Decider) {
        let prompt = if self.mode == Mode::DontAsk { Verdict::Deny } else { Verdict::Ask };
        let insists = matches!(self.ground, Ground::Check(check) if check.is_insistent());
        let is_sign_in = self.ground == Ground::Check(Check::SignIn);
        // A hook can still refuse these.
        let hook = if insists || is_sign_in || self.ground == Ground::ProtectedPath {
            Decision::None
        } else {
            self.hook
        };
        let in_auto = if self.version.has(Change::AutoRefusesRemovals) {
            Verdict::Deny
        } else {
            Verdict::Classifier
        };
        let plan_yields = hook == Decision::Allow && !self.version.has(Change::PlanOverridesHooks);
        let plan_binds = self.plans && !self.read_only && !plan_yields;
        let (approves, own) = match self.ground {
            Ground::Rule(list) => (list == List::Allow && !self.lookalike, Decider::Rule),
            Ground::ReadOnly => (true, Decider::ReadOnly),
            Ground::WorkingDirectory => (true, Decider::WorkingDirectory),
            Ground::AcceptEdits => (true, Decider::AcceptEditsMode),
            Ground::PreApproved => (true, Decider::PreApproved),
            Ground::OutsideDirectories => (false, Decider::OutsideDirectories),
            Ground::ProtectedPath => (false, Decider::ProtectedPath),
            Ground::Check(_) => (false, Decider::SafetyCheck),
            Ground::NoRule => (false, Decider::NoRule),
        };
        let lines = [
            (self.ground == Ground::Rule(List::Deny), Verdict::Deny, Decider::Rule),
            (self.hook == Decision::Deny, Verdict::Deny, Decider::Hook),
            (self.ground == Ground::Rule(List::Ask), prompt, Decider::Rule),
            (insists && self.mode == Mode::Auto, in_auto, own),
            (insists, prompt, own),
            (self.interactive, prompt, Decider::Interactive),
            (self.organization_asks, prompt, Decider::Organization),
            (hook == Decision::Ask, Verdict::Ask, Decider::Hook),
            (plan_binds && !self.is_command, prompt, Decider::PlanMode),
            (
                hook == Decision::Allow && !plan_binds && !self.lookalike,
                Verdict::Allow,
                Decider::Hook,
            ),
            (self.mode == Mode::BypassPermissions, Verdict::Allow, Decider::BypassMode),
            (approves, Verdict::Allow, own),
            (self.mode == Mode::Auto && !is_sign_in, Verdict::Classifier, Decider::AutoMode),
            (self.lookalike, prompt, Decider::Lookalike),
        ];
        let first = lines.into_iter().find(|(applies, ..)| *applies);
        first.map_or((prompt, own), |(_, verdict, decider)| (verdict, decider))
    }
}
