//! A whole change: its review, and the override that tests it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fanout_engine::{
    Change, KnownPath, OverrideChoice, OverrideRefusal, Repository, Review, RunJobs, RunOverlay,
    Text, Timings, WORKFLOW_FOLDER, is_workflow_path, rewrite_override,
};
use fanout_matrix::Selection;
use serde::Deserialize;

use super::GateFile;
use super::matrix::{RequestError, requests};
use super::repository::{Files, RepositoryInfo, check_paths, open};
use super::run::read_evidence;
use crate::report::{GateError, OverrideReport, ReviewReport};

requests! {
    pub struct ReviewRequest {
        /// The texts after the change, by their paths in the repository, such as `ci/matrix.yaml`.
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string>"))]
        pub files: BTreeMap<String, String>,
        /// The same before the change. A file that is absent from one side is new, or deleted.
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string> | null"))]
        pub base: Option<BTreeMap<String, String>>,
        /// Changed paths, `git diff --name-status`, `git status --short` or a diff.
        pub changed_paths: Option<String>,
        /// The message of the head commit.
        pub message: Option<String>,
        /// The branch that holds the change.
        pub branch: Option<String>,
        /// The branch that it would merge into. Without it, the default one.
        pub base_branch: Option<String>,
        pub repository: RepositoryInfo,
        /// The jobs of one run or several, for hours.
        pub times: Vec<GateFile>,
    }

    /// Give one of `changed`, `smoke` and `failed`, or `filter` alone or with one; or else `clear`.
    pub struct OverrideRequest {
        /// The texts by their paths in the repository. `ci/matrix.yaml` must be one.
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string>"))]
        pub files: BTreeMap<String, String>,
        /// The same before the change, for `changed`.
        #[cfg_attr(feature = "typescript", tsify(type = "Record<string, string> | null"))]
        pub base: Option<BTreeMap<String, String>>,
        /// Takes the jobs that the change adds; without `workflows`, less those that `pull_request` runs.
        pub changed: bool,
        /// Takes a few of the jobs that the change would run, which keep each kind of job.
        pub smoke: bool,
        /// For `smoke`, in any form that `review` takes. Without them, every project builds.
        pub changed_paths: Option<String>,
        /// The jobs of earlier runs, for `smoke` to prefer quick ones.
        pub times: Vec<GateFile>,
        /// Takes the jobs that failed in the run of this evidence.
        pub failed: Vec<GateFile>,
        /// Takes the jobs that match, such as "cub msvc".
        pub filter: Option<String>,
        /// Without any: `pull_request`, or with `changed` all that run jobs.
        pub workflows: Vec<String>,
        /// Also gives the matrix with the entries under `override`.
        pub write: bool,
        /// Gives the matrix with `override` emptied.
        pub clear: bool,
    }
}

/// The head, and the change that the base and the changed paths describe.
fn open_change(
    files: &Files,
    base: &Option<Files>,
    changed_paths: &Option<String>,
    info: &RepositoryInfo,
) -> Result<(Repository, Change), RequestError> {
    check_paths("files", files.keys())?;
    check_paths("base", base.iter().flat_map(Files::keys))?;
    let head = open(files, info.facts(files), "");
    let mut change = Change {
        paths: (changed_paths.as_deref()).map(|text| Text::yours("changed_paths", text)),
        ..Change::default()
    };
    let listed = change.read_paths().and_then(Result::ok).unwrap_or_default();
    change.base = base.as_ref().map(|before| {
        let mut facts = head.facts().before(&listed);
        // The two sets of texts tell what is new and what is gone, even where the listing does not.
        let is_new = |path: &&String| files.contains_key(*path) && !before.contains_key(*path);
        facts.tracked = facts.tracked.map(|paths| {
            let kept = paths.iter().filter(|path| !is_new(path));
            (BTreeSet::from_iter(kept.chain(before.keys()))
                .into_iter()
                .cloned())
            .collect()
        });
        open(before, facts, "base:")
    });
    Ok((head, change))
}

/// Whether a change may merge, what it runs, and what it leaves untested. An input that is absent
/// turns off only what needs it, and the report's `missing` says what.
pub fn review(request: &ReviewRequest) -> Result<ReviewReport, RequestError> {
    let (mut head, mut change) = open_change(
        &request.files,
        &request.base,
        &request.changed_paths,
        &request.repository,
    )?;
    // With nothing to judge, a text under a wrong path would read as accepted.
    let base_paths = request.base.iter().flat_map(Files::keys);
    let is_judged = |path: &String| path == KnownPath::MATRIX || is_workflow_path(path);
    if !request.files.keys().chain(base_paths).any(is_judged) {
        let problem = format!(
            "Neither `files` nor `base` has {} or a workflow in {WORKFLOW_FOLDER}. Give each text by its path from the repository's root.",
            KnownPath::MATRIX
        );
        return Err(RequestError(problem));
    }
    for side in [&mut head].into_iter().chain(&mut change.base) {
        request.repository.add_rules(side);
    }
    change.message.clone_from(&request.message);
    change.branch.clone_from(&request.branch);
    change.base_branch.clone_from(&request.base_branch);
    let mut review = Review::of(&head, &change);
    if !request.times.is_empty() {
        let timings = read_evidence(&request.times)
            .and_then(|evidence| Timings::new(&head, change.base.as_ref(), &evidence));
        review.add_times(&Rc::new(timings.map_err(evidence_error)?));
    }
    Ok(review.report())
}

/// Few entries that give the chosen jobs, their producers and nothing else.
pub fn override_for(request: &OverrideRequest) -> Result<OverrideReport, RequestError> {
    let refuse = |problem: &str| RequestError(problem.into());
    let (head, change) = open_change(
        &request.files,
        &request.base,
        &request.changed_paths,
        &RepositoryInfo::default(),
    )?;
    let text = request
        .files
        .get(KnownPath::MATRIX)
        .ok_or_else(|| refuse("`files` has no ci/matrix.yaml. Give its text."))?;
    let run = (!request.failed.is_empty())
        .then(|| lay_run(&head, request))
        .transpose()
        .map_err(evidence_error)?;
    let timings = (!request.times.is_empty())
        .then(|| Timings::new(&head, change.base.as_ref(), &read_evidence(&request.times)?))
        .transpose()
        .map_err(evidence_error)?;
    let sources = [request.changed, request.smoke, run.is_some()];
    let sources = sources.into_iter().filter(|is_given| *is_given).count();
    let has_choice = sources > 0 || request.filter.is_some();
    let mut report = match (has_choice, request.clear) {
        (true, false) if sources < 2 => head
            .override_for(OverrideChoice {
                changed: request.changed,
                smoke: request.smoke,
                change: Some(&change),
                timings: timings.as_ref(),
                failed: run.as_ref(),
                filter: request.filter.as_deref(),
                workflows: &request.workflows,
            })
            .map_err(refusal_error)?,
        (false, true) => OverrideReport::for_jobs([]),
        _ => {
            return Err(refuse(
                "Give one of `changed`, `smoke` and `failed`, or `filter` alone or with one; or else `clear`.",
            ));
        }
    };
    report.matrix = match report.entries.as_slice() {
        [] if request.write && !request.clear => Some(text.clone()),
        entries if request.write || request.clear => {
            Some(rewrite_override(KnownPath::MATRIX, text, entries).map_err(RequestError)?)
        }
        _ => None,
    };
    Ok(report)
}

fn lay_run(head: &Repository, request: &OverrideRequest) -> Result<RunOverlay, GateError> {
    let run = Rc::new(RunJobs::new(&read_evidence(&request.failed)?));
    let selection = Selection {
        workflows: request.workflows.clone(),
        ..Selection::default()
    };
    RunOverlay::new(head, &run, &selection, &[])
}

fn evidence_error(error: GateError) -> RequestError {
    RequestError(error.to_string())
}

fn refusal_error(refusal: OverrideRefusal) -> RequestError {
    RequestError(match refusal {
        OverrideRefusal::Choice(problem) => problem,
        OverrideRefusal::Unaccepted(plan) => {
            let first = plan.errors.iter().take(1);
            let place = |span| plan.workspace.locate(span);
            first
                .map(|error| format!("{}: {}. {}", place(error.span), error.message, error.help))
                .collect()
        }
    })
}
