//! A mistake in a rule on a built-in tool.

use rulescope_core::message;
use rulescope_core::words::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    ToolCase,
    ToolName,
    Shape,
    NoTool,
    PathOnOtherTool,
    MainParameter,
    TakesNone,
    Invalid,
    Stray,
    List,
    Regex,
    Braces,
    EmptyPrefix,
    SpaceBeforeColonStar,
    StarBeforeColonStar,
    ColonStarInside,
    ColonStarInWord,
    Chain,
    Variable,
    Dots,
    WindowsPath,
    ColonStarInPath,
    AnchorAlone,
    Negation,
    AskOnName,
    StarInName,
    NoDomain,
    NotAHost,
}

impl Cause {
    pub fn message(self) -> Message {
        match self {
            Self::ToolCase => message!("miss.case"),
            Self::ToolName => message!("slip.tool-name"),
            Self::Shape => message!("slip.shape"),
            Self::NoTool => message!("slip.no-tool"),
            Self::PathOnOtherTool => message!("slip.other-tool"),
            Self::MainParameter => message!("slip.main-parameter"),
            Self::TakesNone => message!("slip.takes-none"),
            Self::Invalid => message!("slip.invalid"),
            Self::Stray => message!("slip.stray"),
            Self::List => message!("slip.list"),
            Self::Regex => message!("slip.regex"),
            Self::Braces => message!("slip.braces"),
            Self::EmptyPrefix => message!("slip.empty-prefix"),
            Self::SpaceBeforeColonStar => message!("slip.space-colon-star"),
            Self::StarBeforeColonStar => message!("slip.star-colon-star"),
            Self::ColonStarInside => message!("slip.colon-star-inside"),
            Self::ColonStarInWord => message!("slip.colon-star-in-word"),
            Self::Chain => message!("slip.chain"),
            Self::Variable => message!("slip.variable"),
            Self::Dots => message!("slip.dots"),
            Self::WindowsPath => message!("slip.windows"),
            Self::ColonStarInPath => message!("slip.colon-star-in-path"),
            Self::AnchorAlone => message!("slip.anchor-alone"),
            Self::Negation => message!("slip.negation"),
            Self::AskOnName => message!("slip.ask-on-name"),
            Self::StarInName => message!("slip.star-in-name"),
            Self::NoDomain => message!("slip.no-domain"),
            Self::NotAHost => message!("slip.not-a-host"),
        }
    }
}

#[derive(Debug)]
pub struct Slip {
    pub cause: Cause,
    /// What should stand there instead, if that is clear.
    pub meant: Vec<String>,
}

impl Slip {
    pub(super) fn new(cause: Cause, meant: impl Into<String>) -> Option<Self> {
        Some(Self { cause, meant: vec![meant.into()] })
    }

    pub(super) fn among(cause: Cause, meant: Option<Vec<String>>) -> Option<Self> {
        Some(Self { cause, meant: meant.unwrap_or_default() })
    }
}
