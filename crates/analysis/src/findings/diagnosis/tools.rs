//! A name whose server is right, and whose tool may not be.

use super::{Diagnosis, KnownTools, Miss};
use rulescope_core::message;
use rulescope_core::naming::{ANY_TOOL, Key, Spelled, full_name};
use rulescope_core::scenario::ServerId;
use rulescope_core::spelling::{Latitude, is_separator, squash};
use rulescope_core::words::{Arg, Message};

/// How two names that squash alike differ.
pub fn difference(typed: &str, meant: &str) -> Message {
    if typed.eq_ignore_ascii_case(meant) {
        message!("miss.case")
    } else if typed.replace('-', "_") == meant.replace('-', "_") {
        message!("miss.hyphen")
    } else {
        message!("miss.spelling")
    }
}

impl KnownTools<'_> {
    pub(super) fn on_server(&self, name: &str, spelled: &[Spelled<'_, '_>]) -> Diagnosis {
        self.try_on_server(name, spelled).unwrap_or(Diagnosis::Sound)
    }

    fn try_on_server(&self, name: &str, spelled: &[Spelled<'_, '_>]) -> Option<Diagnosis> {
        let scenario = self.evaluation.scenario;
        let (mut is_open, mut has_tools, mut first) = (false, false, None);
        for (servers, tool) in spelled {
            let tool = tool.filter(|tool| *tool != ANY_TOOL)?;
            for &index in servers.iter().filter(|index| self.loads(**index)) {
                let server = scenario.servers.get(index)?;
                is_open |= !server.is_complete();
                has_tools |= !server.listed_tools().is_empty();
                first.get_or_insert((server, *servers, tool));
            }
        }
        let (server, servers, tool) = first?;
        if tool.is_empty() {
            // `mcp__a___` may also be the tool `_` of a server `a`.
            return (spelled.len() == 1 || !is_open).then(|| self.without_tool(name));
        }
        if is_open && !has_tools {
            return None;
        }
        let server = &*full_name(server);
        if tool.contains('*') {
            if self.may_match(name) {
                return None;
            }
            let unused = || Diagnosis::Precaution(message!("miss.no-fit", server));
            return self.near_glob(name, is_open).or_else(|| (!is_open).then(unused));
        }
        if let Some(diagnosis) = self.respelled(name, is_open) {
            return Some(diagnosis);
        }
        // Beside `get_issue`, a server may well have gained `get_issues`.
        let singular = name.strip_suffix('s').filter(|_| is_open && tool.starts_with("get"));
        if singular.is_some_and(|it| self.has(it)) {
            return None;
        }
        let latitude = if is_open && !self.is_from_catalogue(name) {
            Latitude::Narrow
        } else {
            Latitude::Wide
        };
        for tools in servers.iter().filter_map(|index| self.spellings().tools.get(*index)) {
            if let Some(meant) = tools.meant(tool, latitude, &self.budget) {
                let cause = message!("miss.typo", typed = tool, meant);
                return Some(Miss::near(
                    cause,
                    vec![[name.strip_suffix(tool)?, meant].concat()],
                    is_open,
                ));
            }
        }
        if let Some(diagnosis) = self.renamed_in_catalogue(name, tool, servers) {
            return Some(diagnosis);
        }
        (!is_open).then(|| Miss::certain(message!("miss.no-tool", server, tool), Vec::new()))
    }

    /// A server renames a tool by adding words, as `browser_run_code` became `browser_run_code_unsafe`.
    /// And people write a name from memory, as `merge_pr`, `delete_repo` or `issue_create`.
    fn renamed_in_catalogue(
        &self,
        name: &str,
        tool: &str,
        servers: &[ServerId],
    ) -> Option<Diagnosis> {
        let server = servers.first().filter(|_| self.is_from_catalogue(name))?;
        let typed = name_words(tool);
        let has_every_word = |key: &&Key| {
            let words = name_words(key.tool());
            typed.iter().all(|typed| stands_for_one(typed, &words))
        };
        let listed = self.evaluation.tools_of(*server).iter().filter(|row| !row.tool.is_inferred());
        let longer: Vec<&Key> = listed.map(|row| &row.tool.key).filter(has_every_word).collect();
        let cause = message!(
            "miss.not-in-catalogue",
            tool,
            names = Arg::names(longer.iter().map(|it| it.tool()))
        );
        (!longer.is_empty())
            .then(|| Miss::near(cause, longer.iter().map(|it| it.to_string()).collect(), true))
    }

    pub(super) fn without_tool(&self, name: &str) -> Diagnosis {
        Miss::certain(message!("miss.no-tool-part"), self.corrected([name, ANY_TOOL].concat()))
    }

    /// A listed tool that differs from `name` only in case and separators.
    pub(super) fn respelled(&self, name: &str, may_match: bool) -> Option<Diagnosis> {
        let key = &*self.rows_at(self.spellings().keys.get(&squash(name))).next()?.tool.key;
        Some(Miss::near(difference(name, key), vec![key.to_owned()], may_match))
    }
}

/// The words of `get_issue`, `get-issue` or `getIssue`, in lower case.
pub fn name_words(name: &str) -> Vec<String> {
    let (mut spaced, mut is_after_lower) = (String::new(), false);
    for character in name.chars() {
        spaced.extend((is_after_lower && character.is_uppercase()).then_some('_'));
        spaced.push(character.to_ascii_lowercase());
        is_after_lower = character.is_lowercase();
    }
    spaced.split(is_separator).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// Whether it is one of the words, the start or the plural of one, or the initials of two.
fn stands_for_one(typed: &str, words: &[String]) -> bool {
    let singular = typed.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(typed);
    let is_word = |word: &String| {
        word == typed || word == singular || (singular.len() > 2 && word.starts_with(singular))
    };
    let are_initials =
        |pair: &[String]| pair.iter().filter_map(|it| it.chars().next()).eq(singular.chars());
    words.iter().any(is_word) || words.windows(2).any(are_initials)
}
