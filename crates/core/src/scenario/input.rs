//! The parameters of a call.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};
use std::sync::Arc;

/// A JSON object, as a sorted list that its copies share. A scenario may hold thousands and is
/// copied often, and a [`Map`] takes over 600 bytes for a single entry.
///
/// ```
/// use rulescope_core::scenario::Call;
/// let mut input = Call::of("Bash", "ls").input;
/// input.extend([("timeout".to_owned(), 5.into()), ("command".to_owned(), "pwd".into())]);
/// assert_eq!(serde_json::to_string(&input).unwrap(), r#"{"command":"pwd","timeout":5}"#);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub struct Input(Arc<[(String, Value)]>);

impl Input {
    pub fn single(key: &str, value: impl Into<Value>) -> Self {
        Self(Arc::new([(key.to_owned(), value.into())]))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn to_map(&self) -> Map<String, Value> {
        let mut map = Map::new();
        // Collecting would add a sort of its own to the page's download.
        map.extend(self.0.iter().cloned());
        map
    }
}

impl From<Map<String, Value>> for Input {
    fn from(map: Map<String, Value>) -> Self {
        Self(map.into_iter().collect())
    }
}

impl From<Input> for Value {
    fn from(input: Input) -> Self {
        input.to_map().into()
    }
}

/// As in a map, a later value replaces an earlier one of the same key.
impl Extend<(String, Value)> for Input {
    fn extend<T: IntoIterator<Item = (String, Value)>>(&mut self, entries: T) {
        let mut map = self.to_map();
        map.extend(entries);
        *self = map.into();
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
