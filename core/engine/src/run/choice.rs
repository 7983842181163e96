//! Works out which workflow a run is of and, for a pull request, which projects it built.

use std::collections::BTreeMap;
use std::rc::Rc;

use fanout_gates::{GateInput, GateResult, quoted};
use fanout_matrix::{OVERRIDE, PULL_REQUEST, Plan, Selection};
use fanout_syntax::listed;
use rustc_hash::FxHashSet;

use super::join::join;
use super::{MatrixRun, RunOverlay};
use crate::document_kind::KnownPath;
use crate::repository::Repository;

const LITE: &str = "pull_request_lite";

/// What the user says a run is of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunQuery {
    /// No workflows, or `pull_request` with no projects, leaves them to be worked out.
    pub selection: Selection,
    /// Where the matrix comes from, each as `OWNER/NAME`. A fork has its name under another owner.
    pub repositories: Vec<String>,
}

/// What a run is of. It is worked out once, and then serves any number of edits to the matrix.
pub struct RunFit {
    pub run: Rc<MatrixRun>,
    pub selection: Selection,
    choice: Option<String>,
    faults: Vec<String>,
}

impl RunFit {
    pub fn lay_over(&self, repository: &Repository) -> RunOverlay {
        let plan = repository.plan_of(&self.selection);
        let mut overlay = RunOverlay::new(plan, self.run.clone(), self.selection.clone());
        overlay.choice.clone_from(&self.choice);
        overlay.faults.splice(0..0, self.faults.iter().cloned());
        overlay
    }
}

impl Repository {
    /// Lays a run over the plan. It is an error to lay a real run over the sample.
    pub fn lay_run(&self, run: &Rc<MatrixRun>, query: &RunQuery) -> GateResult<RunOverlay> {
        Ok(self.fit_run(run, query)?.lay_over(self))
    }

    pub fn fit_run(&self, run: &Rc<MatrixRun>, query: &RunQuery) -> GateResult<RunFit> {
        if self
            .text(KnownPath::MATRIX)
            .is_none_or(|text| text.is_sample())
            && !run.is_made_up()
        {
            let help =
                "Give the matrix of the run's commit: a sample is never mixed with a real run.";
            return Err(GateInput::new(KnownPath::MATRIX, "").error("this is missing", help));
        }
        let file_alone = self.clone().with(KnownPath::ENTRY, None);
        let selection = file_alone.complete_selection(run, &query.selection);
        let mut fit = RunFit {
            run: run.clone(),
            choice: describe(&selection, &query.selection, run),
            selection,
            faults: Vec::from_iter(other_repository(run, &query.repositories)),
        };
        let overlay = fit.lay_over(&file_alone);
        fit.faults.extend(file_alone.other_workflow(&overlay));
        fit.faults
            .extend(unstarted_projects(&overlay, &query.selection));
        Ok(fit)
    }

    fn complete_selection(&self, run: &MatrixRun, asked: &Selection) -> Selection {
        let has_projects = asked.full_projects.is_some() || !asked.lite_projects.is_empty();
        let with_workflow = |workflow: &str| match workflow {
            PULL_REQUEST if !has_projects => self.pull_request_selection(run, asked),
            _ => Selection {
                workflows: vec![workflow.to_owned()],
                ..asked.clone()
            },
        };
        match &asked.workflows[..] {
            [] => {
                let named = self.named_workflow(run);
                let workflows = self
                    .workspace()
                    .runnable_workflows()
                    .filter(|workflow| !workflow.is_empty());
                let names = workflows.map(|workflow| &*workflow.name);
                let names =
                    names.filter(|name| named.as_ref().is_none_or(|named| runs_in(name, named)));
                // Of plans that fit equally well, CI prefers an override, and then `pull_request`.
                let rank = |name: &str| (name != OVERRIDE, name != PULL_REQUEST);
                let candidates = names.map(|name| (with_workflow(name), rank(name)));
                let best = candidates
                    .min_by_key(|(selection, rank)| (misfit(&self.expand(selection), run), *rank));
                best.map_or_else(|| asked.clone(), |best| best.0)
            }
            [only] => with_workflow(only),
            _ => asked.clone(),
        }
    }

    /// A project is lite if the run has only jobs of its lite entries, and those fit better.
    fn pull_request_selection(&self, run: &MatrixRun, asked: &Selection) -> Selection {
        let full = project_fits(&self.plan(PULL_REQUEST), run);
        let lite = self
            .workspace()
            .workflow(LITE)
            .map(|_| project_fits(&self.plan(LITE), run));
        let lite = lite.unwrap_or_default();
        let (mut full_projects, mut lite_projects) = (Vec::new(), Vec::new());
        for project in self
            .workspace()
            .matrix
            .projects
            .iter()
            .map(|project| &*project.key)
        {
            let fit =
                |fits: &ProjectFits| fits.get(project).map_or((0, 0), |fit| (fit.0.len(), fit.1));
            match (fit(&full), fit(&lite)) {
                ((0, 1..), (0, _)) if run.lacks_pages => full_projects.push(project.to_owned()),
                ((0, _), (0, _)) => {}
                (full, lite)
                    if lite.0 > full.0
                        || (lite.0 == full.0 && lite.1 < full.1 && !run.lacks_pages) =>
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

    /// The workflow of the matrix that GitHub's name or file of the run's workflow stands for.
    fn named_workflow(&self, run: &MatrixRun) -> Option<String> {
        let file = run
            .about
            .workflow_file
            .as_deref()
            .and_then(|file| file.strip_prefix("ci-workflow-"));
        let file = file
            .and_then(|file| file.split('.').next())
            .map(|name| name.replace('-', "_"));
        let mut names = file.into_iter().chain([run.about.workflow_name.clone()]);
        names.find(|name| self.workspace().workflow(name).is_some())
    }

    fn other_workflow(&self, overlay: &RunOverlay) -> Option<String> {
        let (run, shown) = (&overlay.run, &overlay.plan.workflows);
        let other = match self.named_workflow(run) {
            Some(named) if shown.iter().any(|name| runs_in(name, &named)) => return None,
            Some(named) => named,
            None => {
                // Trying every workflow takes time, so it waits until the answer depends on it.
                let spare = overlay.unplanned.len();
                if spare == 0 || !(overlay.is_green() || spare * 2 >= run.matrix_job_count()) {
                    return None;
                }
                let best = self.expand(&self.complete_selection(run, &Selection::default()));
                let fits_better =
                    misfit(&best, run) < misfit(&overlay.plan, run).min(run.matrix_job_count());
                best.workflows
                    .first()
                    .filter(|name| fits_better && !shown.contains(name))?
                    .to_string()
            }
        };
        let shown = listed(shown.iter().map(|name| quoted(name)), "and");
        Some(format!(
            "The evidence is of another workflow: the run is of {}, not {shown}.",
            quoted(&other)
        ))
    }
}

/// Only a run that reached its end shows that a project with no job was not meant to build.
fn unstarted_projects(overlay: &RunOverlay, asked: &Selection) -> Option<String> {
    let are_worked_out = overlay.selection.full_projects != asked.full_projects;
    let state = match &overlay.run {
        run if run.about.is_cancelled => "was cancelled",
        run if run.is_under_way() => "is under way",
        _ => return None,
    };
    (are_worked_out && overlay.is_green()).then(|| {
        format!("The evidence is partial: the run {state}, so a project with no job in it may not have started. Give a run that went to its end.")
    })
}

/// Whether a run of GitHub's workflow `named` may hold the jobs of the matrix's `workflow`.
fn runs_in(workflow: &str, named: &str) -> bool {
    workflow.starts_with(named) || (workflow == OVERRIDE && named.starts_with(PULL_REQUEST))
}

/// How many jobs only the plan or only the run has.
fn misfit(plan: &Plan, run: &MatrixRun) -> usize {
    let (results, unplanned) = join(plan, run);
    let unseen = results
        .iter()
        .filter(|result| result.seen.is_none() && result.blocked_by.is_none());
    // Otherwise the smallest plan would fit best.
    let absence_tells = !run.lacks_pages && run.matrix_job_count() > 0;
    unseen.filter(|_| absence_tells).count() + unplanned.len()
}

/// For each project, the names in the run that its jobs have, and how many of its jobs the run lacks.
type ProjectFits = BTreeMap<Rc<str>, (FxHashSet<usize>, usize)>;

fn project_fits(plan: &Plan, run: &MatrixRun) -> ProjectFits {
    let mut fits = ProjectFits::new();
    for job in plan.jobs() {
        let fit = fits.entry(job.project().key.clone()).or_default();
        match run.jobs.find(&job) {
            Some(name) => _ = fit.0.insert(name),
            None => fit.1 += 1,
        }
    }
    fits
}

fn other_repository(run: &MatrixRun, expected: &[String]) -> Option<String> {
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

fn describe(chosen: &Selection, asked: &Selection, run: &MatrixRun) -> Option<String> {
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
