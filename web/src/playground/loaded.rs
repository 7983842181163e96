//! A matrix as it was loaded, before any edit, and where it came from.

use fanout_engine::matrix::{ReadingFault, SAMPLE, SAMPLE_DATE, SAMPLE_NAME};
use fanout_engine::syntax::{Encoding, decode};
use fanout_engine::{GithubFile, Provenance, Text};
use yew::AttrValue;

use crate::editor::as_edited;

#[derive(Clone, PartialEq)]
pub enum Origin {
    Sample,
    /// The sample of another release, by its fingerprint.
    EarlierSample(String),
    Github(GithubFile),
    /// A file's name, a URL, or "Pasted".
    Named(String),
}

#[derive(Clone, PartialEq)]
pub struct Loaded {
    pub origin: Origin,
    pub text: AttrValue,
    /// The editor shows text, so this is all that is left of an encoding that CI refuses.
    pub was_utf16: bool,
}

impl Loaded {
    pub fn new(origin: Origin, text: &str) -> Self {
        Self {
            origin,
            text: as_edited(text).into(),
            was_utf16: false,
        }
    }

    pub fn sample() -> Self {
        Self::new(Origin::Sample, SAMPLE)
    }

    pub fn pasted(text: &str) -> Self {
        Self::new(Origin::Named("Pasted".into()), text)
    }

    pub fn to_text(&self) -> Text {
        let provenance = match self.origin {
            Origin::Sample | Origin::EarlierSample(_) => Provenance::Sample,
            Origin::Github(_) => Provenance::Fetched,
            Origin::Named(_) => Provenance::Yours,
        };
        Text {
            fault: self.was_utf16.then_some(ReadingFault::Utf16),
            ..Text::new(self.origin.file_name(), self.text.as_str(), provenance)
        }
    }

    /// No longer the file that its origin names, so links must carry it whole.
    pub fn edited_to(&self, text: &str) -> Self {
        let label = self.origin.label();
        let name = format!("{}, edited", label.trim_end_matches(", edited"));
        Self::new(Origin::Named(name), text)
    }

    pub fn from_bytes(origin: Origin, bytes: Vec<u8>) -> Result<Self, String> {
        let decoded = decode(bytes).map_err(|error| format!("{}:{error}.", origin.label()))?;
        Ok(Self {
            was_utf16: decoded.encoding == Encoding::Utf16,
            ..Self::new(origin, &decoded.text)
        })
    }
}

impl Origin {
    pub fn label(&self) -> String {
        match self {
            Self::Sample => format!("Sample of {SAMPLE_DATE}"),
            Self::EarlierSample(_) => "Earlier sample".into(),
            Self::Github(file) => file.label(),
            Self::Named(name) => name.clone(),
        }
    }

    /// The name that diagnostics and exports give the file.
    pub fn file_name(&self) -> &str {
        match self {
            Self::Github(file) => &file.path,
            Self::Sample | Self::EarlierSample(_) => SAMPLE_NAME,
            Self::Named(_) => "ci/matrix.yaml",
        }
    }
}
