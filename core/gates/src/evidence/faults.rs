//! The ways in which a run and its jobs disagree.

use rustc_hash::FxHashMap;

use super::run::RunRecord;
use crate::words::quoted;

const CURE: &str = "Collect the run and its jobs again, once it has ended.";

/// Each fault in a sentence, with its cure.
pub(super) fn run_faults(run: &RunRecord) -> impl Iterator<Item = String> {
    let faults = [other_commit, other_attempt, unfinished_job, two_conclusions];
    let faults = faults.into_iter().filter_map(|fault| fault(run));
    faults.map(|fault| format!("Run {} {fault}. {CURE}", run.id))
}

impl RunRecord {
    /// Whether the jobs may have been collected before the run's latest attempt, which may have failed.
    pub(crate) fn has_stale_jobs(&self) -> bool {
        let latest = self.attempt.unwrap_or(1);
        let newest = self.jobs.iter().map(|job| job.attempt_number()).max();
        let is_undated = self.jobs.iter().any(|job| job.attempt.is_none());
        newest.is_some_and(|newest| newest < latest) || (latest > 1 && is_undated)
    }
}

fn other_commit(run: &RunRecord) -> Option<String> {
    // For other events, a job may build another commit than its run names.
    let is_fixed = matches!(&*run.event, "push" | "schedule" | "") && !run.head_sha.is_empty();
    let mut jobs = run.jobs.iter().filter(|_| is_fixed);
    let job = jobs.find(|job| !job.head_sha.is_empty() && job.head_sha != run.head_sha)?;
    Some(format!(
        "is of the commit {}, but its job {} is of {}",
        quoted(&run.head_sha),
        quoted(&job.name),
        quoted(&job.head_sha)
    ))
}

fn other_attempt(run: &RunRecord) -> Option<String> {
    let attempt = run.attempt.filter(|_| run.is_completed())?;
    let problem = if run.has_stale_jobs() {
        "may be of an earlier one than this latest attempt"
    } else if run.jobs.iter().any(|job| job.attempt_number() > attempt) {
        "are of a later one"
    } else {
        return None;
    };
    Some(format!("is at attempt {attempt}, but its jobs {problem}"))
}

fn unfinished_job(run: &RunRecord) -> Option<String> {
    let newest = run.jobs.iter().map(|job| job.attempt_number()).max()?;
    let mut jobs = run.jobs.iter().filter(|_| run.is_completed());
    let job = jobs.find(|job| job.conclusion.is_empty() && job.attempt_number() == newest)?;
    Some(format!(
        "is completed, but its job {} has not ended, so a rerun may be under way",
        quoted(&job.name)
    ))
}

fn two_conclusions(run: &RunRecord) -> Option<String> {
    let mut conclusions = FxHashMap::default();
    let job = run.jobs.iter().filter(|job| job.id.is_some()).find(|job| {
        let known = conclusions.entry((job.id, job.attempt, &job.name));
        **known.or_insert(&job.conclusion) != job.conclusion
    })?;
    Some(format!(
        "has two conclusions for its job {}",
        quoted(&job.name)
    ))
}
