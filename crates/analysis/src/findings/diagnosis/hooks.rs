//! The names and alternatives in a hook matcher that fire for nothing, and the matcher mended.

use super::builtins::{meant_builtin, misspelt_builtin};
use super::{Diagnosis, KnownTools, Miss, concerns_mcp};
use crate::findings::matchers::{as_globs, as_regex, branches};
use rulescope_core::message;
use rulescope_core::naming::{SEPARATOR, builtins, is_pattern};
use rulescope_core::rules::{glob, whole_server};
use rulescope_core::verdicts::hooks::{Matcher, MatcherKind};

/// Groups multiply a regular expression's alternatives. Those past this many are not judged.
const MOST_PARTS: usize = 100;

/// A part of a matcher, and what is wrong with it.
pub type Dead = (String, Diagnosis);

/// Whether the matcher fires for what a name or a glob stands for.
pub fn fires_for(matcher: &Matcher<'_>, glob: &str) -> bool {
    matcher.matches(&glob.replace('*', "x")) != Some(false)
}

pub fn diagnose_exact(known: &KnownTools<'_>, name: &str, matcher: &Matcher<'_>) -> Diagnosis {
    if known.is_shown(name) || known.may_be_unprefixed(name) {
        return Diagnosis::Sound;
    }
    if let Some(bare) = known.unprefixed(name) {
        let meant = Some(bare.to_owned()).filter(|bare| !bare.starts_with('*'));
        return match &meant {
            Some(bare) if fires_for(matcher, bare) => Diagnosis::Sound,
            _ => Miss::certain(message!("miss.prefixed"), meant.into_iter().collect()),
        };
    }
    // `mcp__.*`, where no tool is shown with that prefix.
    let fits = |is_bare: bool| {
        known
            .first(name, |row| row.tool.unprefixed == is_bare && glob::matches(name, &row.tool.key))
    };
    if known.evaluation.scenario.no_prefix
        && fits(true).is_some_and(|row| !fires_for(matcher, row.tool.shown()))
        && fits(false).is_none()
    {
        return Miss::certain(message!("miss.prefixed"), Vec::new());
    }
    let is_server = |name: &str| {
        let is_spelled = known.spelled(name).first().is_some_and(|(_, tool)| tool.is_none());
        !name.contains('*') && !known.has(name) && (is_spelled || whole_server(name).is_some())
    };
    match known.diagnose_beside(name, |meant| fires_for(matcher, meant)) {
        Diagnosis::Miss(mut miss) => {
            miss.meant.iter_mut().filter(|it| is_server(it)).for_each(|it| it.push_str("__*"));
            Diagnosis::Miss(miss)
        }
        _ if is_server(name) => {
            Miss::certain(message!("hook.server"), vec![[name, "__*"].concat()])
        }
        diagnosis => diagnosis,
    }
}

pub fn dead_names(known: &KnownTools<'_>, names: &[&str], matcher: &Matcher<'_>) -> Vec<Dead> {
    let (mut dead, mut mended) = (Vec::new(), Vec::new());
    for name in names {
        let diagnosis = diagnose_exact(known, name, matcher);
        match &diagnosis {
            Diagnosis::Miss(miss) if !miss.meant.is_empty() => {
                mended.extend_from_slice(&miss.meant)
            }
            _ => mended.push(builtins::current_name(name).to_owned()),
        }
        dead.push(((*name).to_owned(), diagnosis));
    }
    let mut text = mended.join("|");
    if text.contains('*') {
        // As a regular expression, the other names would match longer ones too.
        let is_anchored = mended.iter().any(|name| !name.ends_with('*'));
        text = as_regex(&if is_anchored { ["^(", &text, ")$"].concat() } else { text });
    }
    with_matcher(dead, &text)
}

/// Each part's fix is the whole matcher, mended.
fn with_matcher(mut dead: Vec<Dead>, mended: &str) -> Vec<Dead> {
    let mut is_first = true;
    for (_, diagnosis) in &mut dead {
        if let Diagnosis::Miss(miss) = diagnosis {
            let is_mended = std::mem::take(&mut is_first) && !miss.meant.is_empty();
            miss.meant = if is_mended { vec![mended.to_owned()] } else { Vec::new() };
        }
    }
    dead
}

pub fn dead_branches(known: &KnownTools<'_>, text: &str, matcher: &Matcher<'_>) -> Vec<Dead> {
    let (mut dead, mut mended) = (Vec::new(), Vec::new());
    for branch in branches(text) {
        let has_room = dead.len() < MOST_PARTS;
        let found = if has_room { dead_in_branch(known, branch, matcher) } else { Vec::new() };
        let mut rewritten = branch.to_owned();
        for (glob, diagnosis) in &found {
            if let Diagnosis::Miss(miss) = diagnosis {
                rewritten = rewrite(&rewritten, glob, &miss.meant);
            }
        }
        mended.push(rewritten);
        let is_alone = found.len() == 1 && !branch.contains('(');
        let shown = |glob: String| match is_alone {
            true => branch.trim_start_matches('^').to_owned(),
            false => as_regex(&glob),
        };
        dead.extend(found.into_iter().map(|(glob, diagnosis)| (shown(glob), diagnosis)));
    }
    with_matcher(dead, &mended.join("|"))
}

/// Puts right the server or the tool in a branch with groups, and any other branch whole.
fn rewrite(branch: &str, glob: &str, meant: &[String]) -> String {
    match meant {
        [] => branch.to_owned(),
        [meant] if builtins::is_known(meant) => branch.replacen(glob, meant, 1),
        [meant] if branch.contains('(') => {
            let (Some(wrong), Some(right)) =
                (glob.rsplit_once(SEPARATOR), meant.rsplit_once(SEPARATOR))
            else {
                return branch.to_owned();
            };
            let branch =
                branch.replacen(&[wrong.0, SEPARATOR].concat(), &[right.0, SEPARATOR].concat(), 1);
            branch.replacen(wrong.1.trim_matches('*'), right.1.trim_matches('*'), 1)
        }
        _ => {
            let anchor = |text: &'static str, is_there: bool| if is_there { text } else { "" };
            let start = anchor("^", branch.starts_with('^'));
            let end = anchor("$", !branch.ends_with(['*', '+']));
            let mended = meant
                .iter()
                .map(|name| [start, &as_regex(name), anchor(end, !name.ends_with('*'))].concat());
            mended.collect::<Vec<_>>().join("|")
        }
    }
}

fn dead_in_branch(known: &KnownTools<'_>, branch: &str, matcher: &Matcher<'_>) -> Vec<Dead> {
    // In a regular expression, a star repeats the character before it.
    let bare = branch.trim_matches(['^', '$']);
    if bare.starts_with("mcp_") && is_pattern(bare) && bare.trim_end_matches('*').contains('*') {
        let meant = vec![bare.to_owned()];
        let fits = as_globs(bare).and_then(|globs| globs.into_iter().next()).unwrap_or_default();
        let own = Matcher::new(branch);
        let fired = known.first(&fits, |row| own.matches(row.tool.shown()) != Some(false));
        return match fired.is_some() || fires_for(matcher, bare) {
            true => Vec::new(),
            false => vec![(bare.to_owned(), Miss::certain(message!("hook.glob"), meant))],
        };
    }
    let mut dead = Vec::new();
    for glob in as_globs(branch).unwrap_or_default() {
        if let Some(builtin) = in_other_case(known, &glob, matcher) {
            dead.push(builtin);
            continue;
        }
        let (is_start, is_end) = (glob.starts_with('^'), glob.ends_with('$'));
        let mut name = glob.trim_matches(['^', '$']).to_owned();
        let is_mcp = concerns_mcp(&name) && !name.starts_with('*');
        if !(is_mcp && name.contains(SEPARATOR) || is_start && is_end && is_pattern(&name)) {
            continue;
        }
        // A last star makes the character before it optional, yet that was part of the name.
        if is_pattern(bare) && !known.may_match(&name) {
            name = bare.to_owned();
        }
        let is_open = !is_end && !name.ends_with('*');
        let pattern = if is_open { [&name, "*"].concat() } else { name.clone() };
        let diagnosis = match diagnose_exact(known, &pattern, matcher) {
            Diagnosis::Miss(miss) if name.contains(',') => {
                Miss::certain(message!("hook.comma"), miss.meant)
            }
            Diagnosis::Precaution(_) if is_open => diagnose_exact(known, &name, matcher),
            diagnosis => diagnosis,
        };
        dead.push((name, diagnosis));
    }
    if dead.iter().all(|(_, diagnosis)| matches!(diagnosis, Diagnosis::Sound)) {
        return fires_for_nothing(known, branch).map_or(dead, |it| vec![(branch.to_owned(), it)]);
    }
    dead
}

/// `edit` or `bash.*`, where no known tool has that in its name.
fn in_other_case(known: &KnownTools<'_>, glob: &str, matcher: &Matcher<'_>) -> Option<Dead> {
    let name = glob.trim_start_matches('^').trim_end_matches(['$', '*']);
    meant_builtin(name).filter(|it| !fires_for(matcher, it))?;
    let within = ["*", name, "*"].concat();
    let fits_some = builtins::all().any(|it| it.contains(name))
        || known.first(&within, |row| row.tool.shown().contains(name)).is_some();
    let diagnosis = misspelt_builtin(name).filter(|_| !fits_some)?;
    Some((name.to_owned(), diagnosis))
}

/// Globs only come near a regular expression. Where every tool is known, it is run on them all.
fn fires_for_nothing(known: &KnownTools<'_>, branch: &str) -> Option<Diagnosis> {
    let evaluation = known.evaluation;
    let is_for_mcp = branch.to_ascii_lowercase().contains("mcp") || branch.contains(SEPARATOR);
    if !is_for_mcp || !known.lists_tools() || !evaluation.others.is_empty() {
        return None;
    }
    let matcher = Matcher::new(branch);
    // On its own, a plain branch would be read as an exact name.
    matches!(matcher.kind, MatcherKind::Regex(_)).then_some(())?;
    let mut globs = as_globs(branch).unwrap_or(vec!["*".to_owned()]).into_iter().map(|glob| {
        let star = |is_anchored| if is_anchored { "" } else { "*" };
        [star(glob.starts_with('^')), glob.trim_matches(['^', '$']), star(glob.ends_with('$'))]
            .concat()
    });
    let near =
        globs.find_map(|glob| known.first(&glob, |row| glob::matches(&glob, row.tool.shown())));
    let aliases = evaluation.scenario.tool_aliases.keys().map(String::as_str);
    // The near one mostly matches, which spares a pass over every tool for each hook.
    let rows = near.into_iter().chain(evaluation.rows());
    let mut names = rows.map(|row| row.tool.shown()).chain(aliases);
    if names.any(|name| matcher.matches(name) != Some(false))
        || builtins::all().any(|it| fires_for(&matcher, it))
    {
        return None;
    }
    Some(match near {
        Some(row) => {
            Miss::certain(message!("hook.regex-misses", name = row.tool.shown()), Vec::new())
        }
        None => Diagnosis::Precaution(message!("hook.fits-nothing")),
    })
}
