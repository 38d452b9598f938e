//! Which commands can be made to run any code.

/// Whether the words that may follow `prefix` can make it run any code. `None`: not known.
pub fn runs_any_code(prefix: &str) -> Option<bool> {
    matches!(prefix, "bash" | "python3").then_some(true)
}
