//! A change to a scenario, as data that can also be applied to the files it came from.

use super::Scenario;
use crate::error::{Error, Result};
use crate::{json, message};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// One operation of JSON Patch. In a list of edits, each sees the result of those before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    /// Sets an object's key, or appends to a list if `at` ends in `/-`. Missing parents are made.
    Add {
        at: String,
        value: Value,
    },
    Replace {
        at: String,
        value: Value,
    },
    Remove {
        at: String,
    },
}

impl Edit {
    pub fn add(at: impl Into<String>, value: impl Into<Value>) -> Self {
        Self::Add { at: at.into(), value: value.into() }
    }

    pub fn replace(at: impl Into<String>, value: impl Into<Value>) -> Self {
        Self::Replace { at: at.into(), value: value.into() }
    }

    pub fn remove(at: impl Into<String>) -> Self {
        Self::Remove { at: at.into() }
    }

    pub fn at(&self) -> &str {
        let (Self::Add { at, .. } | Self::Replace { at, .. } | Self::Remove { at }) = self;
        at
    }

    fn apply(&self, root: &mut Value) -> Option<()> {
        let steps = self.at().split('/').skip(1);
        let steps: Vec<String> =
            steps.map(|step| step.replace("~1", "/").replace("~0", "~")).collect();
        let (last, parents) = steps.split_last()?;
        let mut parent = root;
        for step in parents {
            parent = match opened(parent, step) {
                Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?)?,
                other => other.as_object_mut()?.entry(step.as_str()).or_insert(Value::Null),
            };
        }
        match (opened(parent, last), self) {
            (Value::Array(items), Self::Add { value, .. }) if last == "-" => {
                items.push(value.clone())
            }
            (Value::Array(items), edit) => {
                let index = last.parse().ok().filter(|index| *index < items.len())?;
                match edit {
                    Self::Add { value, .. } => items.insert(index, value.clone()),
                    Self::Replace { value, .. } => *items.get_mut(index)? = value.clone(),
                    Self::Remove { .. } => drop(items.remove(index)),
                }
            }
            (other, Self::Remove { .. }) => drop(other.as_object_mut()?.remove(last)?),
            (other, Self::Add { value, .. } | Self::Replace { value, .. }) => {
                other.as_object_mut()?.insert(last.clone(), value.clone());
            }
        }
        Some(())
    }
}

/// Empty lists and objects are left out of a scenario's JSON, so an edit makes them again.
fn opened<'a>(value: &'a mut Value, next_step: &str) -> &'a mut Value {
    if value.is_null() {
        *value =
            if next_step == "-" { Value::Array(Vec::new()) } else { Value::Object(Map::new()) };
    }
    value
}

impl Scenario {
    pub fn edited(&self, edits: &[Edit]) -> Result<Self> {
        let mut value = json::parse(&self.to_json())?;
        for edit in edits {
            let failed = || Error::new(message!("error.wrong-shape")).within(edit.at());
            edit.apply(&mut value).ok_or_else(failed)?;
        }
        Self::from_value(&value)
    }
}
