//! One entry at each step of its expansion. Everything here is read from the expander's trace.

use super::story::{Jobs, MOST_POINTS, Story};
use crate::expand::{Axis, Config, Entry, Event};
use crate::explain::steps::{alias_step, default_step, event_step, sm_step, std_steps};
use crate::explain::{Step, StepKind};
use crate::matrix::{Matrix, Tag};
use crate::plan::Plan;
use crate::text::{Span, counted, excerpt, thousands};
use crate::view::Summary;

const MOST_ROWS: usize = 48;
const MOST_NOTES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    /// New or different at this step.
    Made,
    Removed,
}

/// A tag with its value, or a job, whose `tag` is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub tag: String,
    pub text: String,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub tags: Vec<Item>,
    pub jobs: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub title: &'static str,
    /// The rule, in a sentence or two.
    pub rule: &'static str,
    /// What the rule does to this entry; empty if nothing.
    pub notes: Vec<Step>,
    /// The fields of the entry that cause it.
    pub lit: Vec<Span>,
    /// The tags that every row has alike, which the rows then leave out.
    pub shared: Vec<Item>,
    /// The first few. The last stage has none: its jobs are the plan's.
    pub rows: Vec<Row>,
    pub combinations: usize,
    pub jobs: usize,
    /// Such as "2 combinations, 4 jobs so far".
    pub tally: String,
}

/// The nine stages, or none for an entry that CI rejects.
pub fn stages(plan: &Plan, index: usize) -> Vec<Stage> {
    let Some(entry) = plan.entries.get(index).filter(|entry| entry.is_valid) else {
        return Vec::new();
    };
    let (matrix, story) = (plan.matrix(), Story::of(plan, index));
    let mut stages = before_crossing(matrix, entry);
    stages.extend(tag_stages(&story));
    stages.extend(job_stages(&story));
    stages.push(last_stage(&story));
    stages
}

fn stage(
    title: &'static str,
    rule: &'static str,
    notes: Vec<Step>,
    lit: Vec<Span>,
    mut rows: Vec<Row>,
) -> Stage {
    let (combinations, jobs) = (
        rows.len(),
        rows.iter()
            .flat_map(|row| &row.jobs)
            .filter(|job| job.change != Change::Removed)
            .count(),
    );
    let is_shared = |item: &&Item| rows.iter().all(|row| row.tags.contains(item));
    let shared: Vec<_> = rows
        .iter()
        .take(1)
        .flat_map(|row| &row.tags)
        .filter(is_shared)
        .cloned()
        .collect();
    rows.truncate(MOST_ROWS);
    rows.iter_mut()
        .for_each(|row| row.tags.retain(|item| !shared.contains(item)));
    let mut distinct = Vec::<Step>::new();
    for note in notes {
        if distinct.len() < MOST_NOTES && !distinct.iter().any(|earlier| earlier.text == note.text)
        {
            distinct.push(note);
        }
    }
    let tally = format!(
        "{}, {} so far",
        counted(combinations, "combination"),
        counted(jobs, "job")
    );
    Stage {
        title,
        rule,
        notes: distinct,
        lit,
        shared,
        rows,
        combinations,
        jobs,
        tally,
    }
}

fn field(axis: &Axis) -> Option<Span> {
    Some(axis.key?.to(axis.node.span))
}

fn fields(entry: &Entry, tags: &[Tag]) -> Vec<Span> {
    tags.iter()
        .filter_map(|&tag| field(entry.axis(tag)?))
        .collect()
}

fn row(
    matrix: &Matrix,
    entry: &Entry,
    value: &dyn Fn(&Axis) -> Option<(String, bool)>,
    before: &Jobs,
    after: &Jobs,
) -> Row {
    let tag = |axis: &Axis| {
        let (text, is_made) = value(axis).filter(|_| axis.meaning != Some(Tag::Jobs))?;
        Some(Item {
            tag: matrix.tags[axis.tag].key.to_string(),
            text,
            change: if is_made { Change::Made } else { Change::None },
        })
    };
    let job = |job, change| Item {
        tag: String::new(),
        text: matrix.jobs[job].key.to_string(),
        change,
    };
    let gone = before
        .iter()
        .filter(|job| !after.contains(job))
        .map(|&gone| job(gone, Change::Removed));
    let kept = after.iter().map(|&kept| {
        job(
            kept,
            if before.contains(&kept) {
                Change::None
            } else {
                Change::Made
            },
        )
    });
    Row {
        tags: entry.axes.iter().filter_map(tag).collect(),
        jobs: gone.chain(kept).collect(),
    }
}

fn as_written(axis: &Axis) -> String {
    let items: Vec<_> = axis
        .node
        .items()
        .iter()
        .map(|item| item.value.to_text())
        .collect();
    if axis.node.as_list().is_some() {
        format!("[{}]", items.join(", "))
    } else {
        items.concat()
    }
}

fn before_crossing(matrix: &Matrix, entry: &Entry) -> Vec<Stage> {
    let row = |value: &dyn Fn(&Axis) -> Option<(String, bool)>| {
        vec![row(matrix, entry, value, &entry.jobs, &entry.jobs)]
    };
    let defaults = entry
        .axes
        .iter()
        .filter_map(|axis| default_step(matrix, axis))
        .collect();
    vec![
        stage(
            "As written",
            "An entry is a set of tags. `jobs` says what to do, and the others say where and with what.",
            Vec::new(),
            entry.axes.iter().filter_map(field).collect(),
            row(&|axis| axis.key.map(|_| (as_written(axis), false))),
        ),
        stage(
            "Defaults",
            "Each tag that the entry leaves out takes its default from the `tags` section of the matrix.",
            defaults,
            Vec::new(),
            row(&|axis| Some((as_written(axis), axis.key.is_none()))),
        ),
    ]
}

/// A value as far as it is resolved: 0 as crossed, 1 with aliases, 2 with keywords too.
fn value_at(config: Config, axis: &Axis, depth: u8) -> String {
    match (axis.meaning, axis.choice(config.combination.ordinal)) {
        (_, None) => as_written(axis),
        (Some(Tag::Ctk), _) if depth > 0 => config.matrix.toolkits[config.combination.toolkit]
            .key
            .to_string(),
        (Some(Tag::Cxx), _) if depth > 0 => config.matrix.host_key(config.combination.host),
        (_, Some(choice)) => config
            .value_on(axis)
            .filter(|_| depth > 1)
            .unwrap_or(&choice.value)
            .text
            .to_string(),
    }
}

fn tag_stages(story: &Story) -> [Stage; 3] {
    let (matrix, entry) = (story.plan.matrix(), &story.plan.entries[story.entry]);
    let crossed = || {
        story
            .points
            .iter()
            .map(|point| story.config(&point.crossed))
    };
    let resolved = || story.resolved().map(|(_, config, _)| config);
    let row_at = |config, depth: u8| {
        let value = |axis: &Axis| {
            let text = value_at(config, axis, depth);
            let is_made = text
                != depth.checked_sub(1).map_or_else(
                    || as_written(axis),
                    |earlier| value_at(config, axis, earlier),
                );
            Some((text, is_made))
        };
        row(matrix, entry, &value, &entry.jobs, &entry.jobs)
    };
    let lists = || {
        entry
            .axes
            .iter()
            .filter(|axis| axis.is_crossed() && axis.choices.len() != 1)
    };
    let list_note = |axis: &Axis| {
        let text = format!(
            "{} lists {}.",
            excerpt(&matrix.tags[axis.tag].key),
            counted(axis.choices.len(), "value")
        );
        Step {
            kind: StepKind::Cross,
            text,
            span: axis.node.span,
        }
    };
    let cut_short = (entry.size > MOST_POINTS).then(|| {
        let text = format!(
            "That is {} combinations. These steps count the first {}.",
            thousands(entry.size),
            thousands(MOST_POINTS)
        );
        Step {
            kind: StepKind::Cross,
            text,
            span: entry.span(),
        }
    });
    let aliased = [Tag::Ctk, Tag::Cxx]
        .into_iter()
        .filter(|&tag| crossed().any(|config| alias_step(config, tag).is_some()))
        .collect::<Vec<_>>();
    let sm = resolved().any(|config| config.combination.sm.is_some());
    [
        stage(
            "Cross-product",
            "Every list but `jobs` and `environment` is crossed with the others: one combination for each choice of values.",
            cut_short
                .into_iter()
                .chain(lists().map(list_note))
                .collect(),
            lists().filter_map(field).collect(),
            crossed().map(|config| row_at(config, 0)).collect(),
        ),
        stage(
            "Aliases",
            "An alias stands for a version, and a compiler without a version means the newest one in the matrix.",
            crossed()
                .flat_map(|config| {
                    aliased
                        .iter()
                        .filter_map(move |&tag| alias_step(config, tag))
                })
                .collect(),
            fields(entry, &aliased),
            crossed().map(|config| row_at(config, 1)).collect(),
        ),
        stage(
            "std and SM",
            "A `std` keyword chooses among the standards that toolkit, compilers and project all have. `sm: gpu` means the GPU's own architecture.",
            resolved()
                .flat_map(|config| std_steps(config).into_iter().chain(sm_step(config)))
                .collect(),
            fields(
                entry,
                if sm {
                    &[Tag::Std, Tag::Sm, Tag::Gpu]
                } else {
                    &[Tag::Std]
                },
            ),
            resolved().map(|config| row_at(config, 2)).collect(),
        ),
    ]
}

fn job_stages(story: &Story) -> [Stage; 3] {
    let (plan, entry) = (story.plan, &story.plan.entries[story.entry]);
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
            story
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
        let events = story.events.iter().filter_map(|(point, event)| {
            event_step(
                story.config(&story.points[*point].crossed),
                &plan.rules,
                event,
            )
        });
        let notes: Vec<_> = events.filter(|step| step.kind == kind).collect();
        let rows = story.resolved().map(|(point, config, left)| {
            let (before, after) = match kind {
                StepKind::Needs => (&entry.jobs, &point.with_needs),
                StepKind::JobMap => (&point.with_needs, &point.mapped),
                _ => (&point.mapped, left),
            };
            row(
                plan.matrix(),
                entry,
                &|axis| Some((value_at(config, axis, 2), false)),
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

fn last_stage(story: &Story) -> Stage {
    let (plan, entry) = (story.plan, &story.plan.entries[story.entry]);
    let jobs = plan.jobs_of(story.entry);
    let gpu_jobs = jobs
        .iter()
        .filter(|&&job| plan.job(job).job_type().on_gpu)
        .count();
    let combinations = plan.combinations_of(story.entry);
    let merged = plan.occurrences_in(combinations.clone()).len() - jobs.len();
    let note = |kind, text, span| Step { kind, text, span };
    let notes = [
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
    Stage {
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
