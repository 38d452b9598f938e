//! One tree for JSON, JavaScript literals and YAML.

use crate::span::Span;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::borrow::Cow;

#[derive(Clone, Debug, Default)]
pub struct Node<'t> {
    pub span: Span,
    pub value: Value<'t>,
}

#[derive(Clone, Debug, Default)]
pub enum Value<'t> {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'t, str>),
    List(Vec<Node<'t>>),
    Object(Vec<Member<'t>>),
    /// Code, or text that could not be read.
    Opaque,
}

#[derive(Clone, Debug)]
pub struct Member<'t> {
    /// [`Member::COMPUTED`] for a spread or a computed key.
    pub key: Cow<'t, str>,
    pub key_span: Span,
    pub node: Node<'t>,
}

/// A value and where it is written.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> At<T> {
    pub fn at<U>(&self, value: U) -> At<U> {
        At { value, span: self.span }
    }
}

impl Member<'_> {
    pub const COMPUTED: &'static str = "...";
}

impl<'t> Node<'t> {
    /// Of two equal keys the last wins.
    pub fn member(&self, key: &str) -> Option<&Member<'t>> {
        self.written_members().iter().rfind(|member| member.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.member(key).map(|member| &member.node)
    }

    pub fn has(&self, key: &str) -> bool {
        self.member(key).is_some()
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.has(key))
    }

    pub fn written_members(&self) -> &[Member<'t>] {
        if let Value::Object(members) = &self.value { members } else { &[] }
    }

    /// The members that count.
    pub fn members(&self) -> Vec<&Member<'t>> {
        let written = self.written_members();
        let mut seen = FxHashSet::with_capacity_and_hasher(written.len(), FxBuildHasher);
        let latest = written.iter().rev().filter(|it| seen.insert(&*it.key));
        let mut members: Vec<_> = latest.collect();
        members.reverse();
        members
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_many(&self) -> &[Self] {
        if self.is_list() { self.items() } else { std::slice::from_ref(self) }
    }

    pub fn one_or_many_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::one_or_many)
    }

    pub fn members_of(&self, key: &str) -> Vec<&Member<'t>> {
        self.get(key).map(Self::members).unwrap_or_default()
    }

    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    pub fn flag_of(&self, key: &str) -> Option<bool> {
        if let Value::Bool(flag) = self.get(key)?.value { Some(flag) } else { None }
    }

    pub fn string(&self) -> Option<At<String>> {
        self.text().map(|text| self.at(text.to_owned()))
    }

    /// The strings in the list under `key`. Other items are skipped.
    pub fn strings_of(&self, key: &str) -> impl Iterator<Item = At<String>> {
        self.items_of(key).iter().filter_map(Self::string)
    }

    pub fn at<T>(&self, value: T) -> At<T> {
        At { value, span: self.span }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self.value, Value::Opaque)
    }

    /// Whether it is code, or has code as an item or a value.
    pub fn is_partly_opaque(&self) -> bool {
        self.is_opaque() || self.children().any(Self::is_opaque)
    }

    /// Whether it is `[]` or `{}`.
    pub fn is_empty(&self) -> bool {
        (self.is_list() || self.is_object()) && self.children().next().is_none()
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.written_members().iter().map(|member| &member.node))
    }

    /// The innermost list or object that has an item, a key or a value at `span`.
    pub fn holder(&self, span: Span) -> Option<&Self> {
        let inner = self.children().find(|it| it.span.holds(span) && it.span != span);
        match inner.and_then(|inner| inner.holder(span)) {
            None if self.is_list() || self.is_object() => Some(self),
            found => found,
        }
    }
}
