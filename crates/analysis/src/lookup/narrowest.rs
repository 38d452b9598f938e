//! The narrowest allow rules that would end a call's prompts. The evaluator tries each one.

use rulescope_core::calls::Subject;
use rulescope_core::message;
use rulescope_core::rules::Dormant;
use rulescope_core::scenario::{Folders, Layer, List, Scenario, TiVec, Verdict};
use rulescope_core::verdicts::{CallOutcome, Judge};
use rulescope_core::words::{Arg, Message};

/// A rule that settles one objection can bring the next one to light.
const MOST_ROUNDS: usize = 4;
/// Each rule takes one more evaluation to show that it is needed.
const MOST_PRUNED: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// These rules name the call exactly, and together let it run.
    Allow(Vec<String>, Layer),
    /// As `Allow`, but the verdict that they give is not sure.
    Perhaps(Vec<String>, Layer),
    /// Only these would do, and they let other calls run too.
    Wider(Vec<String>),
    NoRuleCan,
}

impl Remedy {
    pub fn message(&self) -> Message {
        match self {
            Self::Allow(rules, layer) => {
                let (count, layer) = (rules.len(), layer.as_str());
                message!("cure.allow", count, rules = all(rules), layer)
            }
            Self::Perhaps(rules, layer) => {
                message!("cure.perhaps", rules = all(rules), layer = layer.as_str())
            }
            Self::Wider(rules) => message!("cure.wider", rules = all(rules)),
            Self::NoRuleCan => message!("cure.none"),
        }
    }
}

/// With one left out, the others would not do.
fn all(rules: &[String]) -> Arg {
    Arg::Names(rules.to_vec(), 0)
}

/// The exact rules that would let a call run. `None`: it runs already, or no such rule can.
pub fn narrowest_rules(judge: &Judge<'_>, subject: Subject<'_>) -> Option<Vec<String>> {
    let now = judge.builtin_call(subject).filter(|it| !runs(it))?;
    Some(Trial::new(judge.scenario, subject)?.search(&now, Breadth::Exact)?.0)
}

/// For a call that does not run `now`.
pub fn remedy(judge: &Judge<'_>, subject: Subject<'_>, now: &CallOutcome) -> Remedy {
    let Some(mut trial) = Trial::new(judge.scenario, subject) else { return Remedy::NoRuleCan };
    match trial.search(now, Breadth::Exact) {
        Some((rules, true)) => Remedy::Allow(rules, trial.layer),
        Some((rules, false)) => Remedy::Perhaps(rules, trial.layer),
        None => [Breadth::Arguments, Breadth::Prefix, Breadth::WholeTool]
            .into_iter()
            .find_map(|breadth| trial.search(now, breadth))
            .map_or(Remedy::NoRuleCan, |(rules, _)| Remedy::Wider(rules)),
    }
}

/// A layer whose allow rules count. Commands and paths belong to one project, so local comes first.
pub fn layer_to_allow_in(scenario: &Scenario) -> Option<Layer> {
    let counts = |layer: &Layer| Dormant::of(List::Allow, *layer, scenario).is_none();
    [Layer::Local, Layer::User, Layer::Managed].into_iter().find(counts)
}

/// The rule that names just this command, absolute path, URL's host or name. It is not tried.
pub fn exact_rule(tool: &str, text: &str, folders: &Folders) -> Option<String> {
    rule(tool, text, folders, Breadth::Exact)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Breadth {
    Exact,
    /// The command with any further arguments.
    Arguments,
    /// A command's first plain words, or all that is in a folder.
    Prefix,
    WholeTool,
}

fn rule(tool: &str, text: &str, folders: &Folders, breadth: Breadth) -> Option<String> {
    let (tool, content) = match (tool, breadth) {
        (_, Breadth::WholeTool) => return Some(tool.to_owned()),
        ("Bash" | "Monitor", Breadth::Exact) => ("Bash", escaped(text.trim(), "*")),
        // Before `:*`, a star stands for itself.
        ("Bash" | "Monitor", Breadth::Arguments) => ("Bash", escaped(text.trim(), "") + ":*"),
        ("Bash" | "Monitor", Breadth::Prefix) => ("Bash", plain_start(text)? + " *"),
        ("Read" | "Grep" | "Glob", _) => ("Read", path_pattern(text, folders, breadth)),
        ("Edit" | "Write" | "NotebookEdit", _) => ("Edit", path_pattern(text, folders, breadth)),
        ("WebFetch", _) => (tool, format!("domain:{}", host(text)?)),
        ("Agent" | "Skill", _) => (tool, escaped(text, "")),
        _ => return None,
    };
    Some(format!("{tool}({content})"))
}

/// Parentheses and backslashes are escaped in every rule. `wildcards` are those of its kind.
fn escaped(text: &str, wildcards: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped
            .extend((r"()\".contains(character) || wildcards.contains(character)).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

fn plain_start(command: &str) -> Option<String> {
    let is_plain =
        |word: &&str| word.chars().all(|it| it.is_alphanumeric() || "-_./:@".contains(it));
    let words: Vec<&str> = command.split_whitespace().take_while(is_plain).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

fn path_pattern(path: &str, folders: &Folders, breadth: Breadth) -> String {
    let anchors = [(&*folders.project, "./"), (&*folders.home, "~/"), ("/", "//")];
    let below = anchors.iter().find_map(|(folder, anchor)| {
        Folders::below(folder, path).filter(|rest| !rest.is_empty()).map(|rest| (*anchor, rest))
    });
    let (anchor, rest) = below.unwrap_or(("/", ""));
    let end = if breadth == Breadth::Prefix || below.is_none() { "/**" } else { "" };
    [anchor, &escaped(rest, "*?[]"), end].concat()
}

pub fn host(url: &str) -> Option<String> {
    let authority = url.split_once("://")?.1.split(['/', '\\', '?', '#']).next()?;
    let host = authority.rsplit('@').next()?;
    let host = host.rsplit_once(':').filter(|it| !it.1.contains(']')).map_or(host, |it| it.0);
    (!host.is_empty() && !host.contains('*')).then(|| host.to_ascii_lowercase())
}

fn runs(judged: &CallOutcome) -> bool {
    judged.outcome.verdict == Verdict::Allow
}

/// A copy of the scenario, to which rules are added.
struct Trial<'a> {
    scenario: Scenario,
    layer: Layer,
    /// How many allow rules the layer has of its own.
    own: usize,
    subject: Subject<'a>,
}

impl<'a> Trial<'a> {
    fn new(scenario: &Scenario, subject: Subject<'a>) -> Option<Self> {
        let layer = layer_to_allow_in(scenario)?;
        let own = scenario.rules.list(layer, List::Allow).len();
        let scenario = Scenario { servers: TiVec::new(), calls: Vec::new(), ..scenario.clone() };
        Some(Self { scenario, layer, own, subject })
    }

    fn with(&mut self, rules: &[String]) -> Option<CallOutcome> {
        let list = self.scenario.rules.list_mut(self.layer, List::Allow);
        list.truncate(self.own);
        list.extend_from_slice(rules);
        Judge::new(&self.scenario).builtin_call(self.subject)
    }

    /// Rules that together let the call run, and whether that verdict is sure.
    fn search(&mut self, now: &CallOutcome, breadth: Breadth) -> Option<(Vec<String>, bool)> {
        let (mut rules, mut judged) = (Vec::new(), now.clone());
        for _ in 0..MOST_ROUNDS {
            let before = rules.len();
            for candidate in self.candidates(&judged, breadth) {
                if rules.len() > MOST_PRUNED || !rules.contains(&candidate) {
                    rules.push(candidate);
                }
            }
            (rules.len() > before).then_some(())?;
            judged = self.with(&rules)?;
            if runs(&judged) {
                let is_sure = judged.outcome.depends_on.is_empty();
                return Some((self.pruned(rules, is_sure), is_sure));
            }
        }
        None
    }

    /// Those that should be the first to go come last.
    fn candidates(&self, judged: &CallOutcome, breadth: Breadth) -> Vec<String> {
        let (subject, folders) = (self.subject, &self.scenario.folders);
        let (tool, text) = (subject.tool, subject.text().unwrap_or_default());
        let rule = |tool: &str, text: &str| rule(tool, text, folders, breadth);
        let parts = judged.parts.iter().filter(|part| part.verdict != Verdict::Allow);
        let mut rules: Vec<String> = parts.clone().filter_map(|it| rule(tool, &it.text)).collect();
        rules.extend(match tool {
            "Read" | "Grep" | "Glob" | "Edit" | "Write" | "NotebookEdit" => {
                rule(tool, &folders.resolve(subject.folder.unwrap_or(&folders.project), text))
            }
            _ if subject.text().is_none() => Some(tool.to_owned()),
            _ => rule(tool, text),
        });
        let paths = parts.filter_map(|it| it.path.as_ref()).chain(&judged.path);
        for path in paths.filter(|_| !judged.parts.is_empty() && breadth != Breadth::WholeTool) {
            rules.extend(["Read", "Edit"].into_iter().filter_map(|tool| rule(tool, path)));
        }
        rules
    }

    fn pruned(&mut self, mut rules: Vec<String>, is_sure: bool) -> Vec<String> {
        for index in (0..rules.len()).rev().take(MOST_PRUNED) {
            let rule = rules.remove(index);
            let still_runs =
                |it: CallOutcome| runs(&it) && (!is_sure || it.outcome.depends_on.is_empty());
            if rules.is_empty() || !self.with(&rules).is_some_and(still_runs) {
                rules.insert(index, rule);
            }
        }
        rules
    }
}
