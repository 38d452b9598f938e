//! What one file says, as it is being read.

use super::listing::Listing;
use super::schema::Mismatch;
use crate::content::{Agent, Content, Handler, ListKey};
use crate::document::{About, Destination, Fault, Role};
use crate::entries::{DocumentId, Entry};
use crate::file::File;
use crate::paths;
use crate::question::Answers;
use crate::span::{Span, Splice};
use crate::syntax::literal::{Cause, Flaw};
use crate::syntax::{At, Member, Node};
use rulescope_analysis::findings::{Severity, cause_message};
use rulescope_core::message;
use rulescope_core::naming::{PREFIX, builtins};
use rulescope_core::scenario::{Layer, Mode, Server, SubagentKind, SubagentList};
use rulescope_core::spelling::squash;
use rulescope_core::version::{Change, Version};
use rulescope_core::words::{Arg, Message};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub id: DocumentId,
    pub file: &'a File,
    /// Tidied. Empty for a pasted text.
    pub path: &'a str,
    pub role: &'a Role,
    /// The name of the folder that was imported.
    pub folder: &'a str,
    pub version: Version,
    pub answers: &'a Answers,
}

#[derive(Default)]
pub struct Reading {
    pub content: Content,
    pub about: About,
    pub listing: Option<Listing>,
    /// Why Claude Code ignores the whole file.
    pub(super) voids: Vec<Void>,
    /// Keys or flags whose values are code.
    pub(super) not_literal: Vec<String>,
    /// The shell word whose JSON is being read.
    pub(super) word: Option<Span>,
}

pub struct Void {
    pub cause: Cause,
    pub span: Span,
    /// Says more than the cause does.
    pub why: Option<Message>,
    /// The repair.
    pub splice: Option<Splice>,
}

impl From<Flaw> for Void {
    fn from(Flaw { cause, span, repair }: Flaw) -> Self {
        Self { cause, span, why: None, splice: repair.map(|text| (span, text)) }
    }
}

impl Void {
    pub fn of(context: &Context<'_>, cause: Cause, mismatch: &Mismatch<'_>) -> Self {
        let why = context.with_doubt(mismatch.message(), mismatch.has_changed());
        let splice = mismatch.repair(context.text());
        Self { cause, span: mismatch.node.span, why: Some(why), splice }
    }

    pub fn message(&self) -> Message {
        self.why.clone().unwrap_or_else(|| cause_message(self.cause.as_str()))
    }
}

impl Context<'_> {
    pub fn plugin(&self) -> Option<&str> {
        self.role.plugin.as_deref()
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    /// Adds that the chosen version may differ from the newest, on which `cause` was recorded.
    pub fn with_doubt(&self, cause: Message, has_changed: bool) -> Message {
        let (version, newest) = (self.version, Version::NEWEST);
        match has_changed && version < newest {
            true => message!("settings.older", cause, version, newest),
            false => cause,
        }
    }

    /// The layer, unless it has to be guessed.
    pub fn known_layer(&self) -> Option<Layer> {
        self.file.layer.or_else(|| paths::layer_of(self.path).filter(|_| self.role.guess.is_none()))
    }
}

impl Reading {
    pub fn entry<T>(&mut self, value: T, span: Span) -> Entry<T> {
        Entry { span: Some(span), word: self.word, ..self.content.entry(value) }
    }

    pub fn add_server(&mut self, server: Server, span: Span) {
        let entry = self.entry(server, span);
        self.content.servers.push(entry);
    }

    pub fn add_hook(&mut self, handler: Handler, span: Span) {
        let entry = self.entry(handler, span);
        self.content.hooks.push(entry);
    }

    pub fn add_texts(&mut self, key: ListKey, texts: impl IntoIterator<Item = At<String>>) {
        let entries: Vec<_> = texts.into_iter().map(|it| self.entry(it.value, it.span)).collect();
        self.content.edit_list(key, |texts| match texts.is_empty() {
            true => *texts = entries,
            false => texts.extend(entries),
        });
    }

    pub fn pick_builtins(&mut self, span: Span, names: impl IntoIterator<Item = At<String>>) {
        self.content.picks_builtins = Some(self.entry((), span));
        self.add_texts(ListKey::BuiltinTools, names);
    }

    /// `list` gives the entries of one of the subagent's or skill's lists.
    pub fn add_subagent(
        &mut self,
        At { value: agent, span }: At<Agent>,
        list: impl Fn(SubagentList) -> Option<Vec<At<String>>>,
    ) {
        let position = self.content.subagents.len();
        let [granting, _] = agent.kind.lists().map(|which| {
            list(which).map(|texts| self.add_texts(ListKey::Subagent(position, which), texts))
        });
        let inherits_tools = granting.is_none() || agent.kind == SubagentKind::Skill;
        let entry = self.entry(Agent { inherits_tools, ..agent }, span);
        self.content.subagents.push(entry);
    }

    /// The hooks and servers that `read` adds belong to this subagent or skill.
    pub fn owned_by(&mut self, owner: &str, read: impl FnOnce(&mut Self)) {
        let (hooks, servers) = (self.content.hooks.len(), self.content.servers.len());
        read(self);
        let hooks = self.content.hooks.iter_mut().skip(hooks).map(|it| &mut it.value.hook.owner);
        let servers = self.content.servers.iter_mut().skip(servers).map(|it| &mut it.value.owner);
        hooks.chain(servers).for_each(|it| *it = Some(owner.to_owned()));
    }

    pub fn set_mode(&mut self, word: &str, span: Span) -> bool {
        self.content.mode = mode(word).map(|mode| self.entry(mode, span));
        self.content.mode.is_some()
    }

    pub fn has(&mut self, context: &Context<'_>, change: Change) -> bool {
        self.about.depends_on_version = true;
        context.version.has(change)
    }

    pub fn void(&mut self, cause: Cause, span: Span, repair: Option<String>) {
        self.voids.push(Flaw { cause, span, repair }.into());
    }

    pub fn misplaced(&mut self, severity: Severity, span: Span, message: Message) {
        let span = self.word.unwrap_or(span);
        self.about.faults.push(Fault { cause: None, severity, span, message, destination: None });
    }

    fn movable(&mut self, severity: Severity, key: Span, message: Message, to: Destination) {
        self.misplaced(severity, key, message);
        if let Some(fault) = self.about.faults.last_mut() {
            fault.destination = Some(to);
        }
    }

    fn belongs_in(&mut self, severity: Severity, member: &Member<'_>, place: String) {
        let (key, to) = (Arg::plain(&*member.key), Destination::Setting(place.clone()));
        let message = message!("import.misplaced", key, place = Arg::plain(place));
        self.movable(severity, member.key_span, message, to);
    }

    /// Reports each of `keys` that stands in `node`, where it does nothing.
    pub fn misplaced_keys(&mut self, node: &Node<'_>, keys: &[(&str, Severity, &str)]) {
        for &(key, severity, place) in keys {
            if let Some(member) = node.member(key).filter(|member| !member.node.is_empty()) {
                self.belongs_in(severity, member, place.to_owned());
            }
        }
    }

    /// Reports each key that is a slip for one of `known`. `parent` is the path to them.
    pub fn misspelt_keys(&mut self, node: &Node<'_>, parent: &str, known: &[(&str, Severity)]) {
        const MOST_SLIPS: usize = 2;
        let squashed: Vec<_> = known.iter().map(|(meant, _)| squash(meant)).collect();
        for member @ Member { key, node, .. } in node.members() {
            if key.len() >= 32 || node.is_empty() || known.iter().any(|it| it.0 == key) {
                continue;
            }
            let key = squash(key);
            let is_near = |meant: &String| {
                key.chars().count().abs_diff(meant.len()) <= MOST_SLIPS
                    && strsim::osa_distance(&key, meant) <= MOST_SLIPS
            };
            if let Some(((meant, severity), _)) =
                known.iter().zip(&squashed).find(|it| is_near(it.1))
            {
                self.belongs_in(*severity, member, [parent, meant].concat());
            }
        }
    }

    /// Reports each of `known` that is lost because its key is written again.
    pub fn repeated_keys(&mut self, node: &Node<'_>, known: &[(&str, Severity)]) {
        for &(key, severity) in known {
            let mut written = node.written_members().iter().filter(|it| it.key == key);
            written.next_back();
            if let Some(lost) = written.find(|it| !it.node.is_empty()) {
                let message = message!("import.repeated-key", key = Arg::plain(key));
                self.movable(severity, lost.key_span, message, Destination::Twin);
            }
        }
    }

    /// Says what was left out, and marks the verdicts as depending on it.
    pub fn say_unmodelled(&mut self, notice: Message) {
        self.content.rest.unmodelled = true;
        self.about.notices.push(notice);
    }

    /// Names a key whose effect is not modelled.
    pub fn say_not_judged(&mut self, key: &str) {
        // These answer a prompt, and so change no verdict.
        const AFTERWARDS: [&str; 3] =
            ["canUseTool", "permissionPromptToolName", "--permission-prompt-tool"];
        self.content.rest.unmodelled |= !AFTERWARDS.iter().any(|it| squash(it) == squash(key));
        self.about.notices.push(message!("import.not-judged", key = Arg::plain(key)));
    }
}

pub fn mode(word: &str) -> Option<Mode> {
    if word == "manual" { Some(Mode::Default) } else { Mode::parse(word) }
}

pub fn names_a_tool(rule: &str) -> bool {
    rule.starts_with(PREFIX) || builtins::is_known(rule.split('(').next().unwrap_or(rule))
}
