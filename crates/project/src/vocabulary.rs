//! Long lists of words are written as one text, with spaces between them.

pub fn is_among(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|known| known == word)
}
