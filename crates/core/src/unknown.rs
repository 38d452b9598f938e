//! What is not known, and could change a verdict.

use crate::keywords;
use serde::{Deserialize, Serialize, Serializer};
use strum::{IntoStaticStr, VariantArray};

/// Something not known that could change a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Unknown {
    Hook,
    Annotations,
    Race,
    Approval,
    Masked,
    Unmodelled,
    Version,
    Disk,
    Sandbox,
}

keywords!(Unknown);

/// A set that needs no allocation, since nearly every row of a project has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unknowns(u16);

impl Unknowns {
    pub fn add_if(&mut self, applies: bool, unknown: Unknown) {
        self.0 |= u16::from(applies) << unknown as u8;
    }

    pub fn contains(self, unknown: Unknown) -> bool {
        self.0 & (1 << unknown as u8) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Unknown> {
        Unknown::ALL.iter().copied().filter(move |unknown| self.contains(*unknown))
    }
}

impl Serialize for Unknowns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
