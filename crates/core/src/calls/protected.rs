//! The paths that Claude Code treats in a way of its own. All is from recordings.

use crate::scenario::Folders;
use crate::text::is_among;
use crate::version::Version;

const FOLDERS: &str = ".git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn";

const FILES: &str = "\
    .gitmodules .gitconfig .devcontainer.json .claude.json .mcp.json .bashrc .bash_profile \
    .bash_login .bash_aliases .bash_logout .zshrc .zprofile .zshenv .zlogin .zlogout .profile \
    .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml \
    .bunfig.toml .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml lefthook.yml \
    lefthook.yaml .lefthook.yml .lefthook.yaml gradle-wrapper.properties \
    maven-wrapper.properties .ripgreprc pyrightconfig.json";

/// The starts of names that 2.1.240 did not protect yet.
const FAMILIES: &str = ".pnp. .pnpmfile.mjs .pre-commit-config.yml lefthook .lefthook";

/// Names with a dot in front that were written to with no prompt.
const ORDINARY: &str = "\
    .agents .aws .babelrc .bash_history .bin .browserslistrc .buildkite .bundle .cache \
    .changeset .circleci .clang-format .clang-tidy .claude-plugin .claudeignore .codecov.yml \
    .codex .commitlintrc .config .coveragerc .cshrc .curlrc .cursor .cursorrules .dev.vars \
    .dir-locals.el .direnv .docker .dockerignore .ds_store .editorconfig .env .eslintignore \
    .eslintrc .eslintrc.cjs .eslintrc.js .eslintrc.json .exrc .flake8 .gdbinit .gemini .gemrc \
    .git-blame-ignore-revs .git-credentials .gitattributes .githooks .github .gitignore .gitkeep \
    .gitlab .gitlab-ci.yml .gitmessage .gnupg .golangci.yml .goreleaser.yaml .gradle .hg .hidden \
    .htaccess .huskyrc .ignore .inputrc .irbrc .jj .kiro .kshrc .kube .lintstagedrc .local \
    .lsp.json .m2 .mailmap .markdownlint.json .mise.toml .mocharc.yml .mypy_cache .netrc .next \
    .node-version .npmignore .nuxt .nvim.lua .nvmrc .output .pam_environment .planning \
    .pnpmfile.js .prettierignore .prettierrc .prettierrc.json .pylintrc .pypirc .pytest_cache \
    .python-version .readthedocs.yaml .releaserc .rgignore .rspec .rubocop.yml .ruby-version \
    .rustfmt.toml .secret .secrets .serena .sl .specify .ssh .storybook .stylelintrc .svn .swcrc \
    .swiftlint.yml .taskmaster .tcshrc .temp .terraform .terraformrc .tmp .tmux.conf \
    .tool-versions .tox .travis.yml .turbo .venv .vercel .vimrc .well-known .wgetrc .windsurf \
    .worktreeinclude .xprofile .yarnrc.yaml .zed";

/// Under `~/.claude`. Claude Code opens or closes parts of them by rules that we do not know.
const OWN_FOLDERS: &str =
    "projects plans tasks teams agent-memory jobs session-env shell-snapshots";

/// Claude Code's profiles and managed settings. Only some paths in them were recorded.
const CONFIGURATION: [&str; 3] = [PROFILES, "/etc/claude-code/", "/claudecode/"];
const PROFILES: &str = "/.config/anthropic/";

/// Whether a write asks, whatever the allow rules say. `None`: not known, as for a name with a dot
/// in front that was never recorded.
pub(super) fn is_protected(path: &str, version: Version) -> Option<bool> {
    let path = [&path.to_lowercase(), "/"].concat().replace("/.claude/worktrees/", "/");
    let (path, mut names) = (&path, path.split('/'));
    let file = path.rsplit('/').nth(1).unwrap_or_default();
    let is_ordinary = |name: &str| {
        !name.starts_with('.')
            || name.starts_with(".env")
            || is_among(ORDINARY, name)
            || is_among(FILES, name)
    };
    let is_new = |name: &str| FAMILIES.split(' ').any(|start| name.starts_with(start));
    if is_among(FILES, file)
        || path.contains("/.config/git/")
        || names.clone().any(|it| is_among(FOLDERS, it))
    {
        Some(true)
    } else if names.clone().any(is_new)
        || path.contains("/.docker/config.json/")
        || path.contains("/.docker/cli-plugins/")
    {
        (version == Version::NEWEST).then_some(true)
    } else {
        (names.all(is_ordinary) && !CONFIGURATION.iter().any(|it| path.contains(it)))
            .then_some(false)
    }
}

/// Whether it lies where Claude Code keeps memories, plans and scratch files, which need no rule.
pub(super) fn is_claudes_own(path: &str, folders: &Folders) -> bool {
    let in_claude =
        |folder: &str| Folders::below(folder, path)?.strip_prefix(".claude/")?.split('/').next();
    in_claude(&folders.home).is_some_and(|name| is_among(OWN_FOLDERS, name))
        || in_claude(&folders.project)
            .is_some_and(|name| name.starts_with("agent-memory") || name == "launch.json")
        || path.trim_start_matches("/private").starts_with("/tmp/claude-")
}

/// In lower case.
pub(super) fn sign_in_tokens(folders: &Folders) -> String {
    folders.resolve(&folders.home, ".claude/.credentials.json").to_lowercase()
}

/// Whether it says who is signed in. New versions refuse to let a file tool write there.
pub(super) fn is_for_sign_in(path: &str, folders: &Folders) -> bool {
    let path = [&path.to_lowercase(), "/"].concat();
    path.contains(PROFILES) || path.starts_with(&sign_in_tokens(folders))
}

/// Whether Windows could read it as another path. That counts on every platform.
pub(super) fn is_odd_on_windows(written: &str) -> bool {
    written.split('/').any(|name| {
        let extension = name.rsplit_once('.').map_or("", |(_, it)| it).to_ascii_lowercase();
        let is_short =
            name.split('~').skip(1).any(|it| it.starts_with(|it: char| it.is_ascii_digit()));
        extension == "con"
            || is_short
            || (name.ends_with(['.', ' ']) && !matches!(name, "." | ".."))
    })
}

/// Whether it could be a network share or a device. Only some of those were recorded.
fn may_be_remote(written: &str) -> bool {
    let extension = written.rsplit_once('.').map_or("", |(_, it)| it).to_ascii_lowercase();
    ["//", "/net/"].iter().any(|start| written.starts_with(start))
        || written.contains('\\')
        || is_among("prn aux nul com1 com2 com3 lpt1 lpt2 lpt3", &extension)
}

/// Whether it could be read as another path. Such a path mostly prompts.
pub(super) fn is_ambiguous(written: &str) -> bool {
    is_odd_on_windows(written) || may_be_remote(written)
}
