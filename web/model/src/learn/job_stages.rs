//! The steps that settle each combination's jobs.

use fanout_matrix::{Event, Id, JobType, Step, StepKind, Summary, Tag, event_step, job_names};
use fanout_syntax::counted;

use super::notes::with_their_combinations;
use super::stage::{ResolvedUpTo, WalkStage, fields, row, stage, value_at};
use super::trace::EntryTrace;

pub(super) fn job_stages(trace: &EntryTrace) -> [WalkStage; 3] {
    let (plan, entry) = (trace.plan, &trace.plan.entries[trace.entry]);
    let excluding = |event: &Event| match event {
        Event::Excluded { rule, .. } => plan.rules[*rule]
            .axes
            .iter()
            .filter_map(|axis| axis.meaning)
            .collect(),
        _ => Vec::new(),
    };
    let excluded_by: Vec<_> = Tag::ALL
        .iter()
        .copied()
        .filter(|tag| {
            trace
                .events
                .iter()
                .any(|(_, event)| excluding(event).contains(tag))
        })
        .collect();
    let steps: [(_, _, _, &[Tag]); 3] = [
        (
            "Producer",
            "A job that `needs` another brings it along. That producer builds once, and its consumers wait for it.",
            StepKind::Needs,
            &[Tag::Jobs],
        ),
        (
            "job_map",
            "A project may replace a general job with its own, to split a long one or to skip a build.",
            StepKind::JobMap,
            &[Tag::Jobs, Tag::Project],
        ),
        (
            "Exclusion",
            "The rules under `exclude` remove what cannot run, from every workflow and without a word.",
            StepKind::Exclusion,
            &excluded_by,
        ),
    ];
    steps.map(|(title, rule, kind, causes)| {
        let events = trace.events.iter().filter_map(|(point, event)| {
            event_step(
                trace.config(&trace.points[*point].crossed),
                &plan.rules,
                event,
            )
        });
        let notes = match kind {
            StepKind::Exclusion => exclusion_notes(trace),
            _ => {
                let start = Some(entry.starting_jobs())
                    .filter(|start| kind == StepKind::Needs && *start != entry.jobs);
                let shared = start.and_then(|jobs| shared_list_note(trace, jobs));
                shared
                    .into_iter()
                    .chain(events.filter(|step| step.kind == kind))
                    .collect()
            }
        };
        let rows = trace.resolved().map(|(point, config, left)| {
            let (before, after) = match kind {
                StepKind::Needs => (&entry.jobs, &point.with_needs),
                StepKind::JobMap => (&point.with_needs, &point.mapped),
                _ => (&point.mapped, left),
            };
            row(
                plan.matrix(),
                entry,
                &|axis| Some((value_at(config, axis, ResolvedUpTo::Keywords), false)),
                before,
                after,
            )
        });
        let lit = if notes.is_empty() {
            Vec::new()
        } else {
            fields(entry, causes)
        };
        stage(title, rule, notes, lit, rows.collect())
    })
}

fn shared_list_note(trace: &EntryTrace, jobs: &[Id<JobType>]) -> Option<Step> {
    let shared = trace.plan.entries[trace.entry].shared_jobs.as_ref()?;
    let jobs = job_names(trace.plan.matrix(), jobs);
    Some(Step {
        kind: StepKind::JobMap,
        text: format!(
            "An anchor shares this `jobs` list with another entry, for which CI has changed it to {jobs}."
        ),
        span: shared.changed_by,
    })
}

/// Each quotes the rule that matched.
fn exclusion_notes(trace: &EntryTrace) -> Vec<Step> {
    let (rules, mut told) = (&trace.plan.rules, Vec::new());
    for (_, event) in &trace.events {
        match (event, told.last_mut()) {
            (Event::Resolved(combination), _) => told.push((trace.config(combination), Vec::new())),
            (Event::Excluded { rule, .. }, Some((config, notes))) => {
                notes.extend(event_step(*config, rules, event).map(|mut note| {
                    note.text += &format!(" The rule is `{}`.", rules[*rule].node.value.flow());
                    note
                }));
            }
            _ => {}
        }
    }
    with_their_combinations(told)
}

pub(super) fn last_stage(trace: &EntryTrace) -> WalkStage {
    let (plan, entry) = (trace.plan, &trace.plan.entries[trace.entry]);
    let jobs = plan.jobs_of(trace.entry);
    let gpu_jobs = jobs
        .iter()
        .filter(|&&job| plan.job(job).job_type().on_gpu)
        .count();
    let combinations = plan.combinations_of(trace.entry);
    let merged = plan.occurrences_in(combinations.clone()).len() - jobs.len();
    let note = |kind, text, span| Step { kind, text, span };
    let changed_later = entry
        .shared_jobs
        .as_ref()
        .and_then(|shared| shared.end.as_ref());
    let notes = [
        changed_later.and_then(|jobs| shared_list_note(trace, jobs)),
        (merged > 0).then(|| {
            note(
                StepKind::Merge,
                format!("Merging equal jobs saves {}.", counted(merged, "run")),
                entry.span(),
            )
        }),
        (gpu_jobs > 0 && gpu_jobs < jobs.len()).then(|| {
            note(
                StepKind::Pairing,
                format!(
                    "`gpu` applies to {} only; the rest use CPU runners.",
                    counted(gpu_jobs, "job")
                ),
                entry.span_of(Tag::Gpu),
            )
        }),
    ];
    let rule =
        "Equal jobs merge, each consumer goes under its producer, and every job gets a runner.";
    let lit = if gpu_jobs > 0 {
        fields(entry, &[Tag::Gpu])
    } else {
        Vec::new()
    };
    let tally = Summary {
        jobs: jobs.len(),
        gpu_jobs,
        ..Summary::default()
    }
    .counts();
    WalkStage {
        combinations: combinations.len(),
        jobs: jobs.len(),
        tally,
        ..stage(
            "Jobs",
            rule,
            notes.into_iter().flatten().collect(),
            lit,
            Vec::new(),
        )
    }
}
