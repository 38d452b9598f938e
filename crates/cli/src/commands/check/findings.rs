//! Each finding, with its place underlined.

use crate::input::{Input, paths::Base};
use crate::terminal::{FAINT, STRONG, labelled, paint, severity_style, visible};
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
    visible(&text).into_owned()
}

/// Findings that read alike share a block, in which each further place takes one line.
pub fn blocks(input: &Input, base: &Base, findings: &[Finding]) -> Vec<Vec<String>> {
    let mut excerpts = Excerpts::new(&input.project, &input.mask);
    let said = Vec::from_iter(findings.iter().map(|finding| {
        let (style, say) = (severity_style(finding.severity), |it| input.say(it));
        let title = labelled(style, &label(finding), &say(&finding.message));
        ((title, finding.remedy.as_ref().map(say)), finding)
    }));
    let block = |alike: &[((String, Option<String>), &Finding)]| {
        let (((title, remedy), finding), others) = alike.split_first()?;
        let found = input.project.locate(&finding.at);
        let margin = " ".repeat(found.map_or(1, |found| found.line.to_string().len()) + 1);
        let arrow = |at| format!("{margin}{} {}", paint(FAINT, "-->"), place(input, base, at));
        let mut lines = vec![title.clone(), arrow(&finding.at)];
        if let Some((line, excerpt)) = found.and_then(|it| Some((it.line, excerpts.at(&it)?))) {
            lines.extend(underlined(&excerpt, line, &margin, severity_style(finding.severity)));
        }
        for (_, Finding { at, .. }) in others {
            let excerpt = input.project.locate(at).and_then(|it| excerpts.at(&it));
            let target = excerpt.as_ref().and_then(|it| it.text.get(it.span.start..it.span.end));
            let target = target.map(|it| format!("  {}", paint(FAINT, &visible(it))));
            lines.push(arrow(at) + &target.unwrap_or_default());
        }
        let remedy = remedy.iter().map(|remedy| labelled(STRONG, "help", remedy));
        lines.extend(remedy.map(|remedy| format!("{margin} {} {remedy}", paint(FAINT, "="))));
        Some(lines)
    };
    said.chunk_by(|one, other| one.0 == other.0).filter_map(block).collect()
}

fn underlined(
    Excerpt { text, span }: &Excerpt,
    line: usize,
    margin: &str,
    style: Style,
) -> [String; 2] {
    let before = visible(text.get(..span.start).unwrap_or_default().trim_start());
    let target = visible(text.get(span.start..span.end).unwrap_or_default());
    let after = visible(text.get(span.end..).unwrap_or_default().trim_end());
    let marks = paint(style.bold(), &"^".repeat(target.width().max(1)));
    [
        format!("{} {before}{target}{after}", paint(FAINT, &format!(" {line} |"))),
        format!("{margin} {} {}{marks}", paint(FAINT, "|"), " ".repeat(before.width())),
    ]
}
