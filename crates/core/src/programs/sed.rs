//! The few sed scripts that Claude Code understands.

use super::flags::is_number;
use crate::shell::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sed {
    /// `sed -n 1,5p FILE`
    Prints,
    /// `sed s/a/b/`, on standard input.
    Filters,
    /// `sed -i s/a/b/ FILE`
    Substitutes,
    /// One that Claude Code may or may not understand.
    Unrecorded,
    Other,
}

impl Sed {
    pub fn of(words: &[Word]) -> Self {
        let texts = words.iter().map(|word| word.text.as_str());
        let (flags, operands): (Vec<&str>, Vec<&str>) = texts.partition(|it| it.starts_with('-'));
        let Some((script, files)) = operands.split_first() else { return Self::Other };
        let only = |letters: &str, long: &[&str]| {
            flags.iter().all(|it| {
                long.contains(it)
                    || it.len() > 1 && it.chars().skip(1).all(|it| letters.contains(it))
            })
        };
        let is_quiet = flags.iter().any(|it| {
            matches!(*it, "--quiet" | "--silent") || !it.starts_with("--") && it.contains('n')
        });
        if is_quiet
            && only("nErz", &["--quiet", "--silent", "--posix", "--regexp-extended"])
            && prints_lines(script)
        {
            return Self::Prints;
        }
        if !is_substitution(script)
            || !only("Er", &["-i", "--in-place", "--posix", "--regexp-extended"])
        {
            return Self::Other;
        }
        let follows_i = words
            .windows(2)
            .any(|pair| matches!(pair, [flag, next] if flag.text == "-i" && next.text == *script));
        match files {
            [] if only("Er", &["--posix", "--regexp-extended"]) => Self::Filters,
            _ if follows_i => Self::Unrecorded,
            _ => Self::Substitutes,
        }
    }
}

fn prints_lines(script: &str) -> bool {
    script.split(';').all(|command| {
        command
            .trim()
            .strip_suffix('p')
            .is_some_and(|range| range.is_empty() || range.splitn(2, ',').all(is_number))
    })
}

fn is_substitution(script: &str) -> bool {
    let parts: Vec<&str> = script.split('/').collect();
    let ["s", pattern, replacement, flags] = parts.as_slice() else { return false };
    script.is_ascii()
        && !script.contains([';', '#', '!', '{', '}', '\n'])
        && !pattern.ends_with('\\')
        && !replacement.ends_with('\\')
        && flags.chars().all(|it| "gpiImM123456789".contains(it))
}
