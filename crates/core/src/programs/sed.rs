//! The few sed scripts that Claude Code understands.

use super::flags::is_number;
use crate::shell::Word;

/// The sed commands that write a file or run a command.
const RISKY: [char; 4] = ['w', 'W', 'e', 'E'];

/// Each answer is `None` where it is not known.
#[derive(Clone, Copy, Debug)]
pub struct Sed {
    /// It prints lines by number, or makes one substitution on standard input.
    pub only_reads: Option<bool>,
    /// It does that, or makes one substitution in files.
    pub is_understood: Option<bool>,
}

impl Sed {
    pub fn of(words: &[Word]) -> Self {
        let texts = || words.iter().map(|word| word.text.as_str());
        let flags = || texts().filter(|it| it.starts_with('-') && *it != "--");
        let mut operands = texts().filter(|it| !it.starts_with('-'));
        let (script, file) = (operands.next().unwrap_or_default(), operands.next());
        let only = |letters: &str, others: &[&str]| {
            let is_bundle =
                |it: &str| it.len() > 1 && it.chars().skip(1).all(|it| letters.contains(it));
            flags().all(|it| {
                others.contains(&it)
                    || matches!(it, "--posix" | "--regexp-extended")
                    || is_bundle(it)
            })
        };
        let is_quiet = |it: &str| {
            matches!(it, "--quiet" | "--silent") || !it.starts_with("--") && it.contains('n')
        };
        if flags().any(is_quiet) && only("nErz", &["--quiet", "--silent"]) && prints_lines(script) {
            return Self { only_reads: Some(true), is_understood: Some(true) };
        }
        let mut is_understood =
            if only("Er", &["-i", "--in-place"]) { is_substitution(script) } else { Some(false) };
        // BSD's `-i` takes the next word as a suffix, which makes the file a script.
        let mut suffixes = texts().zip(texts().skip(1)).filter(|it| it.0 == "-i" && it.1 != "-E");
        if let Some((_, suffix)) = suffixes.next().filter(|_| is_understood != Some(false)) {
            let is_harmless = file.filter(|_| suffix == script).and_then(is_harmless_as_script);
            is_understood = is_harmless.and_then(|it| if it { is_understood } else { Some(false) });
        }
        let is_filter = file.is_none() && only("Er", &[]);
        Self { only_reads: if is_filter { is_understood } else { Some(false) }, is_understood }
    }
}

fn prints_lines(script: &str) -> bool {
    let is_range = |it: &str| it.is_empty() || it.splitn(2, ',').all(is_number);
    script.split(';').all(|command| command.trim().strip_suffix('p').is_some_and(is_range))
}

fn is_substitution(script: &str) -> Option<bool> {
    let parts: Vec<&str> = script.trim().split('/').collect();
    let ["s", _, _, flags] = parts.as_slice() else { return Some(false) };
    let digits = flags.matches(|it: char| it.is_ascii_digit()).count();
    if !script.is_ascii()
        || script.contains([';', '#', '!', '{', '}', '\n'])
        || digits > 1
        || !flags.chars().all(|it| "gpiImM123456789".contains(it))
    {
        return Some(false);
    }
    // Claude Code turns down some scripts that only resemble a risky one.
    let resembles = script.split(' ').skip(1).any(|it| it.starts_with(RISKY))
        || script.contains('y') && script.contains(RISKY)
        || script.contains(['~', '+'])
        || script
            .split('\\')
            .skip(1)
            .any(|it| !it.starts_with(['(', ')', '.', 'n', 't', '1', '2']));
    (!resembles).then_some(true)
}

fn is_harmless_as_script(file: &str) -> Option<bool> {
    if file.starts_with(['e', 'w', 'W']) {
        return Some(false);
    }
    let resembles = file.len() < 2
        || file.starts_with(|it: char| !(it.is_ascii_alphabetic() || it == '.' || it == '_'))
        || file.starts_with("s/")
        || file.starts_with("..")
        || file.ends_with(RISKY)
        || file.contains('y') && file.contains(RISKY)
        || !file.chars().all(|it| it.is_ascii_alphanumeric() || "._-/".contains(it));
    (!resembles).then_some(true)
}
