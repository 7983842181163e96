//! All that there is to say about one job.

use fanout_matrix::StdGrid;
use fanout_syntax::Span;

use super::StatusTone;

pub struct JobDetails {
    pub title: String,
    /// Why the job is as it is. A wide page shows these on the left.
    pub reasons: Vec<DetailSection>,
    /// What it runs, and how to run it.
    pub facts: Vec<DetailSection>,
}

pub struct DetailSection {
    pub title: &'static str,
    pub parts: Vec<DetailPart>,
}

/// In a sentence, `quoted` parts are code.
pub enum DetailPart {
    /// Numbered sentences, each with the place that decided it.
    Steps(Vec<(String, Span)>),
    /// Names and values. One with no value is left out.
    Facts(Vec<(String, String)>),
    /// Text to copy. `what` completes "Copy …".
    Snippet {
        what: &'static str,
        text: String,
    },
    /// A button that gives the view's setting `name` this value.
    Setting {
        label: String,
        name: &'static str,
        value: String,
    },
    Remark(String),
    Notice(StatusTone, String),
    Standards(StdGrid),
}
