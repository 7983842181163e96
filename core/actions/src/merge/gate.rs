//! Which jobs are gates, and which jobs each one answers for.

use fanout_syntax::Node;

use super::steps::{
    always_fails, any_text, continues_on_error, does_other_work, echoes, is_alls_green,
    listed_jobs, names_results, only_echoes,
};
use super::survey::Survey;
use crate::expression::Contexts;
use crate::limits::Effort;
use crate::workflow::{DeclaredJob, Purpose, WorkflowFile};

/// Words in the id or name of a job that tells of a run, or acts on it, and does not judge it.
const TELLS: [&str; 15] = [
    "notif", "slack", "discord", "comment", "issue", "alert", "mail", "publish", "deploy",
    "release", "upload", "clean", "metric", "announce", "label",
];

/// Signs of the same in its steps.
const SENDS: [&str; 8] = [
    "slack",
    "discord",
    "webhook",
    "zulip",
    "curl ",
    "gh issue",
    "gh pr ",
    "github.rest.",
];

/// A job with `needs` that is required, or looks as if it were meant to be.
pub(crate) struct Gate {
    pub(crate) job: usize,
    /// There are no rules to say that it is required.
    pub(crate) is_guess: bool,
    /// It does nothing but judge its parents.
    pub(crate) only_judges: bool,
    /// The ancestors whose failure it should notice, the nearest first.
    pub(crate) guarded: Vec<usize>,
}

/// The gates of one file that a pull request reaches.
pub(crate) fn gates(survey: &Survey, index: usize) -> Vec<Gate> {
    let file = &survey.folder.files[index];
    let is_guess = survey.repository.rules.is_none();
    if !survey.folder.is_sound(index) || survey.standings[index].iter().all(|job| !job.may_run) {
        return Vec::new();
    }
    let is_gate = |&job: &usize| match is_guess {
        // One that has lost its `needs` still reads them, and so passes whatever fails.
        _ if file.jobs[job].needs.is_empty() && !judges(&file.jobs[job]) => false,
        true => looks_like_a_gate(file, job) && survey.standings[index][job].may_run,
        false => survey.standings[index][job].is_required,
    };
    let gate = |job: usize| Gate {
        job,
        is_guess,
        only_judges: only_judges(&file.jobs[job]),
        guarded: guarded(file, job),
    };
    (0..file.jobs.len()).filter(is_gate).map(gate).collect()
}

fn only_judges(job: &DeclaredJob) -> bool {
    job.uses.is_none() && !job.steps().iter().any(|step| does_other_work(job, step))
}

fn tells(file: &WorkflowFile, job: &DeclaredJob) -> bool {
    let has_any = |text: &str, words: &[&str]| {
        let text = text.to_lowercase();
        words.iter().any(|word| text.contains(word))
    };
    let name = job.get("name").and_then(Node::as_text).unwrap_or_default();
    file.purpose(job) == Purpose::Release
        || has_any(&format!("{} {name}", job.id), &TELLS)
        || (job.steps().iter()).any(|step| any_text(step, &|text| has_any(text, &SENDS)))
}

/// Whether a gate would be expected to wait for the job: a check, or a scanner that runs a script.
pub(crate) fn tests_the_change(file: &WorkflowFile, job: &DeclaredJob) -> bool {
    let is_script = |step: &Node| step.get("run").is_some() && !echoes(step);
    match file.purpose(job) {
        Purpose::Check => true,
        Purpose::Housekeeping => !tells(file, job) && job.steps().iter().any(is_script),
        Purpose::Release | Purpose::Planning => false,
    }
}

/// Whether it acts on the results of its `needs`.
fn judges(job: &DeclaredJob) -> bool {
    let reads = |key| (job.get(key)).is_some_and(|node| any_text(node, &names_results));
    let fails = || job.steps().iter().any(always_fails);
    reads("steps") || reads("env") || (reads("if") && fails())
}

fn looks_like_a_gate(file: &WorkflowFile, index: usize) -> bool {
    let job = &file.jobs[index];
    // A job that only echoes, and that others wait for, marks a stage.
    let is_last = || !(file.jobs.iter().flat_map(|job| &job.needs)).any(|need| need.0 == index);
    job.steps().iter().any(is_alls_green)
        || !tells(file, job) && only_judges(job) && (judges(job) || only_echoes(job) && is_last())
}

impl WorkflowFile {
    /// Each script to which a gate leaves its verdict, after the gate's id.
    pub fn gate_scripts(&self) -> Vec<(&str, &str)> {
        let gates = (0..self.jobs.len()).filter(|&job| looks_like_a_gate(self, job));
        let steps = gates.flat_map(|job| {
            let job = &self.jobs[job];
            job.steps().iter().map(|step| (&*job.id, step))
        });
        let scripts = steps.filter(|(_, step)| !echoes(step) && !always_fails(step));
        (scripts.filter_map(|(id, step)| Some((id, step.get("run")?.as_text()?)))).collect()
    }
}

fn guarded(file: &WorkflowFile, gate: usize) -> Vec<usize> {
    let effort = Effort::default();
    let judges = file.jobs[gate]
        .steps()
        .iter()
        .filter(|step| is_alls_green(step));
    let excused: Vec<_> = judges
        .filter_map(|step| listed_jobs(file, step, "allowed-failures", &Contexts::unknown(&effort)))
        .flatten()
        .collect();
    let parents = file.jobs[gate].needs.iter().map(|need| need.0);
    let mut guarded = ancestors(
        file,
        parents.filter(|&job| !excused.contains(&file.jobs[job].id)),
    );
    guarded.retain(|&job| {
        let job = &file.jobs[job];
        !continues_on_error(job) && !excused.contains(&job.id)
    });
    guarded
}

/// These jobs and all that they wait for, the nearest first.
pub(crate) fn ancestors(file: &WorkflowFile, jobs: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut is_found = vec![false; file.jobs.len()];
    let mut is_new = |job: &usize| !std::mem::replace(&mut is_found[*job], true);
    let mut found: Vec<_> = jobs.into_iter().filter(&mut is_new).collect();
    let mut next = 0;
    while let Some(&job) = found.get(next) {
        found.extend((file.jobs[job].needs.iter().map(|need| need.0)).filter(&mut is_new));
        next += 1;
    }
    found
}
