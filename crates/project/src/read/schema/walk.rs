//! Holds a value against its type. Code is taken on trust, since its value is not known.

use super::mismatch::{Mismatch, Problem};
use super::types::{Type, yaml_scalar};
use crate::syntax::{Member, Node, Value};

pub fn fits(node: &Node<'_>, expected: &'static Type) -> bool {
    mismatches(node, expected, "").is_empty()
}

/// `path` leads to `node`. It is printed, so it is made of our own keys only.
pub fn mismatches<'n>(
    node: &'n Node<'n>,
    expected: &'static Type,
    path: &str,
) -> Vec<Mismatch<'n>> {
    let mut walk = Walk { path: path.to_owned(), parent: None, found: Vec::new() };
    walk.value(node, expected);
    walk.found
}

struct Walk<'n> {
    path: String,
    parent: Option<&'n Node<'n>>,
    found: Vec<Mismatch<'n>>,
}

impl<'n> Walk<'n> {
    fn value(&mut self, node: &'n Node<'n>, expected: &'static Type) {
        if !expected.has_shape_of(node) {
            return self.report(node, Problem::Wrong(expected.options()));
        }
        match (expected, yaml_scalar(node).as_ref().unwrap_or(&node.value)) {
            (_, Value::Opaque) | (Type::List(Type::Any) | Type::Map(Type::Any), _) => {}
            (Type::NumberThat(is_valid), Value::Number(number)) if !is_valid(*number) => {
                self.report(node, Problem::Refused);
            }
            (Type::TextThat(is_valid), Value::Text(text)) if !is_valid(text) => {
                self.report(node, Problem::Refused);
            }
            (Type::Words(words), Value::Text(text)) if !words.contains(&&**text) => {
                self.report(node, Problem::Wrong(vec![expected]));
            }
            (Type::List(inner), _) => {
                for item in node.items() {
                    self.inside(node, "[]", |walk| walk.value(item, inner));
                }
            }
            (Type::Map(inner), _) => {
                for member in node.members() {
                    self.inside(node, "*", |walk| walk.value(&member.node, inner));
                }
            }
            (Type::Object(fields), _) => {
                for field in *fields {
                    if let Some(value) = node.get(field.key) {
                        self.inside(node, field.key, |walk| walk.value(value, field.holds));
                    } else if field.is_required && !node.has(Member::COMPUTED) {
                        self.report(node, Problem::Missing(field.key, vec![expected]));
                    }
                }
            }
            (Type::Checked(_, is_valid), _) if !is_valid(node) => {
                self.report(node, Problem::Refused)
            }
            (Type::Checked(object, _), _) => self.value(node, object),
            (Type::Either(options), _) => self.either(node, options),
            (Type::Loose(inner), _) if inner.has_shape_of(node) => self.value(node, inner),
            _ => {}
        }
    }

    fn either(&mut self, node: &'n Node<'n>, options: &[&'static Type]) {
        let shaped = || options.iter().copied().filter(|it| it.has_shape_of(node));
        let is_meant = |option: &&Type| {
            option.tag().is_none_or(|tag| {
                node.get(tag.key).map_or(!tag.is_required, |it| fits(it, tag.holds))
            })
        };
        let tags = || shaped().filter_map(Type::tag);
        let key = tags().next().map_or("", |tag| tag.key);
        match (shaped().find(is_meant), node.get(key)) {
            (_, Some(tag)) if tag.is_opaque() => {}
            (_, None) if node.has(Member::COMPUTED) => {}
            (Some(option), _) => self.value(node, option),
            (None, None) => self.report(node, Problem::Missing(key, shaped().collect())),
            (None, Some(tag)) => {
                let problem = Problem::Wrong(tags().map(|it| it.holds).collect());
                self.inside(node, key, |walk| walk.report(tag, problem));
            }
        }
    }

    fn inside(&mut self, parent: &'n Node<'n>, step: &str, visit: impl FnOnce(&mut Self)) {
        let (length, outer) = (self.path.len(), self.parent.replace(parent));
        self.path.extend([if length == 0 || parent.is_list() { "" } else { "." }, step]);
        visit(self);
        self.path.truncate(length);
        self.parent = outer;
    }

    fn report(&mut self, node: &'n Node<'n>, problem: Problem) {
        self.found.push(Mismatch { path: self.path.clone(), parent: self.parent, node, problem });
    }
}
