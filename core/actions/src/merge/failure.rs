//! Supposes that one job fails, and works out the jobs after it.

use fanout_syntax::{Node, excerpt, listed};

use super::gate::{Gate, gates};
use super::steps::{continues_on_error, objects, step_with_id};
use super::survey::{RepositoryView, Standing, Survey};
use crate::datum::{Datum, Record, Truth, Waits, all};
use crate::event::RunFacts;
use crate::expression::{Contexts, Form};
use crate::folder::WorkflowFolder;
use crate::limits::Effort;
use crate::run::{Ending, decide, job_contexts};
use crate::workflow::{DeclaredJob, DeclaredOutput};

/// What a failure makes of a job of the same file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// It does not wait for the job that fails.
    Untouched,
    Skipped,
    Green,
    Red,
    /// A script or an unknown value decides.
    Unknown,
}

pub(crate) struct Failure<'a> {
    survey: &'a Survey<'a>,
    file: usize,
    job: usize,
    /// By job.
    pub(crate) outcomes: Vec<Outcome>,
}

/// Works out the job `first` of a file, and the jobs after it. `fails` says that it fails at once.
/// Every other job that may run is taken to succeed.
fn outcomes(
    survey: &Survey,
    index: usize,
    first: usize,
    fails: bool,
    effort: &Effort,
) -> Vec<Outcome> {
    let file = &survey.folder.files[index];
    let mut base = Contexts::unknown(effort);
    base.values
        .extend(survey.github(index).map(|github| ("github", github)));
    base.status.cancelled = Ok(false);
    let mut endings = vec![Ending::default(); file.jobs.len()];
    let mut outcomes = vec![Outcome::Untouched; file.jobs.len()];
    for &at in &file.order {
        let (job, is_failed) = (&file.jobs[at], fails && at == first);
        let untouched: Vec<_> = (job.needs.iter())
            .filter(|need| outcomes[need.0] == Outcome::Untouched)
            .map(|need| &*file.jobs[need.0].id)
            .collect();
        let is_touched = at == first || untouched.len() < job.needs.len();
        let mut runs = Ok(is_failed || survey.standings[index][at].may_run);
        let mut is_red = Ok(is_failed);
        if is_touched && !is_failed {
            let contexts = job_contexts(file, job, &endings, &base);
            runs = decide(job, &contexts).unwrap_or(Err(Waits::default()));
            if runs != Ok(false) {
                is_red = objects(file, job, &contexts, &untouched);
            }
        }
        outcomes[at] = match all([runs.clone(), is_red.clone()]) {
            _ if !is_touched => Outcome::Untouched,
            Ok(true) => Outcome::Red,
            Ok(false) if runs == Ok(false) => Outcome::Skipped,
            Ok(false) => Outcome::Green,
            Err(_) => Outcome::Unknown,
        };
        // Under `continue-on-error` the job's own check is red, but the jobs after it see a success.
        let result = match all([is_red, Ok(!continues_on_error(job))]) {
            Ok(true) => "failure".into(),
            Ok(false) => "success".into(),
            Err(waits) => Datum::from(waits),
        };
        endings[at] = Ending::new(file, at, &runs, result, &endings);
        if is_failed {
            endings[at].outputs = outputs_after_failure(job);
        } else if runs != Ok(false) {
            endings[at].outputs = Waits::default().into();
        }
    }
    outcomes
}

pub(crate) fn outcome_when_green(survey: &Survey, file: usize, job: usize) -> Outcome {
    outcomes(survey, file, job, false, &Effort::default())[job]
}

/// An output is empty if it is that of a step which the failure skips.
fn outputs_after_failure(job: &DeclaredJob) -> Datum {
    let is_empty = |output: &&DeclaredOutput| {
        let Some(Form::Expression(value)) = output.value.as_ref().map(|value| &value.form) else {
            return false;
        };
        let ["steps", id, "outputs", name] = value.text.split('.').collect::<Vec<_>>()[..] else {
            return false;
        };
        let is_skipped = |step: &Node| {
            let condition = step.get("if").and_then(Node::as_text).unwrap_or_default();
            !["always", "failure", "cancelled", "success"]
                .iter()
                .any(|status| condition.contains(status))
        };
        !name.contains([' ', '|', '&', '=']) && step_with_id(job, id).is_some_and(is_skipped)
    };
    let empty = job.outputs.iter().filter(is_empty);
    Record {
        entries: empty
            .map(|output| (output.name.as_str().into(), "".into()))
            .collect(),
        open: Some("outputs".into()),
    }
    .into()
}

impl<'a> Failure<'a> {
    pub(crate) fn of(survey: &'a Survey<'a>, file: usize, job: usize, effort: &Effort) -> Self {
        Self {
            survey,
            file,
            job,
            outcomes: outcomes(survey, file, job, true, effort),
        }
    }

    /// For each job of the file that is a required check or a gate, whether it lets the merge through.
    pub(crate) fn checks(&self, gates: &[Gate]) -> Vec<(usize, Truth)> {
        let standings = self.survey.standings[self.file].iter().enumerate();
        let judge = |(job, standing): (usize, &Standing)| {
            let is_check = standing.is_required || gates.iter().any(|gate| gate.job == job);
            let passes = match self.outcomes[job] {
                Outcome::Untouched => return None,
                Outcome::Green => Ok(true),
                Outcome::Skipped if !standing.has_required_part => Ok(true),
                Outcome::Red if is_check || job == self.job => Ok(false),
                // The legs of a skipped job never report.
                Outcome::Skipped => Ok(false),
                Outcome::Red | Outcome::Unknown => Err(Waits::default()),
            };
            (is_check || standing.has_required_part).then_some((job, passes))
        };
        standings.filter_map(judge).collect()
    }
}

/// What follows if one job of a run fails.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SupposedFailure {
    /// The jobs that it touches, by id. A caller stands for the jobs that it calls.
    outcomes: Vec<(String, Outcome)>,
    /// Whether the pull request could merge all the same. None if that cannot be said.
    pub may_merge: Option<bool>,
    /// All that, in a few sentences.
    pub summary: String,
}

impl SupposedFailure {
    /// What becomes of the row with this id.
    pub fn outcome(&self, id: &str) -> Outcome {
        let holds = |own: &str| {
            id.strip_prefix(own)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let found = self.outcomes.iter().find(|(own, _)| holds(own));
        found.map_or(Outcome::Untouched, |found| found.1)
    }
}

impl WorkflowFolder {
    /// What becomes of a job when nothing fails. The arguments are those of [`Self::suppose_failure`].
    pub fn outcome_when_green(
        &self,
        repository: &RepositoryView,
        facts: &RunFacts,
        file: usize,
        id: &str,
    ) -> Outcome {
        let survey = Survey::new(self, repository, facts.clone());
        let outcome = |(file, job)| outcome_when_green(&survey, file, job);
        self.call_chain(file, id)
            .pop()
            .map_or(Outcome::Unknown, outcome)
    }

    /// `file` is the workflow that `facts` start, and `id` that of one of its rows.
    pub fn suppose_failure(
        &self,
        repository: &RepositoryView,
        facts: &RunFacts,
        file: usize,
        id: &str,
    ) -> SupposedFailure {
        let (survey, effort) = (
            Survey::new(self, repository, facts.clone()),
            Effort::default(),
        );
        let (mut skipped, mut checks, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut callers, mut has_gate) = (String::new(), false);
        let chain = self.call_chain(file, id);
        for (depth, &(file, job)) in chain.iter().enumerate() {
            let (jobs, gates) = (&self.files[file].jobs, gates(&survey, file));
            let failure = Failure::of(&survey, file, job, &effort);
            let id = |job: usize| format!("{callers}{}", jobs[job].id);
            let is_lost = |&job: &usize| {
                failure.outcomes[job] == Outcome::Skipped && survey.standings[file][job].may_run
            };
            skipped.extend((0..jobs.len()).filter(is_lost).map(id));
            let touched = failure
                .outcomes
                .iter()
                .enumerate()
                .filter(|&(at, outcome)| {
                    *outcome != Outcome::Untouched && (at != job || depth + 1 == chain.len())
                });
            outcomes.extend(touched.map(|(at, &outcome)| (id(at), outcome)));
            // A caller's required jobs are judged in the file that it calls.
            let judged = failure.checks(&gates).into_iter();
            let judged = judged.filter(|check| check.0 != job || depth + 1 == chain.len());
            checks.extend(judged.map(|(job, passes)| (id(job), failure.outcomes[job], passes)));
            has_gate |= !gates.is_empty();
            callers = id(job) + "/";
        }
        let has_rules = repository.rules.is_some();
        let may_merge = all(checks.iter().map(|check| check.2.clone())).ok();
        let may_merge = may_merge.filter(|_| has_rules || has_gate);
        let mut summary = match &skipped[..] {
            [] => "No job is skipped. ".into(),
            [one] => format!("{} is skipped. ", excerpt(one)),
            many => format!(
                "{} are skipped. ",
                listed(many.iter().map(|id| excerpt(id)), "and")
            ),
        };
        for (check, outcome, passes) in checks
            .iter()
            .filter(|check| check.2.clone().ok() == may_merge)
        {
            let ending = match (outcome, passes) {
                (Outcome::Skipped, Ok(true)) => "passes, since GitHub takes a skip for a pass",
                (Outcome::Skipped, _) => "never reports its required checks",
                (_, Ok(true)) => "passes",
                (_, Ok(false)) => "fails",
                (_, Err(_)) => "is left to a script or a value that Fanout does not have",
            };
            summary += &format!("{} {ending}. ", excerpt(check));
        }
        summary += match (may_merge, has_rules) {
            (Some(true), true) => "The pull request can still merge.",
            (Some(false), true) => "The pull request cannot merge.",
            (Some(true), false) => {
                "If only the gate is required, the pull request can still merge."
            }
            (Some(false), false) => "If the gate is required, the pull request cannot merge.",
            (None, false) if !has_gate => "No rules were read, so the merge is not judged.",
            (None, _) => "Whether the pull request can merge is unknown.",
        };
        SupposedFailure {
            outcomes,
            may_merge,
            summary,
        }
    }
}
