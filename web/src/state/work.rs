//! What the user is working on: what undo, Back and a reload restore.

use rulescope_analysis::link::Content;
use rulescope_analysis::presets::{self, Preset};
use rulescope_core::Scenario;
use rulescope_core::scenario::Source;
use rulescope_core::words::Words;
use rulescope_project::Project;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub project: Project,
    /// The id of the example that this began as. Its words are not in the scenario, so that they
    /// follow the language.
    example: Option<String>,
    /// The scenario as it was opened, if a lesson came with it.
    taught: Option<Arc<Scenario>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub title: Option<String>,
    pub text: Option<String>,
    /// The scenario has changed since the text was written, so it may be false now.
    pub is_outdated: bool,
    pub is_example: bool,
}

impl From<Project> for Work {
    fn from(project: Project) -> Self {
        Self { project, ..Self::default() }
    }
}

impl Work {
    pub fn open(content: &Content) -> Self {
        let (scenario, example) = match content {
            Content::Scenario(scenario) => (Scenario::clone(scenario), None),
            Content::Preset(preset) => {
                let mut scenario = preset.scenario(&Words::default()).unwrap_or_default();
                // A preset's assertions are its tests, and would fail at the first experiment.
                scenario.expect.clear();
                scenario.calls.iter_mut().for_each(|call| call.expect = None);
                (Scenario { title: None, lesson: None, ..scenario }, Some(preset.id.to_owned()))
            }
        };
        let project = Project::from_link(&scenario);
        let has_lesson = example.is_some() || scenario.lesson.is_some();
        Self { taught: has_lesson.then(|| project.scenario().clone()), project, example }
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        self.project.scenario()
    }

    pub fn without_files(&self) -> Self {
        Self { project: self.project.without_files(), ..self.clone() }
    }

    /// With files at hand, a new server goes into the project's `.mcp.json`.
    pub fn source_of_new_servers(&self) -> Source {
        if self.project.has_files() { Source::Project } else { Source::User }
    }

    fn preset(&self) -> Option<&'static Preset> {
        presets::find(self.example.as_ref()?).ok()
    }

    /// The example that a link can name in place of the whole scenario.
    pub fn untouched_example(&self) -> Option<&'static Preset> {
        self.preset().filter(|_| self.taught.as_ref() == Some(self.scenario()))
    }

    /// The example that the scenario still is, as far as its lesson goes.
    pub fn example(&self) -> Option<&'static Preset> {
        self.preset().filter(|_| self.is_as_taught())
    }

    /// Lessons ask the reader to switch versions and try calls, so those do not count.
    fn is_as_taught(&self) -> bool {
        let now = self.scenario();
        self.taught.as_ref().is_some_and(|taught| {
            **now
                == Scenario {
                    title: now.title.clone(),
                    lesson: now.lesson.clone(),
                    version: now.version,
                    calls: now.calls.clone(),
                    expect: now.expect.clone(),
                    ..Scenario::clone(taught)
                }
        })
    }

    /// The author's own words come before the example's. An empty text stands for none.
    pub fn lesson(&self, words: &Words) -> Option<Lesson> {
        let (scenario, preset) = (self.scenario(), self.preset());
        let pick = |own: &Option<String>, presets: Option<&str>| {
            own.as_deref().or(presets).filter(|text| !text.is_empty()).map(str::to_owned)
        };
        let title = pick(&scenario.title, preset.map(|it| it.title(words)));
        let text = pick(&scenario.lesson, preset.map(|it| it.lesson(words)));
        let came_with_it = self.taught.as_ref().is_some_and(|it| it.lesson == scenario.lesson);
        (title.is_some() || text.is_some()).then(|| Lesson {
            title,
            text,
            is_outdated: came_with_it && !self.is_as_taught(),
            is_example: came_with_it && preset.is_some(),
        })
    }

    /// The scenario for other people: with the example's words while they hold.
    pub fn published(&self, words: &Words) -> Scenario {
        let mut scenario = Scenario::clone(self.scenario());
        match self.lesson(words) {
            Some(Lesson { is_example: true, is_outdated: true, .. }) => {}
            Some(Lesson { title, text, .. }) => (scenario.title, scenario.lesson) = (title, text),
            None => (scenario.title, scenario.lesson) = (None, None),
        }
        scenario
    }
}
