//! The sections that timings and a run add to a review.

use std::rc::Rc;

use fanout_actions::RunState;
use fanout_matrix::{Job, Plan};
use fanout_syntax::{Order, counted, grouped, listed};
use rustc_hash::FxHashMap;

use super::Review;
use super::legs::ChangedLeg;
use super::section::{ReviewRow, ReviewSection};
use crate::overrides::OverrideReport;
use crate::run::{
    NamedChange, NamedTotal, PlanTimes, RunOverlay, TimeChange, TimeTotal, TimesDiff, TimesReport,
    Timings, totals_by,
};

fanout_syntax::reports! {
    pub struct ReviewTimes {
        /// Of what the pull request runs. Null if that is nothing, or unknown.
        pub pull_request: Option<TimesReport>,
        /// Of each workflow whose jobs changed.
        pub workflows: Vec<TimesDiff>,
        /// Of the legs that the pull request may run, for each of GitHub's workflows that was measured.
        pub runs: Vec<NamedTotal>,
        /// Of the legs that the change starts or stops, named `FILE on EVENT`.
        pub legs: Vec<NamedChange>,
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
            runs: self.run_times(timings),
            legs: leg_changes(&self.legs, timings),
        };
        let own = times.pull_request.iter();
        let rows = times.workflows.iter().map(workflow_row);
        let rows: Vec<_> = rows
            .chain(
                (times.legs.iter())
                    .map(|named| row(&named.name, named.change.summary.clone(), Vec::new())),
            )
            .chain(own.clone().flat_map(pull_request_rows))
            .chain(times.runs.iter().map(|named| {
                let text = format!("this pull request takes {}", named.total.label());
                row(&named.name, text, Vec::new())
            }))
            .collect();
        let total = own.map(|report| format!("This pull request takes {}.", report.total.label()));
        let sentences = total
            .chain([timings.source.clone()])
            .chain(timings.warnings.iter().cloned());
        let summary = sentences.collect::<Vec<_>>().join(" ");
        if rows.is_empty() {
            self.missing
                .push("The times are of no job that this pull request runs or changes.".into());
        }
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

    fn run_times(&self, timings: &Timings) -> Vec<NamedTotal> {
        let legs = self.runs.iter().flat_map(|report| &report.jobs);
        let times = legs
            .filter(|leg| leg.state != RunState::Skipped)
            .map(|leg| {
                let file = leg.workflow.rsplit(['/', '\\']).next().unwrap_or_default();
                (file, timings.of_leg(file, &leg.name), false)
            });
        let mut totals = totals_by(times, String::from);
        totals.retain(|named| named.total.unknown_jobs < named.total.jobs);
        totals.order_by(|one, other| one.name.cmp(&other.name));
        totals
    }

    /// Adds how a run went, by project, with the override that runs its failures again.
    pub fn add_run(&mut self, overlay: &RunOverlay) {
        let project = |job: &Job| job.project().key.clone();
        let failed: Vec<_> = overlay.failed_jobs().collect();
        let projects = grouped(overlay.plan.jobs().map(|job| (project(&job), job.index)));
        let rows = projects.into_iter().map(|(key, jobs)| {
            let failed = failed.iter().filter(|job| job.project().key == key);
            row(
                &key,
                overlay.states_label(jobs),
                failed.map(|job| job.name()).collect(),
            )
        });
        let mut rows: Vec<_> = rows.collect();
        rows.order_by_key(|row| std::cmp::Reverse(row.details.len()));
        let again = OverrideReport::for_jobs(overlay.failed_jobs());
        self.sections.push(ReviewSection {
            id: "run",
            title: "The run".into(),
            summary: [&[overlay.verdict().summary], &overlay.faults[..]]
                .concat()
                .join(" "),
            rows,
            snippet: (!again.entries.is_empty()).then(|| again.block()),
        });
    }
}

/// Events for which a workflow changes alike share a line.
fn leg_changes(legs: &[ChangedLeg], timings: &Timings) -> Vec<NamedChange> {
    let mut sides = FxHashMap::<(&str, &str), [TimeTotal; 2]>::default();
    for leg in legs {
        let totals = sides.entry((&leg.workflow, leg.event)).or_default();
        let runs = [leg.before, leg.after].map(|state| state != RunState::Skipped);
        if runs[0] != runs[1] {
            totals[usize::from(runs[1])].add(timings.of_leg(&leg.workflow, &leg.name), false);
        }
    }
    let mut sides = Vec::from_iter(sides);
    sides.order_by_key(|side| side.0);
    sides.retain(|(_, totals)| totals.iter().any(|total| total.unknown_jobs < total.jobs));
    let mut changes: Vec<(&str, [TimeTotal; 2], Vec<&str>)> = Vec::new();
    for ((file, event), totals) in sides {
        match changes
            .iter_mut()
            .find(|known| (known.0, known.1) == (file, totals))
        {
            Some(known) => known.2.push(event),
            None => changes.push((file, totals, vec![event])),
        }
    }
    let named = changes
        .into_iter()
        .map(|(file, [before, after], events)| NamedChange {
            name: format!("{file} on {}", listed(events, "and")),
            change: TimeChange::between(before, after),
        });
    named.collect()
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
