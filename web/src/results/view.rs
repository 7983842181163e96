//! What every view is given.

use fanout_engine::Fields;
use fanout_engine::matrix::{Column, Job, JobIndex, Plan};
use fanout_engine::syntax::Span;
use yew::prelude::*;

use crate::ui::Shared;

/// The names of the settings, as links and drafts store them.
pub const SETTINGS: &[&str] = &[
    "view", "filter", "sort", "group", "job", "rows", "columns", "cell", "question",
];

#[derive(Clone, Properties, PartialEq)]
pub struct ViewProps {
    pub plan: Shared<Plan>,
    #[prop_or_default]
    pub settings: Fields,
    #[prop_or_default]
    pub onsettings: Callback<Fields>,
    /// The jobs to highlight, by place, in order.
    #[prop_or_default]
    pub lit: Shared<Vec<JobIndex>>,
    #[prop_or_default]
    pub onreveal: Callback<Span>,
    #[prop_or_default]
    pub is_narrow: bool,
    /// Whether choosing a job opens anything.
    #[prop_or_default]
    pub has_details: bool,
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

    pub fn column(&self, setting: &str) -> Option<Column> {
        column(&self.settings, setting)
    }

    pub fn chosen(&self) -> Option<JobIndex> {
        chosen_job(&self.plan, &self.settings).map(|job| job.index)
    }

    pub fn choose(&self, job: Option<JobIndex>) {
        let key = job.map(|index| format!("{:x}", self.plan.job(index).link_key()));
        self.setter("job", "").emit(key.unwrap_or_default());
    }

    /// The job to keep in sight.
    pub fn wanted(&self, chosen: Option<JobIndex>) -> Option<JobIndex> {
        self.lit.first().copied().or(chosen)
    }

    pub fn mark(&self, job: JobIndex, chosen: Option<JobIndex>) -> Option<&'static str> {
        match chosen {
            Some(chosen) if chosen == job => Some("chosen"),
            _ if self.lit.len() == self.plan.job_count() => Some("lit all"),
            _ => self.lit.binary_search(&job).ok().map(|_| "lit"),
        }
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

pub fn column(settings: &Fields, setting: &str) -> Option<Column> {
    Column::named(settings.text(setting).trim_start_matches('-'))
}

pub fn chosen_job<'a>(plan: &'a Plan, settings: &Fields) -> Option<Job<'a>> {
    let wanted = u64::from_str_radix(settings.get("job")?, 16).ok()?;
    plan.jobs().find(|job| job.link_key() == wanted)
}
