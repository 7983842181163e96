//! The answer in a line: how many jobs, and whether CI takes them.

use fanout_syntax::{counted, thousands};

use crate::expand::Role;
use crate::plan::Plan;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub jobs: usize,
    pub gpu_jobs: usize,
    pub producers: usize,
    pub errors: usize,
    /// A non-empty override keeps a pull request from merging, even if every job passes.
    pub blocks_merge: bool,
}

impl Summary {
    pub fn of(plan: &Plan) -> Self {
        let mut summary = Self {
            jobs: plan.job_count(),
            errors: plan.errors.len(),
            blocks_merge: plan.workspace.has_override(),
            ..Self::default()
        };
        for (_, job) in plan.unsorted_jobs() {
            summary.gpu_jobs += usize::from(plan.matrix().jobs[job.job].on_gpu);
            summary.producers += usize::from(job.role == Role::Producer);
        }
        summary
    }

    /// `6 jobs, 2 on GPU runners`.
    pub fn counts(&self) -> String {
        match self.gpu_jobs {
            0 => counted(self.jobs, "job"),
            1 => format!("{}, 1 on a GPU runner", counted(self.jobs, "job")),
            many => format!(
                "{}, {} on GPU runners",
                counted(self.jobs, "job"),
                thousands(many)
            ),
        }
    }

    /// `5% of pull_request (114)` or `2.2× pull_request (531)`; none if either has no jobs.
    pub fn compared_with(&self, name: &str, other: &Self) -> Option<String> {
        let percent = (self.jobs * 100 + other.jobs / 2)
            .checked_div(other.jobs)
            .filter(|_| self.jobs > 0)?;
        let share = match percent {
            0 => "under 1% of".into(),
            1..200 => format!("{percent}% of"),
            _ => format!("{}.{}×", (percent + 5) / 100, (percent + 5) % 100 / 10),
        };
        Some(format!("{share} {name} ({})", thousands(other.jobs)))
    }
}
