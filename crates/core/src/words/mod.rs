//! Words are attached last, in the reader's language.
//!
//! The catalogue is `locales/<language>/*.txt`, with one `id = sentence` on each line. `{name}`
//! is a placeholder and backticks mark code. `id.one` is taken when the argument `count` is 1.

mod message;
mod visible;

pub use message::{Arg, Message};
pub use visible::{is_invisible, visible, visible_json};

use crate::message;
use crate::text::split_at_byte;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// The sentences of one language.
#[derive(Debug, Default)]
pub struct Words {
    sentences: FxHashMap<&'static str, &'static str>,
}

/// A run of a worded message. Users' text is only ever inside a piece, never markup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub text: String,
    pub code: bool,
}

impl Words {
    pub fn parse(catalogue: &'static str) -> Self {
        let (mut sentences, mut rest) = (FxHashMap::default(), catalogue);
        sentences.reserve(memchr::memchr_iter(b'\n', catalogue.as_bytes()).count());
        while !rest.is_empty() {
            let (line, after) = split_at_byte(rest, b'\n').unwrap_or((rest, ""));
            sentences.extend(entry(line));
            rest = after;
        }
        Self { sentences }
    }

    pub fn english() -> &'static Self {
        static ENGLISH: OnceLock<Words> = OnceLock::new();
        ENGLISH.get_or_init(|| Self::parse(include_str!(concat!(env!("OUT_DIR"), "/en.txt"))))
    }

    /// Plain text, with backticks around code.
    pub fn text(&self, message: &Message) -> String {
        let mut text = String::new();
        for piece in self.pieces(message) {
            let fence = if piece.code { "`" } else { "" };
            text.extend([fence, &piece.text, fence]);
        }
        text
    }

    pub fn pieces(&self, message: &Message) -> Vec<Piece> {
        let mut pieces = Vec::new();
        self.write(message, &mut pieces);
        pieces
    }

    /// The sentence with this id, placeholders and all.
    pub fn get(&self, id: &str) -> Option<&'static str> {
        self.sentences.get(id).copied()
    }

    fn write(&self, message: &Message, pieces: &mut Vec<Piece>) {
        let is_single = message.arg("count") == Some(&Arg::Number(1));
        let single = is_single.then(|| self.get(&format!("{}.one", message.id))).flatten();
        let sentence = single.or_else(|| self.get(&message.id)).unwrap_or(&message.id);
        for (position, mut run) in sentence.split('`').enumerate() {
            let code = position % 2 == 1;
            while let Some((before, rest)) = run.split_once('{')
                && let Some((name, after)) = rest.split_once('}')
                && let Some(arg) = message.arg(name)
            {
                push(pieces, before, code);
                self.write_arg(arg, code, pieces);
                run = after;
            }
            push(pieces, run, code);
        }
    }

    fn write_arg(&self, arg: &Arg, code: bool, pieces: &mut Vec<Piece>) {
        match arg {
            Arg::Text(text) | Arg::Plain(text) => push(pieces, &shown(text), code),
            Arg::Number(number) => push(pieces, &grouped(*number), code),
            Arg::Message(message) => self.write(message, pieces),
            Arg::Names(names, more) | Arg::PlainNames(names, more) => {
                for (position, name) in names.iter().enumerate() {
                    if position > 0 && position + 1 == names.len() && *more == 0 {
                        self.write(&message!("list.and", space = " "), pieces);
                    } else if position > 0 {
                        self.write(&message!("list.comma", space = " "), pieces);
                    }
                    push(pieces, &shown(name), true);
                }
                if *more > 0 {
                    self.write(&message!("list.more", space = " ", count = *more), pieces);
                }
            }
        }
    }
}

/// The id and the sentence on one line of a catalogue.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (id, sentence) = split_at_byte(line, b'=').filter(|_| !line.starts_with('#'))?;
    id.strip_suffix(' ').zip(sentence.trim_end_matches('\r').strip_prefix(' '))
}

fn shown(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_empty() { "\"\"".into() } else { visible(text) }
}

fn push(pieces: &mut Vec<Piece>, text: &str, code: bool) {
    match pieces.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.code == code => last.text.push_str(text),
        _ => pieces.push(Piece { text: text.to_owned(), code }),
    }
}

fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
