//! The event that starts CI.

use fanout_syntax::Checked;
use serde::Deserialize;

use crate::input::{GateInput, GateResult};
use crate::json;
use crate::json::JsonField;

/// A GitHub event. Only `name` is required.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GateEvent {
    /// `pull_request`, `push`, `schedule`, `workflow_dispatch` or any other.
    pub name: String,
    #[serde(default)]
    pub repository: String,
    #[serde(default)]
    pub head_repository: String,
    #[serde(default)]
    pub head_ref: String,
    #[serde(default)]
    pub author: String,
    /// `User` or `Bot`.
    #[serde(default)]
    pub author_type: String,
    #[serde(default)]
    pub labels: Vec<String>,
    #[serde(default)]
    pub draft: bool,
}

/// Also gives a note if the file has keys that Fanout does not know.
pub fn read_event(input: GateInput) -> GateResult<(GateEvent, Option<String>)> {
    json::read(input, |root| {
        let text = |key| root.get(key).or_default(JsonField::text);
        Ok(GateEvent {
            name: root.get("name").name()?,
            repository: text("repository")?,
            head_repository: text("head_repository")?,
            head_ref: text("head_ref")?,
            author: text("author")?,
            author_type: text("author_type")?,
            labels: root.get("labels").or_default(|labels| labels.list(label))?,
            draft: root.get("draft").or_default(JsonField::flag)?,
        })
    })
    .map_err(|fault| input.report(&fault))
}

impl GateEvent {
    pub(crate) fn is_draft(&self) -> bool {
        self.draft && self.is_pull_request()
    }

    pub(crate) fn is_pull_request(&self) -> bool {
        matches!(self.name.as_str(), "pull_request" | "pull_request_target")
    }

    pub(crate) fn has_label(&self, label: &str) -> bool {
        self.labels.iter().any(|name| name == label)
    }
}

/// GitHub's own payloads give a label as an object.
fn label(field: &JsonField) -> Checked<String> {
    if field.has("name") {
        // Its other keys, such as `color`, deserve no note.
        field.entries()?;
        field.get("name").text()
    } else {
        field.text()
    }
}
