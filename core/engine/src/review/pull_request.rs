//! What the pull request itself will run, by project.

use std::rc::Rc;

use fanout_gates::{Build, ChangedProject};
use fanout_matrix::{PULL_REQUEST, Plan, Selection};
use fanout_syntax::{counted, listed, thousands};

use super::report::ProjectRun;
use super::section::{JobSet, JobSign, ReviewRow, ReviewSection, all_jobs, rows_by_project};
use crate::matrix_coverage::LITE;
use crate::overrides::smoke_jobs;
use crate::preview::{Preview, preview_every_project};
use crate::repository::{Repository, Topic};

/// With fewer jobs than this, a pull request needs no smoke override.
const MANY_JOBS: usize = 30;

pub(super) struct PullRequest {
    pub(super) preview: Preview,
    /// Why the project map or the changed paths could not select the projects.
    pub(super) fault: Option<String>,
    /// What runs on this commit. None if a tag skips it.
    pub(super) now: Option<Rc<Plan>>,
    /// What must run before the merge, once the override and the tags are gone.
    pub(super) before_merge: Rc<Plan>,
    /// The jobs of a smoke override, if one would at least halve the run.
    pub(super) smoke_size: Option<usize>,
}

impl PullRequest {
    pub(super) fn of(head: &Repository, message: Option<&str>) -> Self {
        let message = message.unwrap_or_default();
        let mut fault = None;
        let preview = Preview::of_given(head, message).unwrap_or_else(|error| {
            fault = Some(error.to_string());
            let matrix = head.preview_matrix(Topic::PullRequest);
            preview_every_project(None, None, message, matrix)
        });
        let selection = preview.selection();
        let now = preview.plan.as_ref().map(|_| {
            let allow_override = head.workspace().has_override();
            head.expand(&Selection {
                allow_override,
                ..selection.clone()
            })
        });
        let usual = now
            .as_ref()
            .filter(|plan| plan.is_accepted() && !plan.is_override());
        let smoke_size = usual
            .filter(|plan| plan.job_count() >= MANY_JOBS && selection.full_projects.is_some())
            .map(|plan| (smoke_jobs(plan, |_| true, None).len(), plan.job_count()))
            .filter(|&(few, all)| (1..=all / 2).contains(&few));
        Self {
            before_merge: head.expand(&selection),
            smoke_size: smoke_size.map(|(few, _)| few),
            now,
            preview,
            fault,
        }
    }

    fn rows(&self) -> Vec<ReviewRow> {
        let plans = self.now.iter().filter(|plan| plan.is_accepted());
        let sets =
            plans.map(|plan| JobSet::new(JobSign::Runs, plan, plan.jobs().map(|job| job.index)));
        rows_by_project(&sets.collect::<Vec<_>>())
    }

    /// The project of the map that makes this one of the matrix build, unless an override runs.
    fn cause(&self, key: &str) -> Option<&ChangedProject> {
        let projects = self.preview.report.projects.iter();
        let mut named = projects.filter(|project| project.matrix_project.as_deref() == Some(key));
        let is_override = self.now.as_ref().is_some_and(|plan| plan.is_override());
        let full = named.clone().find(|project| project.build == Build::Full);
        full.or_else(|| named.find(|project| project.build == Build::Lite))
            .filter(|_| !is_override)
    }

    pub(super) fn projects(&self) -> Vec<ProjectRun> {
        self.rows().iter().map(|row| self.project(row)).collect()
    }

    fn project(&self, row: &ReviewRow) -> ProjectRun {
        let cause = self.cause(&row.label);
        ProjectRun {
            project: row.label.clone(),
            build: cause.map(|project| project.build),
            reason: cause.map(|project| project.reason.clone()),
            jobs: row.job_count(),
            gpu_jobs: all_jobs(&row.jobs)
                .filter(|job| job.runs_on().is_some())
                .count(),
        }
    }

    pub(super) fn section(&self) -> Option<ReviewSection> {
        let report = &self.preview.report;
        let mut rows = self.rows();
        let projects: Vec<_> = rows.iter().map(|row| self.project(row)).collect();
        let has_one_reason = projects
            .windows(2)
            .all(|pair| pair[0].reason == pair[1].reason);
        for (row, project) in rows.iter_mut().zip(&projects) {
            row.text = counted(project.jobs, "job");
            if project.gpu_jobs > 0 {
                row.text += &format!(", {} on GPUs", thousands(project.gpu_jobs));
            }
            if let Some((build, reason)) = project
                .build
                .zip(project.reason.as_ref())
                .filter(|_| !has_one_reason)
            {
                let first = projects.iter().find(|other| other.reason == project.reason);
                row.text += &match first.filter(|first| first.project != project.project) {
                    Some(first) => format!(
                        ", {}, for the same reason as {}",
                        build.name(),
                        first.project
                    ),
                    None => format!(", {}. {reason}", build.name()),
                };
            }
        }
        let is_usual = self.now.iter().any(|plan| !plan.is_override());
        let builds = [
            (PULL_REQUEST, &report.full_build),
            (LITE, &report.lite_build),
        ];
        let idle = builds.map(|(workflow, keys)| {
            let is_idle =
                |key: &&String| is_usual && projects.iter().all(|one| one.project != **key);
            let names = listed(keys.iter().filter(is_idle), "or");
            (!names.is_empty()).then(|| format!("`{workflow}` has no entry for {names}."))
        });
        let apart = report
            .section_jobs
            .chunk_by(|one, next| one.section == next.section);
        rows.extend(apart.clone().map(|jobs| {
            ReviewRow {
                label: jobs[0].section.clone(),
                text: match jobs {
                    [only] => format!("1 more job: {}", only.label()),
                    _ => counted(jobs.len(), "more job"),
                },
                details: (jobs
                    .iter()
                    .filter(|_| jobs.len() > 1)
                    .map(|job| job.label()))
                .collect(),
                ..ReviewRow::default()
            }
        }));
        let shared_reason = projects.first().and_then(|project| project.reason.clone());
        let skips = report.merge.tags.iter().filter(|tag| !tag.blocks);
        let sentences =
            [match self.now {
                Some(_) => report.summary.clone(),
                None => "A tag in the commit message skips the matrix.".into(),
            }]
            .into_iter()
            .chain(shared_reason.filter(|_| has_one_reason))
            .chain((!report.section_jobs.is_empty()).then(|| {
                let sections = listed(apart.map(|jobs| &jobs[0].section), "and");
                format!(
                    "It also runs {} from {sections}.",
                    counted(report.section_jobs.len(), "job")
                )
            }))
            .chain(idle.into_iter().flatten())
            .chain(self.smoke_size.map(|few| {
                format!("While you work, `fanout override --smoke` can run just {few}.")
            }))
            .chain(skips.map(|tag| format!("`{}` skips {}.", tag.tag, tag.skips)))
            .chain(report.notes.iter().cloned());
        // The verdict has said all that there is to say of a plan that is not accepted.
        self.now
            .iter()
            .all(|plan| plan.is_accepted())
            .then(|| ReviewSection {
                id: "pull-request",
                title: "This pull request runs".into(),
                summary: sentences.collect::<Vec<_>>().join(" "),
                rows,
                snippet: None,
            })
    }
}
