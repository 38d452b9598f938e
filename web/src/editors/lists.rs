//! Lists of names as the text of a field, and back.
//!
//! An invisible character is spelled `⟨U+200B⟩`, and so is one that would cut an item in two.

use rulescope_core::words::visible;

/// One item on each line, kept as it is: a stray space is a mistake that we want to find.
pub fn to_lines(items: &[String]) -> String {
    let mut text = String::new();
    for item in items.iter().filter(|item| !item.trim().is_empty()) {
        if !text.is_empty() {
            text.push('\n');
        }
        match item.strip_prefix('"') {
            Some(rest) => text.extend(["⟨U+0022⟩", &visible(rest)]),
            None => text.push_str(&visible(item)),
        }
    }
    text
}

/// Lines copied from a JSON list lose their quotes and commas.
pub fn from_lines(text: &str) -> Vec<String> {
    let quoted = |line: &str| {
        let literal = line.trim().trim_end_matches(',');
        let value =
            literal.starts_with('"').then(|| rulescope_core::json::parse(literal).ok())??;
        value.as_str().map(str::to_owned)
    };
    let lines = text.split('\n').filter(|line| !line.trim().is_empty());
    lines.map(|line| quoted(line).unwrap_or_else(|| from_field(line))).collect()
}

pub fn to_commas(items: &mut dyn Iterator<Item = &str>) -> String {
    let mut text = String::new();
    for item in items {
        text.push_str(if text.is_empty() { "" } else { ", " });
        let item = visible(item);
        let is_fragile = item.contains(SEPARATORS) || item.trim().len() < item.len();
        if is_fragile {
            item.chars().for_each(|it| match it {
                ' ' | ',' | '，' | '、' => text.push_str(&format!("⟨U+{:04X}⟩", u32::from(it))),
                _ => text.push(it),
            });
        } else {
            text.push_str(&item);
        }
    }
    text
}

const SEPARATORS: [char; 4] = [',', '，', '、', '\n'];

pub fn from_commas(text: &str) -> Vec<String> {
    text.split(SEPARATORS).map(str::trim).filter(|item| !item.is_empty()).map(from_field).collect()
}

/// Undoes the spelling out of characters.
pub fn from_field(text: &str) -> String {
    let mut parts = text.split("⟨U+");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let spelled = part.split_once('⟩').and_then(|(digits, rest)| {
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
        });
        match spelled {
            Some((character, rest)) => {
                plain.push(character);
                plain.push_str(rest);
            }
            None => plain.extend(["⟨U+", part]),
        }
    }
    plain
}

/// An empty field stands for an absent value.
pub fn optional(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| from_field(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_items_survive_a_field() {
        let items = ["Bash(a\nb)", " mcp__a ", "\"quoted\"", "a,b", "a\u{202e}b", "天、気"]
            .map(String::from);
        assert_eq!(from_lines(&to_lines(&items)), items);
        assert_eq!(from_commas(&to_commas(&mut items.iter().map(String::as_str))), items);
    }

    #[test]
    fn lines_copied_from_json_are_rules() {
        assert_eq!(
            from_lines("  \"mcp__a\",\n\n  \"Bash(echo \\\"x\\\")\""),
            ["mcp__a", "Bash(echo \"x\")"]
        );
    }
}
