//! Edits to rules and the other lists of texts.

use super::homes::Home;
use super::{Done, Editor, gone};
use crate::content::ListKey;
use crate::derive::Slot;
use crate::entries::{Entries, Entry, State};
use rulescope_core::message;
use rulescope_core::scenario::{Item, Layer, SubagentList, TextList, is_masked};

/// A text that goes before the entry in `slot`.
pub struct Insertion {
    pub key: ListKey,
    pub slot: Slot,
    pub entry: Entry<String>,
}

/// In one of Claude Code's files, masked text would be taken at its word.
pub fn refuse_masked(new: Option<&str>, old: Option<&str>) -> Done {
    match new.is_some_and(is_masked) && !old.is_some_and(is_masked) {
        true => Err(message!("edit.masked")),
        false => Ok(()),
    }
}

impl Editor {
    /// A new text joins the document of its neighbour.
    pub(super) fn insert_text(&mut self, Item { list, index }: Item, text: String) -> Done {
        let before = self.before.clone();
        let (key, slots) = (before.sources.key(list).ok_or_else(gone)?, before.sources.texts(list));
        let previous = slots.get(..index).unwrap_or(slots).last();
        let after_previous = previous.map(|it| Slot { position: it.position + 1, ..*it });
        let slot = match after_previous.or(slots.first().copied()) {
            Some(slot) => slot,
            None => Slot { document: self.home_of_list(list)?, position: usize::MAX },
        };
        self.insert(key, slot, text)
    }

    fn home_of_list(&mut self, list: TextList) -> Done<usize> {
        match list {
            TextList::Rules(layer, _) => self.home(Home::Rules(layer)),
            TextList::DeniedServers | TextList::DisabledServers => {
                self.home(Home::Rules(Layer::Project))
            }
            TextList::Subagent(id, _) => {
                let slot = *self.before.sources.subagents.get(id.0).ok_or_else(gone)?;
                Ok(slot.document)
            }
            TextList::BuiltinTools => self.pick_builtins(),
        }
    }

    pub(super) fn insert(&mut self, key: ListKey, slot: Slot, text: String) -> Done {
        if self.document(slot.document)?.is_configuration() {
            refuse_masked(Some(&text), None)?;
        }
        let content = self.content(slot.document)?;
        if let ListKey::Subagent(position, SubagentList::Tools) = key
            && let Some(agent) =
                content.subagents.get_mut(position).filter(|it| it.value.inherits_tools)
        {
            agent.edit().inherits_tools = false;
        }
        let entry = Entry::added(content.next_id.take(), text);
        self.note_mentions(key, &entry);
        self.insertions.push(Insertion { key, slot, entry });
        Ok(())
    }

    /// `None` removes the text.
    pub(super) fn set_text(&mut self, item: Item, text: Option<String>) -> Done {
        let key = self.before.sources.key(item.list).ok_or_else(gone)?;
        let Some(slot) = self.before.sources.texts(item.list).get(item.index).copied() else {
            self.let_in(item)?;
            return text.map_or(Ok(()), |text| self.insert_text(item, text));
        };
        let entry = self.write_text(key, slot, text)?;
        self.note_mentions(key, &entry);
        Ok(())
    }

    /// Gives the entry as it is now. `None` removes it.
    pub(super) fn write_text(
        &mut self,
        key: ListKey,
        slot: Slot,
        text: Option<String>,
    ) -> Done<Entry<String>> {
        let is_configuration = self.document(slot.document)?.is_configuration();
        self.content(slot.document)?.edit_list(key, |texts| {
            let entry = texts.get_mut(slot.position).ok_or_else(gone)?;
            refuse_masked(text.as_deref().filter(|_| is_configuration), Some(&entry.value))?;
            match text {
                Some(text) => *entry.edit() = text,
                None => entry.state = State::Removed,
            }
            Ok(entry.clone())
        })
    }

    /// A server that is denied only because `allowedMcpServers` lacks it joins that list.
    fn let_in(&mut self, Item { list, index }: Item) -> Done {
        let name = self.before.scenario.texts(list).get(index).ok_or_else(gone)?.clone();
        let document =
            self.before.sources.allowed_servers.filter(|_| list == TextList::DeniedServers);
        let document = document.ok_or_else(|| message!("edit.needs-repair"))?;
        self.insert(ListKey::AllowedServers, Slot { document, position: usize::MAX }, name)
    }

    /// Makes a list hold these texts. The entries at either end that are the same stay as they are.
    pub(super) fn set_list(&mut self, document: usize, key: ListKey, new: &[String]) -> Done {
        let old = self.document(document)?.content.list(key).live();
        let old: Vec<_> = old.map(|(at, it)| (at, it.value.clone())).collect();
        let is_same = |((_, old), new): &(&(usize, String), &String)| old == *new;
        let head = old.iter().zip(new).take_while(is_same).count();
        let tail = old
            .iter()
            .skip(head)
            .rev()
            .zip(new.iter().skip(head).rev())
            .take_while(is_same)
            .count();
        let mut new = new.iter().take(new.len() - tail).skip(head).cloned();
        for &(position, _) in old.iter().take(old.len() - tail).skip(head) {
            self.write_text(key, Slot { document, position }, new.next())?;
        }
        let position = old.get(old.len() - tail).map_or(usize::MAX, |(position, _)| *position);
        new.try_for_each(|text| self.insert(key, Slot { document, position }, text))
    }

    pub(super) fn insert_all(&mut self) -> Done {
        let mut insertions = std::mem::take(&mut self.insertions);
        insertions.sort_by_key(|it| (it.slot.document, it.key, it.slot.position));
        let mut insertions = insertions.into_iter().peekable();
        while let Some(&Insertion { key, slot: Slot { document, .. }, .. }) = insertions.peek() {
            self.content(document)?.edit_list(key, |texts| {
                let old = std::mem::take(texts);
                let first_word = old.first().and_then(|it| it.word);
                let ends = old.into_iter().map(Some).zip(0..).chain([(None, usize::MAX)]);
                for (entry, position) in ends {
                    let is_due = |it: &Insertion| {
                        (it.slot.document, it.key) == (document, key)
                            && it.slot.position <= position
                    };
                    while let Some(Insertion { entry, .. }) = insertions.next_if(is_due) {
                        let word = texts.last().map_or(first_word, |it| it.word);
                        texts.push(Entry { word, ..entry });
                    }
                    // What was typed and removed again has left no trace in the text.
                    texts.extend(entry.filter(|it| it.is_live() || it.span.is_some()));
                }
            });
        }
        Ok(())
    }
}
