//! Annotations for GitHub Actions, which show beside the lines of a pull request.

use super::rows;
use crate::github;
use crate::terminal::{visible, words};
use rulescope_analysis::compare::{Comparison, Doubt, FileLine, GainKind};

/// `stops` says which gains are errors.
pub fn annotations(
    comparison: &Comparison,
    passes: bool,
    stops: impl Fn(GainKind) -> bool,
) -> String {
    let mut lines = String::new();
    for gain in comparison.call_gains() {
        let notes: Vec<String> = gain.notes().iter().map(words).collect();
        let change = rows::change(gain.before, gain.after);
        let text = format!("{}: {change} ({})", visible(&gain.name()), notes.join(" · "));
        let is_removed = gain.cause.as_ref().is_some_and(|it| it.is_removed);
        lines += &annotation(gain.kind.is_some_and(&stops), gain.at(), is_removed, &text);
    }
    for rule in &comparison.loosened {
        lines += &annotation(!passes, rule.at.as_ref(), rule.is_removed, &words(&rule.message()));
    }
    for doubt in &comparison.doubts {
        if let Doubt::Setting(setting) = doubt {
            let at = FileLine { file: setting.file.clone(), line: setting.line };
            lines += &annotation(!passes, Some(&at), setting.is_removed, &words(&doubt.message()));
        }
    }
    lines + &annotation(!passes, None, false, &words(&comparison.opens().message()))
}

/// What was removed has no line in the new file.
fn annotation(is_error: bool, at: Option<&FileLine>, is_removed: bool, text: &str) -> String {
    let mut properties = vec![("title", "Rulescope".to_owned())];
    properties.extend(at.map(|at| ("file", at.file.clone())));
    properties.extend(at.filter(|_| !is_removed).map(|at| ("line", at.line.to_string())));
    github::annotation(if is_error { "error" } else { "notice" }, &properties, text)
}
