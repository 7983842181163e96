//! A whole change: its review, and the override that tests it.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_engine::{Change, Review};
use fanout_engine::{
    KnownPath, MatrixRun, OverrideChoice, OverrideRefusal, Repository, RunOverlay, RunQuery, Text,
    WORKFLOW_FOLDER, is_workflow_path, rewrite_override,
};
use fanout_matrix::Selection;
use fanout_syntax::excerpt;
use serde::Deserialize;

use super::GateFile;
use super::matrix::{RequestError, requests};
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

type Files = BTreeMap<String, String>;

/// A text under `./ci/matrix.yaml` would be passed over, and the matrix taken as absent.
fn check_paths(option: &str, files: &Files) -> Result<(), RequestError> {
    let is_stray = |part: &str| matches!(part, "" | "." | "..") || part.contains('\\');
    match files.keys().find(|path| path.split('/').any(is_stray)) {
        Some(path) => Err(RequestError(format!(
            "`{option}` has {}. Give each text by its path from the repository's root, with `/` between folders and no `./`.",
            excerpt(path)
        ))),
        None => Ok(()),
    }
}

fn open(
    files: &Files,
    base: &Option<Files>,
) -> Result<(Repository, Option<Repository>), RequestError> {
    check_paths("files", files)?;
    base.iter().try_for_each(|base| check_paths("base", base))?;
    let side = |files: &Files, prefix: &str| {
        let texts = Vec::from_iter(
            files
                .iter()
                .map(|(path, text)| (path.clone(), text.as_str().into())),
        );
        let mut repository = Repository::default();
        repository.use_as_checkout(&texts);
        for (path, text) in texts {
            repository.set(&path, Text::yours(&format!("{prefix}{path}"), text));
        }
        repository
    };
    Ok((
        side(files, ""),
        base.as_ref().map(|files| side(files, "base:")),
    ))
}

/// Whether a change may merge, what it runs, and what it leaves untested. An input that is absent
/// turns off only what needs it, and the report's `missing` says what.
pub fn review(request: &ReviewRequest) -> Result<ReviewReport, RequestError> {
    let (head, base) = open(&request.files, &request.base)?;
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
    let paths = request
        .changed_paths
        .as_deref()
        .map(|text| Text::yours("changed_paths", text));
    let change = Change {
        base,
        paths,
        message: request.message.clone(),
        ..Change::default()
    };
    let mut review = Review::of(&head, &change);
    if !request.times.is_empty() {
        let timings = read_evidence(&request.times)
            .and_then(|evidence| head.timings(change.base.as_ref(), &evidence));
        review.add_times(&Rc::new(timings.map_err(evidence_error)?));
    }
    Ok(review.report())
}

/// Few entries that give the chosen jobs, their producers and nothing else.
pub fn override_for(request: &OverrideRequest) -> Result<OverrideReport, RequestError> {
    let refuse = |problem: &str| RequestError(problem.into());
    let (head, base) = open(&request.files, &request.base)?;
    let text = request
        .files
        .get(KnownPath::MATRIX)
        .ok_or_else(|| refuse("`files` has no ci/matrix.yaml. Give its text."))?;
    let run = (!request.failed.is_empty())
        .then(|| lay_run(&head, request))
        .transpose()
        .map_err(evidence_error)?;
    let timings = (!request.times.is_empty())
        .then(|| head.timings(base.as_ref(), &read_evidence(&request.times)?))
        .transpose()
        .map_err(evidence_error)?;
    let change = Change {
        base,
        paths: (request.changed_paths.as_deref()).map(|text| Text::yours("changed_paths", text)),
        ..Change::default()
    };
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
    let run = Rc::new(MatrixRun::new(&read_evidence(&request.failed)?));
    let selection = Selection {
        workflows: request.workflows.clone(),
        ..Selection::default()
    };
    head.lay_run(
        &run,
        &RunQuery {
            selection,
            ..RunQuery::default()
        },
    )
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
