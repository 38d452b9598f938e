//! `Read(…)` and `Edit(…)` rules that no ordinary path matches.

use super::slip::{Cause, Slip};
use super::syntax::{as_list, has_regex_syntax, without_braces, without_regex, without_strays};
use rulescope_core::scenario::{Folders, Layer, RulePlace};

pub fn slip(content: &str, place: RulePlace, folders: &Folders) -> Option<Slip> {
    let path = content.strip_prefix('!').unwrap_or(content);
    if let Some(relative) = content.strip_prefix("!./") {
        return Slip::new(Cause::Negation, ["!", relative].concat());
    }
    let mut slip = in_path(path, place, folders)?;
    for meant in slip.meant.iter_mut().filter(|_| path != content) {
        meant.insert(0, '!');
    }
    Some(slip)
}

fn in_path(path: &str, place: RulePlace, folders: &Folders) -> Option<Slip> {
    // As in gitignore, spaces at the end do not count.
    if without_strays(path) != path.trim_end() {
        return Slip::new(Cause::Stray, without_strays(path));
    }
    if matches!(path, "~" | "~/" | "/" | "//" | "." | "./") {
        let slash = if path.ends_with('/') { "" } else { "/" };
        return Slip::new(Cause::AnchorAlone, [path, slash, "**"].concat());
    }
    if let Some((name, rest)) = variable(path) {
        // Claude Code fills these in when it loads a skill.
        if place.skill.is_some() && name.starts_with("CLAUDE_") {
            return None;
        }
        return Slip::among(
            Cause::Variable,
            anchor_for(name, place).map(|it| vec![[it, rest].concat()]),
        );
    }
    if path.contains(":*") {
        return Slip::new(Cause::ColonStarInPath, without_colon_star(path));
    }
    if has_regex_syntax(path)
        || (path.contains(r"\.") && path.contains(".*") && !path.contains(r"\*"))
    {
        return without_regex(path);
    }
    if let Some(meant) = from_windows(path) {
        return Slip::new(Cause::WindowsPath, meant);
    }
    let mut names = path.split('/').enumerate();
    if names.any(|(position, name)| name == ".." || (name == "." && position > 0)) {
        return Slip::among(Cause::Dots, without_dots(path, place, folders).map(|it| vec![it]));
    }
    let is_choice = path.contains('|') && !path.contains('[');
    without_braces(path)
        .or_else(|| as_list(path))
        .or_else(|| without_regex(path).filter(|_| is_choice))
}

/// The name of the variable that a path starts with, and the rest. A route such as `$id` is none.
fn variable(path: &str) -> Option<(&str, &str)> {
    let path = path.trim_start_matches('/');
    let (first, rest) = path.split_at(path.find(['/', '\\']).unwrap_or(path.len()));
    let within = |open, close| first.strip_prefix(open)?.strip_suffix(close);
    let is_name = |name: &&str| name.chars().all(|it| it.is_ascii_uppercase() || it == '_');
    let plain = || first.strip_prefix('$').filter(is_name);
    let name = within("${", "}").or(within("$(", ")")).or(within("%", "%")).or_else(plain)?;
    (!name.is_empty()).then_some((name, rest))
}

fn anchor_for(variable: &str, place: RulePlace) -> Option<&'static str> {
    Some(match variable {
        "HOME" | "USERPROFILE" => "~",
        "XDG_CONFIG_HOME" => "~/.config",
        "CLAUDE_PROJECT_DIR" if matches!(place.layer, Layer::Project | Layer::Local) => "",
        "CLAUDE_PROJECT_DIR" | "PWD" | "pwd" | "CWD" | "workspaceFolder" => ".",
        _ => return None,
    })
}

pub fn without_colon_star(path: &str) -> String {
    path.replace("/:*", "/**").replace("*:*", "*").replace(":*", "*")
}

/// `C:\Users\me` as `//c/Users/me`. Before other characters, a backslash may be an escape.
fn from_windows(path: &str) -> Option<String> {
    let mut after_backslash = path.split('\\').skip(1);
    let is_folder = |rest: &str| rest.starts_with(char::is_alphanumeric) || rest.starts_with("**");
    let has_backslash = after_backslash.any(is_folder) || path.starts_with("~\\");
    let slashed = path.replace(r"\\", "/").replace('\\', "/");
    match slashed.split_once(":/") {
        Some((drive, rest)) if drive.len() == 1 => {
            Some(format!("//{}/{rest}", drive.to_ascii_lowercase()))
        }
        _ => has_backslash.then_some(slashed),
    }
}

/// The same place, from an anchor that is above it.
fn without_dots(path: &str, place: RulePlace, folders: &Folders) -> Option<String> {
    let (above, _) = path.rsplit_once("..").unwrap_or_default();
    let path = match path.strip_prefix('/') {
        _ if above.contains('*') => return None,
        Some(rest) if rest.starts_with('/') => rest,
        Some(_) if matches!(place.layer, Layer::User | Layer::Managed) => return None,
        rest => rest.unwrap_or(path),
    };
    let resolved = folders.resolve(&folders.project, path);
    let is_relative = !path.starts_with(['/', '~']);
    let in_project = Folders::below(&folders.project, &resolved).filter(|_| is_relative);
    match (in_project, Folders::below(&folders.home, &resolved)) {
        (Some(rest), _) => Some(["./", rest].concat()),
        // Where the project is differs from one machine to the next, and may not be known.
        _ if is_relative && *folders == Folders::default() => None,
        (_, Some(rest)) => Some(["~/", rest].concat()),
        _ => Some(["/", &resolved].concat()),
    }
}
