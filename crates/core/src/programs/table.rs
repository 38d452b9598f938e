//! Sorted text tables. A row is `command | column | …`.

use crate::shell::Word;
use crate::text::is_among;
use std::sync::OnceLock;

pub struct Table {
    pub text: &'static str,
    rows: OnceLock<Vec<(&'static str, Row)>>,
}

/// Two columns that the tables of read-only commands and of files share.
pub const TRAITS: usize = 1;
pub const FLAGS: usize = 2;

/// The columns after the command.
#[derive(Clone, Copy)]
pub struct Row(&'static str);

impl Row {
    pub fn column(self, index: usize) -> &'static str {
        self.0.split('|').nth(index).unwrap_or_default().trim_ascii()
    }

    pub fn has(self, column: usize, entry: &str) -> bool {
        is_among(self.column(column), entry)
    }

    /// What follows `flag=` among the flags. It is `Some(None)` for a flag that takes no value.
    pub fn flag(self, flag: &str) -> Option<Option<&'static str>> {
        let mut entries = self.column(FLAGS).split_ascii_whitespace();
        entries.find_map(|entry| match entry.strip_prefix(flag)? {
            "" => Some(None),
            rest => rest.strip_prefix('=').map(Some),
        })
    }
}

impl Table {
    pub const fn new(text: &'static str) -> Self {
        Self { text, rows: OnceLock::new() }
    }

    pub fn rows(&self) -> &[(&'static str, Row)] {
        self.rows.get_or_init(|| {
            let lines = self.text.lines().filter(|line| !line.starts_with('#'));
            let rows = lines.filter_map(|line| line.split_once('|'));
            rows.map(|(command, row)| (command.trim_ascii_end(), Row(row))).collect()
        })
    }

    /// The first row whose command is not less than `command`.
    fn seek(&self, command: &str) -> Option<(&'static str, Row)> {
        let rows = self.rows();
        rows.get(rows.partition_point(|(name, _)| *name < command)).copied()
    }

    /// A row `command | like | other` stands for the row of `other`.
    pub fn get(&self, command: &str) -> Option<Row> {
        let (_, row) = self.seek(command).filter(|(name, _)| *name == command)?;
        if row.column(0) == "like" { self.get(row.column(1)) } else { Some(row) }
    }

    /// The row of the longest command that the words start with, and the words after it.
    pub fn find<'w>(&self, words: &'w [Word]) -> Option<(Row, &'w [Word])> {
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
