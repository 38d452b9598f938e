//! Output for a job of GitHub Actions, whose runner takes commands from it.

use crate::terminal::visible;

/// A command that shows `text` beside a file. `level` is `error`, `warning` or `notice`.
pub fn annotation(level: &str, properties: &[(&str, String)], text: &str) -> String {
    let properties = properties.iter().map(|(name, value)| {
        format!("{name}={}", escaped(&visible(value)).replace(':', "%3A").replace(',', "%2C"))
    });
    inert(&format!("::{level} {}::{}\n", Vec::from_iter(properties).join(","), escaped(text)))
}

/// The runner also takes an older form of command, anywhere in a line.
pub fn inert(text: &str) -> String {
    text.replace("##[", "## [")
}

fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
