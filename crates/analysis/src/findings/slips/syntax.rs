//! Syntax from elsewhere, which no kind of specifier has.

use super::slip::{Cause, Slip};
use crate::findings::matchers::as_globs;

/// `a, b`
pub fn as_list(content: &str) -> Option<Slip> {
    content.contains(", ").then_some(())?;
    Slip::among(Cause::List, Some(content.split(',').map(|it| it.trim().to_owned()).collect()))
}

/// What stands within quotes, or between spaces.
pub fn without_strays(content: &str) -> &str {
    let content = content.trim();
    let within = |quote: char| content.strip_prefix(quote)?.strip_suffix(quote);
    let inner = ['"', '\'', '`'].into_iter().find_map(within);
    inner.filter(|it| !it.is_empty() && !it.contains(['"', '\''])).unwrap_or(content)
}

/// `a{b,c}` as `ab` and `ac`. Later braces are left for the next step.
pub fn without_braces(content: &str) -> Option<Slip> {
    let (before, rest) = content.split_once('{').filter(|(before, _)| !before.ends_with('$'))?;
    let (options, after) = rest.split_once('}')?;
    (options.contains(',') && !options.contains(['{', '"', ':'])).then_some(())?;
    let meant = options.split(',').map(|option| [before, option.trim(), after].concat());
    Slip::among(Cause::Braces, Some(meant.collect()))
}

/// The globs that say what a regular expression was meant to. A lone `.` is taken for a dot, and
/// a `*` after anything else for a wildcard.
pub fn without_regex(content: &str) -> Option<Slip> {
    const STAR: &str = "\u{e000}";
    let regex = content.replace(r"\s+", " ").replace(r"\s*", " ").replace(r"\s", " ");
    let regex = regex.replace(r"\b", "").replace(r"\.", "\0").replace(".*", "*").replace(".+", "*");
    let globs = as_globs(&regex.replace(['.', '\0'], r"\.").replace('*', STAR));
    let bare = |glob: String| glob.trim_matches(['^', '$']).replace(STAR, "*");
    Slip::among(Cause::Regex, globs.map(|globs| globs.into_iter().map(bare).collect()))
}

/// Syntax that only a regular expression has.
pub fn has_regex_syntax(text: &str) -> bool {
    // Each form below has one of these, and most texts have none.
    if !text.contains(['^', '$', '\\', '+', '(']) {
        return false;
    }
    let group =
        text.split_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?)));
    let is_choice = |options: &str| options.contains('|') && !options.contains(" |");
    text.starts_with('^')
        || (text.ends_with('$') && !text.ends_with(" $"))
        || [r"\s+", r"\s*", r"\d+", r"\w+", r"\S+", "]+", ".+"].iter().any(|it| text.contains(it))
        || group.is_some_and(|(before, (options, _))| !before.ends_with('$') && is_choice(options))
}
