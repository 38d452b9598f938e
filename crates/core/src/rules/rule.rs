//! One permission rule, parsed once, and what it matches.

use super::{Parameter, glob, syntax, validity};
use crate::naming::{Key, PREFIX, SEPARATOR, builtins, is_pattern, split};
use crate::scenario::{Input, Layer, List, RulePlace, Scenario};
use crate::version::{Change, Version};
use serde::Serialize;

#[derive(Clone, Debug)]
pub struct Rule<'s> {
    pub place: RulePlace,
    /// As written. For a cli entry that holds several rules, this rule's part.
    pub text: &'s str,
    /// The text before any parentheses.
    pub name: &'s str,
    pub form: Form<'s>,
    /// Why Claude Code skips the rule, wherever it stands.
    pub ignored: Option<Ignored>,
    /// Why the place where the rule stands does not count.
    pub dormant: Option<Dormant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form<'s> {
    /// Covers every call of each tool that it names.
    Whole,
    Parameter(Parameter<'s>),
    /// Such as `Bash(git *)`. It never applies to an MCP tool. See [`crate::specifiers`].
    Specifier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ignored {
    AllowGlob,
    Parentheses,
    /// A glob in a settings file that starts in lower case and has no underscore, such as `mcp*`.
    LowerCase,
    /// An earlier cli entry leaves a parenthesis open, and this rule becomes part of it.
    Swallowed,
    /// A bare `*` stands in the same skill's `allowed-tools`.
    BesideStar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dormant {
    IgnoredFile,
    ManagedOnly,
    Untrusted,
    /// A managed allow rule, beside a managed deny or ask list in which no rule is valid.
    BrokenManagedList,
    SkillNotInUse,
}

impl Dormant {
    pub fn of(list: List, layer: Layer, scenario: &Scenario) -> Option<Self> {
        let outlasts_managed_only =
            layer == Layer::Managed || (layer, list) == (Layer::Cli, List::Deny);
        if scenario.is_ignored(layer) {
            Some(Self::IgnoredFile)
        } else if scenario.managed_rules_only && !outlasts_managed_only {
            Some(Self::ManagedOnly)
        } else if !scenario.trusted && (layer, list) == (Layer::Project, List::Allow) {
            Some(Self::Untrusted)
        } else {
            None
        }
    }

    fn at(place: RulePlace, scenario: &Scenario) -> Option<Self> {
        let Some(skill) = place.skill.and_then(|id| scenario.subagents.get(id)) else {
            return Self::of(place.list, place.layer, scenario);
        };
        let is_bound =
            skill.plugin.is_none() && scenario.judged_version().has(Change::ManagedOnlyBindsSkills);
        if scenario.managed_rules_only && place.list == List::Allow && is_bound {
            Some(Self::ManagedOnly)
        } else {
            (scenario.run_as.as_ref() != Some(&skill.name)).then_some(Self::SkillNotInUse)
        }
    }
}

impl<'s> Rule<'s> {
    pub fn parse(text: &'s str, place: RulePlace, scenario: &Scenario) -> Self {
        let (name, content) = syntax::name_and_content(text);
        let version = scenario.judged_version();
        let form = form_of(name, content, place, version);
        let is_checked_glob = || place.layer != Layer::Cli && glob::can_start_with(name, PREFIX);
        let is_loose_allow = place.list == List::Allow && is_unanchored_glob(name);
        let ignored = match form {
            None => Some(Ignored::Parentheses),
            Some(Form::Whole) if is_loose_allow => Some(Ignored::AllowGlob),
            Some(_)
                if !name.starts_with(PREFIX)
                    && is_checked_glob()
                    && !validity::is_valid_name(name) =>
            {
                Some(Ignored::LowerCase)
            }
            Some(_) => None,
        };
        let dormant = Dormant::at(place, scenario);
        Self { place, text, name, form: form.unwrap_or(Form::Whole), ignored, dormant }
    }

    /// What limits the rule to some calls. A specifier such as `Bash(command:rm*)` does so for a
    /// tool that stands in for the built-in.
    pub fn parameter(&self, version: Version) -> Option<Parameter<'s>> {
        match self.form {
            Form::Whole => None,
            Form::Parameter(parameter) => Some(parameter),
            Form::Specifier => {
                validity::parameter(self.name, syntax::name_and_content(self.text).1?, version)
            }
        }
    }

    pub fn is_in_force(&self) -> bool {
        self.ignored.is_none() && self.dormant.is_none()
    }

    /// Whether it is in force, or will be while its skill is in use.
    pub fn can_be_in_force(&self) -> bool {
        self.ignored.is_none() && self.dormant.is_none_or(|it| it == Dormant::SkillNotInUse)
    }

    pub fn is_judged(&self) -> bool {
        self.form != Form::Specifier
    }

    /// Whether the rule's name reaches this tool, whether or not the rule is in force.
    pub fn reaches(&self, key: &Key, version: Version) -> bool {
        match self.form {
            Form::Whole => name_matches(self.name, self.place.list, key, version),
            Form::Parameter(_) => self.name == &**key,
            Form::Specifier => false,
        }
    }

    /// Whether a glob that can start like this key may match a tool of the same server.
    pub fn could_match_on(&self, key: &Key, version: Version) -> bool {
        let needs_own = self.place.list == List::Allow && version.has(Change::RulesKnowTheServer);
        is_pattern(self.name) && (!needs_own || spells_own(self.name, key))
    }

    /// Whether the rule covers a call with this input, on a tool that it reaches.
    pub fn covers(&self, input: Option<&Input>, version: Version) -> bool {
        self.form == Form::Whole
            || input
                .zip(self.parameter(version))
                .is_some_and(|(input, it)| it.matches(input, version))
    }

    pub fn matches_builtin(&self, builtin: &str) -> bool {
        self.form == Form::Whole && glob::matches(builtins::current_name(self.name), builtin)
    }

    /// No built-in tool has `__` in its name.
    pub fn may_name_builtin(&self) -> bool {
        !self.name.contains("__")
    }

    /// Whether the rule reaches whatever tool takes the calls of `alias`.
    pub fn follows_alias(&self, alias: &str, version: Version) -> bool {
        let names_it = match self.form {
            Form::Whole if self.name.contains('*') => {
                version.has(Change::GlobsFollowAliases) && self.matches_builtin(alias)
            }
            Form::Specifier if self.parameter(version).is_none() => false,
            _ => builtins::current_name(self.name) == alias,
        };
        names_it
            && self.place.list != List::Allow
            && (self.place.layer != Layer::Cli || self.place.skill.is_some())
            && validity::is_valid_name(self.name)
    }
}

/// `None` where the parentheses make Claude Code skip the rule.
fn form_of<'s>(
    name: &str,
    content: Option<&'s str>,
    place: RulePlace,
    version: Version,
) -> Option<Form<'s>> {
    let (is_cli, is_mcp) = (place.layer == Layer::Cli, name.starts_with(PREFIX));
    match content {
        None => Some(Form::Whole),
        Some("" | "*") if is_cli => Some(Form::Whole),
        Some("*") if !is_mcp => Some(Form::Whole),
        Some("") => None,
        Some(_) if !is_mcp => Some(Form::Specifier),
        Some(_) if place.list == List::Allow => None,
        Some(content) if is_cli => Parameter::parse(content).map(Form::Parameter),
        Some(content) => validity::parameter(name, content, version).map(Form::Parameter),
    }
}

/// A glob that does not spell out its server, which an allow list may not hold.
fn is_unanchored_glob(name: &str) -> bool {
    name.contains('*') && !matches!(split(name), Some((server, Some(_))) if !server.contains('*'))
}

/// The server part of `mcp__server` or `mcp__server__*`.
pub fn whole_server(name: &str) -> Option<&str> {
    split(name).filter(|(_, tool)| matches!(tool, None | Some("*"))).map(|(server, _)| server)
}

/// Whether `name` stands for a whole server, and `key` splits to that server.
pub fn matches_server_part(name: &str, key: &str) -> bool {
    whole_server(name).is_some_and(|server| split(key).is_some_and(|(part, _)| part == server))
}

/// Whether a rule without parentheses in `list` matches the tool with this key.
pub fn name_matches(name: &str, list: List, key: &Key, version: Version) -> bool {
    let is_loose_match = || matches_server_part(name, key) || glob::matches(name, key);
    match list {
        _ if name == &**key => true,
        _ if !version.has(Change::RulesKnowTheServer) => is_loose_match(),
        List::Allow => spells_own(name, key) && is_loose_match(),
        List::Deny | List::Ask => name == key.own() || is_loose_match(),
    }
}

fn spells_own(name: &str, key: &Key) -> bool {
    name.strip_prefix(key.own()).is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATOR))
}
