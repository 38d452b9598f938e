//! Parts of files for a log: only punctuation, well-known keys and masked entries are left.

use crate::content::Content;
use crate::document::{About, Document};
use crate::entries::{DocumentId, Entry};
use crate::export::ChangedFile;
use crate::file::File;
use crate::locate::Location;
use crate::project::Project;
use crate::read::is_known_key;
use crate::span::Span;
use crate::unified::unified;
use rulescope_analysis::mask::Mask;
use rulescope_core::is_among;
use rulescope_core::scenario::Place;
use std::collections::BTreeMap;

const KEYS: &str = "permissions allow ask deny defaultMode hooks matcher if PreToolUse PostToolUse \
    PostToolUseFailure PermissionRequest PermissionDenied mcpServers servers rules name tools \
    allowedTools disallowedTools allowed disallowed alwaysAllow autoApprove disabledTools \
    includeTools excludeTools disabled enabled toolAliases permissionMode permission mode claude \
    claude_args enabledMcpjsonServers disabledMcpjsonServers deniedMcpServers serverName \
    user project local managed cli subagents expect calls input accepted code rule";

/// The spans of a text that may be shown, in order, each with its value before masking.
type Shown<'c> = Vec<(Span, &'c str)>;

/// One line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    /// What to underline in `text`.
    pub span: Span,
}

/// Keeps what it works out, so make one for many look-ups.
pub struct Excerpts<'a> {
    project: &'a Project,
    mask: &'a Mask,
    shown: BTreeMap<DocumentId, Shown<'a>>,
}

impl<'a> Excerpts<'a> {
    pub fn new(project: &'a Project, mask: &'a Mask) -> Self {
        Self { project, mask, shown: BTreeMap::new() }
    }

    /// It shows no neighbouring secret, even where the file is one line.
    pub fn at(&mut self, location: &Location) -> Option<Excerpt> {
        const AROUND: usize = 80;
        let Document { id, file, content, about, .. } = self.project.document(location.document)?;
        let shown = self.shown.entry(*id).or_insert_with(|| shown(content, about));
        let (text, Span { start, end }) = (&*file.text, location.span);
        let first_line = |span: Span| {
            span.start + span.slice(text).find(['\r', '\n']).unwrap_or(span.end - span.start)
        };
        let near = Span::new(text.floor_char_boundary(start.saturating_sub(AROUND)), start);
        let line_start = near.slice(text).rfind('\n').map_or(near.start, |at| near.start + at + 1);
        let target = Span::new(start, first_line(location.span));
        let line_end = first_line(Span::new(target.end, text.floor_char_boundary(end + AROUND)));
        let parts = [Span::new(line_start, start), target, Span::new(target.end, line_end)];
        let [before, target, after] = parts.map(|span| redact(text, span, shown, self.mask));
        let span = Span::new(before.len(), before.len() + target.len());
        Some(Excerpt { text: [before, target, after].concat(), span })
    }

    /// The diff of one of the project's exported files.
    pub fn diff(&self, changed: &ChangedFile) -> String {
        let Some(document) = self.project.document(changed.id) else { return String::new() };
        let redacted = |file: &File| {
            let reading = self.project.reader().read(document, file);
            let shown = shown(&reading.content, &reading.about);
            redact(&file.text, Span::new(0, file.text.len()), &shown, self.mask)
        };
        let (old, new) = (document.as_it_came(), &changed.file);
        unified(&changed.name, [&old.text, &new.text], [&redacted(old), &redacted(new)])
    }
}

fn shown<'c>(content: &'c Content, about: &'c About) -> Shown<'c> {
    /// What is JSON inside a shell word has no span in the file.
    fn placed<T>(
        entries: &[Entry<T>],
        text: fn(&T) -> &str,
    ) -> impl Iterator<Item = (Option<Span>, &str)> {
        entries.iter().map(move |it| (it.span.filter(|_| it.word.is_none()), text(&it.value)))
    }
    let hooks =
        content.hooks.iter().filter(|it| it.word.is_none()).flat_map(|Entry { value, .. }| {
            let hook = &value.hook;
            let matcher = hook.matcher.as_deref().unwrap_or(hook.event());
            [
                (value.matcher, matcher),
                (value.condition, hook.condition.as_deref().unwrap_or_default()),
            ]
        });
    let expected = about.spans.iter().filter_map(|(place, span)| match place {
        Place::Expectation(name) => Some((Some(*span), name.as_str())),
        Place::Call(index) => Some((Some(*span), content.rest.calls.get(*index)?.name.as_str())),
        _ => None,
    });
    let all = (content.lists.iter().flat_map(|(_, texts)| placed(texts, String::as_str)))
        .chain(placed(&content.servers, |it| &it.name))
        .chain(placed(&content.subagents, |it| &it.name))
        .chain(placed(&content.aliases, |it| &it.1))
        .chain(placed(content.mode.as_slice(), |it| it.as_str()))
        .chain(hooks)
        .chain(expected);
    let all = all.filter_map(|(span, text)| Some((span.filter(|it| it.end > it.start)?, text)));
    let mut shown: Shown<'_> = all.collect();
    shown.sort_by_key(|(span, _)| *span);
    shown.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    shown
}

fn redact(text: &str, part: Span, shown: &[(Span, &str)], mask: &Mask) -> String {
    let (mut result, mut done) = (String::new(), part.start);
    let first = shown.partition_point(|(span, _)| span.start < part.start);
    for (span, value) in shown.iter().skip(first).take_while(|(span, _)| part.holds(*span)) {
        push_frame(Span::new(done, span.start).slice(text), &mut result);
        let written = span.slice(text);
        let quote =
            ["\"", "'"].into_iter().find(|quote| written.starts_with(quote)).unwrap_or_default();
        result.extend([quote, &rulescope_core::words::visible(&mask.text(value)), quote]);
        // The lines after it keep their numbers.
        result.extend(written.matches('\n'));
        done = span.end;
    }
    push_frame(Span::new(done, part.end).slice(text), &mut result);
    result
}

/// On each line, everything from the first unknown word to the last becomes one `…`.
fn push_frame(text: &str, result: &mut String) {
    let is_known = |word: &str| is_among(KEYS, word) || is_known_key(word);
    let is_frame = |it: char| it.is_ascii_whitespace() || "{}[],:\"'-".contains(it);
    for line in text.split_inclusive('\n') {
        let mut unknown = line.split(is_frame).filter(|word| !word.is_empty() && !is_known(word));
        match unknown.next().map(|first| {
            (Span::of(first, line), Span::of(unknown.next_back().unwrap_or(first), line))
        }) {
            Some((first, last)) => result.extend([first.before(line), "…", last.after(line)]),
            None => result.push_str(line),
        }
    }
}
