//! What looks like a credential in a rule. Masking works from what is safe to show, and does not
//! need this. This is for what stays hidden even where masking is off.
//!
//! ```
//! use rulescope_analysis::findings::secrets::hidden;
//! assert_eq!(hidden("Bash(API_KEY=made-up-0000 npm test:*)"), "Bash(API_KEY=… npm test:*)");
//! assert_eq!(hidden("Bash(API_KEY=$KEY npm test:*)"), "Bash(API_KEY=$KEY npm test:*)");
//! ```

use rulescope_core::scenario::ELLIPSIS;
use rulescope_core::words::{Arg, Message};
use std::borrow::Cow;
use std::ops::Range;

/// How the tokens of well-known services start.
const TOKEN_STARTS: &[&str] = &[
    "ghp_",
    "gho_",
    "ghs_",
    "ghu_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "sk-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "whsec_",
    "xoxb-",
    "xoxp-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "npm_",
    "hf_",
    "eyJ",
    "pypi-",
    "sbp_",
    "sntrys_",
    "sntryu_",
    "lin_api_",
    "ntn_",
    "figd_",
    "dop_v1_",
    "SG.",
];
const SHORTEST_TOKEN: usize = 20;

/// How the name of a variable, flag, header or field ends, with the length of the shortest value.
const NAME_ENDS: &[(&str, usize)] = &[
    ("password", 4),
    ("passwd", 4),
    ("passphrase", 4),
    ("_pass", 4),
    ("_pwd", 4),
    ("token", 8),
    ("secret", 8),
    ("apikey", 8),
    ("api_key", 8),
    ("access_key", 8),
    ("secret_key", 8),
    ("private_key", 8),
    ("role_key", 8),
    ("authorization", 12),
    ("cookie", 12),
];

/// A program, and its flag for a password.
const PASSWORD_FLAGS: &[(&str, &str)] =
    &[("sshpass", "-p"), ("redis-cli", "-a"), ("login", "-p"), ("mongosh", "-p"), ("sqlcmd", "-P")];

/// Values that keep nothing out.
const DEFAULTS: &[&str] = &[
    "password", "pass", "postgres", "secret", "test", "root", "admin", "changeme", "dummy",
    "example", "true", "false", "none", "null",
];

pub fn holds_one(text: &str) -> bool {
    !spans(text).is_empty()
}

/// The text with `…` for each credential.
pub fn hidden(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for span in spans(&text).into_iter().rev() {
        text.to_mut().replace_range(span, ELLIPSIS.encode_utf8(&mut [0; 4]));
    }
    text
}

pub(crate) fn hide_in(message: &mut Message) {
    let hide = |text: &mut String| *text = hidden(text).into_owned();
    for (_, arg) in &mut message.args {
        match arg {
            Arg::Text(text) => hide(text),
            Arg::Names(names, _) => names.iter_mut().for_each(hide),
            Arg::Message(message) => hide_in(message),
            Arg::Plain(_) | Arg::PlainNames(..) | Arg::Number(_) => {}
        }
    }
}

fn is_separator(character: char) -> bool {
    character.is_ascii()
        && !character.is_ascii_alphanumeric()
        && !"-_.$*<!%#+~^".contains(character)
}

/// What stands before a word.
#[derive(Default)]
struct Lead<'t> {
    /// The last two words, the nearest first.
    words: [&'t str; 2],
    /// The separators between the nearest and this word.
    gap: &'t str,
    /// The last word that names a program which takes a password.
    program: &'t str,
    /// What stands before the nearest word.
    is_after_scheme: bool,
    is_after_quote: bool,
}

fn spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut lead, mut end) = (Vec::new(), Lead::default(), 0);
    // The parentheses and the star that end a rule are no part of a value.
    let text = text.strip_suffix(')').unwrap_or(text);
    let text = text.strip_suffix(":*").unwrap_or(text);
    while let Some(rest) = text.get(end..).filter(|rest| !rest.is_empty()) {
        let from_word = rest.trim_start_matches(is_separator);
        let word = from_word.split(is_separator).next().unwrap_or_default();
        let start = text.len() - from_word.len();
        lead.is_after_scheme = lead.gap == "://";
        lead.is_after_quote = lead.gap.ends_with(['"', '\'']);
        lead.gap = text.get(end..start).unwrap_or_default();
        end = start + word.len();
        if let Some(span) = secret_at(&lead, word, from_word) {
            spans.push(start + span.start..start + span.end);
            end = end.max(start + span.end);
        }
        let takes_password = word == "curl"
            || word.starts_with("mysql")
            || word.starts_with("mariadb")
            || PASSWORD_FLAGS.iter().any(|(program, _)| *program == word);
        lead.program = if takes_password { word } else { lead.program };
        lead.words = [word, lead.words[0]];
    }
    spans
}

/// `rest` starts with `word`, and the span is within it.
fn secret_at(lead: &Lead<'_>, word: &str, rest: &str) -> Option<Range<usize>> {
    let [last, before] = lead.words;
    if is_token(word) {
        return Some(0..word.len());
    }
    if lead.is_after_scheme && lead.gap == ":" {
        let authority = rest.split(['/', ' ', '"', '\'']).next()?;
        let password = authority.rsplit_once('@')?.0;
        return is_real(password, 3).then_some(0..password.len());
    }
    let is_mysql = lead.program.starts_with("mysql") || lead.program.starts_with("mariadb");
    let joint = lead.gap.trim_matches(['"', '\'', '\\']);
    let (skipped, shortest) = match joint {
        " " if is_mysql && word.starts_with("-p") => (2, 3),
        "" if is_mysql && last == "-p" => (0, 3),
        " " if PASSWORD_FLAGS.contains(&(lead.program, last)) => (0, 4),
        ":" if lead.program == "curl" && matches!(before, "-u" | "--user") => (0, 3),
        " " if last.eq_ignore_ascii_case("bearer") => (0, 8),
        " " if before.eq_ignore_ascii_case("authorization") => (0, 8),
        // `--secret` takes the name of one.
        _ if last == "--secret" => return None,
        " " if last.starts_with("--") => (0, shortest_value(last)?),
        // A header or a field stands in quotes, and a script's name such as `token:new` does not.
        ":" | ": " if lead.is_after_quote => (0, shortest_value(last)?),
        "=" | " = " => (0, shortest_value(last)?),
        _ => return None,
    };
    let is_quoted = lead.gap.ends_with(['"', '\'']);
    let ends = |it: char| "\"'\\".contains(it) || (!is_quoted && " &;,\n".contains(it));
    let value = rest.split(ends).next()?.trim_end_matches('*').get(skipped..)?;
    is_real(value, shortest).then_some(skipped..skipped + value.len())
}

fn is_token(word: &str) -> bool {
    word.len() >= SHORTEST_TOKEN
        && TOKEN_STARTS.iter().any(|start| word.starts_with(start))
        && (word.contains(|it: char| it.is_ascii_digit())
            || word.bytes().filter(u8::is_ascii_uppercase).count() > 4)
}

fn shortest_value(name: &str) -> Option<usize> {
    let name = name.to_ascii_lowercase().replace('-', "_");
    NAME_ENDS.iter().find(|(end, _)| name.ends_with(end)).map(|(_, shortest)| *shortest)
}

/// Not a variable, a wildcard, a flag or a placeholder.
fn is_real(value: &str, shortest: usize) -> bool {
    let lower = value.to_ascii_lowercase();
    value.len() >= shortest
        && !value.starts_with(['$', '*', '<', '-', '.', '~', '%', ELLIPSIS])
        && !DEFAULTS.contains(&&*lower)
        && !["your", "xxx"].iter().any(|start| lower.starts_with(start))
}
