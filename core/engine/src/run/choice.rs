//! Works out which workflow a run is of and, for a pull request, which projects it built.

use std::rc::Rc;

use fanout_gates::{GateInput, GateResult, ProjectMap, quoted};
use fanout_matrix::{OVERRIDE, PULL_REQUEST, Plan, Selection};
use fanout_syntax::{Vocabulary, listed};
use rustc_hash::{FxHashMap, FxHashSet};

use super::join::join;
use super::overlay::RunOverlay;
use super::run_jobs::RunJobs;
use crate::document_kind::KnownPath;
use crate::matrix_coverage::LITE;
use crate::repository::Repository;

impl RunOverlay {
    /// Lays a run over the matrix. The workflow and the projects that `asked` leaves open are worked out.
    /// The run must be of one of `repositories` (`OWNER/NAME`) or of a fork, if any are given.
    /// It is an error to lay a real run over the sample.
    pub fn new(
        repository: &Repository,
        run: &Rc<RunJobs>,
        asked: &Selection,
        repositories: &[String],
    ) -> GateResult<Self> {
        let matrix = repository.text(KnownPath::MATRIX);
        if matrix.is_none_or(|text| text.is_sample()) && !run.is_made_up() {
            let help =
                "Give the matrix of the run's commit: a sample is never mixed with a real run.";
            return Err(GateInput::new(KnownPath::MATRIX, "").error("this is missing", help));
        }
        let repository = &repository.clone().with(KnownPath::ENTRY, None);
        let selection = complete_selection(repository, run, asked);
        let mut overlay = Self::over(repository.plan_of(&selection), run.clone(), selection);
        overlay.choice = describe(&overlay.selection, asked, run);
        let faults: Vec<_> = (other_repository(run, repositories).into_iter())
            .chain(other_workflow(repository, &overlay))
            .chain(unknown_projects(repository, asked))
            .collect();
        overlay.faults.splice(0..0, faults);
        Ok(overlay)
    }

    /// How many jobs only the plan or only the run has.
    pub fn misfit(&self) -> usize {
        misfit(&self.plan, &self.run)
    }
}

fn complete_selection(repository: &Repository, run: &RunJobs, asked: &Selection) -> Selection {
    let has_projects = asked.full_projects.is_some() || !asked.lite_projects.is_empty();
    let with_workflow = |workflow: &str| match workflow {
        PULL_REQUEST if !has_projects => pull_request_selection(repository, run, asked),
        _ => Selection {
            workflows: vec![workflow.to_owned()],
            ..asked.clone()
        },
    };
    let named = run.matrix_workflow(repository);
    match &asked.workflows[..] {
        // Another workflow that fits better must not excuse a run from the projects that it was to build.
        [] if has_projects => with_workflow(named.as_deref().unwrap_or(PULL_REQUEST)),
        [] => {
            let workflows = repository.workspace().runnable_workflows();
            let names =
                (workflows.filter(|workflow| !workflow.is_empty())).map(|workflow| &*workflow.name);
            let names =
                names.filter(|name| named.as_ref().is_none_or(|named| runs_in(name, named)));
            // Of plans that fit equally well, CI prefers an override, and then `pull_request`.
            let rank = |name: &str| (name != OVERRIDE, name != PULL_REQUEST);
            let candidates = names.map(|name| (with_workflow(name), rank(name)));
            let best = candidates.min_by_key(|(selection, rank)| {
                (misfit(&repository.expand(selection), run), *rank)
            });
            best.map_or_else(|| asked.clone(), |best| best.0)
        }
        [only] => with_workflow(only),
        _ => asked.clone(),
    }
}

/// A project is lite if the run has only jobs of its lite entries, and those fit better.
fn pull_request_selection(repository: &Repository, run: &RunJobs, asked: &Selection) -> Selection {
    let workspace = repository.workspace();
    let full = project_fits(&repository.plan(PULL_REQUEST), run);
    let lite = (workspace.workflow(LITE)).map(|_| project_fits(&repository.plan(LITE), run));
    let lite = lite.unwrap_or_default();
    let (mut full_projects, mut lite_projects) = (Vec::new(), Vec::new());
    for project in workspace
        .matrix
        .projects
        .iter()
        .map(|project| &*project.key)
    {
        let fit = |fits: &ProjectFits| fits.get(project).map_or((0, 0), |fit| (fit.0.len(), fit.1));
        match (fit(&full), fit(&lite)) {
            ((0, 1..), (0, _)) if run.lacks_pages => full_projects.push(project.to_owned()),
            ((0, _), (0, _)) => {}
            (full, lite)
                if lite.0 > full.0 || (lite.0 == full.0 && lite.1 < full.1 && !run.lacks_pages) =>
            {
                lite_projects.push(project.to_owned());
            }
            _ => full_projects.push(project.to_owned()),
        }
    }
    let is_whole = lite_projects.is_empty() && [0, full.len()].contains(&full_projects.len());
    Selection {
        workflows: vec![PULL_REQUEST.to_owned()],
        full_projects: (!is_whole).then_some(full_projects),
        lite_projects,
        ..asked.clone()
    }
}

fn other_workflow(repository: &Repository, overlay: &RunOverlay) -> Option<String> {
    let (run, shown) = (&overlay.run, &overlay.plan.workflows);
    let other = match run.matrix_workflow(repository) {
        Some(named) if shown.iter().any(|name| runs_in(name, &named)) => return None,
        Some(named) => named,
        None => {
            // Trying every workflow takes time, so it waits until the answer depends on it.
            let spare = overlay.unplanned.len();
            if spare == 0 || !(overlay.is_green() || spare * 2 >= run.matrix_job_count()) {
                return None;
            }
            let best =
                repository.expand(&complete_selection(repository, run, &Selection::default()));
            let fits_better = misfit(&best, run) < overlay.misfit().min(run.matrix_job_count());
            let name = best.workflows.first();
            name.filter(|name| fits_better && !shown.contains(name))?
                .to_string()
        }
    };
    let shown = listed(shown.iter().map(|name| quoted(name)), "and");
    Some(format!(
        "The evidence is of another workflow: the run is of {}, not {shown}.",
        quoted(&other)
    ))
}

/// A misspelt project owes no job, so it would pass unseen. The project map's own names are no
/// mistake, since CI selects them too.
fn unknown_projects(repository: &Repository, asked: &Selection) -> Vec<String> {
    let map = (repository.text(KnownPath::PROJECT_MAP))
        .and_then(|text| ProjectMap::read(text.gate_input()).ok());
    let of_map = map.iter().flat_map(|map| &map.projects);
    let of_matrix = repository.workspace().matrix.projects.iter();
    let known: Vec<&str> = (of_matrix.map(|project| &*project.key))
        .chain(of_map.filter_map(|project| project.matrix_project.as_deref()))
        .collect();
    let vocabulary = Vocabulary::of(known.iter().copied());
    let fault = |name: &String| {
        let cure = match vocabulary.nearest(name).first() {
            Some(nearest) => format!("Did you mean {}?", quoted(nearest)),
            None => "Correct the name, or leave it out.".to_owned(),
        };
        format!(
            "The matrix has no project {}, so no job shows that it was built. {cure}",
            quoted(name)
        )
    };
    let names = asked
        .full_projects
        .iter()
        .flatten()
        .chain(&asked.lite_projects);
    names
        .filter(|name| !known.contains(&name.as_str()))
        .map(fault)
        .collect()
}

/// Whether a run of GitHub's workflow `named` may hold the jobs of the matrix's `workflow`.
fn runs_in(workflow: &str, named: &str) -> bool {
    workflow.starts_with(named) || (workflow == OVERRIDE && named.starts_with(PULL_REQUEST))
}

fn misfit(plan: &Plan, run: &RunJobs) -> usize {
    let (results, unplanned) = join(plan, run);
    let unseen = results
        .iter()
        .filter(|result| result.seen.is_none() && result.blocked_by.is_none());
    // With pages missing, counting the unseen jobs would make the smallest plan fit best.
    let absence_tells = !run.lacks_pages && run.matrix_job_count() > 0;
    unseen.filter(|_| absence_tells).count() + unplanned.len()
}

/// For each project, the names in the run that its jobs have, and how many of its jobs the run lacks.
type ProjectFits = FxHashMap<Rc<str>, (FxHashSet<usize>, usize)>;

fn project_fits(plan: &Plan, run: &RunJobs) -> ProjectFits {
    let mut fits = ProjectFits::default();
    for job in plan.jobs() {
        let fit = fits.entry(job.project().key.clone()).or_default();
        match run.jobs.find(&job) {
            Some(name) => _ = fit.0.insert(name),
            None => fit.1 += 1,
        }
    }
    fits
}

fn other_repository(run: &RunJobs, expected: &[String]) -> Option<String> {
    let name = |repository: &str| repository.rsplit('/').next().map(str::to_lowercase);
    let own = &run.about.repository;
    let is_foreign = !own.is_empty() && expected.iter().all(|other| name(other) != name(own));
    let first = expected.first().filter(|_| is_foreign)?;
    Some(format!(
        "The evidence is of another repository: the run is of {}, not {}.",
        quoted(own),
        quoted(first)
    ))
}

fn describe(chosen: &Selection, asked: &Selection, run: &RunJobs) -> Option<String> {
    let mut parts = Vec::new();
    if let ([], [workflow]) = (&asked.workflows[..], &chosen.workflows[..]) {
        parts.push(format!("the workflow {}", quoted(workflow)));
    }
    let projects = chosen
        .full_projects
        .as_ref()
        .filter(|_| asked.full_projects.is_none());
    for (projects, build) in projects
        .iter()
        .flat_map(|full| [(*full, "full"), (&chosen.lite_projects, "lite")])
    {
        parts.extend((!projects.is_empty()).then(|| format!("{} in {build}", projects.join(", "))));
    }
    let rest = projects.filter(|_| !run.lacks_pages).map_or(
        "",
        |_| " A project with no job in the run is taken as not built.",
    );
    (!parts.is_empty()).then(|| format!("Chosen from the run's jobs: {}.{rest}", parts.join("; ")))
}
