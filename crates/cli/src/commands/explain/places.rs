//! Where a cause stands in the user's files.

use crate::input::Input;
use crate::terminal::{FAINT, paint, plain};
use rulescope_analysis::lookup::Cause;
use rulescope_core::scenario::Place;

pub fn aside(text: &str) -> String {
    paint(FAINT, &format!(" ({text})"))
}

pub fn file_and_line(input: &Input, place: Option<&Place>) -> String {
    let found = place.and_then(|place| input.project.locate(place));
    let found = found.and_then(|it| Some((input.project.document(it.document)?, it.line)));
    found.map_or(String::new(), |(document, line)| {
        aside(&format!("{}:{line}", plain(&document.name)))
    })
}

pub fn cause_line(input: &Input, cause: &Cause) -> String {
    input.say(&cause.message) + &file_and_line(input, cause.place.as_ref())
}
