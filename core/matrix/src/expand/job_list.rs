//! From the jobs that an entry names to the jobs that a project runs: `needs`, then `job_map`.

use fanout_syntax::Checked;

use super::{Event, Trace};
use crate::matrix::{Id, JobType, Matrix, Project};

pub(crate) fn complete_jobs(
    matrix: &Matrix,
    project: Id<Project>,
    jobs: &mut Vec<Id<JobType>>,
    trace: &mut Trace,
) -> Checked<()> {
    let mut next = 0;
    while let Some(&consumer) = jobs.get(next) {
        if let Some(producer) = matrix
            .job_in_use(consumer)?
            .needs
            .filter(|producer| !jobs.contains(producer))
        {
            jobs.push(producer);
            trace.record(|| Event::NeedAdded {
                consumer,
                producer,
                jobs: jobs.clone(),
            });
        }
        next += 1;
    }
    for (place, mapping) in matrix.projects[project]
        .validated()?
        .job_map
        .iter()
        .enumerate()
    {
        if let Some(first) = jobs.iter().position(|&job| job == mapping.from) {
            jobs.remove(first);
            jobs.extend(mapping.to.as_ref().map_err(Clone::clone)?);
            trace.record(|| Event::Mapped {
                mapping: place,
                jobs: jobs.clone(),
            });
        }
    }
    Ok(())
}
