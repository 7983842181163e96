//! The entries that alone cover nothing, which are the first to look at when cutting cost.

use std::cmp::Reverse;

use fanout_matrix::{EntryIndex, Plan};
use fanout_syntax::{Span, counted, thousands};

use crate::report::Location;
use crate::run::{TimeTotal, Timings};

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
        let spare = alone.iter_enumerated().filter(|(_, own)| own.is_empty());
        let mut entries: Vec<_> = spare
            .map(|(entry, _)| SpareEntry::of(plan, entry, timings))
            .collect();
        entries.sort_by_key(|entry| {
            Reverse((
                entry.saving.seconds + entry.saving.estimated_seconds,
                entry.saving.jobs,
            ))
        });
        let summary = match entries.len() {
            0 => "Each entry alone covers some job type, compiler, toolkit, standard, GPU or CPU of a project.".into(),
            spare => format!(
                "Of {}, {} can go without a project losing a job type, compiler, toolkit, standard, GPU or CPU. \
                 Delete one at a time, since two may cover for each other. Other tags, such as `sm` and `args`, are not weighed.",
                counted(plan.entries.len(), "entry"),
                thousands(spare)
            ),
        };
        Self { summary, entries }
    }
}

impl SpareEntry {
    fn of(plan: &Plan, entry: EntryIndex, timings: Option<&Timings>) -> Self {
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
        }
    }
}
