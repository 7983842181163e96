use fanout_matrix::{JobIndex, Plan};
use fanout_syntax::{VERSION, Verdict};

use super::check::sample_date;
use super::{DiagnosticReport, JobReport, diagnostic_reports};
use crate::diff::{Diff, PlanComparison};

fanout_syntax::reports! {
    /// Jobs that changed in the same way.
    pub struct LikeChange {
        /// Such as "47 jobs: GCC15 to GCC16".
        pub summary: String,
        /// Ids in the old plan.
        pub removed: Vec<String>,
        /// Ids in the new plan.
        pub added: Vec<String>,
    }

    pub struct PoolReport {
        pub runner: String,
        pub before: usize,
        pub after: usize,
    }

    /// How a workflow changed, in numbers.
    pub struct WorkflowTotals {
        pub name: String,
        /// Such as "12 added; 531 jobs, from 519".
        pub summary: String,
        /// The number of jobs; null for a side that CI would reject.
        pub before: Option<usize>,
        pub after: Option<usize>,
    }

    pub struct DiffReport {
        pub version: u32,
        /// False unless CI accepts both sides. The lists of jobs are then empty, not complete.
        pub known: bool,
        /// Of both sides together.
        pub verdict: Verdict,
        pub summary: String,
        /// The number of jobs; null for a side that is rejected or unknown.
        pub before: Option<usize>,
        pub after: Option<usize>,
        pub added: Vec<JobReport>,
        pub removed: Vec<JobReport>,
        pub changes: Vec<LikeChange>,
        /// The runner pools whose count differs.
        pub pools: Vec<PoolReport>,
        /// The workflows that differ between the two matrices, besides those that were compared.
        pub other_workflows: Vec<WorkflowTotals>,
        /// The date of the built-in sample, if its definitions were used on either side. Otherwise null.
        pub sample_date: Option<String>,
        /// The errors of both sides.
        pub diagnostics: Vec<DiagnosticReport>,
    }
}

/// The jobs added and removed from one plan to another.
pub fn diff_report(comparison: &PlanComparison) -> DiffReport {
    let PlanComparison {
        old,
        new,
        diff,
        others,
    } = comparison;
    let others = others.iter().map(|workflow| WorkflowTotals {
        name: workflow.name.to_string(),
        summary: workflow.summary(),
        before: workflow.diff.before,
        after: workflow.diff.after,
    });
    let jobs = |plan: &Plan, places: &[JobIndex]| {
        places
            .iter()
            .map(|&index| JobReport::new(plan.job(index)))
            .collect()
    };
    DiffReport {
        version: VERSION,
        known: diff.is_known(),
        verdict: old.verdict().and(new.verdict()),
        summary: comparison.headline(),
        before: diff.before,
        after: diff.after,
        added: jobs(new, &diff.added),
        removed: jobs(old, &diff.removed),
        changes: like_changes(diff, old, new),
        pools: diff
            .pools
            .iter()
            .map(|pool| PoolReport {
                runner: pool.runner.clone(),
                before: pool.before,
                after: pool.after,
            })
            .collect(),
        other_workflows: others.collect(),
        sample_date: sample_date(&old.workspace).or(sample_date(&new.workspace)),
        diagnostics: [old, new]
            .into_iter()
            .flat_map(|plan| diagnostic_reports(&plan.workspace, &plan.errors))
            .collect(),
    }
}

pub(crate) fn like_changes(diff: &Diff, old: &Plan, new: &Plan) -> Vec<LikeChange> {
    let ids = |plan: &Plan, places: &[JobIndex]| {
        places.iter().map(|&index| plan.job(index).id()).collect()
    };
    let changes = diff.changes.iter().map(|change| LikeChange {
        removed: ids(old, &change.removed),
        added: ids(new, &change.added),
        summary: change.sentence.clone(),
    });
    changes.collect()
}
