//! The text of a rule that is written for one call.

use rulescope_core::calls::{ToolKind, Url};
use rulescope_core::scenario::Folders;
use rulescope_core::specifiers::Access;

/// The rule that names just this command, absolute path, URL's host or name. It is not tried.
pub fn exact_rule(tool: &str, text: &str, folders: &Folders) -> Option<String> {
    rule(tool, text, folders, Breadth::Exact)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    Exact,
    /// The command with any further arguments, or the name at any depth.
    Arguments,
    /// A command's first plain words, or all that is in a folder.
    Prefix,
    WholeTool,
}

pub fn rule(tool: &str, text: &str, folders: &Folders, breadth: Breadth) -> Option<String> {
    let (tool, content) = match (ToolKind::of(tool), breadth) {
        (_, Breadth::WholeTool) => return Some(tool.to_owned()),
        (ToolKind::Command, Breadth::Exact) => ("Bash", escaped(text.trim(), "*")),
        // Before `:*`, a star stands for itself.
        (ToolKind::Command, Breadth::Arguments) => ("Bash", escaped(text.trim(), "") + ":*"),
        (ToolKind::Command, Breadth::Prefix) => ("Bash", plain_start(text)? + " *"),
        (ToolKind::File(Access::Read), _) => ("Read", path_pattern(text, folders, breadth)),
        (ToolKind::File(Access::Edit), _) => ("Edit", path_pattern(text, folders, breadth)),
        (ToolKind::Fetch, _) => (tool, format!("domain:{}", Url::parse(text)?.host)),
        (ToolKind::Agent | ToolKind::Skill, _) => (tool, escaped(text, "")),
        _ => return None,
    };
    Some(format!("{tool}({content})"))
}

/// Parentheses and backslashes are escaped in every rule. `wildcards` are those of its kind.
fn escaped(text: &str, wildcards: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped
            .extend((r"()\".contains(character) || wildcards.contains(character)).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

fn plain_start(command: &str) -> Option<String> {
    let is_plain =
        |word: &&str| word.chars().all(|it| it.is_alphanumeric() || "-_./:@".contains(it));
    let words: Vec<&str> = command.split_whitespace().take_while(is_plain).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

fn path_pattern(path: &str, folders: &Folders, breadth: Breadth) -> String {
    let anchors = [(&*folders.project, "./"), (&*folders.home, "~/"), ("/", "//")];
    let below = anchors.iter().find_map(|(folder, anchor)| {
        Folders::below(folder, path).filter(|rest| !rest.is_empty()).map(|rest| (*anchor, rest))
    });
    let (anchor, rest) = below.unwrap_or(("/", ""));
    // `./name` matches at any depth. In the project's settings, `/name` does not.
    let is_loose = anchor == "./" && !rest.contains('/') && breadth == Breadth::Exact;
    let anchor = if is_loose { "/" } else { anchor };
    let end = if breadth == Breadth::Prefix || below.is_none() { "/**" } else { "" };
    [anchor, &escaped(rest, "*?[]"), end].concat()
}
