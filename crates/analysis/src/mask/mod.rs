//! Real rules hold secrets, as in `Bash(curl …)`. Output for other people goes through a [`Mask`]
//! as its last step, after everything has been judged on the full text.
//!
//! It works from what may be shown. A name is shown in a place that takes one. Any other word is
//! shown only if it is in `data/vocabulary.txt`, and from the first other word on the rest is `…`.
//!
//! ```
//! use rulescope_analysis::mask::Mask;
//! use rulescope_core::Scenario;
//!
//! let scenario = Scenario::parse(r#"{"servers": [], "rules": {"user": {
//!     "allow": ["Bash(git push *)", "Bash(mysql -pabc *)", "mcp__db__query"]
//! }}}"#)?;
//! let masked = Mask::new(&scenario, &Default::default()).scenario(&scenario);
//! assert_eq!(masked.rules.user.allow, ["Bash(git push *)", "Bash(mysql …)", "mcp__db__query"]);
//! # Ok::<(), rulescope_core::Error>(())
//! ```

mod comparison;
mod forms;
mod places;
mod results;
mod shown;
mod vocabulary;

use forms::Kind;
use rulescope_core::scenario::Scenario;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use vocabulary::{Lexicon, words_in};

/// What Compare puts for a `*` in the names that it makes up, as in `mcp__example__dropx`.
const FILLERS: [char; 2] = ['x', 'Z'];

#[derive(Clone, Debug, Default)]
pub struct Mask {
    shows_all: bool,
    revealed: BTreeSet<String>,
    /// The names of built-ins, and of the scenario's servers, tools and subagents.
    names: Lexicon,
    /// All that the masked scenario shows, the vocabulary and our own keywords.
    shown: Lexicon,
    /// The texts that are masked in some place, and the rules and branches within them.
    forms: FxHashMap<String, Form>,
}

#[derive(Clone, Debug)]
struct Form {
    masked: String,
    /// It is a whole text of the scenario, and so can be revealed.
    is_whole: bool,
    /// Another place shows the same text, as when a call's input holds a server's name.
    is_public: bool,
}

impl Mask {
    /// `revealed` holds whole texts that stay as they are: public ones, and those that were ticked.
    pub fn new(scenario: &Scenario, revealed: &BTreeSet<String>) -> Self {
        Self::over([scenario], revealed)
    }

    /// One mask for several scenarios, such as the two sides of a comparison.
    pub fn over<'s>(
        scenarios: impl IntoIterator<Item = &'s Scenario>,
        revealed: &BTreeSet<String>,
    ) -> Self {
        let scenarios: Vec<&Scenario> = scenarios.into_iter().collect();
        let mut mask = Self {
            revealed: revealed.clone(),
            names: names_in(&scenarios),
            shown: Lexicon::of_keywords(),
            ..Self::default()
        };
        revealed.iter().for_each(|text| mask.shown.add(text));
        for scenario in scenarios {
            each_text(scenario, |kind, text| mask.learn(kind, text));
        }
        if mask.forms.is_empty() {
            return mask;
        }
        for text in mask.shown.texts() {
            mask.forms.get_mut(text).into_iter().for_each(|form| form.is_public = true);
        }
        mask
    }

    /// Shows everything: for `--reveal`, and for the user's own screen.
    pub fn none() -> Self {
        Self { shows_all: true, ..Self::default() }
    }

    fn learn(&mut self, kind: Kind, text: &str) {
        if self.revealed.contains(text) {
            return;
        }
        let form = forms::masked(kind, text, &self.names, &mut |part, masked| {
            let form = Form { masked: masked.to_owned(), is_whole: false, is_public: false };
            self.forms.entry(part.to_owned()).or_insert(form);
        });
        self.shown.add(&form);
        if form != text {
            let form = Form { masked: form.into_owned(), is_whole: true, is_public: false };
            self.forms.insert(text.to_owned(), form);
        }
    }

    /// The scenario as others may see it. Every entry keeps its index.
    pub fn scenario(&self, scenario: &Scenario) -> Scenario {
        let mut scenario = scenario.clone();
        places::rewrite(&mut scenario, &mut |kind, text| self.form(kind, text));
        scenario
    }

    /// What stands for a text in this kind of place, or `None` if it stays.
    fn form(&self, kind: Kind, text: &str) -> Option<String> {
        if self.shows_all || self.revealed.contains(text) {
            return None;
        }
        let form = forms::masked(kind, text, &self.names, &mut |_, _| {});
        (form != text).then(|| form.into_owned())
    }

    /// A text of the scenario in its masked form. Any other text, such as a suggested name, is
    /// shown up to its first word that the masked scenario does not show and that is not our own.
    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.shows_all {
            return text.into();
        }
        if let Some(form) = self.forms.get(text).filter(|form| !form.is_public) {
            return form.masked.clone().into();
        }
        let first_other = words_in(text).find(|(_, word)| !self.shows(word));
        forms::cut(text, first_other.map(|(offset, _)| offset))
    }

    /// As [`Self::text`], and quicker, for a text that is known to be one of the scenario's rules.
    pub(crate) fn rule<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if shown::is_mcp_pattern(text) { text.into() } else { self.text(text) }
    }

    fn shows(&self, word: &str) -> bool {
        let is_shown = |word: &str| word.is_empty() || self.shown.has(word);
        is_shown(word)
            || (word.starts_with("example") && self.shows(word.trim_start_matches("example")))
            || FILLERS.into_iter().any(|filler| {
                is_shown(word.trim_matches(filler)) || word.split(filler).all(is_shown)
            })
    }

    /// Each text that is masked, in alphabetical order, with its masked form.
    pub fn hidden(&self) -> impl Iterator<Item = (&str, &str)> {
        let whole = self.forms.iter().filter(|(_, form)| form.is_whole);
        BTreeMap::from_iter(whole.map(|(text, form)| (text.as_str(), form.masked.as_str())))
            .into_iter()
    }
}

/// Every text of a scenario that could be masked. A link or an example reveals them all.
pub fn texts(scenario: &Scenario) -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    each_text(scenario, |kind, text| texts.extend((kind != Kind::Public).then(|| text.to_owned())));
    texts
}

fn each_text(scenario: &Scenario, mut visit: impl FnMut(Kind, &str)) {
    places::rewrite(&mut scenario.clone(), &mut |kind, text| {
        visit(kind, text);
        None
    });
}

fn names_in(scenarios: &[&Scenario]) -> Lexicon {
    let mut names = Lexicon::of_builtins();
    for scenario in scenarios {
        for server in &scenario.servers {
            let tools = server.listed_tools().iter().map(|tool| &tool.name);
            tools.chain([&server.name]).chain(&server.plugin).for_each(|name| names.add(name));
        }
        scenario.subagents.iter().for_each(|subagent| names.add(&subagent.name));
    }
    names
}
