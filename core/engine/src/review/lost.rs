//! What each project stops building or testing in a workflow, and whether a scheduled one still does.

use fanout_matrix::{Column, Covered, Plan};
use fanout_syntax::{Order, counted, grouped, listed};
use rustc_hash::FxHashSet;

use super::section::{ReviewRow, ReviewSection};
use crate::diff::{MatrixDiff, MatrixWorkflowDiff};
use crate::matrix_coverage::SCHEDULED;

fanout_syntax::reports! {
    /// A value with which a project had a job in a workflow, and now has none.
    pub struct LostReport {
        pub workflow: String,
        pub project: String,
        /// `job`, `cxx`, `ctk`, `std`, `cudacxx`, `gpu` or `cpu`.
        pub axis: String,
        pub value: String,
        /// The scheduled workflows in which the project still has it.
        pub still_in: Vec<String>,
    }
}

struct Loss {
    workflow: String,
    covered: Covered,
    still_in: Vec<String>,
    /// The project has no job left in the workflow.
    is_total: bool,
    /// For a pool, another of the same SM on which the project still has a job.
    stand_in: Option<String>,
}

#[derive(Default)]
pub(super) struct Losses(Vec<Loss>);

fn sms_of<'a>(plan: &'a Plan, gpu: &Covered) -> Option<Vec<&'a str>> {
    let gpus = &plan.matrix().gpus;
    let sms = gpus[gpus.by_key(&gpu.value)?].sm.iter();
    Some(sms.map(|sm| &*sm.text).collect())
}

/// `still_in` is left for the caller to fill.
fn lost_in(workflow: &MatrixWorkflowDiff) -> Vec<Loss> {
    let (before, after) = (workflow.old.covered(), workflow.new.covered());
    let pools_like = |old: &Covered| {
        let sms = sms_of(&workflow.old, old).filter(|_| old.axis == Column::Gpu);
        let own = after
            .iter()
            .filter(|new| (&new.project, new.axis) == (&old.project, Column::Gpu));
        Vec::from_iter(own.filter(|new| sms.is_some() && sms_of(&workflow.new, new) == sms))
    };
    // A bump puts a new version next in line after the old one, or a new pool of the same SM in its place.
    let is_bumped = |old: &Covered| {
        let later = after.iter().filter(|new| new.is_later_than(old));
        let next = later.min_by(|one, other| one.order(other));
        (next.into_iter().chain(pools_like(old))).any(|new| !before.contains(new))
    };
    let projects: FxHashSet<_> = after.iter().map(|one| &one.project).collect();
    let mut lost: Vec<_> = before
        .difference(&after)
        .filter(|old| !is_bumped(old))
        .collect();
    lost.order_by(|one, other| one.order(other));
    let loss = |old: &Covered| Loss {
        workflow: workflow.name.to_string(),
        covered: old.clone(),
        still_in: Vec::new(),
        is_total: !projects.contains(&old.project),
        stand_in: pools_like(old).iter().map(|pool| pool.value.clone()).min(),
    };
    lost.into_iter().map(loss).collect()
}

/// What is left to a project of a value that it loses, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remainder<'a> {
    Nothing,
    Scheduled(&'a [String]),
    LikePool(&'a str),
}

impl Loss {
    fn remainder(&self) -> Remainder<'_> {
        match (&self.stand_in, &self.still_in[..]) {
            (Some(pool), _) => Remainder::LikePool(pool),
            (None, []) => Remainder::Nothing,
            (None, workflows) => Remainder::Scheduled(workflows),
        }
    }
}

impl Losses {
    pub(super) fn of(matrix: &MatrixDiff) -> Self {
        let shrunk = (matrix.workflows.iter())
            .filter(|one| one.runs_real_jobs() && one.diff.removed.len() > one.diff.changed());
        let mut losses: Vec<_> = shrunk.flat_map(lost_in).collect();
        if losses.is_empty() {
            return Self(losses);
        }
        for name in SCHEDULED {
            let plan = matrix.workflow(name).map(|scheduled| &scheduled.new);
            let kept = plan
                .filter(|plan| plan.is_accepted())
                .map(|plan| plan.covered())
                .unwrap_or_default();
            for loss in losses
                .iter_mut()
                .filter(|loss| kept.contains(&loss.covered))
            {
                loss.still_in.push(name.into());
            }
        }
        Self(losses)
    }

    pub(super) fn reports(&self) -> Vec<LostReport> {
        let report = |loss: &Loss| LostReport {
            workflow: loss.workflow.clone(),
            project: loss.covered.project.clone(),
            axis: loss.covered.axis.name().into(),
            value: loss.covered.value.clone(),
            still_in: loss.still_in.clone(),
        };
        self.0.iter().map(report).collect()
    }

    pub(super) fn section(&self) -> Option<ReviewSection> {
        let mut projects = grouped(self.0.iter().map(|loss| (&*loss.covered.project, loss)));
        projects.order_by_key(|(_, losses)| {
            losses
                .iter()
                .all(|loss| loss.remainder() != Remainder::Nothing)
        });
        let verdict = match self.0.iter().map(Loss::remainder).min()? {
            Remainder::Nothing => "Some of it is in no scheduled workflow.",
            Remainder::Scheduled(_) => "What goes still runs on a schedule.",
            Remainder::LikePool(_) => "Only pools go, and no project loses an SM.",
        };
        Some(ReviewSection {
            id: "lost",
            title: "No longer built or tested".into(),
            summary: format!(
                "Coverage shrinks for {}. {verdict}",
                counted(projects.len(), "project")
            ),
            rows: projects
                .iter()
                .map(|(project, losses)| row(project, losses))
                .collect(),
            ..ReviewSection::default()
        })
    }
}

/// A sentence for each set of values that the same workflows lose and the same others keep.
fn row(project: &str, losses: &[&Loss]) -> ReviewRow {
    let mut sentences = Vec::<(Vec<&str>, String, Remainder)>::new();
    for own in losses.chunk_by(|one, next| one.workflow == next.workflow) {
        // When the whole project goes, its job types say enough.
        let told = (own.iter()).filter(|loss| !loss.is_total || loss.covered.axis == Column::Job);
        for (remainder, values) in
            grouped(told.map(|loss| (loss.remainder(), loss.covered.phrase())))
        {
            let lead = if own[0].is_total {
                "the whole project, with its "
            } else {
                ""
            };
            let values = format!("{lead}{}", listed(values, "and"));
            match sentences
                .iter_mut()
                .find(|(_, same, kept)| *same == values && *kept == remainder)
            {
                Some((workflows, ..)) => workflows.push(&own[0].workflow),
                None => sentences.push((vec![&own[0].workflow], values, remainder)),
            }
        }
    }
    sentences.order_by_key(|(.., remainder)| *remainder != Remainder::Nothing);
    let mut lines = sentences.iter().map(|(workflows, values, remainder)| {
        let verb = if workflows.len() == 1 {
            "loses"
        } else {
            "lose"
        };
        let rest = match remainder {
            Remainder::Nothing => "In no scheduled workflow.".into(),
            Remainder::Scheduled(others) => format!("Still in {}.", listed(*others, "and")),
            Remainder::LikePool(pool) => format!("Still on {pool}, which has the same SM."),
        };
        format!("{} {verb} {values}. {rest}", listed(workflows, "and"))
    });
    ReviewRow {
        label: project.into(),
        text: lines.next().unwrap_or_default(),
        details: lines.collect(),
        ..ReviewRow::default()
    }
}
