use crate::findings::context::CheckContext;
use crate::findings::repeats::Likeness;
use crate::findings::{Code, Explanation};
use rulescope_core::message;
use rulescope_core::rules::syntax::name_and_content;
use rulescope_core::scenario::{Folders, Layer};
use rulescope_core::specifiers::{Anchor, Specifier};

pub const EXPLANATION: Explanation = Explanation {
    summary: "A path with one slash in front does not start where it was meant to.",
    details: "`//path` starts at the root, `~/path` at the home folder and `./path` at the current \
        folder. A single slash starts at the project, and in user settings at `~/.claude`. So \
        `Read(/etc/passwd)` guards a file in the project, and in user settings `Read(/secrets/**)` \
        guards `~/.claude/secrets`.\n\n\
        It is found where the path starts with a well-known folder of the root or the home, and in \
        user settings wherever it names nothing that Claude Code keeps in `~/.claude`. This is an \
        error for deny and ask, and a warning for allow.\n\n\
        The fix writes the anchor that was meant. The old rule does guard something, so the safe \
        fix adds the new one beside it. Where the old one is right, accept the finding.",
    example: r#"{"servers": [], "rules": {"user": {"deny": ["Read(/home/me/.ssh/**)"]}}}"#,
};

/// Projects seldom have these. They often have `bin`, `lib`, `dev` and `private`.
const IN_ROOT: &str = "home Users root etc usr var tmp opt srv mnt proc sys boot Volumes System \
    Applications private/tmp private/var private/etc dev/null c/Users run/secrets";
const IN_HOME: &str = ".ssh .aws .gnupg .kube .azure .netrc .bashrc .zshrc";
/// What Claude Code keeps in `~/.claude`, by the start of its name.
const IN_USER_FOLDER: &str = "CLAUDE settings .credentials agent commands skills hooks plugins \
    projects plans rules output-styles keybindings history todos tasks teams statusline memory \
    shell-snapshots file-history session debug ide themes workflows";

pub fn check(context: &mut CheckContext<'_>) {
    context.each_rule_like(&|context, id, rule| {
        let Specifier::Path(_, pattern) = context.specifier(id)? else { return None };
        (pattern.anchor == Anchor::Settings).then_some(())?;
        let written = name_and_content(rule.text).1?;
        let (path, folders) = (written.strip_prefix('/')?, &context.scenario.folders);
        let is_in =
            |names: &str| names.split_whitespace().any(|it| Folders::below(it, path).is_some());
        let is_absolute = [&folders.home, &folders.project]
            .iter()
            .any(|it| it.matches('/').count() > 1 && Folders::below(it, written).is_some());
        let is_users = rule.place.layer == Layer::User;
        let is_kept_there = || IN_USER_FOLDER.split_whitespace().any(|it| path.starts_with(it));
        let (anchor, cause) = match () {
            () if is_absolute || is_in(IN_ROOT) => ("/", message!("anchor.root")),
            () if is_in(IN_HOME) => ("~", message!("anchor.home")),
            () if is_users && !is_kept_there() => (".", message!("anchor.project")),
            () => return None,
        };
        let (list, text) = (rule.place.list.as_str(), rule.text);
        let message = match rule.place.layer {
            Layer::User => {
                message!("finding.anchored-in-user", list, rule = text, cause = cause.clone())
            }
            _ => message!("finding.anchored-in-project", list, rule = text, cause = cause.clone()),
        };
        let finding = context.dead_rule(Code::PathMisanchored, id, message);
        let meant = vec![format!("{}({anchor}{written})", rule.name)];
        Some((context.missing(finding, (id, rule), cause, meant), Some(Likeness::Anchor(anchor))))
    });
}
