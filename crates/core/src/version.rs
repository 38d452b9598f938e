//! Claude Code versions, and the one table of what changed between them.

use crate::message;
use crate::words::{Arg, Message};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub(crate) u32, pub(crate) u32, pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    ReservedPrefixes,
    ConnectorPrefixReserved,
    SubagentsCannotBypass,
    SubagentsKeepWinners,
    ColonStarInsideBash,
    BrokenManagedListVoidsAllow,
    ManagedOnlyBindsSkills,
    GlobsFollowAliases,
    LongNamesDropped,
    RulesKnowTheServer,
    PlanOverridesHooks,
    PlanBindsSubagents,
    LookalikesNotApproved,
    DenyHidesSdkTools,
    ParametersInSettings,
    GuardHooksMustBeSound,
    ProjectBypassSkipped,
    ServerListsForgiven,
    ProjectAutoSkipped,
    CrlfFrontMatterMended,
    ManagedServersProvided,
    TerminalStartsInAuto,
    DenyInsteadOfPrompting,
    NegationsStayInTheirFile,
    DoubleSlashDirectoriesDropped,
    AutoRefusesRemovals,
    InternationalDomains,
    GlobIsJudgedByItsPattern,
    DenyPathsIgnoreCase,
    PathRulesReachOtherDirectories,
}

impl Change {
    /// Each change with the first version that has it, oldest first.
    pub const TABLE: &[(Self, Version)] = &[
        (Self::ReservedPrefixes, Version(2, 1, 251)),
        (Self::ConnectorPrefixReserved, Version(2, 1, 267)),
        (Self::SubagentsCannotBypass, Version(2, 1, 267)),
        (Self::SubagentsKeepWinners, Version(2, 1, 267)),
        (Self::ColonStarInsideBash, Version(2, 1, 282)),
        (Self::BrokenManagedListVoidsAllow, Version(2, 1, 282)),
        (Self::ManagedOnlyBindsSkills, Version(2, 1, 282)),
        (Self::GuardHooksMustBeSound, Version(2, 1, 257)),
        (Self::ProjectBypassSkipped, Version(2, 1, 257)),
        (Self::ManagedServersProvided, Version(2, 1, 259)),
        (Self::TerminalStartsInAuto, Version(2, 1, 283)),
        (Self::GlobsFollowAliases, Version(2, 1, 290)),
        (Self::LongNamesDropped, Version(2, 1, 292)),
        (Self::RulesKnowTheServer, Version(2, 1, 299)),
        (Self::PlanOverridesHooks, Version(2, 1, 299)),
        (Self::PlanBindsSubagents, Version(2, 1, 304)),
        (Self::LookalikesNotApproved, Version(2, 1, 309)),
        (Self::ServerListsForgiven, Version(2, 1, 299)),
        (Self::DenyHidesSdkTools, Version(2, 1, 324)),
        (Self::CrlfFrontMatterMended, Version(2, 1, 333)),
        (Self::ProjectAutoSkipped, Version(2, 1, 336)),
        (Self::ParametersInSettings, Version(2, 1, 352)),
        (Self::PathRulesReachOtherDirectories, Version(2, 1, 324)),
        (Self::DenyPathsIgnoreCase, Version(2, 1, 345)),
        (Self::GlobIsJudgedByItsPattern, Version(2, 1, 336)),
        (Self::InternationalDomains, Version(2, 1, 335)),
        (Self::AutoRefusesRemovals, Version(2, 1, 281)),
        (Self::DoubleSlashDirectoriesDropped, Version(2, 1, 257)),
        (Self::NegationsStayInTheirFile, Version(2, 1, 269)),
        (Self::DenyInsteadOfPrompting, Version(2, 1, 319)),
    ];

    /// Whether it changes how files are read, and so is settled before there is a scenario.
    fn is_about_files(self) -> bool {
        use Change::*;
        matches!(
            self,
            GuardHooksMustBeSound
                | ProjectBypassSkipped
                | ServerListsForgiven
                | ProjectAutoSkipped
                | CrlfFrontMatterMended
                | ManagedServersProvided
                | TerminalStartsInAuto
                | DenyInsteadOfPrompting
        )
    }

    pub fn since(self) -> Version {
        let entry = Self::TABLE.iter().find(|(change, _)| *change == self);
        entry.map_or(Version::NEWEST, |(_, since)| *since)
    }

    pub fn message(self) -> Message {
        match self {
            Self::ReservedPrefixes => message!("change.reserved-prefixes"),
            Self::SubagentsCannotBypass => message!("change.subagents-cannot-bypass"),
            Self::SubagentsKeepWinners => message!("change.subagents-keep-winners"),
            Self::BrokenManagedListVoidsAllow => message!("change.broken-managed-list"),
            Self::ManagedOnlyBindsSkills => message!("change.managed-only-binds-skills"),
            Self::PlanBindsSubagents => message!("change.plan-binds-subagents"),
            Self::ConnectorPrefixReserved => message!("change.connector-prefix-reserved"),
            Self::LookalikesNotApproved => message!("change.lookalikes-not-approved"),
            Self::ColonStarInsideBash => message!("change.colon-star-inside-bash"),
            Self::GlobsFollowAliases => message!("change.globs-follow-aliases"),
            Self::LongNamesDropped => message!("change.long-names-dropped"),
            Self::RulesKnowTheServer => message!("change.rules-know-the-server"),
            Self::PlanOverridesHooks => message!("change.plan-overrides-hooks"),
            Self::DenyHidesSdkTools => message!("change.deny-hides-sdk-tools"),
            Self::ParametersInSettings => message!("change.parameters-in-settings"),
            Self::GuardHooksMustBeSound => message!("change.guard-hooks-must-be-sound"),
            Self::ProjectBypassSkipped => message!("change.project-bypass-skipped"),
            Self::ServerListsForgiven => message!("change.server-lists-forgiven"),
            Self::CrlfFrontMatterMended => message!("change.crlf-front-matter-mended"),
            Self::ProjectAutoSkipped => message!("change.project-auto-skipped"),
            Self::ManagedServersProvided => message!("change.managed-servers"),
            Self::TerminalStartsInAuto => message!("change.starts-in-auto"),
            Self::PathRulesReachOtherDirectories => message!("change.other-directories"),
            Self::DenyPathsIgnoreCase => message!("change.paths-ignore-case"),
            Self::GlobIsJudgedByItsPattern => message!("change.glob-pattern"),
            Self::InternationalDomains => message!("change.international-domains"),
            Self::AutoRefusesRemovals => message!("change.auto-refuses-removals"),
            Self::DoubleSlashDirectoriesDropped => message!("change.double-slash-directories"),
            Self::NegationsStayInTheirFile => message!("change.negations"),
            Self::DenyInsteadOfPrompting => message!("change.deny-instead"),
        }
    }
}

/// A run of versions that all behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VersionRange {
    pub first: Version,
    pub last: Version,
}

impl VersionRange {
    pub fn contains(self, version: Version) -> bool {
        (self.first..=self.last).contains(&version)
    }
}

impl Version {
    pub const OLDEST: Self = Self(2, 1, 240);
    pub const NEWEST: Self = Self(2, 1, 358);
    /// The versions in which commands were recorded. Each reads them in a way of its own.
    pub const RECORDED: [Self; 4] =
        [Self(2, 1, 240), Self(2, 1, 299), Self(2, 1, 324), Self(2, 1, 358)];

    /// Reads `2.1.358`, also as `v2.1.358` or as `claude --version` prints it.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches(" (Claude Code)");
        let mut numbers = text.trim_start_matches('v').split('.').map(|part| part.parse().ok());
        let version = Self(numbers.next()??, numbers.next()??, numbers.next()??);
        numbers.next().is_none().then_some(version)
    }

    /// The nearest version that is modelled.
    #[must_use]
    pub fn modelled(self) -> Self {
        self.clamp(Self::OLDEST, Self::NEWEST)
    }

    pub fn has(self, change: Change) -> bool {
        self >= change.since()
    }

    /// Every modelled version, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        let Self(major, minor, oldest) = Self::OLDEST;
        (oldest..=Self::NEWEST.2).map(move |patch| Self(major, minor, patch))
    }

    /// The modelled range, cut at each change and at each recorded version.
    pub fn spans() -> Vec<VersionRange> {
        let mut spans: Vec<VersionRange> = Vec::new();
        for version in Self::all() {
            let differs = Self::RECORDED.contains(&version) || version.changes().next().is_some();
            match spans.last_mut() {
                Some(span) if !differs => span.last = version,
                _ => spans.push(VersionRange { first: version, last: version }),
            }
        }
        spans
    }

    /// The changes to how a scenario is judged that came with exactly this version.
    pub fn changes(self) -> impl Iterator<Item = Change> {
        Change::TABLE
            .iter()
            .filter(move |(change, since)| *since == self && !change.is_about_files())
            .map(|(change, _)| *change)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}.{}", self.0, self.1, self.2)
    }
}

impl From<Version> for Arg {
    fn from(version: Version) -> Self {
        Self::plain(version.to_string())
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text)
            .ok_or_else(|| de::Error::invalid_value(de::Unexpected::Str(&text), &"2.1.358"))
    }
}
