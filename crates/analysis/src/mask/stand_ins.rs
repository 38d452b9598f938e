//! Stand-ins for the user's own folders. With `…` in their place, no verdict on a path would be sure.

use super::shown::is_separator;
use super::vocabulary::{STAND_INS, is_well_known, runs};
use rulescope_core::rules::glob;
use rulescope_core::scenario::{ELLIPSIS, Folders};
use std::borrow::Cow;

/// Each real folder with its stand-in, the longer one first.
#[derive(Clone, Debug, Default)]
pub struct StandIns(Vec<(String, String)>);

impl StandIns {
    /// Well-known names stay. Each other name gets one that none of the scenario's `texts` can tell
    /// from it, so that every rule reaches what it did. Failing that, it gets `…`.
    ///
    /// Each text comes with whether it is revealed.
    pub fn new(folders: &Folders, texts: &[(String, bool)]) -> Self {
        let [home, project] = [&folders.home, &folders.project].map(|it| it.trim_end_matches('/'));
        let (mut plain, mut globs, mut fits_all) = (Vec::new(), Vec::new(), false);
        for (text, is_revealed) in texts {
            for (_, word) in runs(text, |it| it != '*' && is_separator(it)) {
                fits_all |= *is_revealed && word.contains(['?', '[', '{', '\\']);
                if word.bytes().all(|byte| byte.is_ascii() && byte != b'*') {
                    plain.push((word, *is_revealed));
                } else if !word.trim_matches('*').is_empty() {
                    globs.push((word.to_lowercase(), (word, *is_revealed)));
                }
            }
        }
        let fits = |name: &str| {
            let is_told_by_a_word = |part: &str| {
                let plain = plain.iter().filter(|(word, _)| word.eq_ignore_ascii_case(part));
                let globs = globs.iter().filter(|(word, _)| glob::matches(word, part));
                // Few words match, so the vocabulary is asked last.
                plain.chain(globs.map(|(_, word)| word)).any(|(word, is_revealed)| {
                    *is_revealed || word.split('*').all(is_empty_or_known)
                })
            };
            fits_all || name.to_lowercase().split(is_separator).any(is_told_by_a_word)
        };
        let mut given: Vec<(&str, String)> = Vec::new();
        let mut pairs = Vec::new();
        let [for_home, for_project, others @ ..] = STAND_INS;
        for (folder, usual) in [(home, for_home), (project, for_project)] {
            let mut names = Vec::new();
            for name in folder.split('/') {
                let is_last = names.len() == folder.matches('/').count();
                let is_free = |spare: &&str| {
                    let is_real = home.split('/').chain(project.split('/')).any(|it| it == *spare);
                    !(is_real || fits(spare) || given.iter().any(|(_, it)| it == spare))
                };
                // Claude Code protects some folders whose names start with a dot.
                let can_stand_in =
                    || !(name.starts_with('.') || name.contains(ELLIPSIS) || fits(name));
                let stand_in = match given.iter().find(|(real, _)| *real == name) {
                    Some((_, stand_in)) => stand_in.clone(),
                    None if is_empty_or_known(name) => name.to_owned(),
                    None => {
                        let mut spares = is_last.then_some(usual).into_iter().chain(others);
                        let spare = spares.find(is_free).filter(|_| can_stand_in());
                        spare.map_or(ELLIPSIS.into(), str::to_owned)
                    }
                };
                given.push((name, stand_in.clone()));
                names.push(stand_in);
            }
            pairs
                .extend(Some((folder.to_owned(), names.join("/"))).filter(|(real, it)| real != it));
        }
        if home.len() < project.len() {
            pairs.reverse();
        }
        Self(pairs)
    }

    /// Drops the stand-in for each folder that a text names.
    pub fn keep_out_of(&mut self, text: &str) {
        self.0.retain(|(real, _)| !text.contains(real));
    }

    /// The text, with a stand-in wherever a path in it starts with a real folder.
    pub fn put_in<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut text = Cow::Borrowed(text);
        let has_path = text.contains('/');
        for (real, stand_in) in self.0.iter().filter(|_| has_path) {
            let (mut replaced, mut done) = (String::new(), 0);
            for (start, _) in text.match_indices(real.as_str()) {
                let (before, after) = (text.get(done..start), text.get(start + real.len()..));
                let (before, after) = (before.unwrap_or_default(), after.unwrap_or_default());
                let ends_name = |it: char| it != '*' && is_separator(it);
                let starts_path = before.strip_suffix('/').unwrap_or(before).chars().next_back();
                if starts_path.is_none_or(|it| ends_name(it) && it != '~')
                    && after.chars().next().is_none_or(ends_name)
                {
                    replaced.extend([before, stand_in]);
                    done = start + real.len();
                }
            }
            if done > 0 {
                text = (replaced + text.get(done..).unwrap_or_default()).into();
            }
        }
        text
    }
}

fn is_empty_or_known(name: &str) -> bool {
    name.is_empty() || is_well_known(name) || STAND_INS.contains(&name)
}
