//! Finds the few rules that could match a name, without trying them all.

use super::sketch::Sketch;
use super::{Form, Rule, whole_server};
use crate::buckets::Buckets;
use crate::naming::{PREFIX, split};
use crate::scan::{cut, has_star};

const GRAM: usize = 4;

/// Rule ids by kind.
#[derive(Debug, Default)]
pub struct Index<'s> {
    exact: Buckets<'s>,
    /// By the server part of `mcp__server` and `mcp__server__*`.
    server: Buckets<'s>,
    /// By the text before the only star, which ends the rule.
    prefix: Sketched<'s>,
    /// Ascending.
    prefix_lengths: Vec<usize>,
    /// Every other glob, under the rarest four bytes that a match must contain.
    by_gram: Sketched<'s>,
    /// Globs with no literal of four bytes.
    short: Vec<usize>,
    /// The ids of rules that repeat an earlier one's exact name, ascending.
    pub repeats: Vec<usize>,
}

/// Buckets with a sketch of their keys, which spares most look-ups.
#[derive(Debug, Default)]
struct Sketched<'s> {
    buckets: Buckets<'s>,
    sketch: Option<Sketch>,
}

impl<'s> Sketched<'s> {
    fn add(&mut self, text: &'s [u8], id: usize) {
        self.buckets.add(text, id);
        self.sketch.get_or_insert_with(Sketch::new).add(text);
    }
}

fn grams(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().windows(GRAM)
}

impl<'s> Index<'s> {
    pub fn new(rules: &[Rule<'s>]) -> Self {
        let mut index = Self::default();
        let ending_in_stars = rules.iter().filter(|rule| rule.name.ends_with('*')).count();
        index.exact.reserve(rules.len() - ending_in_stars);
        index.prefix.buckets.reserve(ending_in_stars);
        let mut globs = Vec::new();
        for (id, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.is_judged()) {
            let name = rule.name;
            let server = whole_server(name).filter(|server| !has_star(server));
            match (rule.form, server, cut(name, b'*')) {
                (Form::Whole, Some(server), _) => _ = index.server.add(server.as_bytes(), id),
                (Form::Whole, _, Some((head, ""))) => index.add_prefix(head.as_bytes(), id),
                (Form::Whole, _, Some(_)) => globs.push((id, name)),
                _ => {
                    if !index.exact.add(name.as_bytes(), id) {
                        index.repeats.push(id);
                    }
                }
            }
        }
        if !globs.is_empty() {
            index.add_globs(&globs);
        }
        index
    }

    fn add_prefix(&mut self, head: &'s [u8], id: usize) {
        self.prefix.add(head, id);
        if let Err(at) = self.prefix_lengths.binary_search(&head.len()) {
            self.prefix_lengths.insert(at, head.len());
        }
    }

    fn add_globs(&mut self, globs: &[(usize, &'s str)]) {
        // Every key starts with `mcp__`, so that tells keys apart least of all.
        let grams_of = |name: &'s str| name.trim_start_matches("mcp_").split('*').flat_map(grams);
        let mut all = Sketch::new();
        globs.iter().flat_map(|(_, name)| grams_of(name)).for_each(|gram| all.add(gram));
        for (id, name) in globs {
            match grams_of(name).min_by_key(|gram| all.count(gram)) {
                Some(gram) => self.by_gram.add(gram, *id),
                None => self.short.push(*id),
            }
        }
    }

    /// Visits ascending buckets that between them hold every rule which matches `key`, and some
    /// others. `own` is the key's `mcp__<segment>`.
    pub fn candidates(&self, key: &str, own: &str, visit: &mut dyn FnMut(&[usize])) {
        let mut look_up = |buckets: &Buckets<'s>, text: &[u8]| {
            if let bucket @ [_, ..] = buckets.get(text) {
                visit(bucket);
            }
        };
        look_up(&self.exact, key.as_bytes());
        let server_part = split(key).map(|(server, _)| server);
        look_up(&self.server, server_part.unwrap_or_default().as_bytes());
        if let Some(segment) = own.get(PREFIX.len()..).filter(|it| Some(*it) != server_part) {
            // A server with `__` in its name is also reached by its own spelling.
            look_up(&self.exact, own.as_bytes());
            look_up(&self.server, segment.as_bytes());
        }
        if let Some(sketch) = &self.prefix.sketch {
            for length in &self.prefix_lengths {
                let Some(head) = key.as_bytes().get(..*length) else { break };
                if sketch.count(head) > 0 {
                    look_up(&self.prefix.buckets, head);
                }
            }
        }
        if let Some(sketch) = &self.by_gram.sketch {
            for gram in grams(key).filter(|gram| sketch.count(gram) > 0) {
                look_up(&self.by_gram.buckets, gram);
            }
        }
        if !self.short.is_empty() {
            visit(&self.short);
        }
    }
}
