//! A GitHub workflow: each step that uses the action, and each `claude` command in a `run` step.

use super::script::{Run, Script, seems_to_run_claude};
use super::unjudged::note;
use super::{Context, Reading, command};
use crate::kind::Kind;
use crate::span::Span;
use crate::syntax::shell::{self, Word};
use crate::syntax::{At, Member, Node, yaml};
use crate::unjudged::Notes;
use crate::unjudged::keys::HARMLESS_INPUTS;
use rulescope_core::Result;
use rulescope_core::is_among;
use rulescope_core::limits::Limit;
use rulescope_core::message;

/// Inputs that change verdicts in ways that a scenario cannot hold. The first three are of older versions.
const NOT_JUDGED: &str = "allowed_tools disallowed_tools mcp_config plugins";

pub fn is_workflow(text: &str) -> bool {
    ["claude_args:", "jobs:", "uses:"].iter().any(|key| text.contains(key))
        && text.lines().any(|line| {
            line.trim_start().starts_with("claude_args:")
                || line.starts_with("jobs:")
                || uses_action(line)
        })
}

fn uses_action(line: &str) -> bool {
    line.trim_start_matches([' ', '-']).strip_prefix("uses:").is_some_and(is_action)
}

fn is_action(name: &str) -> bool {
    name.contains("claude-code")
}

/// Whether a workflow may start Claude Code.
pub fn runs_claude(text: &str) -> bool {
    let has_runs = |root: Node<'_>| {
        let mut steps = Steps { text, script: Script::default(), variables: Vec::new() };
        steps.collect(&root, None).is_err()
            || !steps.script.runs.is_empty()
            || !steps.script.unread.is_empty()
    };
    (text.contains("claude") || text.lines().any(seems_to_run_claude))
        && match yaml::parse(text, Span::new(0, text.len())) {
            Ok(Some(root)) => has_runs(root),
            _ => is_action(text) || text.contains("claude -"),
        }
}

pub fn read(context: &Context<'_>, body: Span, reading: &mut Reading) -> Result<()> {
    reading.about.kind = Kind::Workflow;
    let root = yaml::parse(context.text(), body)?.ok_or_else(|| message!("import.error.yaml"))?;
    let mut steps =
        Steps { text: context.text(), script: Script::default(), variables: Vec::new() };
    steps.collect(&root, None)?;
    if steps.script.runs.is_empty() && steps.script.unread.is_empty() {
        reading.about.notices.push(message!("import.no-run"));
    }
    command::read_script(context, &steps.script, reading)
}

struct Steps<'t> {
    text: &'t str,
    /// All the steps, as if they were one script.
    script: Script,
    /// Those of the workflow, the job and the step at hand.
    variables: Vec<Word>,
}

impl Steps<'_> {
    /// `folder` is the `working-directory` that holds from further out.
    fn collect(&mut self, node: &Node<'_>, folder: Option<&Node<'_>>) -> Result<()> {
        let (outer, first) = (self.variables.len(), self.script.runs.len());
        match node.get("env") {
            Some(env) if env.is_object() => {
                self.variables.extend(env.members().into_iter().map(variable))
            }
            env => self
                .variables
                .extend(env.and_then(Node::string).map(|it| it.at(format!("…={}", it.value)))),
        }
        let default = node.get("defaults").and_then(|it| it.get("run")?.get("working-directory"));
        let folder = node.get("working-directory").or(default).or(folder);
        let uses = node.member("uses").filter(|it| it.node.text().is_some_and(is_action));
        let inputs = node.get("with").filter(|it| uses.is_some() || it.has("claude_args"));
        let is_action = uses.is_some() || inputs.is_some() || node.has("claude_args");
        if is_action {
            self.add_action(
                uses,
                inputs.or(uses.is_none().then_some(node)).unwrap_or(&Node::default()),
            )?;
        } else if let Some(script) = node.get("run").filter(|it| it.text().is_some()) {
            self.add_commands(script, folder);
        }
        Limit::Values.check(self.script.runs.len() * self.variables.len())?;
        for run in self.script.runs.iter_mut().skip(first) {
            run.variables.splice(..0, self.variables.iter().cloned());
        }
        for Member { key, node, .. } in
            node.members().into_iter().filter(|it| !is_action || it.key == "env")
        {
            if key != "name" && (key != "run" || node.text().is_none()) {
                self.script.rest.push(key.to_string());
                self.collect(node, folder)?;
            }
        }
        self.script.rest.extend(node.text().map(str::to_owned));
        node.items().iter().try_for_each(|item| self.collect(item, folder))?;
        self.variables.truncate(outer);
        Ok(())
    }

    fn add_action(&mut self, uses: Option<&Member<'_>>, inputs: &Node<'_>) -> Result<()> {
        let mut run = Run { notices: vec![message!("import.action")], ..Run::default() };
        run.notes.extend(uses.map(|it| note("", "uses", it.node.text(), it.node.span)));
        for Member { key, key_span, node } in
            inputs.members().into_iter().filter(|it| !it.node.is_null())
        {
            match (&**key, node.text()) {
                ("claude_args", Some(value)) => {
                    run.words = shell::commands(value, Span::new(0, value.len()), true)?.concat();
                    self.place(node, &mut run.words);
                }
                ("settings", Some(value)) => {
                    run.settings = (!value.trim().is_empty()).then(|| self.json(node, value.trim()))
                }
                _ if is_among(HARMLESS_INPUTS, key) => {}
                (_, text) => {
                    if is_among(NOT_JUDGED, key) {
                        run.not_judged.push(key.to_string());
                    }
                    let value = text.map_or_else(
                        || Notes::new(self.text).value(node),
                        |it| it.split_whitespace().collect::<Vec<_>>().join(" "),
                    );
                    run.notes.push(note("with.", key, value, *key_span));
                }
            }
        }
        self.script.runs.push(run);
        Ok(())
    }

    /// JSON is taken as the file has it, indentation and all, if that says the same. Then it can be edited.
    fn json(&self, scalar: &Node<'_>, value: &str) -> Word {
        let written = scalar.span.slice(self.text);
        let braced = written
            .find('{')
            .zip(written.rfind('}'))
            .and_then(|(start, end)| written.get(start..=end));
        match braced.filter(|it| it.lines().map(str::trim).eq(value.lines().map(str::trim))) {
            Some(braced) => At { value: braced.to_owned(), span: Span::of(braced, self.text) },
            None => scalar.at(value.to_owned()),
        }
    }

    fn add_commands(&mut self, scalar: &Node<'_>, folder: Option<&Node<'_>>) {
        let value = scalar.text().unwrap_or_default();
        // A step may be written for another shell, or in another language.
        let mut script = Script::of(value, Span::new(0, value.len())).unwrap_or_else(|_| Script {
            unread: Vec::from_iter(value.lines().any(seems_to_run_claude).then_some(scalar.span)),
            ..Script::default()
        });
        self.place(scalar, script.runs.iter_mut().flat_map(|it| &mut it.words));
        for run in &mut script.runs {
            run.variables.iter_mut().for_each(|it| it.span = scalar.span);
            run.notes.iter_mut().for_each(|it| it.span = scalar.span);
            run.notes.extend(folder.map(|it| note("", "working-directory", it.text(), it.span)));
        }
        if script.runs.is_empty() {
            script.rest = value.split_whitespace().map(str::to_owned).collect();
        }
        self.script.runs.extend(script.runs);
        self.script.rest.extend(script.rest);
        self.script.unread.extend(script.unread.first().map(|_| scalar.span));
    }

    /// Gives each word of a scalar its own span, if the YAML spells it as the shell sees it.
    fn place<'w>(&self, scalar: &Node<'_>, words: impl IntoIterator<Item = &'w mut Word>) {
        let (value, mut rest, mut done) =
            (scalar.text().unwrap_or_default(), scalar.span.slice(self.text), 0);
        for word in words {
            // What stands between two words may hold the second one's text too.
            for skipped in Span::new(done, word.span.start).slice(value).split_whitespace() {
                rest = rest.split_once(skipped).map_or(rest, |it| it.1);
            }
            let written = word.span.slice(value);
            done = word.span.end;
            (word.span, rest) = match rest.split_once(written) {
                Some((_, after)) => {
                    let end = Span::of(after, self.text).start;
                    (Span::new(end - written.len(), end), after)
                }
                None => (scalar.span, Span::at(scalar.span.end).slice(self.text)),
            };
        }
    }
}

fn variable(Member { key, key_span, node }: &Member<'_>) -> Word {
    At { value: format!("{key}={}", node.text().unwrap_or_default()), span: *key_span }
}
