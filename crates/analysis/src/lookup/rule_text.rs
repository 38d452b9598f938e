//! The text of a rule that is written for one call.

use rulescope_core::scenario::Folders;

/// The rule that names just this command, absolute path, URL's host or name. It is not tried.
pub fn exact_rule(tool: &str, text: &str, folders: &Folders) -> Option<String> {
    rule(tool, text, folders, Breadth::Exact)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    Exact,
    /// The command with any further arguments.
    Arguments,
    /// A command's first plain words, or all that is in a folder.
    Prefix,
    WholeTool,
}

pub fn rule(tool: &str, text: &str, folders: &Folders, breadth: Breadth) -> Option<String> {
    let (tool, content) = match (tool, breadth) {
        (_, Breadth::WholeTool) => return Some(tool.to_owned()),
        ("Bash" | "Monitor", Breadth::Exact) => ("Bash", escaped(text.trim(), "*")),
        // Before `:*`, a star stands for itself.
        ("Bash" | "Monitor", Breadth::Arguments) => ("Bash", escaped(text.trim(), "") + ":*"),
        ("Bash" | "Monitor", Breadth::Prefix) => ("Bash", plain_start(text)? + " *"),
        ("Read" | "Grep" | "Glob", _) => ("Read", path_pattern(text, folders, breadth)),
        ("Edit" | "Write" | "NotebookEdit", _) => ("Edit", path_pattern(text, folders, breadth)),
        ("WebFetch", _) => (tool, format!("domain:{}", host(text)?)),
        ("Agent" | "Skill", _) => (tool, escaped(text, "")),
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
    let end = if breadth == Breadth::Prefix || below.is_none() { "/**" } else { "" };
    [anchor, &escaped(rest, "*?[]"), end].concat()
}

pub fn host(url: &str) -> Option<String> {
    let authority = url.split_once("://")?.1.split(['/', '\\', '?', '#']).next()?;
    let host = authority.rsplit('@').next()?;
    let host = host.rsplit_once(':').filter(|it| !it.1.contains(']')).map_or(host, |it| it.0);
    (!host.is_empty() && !host.contains('*')).then(|| host.to_ascii_lowercase())
}
