//! Every key, flag, option and variable that a comparison may pass over.

use rulescope_core::is_among;

pub struct Keys {
    /// A scenario holds all that they do.
    judged: &'static str,
    /// They have no say in tools, hooks or permissions.
    harmless: &'static str,
}

impl Keys {
    pub fn has(&self, key: &str) -> bool {
        is_among(self.judged, key) || is_among(self.harmless, key)
    }
}

pub const SETTINGS: Keys = Keys {
    judged: "disabledMcpjsonServers hasTrustDialogAccepted",
    harmless: "$schema alwaysThinkingEnabled attribution autoUpdatesChannel cleanupPeriodDays \
        companyAnnouncements editorMode effortLevel feedbackSurveyRate feedbackSurveyState \
        includeCoAuthoredBy language model outputStyle prefersReducedMotion showTurnDuration \
        spinnerTipsEnabled spinnerVerbs terminalProgressBarEnabled theme verbose",
};

pub const PERMISSIONS: Keys = Keys { judged: "allow ask deny", harmless: "" };

pub const SERVER: Keys = Keys { judged: "", harmless: "description" };

pub const HANDLER: Keys = Keys { judged: "", harmless: "statusMessage" };

/// A plugin's manifest, its `hooks.json`, and what stands beside `mcpServers`.
pub const PACKAGING: Keys = Keys {
    judged: "",
    harmless: "$schema author category description displayName homepage keywords license \
        repository tags version",
};

pub const SUBAGENT: Keys = Keys {
    judged: "name permissionMode",
    harmless: "color description effort maxTurns model prompt",
};

pub const SKILL: Keys = Keys {
    judged: "allowed-tools disallowed-tools disallowedTools name",
    harmless: "argument-hint arguments author compatibility description effort license metadata \
        model tags version when_to_use",
};

/// Flags of `claude` that take one word.
pub const HARMLESS_FLAGS: &str = "--system-prompt --append-system-prompt --system-prompt-file \
    --append-system-prompt-file --model --fallback-model --effort --max-turns --max-budget-usd \
    --output-format --input-format --json-schema --name";

/// Flags of `claude` that take none.
pub const HARMLESS_SWITCHES: &str =
    "-p --print --verbose --include-partial-messages --no-session-persistence";

/// Options of the Agent SDK.
pub const HARMLESS_OPTIONS: &str = "abortController agentProgressSummaries appendSystemPrompt customSystemPrompt debug \
    debugFile debugStderr effort fallbackModel forwardSubagentText includeHookEvents includePartialMessages \
    maxBudgetUsd maxBufferSize maxThinkingTokens maxTurns model outputFormat persistSession promptSuggestions \
    stderr systemPrompt taskBudget thinking title";

/// Inputs of the GitHub action.
pub const HARMLESS_INPUTS: &str = "prompt prompt_file direct_prompt custom_instructions anthropic_api_key \
    claude_code_oauth_token model max_turns timeout_minutes trigger_phrase assignee_trigger label_trigger \
    branch_prefix branch_name_template bot_id bot_name use_sticky_comment include_fix_links display_report";

/// Variables in the environment of a run.
pub const HARMLESS_VARIABLES: &str = "ANTHROPIC_API_KEY ANTHROPIC_MODEL ANTHROPIC_SMALL_FAST_MODEL \
    CLAUDE_AGENT_SDK_CLIENT_APP CLAUDE_CODE_OAUTH_TOKEN DISABLE_TELEMETRY FORCE_COLOR NO_COLOR";
