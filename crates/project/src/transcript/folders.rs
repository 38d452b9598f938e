//! Folders as transcripts name them.

/// Claude Code cuts a longer name, and ends it with a hash.
const LONGEST_NAME: usize = 200;

/// How the name of a project's folder under `~/.claude/projects` starts.
///
/// ```
/// assert_eq!(rulescope_project::transcript::folder_name("/home/me/my_app.v2"), "-home-me-my-app-v2");
/// ```
pub fn folder_name(project: &str) -> String {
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
    above.filter(is_named).last()
}

/// A Windows path as rules spell it: `C:\Users\me` is `/c/Users/me`.
pub(super) fn portable(path: String) -> String {
    match path.split_at_checked(1) {
        Some((drive, rest)) if rest.starts_with(":\\") || rest.starts_with(":/") => {
            let rest = rest.trim_start_matches(':').replace('\\', "/");
            format!("/{}{rest}", drive.to_ascii_lowercase())
        }
        _ => path,
    }
}
