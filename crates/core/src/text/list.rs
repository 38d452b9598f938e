//! Lists of words that are written as one text.

/// Whether `name` is one of the words of `list`.
pub fn is_among(list: &str, name: &str) -> bool {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_whitespace);
    let is_whole = |(at, _): (usize, &str)| {
        is_edge(list.as_bytes().get(at.wrapping_sub(1)))
            && is_edge(list.as_bytes().get(at + name.len()))
    };
    !name.is_empty()
        && list.contains(name)
        && !name.contains(' ')
        && list.match_indices(name).any(is_whole)
}
