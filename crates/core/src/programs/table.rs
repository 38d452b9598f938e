//! Sorted text tables, searched in place. A row is `command | column | …`.

use crate::shell::Word;
use std::cmp::Ordering;

#[derive(Clone, Copy)]
pub struct Table(pub &'static str);

/// The columns after the command.
#[derive(Clone, Copy)]
pub struct Row(&'static str);

impl Row {
    pub fn column(self, index: usize) -> &'static str {
        self.0.split('|').nth(index).unwrap_or_default().trim_ascii()
    }

    pub fn has(self, column: usize, entry: &str) -> bool {
        self.column(column).split(' ').any(|it| it == entry)
    }

    /// What follows `flag=` in a column. It is `Some(None)` for a flag that takes no value.
    pub fn flag(self, column: usize, flag: &str) -> Option<Option<&'static str>> {
        self.column(column).split(' ').find_map(|entry| match entry.strip_prefix(flag)? {
            "" => Some(None),
            rest => rest.strip_prefix('=').map(Some),
        })
    }
}

impl Table {
    pub fn rows(self) -> impl Iterator<Item = (&'static str, Row)> {
        let lines = self.0.lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(|line| line.split_once(" |")).map(|(command, row)| (command, Row(row)))
    }

    /// The first row whose command is not less than `command`.
    fn seek(self, command: &str) -> Option<(&'static str, Row)> {
        let (mut rest, mut found) = (self.0, None);
        while !rest.is_empty() {
            let start = rest.get(..rest.len() / 2)?.rfind('\n').map_or(0, |at| at + 1);
            let (before, from) = rest.split_at(start);
            let (line, after) = from.split_once('\n')?;
            let (name, row) = line.split_once('|').unwrap_or((line, ""));
            let name = name.trim_ascii_end();
            if name.cmp(command) == Ordering::Less {
                rest = after;
            } else {
                (rest, found) = (before, Some((name, Row(row))));
            }
        }
        found.filter(|(name, _)| !name.starts_with('#'))
    }

    /// A row `command | like | other` stands for the row of `other`.
    pub fn get(self, command: &str) -> Option<Row> {
        let (_, row) = self.seek(command).filter(|(name, _)| *name == command)?;
        if row.column(0) == "like" { self.get(row.column(1)) } else { Some(row) }
    }

    /// The row of the longest command that the words start with, and the words after it.
    pub fn find(self, words: &[Word]) -> Option<(Row, &[Word])> {
        let (mut command, mut found, mut rest) = (String::new(), None, words);
        while let [word, after @ ..] = rest {
            command.push_str(&word.text);
            if word.text.contains(' ')
                || !self.seek(&command).is_some_and(|(name, _)| name.starts_with(&command))
            {
                break;
            }
            found = self.get(&command).map(|row| (row, after)).or(found);
            command.push(' ');
            rest = after;
        }
        found
    }
}
