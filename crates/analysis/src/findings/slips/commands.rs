//! `Bash(…)` rules that no ordinary command matches.

use super::slip::{Cause, Slip};
use super::syntax::{as_list, has_regex_syntax, without_braces, without_regex, without_strays};
use rulescope_core::scenario::List;
use rulescope_core::specifiers::{CommandFlaw, CommandForm, CommandPattern};

/// Commands after which `.*` and `name.*` are more likely the names of files than regex syntax.
const TAKE_FILES: &str = "cat less more head tail ls tree stat file wc du find grep rg sed awk cp mv \
    rm rmdir ln touch chmod chown source tar zip unzip diff open code vi vim nano tee xxd base64 \
    strings shred unlink scp rsync bat jq add checkout restore mkfs fsck mount";

/// `content` is as it is written, and so is what was meant.
pub fn slip(content: &str, pattern: &CommandPattern, list: List) -> Option<Slip> {
    if content.contains("*, ") && !content.contains(['"', '\'']) {
        return as_list(content);
    }
    if let Some(flaw) = pattern.flaw() {
        return of_flaw(content, flaw, list);
    }
    // Most rules are plain words, in which none of the slips below can hide.
    let words = content.strip_suffix(":*").filter(|it| !it.ends_with('/')).unwrap_or(content);
    if !words.contains(|it: char| it.is_ascii_punctuation() && !"-/*_".contains(it)) {
        return None;
    }
    if without_strays(content) != content.trim() && content.contains('*') {
        return Slip::new(Cause::Stray, without_strays(content));
    }
    let (bare, is_exact) = (unquoted(pattern.text()), pattern.form() == CommandForm::Exact);
    // The shell's own syntax could account for anything.
    if ["$(", "<(", "`", "<<", "\n", "(){"].iter().any(|it| bare.contains(it)) {
        return None;
    }
    let (stem, end) = bare.strip_suffix(":*").map_or((&*bare, ""), |stem| (stem, ":*"));
    let program = stem.split(' ').next()?;
    let ends_in_word = stem.ends_with(['=', ':']) || (stem == program && stem.ends_with('/'));
    if is_chain(stem, is_exact || !end.is_empty(), list) {
        let parts = content.split(['&', '|', ';']).map(str::trim).filter(|it| !it.is_empty());
        let is_clear = list == List::Allow && bare == content && !content.contains(">&");
        Slip::among(Cause::Chain, is_clear.then(|| parts.map(str::to_owned).collect()))
    } else if has_regex_syntax(stem) || has_dot_star(stem) || is_choice(stem, list) {
        let regex = content.strip_suffix(end)?;
        let mut slip = without_regex(regex)?;
        for glob in slip.meant.iter_mut().filter(|glob| !glob.ends_with('*')) {
            // Without `$`, a regular expression lets anything follow.
            let is_open = !end.is_empty() || (list != List::Allow && !regex.ends_with('$'));
            *glob = [glob.trim_end(), if is_open { " *" } else { "" }].concat();
        }
        Some(slip)
    } else if program.ends_with(":*") || stem.contains(" :* ") {
        Slip::new(Cause::ColonStarInside, with_plain_stars(content))
    } else if !end.is_empty() && ends_in_word {
        Slip::new(Cause::ColonStarInWord, [content.strip_suffix(end)?, "*"].concat())
    } else {
        // After a program's name, braces are more likely the shell's own, as in `mkdir {a,b}`.
        let is_word = stem.split(' ').take(2).any(|it| it.starts_with('{') && it.ends_with('}'));
        without_braces(content).filter(|_| is_word && !is_exact && !takes_files(program))
    }
}

fn of_flaw(content: &str, flaw: CommandFlaw, list: List) -> Option<Slip> {
    let stem = content.strip_suffix(":*").unwrap_or(content);
    match flaw {
        CommandFlaw::EmptyPrefix => Slip::among(Cause::EmptyPrefix, None),
        CommandFlaw::OuterSpace => Slip::new(Cause::Stray, content.trim()),
        // `git push * :*` is after a word that starts with a colon.
        CommandFlaw::SpaceBeforeColonStar if stem.ends_with("* ") => {
            Slip::new(Cause::SpaceBeforeColonStar, [content, "*"].concat())
        }
        CommandFlaw::SpaceBeforeColonStar => {
            Slip::new(Cause::SpaceBeforeColonStar, [stem.trim_end(), " *"].concat())
        }
        // `rm -rf /*:*` and `find . -name "*.rs":*` are commands as they are typed.
        CommandFlaw::StarBeforeColonStar
            if !unquoted(stem).contains('*')
                || (list != List::Allow
                    && stem.find('*') == Some(stem.len() - 1)
                    && stem.ends_with("/*")
                    && takes_files(stem.split(' ').next()?)) =>
        {
            None
        }
        CommandFlaw::StarBeforeColonStar if stem.ends_with('*') => {
            // `test:*` would again be read as the word `test`.
            let star = if stem.ends_with(":*") { "*" } else { "" };
            Slip::new(Cause::StarBeforeColonStar, [stem, star].concat())
        }
        CommandFlaw::StarBeforeColonStar => {
            // Beside another star, a last ` *` no longer matches the bare command.
            let stem = with_plain_stars(stem);
            Slip::among(Cause::StarBeforeColonStar, Some(vec![format!("{stem} *"), stem]))
        }
    }
}

pub fn with_plain_stars(content: &str) -> String {
    content.replace(" :*", " *").replace(":*", " *").trim_start().to_owned()
}

/// Each command of a line is judged alone. Only a rule without wildcards is always held against a
/// whole line, and only a deny or ask rule against a whole pipeline.
fn is_chain(text: &str, is_literal: bool, list: List) -> bool {
    let text = text.replace(r"\;", "");
    let has_list = ["&&", "||", "; "].iter().any(|operator| text.contains(operator));
    if has_list { !is_literal } else { list == List::Allow && text.contains(" | ") }
}

/// `git push|git pull`, or `curl|wget`. A guard such as `curl *|sh` is about a pipe.
fn is_choice(text: &str, list: List) -> bool {
    let Some((first, second)) = text.split_once('|') else { return false };
    let is_tight = !first.ends_with([' ', '\\']) && !second.starts_with([' ', '|']);
    let program = |text: &'_ str| text.split([' ', ':']).next().map(str::to_owned);
    let are_fetchers =
        [first, second].iter().all(|it| it.starts_with("curl") || it.starts_with("wget"));
    is_tight
        && (program(first) == program(second)
            || are_fetchers
            || (list == List::Allow && text.contains('*')))
}

/// `.*` that stands for "anything", as in `git push.*`.
fn has_dot_star(text: &str) -> bool {
    let is_on_files = text.split([' ', '.']).take(2).any(takes_files);
    text.split(' ').enumerate().any(|(position, word)| {
        let Some((before, after)) = word.split_once(".*") else { return false };
        let is_word = before.chars().all(|it| it.is_ascii_alphabetic() || "-:".contains(it));
        let is_flag = before.starts_with('-') || after.starts_with("--");
        let is_program = position == 0 && !["mkfs", "fsck", "mount"].contains(&before);
        is_word && (is_program || is_flag || !is_on_files)
    })
}

fn takes_files(word: &str) -> bool {
    rulescope_core::is_among(TAKE_FILES, word)
}

/// With nothing between quotes.
fn unquoted(text: &str) -> String {
    let mut open = None;
    let is_outside = |character: &char| {
        match open {
            None if matches!(character, '"' | '\'') => open = Some(*character),
            Some(quote) if quote == *character => open = None,
            _ => return open.is_none(),
        }
        true
    };
    text.chars().filter(is_outside).collect()
}
