//! What is open or selected, where more than one component must know. None of it changes a verdict.

use super::controls::{Control, Controls};
use super::typed::Typed;
use super::work::Work;
use rulescope_analysis::link::Focus;
use rulescope_analysis::presets::PresetGroup;
use rulescope_core::keywords;
use rulescope_core::scenario::{Layer, Place, RulePlace, SubagentId, TextList};
use rulescope_core::words::Message;
use std::collections::BTreeMap;
use strum::{IntoStaticStr, VariantArray};

/// By its name in a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum View {
    #[default]
    Tools,
    Calls,
    Rules,
    Matchers,
    Versions,
    Compare,
    Hosts,
}

/// A part of the inputs that folds, by the id of its element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Section {
    Files,
    Hooks,
    Subagents,
    Folders,
    Options,
}

keywords!(View, Section);

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    /// All the examples, or those for one question.
    Examples(Option<PresetGroup>),
    /// With a text that could not be imported, and why.
    Paste(Option<(String, Message)>),
    Catalogue,
    Share,
    Embed,
    Export,
    /// Taking this work would lose the edits to these files, which were not exported.
    Replace(Box<Work>, Vec<String>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pointed {
    #[default]
    Nothing,
    Rule(RulePlace),
    /// A position among the evaluation's rows.
    Row(usize),
}

/// Something to bring into sight and focus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Summary,
    Problem,
    /// With a text to put in it.
    Try(Option<String>),
    AddServer,
    Tab(View),
    SelectedRow,
    /// The counts of a replay.
    PastCalls,
    Section(Section),
    Subagent(SubagentId),
    Input(Place),
}

impl Target {
    /// The fold that it lies in.
    fn section(&self) -> Option<Section> {
        match self {
            Self::Section(section) => Some(*section),
            Self::Subagent(_) => Some(Section::Subagents),
            Self::Input(Place::Matcher(_) | Place::Condition(_)) => Some(Section::Hooks),
            Self::Input(Place::Item(item)) => match item.list {
                TextList::Rules(..) => None,
                TextList::Subagent(..) => Some(Section::Subagents),
                _ => Some(Section::Options),
            },
            Self::Input(Place::IgnoredFile(_) | Place::Fault { .. }) => Some(Section::Files),
            Self::Input(Place::Alias(_)) => Some(Section::Options),
            _ => None,
        }
    }
}

/// Numbered, so that asking for the same target twice is a change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reveal {
    pub target: Target,
    number: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ui {
    /// `None` on the full page.
    pub embed: Option<Controls>,
    pub view: View,
    /// The row whose trace is unfolded. Its `view` is not used.
    pub selection: Focus,
    /// The layer that the rule editors show.
    pub layer: Layer,
    /// The sections that the user has opened or closed.
    pub folds: BTreeMap<Section, bool>,
    pub reveal: Option<Reveal>,
    /// What was typed last, if it could not be taken. Its field keeps the text and says why.
    pub refused: Option<(Typed, Message)>,
    /// Counts what was opened, so that a view can start afresh.
    pub openings: usize,
}

impl Ui {
    pub fn is_embed(&self) -> bool {
        self.embed.is_some()
    }

    pub fn may_change(&self, control: Control) -> bool {
        self.embed.as_ref().is_none_or(|controls| controls.has(control))
    }

    pub fn target(&self) -> Option<&Target> {
        self.reveal.as_ref().map(|reveal| &reveal.target)
    }

    pub fn focus(&self) -> Focus {
        let view = (self.view != View::default()).then(|| self.view.as_str().to_owned());
        Focus { view, ..self.selection.clone() }
    }

    pub(super) fn show(&mut self, target: Target) {
        self.folds.extend(target.section().map(|section| (section, true)));
        match target {
            Target::Input(Place::Item(ref item)) => {
                if let TextList::Rules(layer, _) = item.list {
                    self.layer = layer;
                }
            }
            Target::Input(Place::Call(_) | Place::Expectation(_)) => self.view = View::Calls,
            Target::Tab(view) => self.view = view,
            _ => {}
        }
        let number = self.reveal.as_ref().map_or(0, |reveal| reveal.number + 1);
        self.reveal = Some(Reveal { target, number });
    }
}
