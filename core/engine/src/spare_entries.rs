//! The entries that alone cover nothing, which are the first to look at when cutting cost.

use std::cmp::Reverse;

use fanout_matrix::{EntryIndex, Plan, Tag};
use fanout_syntax::{Order, Span, counted, excerpt, listed, thousands};
use rustc_hash::FxHashMap;

use crate::run::{TimeTotal, Timings};
use crate::source_lookup::Location;

/// The tags that are no part of what a project covers, and may still be why an entry is there.
const OTHER_TAGS: [Tag; 7] = [
    Tag::Sm,
    Tag::PyVersion,
    Tag::PyCtkMode,
    Tag::CodegenTarget,
    Tag::CmakeOptions,
    Tag::Environment,
    Tag::Args,
];

fanout_syntax::reports! {
    pub struct SpareEntry {
        #[serde(skip)]
        pub span: Span,
        pub location: Location,
        /// On one line.
        pub text: String,
        /// The jobs that no other entry gives, which deleting it would save.
        pub saving: TimeTotal,
        /// Such as "12 jobs, 4 on GPUs", and their time where it is known.
        pub label: String,
        /// The values of other tags that it alone gives a project, in a sentence.
        pub caveat: Option<String>,
    }

    pub struct SpareEntries {
        pub summary: String,
        /// The costliest first: by time where there are times, and else by jobs.
        pub entries: Vec<SpareEntry>,
    }
}

impl SpareEntries {
    pub fn of(plan: &Plan, timings: Option<&Timings>) -> Self {
        if !plan.is_accepted() {
            let summary =
                "What each entry alone covers is unknown while the workflow has errors.".into();
            return Self {
                summary,
                entries: Vec::new(),
            };
        }
        let alone = plan.covered_alone();
        let mut own_tags = tags_given_alone(plan);
        let spare = alone.iter_enumerated().filter(|(_, own)| own.is_empty());
        let mut entries: Vec<_> = spare
            .map(|(entry, _)| SpareEntry::of(plan, entry, own_tags.remove(&entry), timings))
            .collect();
        entries.order_by_key(|entry| {
            Reverse((
                entry.saving.seconds + entry.saving.estimated_seconds,
                entry.saving.jobs,
            ))
        });
        let summary = match entries.len() {
            0 => "Each entry alone covers some job type, compiler, toolkit, standard, GPU or CPU of a project.".into(),
            spare => format!(
                "Of {}, {} can go without a project losing a job type, compiler, toolkit, standard, GPU or CPU. \
                 Delete one at a time, since two may cover for each other.",
                counted(plan.entries.len(), "entry"),
                thousands(spare)
            ),
        };
        Self { summary, entries }
    }
}

/// For each entry, such as "`py_version: 3.10`", where no other gives one of its projects that value.
fn tags_given_alone(plan: &Plan) -> FxHashMap<EntryIndex, Vec<String>> {
    let mut givers = FxHashMap::default();
    for job in plan.occurrences.indices().map(|at| plan.spec(at)) {
        for tag in OTHER_TAGS {
            if let Some(value) = job.carried(tag).filter(|value| value.node.value.truthy()) {
                let entry = Some(job.combination.entry);
                let only = givers
                    .entry((job.combination.project, tag, &*value.text))
                    .or_insert(entry);
                *only = only.filter(|_| *only == entry);
            }
        }
    }
    let mut alone = FxHashMap::<_, Vec<_>>::default();
    for ((_, tag, value), entry) in givers {
        if let Some(entry) = entry {
            alone
                .entry(entry)
                .or_default()
                .push(excerpt(&format!("{}: {value}", tag.name())));
        }
    }
    for tags in alone.values_mut() {
        tags.order_by(Ord::cmp);
        tags.dedup();
    }
    alone
}

impl SpareEntry {
    fn of(
        plan: &Plan,
        entry: EntryIndex,
        own_tags: Option<Vec<String>>,
        timings: Option<&Timings>,
    ) -> Self {
        let jobs = plan.jobs_of(entry).into_iter().map(|job| plan.job(job));
        let timed: Vec<_> = (jobs.filter(|job| job.entry_indices().len() == 1))
            .map(|job| {
                (
                    timings.and_then(|timings| timings.of(&job)),
                    job.job_type().on_gpu,
                )
            })
            .collect();
        let saving: TimeTotal = timed.iter().copied().collect();
        let mut label = counted(timed.len(), "job");
        if let gpu_jobs @ 1.. = timed.iter().filter(|(_, on_gpu)| *on_gpu).count() {
            label += &format!(", {} on GPUs", thousands(gpu_jobs));
        }
        if saving.seconds + saving.estimated_seconds > 0 {
            label += &format!(", {}", saving.shortest_label());
        }
        let span = plan.entries[entry].span();
        Self {
            span,
            location: Location::new(&plan.workspace, span),
            text: plan.workspace.one_line(span),
            saving,
            label,
            caveat: own_tags.map(|tags| format!("Only it has {}.", listed(tags, "and"))),
        }
    }
}
