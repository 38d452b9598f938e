//! Works out what a text is, from its path if that tells and from its content otherwise.

use super::code::Code;
use super::{Context, Reading, Void, app, command, hooks, listing, options, plugin, scenario_file};
use super::{servers, settings, skill, subagent, user_config, workflow};
use crate::content::Content;
use crate::file::Encoding;
use crate::kind::Kind;
use crate::paths;
use crate::span::Span;
use crate::syntax::Node;
use crate::syntax::literal::{self, Cause, Filter, Literal};
use crate::syntax::source::{Language, Source};
use crate::transcript;
use rulescope_core::Result;
use rulescope_core::limits::Limit;
use rulescope_core::message;
use rulescope_core::scenario::Layer;
use rulescope_core::words::Arg;

pub fn recognise(context: &Context<'_>) -> Result<Reading> {
    let text = context.text();
    if context.role.kind == Kind::Unknown {
        transcript::refuse_as_configuration(text.as_bytes())?;
    }
    Limit::FileBytes.check(text.len())?;
    let mut reading = Reading { content: Content::new(context.id), ..Reading::default() };
    reading.about.kind = context.role.kind;
    let whole = Span::new(0, text.len());
    match context.role.kind {
        Kind::SdkOptions => app::read_file(context, whole, &mut reading)?,
        Kind::Unknown if paths::is_project_file(context.file) => {
            reading.about.kind = Kind::Scenario;
            read_json(context, literal::parse(text, unfenced(text), filter(false))?, &mut reading)?;
        }
        Kind::Unknown if is_app(context) => app::read_file(context, whole, &mut reading)?,
        Kind::Unknown => {
            let body = unfenced(text);
            read_unnamed(context, body, &mut reading)?;
            // What follows the body starts with its closing fence.
            let after = body.after(text).split_once('\n').map_or("", |(_, after)| after);
            reading
                .about
                .notices
                .extend((unfenced(after).start > 0).then(|| message!("import.more-blocks")));
        }
        Kind::Skill => skill::read(context, whole, &mut reading)?,
        Kind::Subagent => subagent::read(context, whole, &mut reading)?,
        Kind::Workflow => workflow::read(context, whole, &mut reading)?,
        _ => read_named_json(context, &mut reading)?,
    }
    if !reading.not_literal.is_empty() {
        reading.not_literal.dedup();
        let keys = Arg::plain_names(std::mem::take(&mut reading.not_literal));
        reading.say_unmodelled(message!("import.not-literal", keys));
    }
    reading.voids.sort_by_key(|void| void.span.start);
    reading.listing.iter().try_for_each(super::Listing::validate)?;
    Ok(reading)
}

/// An app's prompts may hold fences, so it is told before any is looked for.
fn is_app(context: &Context<'_>) -> bool {
    let (text, body) = (context.text(), unfenced(context.text()));
    let is_fenced_inside = body.start > 0
        && !text.starts_with("---")
        && app::language_of(body.before(text)).is_some()
        && app::is_sdk_app(text);
    is_fenced_inside || (paths::is_source(context.path) && app::language_of(text).is_some())
}

/// What stands inside a Markdown fence, or else the whole text.
fn unfenced(text: &str) -> Span {
    if [b"```", b"~~~"].iter().all(|fence| memchr::memmem::find(text.as_bytes(), *fence).is_none())
    {
        return Span::new(0, text.len());
    }
    let is_fence = |line: &&str| line.trim_start().starts_with("```") || line.starts_with("~~~");
    let mut fences = text.split_inclusive('\n').filter(is_fence).map(|line| Span::of(line, text));
    // A subagent's prompt may hold fences of its own.
    match fences.next().filter(|_| !text.trim_start().starts_with("---")) {
        Some(opening) => Span::new(opening.end, fences.next().map_or(text.len(), |it| it.start)),
        None => Span::new(0, text.len()),
    }
}

fn filter(is_user_config: bool) -> Filter {
    if is_user_config { user_config::is_needed } else { |_, key| !key.ends_with("putSchema") }
}

/// A file that Claude Code itself reads, so a fence or a missing brace counts against it.
fn read_named_json(context: &Context<'_>, reading: &mut Reading) -> Result<()> {
    let text = context.text();
    let body = unfenced(text);
    let mut literal = literal::parse(text, body, filter(context.role.kind == Kind::UserConfig))?;
    let is_readable = match context.file.encoding {
        Encoding::Utf16Le => context.role.kind == Kind::Settings,
        Encoding::Utf16Be => false,
        _ => memchr::memchr(0, text.as_bytes()).is_none(),
    };
    if !is_readable {
        let is_repairable = !text.contains('\0');
        reading.void(Cause::Encoding, Span::at(0), is_repairable.then(String::new));
    }
    if text.trim().is_empty() {
        literal.flaws.clear();
    } else if body.start > 0 || literal.is_fragment {
        let (opening, closing) = if literal.is_fragment { ("{", "}") } else { ("", "") };
        reading.void(Cause::Syntax, Span::new(0, body.start), Some(opening.into()));
        reading.void(Cause::Syntax, Span::new(body.end, text.len()), Some(closing.into()));
    } else if !literal.root.is_object() && literal.flaws.is_empty() {
        reading.void(Cause::Syntax, Span::at(literal.root.span.start), None);
    }
    read_json(context, literal, reading)
}

fn read_unnamed(context: &Context<'_>, body: Span, reading: &mut Reading) -> Result<()> {
    let text = context.text();
    let content = body.slice(text).trim_start();
    if content.is_empty() {
        return Err(message!("import.error.empty").into());
    }
    if content.starts_with("---") && !workflow::is_workflow(content) {
        let body = Span::of(content, text);
        let read = if skill::is_skill(text, body.start)? { skill::read } else { subagent::read };
        return read(context, body, reading);
    }
    if let Some(language) = app::language_of(content).filter(|_| !workflow::is_workflow(content))
        && app::read(context, body, language, reading)?
    {
        return Ok(());
    }
    if let Some(init) = init_message(text, body)? {
        listing::read_init(&init, reading);
        return Ok(());
    }
    let is_user_config =
        content.contains("\"projects\"") && content.contains("\"hasTrustDialogAccepted\"");
    let literal = literal::parse(text, body, filter(is_user_config))?;
    reading.about.kind = kind_of(context, &literal);
    if reading.about.kind != Kind::Unknown {
        return read_json(context, literal, reading);
    }
    if workflow::is_workflow(content) {
        return workflow::read(context, body, reading);
    }
    if listing::read_output(text, body, reading)? || command::read(context, body, reading)? {
        return Ok(());
    }
    let may_hold_options =
        content.contains("mcpServers") || options::OWN_KEYS.iter().any(|it| content.contains(it));
    if may_hold_options && app::read(context, body, Language::TypeScript, reading)? {
        return Ok(());
    }
    if listing::read_json(&literal.root, reading) || listing::read_names(text, body, reading) {
        listing::ask_unless_tools(context, reading);
        return Ok(());
    }
    Err(match literal.flaws.first().filter(|_| content.starts_with('{')) {
        Some(flaw) => message!("import.error.json", line = flaw.span.line(text)).into(),
        None if text.contains('\0') => message!("import.cause.encoding").into(),
        None => message!("import.error.unknown").into(),
    })
}

fn kind_of(context: &Context<'_>, Literal { root, flaws, .. }: &Literal<'_>) -> Kind {
    let is_code = flaws.iter().any(|flaw| flaw.cause == Cause::Quotes);
    let is_options = root.has_any(options::OWN_KEYS)
        || root.has_any(options::PYTHON_KEYS)
        || (is_code && root.has("mcpServers"));
    let has_list = |key: &&str| root.get(key).is_some_and(Node::is_list);
    if ["servers", "calls", "accepted"].iter().any(has_list)
        || root.has_any(&["format", "rules", "expect"])
    {
        Kind::Scenario
    } else if root.has_any(&["projects", "numStartups"]) {
        Kind::UserConfig
    } else if root.has("permissions") {
        Kind::Settings
    } else if is_options {
        // JSON that the user has moved to a settings layer is a settings file after all.
        if context.file.layer.is_some_and(|it| it != Layer::Cli) {
            Kind::Settings
        } else {
            Kind::SdkOptions
        }
    } else if root.text_of("name").is_some() && root.has_any(&["mcpServers", "hooks", "author"]) {
        Kind::Manifest
    } else if root.has_any(&["mcpServers", "servers"]) && !root.has("hooks") {
        Kind::Servers
    } else if root.has_any(settings::KEYS) || root.has_any(settings::PERMISSION_KEYS) {
        Kind::Settings
    } else if root.written_members().iter().any(|member| servers::is_entry(&member.node)) {
        Kind::Servers
    } else {
        Kind::Unknown
    }
}

fn read_json(context: &Context<'_>, literal: Literal<'_>, reading: &mut Reading) -> Result<()> {
    let Literal { root, flaws, .. } = literal;
    reading.about.root = root.span.start;
    if !matches!(reading.about.kind, Kind::SdkOptions | Kind::Scenario) {
        reading.voids.extend(flaws.into_iter().map(Void::from));
    }
    match reading.about.kind {
        Kind::Scenario => return scenario_file::read(context, &root, reading),
        Kind::Settings => settings::read_file(context, &root, reading),
        Kind::UserConfig => user_config::read(context, &root, reading),
        Kind::Manifest => plugin::read_manifest(context, &root, reading),
        Kind::Hooks => hooks::read_file(context, &root, reading),
        Kind::SdkOptions => {
            let source = Source::new(context.text(), root.span, Language::TypeScript)?;
            return options::read(
                context,
                &root,
                &Code::new(source, std::slice::from_ref(&root)),
                reading,
            );
        }
        _ => servers::read_file(context, &root, reading),
    }
    Ok(())
}

/// The first `init` message in a log.
fn init_message(text: &str, body: Span) -> Result<Option<Node<'_>>> {
    // Each try may read the whole text, so there are only a few.
    const TRIES: usize = 8;
    let content = body.slice(text);
    let is_init = |(at, key): &(usize, &str)| {
        let after = Span::at(at + key.len()).after(content).trim_start_matches(['"', '\'', ' ']);
        after
            .strip_prefix(':')
            .is_some_and(|it| it.trim_start_matches(['"', '\'', ' ']).starts_with("init"))
    };
    for (at, _) in content.match_indices("subtype").filter(is_init).take(TRIES) {
        let mut depth = 0;
        let opening = Span::at(at).before(content).bytes().rposition(|byte| {
            depth += i64::from(byte == b'}') - i64::from(byte == b'{');
            depth < 0
        });
        let Some(opening) = opening else { continue };
        let root =
            literal::parse(text, Span::new(body.start + opening, body.end), filter(false))?.root;
        if listing::is_init(&root) {
            return Ok(Some(root));
        }
    }
    Ok(None)
}
