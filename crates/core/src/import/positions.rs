//! From a byte offset to a line and a column.

use super::Span;

/// A minified file is one line, and counting from its start each time would be quadratic.
const STRIDE: usize = 256;

pub struct Positions<'t> {
    text: &'t str,
    /// An offset with its line and column, for each line's start and each stride along it.
    marks: Vec<(usize, usize, usize)>,
}

impl<'t> Positions<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut marks, mut offset) = (Vec::new(), 0);
        for (line, mut rest) in (1..).zip(text.split('\n')) {
            let mut column = 1;
            marks.push((offset, line, column));
            while rest.len() > STRIDE {
                let (passed, after) = rest.split_at(rest.floor_char_boundary(STRIDE));
                (offset, column) = (offset + passed.len(), column + passed.chars().count());
                marks.push((offset, line, column));
                rest = after;
            }
            offset += rest.len() + 1;
        }
        Self { text, marks }
    }

    /// Both count from 1, and the column in characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let earlier = self.marks.partition_point(|mark| mark.0 <= offset).saturating_sub(1);
        let (start, line, column) = self.marks.get(earlier).copied().unwrap_or((0, 1, 1));
        (line, column + Span::new(start, offset).slice(self.text).chars().count())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_offset_agrees_with_counting_from_the_start() {
        let text = format!("a\r\n\n{}\n{}\n", "é天x".repeat(200), "b".repeat(256));
        let positions = super::Positions::new(&text);
        let (mut line, mut column) = (1, 1);
        for (offset, character) in text.char_indices().chain([(text.len(), ' ')]) {
            assert_eq!(positions.line_and_column(offset), (line, column));
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
    }
}
