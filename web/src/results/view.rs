//! What every view is given.

use fanout_model::{Fields, JobSheet, SheetQuery};
use fanout_syntax::Span;
use yew::prelude::*;

use crate::ui::{Shared, button, empty};

/// The names of the settings, as links and drafts store them.
pub const SETTINGS: &[&str] = &[
    "view", "filter", "sort", "group", "job", "rows", "columns", "cell", "question", "spare",
    "fails",
];

#[derive(Clone, Properties, PartialEq)]
pub struct ViewProps {
    pub sheet: Shared<JobSheet>,
    #[prop_or_default]
    pub settings: Fields,
    #[prop_or_default]
    pub onsettings: Callback<Fields>,
    /// The jobs to highlight, in order.
    #[prop_or_default]
    pub lit: Shared<Vec<usize>>,
    /// The text has a fault, as it has between most of the keys of an edit.
    #[prop_or_default]
    pub is_broken: bool,
    #[prop_or_default]
    pub onreveal: Callback<Span>,
    /// Whether there is a view that says why a job is missing.
    #[prop_or_default]
    pub explains_missing: bool,
}

impl ViewProps {
    pub fn setter(&self, name: &'static str, default: &'static str) -> Callback<String> {
        setter(&self.settings, &self.onsettings, name, default)
    }

    /// Opens another view with one of its settings.
    pub fn opener(&self, view: &str, name: &str, value: &str) -> Callback<()> {
        let settings = self.settings.clone().with("view", view).with(name, value);
        self.onsettings.reform(move |()| settings.clone())
    }

    pub fn query(&self) -> SheetQuery {
        let text = |name| self.settings.text(name).to_owned();
        SheetQuery {
            filter: text("filter"),
            sort: text("sort"),
            group: text("group"),
        }
    }

    pub fn chosen(&self) -> Option<usize> {
        self.sheet.job_with_link_key(self.settings.get("job")?)
    }

    pub fn choose(&self, job: Option<usize>) {
        let key = job.map(|job| self.sheet.link_key(job));
        self.setter("job", "").emit(key.unwrap_or_default());
    }

    /// The job to keep in sight.
    pub fn wanted(&self, chosen: Option<usize>) -> Option<usize> {
        self.lit.first().copied().or(chosen)
    }

    pub fn mark(&self, job: usize, chosen: Option<usize>) -> Option<&'static str> {
        match chosen {
            Some(chosen) if chosen == job => Some("chosen"),
            _ if self.lit.len() == self.sheet.count() => Some("lit all"),
            _ => self.lit.binary_search(&job).ok().map(|_| "lit"),
        }
    }

    /// A link to a line, such as "entry:3".
    pub fn place(&self, span: Span) -> Html {
        let onclick = self.onreveal.reform(move |()| span);
        button(
            "link-button place",
            &self.sheet.source.locate(span),
            onclick,
        )
    }

    pub fn no_jobs(&self) -> Html {
        let (title, advice) = self.sheet.source.why_empty();
        empty(&title, &advice)
    }
}

pub fn setter(
    settings: &Fields,
    onsettings: &Callback<Fields>,
    name: &'static str,
    default: &'static str,
) -> Callback<String> {
    let settings = settings.clone();
    onsettings.reform(move |value: String| settings.clone().with_unless(name, &value, default))
}
