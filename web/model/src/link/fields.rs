use serde::{Deserialize, Serialize};

/// Named texts. A reader ignores the names that it does not know, so fields can be added freely.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter()
            .find_map(|(key, value)| (key == name).then_some(value))
    }

    /// The field's text, or none of it if the field is absent.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub fn with(mut self, name: &str, value: impl AsRef<str>) -> Self {
        self = self.without(name);
        self.0.push((name.to_owned(), value.as_ref().to_owned()));
        self
    }

    /// Leaves out a field that holds its default, which keeps links short.
    pub fn with_unless(self, name: &str, value: &str, default: &str) -> Self {
        if value == default {
            self.without(name)
        } else {
            self.with(name, value)
        }
    }

    /// Adds those of `other` that have one of the names.
    pub fn with_those(self, other: &Self, names: &[&str]) -> Self {
        let named = other.iter().filter(|(name, _)| names.contains(name));
        named.fold(self, |fields, (name, value)| fields.with(name, value))
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|(key, _)| key != name);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }
}
