//! Columns that line up, also where characters are two cells wide.

use super::{FAINT, NORMAL, paint, visible};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// A longer cell pushes its own row out of line, rather than widening every row.
const WIDEST_COLUMN: usize = 64;

pub struct Cell {
    style: Style,
    text: String,
}

impl Cell {
    pub fn new(style: Style, text: &str) -> Self {
        Self { style, text: visible(text).into_owned() }
    }

    pub fn normal(text: &str) -> Self {
        Self::new(NORMAL, text)
    }

    /// Empty for zero.
    pub fn count(style: Style, count: usize) -> Self {
        Self { style, text: if count == 0 { String::new() } else { count.to_string() } }
    }

    pub fn faint(text: &str) -> Self {
        Self::new(FAINT, text)
    }
}

#[derive(Default)]
pub struct Table {
    titles: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn titled(titles: &[&str]) -> Self {
        Self { titles: titles.iter().map(|title| Cell::faint(title)).collect(), rows: Vec::new() }
    }

    pub fn add(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    /// Indented. A column that holds nothing is left out, and a table without rows has no lines.
    pub fn lines(&self) -> Vec<String> {
        let count = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<Option<usize>> = (0..count).map(|column| self.width(column)).collect();
        let titles = (count > 0 && !self.titles.is_empty()).then_some(&self.titles);
        let line = |row: &Vec<Cell>| {
            let mut line = String::new();
            for (cell, width) in row.iter().zip(&widths) {
                let Some(width) = width else { continue };
                let text = if cell.text.is_empty() {
                    String::new()
                } else {
                    paint(cell.style, &cell.text)
                };
                line.extend(["  ", &text, &" ".repeat(width.saturating_sub(cell.text.width()))]);
            }
            line.trim_end().to_owned()
        };
        titles.into_iter().chain(&self.rows).map(line).collect()
    }

    /// The same below a heading, which a table without rows does not get.
    pub fn under(&self, heading: String) -> Vec<String> {
        (!self.rows.is_empty()).then_some(heading).into_iter().chain(self.lines()).collect()
    }

    fn width(&self, column: usize) -> Option<usize> {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.clone().find(|cell| !cell.text.is_empty())?;
        let widths = cells.chain(self.titles.get(column)).map(|cell| cell.text.width());
        Some(widths.filter(|width| *width <= WIDEST_COLUMN).max().unwrap_or(0))
    }
}
