//! A change to a text, as a unified diff.

use rulescope_core::words::visible;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffTag, group_diff_ops};

const CONTEXT_LINES: usize = 2;

/// The lines that differ between `texts`, the old and the new one. They are quoted from `shown`,
/// which has the same lines and may hide parts of them.
pub fn unified(name: &str, texts: [&str; 2], shown: [&str; 2]) -> String {
    let [[old, new], [shown_old, shown_new]] =
        [texts, shown].map(|both| both.map(|text| Vec::from_iter(text.split_inclusive('\n'))));
    // `TextDiff` would link in every algorithm, which is half a megabyte of code.
    let mut changes = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = myers::diff(&mut changes, &old, 0..old.len(), &new, 0..new.len());
    let mut diff = String::new();
    for hunk in group_diff_ops(changes.into_inner().into_inner().into_ops(), CONTEXT_LINES) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk {
            let removed = shown_old.get(change.old_range()).unwrap_or_default();
            let added = shown_new.get(change.new_range()).unwrap_or_default();
            if change.tag() == DiffTag::Equal {
                diff.extend(marked(' ', added));
                continue;
            }
            diff.extend(marked('-', removed).chain(marked('+', added)));
            if removed == added {
                let line = change.old_range().start + 1;
                diff += &format!("\\ The change at line {line} is in masked text\n");
            }
        }
    }
    if diff.is_empty() { diff } else { format!("--- {0}\n+++ {0}\n{diff}", visible(name)) }
}

fn marked(mark: char, lines: &[&str]) -> impl Iterator<Item = String> {
    lines.iter().map(move |line| match line.ends_with('\n') {
        true => format!("{mark}{line}"),
        false => format!("{mark}{line}\n\\ No newline at end of file\n"),
    })
}
