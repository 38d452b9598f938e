//! `xargs` adds arguments that no check can see.

use crate::programs::Usage;
use crate::shell::{Word, wrappers};
use crate::text::is_among;

/// They run with no rule after `xargs`.
const FREE: &str = "echo egrep fgrep grep head printf tail wc";
/// They read the files that they are given, which a `Read` deny rule could cover.
const READERS: &str = "cat cmp column comm cut diff egrep expand fgrep fmt fold grep head hexdump ls \
    md5sum nl numfmt od paste pr rev sha1sum sha256sum stat strings tac tail tr tsort unexpand wc";
/// An argument could make them write or run something.
const WRITERS: &str = "awk base64 cd cp env file gawk ln man mawk mkdir mv nawk rg rm rmdir sed sort \
    sudo tee touch uniq xargs";
/// Claude Code asks even where a rule allows `xargs` itself.
const UNCHECKED: &str = "find jq";

/// What a call of `xargs` starts.
#[derive(Clone, Copy)]
pub struct Fed<'a> {
    flags: &'a [Word],
    words: &'a [Word],
    guards_reads: bool,
}

impl<'a> Fed<'a> {
    /// `guards_reads`: there is a `Read` deny or ask rule.
    pub fn of(words: &'a [Word], guards_reads: bool) -> Option<Self> {
        words.first().filter(|it| it.text == "xargs")?;
        let length = wrappers::layer("xargs", words).map_or(words.len(), |it| it.length);
        let (flags, words) = (words.get(1..length)?, words.get(length..)?);
        Some(Self { flags, words, guards_reads })
    }

    fn program(self) -> &'a str {
        self.words.first().map_or("echo", |it| &it.text)
    }

    pub fn is_unchecked(self) -> bool {
        let is_odd = self.program() == "timeout"
            && wrappers::layer("timeout", self.words).is_none_or(|it| it.is_odd);
        let hides_script = is_among("awk gawk mawk nawk", self.program())
            && (self.words.len() == 1 || Usage::of(self.words).hazard.is_some());
        self.flags.is_empty() && (is_odd || hides_script || is_among(UNCHECKED, self.program()))
    }

    /// Whether an allow rule for the program also holds after `xargs`.
    pub fn keeps_rules(self) -> bool {
        let program = self.program();
        let may_take_paths =
            |it: &Word| it.text.starts_with('-') || is_among("diff grep", &it.text);
        !((program == "git" && self.words.get(1).is_some_and(may_take_paths))
            || is_among(WRITERS, program)
            || (self.guards_reads && is_among(READERS, program)))
    }

    /// Whether it runs with no rule.
    pub fn only_reads(self) -> bool {
        let is_known = |it: &Word| match it.text.strip_prefix('-') {
            Some("-" | "d" | "n" | "L" | "P") => true,
            Some(letters) => letters.chars().all(|it| "0rtx".contains(it)),
            None => !it.text.contains('\\'),
        };
        is_among(FREE, self.program())
            && self.keeps_rules()
            && self.flags.iter().all(is_known)
            && !self.words.iter().any(|it| it.is_glob || it.text.contains('$'))
    }
}
