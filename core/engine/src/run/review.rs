//! The sections that timings and a run add to a review.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_matrix::{JobIndex, Plan};
use fanout_syntax::{Order, counted};

use super::{NamedTotal, PlanTimes, RunOverlay, TimesDiff, TimesReport, Timings};
use crate::overrides::OverrideReport;
use crate::review::{Review, ReviewRow, ReviewSection};

fanout_syntax::reports! {
    pub struct ReviewTimes {
        /// Of what the pull request runs. Null if that is nothing, or unknown.
        pub pull_request: Option<TimesReport>,
        /// Of each workflow whose jobs changed.
        pub workflows: Vec<TimesDiff>,
    }
}

impl Review {
    /// Adds the hours that the pull request takes, and those that each workflow gains or loses.
    pub fn add_times(&mut self, timings: &Rc<Timings>) {
        let timed = |plan: &Rc<Plan>| PlanTimes::new(plan.clone(), timings.clone());
        let runs = self
            .section("pull-request")
            .and_then(|section| section.rows.first()?.jobs.first());
        let changed = self.matrix.iter().flat_map(|matrix| matrix.differing());
        let changed = changed
            .filter_map(|workflow| TimesDiff::new(&timed(&workflow.old), &timed(&workflow.new)));
        let times = ReviewTimes {
            pull_request: runs.map(|jobs| timed(&jobs.plan).report()),
            workflows: changed.collect(),
        };
        let own = times.pull_request.iter();
        let rows = times.workflows.iter().map(workflow_row);
        let rows: Vec<_> = rows
            .chain(own.clone().flat_map(pull_request_rows))
            .collect();
        let total = own.map(|report| format!("This pull request takes {}.", report.total.label()));
        let sentences = total
            .chain([timings.source.clone()])
            .chain(timings.warnings.iter().cloned());
        let summary = sentences.collect::<Vec<_>>().join(" ");
        self.sections
            .extend((!rows.is_empty()).then(|| ReviewSection {
                id: "times",
                title: "Runner time".into(),
                summary,
                rows,
                ..ReviewSection::default()
            }));
        self.times = Some(times);
    }

    /// Adds how a run went, by project, with the override that runs its failures again.
    pub fn add_run(&mut self, overlay: &RunOverlay) {
        let mut projects = BTreeMap::<&str, (Vec<JobIndex>, Vec<String>)>::new();
        for job in overlay.plan.jobs() {
            projects
                .entry(&job.project().key)
                .or_default()
                .0
                .push(job.index);
        }
        for job in overlay.failed_jobs() {
            projects
                .entry(&job.project().key)
                .or_default()
                .1
                .push(job.name());
        }
        let rows = projects
            .into_iter()
            .map(|(project, (jobs, failed))| row(project, overlay.states_label(jobs), failed));
        let mut rows: Vec<_> = rows.collect();
        rows.order_by_key(|row| std::cmp::Reverse(row.details.len()));
        let again = OverrideReport::for_jobs(overlay.failed_jobs());
        self.sections.push(ReviewSection {
            id: "run",
            title: "The run".into(),
            summary: [&[overlay.summary()], &overlay.faults[..]]
                .concat()
                .join(" "),
            rows,
            snippet: (!again.entries.is_empty()).then(|| again.block()),
        });
    }
}

fn row(label: &str, text: String, details: Vec<String>) -> ReviewRow {
    ReviewRow {
        label: label.into(),
        text,
        details,
        ..ReviewRow::default()
    }
}

fn workflow_row(diff: &TimesDiff) -> ReviewRow {
    row(
        &diff.workflows.join(", "),
        diff.total.summary.clone(),
        diff.details(),
    )
}

fn pull_request_rows(report: &TimesReport) -> Vec<ReviewRow> {
    let line = |named: &NamedTotal| format!("{}: {}", named.name, named.total.label());
    let lists = [
        ("project", &report.projects),
        ("pool", &report.pools),
        ("entry", &report.entries),
    ];
    let rows = lists.map(|(noun, totals)| {
        let text = format!("{}, the longest first", counted(totals.len(), noun));
        row(
            &format!("by {noun}"),
            text,
            totals.iter().map(line).collect(),
        )
    });
    let chain = report.longest_chain.iter();
    let chain = chain.map(|chain| row("longest chain", chain.summary.clone(), Vec::new()));
    rows.into_iter().chain(chain).collect()
}
