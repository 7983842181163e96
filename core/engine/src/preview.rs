//! What a CCCL pull request builds: change detection, joined to the matrix by lists of projects.

use std::borrow::Cow;

use fanout_actions::skip_marker;
use fanout_gates::{
    Build, ChangedPaths, ChangedProject, Detection, GateResult, MatrixState, MergeVerdict,
    ProjectMap, detect, doubt_unseen_paths, map_blind_spots, matrix_runs, merge_note,
    merge_verdict, quoted,
};
use fanout_matrix::{JobListing, PULL_REQUEST, Plan, SectionJob, Selection};
use fanout_syntax::{VERSION, Verdict, counted};

use crate::document_kind::{KnownPath, is_workflow_path};
use crate::report::{ChangesReport, SectionJobReport, plan_report};
use crate::repository::{PreviewMatrix, Repository, Topic};

impl PreviewMatrix {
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
    /// Which projects a CCCL pull request builds, and whether it may merge. `message` is its head
    /// commit's. Without the project map or the changed paths, it answers what the matrix alone can.
    pub fn of(repository: &Repository, message: &str) -> GateResult<Self> {
        let mut preview = Self::of_given(repository, message)?;
        let merge = &mut preview.report.merge;
        match repository.optional(Topic::PullRequest, KnownPath::CHANGED_PATHS) {
            Some(listing) => doubt_edited_ci(merge, &ChangedPaths::read(listing)?),
            None => doubt_unseen_paths(merge),
        }
        Ok(preview)
    }

    /// The same, where the merge verdict weighs only what was given.
    pub(crate) fn of_given(repository: &Repository, message: &str) -> GateResult<Self> {
        let topic = Topic::PullRequest;
        let matrix = repository.preview_matrix(topic);
        let map = repository.project_map(topic);
        let paths = repository
            .optional(topic, KnownPath::CHANGED_PATHS)
            .map(ChangedPaths::read);
        let (map, paths) = (map.transpose()?, paths.transpose()?);
        let mut preview = match (&map, &paths) {
            (Some(map), Some(paths)) => preview(map, paths, message, matrix)?,
            _ => preview_every_project(map, paths.as_ref(), message, matrix),
        };
        let shown = paths.as_ref().and_then(|paths| skip_reason(&paths.message));
        if let Some(reason) = skip_reason(message).or(shown) {
            let merge = &mut preview.report.merge;
            (merge.blocked, merge.unknown, merge.matrix_runs) = (true, false, false);
            merge.summary = "The merge is blocked, since no job runs.".into();
            merge.reasons.insert(0, reason);
            (preview.plan, preview.report.summary) = (None, "No job runs.".into());
        }
        Ok(preview)
    }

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

/// Why a head commit with this message cannot merge, if it tells GitHub to start nothing.
pub(crate) fn skip_reason(message: &str) -> Option<String> {
    Some(format!(
        "The commit says `{}`, so GitHub starts no workflow on `push` or `pull_request`, and any required check waits for ever. Push a commit without it.",
        skip_marker(message)?
    ))
}

/// The projects and the matrix say nothing of a change to the rest of CI.
fn doubt_edited_ci(merge: &mut MergeVerdict, paths: &ChangedPaths) {
    let is_of_ci =
        |path: &&str| is_workflow_path(path) || KnownPath::MODELLED_SCRIPTS.contains(path);
    if let Some(path) = paths
        .sorted_paths()
        .into_iter()
        .find(is_of_ci)
        .filter(|_| !merge.blocked)
    {
        merge.unknown = true;
        merge.summary = "Whether it may merge is unknown.".into();
        (merge.reasons).push(format!(
            "The change edits {}, which `fanout review` judges.",
            quoted(path)
        ));
    }
}

pub(crate) fn preview(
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
