//! Finding the name that someone meant to type.

use std::cell::Cell;

/// The candidate with the fewest edits from `typed`, whatever their case.
pub fn nearest<'a>(typed: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).collect::<String>().to_ascii_lowercase();
    let distance = |candidate: &&str| strsim::osa_distance(&typed, &candidate.to_ascii_lowercase());
    candidates.iter().copied().min_by_key(distance)
}

/// Whether one character was dropped, added, changed or swapped with its neighbour.
pub fn is_one_slip(typed: &str, meant: &str) -> bool {
    strsim::osa_distance(&typed.to_ascii_lowercase(), meant) == 1
}

pub fn is_separator(character: char) -> bool {
    matches!(character, '_' | '-')
}

/// A name without case or separators, so that `getIssue` and `get-issue` are equal.
pub fn squash(name: &str) -> String {
    name.chars().filter(|it| !is_separator(*it)).map(|it| it.to_ascii_lowercase()).collect()
}

/// How much may be put down to a slip. The more else points at one, the more latitude.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Latitude {
    /// One edit that is unlikely to give another real word.
    Narrow,
    /// Also an ending, as in `note` for `notes`.
    Endings,
    /// Also short words, and up to three edits in a long one.
    Wide,
}

/// Normalised names, searched for the one that was mistyped.
///
/// ```
/// use rulescope_core::spelling::{Latitude, Speller};
/// let mut speller = Speller::default();
/// speller.add("github");
/// let budget = std::cell::Cell::new(100);
/// assert_eq!(speller.meant("githb", Latitude::Narrow, &budget), Some("github"));
/// assert_eq!(speller.meant("gitlab", Latitude::Wide, &budget), None);
/// ```
#[derive(Debug, Default)]
pub struct Speller<'a> {
    prints: Vec<Print>,
    names: Vec<&'a str>,
}

impl<'a> Speller<'a> {
    pub fn add(&mut self, name: &'a str) {
        self.prints.push(Print::of(name));
        self.names.push(name);
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Each close comparison takes a step from `budget`. The search ends when it is spent.
    pub fn meant(&self, typed: &str, latitude: Latitude, budget: &Cell<usize>) -> Option<&'a str> {
        let print = Print::of(typed);
        let mut most = if latitude == Latitude::Wide { 3 } else { 1 };
        let mut best = None;
        for (other, name) in self.prints.iter().zip(&self.names) {
            if !print.may_be_within(*other, most) {
                continue;
            }
            budget.update(|left| left.saturating_sub(1 + name.len() / 64));
            if budget.get() == 0 {
                break;
            }
            match slips(typed.as_bytes(), name.as_bytes(), latitude, most) {
                Some(0 | 1) => return Some(name),
                Some(edits) => (best, most) = (Some(*name), edits - 1),
                None => {}
            }
        }
        best
    }
}

/// Enough of a name to rule out nearly every pair without reading either.
#[derive(Clone, Copy, Debug)]
struct Print {
    /// Which letters occur, and which occur again.
    letters: u64,
    /// A hash. Names that differ in a number are different names, not slips.
    digits: u32,
    length: u32,
}

impl Print {
    fn of(name: &str) -> Self {
        let mut print = Self { letters: 0, digits: 0, length: 0 };
        for byte in name.bytes() {
            print.length += 1;
            if byte.is_ascii_digit() {
                print.digits = print.digits.wrapping_mul(31).wrapping_add(u32::from(byte));
            } else if byte.is_ascii_alphabetic() {
                let bit = 1 << (byte & 31);
                print.letters |= bit | ((print.letters & bit) << 32);
            }
        }
        print
    }

    fn may_be_within(self, other: Self, edits: u32) -> bool {
        self.digits == other.digits
            && self.length.abs_diff(other.length) <= edits
            && (self.letters & !other.letters).count_ones() <= edits
            && (other.letters & !self.letters).count_ones() <= edits
    }
}

fn folded(byte: &u8) -> u8 {
    if *byte == b'-' { b'_' } else { byte.to_ascii_lowercase() }
}

/// The number of edits, if they look like slips. `set_tags` is no slip for `get_tags`.
fn slips(typed: &[u8], name: &[u8], latitude: Latitude, most: u32) -> Option<u32> {
    let is_same = |(one, other): &(&u8, &u8)| folded(one) == folded(other);
    let head = typed.iter().zip(name).take_while(is_same).count();
    let (typed_rest, rest) = (typed.get(head..)?, name.get(head..)?);
    let tail = typed_rest.iter().rev().zip(rest.iter().rev()).take_while(is_same).count();
    let wrong = typed_rest.get(..typed_rest.len() - tail)?;
    let (right, after) = rest.split_at_checked(rest.len() - tail)?;
    if wrong.len().max(right.len()) > if most == 1 { 2 } else { 16 } {
        return None;
    }

    let is_in_word = |byte: &&u8| folded(byte) != b'_';
    let lead = name.get(..head)?.iter().rev().take_while(is_in_word).count();
    let trail = after.iter().take_while(is_in_word).count();
    let word = lead + right.len() + trail;
    let (edits, is_slip) = match (wrong, right) {
        ([], []) => (0, true),
        ([b's' | b'd' | b'r'], []) | ([], [b's' | b'd' | b'r']) if trail == 0 => {
            (1, latitude >= Latitude::Endings && word >= 3)
        }
        ([_], []) | ([], [_]) => (1, word >= 4 || (latitude == Latitude::Wide && word == 3)),
        ([_], [_]) if latitude == Latitude::Wide => (1, word >= if lead > 0 { 4 } else { 6 }),
        ([_], [_]) => (1, word >= 6 && lead > 0),
        ([first, second], _) if right == [*second, *first] => (1, word >= 3),
        _ if most == 1 || word < 7 || lead == 0 => return None,
        _ => {
            let text = |bytes: &[u8]| bytes.iter().map(|it| char::from(folded(it))).collect();
            let (wrong, right): (String, String) = (text(wrong), text(right));
            let edits = u32::try_from(strsim::osa_distance(&wrong, &right)).ok()?;
            (edits, edits == 2 || (word >= 10 && lead >= 5))
        }
    };
    (is_slip && edits <= most).then_some(edits)
}
