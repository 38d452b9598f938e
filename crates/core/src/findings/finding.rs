//! One mistake, at the place that causes it.

use crate::scenario::keyword;
use crate::words::Message;
use serde::{Deserialize, Serialize};

keyword! {
    /// How much harm a finding does.
    Severity {
        Note = "note",
        Warning = "warning",
        Error = "error",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub code: String,
    pub severity: Severity,
    /// A JSON Pointer into the scenario.
    pub at: String,
    /// What is wrong.
    pub message: Message,
    /// What to do about it.
    pub remedy: Option<Message>,
    /// Pointers to other places that take part, such as the rule that shadows this one.
    pub related: Vec<String>,
    /// Whether `fixes` is worth asking. It may still find that no fix holds.
    pub fixable: bool,
    /// Which rule of a cli entry that holds several.
    pub part: usize,
    /// The names that were probably meant, best first. Fixes are made from them.
    pub meant: Vec<String>,
}

impl Finding {
    #[inline(never)]
    pub fn new(code: &str, severity: Severity, at: String, message: Message) -> Self {
        Self {
            code: code.to_owned(),
            severity,
            at,
            message,
            remedy: None,
            related: Vec::new(),
            fixable: false,
            part: 0,
            meant: Vec::new(),
        }
    }

    #[inline(never)]
    #[must_use]
    pub fn with_remedy(mut self, remedy: Message) -> Self {
        self.remedy = Some(remedy);
        self
    }

    #[inline(never)]
    #[must_use]
    pub fn related_to(mut self, pointer: String) -> Self {
        self.related.push(pointer);
        self
    }

    #[must_use]
    pub fn with_fix(mut self) -> Self {
        self.fixable = true;
        self
    }
}
