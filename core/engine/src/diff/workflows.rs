//! Every workflow of a matrix, compared with itself before a change.

use std::rc::Rc;

use fanout_matrix::{DEVCONTAINERS, Job, OVERRIDE, PULL_REQUEST, Plan};
use fanout_syntax::{Vocabulary, counted, excerpt, listed, thousands};
use rustc_hash::FxHashSet;

use super::{Diff, JobKey};
use crate::document_kind::KnownPath;
use crate::repository::Repository;

/// One workflow on both sides. A side that lacks it has a plan with no jobs.
pub struct MatrixWorkflowDiff {
    pub name: Rc<str>,
    pub old: Rc<Plan>,
    pub new: Rc<Plan>,
    pub diff: Diff,
}

impl MatrixWorkflowDiff {
    /// Whether its jobs differ, or may: a side that CI would not accept has unknown jobs.
    pub fn differs(&self) -> bool {
        !self.diff.is_empty()
    }

    /// Whether it stands for jobs that CI runs in the ordinary way.
    pub fn runs_real_jobs(&self) -> bool {
        ![OVERRIDE, DEVCONTAINERS].contains(&&*self.name)
    }

    /// `12 added, 504 changed: 531 jobs, from 519`. A job that differs only in its image or its
    /// runner is changed, not added and removed.
    pub fn summary(&self) -> String {
        let (Some(before), Some(after)) = (self.diff.before, self.diff.after) else {
            let (side, plan) = match self.new.is_accepted() {
                true => ("it as it was", &self.old),
                false => ("it", &self.new),
            };
            return format!("unknown: {}", plan.verdict().on(side));
        };
        let changed = self.diff.changed();
        let counts = [
            (self.diff.added.len() - changed, "added"),
            (self.diff.removed.len() - changed, "removed"),
            (changed, "changed"),
        ];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts
            .map(|(count, what)| format!("{} {what}", thousands(*count)))
            .collect();
        let counts = if counts.is_empty() {
            "the same jobs".into()
        } else {
            counts.join(", ")
        };
        match before == after {
            true => format!("{counts}; still {}", counted(after, "job")),
            false => format!(
                "{counts}; {}, from {}",
                counted(after, "job"),
                thousands(before)
            ),
        }
    }

    /// By identity, so with the jobs whose image or runner changed.
    pub fn added(&self) -> impl Iterator<Item = Job<'_>> {
        self.diff.added.iter().map(|&index| self.new.job(index))
    }

    pub fn removed(&self) -> impl Iterator<Item = Job<'_>> {
        self.diff.removed.iter().map(|&index| self.old.job(index))
    }
}

/// Every workflow but `exclude`: the head's in the order of its file, then those that it dropped.
pub struct MatrixDiff {
    pub workflows: Vec<MatrixWorkflowDiff>,
}

impl MatrixDiff {
    /// A side without a matrix has no workflows: the file is new, or deleted.
    pub fn new(base: &Repository, head: &Repository) -> Self {
        let mut seen = FxHashSet::default();
        let readable = [head, base].into_iter().filter(|side| {
            side.text(KnownPath::MATRIX).is_some() && side.workspace().errors().is_empty()
        });
        let workflows = readable.flat_map(|side| side.workspace().runnable_workflows());
        let names = workflows.map(|workflow| workflow.name.clone());
        let compare = |name: Rc<str>| {
            let [old, new] = [base, head].map(|side| match side.text(KnownPath::MATRIX) {
                Some(_) => side.plan_or_empty(&name),
                None => Repository::empty_plan(&name),
            });
            let diff = Diff::new(&old, &new);
            MatrixWorkflowDiff {
                name,
                old,
                new,
                diff,
            }
        };
        Self {
            workflows: names
                .filter(|name| seen.insert(name.clone()))
                .map(compare)
                .collect(),
        }
    }

    pub fn workflow(&self, name: &str) -> Option<&MatrixWorkflowDiff> {
        self.workflows
            .iter()
            .find(|workflow| &*workflow.name == name)
    }

    pub fn differing(&self) -> impl Iterator<Item = &MatrixWorkflowDiff> {
        self.workflows.iter().filter(|workflow| workflow.differs())
    }

    /// The named workflows; with none named, all that run real jobs.
    pub(crate) fn chosen(&self, names: &[String]) -> Result<Vec<&MatrixWorkflowDiff>, String> {
        let named = |name: &String| {
            self.workflow(name).ok_or_else(|| {
                let known = Vocabulary::of(self.workflows.iter().map(|workflow| &*workflow.name));
                format!(
                    "the matrix has no workflow {}. {}",
                    excerpt(name),
                    known.advice(name, "workflow")
                )
            })
        };
        Ok(match names {
            [] => self
                .workflows
                .iter()
                .filter(|workflow| workflow.runs_real_jobs())
                .collect(),
            _ => names.iter().map(named).collect::<Result<_, _>>()?,
        })
    }

    /// The jobs added to the named workflows. With none named, those added to any workflow that runs
    /// real jobs, less those that `pull_request` runs. The error says why they cannot be told.
    pub(crate) fn jobs_to_test(&self, names: &[String]) -> Result<Vec<Job<'_>>, String> {
        let chosen = self.chosen(names)?;
        let unknown: Vec<_> = chosen
            .iter()
            .filter(|workflow| !workflow.diff.is_known())
            .collect();
        if let Some(first) = unknown.first() {
            let names = listed(
                unknown.iter().map(|workflow| excerpt(&workflow.name)),
                "and",
            );
            let (plan, cure) = match first.new.is_accepted() {
                true => (&first.old, "Choose another base."),
                false => (&first.new, "Correct that first."),
            };
            let why = plan.errors.iter().take(1);
            let why = why
                .map(|error| format!("{}: {}", plan.workspace.locate(error.span), error.message));
            return Err(format!(
                "the jobs added to {names} are unknown, because of {}. {cure}",
                why.collect::<String>()
            ));
        }
        let tested = self.workflow(PULL_REQUEST).filter(|_| names.is_empty());
        let tested = tested.into_iter().flat_map(|workflow| workflow.new.jobs());
        let mut seen: FxHashSet<_> = tested.map(|job| JobKey::of(&job)).collect();
        let added = chosen.into_iter().flat_map(MatrixWorkflowDiff::added);
        Ok(added.filter(|job| seen.insert(JobKey::of(job))).collect())
    }
}
