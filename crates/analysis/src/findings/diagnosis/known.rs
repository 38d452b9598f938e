//! The servers and tools that are known for a fact, indexed for near misses.

use super::nicknames::nicknames;
use crate::findings::name_index::NameIndex;
use rulescope_core::naming::{ANY_TOOL, NotLoaded, PREFIX, Part, Spelled};
use rulescope_core::rules::glob;
use rulescope_core::scenario::{ServerId, Source, TiVec, ToolsFrom};
use rulescope_core::spelling::{Speller, is_separator, squash};
use rulescope_core::verdicts::{Evaluation, Row};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::cell::{Cell, OnceCell};

/// Close comparisons of two names in one run. Past them, a miss goes without a suggestion.
const SPELLING_STEPS: usize = 2_000_000;

pub type ByName<T> = FxHashMap<String, Vec<T>>;

pub struct KnownTools<'a> {
    pub(super) evaluation: &'a Evaluation<'a>,
    /// The listed tools of servers that load, then the "any other tool" row of each such server.
    rows: Vec<&'a Row<'a>>,
    keys: FxHashSet<&'a str>,
    name_index: OnceCell<NameIndex>,
    spellings: OnceCell<Spellings<'a>>,
    pub(super) budget: Cell<usize>,
}

/// Needed only once a name has missed.
#[derive(Default)]
pub(super) struct Spellings<'a> {
    /// Rows by their squashed key.
    pub keys: ByName<usize>,
    /// Rows by their tool part.
    pub bare: ByName<usize>,
    /// Servers by the squashed names that people give them.
    pub nicknames: ByName<ServerId>,
    pub segments: Speller<'a>,
    /// For each server, its tool parts.
    pub tools: TiVec<ServerId, Speller<'a>>,
    pub words: Speller<'a>,
    pub vocabulary: FxHashSet<&'a str>,
}

impl<'a> KnownTools<'a> {
    pub fn new(evaluation: &'a Evaluation<'a>) -> Self {
        let listed = evaluation.tools.iter().filter(|row| !row.tool.is_inferred());
        let mut rows = Vec::new();
        for row in listed.chain(&evaluation.others) {
            if row.tool.server.is_some_and(|server| loads(evaluation, server)) {
                rows.push(row);
            }
        }
        Self {
            evaluation,
            keys: rows.iter().map(|row| &*row.tool.key).collect(),
            rows,
            name_index: OnceCell::new(),
            spellings: OnceCell::new(),
            budget: Cell::new(SPELLING_STEPS),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.contains(key)
    }

    /// Without any, as in a project's own files, a tool's name has nothing to narrowly miss.
    pub fn lists_tools(&self) -> bool {
        self.rows.first().is_some_and(|row| !row.tool.is_inferred())
    }

    pub fn loads(&self, server: ServerId) -> bool {
        loads(self.evaluation, server)
    }

    pub fn spelled<'t>(&self, name: &'t str) -> SmallVec<[Spelled<'a, 't>; 1]> {
        self.evaluation.segments.spelled_by(name)
    }

    /// Whether `name` spells a server whose tools come from the catalogue.
    pub fn is_from_catalogue(&self, name: &str) -> bool {
        let first = self.spelled(name).first().and_then(|(servers, _)| servers.first().copied());
        let server = first.and_then(|index| self.evaluation.scenario.servers.get(index));
        server.is_some_and(|it| it.tools_from == Some(ToolsFrom::Catalogue))
    }

    pub fn segment(&self, server: ServerId) -> &'a str {
        self.evaluation.servers.get(server).map_or("", |named| &named.segment)
    }

    /// The first row that passes `test`, among those that `pattern` matches or nearly matches.
    pub fn first(&self, pattern: &str, test: impl Fn(&Row<'_>) -> bool) -> Option<&'a Row<'a>> {
        let passes = |index: usize| self.rows.get(index).is_some_and(|row| test(row));
        self.rows.get(self.name_index().find(pattern, passes)?).copied()
    }

    /// False only if it is certain that no known tool matches.
    pub fn may_match(&self, pattern: &str) -> bool {
        self.first(pattern, |row| glob::matches(pattern, &row.tool.key)).is_some()
            || self.name_index().is_spent()
    }

    /// Whether a search for near misses has given up.
    pub fn is_spent(&self) -> bool {
        self.budget.get() == 0 || self.name_index.get().is_some_and(NameIndex::is_spent)
    }

    /// The listed tools with this tool part.
    pub fn with_tool(&self, tool: &str) -> impl Iterator<Item = &'a Row<'a>> {
        self.rows_at(self.spellings().bare.get(tool))
    }

    /// Whether a listed tool goes by this bare name, as SDK tools do under `noPrefix`.
    pub fn is_shown(&self, name: &str) -> bool {
        self.evaluation.scenario.no_prefix
            && self.with_tool(&Part::of(name)).any(|row| row.tool.shown() == name)
    }

    /// Whether a tool that is not listed may go by this name.
    pub fn may_be_unprefixed(&self, name: &str) -> bool {
        self.evaluation.scenario.no_prefix
            && !name.contains(PREFIX)
            && self.evaluation.others.iter().any(|row| row.tool.unprefixed)
    }

    /// What follows the server in `name`, where that server's tools are shown without a prefix.
    pub fn unprefixed<'t>(&'t self, name: &'t str) -> Option<&'t str> {
        let scenario = Some(self.evaluation.scenario).filter(|it| it.no_prefix)?;
        let (servers, tool) = *self.spelled(name).first()?;
        let is_sdk = |index: &ServerId| {
            scenario.servers.get(*index).is_some_and(|it| it.source == Source::Sdk)
        };
        servers.iter().filter(|index| self.loads(**index)).all(is_sdk).then_some(())?;
        servers.iter().any(is_sdk).then_some(())?;
        let listed = self.with_tool(tool.unwrap_or_default()).find(|row| *row.tool.key == *name);
        Some(listed.map_or(tool.unwrap_or(ANY_TOOL), |row| row.tool.shown()))
    }

    fn name_index(&self) -> &NameIndex {
        let keys = || self.rows.iter().map(|row| &*row.tool.key).collect::<Vec<_>>();
        self.name_index.get_or_init(|| NameIndex::new(&keys()))
    }

    pub(super) fn rows_at(&self, at: Option<&Vec<usize>>) -> impl Iterator<Item = &'a Row<'a>> {
        at.into_iter().flatten().filter_map(|index| self.rows.get(*index).copied())
    }

    pub(super) fn spellings(&self) -> &Spellings<'a> {
        self.spellings.get_or_init(|| {
            let mut spellings = Spellings::default();
            for (index, server) in self.evaluation.scenario.servers.iter_enumerated() {
                spellings.tools.push(Speller::default());
                if self.loads(index) {
                    spellings.segments.add(self.segment(index));
                    spellings.add_words(self.segment(index));
                    for nickname in nicknames(server, self.segment(index)) {
                        add(&mut spellings.nicknames, nickname, index);
                    }
                }
            }
            for (index, row) in self.rows.iter().enumerate() {
                let key = &row.tool.key;
                if let Some(tools) = row.tool.server.and_then(|id| spellings.tools.get_mut(id))
                    && !row.tool.is_inferred()
                {
                    tools.add(key.tool());
                    spellings.add_words(key.tool());
                    add(&mut spellings.bare, key.tool().to_owned(), index);
                    if !key.tool().chars().all(is_separator) {
                        add(&mut spellings.keys, squash(key), index);
                    }
                }
            }
            spellings
        })
    }
}

impl<'a> Spellings<'a> {
    fn add_words(&mut self, name: &'a str) {
        for word in name.split(is_separator) {
            if self.vocabulary.insert(word) {
                self.words.add(word);
            }
        }
    }
}

fn add<T: PartialEq>(positions: &mut ByName<T>, name: String, index: T) {
    if !name.is_empty() {
        let list = positions.entry(name).or_default();
        list.extend((list.last() != Some(&index)).then_some(index));
    }
}

/// A subagent's own server counts, whoever is judged.
fn loads(evaluation: &Evaluation<'_>, server: ServerId) -> bool {
    let named = evaluation.servers.get(server);
    named.is_some_and(|it| matches!(it.not_loaded, None | Some(NotLoaded::NotStarted(_))))
}
