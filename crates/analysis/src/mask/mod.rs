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
mod stand_ins;
mod vocabulary;

use crate::findings::secrets;
use forms::Kind;
use rulescope_core::scenario::{Call, Folders, Scenario};
use rustc_hash::FxHashMap;
use stand_ins::StandIns;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use vocabulary::{Lexicon, is_well_known, words_in};

/// What Compare puts for a `*` in the names that it makes up, as in `mcp__example__dropx`.
const FILLERS: [char; 2] = ['x', 'Z'];

#[derive(Clone, Debug, Default)]
pub struct Mask {
    shows_all: bool,
    revealed: BTreeSet<String>,
    /// The names of built-ins, and of the scenario's servers, tools and subagents.
    names: Lexicon,
    /// All that the masked scenario shows, and our own keywords.
    shown: Lexicon,
    /// The texts that are masked in some place, and the rules and branches within them.
    forms: FxHashMap<String, Form>,
    stand_ins: StandIns,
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
            stand_ins: stand_ins_for(&scenarios, revealed),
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

    /// For `--reveal`. It hides only what is plainly a credential.
    pub fn none() -> Self {
        Self { shows_all: true, ..Self::default() }
    }

    fn learn(&mut self, kind: Kind, text: &str) {
        if self.revealed.contains(text) {
            return;
        }
        let moved = self.moved(kind, text);
        let form = forms::masked(kind, &moved, &self.names, &mut |part, masked| {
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
        if self.revealed.contains(text) {
            return None;
        }
        if self.shows_all {
            return Some(secrets::hidden(text)).filter(|form| form != text).map(Cow::into_owned);
        }
        let moved = self.moved(kind, text);
        let form = forms::masked(kind, &moved, &self.names, &mut |_, _| {});
        (form != text).then(|| form.into_owned())
    }

    fn moved<'t>(&self, kind: Kind, text: &'t str) -> Cow<'t, str> {
        if kind == Kind::Public { text.into() } else { self.stand_ins.put_in(text) }
    }

    /// A rule that need not be one of the scenario's, as it would be masked there.
    pub(crate) fn new_rule(&self, text: &str) -> String {
        self.form(Kind::Rule, text).unwrap_or_else(|| text.to_owned())
    }

    /// A call as others may see it. It need not be one of the scenario's.
    pub fn call(&self, call: &Call) -> Call {
        let mut call = Call { name: self.text(&call.name).into_owned(), ..call.clone() };
        places::rewrite_input(&mut call.input, &mut |kind, text| self.form(kind, text));
        call
    }

    /// One part of a command. It is whole if the command is, and otherwise goes by its own words.
    pub fn part<'t>(&self, command: &str, part: &'t str) -> Cow<'t, str> {
        let is_whole = self.revealed.contains(command);
        self.form(Kind::Words, part).filter(|_| !is_whole).map_or(part.into(), Cow::Owned)
    }

    /// Also shows a text that the reader has just typed, and whatever is made of its words.
    #[must_use]
    pub fn showing(mut self, typed: &str) -> Self {
        let mut own = Lexicon::default();
        own.add(typed);
        self.forms.retain(|text, _| {
            let is_known = |word: &str| own.has(word) || vocabulary::is_builtin(word);
            first_other_word(text, &is_known).is_some()
        });
        self.stand_ins.keep_out_of(typed);
        self.shown.add(typed);
        self.revealed.insert(typed.to_owned());
        self
    }

    /// A text of the scenario in its masked form. Any other text, such as a suggested name, is
    /// shown up to its first word that the masked scenario does not show and that is not our own.
    pub fn text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.shows_all {
            return secrets::hidden(text);
        }
        if let Some(form) = self.forms.get(text).filter(|form| !form.is_public) {
            return form.masked.clone().into();
        }
        let moved = self.stand_ins.put_in(text);
        let form = match self.forms.get(&*moved).filter(|form| !form.is_public) {
            Some(form) => Cow::Borrowed(&*form.masked),
            None => forms::cut(&moved, first_other_word(&moved, &|word| self.shows(word))),
        };
        if form == text { text.into() } else { form.into_owned().into() }
    }

    /// As [`Self::text`], and quicker, for a text that is known to be one of the scenario's rules.
    pub(crate) fn rule<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if shown::is_mcp_pattern(text) { text.into() } else { self.text(text) }
    }

    fn shows(&self, word: &str) -> bool {
        let is_shown = |word: &str| word.is_empty() || is_well_known(word) || self.shown.has(word);
        is_shown(word)
            || (word.starts_with("example") && self.shows(word.trim_start_matches("example")))
            || FILLERS.into_iter().any(|filler| {
                is_shown(word.trim_matches(filler)) || word.split(filler).all(is_shown)
            })
    }

    /// Each text that is masked, in alphabetical order, with its masked form.
    pub fn hidden(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut hidden = BTreeMap::new();
        // Collecting would add a sort of its own to the page's download.
        let whole = self.forms.iter().filter(|(_, form)| form.is_whole);
        hidden.extend(whole.map(|(text, form)| (text.as_str(), form.masked.as_str())));
        hidden.into_iter()
    }
}

/// The offset of the first word that neither the vocabulary nor `is_known` has.
fn first_other_word(text: &str, is_known: &dyn Fn(&str) -> bool) -> Option<usize> {
    let mut others = shown::other_words(text);
    others.find_map(|(start, run)| Some(start + words_in(run).find(|(_, word)| !is_known(word))?.0))
}

fn stand_ins_for(scenarios: &[&Scenario], revealed: &BTreeSet<String>) -> StandIns {
    let own = scenarios.iter().map(|it| &it.folders).find(|it| **it != Folders::default());
    let is_revealed = |it: &&Folders| revealed.contains(&it.home) && revealed.contains(&it.project);
    let Some(folders) = own.filter(|it| !is_revealed(it)) else { return StandIns::default() };
    let mut texts = Vec::new();
    for scenario in scenarios {
        each_text(scenario, |kind, text| {
            let is_revealed = revealed.contains(text);
            let is_folder = text == folders.home || text == folders.project;
            if kind != Kind::Public && !shown::is_mcp_pattern(text) && (is_revealed || !is_folder) {
                texts.push((text.to_owned(), is_revealed));
            }
        });
    }
    StandIns::new(folders, &texts)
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
