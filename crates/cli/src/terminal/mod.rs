//! Text for a terminal or a log. Users' text passes through `visible` or `say` on its way here.

mod table;

pub use rulescope_core::words::visible;
pub use table::{Cell, Table};

use anstyle::{AnsiColor, Style};
use rulescope_analysis::findings::Severity;
use rulescope_core::scenario::Verdict;
use rulescope_core::verdicts::Outcome;
use rulescope_core::verdicts::trace::verdict_label;
use rulescope_core::words::{Message, Words};
use std::sync::LazyLock;

pub const NORMAL: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const CODE: Style = AnsiColor::Cyan.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARY: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTE: Style = AnsiColor::Blue.on_default();

pub fn has_colour() -> bool {
    static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| {
        anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
    });
    *HAS_COLOUR
}

pub fn paint(style: Style, text: &str) -> String {
    if has_colour() { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

/// The start of a call or a command. The user has the rest already.
pub fn short(text: &str) -> String {
    const WIDEST: usize = 100;
    let mut short: String = text.lines().next().unwrap_or_default().chars().take(WIDEST).collect();
    short.extend((short.len() < text.len()).then_some('…'));
    short
}

pub fn words(message: &Message) -> String {
    Words::english().text(message)
}

/// With colour in place of backticks, where there is colour.
pub fn say(message: &Message) -> String {
    if !has_colour() {
        return words(message);
    }
    let pieces = Words::english().pieces(message).into_iter();
    pieces.map(|piece| if piece.code { paint(CODE, &piece.text) } else { piece.text }).collect()
}

pub fn labelled(style: Style, label: &str, text: &str) -> String {
    format!("{}: {text}", paint(style.bold(), label))
}

pub fn note(text: &str) -> String {
    labelled(NOTE, "note", text)
}

pub fn heading(text: &str) -> String {
    paint(STRONG, text)
}

/// Such as "1 file" or "3 files".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// Joins blocks of lines, with an empty line between those that are not empty.
pub fn paragraphs(blocks: impl IntoIterator<Item = Vec<String>>) -> String {
    let blocks = blocks.into_iter().filter(|lines| !lines.is_empty());
    blocks.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Allow => GOOD,
        Verdict::Ask | Verdict::Classifier => WARY,
        Verdict::Deny => BAD,
        Verdict::Absent => FAINT,
    }
}

pub fn verdict(outcome: &Outcome) -> String {
    let label = verdict_label(outcome.verdict, outcome.offered);
    paint(verdict_style(outcome.verdict).bold(), &words(&label))
}

pub fn verdict_cell(verdict: Verdict, offered: bool) -> Cell {
    Cell::new(verdict_style(verdict), &words(&verdict_label(verdict, offered)))
}

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => WARY,
        Severity::Note => NOTE,
    }
}
