//! Calls that one narrow rule could allow. Only what is known to be routine has a family, so no
//! rule that runs any code is ever made.

use crate::findings::diagnosis::name_words;
use crate::lookup::exact_rule;
use crate::routine::{Routine, is_plain_word, plain_start, routine, starts};
use rulescope_core::calls::ToolKind;
use rulescope_core::message;
use rulescope_core::naming::{NamedTool, builtins};
use rulescope_core::scenario::Folders;
use rulescope_core::specifiers::Access;
use rulescope_core::words::Message;

/// A tool whose name starts with one of these, after its server's, is taken to read.
const READING_VERBS: &[&str] = &["describe", "find", "get", "list", "read", "resolve", "search"];
/// Outside the home, a folder is proposed only below one of these.
const SHARED_FOLDERS: &[&str] = &["opt", "srv", "tmp", "usr"];
/// They are hidden, as dot folders are.
const PRIVATE_FOLDERS: &[&str] = &["AppData", "Library"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Command,
    Files(Access),
    Host,
    Search,
    /// An MCP tool that its server calls read-only.
    ReadOnlyTool,
    ToolNamedAsReading,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Family {
    pub kind: Kind,
    /// What every member starts with: a command's first words, a top folder, or a whole rule.
    pub stem: String,
    /// The longest start that the members so far share, in whole words or names.
    shared: String,
    /// Every member so far is just `shared`.
    is_exact: bool,
}

impl Family {
    pub fn of_command(command: &str) -> Option<Self> {
        let plain = plain_start(command);
        let stem = if let Routine::Start(start) = routine(command)? { start } else { plain };
        let is_exact = plain == command;
        Some(Self { kind: Kind::Command, stem: stem.into(), shared: plain.into(), is_exact })
    }

    /// `text` is the call's command, path or URL, as seen from `folder`.
    pub fn of_builtin(tool: &str, text: &str, folder: &str, folders: &Folders) -> Option<Self> {
        match tool {
            "Bash" => Self::of_command(text),
            "WebFetch" => Some(Self::whole(Kind::Host, exact_rule(tool, text, folders)?)),
            "WebSearch" => Some(Self::whole(Kind::Search, tool.to_owned())),
            _ => {
                let ToolKind::File(access) = ToolKind::of(tool) else { return None };
                let path = folders.resolve(folder, text);
                let is_search = builtins::SEARCH.contains(&tool);
                let parent = if is_search { &path } else { path.rsplit_once('/')?.0 };
                let has_hidden_name = path.rsplit('/').next()?.starts_with('.');
                Self::of_folder(access, parent, folders).filter(|_| !has_hidden_name)
            }
        }
    }

    /// Edits in the project's plain folders, and reads in others. Never all of either.
    fn of_folder(access: Access, folder: &str, folders: &Folders) -> Option<Self> {
        let below = |top: &str| Folders::below(top, folder);
        let (anchor, rest, depth) = match (access, below(&folders.project), below(&folders.home)) {
            (Access::Edit, Some(rest), _) => ("./", rest, 1),
            (Access::Read, None, Some(rest)) => ("~/", rest, 1),
            (Access::Read, None, None) => ("//", below("/")?, 2),
            _ => return None,
        };
        let top = rest.split('/').next()?;
        let is_plain = |name: &str| is_plain_word(name) && !name.starts_with('.');
        let is_open = if depth == 1 {
            !PRIVATE_FOLDERS.contains(&top)
        } else {
            SHARED_FOLDERS.contains(&top)
        };
        let stem = starts(rest, '/').nth(depth - 1)?;
        (is_open && rest.split('/').all(is_plain)).then(|| Self {
            kind: Kind::Files(access),
            stem: [anchor, stem].concat(),
            shared: [anchor, rest].concat(),
            is_exact: false,
        })
    }

    pub fn of_tool(tool: &NamedTool<'_>) -> Option<Self> {
        let words = name_words(tool.key.tool());
        let own = name_words(tool.key.segment());
        let verb = words.iter().find(|word| !own.contains(word));
        let is_named_so = verb.is_some_and(|it| READING_VERBS.contains(&it.as_str()))
            && !words.iter().any(|word| matches!(word.as_str(), "and" | "or" | "then"));
        let kind = match tool.read_only {
            Some(true) => Kind::ReadOnlyTool,
            None if is_named_so => Kind::ToolNamedAsReading,
            _ => return None,
        };
        Some(Self::whole(kind, tool.key.to_string()))
    }

    fn whole(kind: Kind, rule: String) -> Self {
        Self { kind, shared: rule.clone(), stem: rule, is_exact: true }
    }

    /// Widens it to hold another member, which has the same stem.
    pub fn join(&mut self, other: &Self) {
        self.is_exact &= other.is_exact && self.shared == other.shared;
        let separator = if self.kind == Kind::Command { ' ' } else { '/' };
        let names = self.shared.split(separator).zip(other.shared.split(separator));
        let length: usize =
            names.take_while(|(one, other)| one == other).map(|it| it.0.len() + 1).sum();
        self.shared.truncate(length.saturating_sub(1).max(self.stem.len()));
    }

    /// Whether its rule allows a command with any further arguments.
    pub fn takes_arguments(&self) -> bool {
        self.kind == Kind::Command && !self.is_exact
    }

    /// For a family of files, the absolute path of the folder that its rule opens.
    pub fn folder(&self, folders: &Folders) -> String {
        folders.resolve(&folders.project, self.shared.strip_prefix('/').unwrap_or(&self.shared))
    }

    pub fn rule(&self) -> String {
        let shared = &self.shared;
        match self.kind {
            Kind::Command if self.takes_arguments() => format!("Bash({shared} *)"),
            Kind::Command => format!("Bash({shared})"),
            Kind::Files(Access::Read) => format!("Read({shared}/**)"),
            Kind::Files(Access::Edit) => format!("Edit({shared}/**)"),
            _ => shared.clone(),
        }
    }

    /// What else its rule lets through. It repeats no text of the rule, which may be masked.
    pub fn also(&self) -> Message {
        match self.kind {
            Kind::Command if self.is_exact => message!("replay.also.exact"),
            Kind::Command => message!("replay.also.arguments"),
            Kind::Files(Access::Read) => message!("replay.also.read"),
            Kind::Files(Access::Edit) => message!("replay.also.edit"),
            Kind::Host => message!("replay.also.host"),
            Kind::Search => message!("replay.also.search"),
            Kind::ReadOnlyTool => message!("replay.also.read-only-tool"),
            Kind::ToolNamedAsReading => message!("replay.also.named-tool"),
        }
    }

    /// A word that a call must hold, in its name, text or folder, for the rule to bear on it.
    pub fn keyword(&self) -> &str {
        let words = self.stem.trim_end_matches(')').split([' ', '/', ':']);
        let words = words.skip(usize::from(self.kind == Kind::Host));
        words.max_by_key(|word| word.len()).unwrap_or_default()
    }
}
