//! What is known about variables.

use crate::text::is_among;

/// An allow rule looks past these in front of a command.
const HARMLESS: &str = "ANTHROPIC_API_KEY BLOCKSIZE BLOCK_SIZE CGO_ENABLED CHARSET CI CLICOLOR \
    CLICOLOR_FORCE COLORTERM COLUMNS DEBIAN_FRONTEND FORCE_COLOR GCC_COLORS GIT_TERMINAL_PROMPT \
    GO111MODULE GOARCH GOEXPERIMENT GOOS GREP_COLOR GREP_COLORS LANGUAGE LC_TIME LINES LSCOLORS \
    LS_COLORS NODE_ENV NO_COLOR PYTEST_DEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE \
    PYTHONUNBUFFERED RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ";

/// Harmless with the C locale, or one in UTF-8.
const LOCALES: &str = "LANG LC_ALL LC_CTYPE";

/// The shell sets these, so they may stand inside a quoted text.
const PROVIDED: &str = "? $ # - BASHPID BASH_VERSION EUID HISTFILE HOSTNAME IFS LINENO LOGNAME \
    OLDPWD PATH PPID PWD RANDOM SECONDS SHELL SHLVL TMPDIR UID USER";

/// To set one of these changes what later commands do.
const STEERING: &str = "BASH_ENV CDPATH ENV GLOBIGNORE HOME IFS LANG LC_ALL OLDPWD PATH PWD SHELL \
    TMPDIR UID path";
const STEERING_PREFIXES: [&str; 2] = ["DYLD_", "LD_"];

/// The name in `NAME=value` or `NAME+=value`.
pub fn assigned(word: &str) -> Option<&str> {
    let length = word.bytes().take_while(|it| it.is_ascii_alphanumeric() || *it == b'_').count();
    let (name, rest) = word.split_at_checked(length)?;
    let is_name = name.starts_with(|it: char| !it.is_ascii_digit());
    (is_name && (rest.starts_with('=') || rest.starts_with("+="))).then_some(name)
}

/// Whether an allow rule looks past this assignment, as it is written.
pub fn is_harmless(assignment: &str) -> bool {
    let (name, value) = assignment.split_once('=').unwrap_or_default();
    let is_plain = !value.is_empty()
        && value.bytes().all(|it| it.is_ascii_alphanumeric() || b"_./:-".contains(&it));
    let is_locale =
        || matches!(value, "C" | "POSIX") || value.ends_with(".UTF-8") || value.ends_with(".utf8");
    is_plain && (is_among(HARMLESS, name) || (is_among(LOCALES, name) && is_locale()))
}

pub fn is_provided(name: &str) -> bool {
    is_among(PROVIDED, name)
}

pub fn is_steering(name: &str) -> bool {
    is_among(STEERING, name) || STEERING_PREFIXES.iter().any(|it| name.starts_with(it))
}
