//! What a CCCL pull request builds: change detection, joined to the matrix by lists of projects.

use std::borrow::Cow;
use std::rc::Rc;

use fanout_gates::{
    BlindSpot, Build, ChangedPaths, ChangedProject, Detection, GateError, GateResult,
    MatrixCoverage, MatrixState, ProjectMap, detect, map_blind_spots, map_findings, matrix_runs,
    merge_note, merge_verdict, quoted,
};
use fanout_matrix::{JobListing, PULL_REQUEST, Plan, SectionJob, Selection, Workspace};
use fanout_syntax::{Diagnostic, VERSION, Verdict, counted};

use crate::matrix_coverage::matrix_coverage;
use crate::report::{ChangesReport, SectionJobReport, plan_report};

/// A matrix, with what the blind spots need of it, which no diff alters.
pub struct PreviewMatrix {
    workspace: Rc<Workspace>,
    coverage: Option<MatrixCoverage>,
}

impl PreviewMatrix {
    pub fn new(workspace: Rc<Workspace>) -> Self {
        let coverage = matrix_coverage(&workspace);
        Self {
            workspace,
            coverage,
        }
    }

    /// An error when the matrix cannot be read, since most holes would then go unseen.
    pub fn blind_spots(&self, map: &ProjectMap) -> GateResult<Vec<BlindSpot>> {
        match self.workspace.errors().first() {
            Some(error) => Err(self.place(error)),
            None => Ok(map_blind_spots(map, self.coverage.as_ref())),
        }
    }

    pub(crate) fn findings(&self, map: &ProjectMap) -> Vec<Diagnostic> {
        map_findings(map, self.coverage.as_ref())
    }

    /// An error of the matrix in the form that the gates' own have.
    pub fn place(&self, error: &Diagnostic) -> GateError {
        GateError::new(self.workspace.source(error.span.source), error)
    }

    fn state(&self, plan: Option<&Plan>) -> MatrixState {
        MatrixState {
            has_override: self.workspace.has_override(),
            verdict: plan.map_or(Verdict::Accepted, Plan::verdict),
            has_third_party_builds: true,
        }
    }

    fn section_jobs(
        &self,
        message: &str,
        builds: impl Fn(&String) -> bool,
    ) -> Vec<SectionJobReport> {
        let message = message.to_ascii_lowercase();
        let runs = |job: &SectionJob| {
            job.project.iter().all(&builds) && !message.contains(job.section.skip_tag())
        };
        let jobs = self.workspace.matrix.section_jobs().into_iter();
        jobs.filter(runs).map(SectionJobReport::from).collect()
    }

    fn plan(&self, full: Option<&[String]>, lite: &[String]) -> Plan {
        self.workspace.plan(&Selection {
            workflows: vec![PULL_REQUEST.to_owned()],
            allow_override: true,
            full_projects: full.map(<[String]>::to_vec),
            lite_projects: lite.to_vec(),
            ..Selection::default()
        })
    }
}

pub struct Preview {
    pub report: ChangesReport,
    /// None without a matrix, or when a tag skips it.
    pub plan: Option<Plan>,
}

impl Preview {
    /// `pull_request` for the projects that build, whatever the override holds.
    pub(crate) fn selection(&self) -> Selection {
        let report = &self.report;
        Selection {
            full_projects: (!report.projects.is_empty()).then(|| report.full_build.clone()),
            lite_projects: report.lite_build.clone(),
            ..Selection::workflow(PULL_REQUEST)
        }
    }

    /// The report with its jobs written out, which a page that draws the plan has no need of.
    pub fn into_report(self) -> ChangesReport {
        ChangesReport {
            plan: self
                .plan
                .as_ref()
                .map(|plan| plan_report(&JobListing::whole(plan))),
            ..self.report
        }
    }
}

pub fn preview(
    map: &ProjectMap,
    diff: &ChangedPaths,
    message: &str,
    matrix: Option<&PreviewMatrix>,
) -> GateResult<Preview> {
    if let Some(error) = &diff.outside_repository {
        return Err(error.clone());
    }
    // CI asks git for names only, and git lists a renamed file under its new one.
    let paths = diff.new_paths();
    let printed: Vec<_> = paths.iter().map(|path| as_git_prints(path)).collect();
    let Detection { projects, ignored } =
        detect(map, &Vec::from_iter(printed.iter().map(Cow::as_ref)))?;
    let [full_build, lite_build] =
        [Build::Full, Build::Lite].map(|build| matrix_projects(&projects, build));
    let message = whole_message(message, Some(diff));
    let running = matrix.filter(|_| matrix_runs(&message));
    let plan = running.map(|matrix| matrix.plan(Some(&full_build), &lite_build));
    let state = matrix.map(|matrix| matrix.state(plan.as_ref()));
    let report = ChangesReport {
        version: VERSION,
        summary: summary(full_build.len(), lite_build.len(), &paths, plan.as_ref()),
        notes: notes(diff, &paths)
            .chain(merge_note(&message, state))
            .collect(),
        merge: merge_verdict(&message, &paths, state),
        blind_spots: map_blind_spots(map, matrix.and_then(|matrix| matrix.coverage.as_ref())),
        section_jobs: matrix.map_or(Vec::new(), |matrix| {
            matrix.section_jobs(&message, |key| {
                full_build.contains(key) || lite_build.contains(key)
            })
        }),
        full_build,
        lite_build,
        projects,
        ignored,
        plan: None,
    };
    Ok(Preview { report, plan })
}

/// What can be said without the project map or without the changed paths: the most that may run.
pub(crate) fn preview_every_project(
    map: Option<&ProjectMap>,
    paths: Option<&ChangedPaths>,
    message: &str,
    matrix: Option<&PreviewMatrix>,
) -> Preview {
    let missing = match (map, paths) {
        (None, None) => "the project map and the changed paths",
        (None, Some(_)) => "the project map",
        (Some(_), _) => "the changed paths",
    };
    let message = whole_message(message, paths);
    let paths = paths.map(ChangedPaths::new_paths).unwrap_or_default();
    let running = matrix.filter(|_| matrix_runs(&message));
    let plan = running.map(|matrix| matrix.plan(None, &[]));
    let unknown = format!("Without {missing}, the projects that build are unknown.");
    let summary = match plan
        .as_ref()
        .map(|plan| (plan, counted(plan.job_count(), "job")))
    {
        None => unknown,
        Some((plan, _)) if !plan.is_accepted() => format!("{}.", plan.verdict().on("the matrix")),
        Some((plan, jobs)) if plan.is_override() => {
            format!("The override runs, whatever the change: {jobs}.")
        }
        Some((_, jobs)) => format!("{unknown} If all do, there are {jobs}."),
    };
    let state = matrix.map(|matrix| matrix.state(plan.as_ref()));
    let coverage = matrix.and_then(|matrix| matrix.coverage.as_ref());
    let report = ChangesReport {
        version: VERSION,
        summary,
        notes: merge_note(&message, state).into_iter().collect(),
        merge: merge_verdict(&message, &paths, state),
        blind_spots: map
            .map(|map| map_blind_spots(map, coverage))
            .unwrap_or_default(),
        section_jobs: matrix.map_or(Vec::new(), |matrix| matrix.section_jobs(&message, |_| true)),
        full_build: Vec::new(),
        lite_build: Vec::new(),
        projects: Vec::new(),
        ignored: Vec::new(),
        plan: None,
    };
    Preview { report, plan }
}

/// The message that was given, and the one that `git show` put before the paths.
fn whole_message(message: &str, diff: Option<&ChangedPaths>) -> String {
    format!("{message}\n{}", diff.map_or("", |diff| &diff.message))
}

/// CI matches the map against git's output, which puts a path with an unusual byte in quotes.
fn as_git_prints(path: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
    if path.bytes().all(is_plain) {
        return path.into();
    }
    let escaped = path.bytes().map(|byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        _ if is_plain(byte) => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>()).into()
}

fn matrix_projects(projects: &[ChangedProject], build: Build) -> Vec<String> {
    let chosen = projects.iter().filter(|project| project.build == build);
    chosen
        .filter_map(|project| project.matrix_project.clone())
        .collect()
}

fn summary(full: usize, lite: usize, paths: &[&str], plan: Option<&Plan>) -> String {
    let projects = match (full, lite) {
        _ if paths.is_empty() => "No path changed, so no project builds".to_owned(),
        (0, 0) => "No project builds".to_owned(),
        (_, 0) => format!("{} in full", counted(full, "project")),
        _ => format!("{} in full and {lite} in lite", counted(full, "project")),
    };
    match plan.map(|plan| (plan, counted(plan.job_count(), "job"))) {
        Some((plan, _)) if !plan.is_accepted() => {
            format!("{projects}, but {}.", plan.verdict().on("the matrix"))
        }
        Some((plan, jobs)) if plan.is_override() => {
            format!("{projects}, but the override runs instead: {jobs}.")
        }
        Some((plan, jobs)) if plan.job_count() > 0 => format!("{projects}: {jobs}."),
        _ => format!("{projects}."),
    }
}

fn notes(diff: &ChangedPaths, paths: &[&str]) -> impl Iterator<Item = String> {
    let renamed = diff
        .changes
        .iter()
        .find(|change| change.status.starts_with('R'));
    let renamed = renamed
        .and_then(|change| change.old_path.as_ref())
        .map(|old| {
            format!(
                "CI sees a renamed file under its new name only, so {} does not count.",
                quoted(old)
            )
        });
    let escaped = paths.iter().find(|path| as_git_prints(path) != **path).map(|path| {
        format!("git prints {} in quotes, and CI matches the map against that form. Rename the file to give it its owner.", quoted(path))
    });
    diff.notes.clone().into_iter().chain(renamed).chain(escaped)
}
