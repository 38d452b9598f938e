//! Folders as transcripts name them.

/// Claude Code cuts a longer name, and ends it with a hash.
const LONGEST_NAME: usize = 200;

/// Whether a folder in `~/.claude/projects` has the sessions of a project, or of a worktree that
/// Claude Code made in it.
///
/// ```
/// use rulescope_project::transcript::is_folder_of;
/// assert!(is_folder_of("-home-me-my-app-v2", "/home/me/my_app.v2"));
/// assert!(is_folder_of("-home-me-app--claude-worktrees-fix", "/home/me/app"));
/// assert!(!is_folder_of("-home-me-app-old", "/home/me/app"));
/// ```
pub fn is_folder_of(name: &str, project: &str) -> bool {
    let own = folder_name(project);
    name.strip_prefix(&own).is_some_and(|rest| {
        rest.is_empty() || rest.starts_with("--claude-worktrees-") || own.len() == LONGEST_NAME
    })
}

fn folder_name(project: &str) -> String {
    let plain = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric);
    let name = project.encode_utf16().map(|unit| plain(unit).map_or('-', char::from));
    name.take(LONGEST_NAME).collect()
}

/// The folder at or above `folder` after which a transcript's own folder is named.
pub(super) fn named_project<'f>(folder: &'f str, transcript: &str) -> Option<&'f str> {
    let ends = folder.match_indices(['/', '\\']).map(|(at, _)| at).chain([folder.len()]);
    let above =
        ends.filter(|end| (1..=LONGEST_NAME).contains(end)).filter_map(|it| folder.get(..it));
    let is_named = |project: &&str| {
        let name = folder_name(project);
        transcript.split(['/', '\\']).any(|part| part == name)
    };
    above.rev().find(is_named)
}
