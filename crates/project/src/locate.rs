//! From a place in the scenario to its entry, and to its line in a file.

use crate::derive::Slot;
use crate::document::Document;
use crate::entries::{DocumentId, Entry, EntryId};
use crate::project::Project;
use crate::span::Span;
use line_index::{TextSize, WideEncoding};
use rulescope_core::Scenario;
use rulescope_core::scenario::{Place, ServerId, SubagentId};
use serde::{Deserialize, Serialize};

/// Lines and columns count from 1, and columns in characters. The end is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub document: DocumentId,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub span: Span,
}

impl Project {
    /// The identity of the server, hook, alias or text at this place.
    pub fn id(&self, place: &Place) -> Option<EntryId> {
        self.entry_at(place).map(|(_, id, _)| id)
    }

    pub fn subagent_id(&self, id: SubagentId) -> Option<EntryId> {
        let slot = self.derived().sources.subagents.get(id.0)?;
        Some(self.documents.get(slot.document)?.content.subagents.get(slot.position)?.id)
    }

    /// Whether one of Claude Code's files has the server, and so settles its source.
    pub fn is_configured(&self, server: ServerId) -> bool {
        let entry = self.entry_at(&Place::Server(server));
        entry.is_some_and(|(document, _, span)| document.is_configuration() && span.is_some())
    }

    /// `None` for what no file has.
    pub fn locate(&self, place: &Place) -> Option<Location> {
        let (document, span) = self.span_at(place).filter(|(document, _)| !document.is_new())?;
        self.location(document, span)
    }

    pub(crate) fn location(&self, document: &Document, span: Span) -> Option<Location> {
        let lines = self.lines(document)?;
        let position = |offset: usize| {
            let position = lines.try_line_col(TextSize::try_from(offset).ok()?)?;
            let position = lines.to_wide(WideEncoding::Utf32, position)?;
            Some((position.line as usize + 1, position.col as usize + 1))
        };
        let ((line, column), (end_line, end_column)) = (position(span.start)?, position(span.end)?);
        Some(Location { document: document.id, line, column, end_line, end_column, span })
    }

    pub(crate) fn span_at(&self, place: &Place) -> Option<(&Document, Span)> {
        let ignored = &self.derived().sources.ignored_files;
        match *place {
            Place::Fault { source, index } => {
                let document = self.document(DocumentId(source))?;
                Some((document, document.about.faults.get(index)?.span))
            }
            Place::IgnoredFile(index) if index < ignored.len() => {
                let document = self.documents.get(*ignored.get(index)?)?;
                Some((document, document.about.faults.iter().find(|it| it.cause.is_some())?.span))
            }
            Place::IgnoredFile(index) => {
                self.single_value(&Place::IgnoredFile(index - ignored.len()))
            }
            Place::Expectation(_) | Place::Version => self.single_value(place),
            Place::Accepted(index) => {
                self.listed_value(index, Place::Accepted, |it| it.accepted.len())
            }
            Place::Call(index) => self.listed_value(index, Place::Call, |it| it.calls.len()),
            _ => self.entry_at(place).and_then(|(document, _, span)| Some((document, span?))),
        }
    }

    fn single_value(&self, place: &Place) -> Option<(&Document, Span)> {
        self.in_use().rev().find_map(|document| Some((document, document.span_of(place)?)))
    }

    /// An item of a list that the documents fill one after the other.
    fn listed_value(
        &self,
        mut index: usize,
        place: fn(usize) -> Place,
        length: fn(&Scenario) -> usize,
    ) -> Option<(&Document, Span)> {
        for document in self.in_use() {
            match index.checked_sub(length(&document.content.rest)) {
                Some(rest) => index = rest,
                None => return Some((document, document.span_of(&place(index))?)),
            }
        }
        None
    }

    fn entry_at(&self, place: &Place) -> Option<(&Document, EntryId, Option<Span>)> {
        fn found<T>(entries: &[Entry<T>], slot: &Slot) -> Option<(EntryId, Option<Span>)> {
            entries.get(slot.position).map(|entry| (entry.id, entry.shown_at()))
        }
        let sources = &self.derived().sources;
        let slot = match place {
            Place::Server(id) | Place::Tool(id, _) => sources.servers.get(id.0),
            Place::Matcher(id) | Place::Condition(id) => sources.hooks.get(id.0),
            Place::Item(item) => sources.texts(item.list).get(item.index),
            Place::Alias(name) => sources.aliases.get(name),
            _ => None,
        }?;
        let document = self.documents.get(slot.document)?;
        let content = &document.content;
        let (id, span) = match place {
            Place::Item(item) => found(content.list(sources.key(item.list)?), slot)?,
            Place::Alias(_) => found(&content.aliases, slot)?,
            Place::Matcher(_) | Place::Condition(_) => {
                let Entry { id, value, word, .. } = content.hooks.get(slot.position)?;
                let condition = value.condition.filter(|_| matches!(place, Place::Condition(_)));
                (*id, word.or(condition).or(value.matcher))
            }
            _ => found(&content.servers, slot)?,
        };
        Some((document, id, span))
    }
}

impl Document {
    fn span_of(&self, place: &Place) -> Option<Span> {
        let spans = &self.about.spans;
        Some(spans.get(spans.binary_search_by(|(known, _)| known.cmp(place)).ok()?)?.1)
    }
}
