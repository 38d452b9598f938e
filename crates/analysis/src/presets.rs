//! Examples, grouped by the question that a person arrives with.
//!
//! A preset's scenario is `presets/<id>.json`. Its title and lesson are in the catalogue.

use rulescope_core::Result;
use rulescope_core::scenario::Scenario;
use rulescope_core::words::{Message, Words};
use rulescope_core::{message, spelling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PresetGroup {
    StillAsked,
    DenyFailed,
    HookSilent,
    WhoAnswered,
    HowItWorks,
}

impl PresetGroup {
    pub const ALL: &[Self] = &[
        Self::StillAsked,
        Self::DenyFailed,
        Self::HookSilent,
        Self::WhoAnswered,
        Self::HowItWorks,
    ];

    pub fn message(self) -> Message {
        match self {
            Self::StillAsked => message!("question.still-asked"),
            Self::DenyFailed => message!("question.deny-failed"),
            Self::HookSilent => message!("question.hook-silent"),
            Self::WhoAnswered => message!("question.who-answered"),
            Self::HowItWorks => message!("question.how-it-works"),
        }
    }

    pub fn presets(self) -> impl Iterator<Item = &'static Preset> {
        PRESETS.iter().filter(move |preset| preset.question == self)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    pub id: &'static str,
    pub question: PresetGroup,
    json: &'static str,
}

macro_rules! presets {
    ($($question:ident: $($id:literal),+;)+) => {
        &[$($(Preset {
            id: $id,
            question: PresetGroup::$question,
            json: include_str!(concat!("../presets/", $id, ".json")),
        },)+)+]
    };
}

pub const PRESETS: &[Preset] = presets! {
    StillAsked: "allow-glob", "plugin-prefix", "order", "untrusted-folder", "connector", "no-prefix",
        "chain", "colon-star", "www";
    DenyFailed: "typo", "parameter", "deny-deletes", "alias", "git-option", "single-slash",
        "write-path";
    HookSilent: "hook-matcher", "hook-plugin";
    WhoAnswered: "dot-collision", "split-collision", "separator", "mirror", "cjk-names";
    HowItWorks: "basics", "dont-ask", "availability", "subagent";
};

/// What the page opens with.
pub const FIRST: &str = "dot-collision";

pub fn find(id: &str) -> Result<&'static Preset> {
    PRESETS.iter().find(|preset| preset.id == id).ok_or_else(|| {
        let ids: Vec<&str> = PRESETS.iter().map(|preset| preset.id).collect();
        let nearest = spelling::nearest(id, &ids).unwrap_or_default();
        message!("error.link-preset", id, nearest).into()
    })
}

impl Preset {
    pub fn title(&self, words: &Words) -> &'static str {
        words.get(&format!("preset.{}.title", self.id)).unwrap_or(self.id)
    }

    pub fn lesson(&self, words: &Words) -> &'static str {
        words.get(&format!("preset.{}.lesson", self.id)).unwrap_or_default()
    }

    pub fn scenario(&self, words: &Words) -> Result<Scenario> {
        let (title, lesson) = (Some(self.title(words).into()), Some(self.lesson(words).into()));
        Ok(Scenario { title, lesson, ..Scenario::parse(self.json)? })
    }
}
