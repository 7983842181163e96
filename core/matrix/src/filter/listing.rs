//! The jobs of a plan that a filter lets through, for any format to print.

use fanout_syntax::{counted, thousands};

use super::JobFilter;
use crate::describe::Summary;
use crate::index::JobIndex;
use crate::plan::{Job, Plan};

pub struct JobListing<'a> {
    pub plan: &'a Plan,
    /// The jobs that match, in CI's order.
    pub indices: Vec<JobIndex>,
}

impl<'a> JobListing<'a> {
    pub fn new(plan: &'a Plan, filter: &JobFilter) -> Self {
        Self {
            plan,
            indices: filter.jobs(plan),
        }
    }

    pub fn whole(plan: &'a Plan) -> Self {
        Self::new(plan, &JobFilter::default())
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job<'a>> + Clone {
        self.indices.iter().map(|&index| self.plan.job(index))
    }

    pub fn gpu_jobs(&self) -> usize {
        self.jobs().filter(|job| job.job_type().on_gpu).count()
    }

    /// Whether a table can draw the job under its producer.
    pub fn has_producer_of(&self, job: &Job) -> bool {
        job.producer()
            .is_some_and(|producer| self.indices.binary_search(&producer.index).is_ok())
    }

    /// `6 jobs, 2 on GPU runners`, and how many the filter leaves out.
    pub fn counts(&self) -> String {
        let (jobs, all) = (self.indices.len(), self.plan.job_count());
        let summary = Summary {
            jobs,
            gpu_jobs: self.gpu_jobs(),
            ..Summary::default()
        };
        match jobs {
            _ if jobs == all => summary.counts(),
            0 => format!("the filter leaves none of {}", counted(all, "job")),
            _ => format!(
                "{}; the filter leaves out {}",
                summary.counts(),
                thousands(all - jobs)
            ),
        }
    }
}
