//! A text, and where it came from.

use std::rc::Rc;

use fanout_gates::GateInput;
use fanout_matrix::ReadingFault;

/// Where a text came from. An edit does not change it: an edited sample is still a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Yours,
    Fetched,
    Sample,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// What messages call it.
    pub name: Rc<str>,
    pub content: Rc<str>,
    pub provenance: Provenance,
    /// What went wrong as a front end turned the file's bytes into `content`.
    pub fault: Option<ReadingFault>,
}

impl Text {
    pub fn new(name: &str, content: impl Into<Rc<str>>, provenance: Provenance) -> Self {
        Self {
            name: name.into(),
            content: content.into(),
            provenance,
            fault: None,
        }
    }

    pub fn yours(name: &str, content: impl Into<Rc<str>>) -> Self {
        Self::new(name, content, Provenance::Yours)
    }

    /// The text for [`crate::KnownPath::ENTRY`].
    pub fn entry(content: impl Into<Rc<str>>) -> Self {
        Self::yours("entry", content)
    }

    pub fn is_sample(&self) -> bool {
        self.provenance == Provenance::Sample
    }

    pub fn gate_input(&self) -> GateInput<'_> {
        GateInput::new(&self.name, &self.content)
    }
}
