//! Work in progress, as the browser's storage holds it.

use super::Fields;

const VERSION: u32 = 1;
const TITLE_CHARS: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub mode: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    pub fields: Fields,
}

impl Draft {
    /// `[version, mode, saved_at, fields]`, as JSON.
    pub fn encode(&self) -> String {
        serde_json::to_string(&(VERSION, &self.mode, self.saved_at, &self.fields))
            .unwrap_or_default()
    }

    /// None for a damaged draft or a later version's, which the page then leaves alone.
    pub fn decode(stored: &str) -> Option<Self> {
        let (version, mode, saved_at, fields): (u32, _, _, _) =
            serde_json::from_str(stored).ok()?;
        (version == VERSION).then_some(Self {
            mode,
            saved_at,
            fields,
        })
    }

    /// The start of the first field that has any text, on one line.
    pub fn title(&self) -> String {
        let texts = self.fields.iter().map(|(_, text)| text.trim());
        let text = texts.into_iter().find(|text| !text.is_empty());
        let lines = text.unwrap_or("Empty").lines();
        let code = lines.filter_map(|line| line.split('#').next());
        let words = code.flat_map(str::split_whitespace);
        let spaced = words.flat_map(|word| word.chars().chain([' ']));
        let title: String = spaced.take(TITLE_CHARS).collect();
        title.trim_end().to_owned()
    }
}
