//! Finding the name that someone meant to type.

/// The candidate with the fewest edits from `typed`, whatever their case.
pub fn nearest<'a>(typed: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).collect::<String>().to_ascii_lowercase();
    let distance = |candidate: &&str| strsim::osa_distance(&typed, &candidate.to_ascii_lowercase());
    candidates.iter().copied().min_by_key(distance)
}
