//! "Copy as override", for any set of jobs.

use fanout_engine::OverrideReport;
use fanout_matrix::{Job, Plan};
use yew::prelude::*;

use super::ViewProps;
use crate::ui::{Shared, button, copy, toast};

pub const OVERRIDE_COPIED: &str =
    "Copied. In ci/matrix.yaml it replaces the override: line and every entry under it.";

pub fn copy_override<'a>(jobs: impl Iterator<Item = Job<'a>>) {
    let report = OverrideReport::for_jobs(jobs);
    match report.entries.is_empty() {
        true => toast(&report.summary),
        false => copy(
            report.block(),
            format!("{OVERRIDE_COPIED} {}", report.summary),
        ),
    }
}

/// Stands beside a filter, once there is one.
pub fn of_filtered(plan: &Shared<Plan>, view: &ViewProps, is_stale: bool) -> Html {
    let (plan, sheet, filter) = (plan.clone(), view.sheet.clone(), view.query().filter);
    if filter.trim().is_empty() {
        return Html::default();
    }
    let onclick = Callback::from(move |()| {
        if is_stale || !plan.is_accepted() {
            return toast("These jobs may be incomplete. Mend the problems, then copy.");
        }
        let jobs: Vec<_> = plan.jobs().collect();
        copy_override(sheet.matching(&filter).into_iter().map(|place| jobs[place]));
    });
    button("button compact", "Copy as override", onclick)
}
