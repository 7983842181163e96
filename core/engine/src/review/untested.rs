//! The new jobs that the pull request will not run, and the override that tests them.

use fanout_syntax::{Order, counted, listed};
use rustc_hash::FxHashSet;

use super::pull_request::PullRequest;
use super::section::{JobSet, JobSign, ReviewSection, all_jobs, describe, rows_by_project};
use crate::diff::{JobKey, MatrixDiff};
use crate::overrides::OverrideReport;

/// Each job once. One whose image or runner alone changed is not new.
pub(super) fn jobs(matrix: &MatrixDiff, run: &PullRequest) -> Vec<JobSet> {
    if !run.before_merge.is_accepted() {
        return Vec::new();
    }
    let running = run
        .now
        .iter()
        .filter(|plan| plan.is_accepted())
        .chain([&run.before_merge]);
    let mut seen: FxHashSet<_> = running
        .flat_map(|plan| plan.jobs())
        .map(|job| JobKey::of(&job))
        .collect();
    let real = matrix
        .workflows
        .iter()
        .filter(|workflow| workflow.runs_real_jobs());
    let sets = real.map(|workflow| {
        let groups = workflow
            .diff
            .changes
            .iter()
            .filter(|group| !group.is_same_job);
        let added = groups.flat_map(|group| group.added.iter().copied());
        let unseen = added.filter(|&index| seen.insert(JobKey::of(&workflow.new.job(index))));
        let mut set = JobSet::new(JobSign::Added, &workflow.new, unseen);
        set.indices.order_by(Ord::cmp);
        set
    });
    sets.filter(|set| !set.indices.is_empty()).collect()
}

pub(super) fn entries(untested: &[JobSet]) -> Option<OverrideReport> {
    (!untested.is_empty()).then(|| OverrideReport::for_jobs(all_jobs(untested)))
}

pub(super) fn section(untested: &[JobSet], entries: &OverrideReport) -> ReviewSection {
    let mut rows = rows_by_project(untested);
    rows.iter_mut()
        .for_each(|row| row.text = describe(&row.jobs));
    let workflows = listed(untested.iter().flat_map(|set| &set.plan.workflows), "and");
    let jobs = counted(all_jobs(untested).count(), "new job");
    ReviewSection {
        id: "untested",
        title: "Not tested by this pull request".into(),
        summary: format!("{jobs} of {workflows}. As an override, {}", entries.summary),
        rows,
        snippet: Some(entries.block()),
    }
}
