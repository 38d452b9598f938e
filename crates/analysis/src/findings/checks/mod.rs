//! One file for each code, with its `check` and its `EXPLANATION`.

use super::Explanation;
use super::context::CheckContext;
use rulescope_core::keywords;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

macro_rules! checks {
    ($($module:ident: $code:ident,)+) => {
        $(mod $module;)+

        /// The kind of a finding. It is written in kebab case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, Display, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum Code {
            $($code,)+
        }

        impl Code {
            pub const fn explanation(self) -> &'static Explanation {
                match self {
                    $(Self::$code => &$module::EXPLANATION,)+
                }
            }
        }

        pub fn run(context: &mut CheckContext<'_>) {
            $($module::check(context);)+
        }
    };
}

// They run in this order. Of two that could speak of one place, the more specific comes first.
checks! {
    settings_file_ignored: SettingsFileIgnored,
    setting_misplaced: SettingMisplaced,
    subagent_not_loaded: SubagentNotLoaded,
    name_collision: NameCollision,
    shared_server_prefix: SharedServerPrefix,
    server_not_loaded: ServerNotLoaded,
    ambiguous_server_name: AmbiguousServerName,
    name_too_long: NameTooLong,
    rule_not_in_effect: RuleNotInEffect,
    parentheses_ignored: ParenthesesIgnored,
    allow_glob_ignored: AllowGlobIgnored,
    rule_misses_own_server: RuleMissesOwnServer,
    rule_reaches_other_server: RuleReachesOtherServer,
    rule_matches_nothing: RuleMatchesNothing,
    path_misanchored: PathMisanchored,
    rule_shadowed: RuleShadowed,
    rule_redundant: RuleRedundant,
    deny_bypassed: DenyBypassed,
    allow_overridden: AllowOverridden,
    allow_runs_anything: AllowRunsAnything,
    hook_never_fires: HookNeverFires,
    hook_fires_too_widely: HookFiresTooWidely,
    subagent_entry_matches_nothing: SubagentEntryMatchesNothing,
    expectation_failed: ExpectationFailed,
    server_not_supplied: ServerNotSupplied,
    changes_with_version: ChangesWithVersion,
    unknown_code: UnknownCode,
    secret_in_rule: SecretInRule,
    search_limited: SearchLimited,
}

keywords!(Code);

pub use settings_file_ignored::cause_message;
