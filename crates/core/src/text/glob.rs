//! Patterns in which `*` stands for any run of characters, and nothing else is special.

/// Whether `pattern` matches the whole of `text`. It never backtracks, however many stars.
///
/// ```
/// use rulescope_core::rules::glob;
/// assert!(glob::matches("mcp__*__delete_*", "mcp__db__delete_row"));
/// assert!(!glob::matches("mcp__db__.*", "mcp__db__query"));
/// ```
pub fn matches(pattern: &str, text: &str) -> bool {
    if !pattern.ends_with('*') && pattern.as_bytes().last() != text.as_bytes().last() {
        return false;
    }
    let Some((head, rest)) = split_at_star(pattern) else { return pattern == text };
    let Some(text) = text.strip_prefix(head) else { return false };
    if rest.is_empty() {
        return true;
    }
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_suffix(tail);
    let mut literals = middle.split('*').filter(|literal| !literal.is_empty());
    between.and_then(|text| literals.try_fold(text, |text, literal| after(literal, text))).is_some()
}

fn after<'t>(literal: &str, text: &'t str) -> Option<&'t str> {
    // `contains` needs no set-up, and most searches fail.
    Some(text.contains(literal).then(|| text.split_once(literal))??.1)
}

/// What stands before and after the first star.
pub fn split_at_star(pattern: &str) -> Option<(&str, &str)> {
    super::split_at_byte(pattern, b'*')
}

/// Whether `pattern` holds a star and matches some text that starts with `prefix`.
pub fn can_start_with(pattern: &str, prefix: &str) -> bool {
    split_at_star(pattern)
        .is_some_and(|(head, _)| prefix.starts_with(head) || head.starts_with(prefix))
}
