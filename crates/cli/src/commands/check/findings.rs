//! Each finding, with its place underlined.

use crate::input::{Input, paths::Base};
use crate::terminal::{FAINT, STRONG, labelled, paint, plain, severity_style};
use anstyle::Style;
use rulescope_analysis::findings::Finding;
use rulescope_core::scenario::Place;
use rulescope_project::{Excerpt, Excerpts};
use unicode_width::UnicodeWidthStr;

/// Such as `error[name-collision]`.
pub fn label(finding: &Finding) -> String {
    format!("{}[{}]", finding.severity.as_str(), finding.code)
}

/// Its file, line and column, or else its pointer into the scenario.
pub fn place(input: &Input, base: &Base, place: &Place) -> String {
    let text = match input.locate(place) {
        Some((file, found)) => format!("{}:{}:{}", base.name(file), found.line, found.column),
        None => input.mask.place(place).to_string(),
    };
    plain(&text).into_owned()
}

pub fn blocks(input: &Input, base: &Base, findings: &[Finding]) -> Vec<Vec<String>> {
    let mut excerpts = Excerpts::new(&input.project, &input.mask);
    let block = |finding: &Finding| {
        let style = severity_style(finding.severity);
        let found = input.project.locate(&finding.at);
        let margin = " ".repeat(found.map_or(1, |found| found.line.to_string().len()) + 1);
        let mut lines = vec![
            labelled(style, &label(finding), &input.say(&finding.message)),
            format!("{margin}{} {}", paint(FAINT, "-->"), place(input, base, &finding.at)),
        ];
        if let Some((line, excerpt)) = found.and_then(|it| Some((it.line, excerpts.at(&it)?))) {
            lines.extend(underlined(&excerpt, line, &margin, style));
        }
        let remedy =
            finding.remedy.iter().map(|remedy| labelled(STRONG, "help", &input.say(remedy)));
        lines.extend(remedy.map(|remedy| format!("{margin} {} {remedy}", paint(FAINT, "="))));
        lines
    };
    findings.iter().map(block).collect()
}

fn underlined(
    Excerpt { text, span }: &Excerpt,
    line: usize,
    margin: &str,
    style: Style,
) -> [String; 2] {
    let before = plain(text.get(..span.start).unwrap_or_default().trim_start());
    let target = plain(text.get(span.start..span.end).unwrap_or_default());
    let after = plain(text.get(span.end..).unwrap_or_default().trim_end());
    let marks = paint(style.bold(), &"^".repeat(target.width().max(1)));
    [
        format!("{} {before}{target}{after}", paint(FAINT, &format!(" {line} |"))),
        format!("{margin} {} {}{marks}", paint(FAINT, "|"), " ".repeat(before.width())),
    ]
}
