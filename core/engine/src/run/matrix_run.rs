//! One run of CCCL's CI, with its jobs sorted by the names that the matrix gives them.

use std::cmp::Reverse;

use fanout_gates::{Evidence, SeenJob, SeenRun};
use fanout_syntax::{Order, counted, listed};
use rustc_hash::{FxHashMap, FxHashSet};

use super::example::EXAMPLE_NAME;
use super::names::{ByJobName, ListedName, NAME_START};

/// It does not depend on the matrix, so it is made once for any number of edits.
#[derive(Default)]
pub struct MatrixRun {
    /// The run itself, without its jobs.
    pub about: SeenRun,
    /// Why the evidence cannot be green, whatever the plan.
    pub faults: Vec<String>,
    /// The latest attempt of each job that is not of the matrix.
    pub outside: Vec<SeenJob>,
    pub(super) jobs: ByJobName<Vec<StagedJob>>,
    /// The groups and ids of the stages whose consumers were skipped.
    pub(super) skipped_stages: FxHashSet<(String, String)>,
    /// The jobs come from the table of times, which has no conclusions.
    pub(super) has_only_times: bool,
    /// Pages of it are missing, so a job that is not listed says nothing of what was planned.
    pub lacks_pages: bool,
}

#[derive(Clone)]
pub(super) struct StagedJob {
    pub stage: String,
    pub job: SeenJob,
}

impl MatrixRun {
    /// Of several runs it takes the newest, and reports the mixture as a fault.
    pub fn new(evidence: &Evidence) -> Self {
        let (runs, tables) = (evidence.runs(), evidence.time_tables());
        let with_jobs: Vec<_> = runs.iter().filter(|run| !run.jobs.is_empty()).collect();
        let (seen_jobs, promised_jobs) = evidence.progress();
        let mut run = Self {
            faults: evidence.faults(),
            lacks_pages: seen_jobs < promised_jobs,
            ..Self::default()
        };
        if let Some(&&seen) = with_jobs.first().or(runs.first().as_ref()) {
            run.about = SeenRun {
                jobs: Vec::new(),
                ..seen.clone()
            };
            run.faults.extend(rerun_under_way(seen));
            latest_attempts(&seen.jobs)
                .into_iter()
                .for_each(|job| run.add(job.clone()));
        }
        if with_jobs.len() > 1 {
            run.faults.push(format!(
                "The evidence is mixed: it has the jobs of {} at once, {}. Only run {} is shown; give one run.",
                counted(with_jobs.len(), "run"),
                listed(with_jobs.iter().map(|run| run.id), "and"),
                run.about.id
            ));
        } else if let Some(table) = tables.first().filter(|_| with_jobs.is_empty()) {
            run.has_only_times = true;
            for (name, seconds) in table {
                run.add(SeenJob {
                    name: name.clone(),
                    seconds: Some(*seconds),
                    ..SeenJob::default()
                });
            }
            run.faults.push(
                "The evidence is partial: the step summary's table has times, and does not say which jobs passed. Give the run's jobs.".to_owned(),
            );
        }
        run
    }

    fn add(&mut self, job: SeenJob) {
        let skipped = ListedName::parse_skipped_consumers(&job.name);
        if let Some(name) = ListedName::parse(&job.name) {
            let stage = name.stage.to_owned();
            self.jobs.entry(&name).push(StagedJob { stage, job });
        } else if let Some(name) = skipped.filter(|_| job.conclusion == "skipped") {
            self.skipped_stages
                .insert((name.group.to_owned(), name.stage.to_owned()));
        } else {
            self.outside.push(job);
        }
    }

    /// The commit that the run built, if the evidence names one.
    pub fn head_sha(&self) -> Option<&str> {
        let sha = &*self.about.head_sha;
        (sha.len() == 40 && sha.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(sha)
    }

    /// Whether it is the built-in example, which every answer must then say.
    pub fn is_made_up(&self) -> bool {
        self.about.workflow_name == EXAMPLE_NAME
    }

    pub(super) fn matrix_job_count(&self) -> usize {
        self.jobs.values.iter().map(Vec::len).sum()
    }

    /// Whether a job that is not listed may still start.
    pub(super) fn is_under_way(&self) -> bool {
        let mut jobs = self.jobs.values.iter().flatten();
        match self.about.is_listed {
            true => !self.about.is_completed(),
            false => !self.has_only_times && jobs.any(|staged| staged.job.conclusion.is_empty()),
        }
    }
}

fn rerun_under_way(run: &SeenRun) -> Option<String> {
    let newest = run.jobs.iter().map(SeenJob::attempt_number).max()?;
    let attempt = run
        .attempt
        .filter(|&attempt| attempt > newest && !run.is_completed())?;
    Some(format!(
        "The evidence is partial: attempt {attempt} is under way, and the jobs are of an earlier one. Collect them again."
    ))
}

/// Drops each job that a later attempt has replaced, and keeps the order of the rest.
pub(super) fn latest_attempts(jobs: &[SeenJob]) -> Vec<&SeenJob> {
    let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (at, job) in jobs.iter().enumerate() {
        by_name.entry(&job.name).or_default().push(at);
    }
    let mut kept = Vec::new();
    for mut same in by_name.into_values() {
        // Several jobs may share a name. A rerun of only some of them replaces those that failed.
        same.order_by_key(|&at| (Reverse(jobs[at].attempt_number()), jobs[at].badness()));
        let attempts = same.chunk_by(|&a, &b| jobs[a].attempt_number() == jobs[b].attempt_number());
        let count = attempts.map(<[usize]>::len).max().unwrap_or_default();
        kept.extend_from_slice(&same[..count]);
    }
    kept.sort_unstable();
    kept.into_iter().map(|at| &jobs[at]).collect()
}

/// Whether a text is GitHub's list of a matrix's jobs, or CI's table of their times.
pub fn is_matrix_run(text: &str) -> bool {
    let is_listing = text.trim_start().starts_with(['{', '[']) && text.contains("\"conclusion\"");
    text.contains(NAME_START) && (is_listing || text.contains("Command Duration"))
}
