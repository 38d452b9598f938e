//! Walks the syntax tree of a line, and of each substitution in it.

use super::simple::Statement;
use super::skeleton::Skeleton;
use super::word::{Place, Reader, Value};
use super::{Line, Obstacle, suspects, variables};
use crate::text::is_among;
use rable::{ListOperator, Node, NodeKind};
use std::ops::Range;

/// The page has 1 MB of stack. The syntax tree gains a level with each operator, and the parser
/// makes several calls for each bracket or keyword. A substitution shares the limit with its parents.
const MAX_LOAD: usize = 256;
const OPENER_LOAD: usize = 6;
/// How many bytes of an overlong line are searched for commands.
const MAX_READ: usize = 16_384;
const KEYWORDS: &str = "! { } if then elif else fi while until do done";

/// `home` is the value of `$HOME`.
pub fn parse<'s>(source: &'s str, home: &'s str) -> Line<'s> {
    let line = Line { source, ..Line::default() };
    let mut reader = Reader { line, home, variables: Vec::new(), substitutions: Vec::new() };
    if suspects::is_too_long(source) {
        let skeleton = Skeleton::of(0..source.floor_char_boundary(MAX_READ), &mut reader.line);
        Walk { reader: &mut reader, skeleton: &skeleton, load: MAX_LOAD }.roughly();
        reader.line.obstacles = vec![(0, Obstacle::TooLong)];
        return reader.line;
    }
    reader.line.obstacles.extend(suspects::find(source));
    reader.line.is_elaborate =
        source.trim_end().ends_with(';') && !source.trim_end().ends_with(r"\;");
    script(&mut reader, 0..source.len(), 0);
    reader.line.sets_variables = !reader.variables.is_empty();
    reader.line
}

fn script(reader: &mut Reader<'_>, span: Range<usize>, outer_load: usize) {
    if outer_load > MAX_LOAD {
        return reader.meet(span.start, Obstacle::Unparsed);
    }
    let skeleton = Skeleton::of(span, &mut reader.line);
    let operators = skeleton.text.bytes().filter(|it| b";&|\n".contains(it)).count();
    let load = outer_load + operators + OPENER_LOAD * skeleton.openers;
    let is_nested = outer_load > 0;
    let mut walk = Walk { reader, skeleton: &skeleton, load: outer_load };
    match (load <= MAX_LOAD).then(|| rable::parse(&skeleton.text, false)) {
        Some(Ok(nodes)) => {
            walk.load = load;
            if is_nested && skeleton.text.contains(';') && skeleton.openers == 0 {
                walk.reader.meet(skeleton.start, Obstacle::Substitution);
            }
            nodes.iter().for_each(|node| walk.node(node, is_nested));
        }
        _ => walk.roughly(),
    }
    for body in &skeleton.live_bodies {
        walk.reader.word(body.clone(), Place::Body);
    }
    walk.substitutions();
}

struct Walk<'a, 's> {
    reader: &'a mut Reader<'s>,
    skeleton: &'a Skeleton,
    load: usize,
}

impl Walk<'_, '_> {
    fn node(&mut self, node: &Node, is_nested: bool) {
        let at = self.skeleton.start + node.span.start;
        let (obstacle, children, redirects): (_, [Option<&Node>; 3], &[Node]) = match &node.kind {
            NodeKind::Command { .. } => {
                self.simple(at);
                return;
            }
            NodeKind::Empty => return self.reader.meet(at, Obstacle::Unparsed),
            NodeKind::List { items } => {
                for item in items {
                    self.node(&item.command, is_nested);
                    if item.operator == Some(ListOperator::Background) {
                        let last = self.reader.line.commands.last();
                        self.reader.line.background = Some(last.map_or(at, |it| it.span.start));
                    }
                }
                return;
            }
            NodeKind::Pipeline { commands, .. } => {
                for (index, command) in commands.iter().enumerate() {
                    let start = self.skeleton.start + command.span.start;
                    let pipe =
                        self.skeleton.text.get(..command.span.start).and_then(|it| it.rfind('|'));
                    match pipe.filter(|_| index > 0) {
                        Some(_) if is_nested => self.reader.meet(start, Obstacle::NestedPipe),
                        Some(pipe) => self.pipe(self.skeleton.start + pipe),
                        None => {}
                    }
                    let settings = self.reader.line.settings;
                    self.node(command, is_nested);
                    if settings < self.reader.line.settings
                        && matches!(command.kind, NodeKind::Command { .. })
                    {
                        self.reader.meet(start, Obstacle::NestedPipe);
                    }
                }
                return;
            }
            NodeKind::Negation { pipeline } => return self.node(pipeline, is_nested),
            NodeKind::If { condition, then_body, else_body, redirects } => {
                (None, [Some(condition), Some(then_body), else_body.as_deref()], redirects)
            }
            NodeKind::While { condition, body, redirects }
            | NodeKind::Until { condition, body, redirects } => {
                (None, [Some(condition), Some(body), None], redirects)
            }
            NodeKind::For { var, body, redirects, .. } => {
                self.header(at, Place::Loop);
                self.reader.variables.push((var.clone(), Value::Unknown));
                let is_sound = !variables::is_steering(var) && !var.starts_with('%');
                ((!is_sound).then_some(Obstacle::Construct), [Some(body), None, None], redirects)
            }
            NodeKind::Subshell { body, redirects } => {
                // Claude Code may misread one inside a substitution.
                self.reader.line.is_unrecorded |= self.skeleton.start > 0;
                self.reader.line.may_hide_removal |= self.skeleton.start > 0;
                (Some(Obstacle::Subshell), [Some(body), None, None], redirects)
            }
            NodeKind::BraceGroup { body, .. }
            | NodeKind::Function { body, .. }
            | NodeKind::Select { body, .. } => {
                (Some(Obstacle::Construct), [Some(body), None, None], &[])
            }
            NodeKind::Case { patterns, .. } => {
                self.header(at, Place::Argument);
                patterns
                    .iter()
                    .filter_map(|it| it.body.as_ref())
                    .for_each(|it| self.node(it, true));
                (Some(Obstacle::Construct), [None; 3], &[])
            }
            _ => (Some(Obstacle::Unparsed), [None; 3], &[]),
        };
        self.reader.line.is_elaborate = true;
        let is_redirected = !redirects.is_empty() && obstacle.is_none();
        let obstacle = obstacle.or(is_redirected.then_some(Obstacle::Redirection));
        self.reader.line.obstacles.extend(obstacle.map(|it| (at, it)));
        children.into_iter().flatten().for_each(|child| self.node(child, true));
    }

    fn pipe(&mut self, at: usize) {
        let before = self.reader.line.slice(0..at).trim_end_matches([' ', '\t']);
        let after = self.reader.line.slice(at + 1..self.skeleton.end()).trim_start_matches(' ');
        if before.ends_with("\\\n") || after.starts_with("\\\n") {
            self.reader.meet(at, Obstacle::ContinuedPipe);
        }
        self.reader.line.pipes.push(at);
    }

    /// Returns its end.
    fn simple(&mut self, at: usize) -> usize {
        let Statement { command, end } = Statement::read(at, self.skeleton, self.reader);
        self.substitutions();
        self.reader.line.commands.extend(command);
        end
    }

    /// The words after `for` or `case`.
    fn header(&mut self, at: usize, place: Place) {
        let mut word = self.skeleton.word(at);
        while !word.is_empty() {
            self.reader.word(word.clone(), place);
            word = self.skeleton.word(word.end);
        }
        self.substitutions();
    }

    fn substitutions(&mut self) {
        for span in std::mem::take(&mut self.reader.substitutions) {
            script(self.reader, span, self.load + 2 * OPENER_LOAD);
        }
    }

    /// Deny rules still hold for what can be made out of a line that does not parse.
    fn roughly(&mut self) {
        self.reader.meet(self.skeleton.start, Obstacle::Unparsed);
        let mut at = self.skeleton.start;
        while at < self.skeleton.end() {
            let word = self.skeleton.word(at);
            at = match self.reader.line.slice(word.clone()) {
                "" => word.end + 1,
                text if is_among(KEYWORDS, text) => word.end,
                _ => self.simple(word.start).max(word.end),
            };
        }
    }
}
