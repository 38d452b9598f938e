//! The outer shape of a rule: `name` or `name(content)`.

use super::split_at_byte;

/// The rules in one entry. Only the cli layer cuts entries, at commas and spaces outside
/// parentheses.
///
/// ```
/// use rulescope_core::rules::syntax::rules_in;
/// let rules: Vec<_> = rules_in("Read, Bash(git *) mcp__db", true).collect();
/// assert_eq!(rules, ["Read", "Bash(git *)", "mcp__db"]);
/// ```
pub fn rules_in(entry: &str, is_cli: bool) -> impl Iterator<Item = &str> {
    let mut rest = Some(entry);
    std::iter::from_fn(move || if is_cli { next_cut(&mut rest) } else { rest.take() })
}

fn next_cut<'t>(rest: &mut Option<&'t str>) -> Option<&'t str> {
    loop {
        let (text, mut inside) = (rest.take()?, false);
        let halves = text.split_once(|character| {
            inside = is_inside_after(inside, character);
            !inside && matches!(character, ',' | ' ')
        });
        *rest = halves.map(|(_, after)| after);
        let part = trim(halves.map_or(text, |(before, _)| before));
        if !part.is_empty() {
            return Some(part);
        }
    }
}

/// The cutter knows neither nesting nor escapes: the first `)` closes.
pub(crate) fn is_inside_after(inside: bool, character: char) -> bool {
    character == '(' || (inside && character != ')')
}

/// A rule's name and the content of its parentheses. Malformed text is all name.
///
/// ```
/// use rulescope_core::rules::syntax::name_and_content;
/// assert_eq!(name_and_content("Bash(git *)"), ("Bash", Some("git *")));
/// assert_eq!(name_and_content("Bash(git"), ("Bash(git", None));
/// assert_eq!(name_and_content(r"Bash(git\)"), (r"Bash(git\)", None));
/// ```
pub fn name_and_content(text: &str) -> (&str, Option<&str>) {
    let escapes_next =
        |text: &str| text.bytes().rev().take_while(|it| *it == b'\\').count() % 2 == 1;
    match text.strip_suffix(')').and_then(|open| split_at_byte(open, b'(')) {
        Some((name, content))
            if !(name.is_empty() || escapes_next(name) || escapes_next(content)) =>
        {
            (name, Some(content))
        }
        _ => (text, None),
    }
}

pub(crate) fn unescape(content: &str) -> String {
    if !content.contains('\\') {
        return content.to_owned();
    }
    content.replace(r"\(", "(").replace(r"\)", ")").replace(r"\\", r"\")
}

/// As JavaScript trims, which differs from Rust in two characters.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|it: char| it == '\u{feff}' || (it.is_whitespace() && it != '\u{85}'))
}
