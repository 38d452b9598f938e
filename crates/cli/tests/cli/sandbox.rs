use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A folder with `home/` and `project/` in it.
pub struct Sandbox(TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(sandbox.path("home")).unwrap();
        fs::create_dir_all(sandbox.path("project/.git")).unwrap();
        sandbox
    }

    /// A deny rule that misses its server, with secrets on the same line.
    pub fn with_a_mistake() -> Self {
        let sandbox = Self::new();
        let server = json!({"command": "touch", "args": ["started"], "env": {"TOKEN": "SECRET"}});
        sandbox.write("project/.mcp.json", json!({"mcpServers": {"git.hub": server}}));
        let deny = ["Bash(curl -u SECRET)", "mcp__git.hub__drop"];
        let settings = json!({"env": {"KEY": "SECRET"}, "permissions": {"deny": deny}});
        sandbox.write("project/.claude/settings.json", settings);
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(path)
    }

    pub fn write(&self, path: &str, content: impl ToString) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content.to_string()).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulescope"));
        command.args(args).env_clear().env("HOME", self.path("home"));
        command.current_dir(self.path("project"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args), "")
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }

    pub fn json(&self) -> Value {
        assert_eq!(self.err, "");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Each tool of a JSON report, as its name and verdict.
    pub fn verdicts(&self) -> Vec<String> {
        let report = self.json();
        let rows = ["tools", "assumedTools"].iter().flat_map(|key| report[key].as_array().unwrap());
        let rows = rows.map(|row| format!("{} {}", row["name"], row["verdict"]).replace('"', ""));
        let mut rows: Vec<String> = rows.collect();
        rows.sort();
        rows
    }

    #[track_caller]
    pub fn shows(&self, code: i32, text: &str) {
        let shown = if code == 2 { &self.err } else { &self.out };
        assert!(
            self.code == code && shown.contains(text),
            "{}\n{}{}",
            self.code,
            self.out,
            self.err
        );
    }
}
