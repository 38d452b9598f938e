//! Why a name or a glob matches no tool. Rules, hook matchers and subagent entries all ask here.

mod builtins;
mod globs;
pub mod hooks;
mod known;
mod nicknames;
mod prefix;
mod servers;
mod text;
mod tools;

pub use builtins::{meant_builtin, misspelt_builtin};
pub use known::KnownTools;
pub use text::{concerns_mcp, half_width, whole_list};
pub use tools::name_words;

use rulescope_core::naming::split;
use rulescope_core::words::Message;

#[derive(Debug)]
pub enum Diagnosis {
    /// It matches, or nothing says that it does not.
    Sound,
    /// It names the server with this segment, which was not supplied.
    Unsupplied(String),
    /// A well-formed glob that no tool of its server fits today.
    Precaution(Message),
    Miss(Miss),
}

#[derive(Debug)]
pub struct Miss {
    pub cause: Message,
    /// What should stand there instead, if that is clear.
    pub meant: Vec<String>,
    /// A tool that is not known could still have the name.
    pub may_match: bool,
}

impl Miss {
    pub fn certain(cause: Message, meant: Vec<String>) -> Diagnosis {
        Diagnosis::Miss(Self { cause, meant, may_match: false })
    }

    fn near(cause: Message, meant: Vec<String>, may_match: bool) -> Diagnosis {
        Diagnosis::Miss(Self { cause, meant, may_match })
    }
}

impl KnownTools<'_> {
    /// Tries text that can never match, then a near miss, then a server that is not supplied.
    pub fn diagnose(&self, name: &str) -> Diagnosis {
        self.malformed(name).unwrap_or_else(|| self.well_formed(name))
    }

    /// A name beside its right spelling is kept for another set-up, and is no mistake.
    pub fn diagnose_beside(&self, name: &str, is_present: impl Fn(&str) -> bool) -> Diagnosis {
        match self.diagnose(name) {
            Diagnosis::Miss(Miss { meant, may_match: true, .. })
                if meant.iter().all(|it| is_present(it)) =>
            {
                match split(name).filter(|(server, _)| !server.contains('*')) {
                    Some((server, _)) if self.spelled(name).is_empty() => {
                        Diagnosis::Unsupplied(server.to_owned())
                    }
                    _ => Diagnosis::Sound,
                }
            }
            Diagnosis::Miss(_) if meant_builtin(name).is_some_and(is_present) => Diagnosis::Sound,
            diagnosis => diagnosis,
        }
    }

    fn well_formed(&self, name: &str) -> Diagnosis {
        if self.has(name) {
            return Diagnosis::Sound;
        }
        let spelled = self.spelled(name);
        if !spelled.is_empty() {
            return self.on_server(name, &spelled);
        }
        match split(name).filter(|(server, _)| !server.contains('*')) {
            Some(_) if name.contains('*') && self.may_match(name) => Diagnosis::Sound,
            Some((server, _)) => self.on_unknown_server(name, server),
            None => self.on_any_server(name),
        }
    }

    /// One mistake often hides another.
    fn corrected(&self, name: String) -> Vec<String> {
        match self.well_formed(&name) {
            Diagnosis::Miss(miss) if !miss.meant.is_empty() => miss.meant,
            _ => vec![name],
        }
    }

    /// Whether one of these rules is for a known tool, or for a whole supplied server.
    fn matches_any(&self, names: &[String]) -> bool {
        let is_server = |name| self.spelled(name).iter().any(|(_, tool)| tool.is_none());
        names.iter().any(|name| is_server(name) || self.may_match(name))
    }
}
