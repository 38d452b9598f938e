//! How much a gain gives. It is small only if it is known to be.

use crate::routine::{plain_start, routine};
use rulescope_core::message;
use rulescope_core::programs::{code_runners, runs_any_code};
use rulescope_core::scenario::Folders;
use rulescope_core::specifiers::{CommandForm, CommandPattern, Specifier};
use rulescope_core::words::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GainKind {
    Small,
    /// Anything that is not known to be small.
    Broad,
    /// A deny or ask rule no longer holds, or a tool comes back.
    Lifted,
    RunsAnything,
}

/// Beside the routine commands, these only look.
const LOOKING: &str = "cat echo grep head jq pwd tail";
const SMALL_TOOLS: &str = "WebSearch";

impl GainKind {
    /// Of an allow rule. `specifier` is `None` for one on the whole tool.
    pub(super) fn of_allow(tool: &str, specifier: Option<&Specifier>, folders: &Folders) -> Self {
        let is_small = match specifier {
            None if matches!(tool, "Bash" | "PowerShell" | "Monitor") => return Self::RunsAnything,
            None => SMALL_TOOLS == tool,
            Some(Specifier::Command(pattern)) if runs_anything(pattern) => {
                return Self::RunsAnything;
            }
            Some(Specifier::Command(pattern)) => is_small(pattern),
            Some(Specifier::Path(_, path)) => {
                let whole =
                    [path.base.trim_end_matches('/'), "/", path.pattern.trim_start_matches('/')]
                        .concat();
                let inner = Folders::below(&folders.project, &whole).unwrap_or_default();
                !path.is_negated && inner.split_once('/').is_some_and(|it| is_plain_name(it.0))
            }
            Some(Specifier::Domain(domain)) => !domain.0.contains('*'),
            Some(_) => false,
        };
        if is_small { Self::Small } else { Self::Broad }
    }

    pub fn message(self) -> Message {
        match self {
            Self::Small => message!("compare.kind.small"),
            Self::Broad => message!("compare.kind.broad"),
            Self::Lifted => message!("compare.kind.lifted"),
            Self::RunsAnything => message!("compare.kind.runs-anything"),
        }
    }
}

fn is_small(pattern: &CommandPattern) -> bool {
    let head = pattern.head();
    let only_looks = LOOKING.split(' ').any(|it| Some(it) == pattern.program());
    pattern.form() != CommandForm::Wildcard
        && plain_start(head) == head
        && (only_looks || routine(head).is_some())
}

fn runs_anything(pattern: &CommandPattern) -> bool {
    let head = pattern.head().trim_end();
    pattern.form() != CommandForm::Exact
        && (head.is_empty()
            || runs_any_code(head) == Some(true)
            || (pattern.program().is_none() && code_runners().any(|it| pattern.matches(&it))))
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
}
