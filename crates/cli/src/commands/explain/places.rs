//! Where a cause stands in the user's files.

use crate::input::Input;
use crate::terminal::{FAINT, paint, visible};
use rulescope_analysis::lookup::Cause;
use rulescope_core::scenario::Place;

pub fn aside(text: &str) -> String {
    paint(FAINT, &format!(" ({text})"))
}

/// Such as ` (a.json:3, 9, b.json:4)`.
pub fn files_and_lines<'a>(input: &Input, places: impl IntoIterator<Item = &'a Place>) -> String {
    let mut last = None;
    let found = places.into_iter().filter_map(|place| input.locate(place));
    let lines =
        Vec::from_iter(found.map(|(file, at)| match last.replace(file.id) == Some(file.id) {
            true => at.line.to_string(),
            false => format!("{}:{}", visible(&file.name), at.line),
        }));
    if lines.is_empty() { String::new() } else { aside(&lines.join(", ")) }
}

/// Several hooks may give the same sentence.
pub fn cause_lines(input: &Input, causes: &[Cause]) -> Vec<String> {
    let line = |alike: &[Cause]| {
        let places = files_and_lines(input, alike.iter().flat_map(|it| &it.place));
        Some(input.say(&alike.first()?.message) + &places)
    };
    causes.chunk_by(|one, other| one.message == other.message).filter_map(line).collect()
}
