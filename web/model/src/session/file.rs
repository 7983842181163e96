//! A file in the page: its text as loaded and as edited, and where it came from.

use std::rc::Rc;

use fanout_engine::KnownPath;
use fanout_matrix::{ReadingFault, SAMPLE_DATE};
use fanout_syntax::is_same;

use crate::link::LinkError;
use crate::link::address::GithubFile;
use crate::link::delta::apply_delta;

#[derive(Clone, Debug, PartialEq)]
pub enum FileOrigin {
    Sample,
    /// The sample matrix of another release, by its fingerprint.
    EarlierSample(String),
    Github(GithubFile),
    /// A file's name, a URL, or "Pasted".
    Named(String),
}

/// Which version of the repository a file belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileSide {
    Head,
    Base,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenFile {
    pub origin: FileOrigin,
    pub loaded: Rc<str>,
    pub text: Rc<str>,
    /// What was wrong with the bytes of the text as loaded.
    pub fault: Option<ReadingFault>,
    /// Whether its lines ended in CRLF, which saving gives back.
    pub is_crlf: bool,
    /// While a file that a link names has not been fetched: the edits to apply when it comes.
    pub(super) awaited_edits: Option<Option<String>>,
}

/// The text as an editor holds it: no byte-order mark, and `\n` between lines.
pub fn as_edited(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// The address without its credentials, query and fragment, any of which may hold a secret.
pub fn public_address(address: &str) -> String {
    let address = address.split(['?', '#']).next().unwrap_or_default();
    let Some((scheme, rest)) = address.split_once("//") else {
        return address.into();
    };
    let authority = rest.split('/').next().unwrap_or_default();
    let host_start = authority.rfind('@').map_or(0, |at| at + 1);
    format!("{scheme}//{}", &rest[host_start..])
}

impl FileOrigin {
    pub fn label(&self) -> String {
        match self {
            Self::Sample => format!("Sample of {SAMPLE_DATE}"),
            Self::EarlierSample(_) => "Earlier sample".into(),
            Self::Github(file) => file.label(),
            Self::Named(name) => name.clone(),
        }
    }

    /// The same without a file's path on GitHub, which leaves the repository and the commit.
    pub fn version_label(&self) -> String {
        match self {
            Self::Github(file) => file.beside(KnownPath::MATRIX).label(),
            _ => self.label(),
        }
    }

    pub fn is_sample(&self) -> bool {
        matches!(self, Self::Sample | Self::EarlierSample(_))
    }
}

impl OpenFile {
    pub fn new(origin: FileOrigin, text: &str) -> Self {
        let is_crlf = text
            .split_once('\n')
            .is_some_and(|(line, _)| line.ends_with('\r'));
        let text: Rc<str> = as_edited(text).into();
        Self {
            origin: match origin {
                FileOrigin::Named(name) if name.contains("://") => {
                    FileOrigin::Named(public_address(&name))
                }
                other => other,
            },
            is_crlf,
            loaded: text.clone(),
            text,
            fault: None,
            awaited_edits: None,
        }
    }

    pub fn pasted(text: &str) -> Self {
        // A clipboard has the system's line endings, which say nothing of the file's.
        Self::new(FileOrigin::Named("Pasted".into()), &as_edited(text))
    }

    /// A file from a disk or a server. `is_utf8` is false if its bytes had to be read another way.
    pub fn read(origin: FileOrigin, text: &str, is_utf8: bool) -> Self {
        let fault = match text.contains(char::REPLACEMENT_CHARACTER) {
            true => ReadingFault::NotUtf8,
            false => ReadingFault::Utf16,
        };
        Self {
            fault: (!is_utf8).then_some(fault),
            ..Self::new(origin, text)
        }
    }

    /// The same text in another place.
    pub(crate) fn at(&self, origin: FileOrigin) -> Self {
        Self {
            origin,
            ..self.clone()
        }
    }

    pub fn is_edited(&self) -> bool {
        !Rc::ptr_eq(&self.text, &self.loaded) && !is_same(&self.text, &self.loaded)
    }

    /// Whether a link names this file, and it has yet to be fetched.
    pub fn is_awaited(&self) -> bool {
        self.awaited_edits.is_some()
    }

    pub fn label(&self) -> String {
        let label = self.origin.label();
        match self.is_edited() {
            true => format!("{}, edited", label.trim_end_matches(", edited")),
            false => label,
        }
    }

    /// Whether replacing this file would lose a text that cannot be fetched again.
    pub(crate) fn is_irreplaceable(&self) -> bool {
        let is_own = matches!(self.origin, FileOrigin::Named(_)) && !self.text.trim().is_empty();
        is_own || self.is_edited() || matches!(self.awaited_edits, Some(Some(_)))
    }

    /// The awaited file, now that its text as loaded is known.
    pub fn with_loaded(&self, loaded: &str) -> Result<Self, LinkError> {
        let mut file = Self::new(self.origin.clone(), loaded);
        file.fault = self.fault;
        file.is_crlf |= self.is_crlf;
        if let Some(Some(edits)) = &self.awaited_edits {
            file.text = apply_delta(&file.loaded, edits)?.into();
        }
        Ok(file)
    }
}
