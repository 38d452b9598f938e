//! Masks what was worked out from a scenario: messages and findings.

use super::Mask;
use crate::findings::Finding;
use rulescope_core::scenario::Place;
use rulescope_core::words::{Arg, Message};

impl Mask {
    /// Masks every argument that is not marked as plain.
    pub fn message(&self, message: &Message) -> Message {
        let masked = |arg: &Arg| match arg {
            Arg::Text(text) => Arg::Text(self.owned(text)),
            Arg::Names(names, more) => Arg::Names(self.all(names), *more),
            Arg::Message(message) => Arg::Message(self.message(message)),
            Arg::Plain(_) | Arg::PlainNames(..) | Arg::Number(_) => arg.clone(),
        };
        let args = message.args.iter().map(|(name, arg)| (name.clone(), masked(arg)));
        Message { id: message.id.clone(), args: args.collect() }
    }

    /// The finding to be read. Fixes are made from the full one, so this has no proposals.
    pub fn finding(&self, finding: &Finding) -> Finding {
        let Finding { code, severity, at, message, remedy, related, proposals: _ } = finding;
        Finding {
            code: *code,
            severity: *severity,
            at: self.place(at),
            message: self.message(message),
            remedy: remedy.as_ref().map(|remedy| self.message(remedy)),
            related: related.iter().map(|place| self.place(place)).collect(),
            proposals: Vec::new(),
        }
    }

    /// Two kinds of place are named by the user's text.
    pub fn place(&self, place: &Place) -> Place {
        match place {
            Place::Alias(name) => Place::Alias(self.owned(name)),
            Place::Expectation(name) => Place::Expectation(self.owned(name)),
            numbered => numbered.clone(),
        }
    }

    pub(super) fn owned(&self, text: &str) -> String {
        self.text(text).into_owned()
    }

    pub(super) fn all(&self, texts: &[String]) -> Vec<String> {
        texts.iter().map(|text| self.owned(text)).collect()
    }
}
