//! The changed paths and the commit message that a user types in Review, to see what they would run.

use super::{InputSet, Intent, Mode};

/// The playground's field that names the view on show, and its name for Review.
const VIEW: &str = "view";
const REVIEW: &str = "diff";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeField {
    Paths,
    Message,
}

impl ChangeField {
    pub const ALL: [Self; 2] = [Self::Paths, Self::Message];
    /// The playground's field that names the project chosen in the dependency graph.
    pub const PROJECT: &str = "project";

    /// As links and drafts store it, among the playground's fields.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paths => "paths",
            Self::Message => "message",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Paths => "Changed paths",
            Self::Message => "Commit message",
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Paths => "One path a line, git status --short, or a whole diff",
            Self::Message => "Tags such as [skip-docs] count",
        }
    }
}

impl Intent {
    /// With None, a loaded pull request's own text counts again.
    pub fn type_change(field: ChangeField, text: Option<&str>) -> Self {
        Self::Type(Mode::Playground, field.name().into(), text.map(Into::into))
    }

    pub fn show_review() -> Self {
        Self::Choose(Mode::Playground, vec![(VIEW.into(), Some(REVIEW.into()))])
    }
}

impl InputSet {
    pub fn shows_review(&self) -> bool {
        self.form(Mode::Playground).text(VIEW) == REVIEW
    }

    pub fn typed(&self, field: ChangeField) -> Option<&str> {
        self.form(Mode::Playground).get(field.name())
    }

    pub fn has_typed_change(&self) -> bool {
        (ChangeField::ALL.into_iter()).any(|field| self.typed(field).is_some())
    }

    /// What the field shows: the typed text, or else the pull request's.
    pub fn change_text(&self, field: ChangeField) -> String {
        let loaded = || match field {
            ChangeField::Paths => self.pull_request()?.changed_paths,
            ChangeField::Message => self.pull_request()?.message,
        };
        let typed = self.typed(field).map(String::from);
        typed.or_else(loaded).unwrap_or_default()
    }
}
