//! The content of a `Read(…)` or `Edit(…)` rule.

use super::gitignore::{self, Gitignore};
use crate::rules::syntax::unescape;
use crate::scenario::{Folders, Layer, List, RulePlace, Scenario, is_masked};
use crate::version::Change;

/// Where a pattern starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// `//path`
    Root,
    /// `~/path`
    Home,
    /// `/path`: `~/.claude` in user settings, and otherwise the project.
    Settings,
    /// `path` or `./path`
    Current,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathPattern {
    pub anchor: Anchor,
    /// The absolute path on which the anchor lands.
    pub base: String,
    /// A gitignore pattern below `base`, as it is written.
    pub pattern: String,
    /// It starts with `!`, and takes paths out of the earlier relative rules of its list.
    pub is_negated: bool,
    gitignore: Gitignore,
    /// A relative deny or ask rule also holds in each additional directory.
    other_bases: Vec<String>,
    /// Letter case does not count in the base either.
    ignores_all_case: bool,
}

impl PathPattern {
    pub fn parse(content: &str, place: RulePlace, scenario: &Scenario) -> Self {
        let Folders { home, project } = &scenario.folders;
        let content = unescape(content);
        let settings = match place.layer {
            Layer::User => scenario.folders.resolve(home, ".claude"),
            _ => project.clone(),
        };
        let starts = [
            ("//", Anchor::Root, "/"),
            ("~/", Anchor::Home, home),
            ("/", Anchor::Settings, &settings),
            ("./", Anchor::Current, project),
        ];
        let (anchor, base, rest) = starts
            .into_iter()
            .find_map(|(start, anchor, base)| Some((anchor, base, content.strip_prefix(start)?)))
            .unwrap_or((Anchor::Current, project, &content));
        let negated = rest.strip_prefix('!').filter(|_| anchor == Anchor::Current);
        let mut pattern = negated.unwrap_or(rest).trim_end_matches(' ').to_owned();
        while pattern.contains("//") {
            pattern = pattern.replace("//", "/");
        }
        let restricts = place.list != List::Allow;
        // `src/**` is read as `src`, so that under deny and ask it matches at any depth.
        let folder = pattern.strip_suffix("/**").filter(|folder| !folder.is_empty());
        let is_anchored = anchor != Anchor::Current || (folder.is_some() && !restricts);
        let version = scenario.judged_version();
        let holds_elsewhere = restricts
            && anchor == Anchor::Current
            && version.has(Change::PathRulesReachOtherDirectories);
        Self {
            anchor,
            base: base.to_owned(),
            is_negated: negated.is_some(),
            gitignore: Gitignore::new(folder.unwrap_or(&pattern), is_anchored),
            other_bases: scenario.other_directories().filter(|_| holds_elsewhere).collect(),
            ignores_all_case: restricts && version.has(Change::DenyPathsIgnoreCase),
            pattern,
        }
    }

    /// Whether we know what it matches. A masked pattern, or a rare syntax, matches nothing here.
    pub fn is_known(&self) -> bool {
        self.gitignore.is_plain() && !is_masked(&self.pattern)
    }

    /// `false` for a pattern that no ordinary path matches, such as one with `..` or braces.
    pub fn can_match(&self) -> bool {
        let pattern = &self.pattern;
        let has_braces = pattern.split('{').skip(1).any(|it| it.contains(',') && it.contains('}'));
        let is_odd = has_braces || pattern.starts_with([' ', '$']) || pattern.starts_with("~/");
        !self.is_known() || (!is_odd && self.witness().is_some())
    }

    /// A name that each matching path holds, in lower case.
    pub fn literal_name(&self) -> Option<&str> {
        self.gitignore.literal_name()
    }

    fn bases(&self) -> impl Iterator<Item = &String> {
        [&self.base].into_iter().chain(&self.other_bases)
    }

    /// Whether it matches an absolute path, or a folder above it.
    pub fn matches(&self, path: &str) -> bool {
        self.matches_unless(path, &[])
    }

    /// The same after `negations`. As in git, nothing comes back from below a matched folder.
    pub fn matches_unless(&self, path: &str, negations: &[&Self]) -> bool {
        let lower = path.to_lowercase();
        self.bases().any(|base| {
            let is_below = self.ignores_all_case || Folders::below(base, path).is_some();
            let below = Folders::below(&base.to_lowercase(), &lower)
                .filter(|it| is_below && !it.is_empty());
            let Some(below) = below else { return false };
            let folders = below.match_indices('/').filter_map(|(end, _)| below.get(..end));
            folders.map(|it| (it, true)).chain([(below, false)]).any(|(path, is_folder)| {
                let fits = |it: &Self| it.gitignore.matches(path, is_folder);
                fits(self) && !negations.iter().any(|it| fits(it))
            })
        })
    }

    /// Whether it matches all that `other` does. `None`: not known.
    pub fn covers(&self, other: &Self) -> Option<bool> {
        if !self.is_known() || !other.is_known() {
            return None;
        }
        if self.is_negated || other.is_negated {
            return (self == other).then_some(true);
        }
        let includes = |wide: &String, narrow: &String| {
            let [wide, narrow] = [wide, narrow].map(|base| base.to_lowercase());
            gitignore::includes(&self.names(&wide), &other.names(&narrow))
        };
        if other.bases().all(|narrow| self.bases().any(|wide| includes(wide, narrow))) {
            return Some(true);
        }
        other.examples().any(|path| !self.matches(&path)).then_some(false)
    }

    fn names<'a>(&'a self, base: &'a str) -> Vec<&'a str> {
        base.split('/').filter(|name| !name.is_empty()).chain(self.gitignore.names()).collect()
    }

    /// An absolute path that it matches.
    pub fn witness(&self) -> Option<String> {
        self.examples().next()
    }

    /// Absolute paths that it matches, the plainest first: at each depth, under each base.
    pub fn examples(&self) -> impl Iterator<Item = String> {
        let fillers = [("file", ""), ("other", "sub/"), ("q7", "q7/q8/")];
        let paths = fillers.into_iter().flat_map(move |(name, depth)| {
            let lead = if self.gitignore.is_anchored { "" } else { depth };
            let path = [lead, &filled(&self.pattern, name, depth)].concat();
            self.bases().map(move |base| join(base, &path))
        });
        let is_real =
            |path: &String| path.split('/').skip(1).all(|it| !matches!(it, "" | "." | ".."));
        paths.filter(is_real).filter(|path| self.matches(path))
    }

    /// An absolute path that looks as if it matched, and does not.
    pub fn near_miss(&self) -> Option<String> {
        let witness = self.witness()?;
        let below = Folders::below(&self.base, &witness)?;
        let above = self.base.rsplit_once('/').map_or("", |(above, _)| above);
        let near = [
            [&witness, ".local"].concat(),
            join(&self.base, &["sub/", below].concat()),
            join(above, below),
        ];
        near.into_iter().find(|path| !self.matches(path))
    }
}

fn join(folder: &str, path: &str) -> String {
    [folder.trim_end_matches('/'), "/", path.trim_start_matches('/')].concat()
}

/// A pattern with `name` for its stars, and `depth` for each `**/`.
fn filled(pattern: &str, name: &str, depth: &str) -> String {
    let pattern = pattern.strip_suffix('/').map_or(pattern.to_owned(), |it| [it, "/*"].concat());
    let pattern = pattern.replace("**/", depth).replace("**", "*");
    let (mut characters, mut path) = (pattern.chars(), String::new());
    while let Some(character) = characters.next() {
        match character {
            '*' if depth.is_empty() && !path.is_empty() && !path.ends_with(['/', '.']) => {}
            '*' => path.push_str(name),
            '?' => path.extend(name.chars().next()),
            '\\' => path.extend(characters.next()),
            '[' => {
                path.extend(characters.next());
                characters.find(|it| *it == ']');
            }
            _ => path.push(character),
        }
    }
    path
}
