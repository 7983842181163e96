//! The jobs of one run of any workflow, with those that a matrix named set apart.

use std::cmp::Reverse;

use fanout_gates::{Evidence, JobRecord, LegState, RunRecord, quoted};
use fanout_syntax::{Order, counted, listed};
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{ByJobName, ListedName};
use crate::document_kind::KnownPath;
use crate::repository::Repository;

/// It does not depend on a matrix or a workflow, so it is made once for any number of edits.
#[derive(Default)]
pub struct RunJobs {
    /// The run itself, without its jobs.
    pub about: RunRecord,
    /// Why the evidence cannot be green, whatever the plan.
    pub faults: Vec<String>,
    /// The latest attempt of each job that is not of the matrix.
    pub outside: Vec<JobRecord>,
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
    pub job: JobRecord,
}

impl RunJobs {
    /// The workflow's name in the made-up run, by which every answer knows to call it that.
    pub const EXAMPLE_NAME: &str = "A made-up example";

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
            run.about = RunRecord {
                jobs: Vec::new(),
                ..seen.clone()
            };
            run.faults.extend(rerun_under_way(seen));
            latest_attempts(&seen.jobs)
                .into_iter()
                .for_each(|job| run.add(job.clone()));
        }
        if with_jobs.is_empty() && tables.is_empty() && run.about.is_listed {
            run.faults.push("The evidence is partial: it has the run, and none of its jobs. Add the pages of its `/jobs`.".to_owned());
        } else if with_jobs.len() > 1 {
            run.faults.push(format!(
                "The evidence is mixed: it has the jobs of {} at once, {}. Only run {} is shown; give one run.",
                counted(with_jobs.len(), "run"),
                listed(with_jobs.iter().map(|run| run.id), "and"),
                run.about.id
            ));
        } else if let Some(other) = rival(&runs, &run.about) {
            run.faults.push(format!(
                "The evidence is mixed: it describes run {}, and has the jobs of run {}. Collect a run and its own jobs.",
                other.id, run.about.id
            ));
        } else if let Some(table) = tables.first().filter(|_| with_jobs.is_empty()) {
            run.has_only_times = true;
            for (name, seconds) in table {
                run.add(JobRecord {
                    name: name.clone(),
                    seconds: Some(*seconds),
                    ..JobRecord::default()
                });
            }
            run.faults.push(
                "The evidence is partial: the step summary's table has times, and does not say which jobs passed. Give the run's jobs.".to_owned(),
            );
        }
        run
    }

    fn add(&mut self, job: JobRecord) {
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
        self.about.workflow_name == Self::EXAMPLE_NAME
    }

    /// Whether it should be judged against a matrix: it has a matrix's jobs, or `repository` has a matrix
    /// and nothing shows that the run is of some other workflow.
    pub fn is_of_matrix(&self, repository: &Repository) -> bool {
        let has_matrix = (repository.text(KnownPath::MATRIX)).is_some_and(|text| !text.is_sample());
        let is_unnamed = self.about.workflow_file.is_none() && self.about.workflow_name.is_empty();
        self.matrix_job_count() > 0
            || (has_matrix && (is_unnamed || self.matrix_workflow(repository).is_some()))
    }

    /// The workflow of the matrix that GitHub's file or name of the run's workflow stands for.
    pub(super) fn matrix_workflow(&self, repository: &Repository) -> Option<String> {
        let file = self.about.workflow_file.as_deref();
        let stem = file.and_then(|file| file.strip_prefix("ci-workflow-")?.split('.').next());
        let mut names = (stem.map(|stem| stem.replace('-', "_")).into_iter())
            .chain([self.about.workflow_name.clone()]);
        names.find(|name| repository.workspace().workflow(name).is_some())
    }

    /// The file name of GitHub's workflow that ran. Empty if the evidence does not tell.
    pub fn workflow_file(&self, repository: &Repository) -> String {
        workflow_file(repository, &self.about)
    }

    pub fn state_of(&self, job: &JobRecord) -> LegState {
        match &*job.conclusion {
            "success" => LegState::Green,
            "skipped" => LegState::Skipped,
            "" if self.has_only_times => LegState::Absent,
            "" => LegState::Pending,
            _ => LegState::Red,
        }
    }

    /// What became of a job that the run lists, in a sentence.
    pub fn reason_of(&self, job: &JobRecord) -> String {
        let outcome = match (self.state_of(job), &*job.conclusion, &*job.failed_step) {
            (LegState::Green, ..) => "It succeeded".to_owned(),
            (LegState::Skipped, ..) => "It was skipped".to_owned(),
            (LegState::Pending, ..) => "It has not ended".to_owned(),
            (LegState::Absent, ..) => "The evidence has only its time".to_owned(),
            (LegState::Red, "failure", "") => "It failed".to_owned(),
            (LegState::Red, "failure", step) => format!("It failed at the step {}", quoted(step)),
            (LegState::Red, other, _) => format!("It concluded {}", quoted(other)),
        };
        match job.attempt_number() {
            0 | 1 => format!("{outcome}."),
            number => format!("{outcome} in attempt {number}."),
        }
    }

    pub(super) fn matrix_job_count(&self) -> usize {
        self.jobs.values.iter().map(Vec::len).sum()
    }

    /// Whether a job that is not listed may still start.
    pub(super) fn is_under_way(&self) -> bool {
        let of_matrix = self.jobs.values.iter().flatten().map(|staged| &staged.job);
        match self.about.is_listed {
            true => !self.about.is_completed(),
            false => {
                (of_matrix.chain(&self.outside)).any(|job| self.state_of(job) == LegState::Pending)
            }
        }
    }
}

/// Pages of jobs give only the workflow's name. Empty if no file has that name, or several do.
pub(super) fn workflow_file(head: &Repository, run: &RunRecord) -> String {
    run.workflow_file.clone().unwrap_or_else(|| {
        let files = head.all_workflows().folder.files.iter();
        match Vec::from_iter(files.filter(|file| file.name() == run.workflow_name))[..] {
            [file] => file.file_name.clone(),
            _ => String::new(),
        }
    })
}

/// A run that the evidence describes, and that the reader may take for the one whose jobs it has.
fn rival<'a>(newest_first: &[&'a RunRecord], shown: &RunRecord) -> Option<&'a RunRecord> {
    let mut described = newest_first.iter().copied().filter(|run| run.is_listed);
    if !shown.is_listed {
        return described.next();
    }
    let mut later = described.take_while(|run| run.id != shown.id);
    later.find(|run| run.workflow_file == shown.workflow_file && run.conclusion != "success")
}

fn rerun_under_way(run: &RunRecord) -> Option<String> {
    let newest = run.jobs.iter().map(JobRecord::attempt_number).max()?;
    let attempt = run
        .attempt
        .filter(|&attempt| attempt > newest && !run.is_completed())?;
    Some(format!(
        "The evidence is partial: attempt {attempt} is under way, and the jobs are of an earlier one. Collect them again."
    ))
}

/// Drops each job that a later attempt has replaced, and keeps the order of the rest.
pub(super) fn latest_attempts(jobs: &[JobRecord]) -> Vec<&JobRecord> {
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
    kept.order_by(Ord::cmp);
    kept.into_iter().map(|at| &jobs[at]).collect()
}

/// Whether a text is GitHub's list of a matrix's jobs, or CI's table of their times.
pub fn is_matrix_run(text: &str) -> bool {
    let is_listing = text.trim_start().starts_with(['{', '[']) && text.contains("\"conclusion\"");
    text.contains(" / [CTK") && (is_listing || text.contains("Command Duration"))
}
