//! Programs whose arguments are a small language: awk, find, jq and printf.

use super::Hazard;
use super::flags::is_number;
use super::operands::find_expression;
use crate::shell::Word;
use crate::shell::suspects::calls;
use crate::text::is_among;

fn is_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|it| !is_name(it)).any(|it| it == word)
}

/// What makes Claude Code ask, unless a rule names this very command.
pub fn hazard(program: &str, words: &[Word]) -> Option<Hazard> {
    let texts = || words.iter().map(|word| word.text.as_str());
    let has_glob = || words.iter().any(|word| word.is_glob);
    let runs = match program {
        "awk" | "gawk" | "mawk" | "nawk" => has_glob() || texts().any(awk_can_run),
        "find" => has_glob() || find_expression(words).1,
        "jq" => texts().any(jq_can_run),
        // A file's name could turn out to be `-v`, or be taken as arithmetic.
        "printf" if has_glob() => {
            words.iter().find(|it| it.text != "--").is_some_and(|it| it.is_glob)
                || printf_only_prints(&Vec::from_iter(texts())) != Some(true)
        }
        "test" => test_can_run(&Vec::from_iter(texts())),
        _ => false,
    };
    runs.then_some(Hazard::RunsCommands)
}

/// The shell takes the operands of a comparison as arithmetic.
fn test_can_run(words: &[&str]) -> bool {
    let is_word =
        |at: usize| words.get(at).is_some_and(|it| !is_number(it.trim_start_matches('-')));
    words.iter().enumerate().any(|(at, word)| match *word {
        "-eq" | "-ne" | "-lt" | "-le" | "-gt" | "-ge" => {
            is_word(at.wrapping_sub(1)) || is_word(at + 1)
        }
        "-t" => is_word(at + 1),
        _ => false,
    })
}

fn awk_can_run(word: &str) -> bool {
    const LOADING: [&str; 10] =
        ["-f", "-i", "-l", "-E", "-W", "-e", "--file", "--source", "--include", "--load"];
    let pipes = word.replace("||", "").split('|').skip(1).any(|after| {
        let after = after.trim_start_matches('&');
        after.trim_start().starts_with("getline") || after.contains('"')
    });
    let is_directive = word.split('@').skip(1).any(|after| {
        let rest = after.trim_start_matches(is_name);
        after.starts_with("load")
            || after.starts_with("include")
            || rest.len() < after.len() && rest.starts_with('(')
    });
    LOADING.iter().any(|flag| word.starts_with(flag) && !word.starts_with("--field"))
        || calls(word, "system")
        || calls(word, "extension")
        || word.contains("\"/inet")
        || pipes
        || is_directive
}

fn jq_can_run(word: &str) -> bool {
    let loads = match word.strip_prefix('-') {
        Some(long) if long.starts_with('-') => is_among(
            "-from-file -rawfile -slurpfile -library-path",
            long.split('=').next().unwrap_or(long),
        ),
        Some(letters) => letters.contains(['f', 'L']),
        None => false,
    };
    loads || calls(word, "system") || has_word(word, "include") || has_word(word, "import")
}

/// Flags come first, and nothing reads the environment.
pub fn jq_only_reads(words: &[&str]) -> bool {
    let is_flag = |it: &&str| it.starts_with('-') && !matches!(*it, "--argfile" | "--run-tests");
    let mut operands = words.iter().copied().skip_while(is_flag).peekable();
    operands.peek().is_some()
        && operands.all(|it| {
            !(it.starts_with('-') || it.contains('`') || has_word(it, "env") || it.contains("$ENV"))
        })
}

pub fn printf_only_prints(words: &[&str]) -> Option<bool> {
    let (format, values) = match words {
        ["--", format, values @ ..] => (*format, values),
        [] | ["--"] => return Some(true),
        [format, ..] if format.starts_with('-') => return Some(false),
        [format, values @ ..] => (*format, values),
    };
    let mut is_numeric = false;
    for directive in format.replace("%%", "").split('%').skip(1) {
        match directive
            .trim_start_matches(|it: char| it.is_ascii_digit() || "-+ #.'".contains(it))
            .chars()
            .next()
        {
            Some('s' | 'b' | 'q' | 'c' | '(') => {}
            Some('d' | 'i' | 'o' | 'u' | 'x' | 'X' | 'e' | 'f' | 'g' | 'n' | '*') => {
                is_numeric = true
            }
            _ => return None,
        }
    }
    // The shell takes a number's place as arithmetic, which can run commands.
    let mut numbers = values.iter().filter(|_| is_numeric).map(|it| it.trim_start_matches('-'));
    if ["$", "\\u", "\\U"].iter().any(|it| format.contains(it))
        || numbers.clone().any(|it| it.starts_with(char::is_alphabetic))
    {
        return Some(false);
    }
    numbers.all(|it| is_number(&it.replacen('.', "", 1))).then_some(true)
}
