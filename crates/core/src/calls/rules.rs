//! A scenario's rules on built-in tools, parsed once and sorted by kind.

use super::bash::CommandRules;
use super::named::Candidates;
use super::{Context, FileRules, Ground, Part, Ruling, Subject, ToolKind, auto_mode, file_tools};
use crate::naming::builtins;
use crate::rules::{CompiledInput, CompiledParameter, Form, Rule, RuleSet};
use crate::scenario::{ELLIPSIS, Layer, List, Mode, RuleId, Scenario, TiVec, is_masked};
use crate::specifiers::{Access, Specifier};
use crate::unknown::Unknown;
use crate::version::Version;
use rustc_hash::{FxHashMap, FxHashSet};

/// Built-in tools still compare parameters as MCP tools did in this version.
const EXACT_PARAMETERS: Version = Version::OLDEST;

/// A rule that may match, and why that is not known.
type Unread = (Unknown, RuleId, List);

/// What binds one tool, but for command and path patterns.
#[derive(Debug, Default)]
struct ToolRules {
    /// The first rule on every call.
    whole: Option<(RuleId, List)>,
    parameters: Vec<(RuleId, List, CompiledParameter)>,
    /// Rules on a host or a name.
    named: Vec<(RuleId, List)>,
    /// The first of each list and cause.
    unread: Vec<Unread>,
}

#[derive(Debug)]
pub struct CallRules {
    specifiers: TiVec<RuleId, Option<Specifier>>,
    pub commands: CommandRules,
    pub files: FileRules,
    by_tool: FxHashMap<&'static str, ToolRules>,
    /// Allow rules that `auto` mode may set aside.
    shaky: FxHashSet<RuleId>,
}

impl CallRules {
    pub fn new(scenario: &Scenario, rules: &RuleSet<'_>, mode: Mode) -> Self {
        let mut sorted = Self {
            specifiers: TiVec::with_capacity(rules.all().len()),
            commands: CommandRules::default(),
            files: FileRules::new(scenario),
            by_tool: FxHashMap::default(),
            shaky: FxHashSet::default(),
        };
        for (id, rule) in rules.all().iter_enumerated() {
            let specifier = Specifier::of(rule, scenario);
            if rule.is_in_force() && rule.may_name_builtin() {
                let is_aside = match &specifier {
                    _ if mode != Mode::Auto || rule.place.list != List::Allow => Some(false),
                    Some(Specifier::Command(it)) => {
                        auto_mode::sets_aside(it, scenario.judged_version())
                    }
                    _ => Some(matches!(builtins::current_name(rule.name), "Bash" | "Agent")),
                };
                sorted.shaky.extend(is_aside.is_none().then_some(id));
                if is_aside != Some(true) {
                    sorted.add(id, rule, specifier.as_ref(), scenario);
                }
            }
            sorted.specifiers.push(specifier);
        }
        sorted
    }

    fn add(
        &mut self,
        id: RuleId,
        rule: &Rule<'_>,
        specifier: Option<&Specifier>,
        scenario: &Scenario,
    ) {
        let list = rule.place.list;
        // The SDK drops it from its managed settings. A managed file was not recorded.
        let may_be_dropped = rule.place.layer == Layer::Managed
            && matches!(specifier, Some(Specifier::Path(_, it)) if it.is_negated);
        let unread = match specifier {
            _ if is_masked(rule.text) => Some(Unknown::Masked),
            Some(Specifier::Path(_, pattern)) if !pattern.is_known() => Some(Unknown::Unmodelled),
            Some(Specifier::Unjudged) => Some(Unknown::Unmodelled),
            _ if may_be_dropped => Some(Unknown::Unmodelled),
            _ => None,
        };
        if let Some(unknown) = unread {
            for tool in builtins::all().filter(|tool| may_bind(rule, specifier, tool)) {
                let known = &mut self.by_tool.entry(tool).or_default().unread;
                let is_new = known.iter().all(|it| (it.0, it.2) != (unknown, list));
                known.extend(is_new.then_some((unknown, id, list)));
            }
        }
        match specifier {
            Some(Specifier::Command(pattern)) => self.commands.add(id, rule, pattern),
            Some(Specifier::Path(access, pattern)) => self.files.add(id, rule, *access, pattern),
            _ => {}
        }
        let is_on_files = matches!(specifier, None | Some(Specifier::Path(..)));
        if rule.name == "Read" && is_on_files && !may_be_dropped {
            self.files.note_reading(list);
        }
        let is_named = matches!(
            specifier,
            Some(Specifier::Domain(_) | Specifier::Agent(_) | Specifier::Skill(_))
        );
        let parameter = Specifier::parameter_of(rule, scenario);
        if rule.form != Form::Whole && !is_named && parameter.is_none() {
            return;
        }
        // A settings file that denies all reading denies editing too.
        let bars_edits =
            list == List::Deny && rule.place.layer != Layer::Cli && rule.matches_builtin("Read");
        for tool in builtins::all() {
            let is_barred = bars_edits && ToolKind::of(tool) == ToolKind::File(Access::Edit);
            if is_barred || rule.matches_builtin(tool) {
                self.by_tool.entry(tool).or_default().whole.get_or_insert((id, list));
            } else if builtins::current_name(rule.name) == tool {
                let rules = self.by_tool.entry(tool).or_default();
                rules
                    .parameters
                    .extend(parameter.map(|it| (id, list, it.compiled(EXACT_PARAMETERS))));
                rules.named.extend((is_named && unread.is_none()).then_some((id, list)));
            }
        }
    }

    /// `None` for a rule on a whole tool, or on an MCP tool.
    pub fn specifier(&self, id: RuleId) -> Option<&Specifier> {
        self.specifiers.get(id)?.as_ref()
    }

    fn command(
        &self,
        line: &str,
        whole: Option<(RuleId, List)>,
        context: &Context<'_>,
    ) -> (Ruling, Vec<Part>) {
        let in_mode = |mode| self.commands.judge(line, whole, &Context { mode, ..*context });
        if context.mode != Mode::Auto {
            return in_mode(context.mode);
        }
        // `auto` mode runs whatever `acceptEdits` would, but may refuse such a line for a `~`.
        let (mut ruling, parts) = in_mode(Mode::AcceptEdits);
        if line.contains(" ~") && in_mode(Mode::Default).0.ground != ruling.ground {
            ruling = ruling.or_else(Unknown::Unmodelled, Ground::Rule(List::Deny));
        }
        (ruling, parts)
    }

    /// The first rule that binds every call of a tool.
    pub fn whole(&self, tool: &str) -> Option<(RuleId, List)> {
        self.by_tool.get(tool)?.whole
    }

    pub fn judge(
        &self,
        subject: Subject<'_>,
        scenario: &Scenario,
        context: &Context<'_>,
    ) -> (Ruling, Vec<Part>) {
        let none = ToolRules::default();
        let rules = self.by_tool.get(subject.tool).unwrap_or(&none);
        let (mut whole, mut doubts) = (rules.whole, Vec::new());
        if !rules.parameters.is_empty() {
            let input = CompiledInput::new(subject.input, EXACT_PARAMETERS);
            // Only newer versions drop the slash before they compare.
            let is_in_doubt = subject.kind() == ToolKind::Skill
                && subject.text().is_some_and(|it| it.starts_with('/'));
            for (id, list, parameter) in &rules.parameters {
                if is_in_doubt {
                    doubts.push((Unknown::Unmodelled, *id, *list));
                } else if parameter.is_in_doubt(&input) {
                    doubts.push((Unknown::Masked, *id, *list));
                } else if parameter.matches(&input) && whole.is_none_or(|(_, first)| *list < first)
                {
                    whole = Some((*id, *list));
                }
            }
        }
        let (mut ruling, mut parts) =
            self.judge_by_kind(subject, whole, &rules.named, scenario, context);
        doubts.extend(&rules.unread);
        let is_text_masked = match subject.kind() {
            ToolKind::Command => has_masked_folder(scenario),
            ToolKind::File(_) if has_masked_folder(scenario) => true,
            _ => subject.text().is_some_and(is_masked),
        };
        for ruling in parts.iter_mut().map(|part| &mut part.ruling).chain([&mut ruling]) {
            self.add_doubts(ruling, subject, &doubts);
            if is_text_masked && whole.is_none_or(|(_, list)| list != List::Deny) {
                let anything =
                    [Ground::PreApproved, Ground::Rule(List::Ask), Ground::Rule(List::Deny)];
                ruling.doubts.extend(anything.map(|ground| (Unknown::Masked, ground)));
            }
            if scenario.sandbox
                && subject.kind() == ToolKind::Command
                && ruling.ground != Ground::Rule(List::Deny)
            {
                ruling.doubts.push((Unknown::Sandbox, Ground::PreApproved));
            }
        }
        if parts.iter().any(|part| self.is_shaky(&part.ruling)) {
            ruling.doubts.push((Unknown::Unmodelled, Ground::NoRule));
        }
        (ruling, parts)
    }

    fn judge_by_kind(
        &self,
        subject: Subject<'_>,
        whole: Option<(RuleId, List)>,
        named: &[(RuleId, List)],
        scenario: &Scenario,
        context: &Context<'_>,
    ) -> (Ruling, Vec<Part>) {
        let named = named.iter().filter_map(|(id, list)| Some((*id, *list, self.specifier(*id)?)));
        let named = Candidates { rules: named.collect(), whole };
        let is_auto = context.mode == Mode::Auto;
        let unless_ruled = |ground| match whole {
            Some((id, list)) => Ruling::on(Ground::Rule(list), Some(id)),
            None => Ruling::on(ground, None),
        };
        let ruling = match subject.kind() {
            ToolKind::Command => {
                return self.command(subject.text().unwrap_or_default(), whole, context);
            }
            ToolKind::File(access) => file_tools::judge(subject, access, whole, context),
            ToolKind::Fetch => named.fetch(subject, context.version),
            ToolKind::Agent => named.agent(subject, context.mode),
            ToolKind::Skill => named.skill(subject, scenario),
            ToolKind::Watched if is_auto => unless_ruled(Ground::NoRule),
            ToolKind::Free | ToolKind::Watched => unless_ruled(Ground::PreApproved),
            ToolKind::Guarded | ToolKind::Interactive => unless_ruled(Ground::NoRule),
            ToolKind::NotRecorded if whole.is_some_and(|(_, list)| list != List::Allow) => {
                unless_ruled(Ground::NoRule)
            }
            ToolKind::NotRecorded => unless_ruled(Ground::PreApproved)
                .or_else(Unknown::Unmodelled, Ground::Rule(List::Ask)),
        };
        (ruling, Vec::new())
    }

    fn is_shaky(&self, ruling: &Ruling) -> bool {
        ruling.ground == Ground::Rule(List::Allow)
            && ruling.rule.is_some_and(|id| self.shaky.contains(&id))
    }

    /// Adds what the rules that we cannot read could make of a ruling.
    fn add_doubts(&self, ruling: &mut Ruling, subject: Subject<'_>, unread: &[Unread]) {
        if self.is_shaky(ruling) {
            ruling.doubts.push((Unknown::Unmodelled, Ground::NoRule));
        }
        let is_by_path =
            matches!(ruling.rule.and_then(|id| self.specifier(id)), Some(Specifier::Path(..)));
        for &(unknown, id, list) in unread {
            match ruling.ground {
                // The unread rule may be a negation.
                Ground::Rule(first) if first == list && is_by_path => {
                    let opposite =
                        if list == List::Allow { Ground::NoRule } else { Ground::PreApproved };
                    ruling.doubts.push((unknown, opposite));
                }
                Ground::Rule(first) if first <= list => {}
                _ if subject.kind() == ToolKind::Command => {
                    ruling.doubts.push((unknown, Ground::Rule(list)))
                }
                Ground::ProtectedPath if list == List::Allow => {}
                _ => ruling.allow_for(unknown, id, list),
            }
        }
    }
}

/// Whether a rule that we cannot read could bind a tool. Commands weigh their own masked patterns.
fn may_bind(rule: &Rule<'_>, specifier: Option<&Specifier>, tool: &str) -> bool {
    match (specifier, ToolKind::of(tool)) {
        (Some(Specifier::Command(_)), _) => false,
        (Some(Specifier::Path(..)), ToolKind::Command) => true,
        (Some(Specifier::Path(own, _)), ToolKind::File(access)) => {
            *own == access
                || rule.place.list == if *own == Access::Read { List::Deny } else { List::Allow }
        }
        _ => match rule.name.split_once(ELLIPSIS) {
            Some((start, _)) => {
                let start = start.split(['*', '(']).next().unwrap_or_default();
                let may_be_path = ["Read", "Edit"].iter().any(|it| it.starts_with(start));
                tool.starts_with(start)
                    || (may_be_path
                        && matches!(ToolKind::of(tool), ToolKind::Command | ToolKind::File(_)))
            }
            None => builtins::current_name(rule.name) == tool,
        },
    }
}

fn has_masked_folder(scenario: &Scenario) -> bool {
    let folders = [&scenario.folders.home, &scenario.folders.project];
    folders.into_iter().chain(&scenario.additional_directories).any(|it| is_masked(it))
}
