//! The steps from an entry to one of its jobs.

use fanout_syntax::{Span, counted, excerpt, listed};
use serde::Serialize;

use super::replay;
use super::tag_steps::{alias_step, cross_step, default_step, sm_step, std_steps};
use crate::expand::{Config, Event, Role, Rule};
use crate::matrix::{Id, JobType, Matrix, Tag};
use crate::plan::Job;

const MOST_MERGED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepKind {
    Entry,
    Default,
    Cross,
    Alias,
    Sm,
    Std,
    Needs,
    JobMap,
    Exclusion,
    Pairing,
    Merge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    pub text: String,
    /// The place that decided it.
    pub span: Span,
}

pub fn job_names(matrix: &Matrix, jobs: &[Id<JobType>]) -> String {
    listed(
        jobs.iter().map(|&job| excerpt(&matrix.jobs[job].key)),
        "and",
    )
}

pub(crate) fn steps(job: Job) -> Vec<Step> {
    let entry = job.combination.entry;
    let workflow = excerpt(&job.plan.part_of(entry).workflow.name);
    let text = format!(
        "Entry {} of {workflow} asks for {}.",
        job.plan.places[entry].number,
        job_names(job.matrix, &job.entry.jobs)
    );
    let mut steps = vec![Step {
        kind: StepKind::Entry,
        text,
        span: job.entry.span(),
    }];
    let axes = || {
        job.entry.axes.iter().filter(|axis| {
            axis.meaning != Some(Tag::Gpu) || job.job_type().on_gpu || job.combination.sm.is_some()
        })
    };
    steps.extend(axes().filter_map(|axis| default_step(job.matrix, axis)));
    steps.extend(axes().filter_map(|axis| cross_step(job.config, axis)));
    steps.extend(
        [Tag::Ctk, Tag::Cxx]
            .into_iter()
            .filter_map(|tag| alias_step(job.config, tag)),
    );
    steps.extend(sm_step(job.config));
    steps.extend(std_steps(job.config));
    let ordinal = job.combination.ordinal;
    let mut is_this_one = true;
    for event in replay(job.plan, entry, ordinal..ordinal + 1) {
        if let Event::Resolved(other) = &event {
            is_this_one = (other.std, other.sm) == (job.combination.std, job.combination.sm);
        }
        steps.extend(event_step(job.config, &job.plan.rules, &event).filter(|_| is_this_one));
    }
    if let Some(shared) = &job.entry.shared_jobs {
        let text = format!(
            "Its `jobs` list is shared, and CI has changed it to {}.",
            job_names(job.matrix, shared.end.as_ref().unwrap_or(&shared.start))
        );
        steps.push(Step {
            kind: StepKind::JobMap,
            text,
            span: shared.changed_by,
        });
    }
    steps.extend(pairing_steps(job));
    steps.extend(merge_steps(job));
    steps
}

pub fn event_step(config: Config, rules: &[Rule], event: &Event) -> Option<Step> {
    let (matrix, project) = (config.matrix, config.project());
    let (kind, text, span) = match event {
        Event::NeedAdded {
            consumer, producer, ..
        } => {
            let text = format!(
                "{} needs {}, so that is added.",
                job_names(matrix, &[*consumer]),
                job_names(matrix, &[*producer])
            );
            (
                StepKind::Needs,
                text,
                matrix.jobs[*consumer].field_span("needs"),
            )
        }
        Event::Mapped { mapping, .. } => {
            let mapping = &project.job_map[*mapping];
            let to = mapping
                .to
                .as_ref()
                .ok()
                .filter(|to| !to.is_empty())
                .map_or("nothing".into(), |to| job_names(matrix, to));
            (
                StepKind::JobMap,
                format!(
                    "The `job_map` of {} turns {} into {to}.",
                    project.name,
                    job_names(matrix, &[mapping.from])
                ),
                mapping.span,
            )
        }
        Event::Excluded { rule, removed, .. } => {
            let removed = if removed.is_empty() {
                "items of `environment`".into()
            } else {
                job_names(matrix, removed)
            };
            (
                StepKind::Exclusion,
                format!(
                    "An exclusion removes {removed} for {}.",
                    matrix.host_label(config.combination.host)
                ),
                rules[*rule].node.span,
            )
        }
        Event::Crossed(_) | Event::Resolved(_) => return None,
    };
    Some(Step { kind, text, span })
}

fn pairing_steps(job: Job) -> Vec<Step> {
    let step = |text, span| Step {
        kind: StepKind::Pairing,
        text,
        span,
    };
    let key = excerpt(&job.job_type().key);
    let mut steps = vec![match (job.role, job.producer(), job.consumers().next()) {
        (Role::Consumer, Some(producer), _) => step(
            format!(
                "{key} waits for its producer, {}.",
                excerpt(&producer.job_type().key)
            ),
            job.job_type().field_span("needs"),
        ),
        (Role::Producer, _, Some(first)) => step(
            format!(
                "{key} builds once for {}.",
                counted(job.consumer_count(), "consumer")
            ),
            first.job_type().field_span("needs"),
        ),
        _ => step(
            format!("{key} needs no other job, and none needs it."),
            job.job_type().span(),
        ),
    }];
    if let Some(forcing) = job
        .consumers()
        .find(|consumer| consumer.job_type().producer_toolkit == Some(job.toolkit))
    {
        let text = format!(
            "{} forces its producer to CTK {}.",
            excerpt(&forcing.job_type().key),
            job.cuda()
        );
        steps.push(step(
            text,
            forcing.job_type().field_span("force_producer_ctk"),
        ));
    }
    if let Some(mode) = job
        .value(Tag::PyCtkMode)
        .filter(|_| job.role == Role::Producer)
    {
        steps.push(step(
            "A producer drops `py_ctk_mode`.".into(),
            mode.node.span,
        ));
    }
    steps
}

fn merge_steps(job: Job) -> Vec<Step> {
    let step = |text, span| Step {
        kind: StepKind::Merge,
        text,
        span,
    };
    let own = job
        .occurrences()
        .iter()
        .filter(|&&at| job.plan.spec(at).combination.entry == job.combination.entry)
        .count();
    let mut steps: Vec<_> = (own > 1)
        .then(|| {
            step(
                format!("{own} combinations of this entry give the same job, which runs once."),
                job.entry.span(),
            )
        })
        .into_iter()
        .collect();
    let others = job.entries().skip(1).take(MOST_MERGED);
    steps.extend(others.map(|entry| {
        step(
            format!(
                "The entry on line {} gives the same job, which runs once.",
                job.plan.workspace.line(entry.span())
            ),
            entry.span(),
        )
    }));
    steps
}
