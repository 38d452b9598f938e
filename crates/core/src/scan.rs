//! Searches in names and rules. They are short, so the standard library's set-up would cost more
//! than the search.

/// Bytes that the compiler can test in one instruction, if nothing exits early.
const BLOCK: usize = 16;

#[inline]
fn is_in(block: &[u8], test: impl Fn(u8) -> bool) -> bool {
    block.iter().fold(false, |found, byte| found | test(*byte))
}

/// Whether any byte passes `test`.
#[inline]
pub fn any(text: &str, test: impl Fn(u8) -> bool + Copy) -> bool {
    let bytes = text.as_bytes();
    if let Some(last) = bytes.last_chunk::<BLOCK>() {
        is_in(last, test) || bytes.as_chunks::<BLOCK>().0.iter().any(|it| is_in(it, test))
    } else {
        bytes.iter().any(|byte| test(*byte))
    }
}

/// Where `wanted` first stands. It tests eight bytes at a time, also in WebAssembly.
#[inline]
pub fn find(bytes: &[u8], wanted: u8) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, rest) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(wanted));
        // The lowest byte that was zero is the lowest with its top bit set.
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            return Some(8 * index + zeros.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|byte| *byte == wanted).map(|at| 8 * words.len() + at)
}

/// What stands before and after the first `separator`, which is ASCII.
#[inline]
pub fn cut(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = find(text.as_bytes(), separator)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

pub fn has_star(text: &str) -> bool {
    any(text, |byte| byte == b'*')
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_byte_is_found_at_every_place_in_a_text_of_any_length() {
        for length in 0..70 {
            assert!(!super::has_star(&"a".repeat(length)));
            for at in 0..length {
                let (before, after) = ("a".repeat(at), "b".repeat(length - at - 1));
                let text = format!("{before}*{after}");
                assert!(super::has_star(&text));
                assert_eq!(super::cut(&text, b'*'), Some((&*before, &*after)));
            }
        }
    }
}
