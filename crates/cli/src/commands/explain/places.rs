//! Where a cause stands in the user's files.

use crate::input::Input;
use crate::terminal::{FAINT, paint, plain};
use rulescope_analysis::lookup::Cause;
use rulescope_core::scenario::Place;

pub fn aside(text: &str) -> String {
    paint(FAINT, &format!(" ({text})"))
}

pub fn file_and_line(input: &Input, place: Option<&Place>) -> String {
    place.and_then(|place| input.locate(place)).map_or(String::new(), |(document, found)| {
        aside(&format!("{}:{}", plain(&document.name), found.line))
    })
}

pub fn cause_line(input: &Input, cause: &Cause) -> String {
    input.say(&cause.message) + &file_and_line(input, cause.place.as_ref())
}
