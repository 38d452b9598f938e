//! What a comparison knows of a value that is code.

use super::unjudged::digest;
use crate::span::Span;
use crate::syntax::source::Source;
use crate::syntax::{Member, Node, Value};
use rustc_hash::FxHashSet;

pub struct Code<'t> {
    pub source: Source<'t>,
    /// Stands for the file without its prompts and its options.
    pub rest: u64,
}

impl<'t> Code<'t> {
    pub fn new(source: Source<'t>, options: &[Node<'_>]) -> Self {
        let mut ends = vec![0; source.positions().len()];
        for range in options.iter().filter(|it| it.is_object()).map(|it| source.range(it.span)) {
            ends.get_mut(range.start).into_iter().for_each(|end| *end = range.end);
        }
        let is_text = |at| matches!(source.at(source.after(at)), "," | ")" | "}");
        let is_prompt =
            |at: usize| matches!(source.before(at), ":" | "=") && source.before(at - 1) == "prompt";
        let mut skipped_to = 0;
        let rest = source.positions().filter(|at| {
            skipped_to = ends.get(*at).map_or(skipped_to, |end| skipped_to.max(*end));
            *at >= skipped_to
                && !(is_prompt(*at) && is_text(*at) && source.at(*at).ends_with(['"', '\'', '`']))
        });
        let rest = digest(rest.map(|at| source.plain(at)));
        Self { source, rest }
    }

    /// The code without its layout. If it uses a name that the file defines, any of the file counts.
    pub fn described(&self, span: Span) -> String {
        let (source, range) = (&self.source, self.source.range(span));
        let own = digest(range.clone().map(|at| source.plain(at)));
        let mut seen = FxHashSet::default();
        let mut firsts = range
            .clone()
            .filter(|at| seen.insert((source.before(*at), source.at(*at), source.at(at + 1))));
        let is_closed = firsts.all(|at| source.is_foreign(at, &range));
        format!("{own} {}", if is_closed { 0 } else { self.rest })
    }

    /// The value with a description in the place of each piece of code.
    pub fn spelt_out(&self, node: &Node<'t>) -> Node<'t> {
        let member = |(number, it): (usize, &Member<'t>)| Member {
            // Of two equal keys only the last would count.
            key: if it.key == Member::COMPUTED {
                format!("...{number}").into()
            } else {
                it.key.clone()
            },
            key_span: it.key_span,
            node: self.spelt_out(&it.node),
        };
        let value = match &node.value {
            Value::Opaque => Value::Text(self.described(node.span).into()),
            Value::List(items) => Value::List(items.iter().map(|it| self.spelt_out(it)).collect()),
            Value::Object(members) => {
                Value::Object(members.iter().enumerate().map(member).collect())
            }
            other => other.clone(),
        };
        Node { span: node.span, value }
    }
}

pub fn has_code(node: &Node<'_>) -> bool {
    node.is_opaque() || node.children().any(has_code)
}
