use crate::sandbox::{Run, Sandbox};
use serde_json::{Value, json};
use std::process::Command;

const SETTINGS: &str = "project/.claude/settings.json";

struct Repository(Sandbox);

impl Repository {
    /// With these permissions committed on `main`.
    fn new(permissions: Value) -> Self {
        let repository = Self(Sandbox::new());
        repository.git("init -q -b main");
        repository.set(permissions);
        repository.commit();
        repository
    }

    fn set(&self, permissions: Value) {
        self.0.write(SETTINGS, format!("{:#}", json!({"permissions": permissions})));
    }

    fn commit(&self) {
        self.git("add --all");
        self.git("-c user.name=a -c user.email=a@a.example commit -q -m a");
    }

    fn git(&self, args: &str) {
        let mut git = Command::new("git");
        git.env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.0.path("home"));
        let output =
            git.args(args.split(' ')).current_dir(self.0.path("project")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    fn diff_in(&self, folder: &str, args: &str) -> Run {
        let mut command = self.0.command(&["diff"]);
        command.args(args.split(' ')).env("PATH", std::env::var_os("PATH").unwrap());
        Run::of(
            command
                .env("GIT_CEILING_DIRECTORIES", self.0.path(""))
                .current_dir(self.0.path(folder)),
            "",
        )
    }

    fn diff(&self, args: &str) -> Run {
        self.diff_in("project", args)
    }
}

#[test]
fn two_folders_pass_only_if_nothing_gains() {
    let cases = [
        (json!({"allow": ["mcp__a"]}), json!({"allow": ["mcp__a__get"]}), 0, "Loses access"),
        (json!({"allow": ["Bash(git *)"]}), json!({"allow": ["Bash(git status *)"]}), 0, "Nothing"),
        (
            json!({"deny": ["Read(/.env)"]}),
            json!({"deny": ["Read(/.env)", "Read(a)"]}),
            0,
            "Nothing",
        ),
        (json!({"deny": ["mcp__*__drop_*"]}), json!({}), 1, "mcp__example__drop_example"),
        (json!({}), json!({"allow": ["Bash(rm *)"]}), 1, "Bash(rm)"),
        (json!({"deny": ["mcp__db__*drop"]}), json!({}), 1, "mcp__db__exampledrop"),
        (
            json!({"deny": ["Bash(rm)"]}),
            json!({"deny": ["Bash(mv)"]}),
            1,
            "`Bash(rm)` no longer holds",
        ),
        (json!({}), json!({"defaultMode": "acceptEdits"}), 1, "Edit(./example)"),
        (json!({}), json!({"additionalDirectories": ["/"]}), 1, "working directory (`.claude/"),
    ];
    for (before, after, code, text) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("base/.claude/settings.json", json!({"permissions": before}));
        sandbox.write("project/.claude/settings.json", json!({"permissions": after}));
        sandbox.run(&["diff", "../base", "."]).shows(code, text);
        let opens = &sandbox.run(&["diff", "../base", ".", "--format", "json"]).json()["opens"];
        assert_eq!(opens == "nothing", code == 0);
    }
}

#[test]
fn a_revision_is_compared_with_the_work_tree_or_with_another() {
    let repository = Repository::new(json!({"deny": ["Bash(git push *)"]}));
    repository.diff("main").shows(0, "Nothing gains");
    repository.git("checkout -q -b topic");
    repository.set(json!({"allow": ["Bash(sudo *)"], "deny": ["Bash(git push *)"]}));
    repository.0.write("project/web/a.txt", "");
    repository.diff_in("project/web", "main").shows(1, "is new (`.claude/settings.json`, line 4)");
    repository.diff("main topic").shows(0, "Nothing gains");
    repository.commit();
    for args in ["main topic", "main..topic", "HEAD~1"] {
        repository.diff(args).shows(1, "Bash(sudo example)");
    }
    repository.git("checkout -q main");
    repository.set(json!({"deny": ["Bash(git push *)", "Bash(rm *)"]}));
    repository.commit();
    repository.diff("main topic --fail-on lifted").shows(1, "line 5 before the change");
    repository.diff("main...topic --fail-on lifted").shows(0, "lets it pass");
}

#[test]
fn only_what_would_be_committed_counts() {
    let repository = Repository::new(json!({}));
    let allow = json!({"permissions": {"allow": ["Bash"]}});
    repository.0.write("project/.gitignore", "scratch");
    repository.0.write("project/scratch/.claude/settings.json", &allow);
    repository.0.write("project/.claude/settings.local.json", &allow);
    repository.diff("main").shows(0, "Nothing gains");
    repository.0.write("project/.claude/commands/a.md", "---\nallowed-tools: Bash(rm *)\n---\n");
    let run = repository.diff("main");
    run.shows(1, "(`.claude/commands/a.md`, line 2) · in `/a`");
    run.shows(1, "a.md: not tracked");
}

#[test]
fn a_sparse_checkout_removes_nothing() {
    let repository = Repository::new(json!({"deny": ["Bash(rm *)"]}));
    repository.git("sparse-checkout set web");
    assert!(!repository.0.path(SETTINGS).exists());
    repository.diff("main").shows(0, "Nothing gains");
}

#[cfg(unix)]
#[test]
fn links_are_followed_within_the_repository() {
    let repository = Repository::new(json!({}));
    let link = |target, path| std::os::unix::fs::symlink(target, repository.0.path(path)).unwrap();
    repository.0.write("project/shared/a.md", "---\nallowed-tools: Bash(ls *)\n---\n");
    link("../shared", "project/.claude/commands");
    link("..", "project/shared/loop");
    repository.commit();
    repository.diff("main").shows(0, "Nothing gains");
    link("../../elsewhere", "project/.claude/agents");
    repository.diff("main --fail-on lifted").shows(1, "`.claude/agents` has changed, and cannot");
    repository.0.write("project/shared/a.md", "---\nallowed-tools: Bash(rm *)\n---\n");
    repository.diff("main").shows(1, "Bash(rm)");
}

#[test]
fn git_runs_nothing_and_changes_nothing() {
    let repository = Repository::new(json!({}));
    repository.0.write("project/.gitattributes", "* filter=a diff=a");
    for key in ["core.fsmonitor", "filter.a.clean", "filter.a.smudge", "diff.a.textconv"] {
        repository.git(&format!("config {key} >../ran;"));
    }
    repository.set(json!({"allow": ["Bash"]}));
    let index = || std::fs::read(repository.0.path("project/.git/index")).unwrap();
    let before = index();
    repository.diff("main").shows(1, "runs anything");
    repository.diff("-- --output=../ran main").shows(2, "is a path and");
    assert!(!repository.0.path("ran").exists() && index() == before);
}

#[test]
fn a_side_that_cannot_be_read_says_why() {
    let repository = Repository::new(json!({}));
    repository.diff("topic").shows(2, "`topic` is neither a path nor a revision");
    repository.diff(".claude").shows(2, "give a second one");
    repository.diff("main .").shows(2, "Give the revision alone");
    repository.diff_in("home", "main").shows(2, "not a git repository");
    repository.0.write("project/main/a", "");
    repository.diff("main").shows(2, "both a path and a revision");
    repository.diff("main~0").shows(0, "Nothing gains");
    repository.commit();
    repository.git("clone -q --no-local --depth 1 . ../shallow");
    repository.diff_in("shallow", "HEAD~1").shows(2, "The clone is shallow");
}

#[test]
fn fail_on_picks_what_stops_a_change() {
    let repository = Repository::new(json!({"deny": ["Bash(rm *)"]}));
    let allowing = |rule| json!({"deny": ["Bash(rm *)"], "allow": [rule]});
    for (after, stopping) in [
        (allowing("Bash(npm run lint *)"), "any"),
        (allowing("Bash(mytool *)"), "any large"),
        (allowing("Bash(sudo *)"), "any large runs-anything"),
        (json!({}), "any large lifted"),
        (json!({"deny": ["Bash(rm *)"], "future": 1}), "any large undecided"),
    ] {
        repository.set(after);
        let all = ["any", "large", "lifted", "runs-anything", "undecided"].into_iter();
        let found = all.filter(|it| repository.diff(&format!("main --fail-on {it}")).code == 1);
        assert_eq!(found.collect::<Vec<_>>().join(" "), stopping);
    }
}

#[test]
fn users_text_stays_text_and_is_masked() {
    let repository = Repository::new(json!({}));
    repository.set(json!({"allow": ["Bash(a `b` <img> @c %0A | d)", "Bash(curl -u SECRET *)"]}));
    for format in ["text", "json", "markdown", "github"] {
        let run = repository.diff(&format!("main --format {format}"));
        assert!(run.code == 1 && !run.out.contains("SECRET"), "{}", run.out);
    }
    let markdown = repository.diff("main --format markdown --reveal");
    markdown.shows(1, "`` Bash(a `b` <img> @c %0A \\| d) ``");
    markdown.shows(1, "| broad | asks → runs | `Bash(curl -u SECRET example)` | allow");
    let github = repository.diff("main --format github --reveal");
    github.shows(1, "::error title=Rulescope,file=.claude/settings.json,line=5::Bash(curl");
    github.shows(1, "@c %250A");
}
