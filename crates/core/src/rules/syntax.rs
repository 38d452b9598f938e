//! The outer shape of a rule: `name` or `name(content)`.

/// The rules in one entry. Only the cli layer cuts entries, at commas and spaces outside
/// parentheses.
///
/// ```
/// use rulescope_core::rules::syntax::rules_in;
/// let rules: Vec<_> = rules_in("Read, Bash(git *) mcp__db", true).collect();
/// assert_eq!(rules, ["Read", "Bash(git *)", "mcp__db"]);
/// ```
pub fn rules_in(entry: &str, is_cli: bool) -> impl Iterator<Item = &str> {
    let mut inside = false;
    let parts = entry.split(move |character| {
        inside = character == '(' || (inside && character != ')');
        is_cli && !inside && matches!(character, ',' | ' ')
    });
    parts.filter_map(move |part| match is_cli {
        true => Some(part.trim()).filter(|part| !part.is_empty()),
        false => Some(part),
    })
}

/// A rule's name and the content of its parentheses. Malformed text is all name.
///
/// ```
/// use rulescope_core::rules::syntax::name_and_content;
/// assert_eq!(name_and_content("Bash(git *)"), ("Bash", Some("git *")));
/// assert_eq!(name_and_content("Bash(git"), ("Bash(git", None));
/// ```
pub fn name_and_content(text: &str) -> (&str, Option<&str>) {
    match text.strip_suffix(')').and_then(|open| open.split_once('(')) {
        Some((name, content)) if !name.is_empty() => (name, Some(content)),
        _ => (text, None),
    }
}
