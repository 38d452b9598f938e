//! Cuts a stream of bytes into records: lines, or values that were pretty-printed over many.

use encoding_rs::{Encoding, UTF_16LE};
use rulescope_core::limits::Limit;

/// A record, and the number of its last line. `None`: it is over the limit.
pub type Visit<'v> = dyn FnMut(Option<&[u8]>, usize) + 'v;

#[derive(Clone, Default)]
pub struct Records {
    text: Text,
    lines: Lines,
}

#[derive(Clone)]
enum Text {
    /// Too few bytes have come to tell.
    Undecided(Vec<u8>),
    Utf8,
    /// As Windows PowerShell redirects output. With the bytes of a character that is not whole yet.
    Utf16(&'static Encoding, Vec<u8>),
}

impl Default for Text {
    fn default() -> Self {
        Self::Undecided(Vec::new())
    }
}

impl Records {
    pub fn feed(&mut self, bytes: &[u8], visit: &mut Visit<'_>) {
        match &mut self.text {
            Text::Utf8 => self.lines.feed(bytes, visit),
            Text::Utf16(encoding, pending) => {
                pending.extend(bytes);
                let even = pending.len() & !1;
                let high_byte = even.checked_sub(if *encoding == UTF_16LE { 1 } else { 2 });
                let is_half = matches!(high_byte.and_then(|it| pending.get(it)), Some(0xd8..=0xdb));
                let rest = pending.split_off(if is_half { even - 2 } else { even });
                self.lines.feed(encoding.decode_without_bom_handling(pending).0.as_bytes(), visit);
                *pending = rest;
            }
            Text::Undecided(start) if start.len() + bytes.len() < 2 => start.extend(bytes),
            Text::Undecided(start) => {
                let start = std::mem::take(start);
                let mark: Vec<u8> = start.iter().chain(bytes).take(2).copied().collect();
                self.text = match Encoding::for_bom(&mark) {
                    Some((encoding, _)) => Text::Utf16(encoding, Vec::new()),
                    None => Text::Utf8,
                };
                self.feed(&start, visit);
                self.feed(bytes, visit);
            }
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
    pending: Vec<u8>,
    /// Where the current line starts in `pending`.
    line_start: usize,
    is_too_long: bool,
    number: usize,
}

impl Lines {
    fn feed(&mut self, mut bytes: &[u8], visit: &mut Visit<'_>) {
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            let (line, rest) = bytes.split_at(end + 1);
            bytes = rest;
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
                _ => line.first().is_some_and(u8::is_ascii_whitespace),
            };
            if goes_on {
                self.line_start = self.pending.len();
            } else {
                self.end_record(visit);
            }
        }
        self.keep(bytes);
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.is_too_long |= self.pending.len() + bytes.len() > Limit::FileBytes.max();
        if self.is_too_long {
            (self.pending, self.line_start) = (Vec::new(), 0);
        } else {
            self.pending.extend_from_slice(bytes);
        }
    }

    fn end_record(&mut self, visit: &mut Visit<'_>) {
        visit((!self.is_too_long).then_some(&self.pending), self.number);
        self.pending.clear();
        (self.line_start, self.is_too_long) = (0, false);
    }
}

fn opens_value(line: &[u8]) -> bool {
    matches!(without_lead(line).trim_ascii_end(), b"{" | b"[")
}

/// Without a byte order mark, space, or the zeros that a crash leaves.
pub fn without_lead(record: &[u8]) -> &[u8] {
    let is_lead = |byte: &&u8| matches!(**byte, 0..=b' ' | 0xef | 0xbb | 0xbf);
    record.get(record.iter().take_while(is_lead).count()..).unwrap_or_default()
}
