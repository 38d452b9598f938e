//! Cuts a stream of bytes into records: lines, or values that were pretty-printed over many.

use encoding_rs::{Decoder, UTF_8};
use rulescope_core::limits::Limit;

/// A record, and the number of its last line. `None`: it is over the limit.
pub type Visit<'v> = dyn FnMut(Option<&str>, usize) + 'v;

pub struct Records {
    /// It follows a byte order mark, since Windows PowerShell redirects output as UTF-16.
    decoder: Decoder,
    lines: Lines,
}

impl Default for Records {
    fn default() -> Self {
        Self { decoder: UTF_8.new_decoder(), lines: Lines::default() }
    }
}

/// A decoder cannot be copied, so a copy loses a character of which only a part has come.
impl Clone for Records {
    fn clone(&self) -> Self {
        Self { decoder: self.decoder.encoding().new_decoder(), lines: self.lines.clone() }
    }
}

impl Records {
    pub fn feed(&mut self, mut bytes: &[u8], visit: &mut Visit<'_>) {
        let mut text = String::with_capacity(1 << 16);
        while !bytes.is_empty() {
            text.clear();
            let (_, read, _) = self.decoder.decode_to_string(bytes, &mut text, false);
            bytes = bytes.get(read..).unwrap_or_default();
            self.lines.feed(&text, visit);
        }
    }

    /// Gives the last record, which may lack its end, and makes ready for another file.
    pub fn finish(&mut self, visit: &mut Visit<'_>) {
        let mut lines = std::mem::take(self).lines;
        lines.number += 1;
        lines.end_record(visit);
    }
}

#[derive(Clone, Default)]
struct Lines {
    /// The start of a record whose end has not come.
    pending: String,
    /// Where the current line starts in `pending`.
    line_start: usize,
    is_too_long: bool,
    number: usize,
}

impl Lines {
    fn feed(&mut self, mut text: &str, visit: &mut Visit<'_>) {
        while let Some(end) = memchr::memchr(b'\n', text.as_bytes()) {
            let (line, rest) = text.split_at(end + 1);
            text = rest;
            self.number += 1;
            let is_whole = self.pending.is_empty() && !self.is_too_long && !opens_value(line);
            if is_whole && line.len() <= Limit::FileBytes.max() {
                visit(Some(line), self.number);
                continue;
            }
            self.keep(line);
            let line = self.pending.get(self.line_start..).unwrap_or_default();
            let goes_on = match self.line_start {
                0 => opens_value(line),
                _ => line.starts_with(|it: char| it.is_ascii_whitespace()),
            };
            if goes_on {
                self.line_start = self.pending.len();
            } else {
                self.end_record(visit);
            }
        }
        self.keep(text);
    }

    fn keep(&mut self, text: &str) {
        self.is_too_long |= self.pending.len() + text.len() > Limit::FileBytes.max();
        if self.is_too_long {
            (self.pending, self.line_start) = (String::new(), 0);
        } else {
            self.pending.push_str(text);
        }
    }

    fn end_record(&mut self, visit: &mut Visit<'_>) {
        visit((!self.is_too_long).then_some(&self.pending), self.number);
        self.pending.clear();
        (self.line_start, self.is_too_long) = (0, false);
    }
}

fn opens_value(line: &str) -> bool {
    matches!(without_lead(line).trim_ascii_end(), "{" | "[")
}

/// Without a byte order mark, space, or the zeros that a crash leaves.
pub fn without_lead(record: &str) -> &str {
    record.trim_start_matches(|it| it <= ' ' || it == '\u{feff}')
}
