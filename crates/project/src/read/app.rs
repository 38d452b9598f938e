//! An app that uses the Agent SDK. Each set of options in it is a run of its own.

use super::code::Code;
use super::run::choose;
use super::{Context, Reading, options};
use crate::kind::Kind;
use crate::span::Span;
use crate::syntax::source::{Language, Source, camel_case};
use crate::syntax::{Node, Value};
use crate::unjudged::keys::HARMLESS_OPTIONS;
use rulescope_core::Result;
use rulescope_core::is_among;
use rulescope_core::message;
use rustc_hash::FxHashSet;

const PYTHON_CLASSES: &str = "ClaudeAgentOptions ClaudeCodeOptions";
/// An object with one of these keys is taken for options, wherever it stands.
const TELLING_KEYS: &str = "allowedTools disallowedTools permissionMode toolAliases mcpServers \
    settingSources managedSettings canUseTool";
/// Methods that change a session after its start.
const SETTERS: &str = "setPermissionMode setMcpServers toggleMcpServer applyFlagSettings";

/// The language, if the text imports the Agent SDK or makes Python's options.
pub fn language_of(text: &str) -> Option<Language> {
    let is_import = |line: &str| {
        ["@anthropic-ai/claude-agent-sdk", "@anthropic-ai/claude-code"].iter().any(|package| {
            let before = line.split_once(package).and_then(|it| it.0.strip_suffix(['"', '\'']));
            before.is_some_and(|it| {
                ["from", "require(", "import("].iter().any(|word| it.trim_end().ends_with(word))
            })
        })
    };
    if text.contains("@anthropic-ai/claude-") && text.lines().any(is_import) {
        Some(Language::TypeScript)
    } else {
        let is_made = |class| text.contains(&format!("{class}("));
        (text.contains("Claude") && PYTHON_CLASSES.split(' ').any(is_made))
            .then_some(Language::Python)
    }
}

/// Whether source code uses the Agent SDK, and gives it options.
pub fn is_sdk_app(text: &str) -> bool {
    let has_runs = |language| {
        let source = Source::new(text, Span::new(0, text.len()), language);
        source.and_then(|it| find_runs(&it)).is_ok_and(|it| !it.is_empty())
    };
    language_of(text).is_some_and(has_runs)
}

/// Says whether there were any options.
pub fn read(
    context: &Context<'_>,
    body: Span,
    language: Language,
    reading: &mut Reading,
) -> Result<bool> {
    let source = Source::new(context.text(), body, language)?;
    let runs = find_runs(&source)?;
    let Some(root) = choose(context, &runs, reading)? else { return Ok(false) };
    let code = Code::new(source, &runs);
    options::read(context, root, &code, reading)?;
    reading.about.language = Some(language);
    if let Some(at) = later_change(&code.source, root).filter(|_| root.is_object()) {
        let span = code.source.span(&(at..at + 1));
        reading.say_unmodelled(message!("apps.changed-later", line = span.line(context.text())));
        reading.note("options", code.rest, span);
    }
    if let Some(at) = code.source.positions().find(|at| sets_a_variable(&code.source, *at)) {
        reading.note("env", code.rest, code.source.span(&(at..at + 1)));
    }
    Ok(true)
}

/// For a file that is known to be an app.
pub fn read_file(context: &Context<'_>, body: Span, reading: &mut Reading) -> Result<()> {
    let by_name =
        if context.path.ends_with(".py") { Language::Python } else { Language::TypeScript };
    if !read(context, body, language_of(context.text()).unwrap_or(by_name), reading)? {
        reading.about.kind = Kind::SdkOptions;
        reading.about.notices.push(message!("apps.no-options"));
    }
    Ok(())
}

/// In the order of the file. Options that are only code count if there are no others.
fn find_runs<'t>(source: &Source<'t>) -> Result<Vec<Node<'t>>> {
    let (mut runs, mut unknown, mut skipped_to) = (Vec::new(), Vec::new(), 0);
    for at in source.positions() {
        if at < skipped_to {
            continue;
        } else if is_options(source, at) {
            runs.push(source.record(at)?);
            skipped_to = source.after(at);
        } else if is_query(source, at) {
            match source.record(at)?.get("options") {
                Some(options) if options.is_object() => runs.push(options.clone()),
                Some(options) => unknown.push(options.clone()),
                None => {}
            }
        }
    }
    runs.sort_by_key(|it| it.span);
    runs.dedup_by_key(|it| it.span);
    // A constant that other options take in is no run.
    let mut taken_in = FxHashSet::default();
    runs.iter().for_each(|it| add_borrowed_keys(it, it.span, &mut taken_in));
    runs.retain(|it| {
        it.written_members()
            .iter()
            .all(|key| !it.span.holds(key.key_span) || !taken_in.contains(&key.key_span.start))
    });
    Ok(if runs.is_empty() { unknown } else { runs })
}

fn add_borrowed_keys(node: &Node<'_>, own: Span, keys: &mut FxHashSet<usize>) {
    keys.extend(
        node.written_members()
            .iter()
            .filter(|it| !own.holds(it.key_span))
            .map(|it| it.key_span.start),
    );
    node.children().for_each(|child| add_borrowed_keys(child, own, keys));
}

/// The keys of the object that opens here. A type and a pattern have none.
fn keys<'t>(source: &Source<'t>, at: usize) -> Vec<&'t str> {
    let before = source.before(at);
    let is_value =
        matches!(before, "" | "(" | "[" | "," | ":" | "=" | "?" | "|" | "&" | "return" | "default");
    let is_object = source.language == Language::TypeScript && source.at(at) == "{" && is_value;
    if !is_object || source.is_pattern(at) || source.before(at.wrapping_sub(2)) == "type" {
        return Vec::new();
    }
    let outermost = || source.outermost(source.inside(at));
    let is_type = outermost().any(|it| {
        matches!(
            (source.before(it), source.at(it)),
            (_, ";") | ("?", ":") | (":", "string" | "boolean" | "number")
        )
    });
    let keys = outermost().filter(|it| {
        !is_type
            && matches!(source.before(*it), "{" | ",")
            && matches!(source.at(it + 1), ":" | "," | "}")
    });
    keys.map(|it| source.at(it).trim_matches(['"', '\''])).collect()
}

fn is_options(source: &Source<'_>, at: usize) -> bool {
    if source.language == Language::Python {
        return is_among(PYTHON_CLASSES, source.at(at))
            && source.at(at + 1) == "("
            && source.before(at) != "class";
    }
    // A subagent's definition has some of the same keys.
    let keys = keys(source, at);
    keys.iter().any(|key| is_among(TELLING_KEYS, key))
        && !keys.contains(&"prompt")
        && !keys.contains(&"options")
}

fn is_query(source: &Source<'_>, at: usize) -> bool {
    let keys = keys(source, at);
    keys.contains(&"options")
        && (keys.contains(&"prompt") || source.before(at.wrapping_sub(1)) == "query")
}

/// Where the app may change its options after it made them.
fn later_change(source: &Source<'_>, root: &Node<'_>) -> Option<usize> {
    let is_harmless = |at: usize| {
        source.at(at + 1) == "." && is_among(HARMLESS_OPTIONS, &camel_case(source.at(at + 2)))
    };
    let name = source.name_given_to(source.range(root.span).start);
    let changed = name.and_then(|name| source.changes_of(name).find(|at| !is_harmless(*at)));
    let is_setter = |at: &usize| {
        let name = || camel_case(source.at(*at));
        source.before(*at) == "."
            && match (source.at(at + 1), source.at(at + 2)) {
                ("(", _) => is_among(SETTERS, &name()),
                ("=" | "+=" | "[", _) | (".", "push" | "append" | "extend" | "remove") => {
                    is_among(TELLING_KEYS, &name())
                }
                _ => false,
            }
    };
    changed.or_else(|| source.positions().find(is_setter)).or_else(|| handed_on(source))
}

/// A query whose options pass through code on their way.
fn handed_on(source: &Source<'_>) -> Option<usize> {
    let is_code =
        |it: Node<'_>| it.get("options").is_some_and(|it| matches!(it.value, Value::Opaque));
    source.positions().find(|at| is_query(source, *at) && source.record(*at).is_ok_and(is_code))
}

/// Claude Code inherits the app's environment.
fn sets_a_variable(source: &Source<'_>, at: usize) -> bool {
    let is_environment =
        source.at(at) == "environ" || (source.at(at) == "env" && source.before(at) == ".");
    let after = source.after(at + 1 + usize::from(source.at(at + 1) == "."));
    is_environment
        && (source.at(after) == "=" || matches!(source.at(at + 2), "update" | "setdefault"))
}
