//! The pattern grammar of ECMAScript, with the lenient additions of its Annex B.

use super::{Alternatives, Node, Regex, Unusable};
use crate::limits::Limit;

type Ranges = &'static [(u16, u16)];
type Parsed<T> = Result<T, Unusable>;

const DIGITS: Ranges = &[(0x30, 0x39)];
pub(super) const WORD: Ranges = &[(0x30, 0x39), (0x41, 0x5a), (0x5f, 0x5f), (0x61, 0x7a)];
const LINE_ENDS: Ranges = &[(0x0a, 0x0a), (0x0d, 0x0d), (0x2028, 0x2029)];
#[rustfmt::skip]
const SPACES: Ranges = &[
    (0x09, 0x0d), (0x20, 0x20), (0xa0, 0xa0), (0x1680, 0x1680), (0x2000, 0x200a),
    (0x2028, 0x2029), (0x202f, 0x202f), (0x205f, 0x205f), (0x3000, 0x3000), (0xfeff, 0xfeff),
];

pub(super) fn parse(source: &str) -> Parsed<Regex> {
    let units: Vec<u16> = source.encode_utf16().collect();
    // What `\2` and `\k` mean depends on groups that may come later, so a first pass finds them.
    let mut groups = Vec::new();
    let mut pattern = Vec::new();
    for _ in 0..2 {
        let mut parser = Parser { units: &units, at: 0, known: groups, groups: Vec::new() };
        pattern = parser.alternatives(0)?;
        if parser.at < units.len() {
            return Err(Unusable::Invalid);
        }
        groups = parser.groups;
    }
    Ok(Regex { pattern, groups: groups.len() })
}

struct Parser<'a> {
    units: &'a [u16],
    at: usize,
    /// The name of each capturing group in the whole pattern, empty where it has none.
    known: Vec<String>,
    groups: Vec<String>,
}

impl Parser<'_> {
    fn peek(&self) -> Option<char> {
        self.units.get(self.at).map(|unit| char::from_u32(u32::from(*unit)).unwrap_or('\u{fffd}'))
    }

    fn next(&mut self) -> Parsed<u16> {
        self.at += 1;
        self.units.get(self.at - 1).copied().ok_or(Unusable::Invalid)
    }

    fn eat(&mut self, text: &str) -> bool {
        let ahead = self.units.iter().skip(self.at).take(text.len()).copied();
        let found = ahead.eq(text.bytes().map(u16::from));
        self.at += if found { text.len() } else { 0 };
        found
    }

    /// Runs `read`, and steps back if it gives nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let value = read(self);
        self.at = if value.is_some() { self.at } else { start };
        value
    }

    fn number(&mut self, radix: u32, fewest: usize, most: usize) -> Option<usize> {
        self.attempt(|parser| {
            let (mut value, mut digits) = (0_usize, 0);
            while let Some(digit) =
                parser.peek().and_then(|it| it.to_digit(radix)).filter(|_| digits < most)
            {
                value = value.saturating_mul(radix as usize).saturating_add(digit as usize);
                digits += 1;
                parser.at += 1;
            }
            (digits >= fewest).then_some(value)
        })
    }

    fn alternatives(&mut self, depth: usize) -> Parsed<Alternatives> {
        Limit::Nesting.check(depth).map_err(|_| Unusable::Undecided)?;
        let mut alternatives = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while !matches!(self.peek(), None | Some('|' | ')')) {
                sequence.push(self.term(depth)?);
            }
            alternatives.push(sequence);
            if !self.eat("|") {
                return Ok(alternatives);
            }
        }
    }

    fn term(&mut self, depth: usize) -> Parsed<Node> {
        if self.quantifier().is_some() {
            return Err(Unusable::Invalid);
        }
        let first_capture = self.groups.len();
        let node = self.atom(depth)?;
        let Some((min, max)) = self.quantifier() else { return Ok(node) };
        let is_assertion = matches!(
            node,
            Node::Start | Node::End | Node::Boundary { .. } | Node::Look { behind: true, .. }
        );
        if is_assertion || min > max {
            return Err(Unusable::Invalid);
        }
        let captures = (first_capture, self.groups.len());
        Ok(Node::Repeat { node: Box::new(node), min, max, greedy: !self.eat("?"), captures })
    }

    fn quantifier(&mut self) -> Option<(usize, usize)> {
        self.attempt(|parser| match u8::try_from(parser.next().ok()?).ok()? {
            b'*' => Some((0, usize::MAX)),
            b'+' => Some((1, usize::MAX)),
            b'?' => Some((0, 1)),
            b'{' => {
                let min = parser.number(10, 1, usize::MAX)?;
                let is_range = parser.eat(",");
                let max = if is_range { parser.number(10, 1, usize::MAX) } else { Some(min) };
                parser.eat("}").then_some((min, max.unwrap_or(usize::MAX)))
            }
            _ => None,
        })
    }

    fn atom(&mut self, depth: usize) -> Parsed<Node> {
        let unit = self.next()?;
        Ok(match u8::try_from(unit) {
            Ok(b'^') => Node::Start,
            Ok(b'$') => Node::End,
            Ok(b'.') => Node::Class { ranges: LINE_ENDS.to_vec(), negated: true },
            Ok(b'(') => self.group(depth + 1)?,
            Ok(b'[') => self.class()?,
            Ok(b'\\') if self.eat("b") => Node::Boundary { negated: false },
            Ok(b'\\') if self.eat("B") => Node::Boundary { negated: true },
            Ok(b'\\') => match self.reference()? {
                Some(group) => Node::Reference(group),
                None => self.escape(false)?,
            },
            _ => Node::Unit(unit),
        })
    }

    fn group(&mut self, depth: usize) -> Parsed<Node> {
        let look = ["?=", "?!", "?<=", "?<!"].into_iter().find(|opening| self.eat(opening));
        let mut capture = None;
        if look.is_none() && !self.eat("?:") {
            let name = if self.eat("?") { self.group_name()? } else { String::new() };
            if !name.is_empty() && self.groups.contains(&name) {
                return Err(Unusable::Undecided);
            }
            capture = Some(self.groups.len());
            self.groups.push(name);
        }
        let inner = self.alternatives(depth)?;
        self.next()?;
        Ok(match look {
            Some(it) => Node::Look { inner, behind: it.contains('<'), negated: it.contains('!') },
            None => Node::Group { inner, capture },
        })
    }

    fn group_name(&mut self) -> Parsed<String> {
        let is_named = self.eat("<");
        let mut name = String::new();
        while let Some(it) =
            self.peek().filter(|it| it.is_ascii_alphanumeric() || "_$-".contains(*it))
        {
            name.push(it);
            self.at += 1;
        }
        let is_identifier =
            name.starts_with(|it: char| !it.is_ascii_digit()) && !name.contains('-');
        match self.peek() {
            Some('>') if is_named && is_identifier => self.next().map(|_| name),
            // Only newer runtimes know `(?i:…)`, and names beyond ASCII need Unicode's tables.
            Some(':') if !is_named && name.chars().all(|it| "ims-".contains(it)) => {
                Err(Unusable::Undecided)
            }
            Some('\\' | '\u{80}'..) if is_named => Err(Unusable::Undecided),
            _ => Err(Unusable::Invalid),
        }
    }

    fn has_names(&self) -> bool {
        self.known.iter().any(|name| !name.is_empty())
    }

    fn reference(&mut self) -> Parsed<Option<usize>> {
        if self.has_names() && self.eat("k") {
            let name = self.group_name()?;
            return self.known.iter().position(|it| *it == name).map(Some).ok_or(Unusable::Invalid);
        }
        Ok(self.attempt(|parser| {
            parser.peek().filter(|digit| *digit != '0')?;
            let group = parser.number(10, 1, usize::MAX)? - 1;
            (group < parser.known.len()).then_some(group)
        }))
    }

    fn escape(&mut self, in_class: bool) -> Parsed<Node> {
        let most_digits = if matches!(self.peek(), Some('0'..='3')) { 3 } else { 2 };
        if let Some(octal) = self.number(8, 1, most_digits) {
            return Ok(Node::Unit(octal as u16));
        }
        let unit = self.next()?;
        let class = |ranges: Ranges| Node::Class { ranges: ranges.to_vec(), negated: unit < 0x60 };
        Ok(Node::Unit(match u8::try_from(unit) {
            Ok(b'd' | b'D') => return Ok(class(DIGITS)),
            Ok(b'w' | b'W') => return Ok(class(WORD)),
            Ok(b's' | b'S') => return Ok(class(SPACES)),
            Ok(b'k') if self.has_names() => return Err(Unusable::Invalid),
            Ok(b'b') => 0x08,
            Ok(b't') => 0x09,
            Ok(b'n') => 0x0a,
            Ok(b'v') => 0x0b,
            Ok(b'f') => 0x0c,
            Ok(b'r') => 0x0d,
            Ok(b'x') => self.number(16, 2, 2).map_or(unit, |code| code as u16),
            Ok(b'u') => self.number(16, 4, 4).map_or(unit, |code| code as u16),
            Ok(b'c') => match self.peek() {
                Some('a'..='z' | 'A'..='Z') => self.next()? % 32,
                Some('0'..='9' | '_') if in_class => self.next()? % 32,
                _ => {
                    self.at -= 1;
                    u16::from(b'\\')
                }
            },
            _ => unit,
        }))
    }

    fn class(&mut self) -> Parsed<Node> {
        let negated = self.eat("^");
        let mut ranges = Vec::new();
        while !self.eat("]") {
            let first = self.class_atom()?;
            let dash = self.attempt(|it| (it.eat("-") && it.peek() != Some(']')).then_some(()));
            match (first, dash.map(|()| self.class_atom()).transpose()?) {
                (Node::Unit(low), Some(Node::Unit(high))) if low > high => {
                    return Err(Unusable::Invalid);
                }
                (Node::Unit(low), Some(Node::Unit(high))) => ranges.push((low, high)),
                (first, last) => {
                    add_to_class(first, &mut ranges);
                    for node in last.into_iter().flat_map(|it| [it, Node::Unit(u16::from(b'-'))]) {
                        add_to_class(node, &mut ranges);
                    }
                }
            }
        }
        Ok(Node::Class { ranges, negated })
    }

    fn class_atom(&mut self) -> Parsed<Node> {
        if self.eat("\\") { self.escape(true) } else { self.next().map(Node::Unit) }
    }
}

fn add_to_class(node: Node, class: &mut Vec<(u16, u16)>) {
    match node {
        Node::Unit(unit) => class.push((unit, unit)),
        Node::Class { ranges, negated: false } => class.extend(ranges),
        Node::Class { ranges, negated: true } => {
            let mut next = 0;
            for (low, high) in ranges {
                class.push((next, low - 1));
                next = high + 1;
            }
            class.push((next, u16::MAX));
        }
        _ => {}
    }
}
