//! Reads a run's jobs, and lays them over the matrix that the run was made from.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use fanout_engine::{KnownPath, Repository, RunJobs, RunOverlay};
use fanout_gates::{Evidence, GateInput, RunAddress};
use fanout_matrix::Selection;
use fanout_syntax::limits::EVIDENCE_BYTES;

use crate::checkout::Checkout;
use crate::{files, gate_io, matrix_args, plan_args, terminal};

/// The run that an argument names in place of a file.
pub fn address(path: &Path) -> Option<RunAddress> {
    let text = path.to_str().filter(|_| !path.exists())?;
    let mut address = RunAddress::parse(text).ok()?;
    if !text.contains('/') {
        // For an id alone, `gh` fills these in from the checkout.
        (address.owner, address.repository) = ("{owner}".into(), "{repo}".into());
    }
    Some(address)
}

pub fn read(paths: &[PathBuf]) -> Result<Evidence, String> {
    gate_io::check_one_stdin(paths)?;
    paths
        .iter()
        .try_fold(Evidence::default(), |evidence, path| {
            if let Some(run) = address(path) {
                let command = RunAddress::collect_command(Some(&run));
                return Err(format!(
                    "Fanout fetches nothing. Collect that run, and give run.json: {command}"
                ));
            }
            if let Some(url) = path.to_str().filter(|text| text.starts_with("https://")) {
                RunAddress::parse(url).map_err(|help| format!("{url} is not a run. {help}"))?;
            }
            let text = files::read_text(path, EVIDENCE_BYTES)?;
            let added = evidence.with(GateInput::new(&files::name_of(path), &text));
            added.map_err(|error| error.to_string())
        })
}

/// Without a named matrix, it takes the checkout's: at the run's commit, if git has that.
pub fn lay(
    paths: &[PathBuf],
    matrix: Option<&Path>,
    selection: Selection,
) -> Result<RunOverlay, String> {
    overlay(RunJobs::new(&read(paths)?), matrix, &selection)
}

/// Whether the run is judged against a matrix when no flag asks for one.
pub fn is_of_matrix(run: &RunJobs) -> bool {
    let head = || Checkout::find().and_then(|checkout| checkout.head().ok());
    run.is_of_matrix(&Repository::default()) || head().is_some_and(|head| run.is_of_matrix(&head))
}

pub fn overlay(
    run: RunJobs,
    matrix: Option<&Path>,
    selection: &Selection,
) -> Result<RunOverlay, String> {
    let (repository, repositories) = match matrix {
        Some(path) => (plan_args::open(Some(path), None)?, Vec::new()),
        None => matrix_of(&run)?,
    };
    let overlay = RunOverlay::new(&repository, &Rc::new(run), selection, &repositories);
    let overlay = overlay.map_err(|error| error.to_string())?;
    overlay
        .choice
        .iter()
        .for_each(|choice| terminal::message(choice));
    Ok(overlay)
}

/// The matrix, and the repositories that the run must be of. A run whose commit git has is of this one.
fn matrix_of(run: &RunJobs) -> Result<(Repository, Vec<String>), String> {
    let checkout = Checkout::find().ok_or_else(matrix_args::no_checkout)?;
    if let Some(commit) = run.head_sha().and_then(|sha| checkout.git.commit(sha)) {
        let repository = checkout.at_commit(&commit)?;
        if let Some(text) = repository.text(KnownPath::MATRIX) {
            terminal::message(&format!(
                "Reading {}, the matrix of the run's commit.",
                text.name
            ));
            return Ok((repository, Vec::new()));
        }
    }
    let name = files::name_of(&checkout.root.join(KnownPath::MATRIX));
    terminal::message(&match run.head_sha() {
        Some(sha) => format!(
            "Reading {name}, since git lacks the run's own matrix. To use that, run `git fetch REMOTE {sha}`."
        ),
        None => format!("Reading {name}, since the evidence names no commit."),
    });
    Ok((checkout.head()?, checkout.remotes().github_names()))
}
