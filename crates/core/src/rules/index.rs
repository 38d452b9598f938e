//! Finds the few rules that could match a key, without trying them all.

use super::{Form, Rule, whole_server};
use crate::naming::{Key, split};
use rustc_hash::FxHashMap;

const GRAM: usize = 4;

/// Rule ids by kind. Each bucket is ascending.
#[derive(Debug, Default)]
pub struct Index<'s> {
    exact: Buckets<'s>,
    /// By the server part of `mcp__server` and `mcp__server__*`.
    server: Buckets<'s>,
    /// By the text before the only star, which ends the rule.
    prefix: Buckets<'s>,
    prefix_lengths: Vec<usize>,
    /// Every other glob, under the rarest four bytes that a match must contain.
    by_gram: FxHashMap<u32, Vec<usize>>,
    /// Globs with no literal of four bytes.
    short: Vec<usize>,
}

type Buckets<'s> = FxHashMap<&'s [u8], Vec<usize>>;

fn grams(text: &str) -> impl Iterator<Item = u32> {
    text.as_bytes()
        .windows(GRAM)
        .filter_map(|bytes| Some(u32::from_le_bytes(bytes.try_into().ok()?)))
}

impl<'s> Index<'s> {
    pub fn new(rules: &[Rule<'s>]) -> Self {
        let mut index = Self::default();
        let mut globs = Vec::new();
        for (id, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.is_judged()) {
            let name = rule.name;
            let server = whole_server(name).filter(|server| !server.contains('*'));
            let (buckets, text) = match (rule.form, server, name.split_once('*')) {
                (Form::Whole, Some(server), _) => (&mut index.server, server),
                (Form::Whole, _, Some((head, ""))) => (&mut index.prefix, head),
                (Form::Whole, _, Some(_)) => {
                    globs.push((id, name));
                    continue;
                }
                _ => (&mut index.exact, name),
            };
            buckets.entry(text.as_bytes()).or_default().push(id);
        }
        let mut is_used =
            vec![false; index.prefix.keys().map(|it| it.len() + 1).max().unwrap_or(0)];
        for head in index.prefix.keys() {
            if is_used.get_mut(head.len()).is_some_and(|used| !std::mem::replace(used, true)) {
                index.prefix_lengths.push(head.len());
            }
        }
        index.add_globs(&globs);
        index
    }

    fn add_globs(&mut self, globs: &[(usize, &str)]) {
        let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
        for gram in globs.iter().flat_map(|(_, name)| name.split('*').flat_map(grams)) {
            *counts.entry(gram).or_default() += 1;
        }
        for (id, name) in globs {
            // Every key starts with `mcp__`, so that tells keys apart least of all.
            let literals = name.trim_start_matches("mcp_").split('*');
            match literals.flat_map(grams).min_by_key(|gram| counts.get(gram)) {
                Some(gram) => self.by_gram.entry(gram).or_default().push(*id),
                None => self.short.push(*id),
            }
        }
    }

    /// Visits buckets that between them hold every rule which matches `key`, and some others.
    pub fn candidates(&self, key: &Key, visit: &mut dyn FnMut(&[usize])) {
        let mut look_up = |buckets: &Buckets<'s>, text: &[u8]| {
            if let Some(bucket) = buckets.get(text) {
                visit(bucket);
            }
        };
        look_up(&self.exact, key.as_bytes());
        let server_part = split(key).map(|(server, _)| server);
        look_up(&self.server, server_part.unwrap_or_default().as_bytes());
        if server_part != Some(key.segment()) {
            // A server with `__` in its name is also reached by its own spelling.
            look_up(&self.exact, key.own().as_bytes());
            look_up(&self.server, key.segment().as_bytes());
        }
        for head in self.prefix_lengths.iter().filter_map(|length| key.as_bytes().get(..*length)) {
            look_up(&self.prefix, head);
        }
        if !self.by_gram.is_empty() {
            grams(key).filter_map(|gram| self.by_gram.get(&gram)).for_each(|bucket| visit(bucket));
        }
        visit(&self.short);
    }
}
