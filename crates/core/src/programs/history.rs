//! Where earlier versions of Claude Code were recorded to treat a command differently.

use crate::shell::Word;
use crate::version::Version;

/// The first recorded version that behaves as the newest does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Since(Option<Version>);

impl Since {
    const ALWAYS: Self = Self(None);
    pub const V299: Self = Self(Some(Version(2, 1, 299)));
    const V324: Self = Self(Some(Version(2, 1, 324)));
    pub const V358: Self = Self(Some(Version(2, 1, 358)));

    pub fn is_after(self, version: Version) -> bool {
        version < Version::NEWEST && Some(version) < self.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// Before, some of its paths and arguments were not checked.
    pub checked: Since,
    /// Before, other deny rules bound its paths.
    pub denied: Since,
    /// Before, it needed no rule in more forms.
    pub read_only: Since,
    /// Before, `acceptEdits` mode approved it in more forms.
    pub is_edit: Since,
}

impl History {
    /// `has_late_paths`: it names a path in a flag, or among the tests of a `find`.
    pub(super) fn of(program: &Word, has_late_paths: bool, has_hazard: bool) -> Self {
        let name = program.text.as_str();
        let checked = match name {
            _ if has_late_paths => Since::V358,
            _ if name.contains('/') || has_hazard && name != "find" => Since::V324,
            "cmp" | "comm" | "egrep" | "expand" | "fgrep" | "fmt" | "fold" | "gawk" | "git"
            | "man" | "mawk" | "nawk" | "numfmt" | "pr" | "rev" | "tac" | "tee" | "tr"
            | "tsort" | "unexpand" => Since::V299,
            _ => Since::ALWAYS,
        };
        let (denied, read_only, is_edit) = match name {
            "cp" => (Since::V358, Since::ALWAYS, Since::ALWAYS),
            "mv" => (Since::V324, Since::ALWAYS, Since::V358),
            "find" if has_hazard => (Since::V324, Since::ALWAYS, Since::ALWAYS),
            "sed" => (Since::V299, Since::ALWAYS, Since::ALWAYS),
            "touch" => (Since::ALWAYS, Since::ALWAYS, Since::V324),
            "ps" | "pyright" => (Since::ALWAYS, Since::V299, Since::ALWAYS),
            "grep" | "which" => (Since::ALWAYS, Since::V324, Since::ALWAYS),
            "printf" => (Since::ALWAYS, Since::V358, Since::ALWAYS),
            _ => Default::default(),
        };
        Self { checked, denied, read_only, is_edit }
    }
}
