//! Files that Claude Code ignores whole: the cause, what is left of them, and their repair.

use super::recognise::recognise;
use super::{Context, Reading, Void};
use crate::content::ListKey;
use crate::document::{Fault, Repair};
use crate::file::{Encoding, File};
use crate::kind::Kind;
use crate::span::{Span, Splice, spliced};
use crate::syntax::literal::Cause;
use crate::unjudged::may_give_access;
use rulescope_core::message;
use rulescope_core::scenario::{Layer, List};
use rulescope_core::words::{Arg, Message};

/// If the file is ignored, says so and takes out of `reading` whatever would still have an effect.
pub fn judge(context: &Context<'_>, name: &str, reading: &mut Reading) {
    let Some(void) = reading.voids.first() else { return };
    let (name, line, cause) = (Arg::plain(name), void.span.line(context.text()), void.message());
    let message = match reading.about.stops_plugin {
        true => message!("settings.plugin-stopped", name, line, cause),
        false => message!("import.ignored", name, line, cause),
    };
    let fault = Fault::voiding(void.cause.as_str(), void.span, message);
    // The fault that voids the file says all that there is to say about its place.
    reading.about.faults.retain(|it| it.span != fault.span);
    reading.about.faults.insert(0, fault);
    (reading.about.is_ignored, reading.about.repair) = (true, repair(context, reading));
    reading.about.notices.clear();
    reading.content = std::mem::take(&mut reading.content).when_ignored(reading.about.kind);
}

/// A repair is offered only if the repaired file really counts.
fn repair(context: &Context<'_>, reading: &Reading) -> Option<Repair> {
    let splice = |void: &Void| {
        let (span, text) = void.splice.clone()?;
        let is_comment = void.cause == Cause::Comment;
        Some((if is_comment { with_its_line(span, context.text()) } else { span }, text))
    };
    let splices: Vec<Splice> = reading.voids.iter().map(splice).collect::<Option<_>>()?;
    let file = repaired(context.file, &splices);
    let repaired = recognise(&Context { file: &file, ..*context }).ok()?;
    repaired.voids.is_empty().then(|| Repair { effect: brought_back(&repaired, &file), splices })
}

/// A comment, with the blanks before it, and with its line end if nothing else is on the line.
fn with_its_line(comment: Span, text: &str) -> Span {
    let (before, after) = (comment.before(text).trim_end_matches([' ', '\t']), comment.after(text));
    let is_alone = before.is_empty() || before.ends_with('\n');
    let line_end = ["\r\n", "\n"].into_iter().find(|end| is_alone && after.starts_with(end));
    Span::new(before.len(), comment.end + line_end.map_or(0, str::len))
}

fn brought_back(Reading { content, about, .. }: &Reading, file: &File) -> Message {
    let [deny, ask, allow] = [List::Deny, List::Ask, List::Allow].map(|list| {
        Layer::ALL
            .iter()
            .map(|layer| content.list(ListKey::Rules(*layer, list)).len())
            .sum::<usize>()
    });
    let hooks = content.hooks.len();
    let effect = match (about.kind, content.mode()) {
        (Kind::Settings | Kind::Hooks, None) => {
            message!("import.repair.settings", deny, ask, allow, hooks)
        }
        (Kind::Settings, Some(mode)) => {
            message!("import.repair.mode", deny, ask, allow, hooks, mode = mode.as_str())
        }
        _ => message!("import.repair.servers", count = content.servers.len()),
    };
    let has_more = about.kind == Kind::Settings && may_give_access(&file.text);
    if has_more { message!("import.repair.more", effect) } else { effect }
}

pub fn repaired(file: &File, repairs: &[Splice]) -> File {
    // An empty splice at the start stands for saving the file as UTF-8.
    let is_recoded = repairs.contains(&(Span::at(0), String::new()));
    let encoding = if is_recoded && file.encoding != Encoding::Damaged {
        Encoding::Utf8
    } else {
        file.encoding
    };
    File { text: spliced(&file.text, repairs.to_vec()).into(), encoding, ..file.clone() }
}
