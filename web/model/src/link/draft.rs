//! Work in progress, as the browser's storage holds it.

use super::Fields;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// Version 1 holds one mode's fields, as a link does. Version 2 holds those of every mode.
    pub version: u32,
    /// The mode that was open.
    pub mode: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    pub fields: Fields,
}

impl Draft {
    pub const VERSION: u32 = 2;

    /// `[version, mode, saved_at, fields]`, as JSON.
    pub fn encode(&self) -> String {
        serde_json::to_string(&(self.version, &self.mode, self.saved_at, &self.fields))
            .unwrap_or_default()
    }

    /// None for a damaged draft or a later version's, which the page then leaves alone.
    pub fn decode(stored: &str) -> Option<Self> {
        let (version, mode, saved_at, fields): (u32, _, _, _) =
            serde_json::from_str(stored).ok()?;
        (1..=Self::VERSION).contains(&version).then_some(Self {
            version,
            mode,
            saved_at,
            fields,
        })
    }
}
