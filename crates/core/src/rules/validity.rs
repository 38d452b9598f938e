//! The checks that a rule must pass in a settings file. The cli layer has none.

use super::{Parameter, syntax::name_and_content};
use crate::naming::{PREFIX, is_kept};
use crate::version::{Change, Version};

/// Their content is read as a path, in which `:*` is taken for a mistake.
const PATH_TOOLS: &[&str] = &["Edit", "Glob", "NotebookEdit", "Read", "Write"];

/// A name in lower case is taken for a mistyped built-in tool, unless it has an underscore.
pub fn is_valid_name(name: &str) -> bool {
    !name.starts_with(|it: char| it.to_uppercase().next() != Some(it)) || name.contains('_')
}

/// The content of `name(content)` as a parameter, where a settings file lets it stand.
pub fn parameter<'s>(name: &str, content: &'s str, version: Version) -> Option<Parameter<'s>> {
    Parameter::parse(content).filter(|_| is_valid_content(name, content, version))
}

/// Whether Claude Code accepts this rule in the deny or ask list of a settings file.
pub fn is_valid(text: &str, version: Version) -> bool {
    let (name, content) = name_and_content(text);
    !name.trim().is_empty()
        && !name.contains(['(', ')'])
        && is_valid_name(name)
        && content.is_none_or(|content| is_valid_content(name, content, version))
}

fn is_valid_content(name: &str, content: &str, version: Version) -> bool {
    match name {
        _ if name.starts_with(PREFIX) => {
            let is_plain = |it: Parameter<'_>| it.name.chars().all(|it| is_kept(it) || it == '.');
            version.has(Change::ParametersInSettings)
                && Parameter::parse(content).is_some_and(is_plain)
        }
        _ if matches!(content, "" | "*") => !content.is_empty(),
        _ if PATH_TOOLS.contains(&name) => !content.contains(":*"),
        "Bash" => {
            version.has(Change::ColonStarInsideBash)
                || content.ends_with(":*")
                || !content.contains(":*")
        }
        // A masked specifier is taken to have been valid.
        "WebFetch" => content.starts_with("domain:") || content == "…",
        "WebSearch" => !content.contains('*'),
        _ => true,
    }
}
